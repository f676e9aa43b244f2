//! Projects as people lay them out, configure them and save them.

use regraft_core::outcome::Ending;
use regraft_engine::{Lever, Levers, Machine};
use tempfile::TempDir;

use crate::support::{FIX, MISS, Sample, UNBOUND, in_child, python_with_pytest};

#[track_caller]
fn is_repaired(sample: Sample) {
    let engines = sample.open();
    let suite = engines.plain.suite();
    assert_eq!((suite.failing(), suite.passing()), (1, 2));
    engines.reject_by(Lever::Swap, &[MISS]);
    engines.accept(&[FIX]);
}

fn in_package(folder: &str) -> Sample {
    let target = format!("{folder}pkg/m.py");
    Sample::of(&["basic"])
        .moving("m.py", &target)
        .with(format!("{folder}pkg/__init__.py"), "")
        .replacing("test_m.py", ("import m", "from pkg import m"))
        .targets(&[&target])
}

#[test]
fn the_copy_hides_an_editable_install() {
    let (mut sample, environment) = (in_package("src/"), TempDir::new().unwrap());
    let installed = sample.own_environment(environment.path());
    fs_err::write(
        installed.join("pkg.pth"),
        sample.path("src").to_str().unwrap(),
    )
    .unwrap();
    is_repaired(sample);
}

#[test]
fn the_copy_hides_an_installed_package() {
    let (mut sample, environment) = (in_package("lib/"), TempDir::new().unwrap());
    let installed = sample.own_environment(environment.path()).join("pkg");
    let text = sample.read("lib/pkg/m.py");
    let sample = sample.with(installed.join("__init__.py"), "");
    is_repaired(sample.with(installed.join("m.py"), text));
}

#[test]
fn a_namespace_package_does_not_hide_the_standard_library() {
    let sample = in_package("space/").with("space/json.py", "raise ImportError");
    is_repaired(sample.replacing("test_m.py", ("from pkg", "import json\nfrom space.pkg")));
}

#[test]
fn pytest_finds_its_own_configuration_and_import_roots() {
    let settings = "[pytest]\npythonpath = code\npython_files = check_*.py\n\
        addopts = --import-mode=importlib\n";
    let sample = Sample::of(&["basic"]).moving("m.py", "code/m.py");
    let sample = sample.moving("test_m.py", "checks/check_m.py");
    is_repaired((sample.with(".pytest.ini", settings).targets(&["code/m.py"])).pytest(&[]));
}

#[test]
fn tests_may_lie_in_the_package_with_a_conftest() {
    let sample = in_package("")
        .replacing("test_m.py", ("from pkg", "from .."))
        .replacing("test_m.py", ("test_zero()", "test_zero(given)"))
        .moving("test_m.py", "pkg/tests/test_m.py")
        .with("pkg/tests/__init__.py", "")
        .with(
            "pkg/tests/conftest.py",
            "import pytest\n@pytest.fixture\ndef given(): pass\n",
        );
    is_repaired(sample.pytest(&[]));
}

#[test]
fn coverage_workers_and_early_exit_in_addopts_change_nothing() {
    let settings = "[pytest]\naddopts = --cov=m --cov-fail-under=100 -x -n 2\n\
        filterwarnings = error\n";
    let mut sample = Sample::of(&["basic"])
        .with("pytest.ini", settings)
        .pytest(&[]);
    sample.project.python = python_with_pytest(&["pytest-cov==7.1.0", "pytest-xdist==3.9.0"]);
    is_repaired(sample);
}

#[test]
fn the_agent_raises_no_warning() {
    let settings = "[pytest]\naddopts = -p no:cacheprovider --strict-config\n\
        filterwarnings = error\n";
    let mut sample = Sample::of(&["basic"])
        .with("pytest.ini", settings)
        .pytest(&[]);
    (sample.project.env).insert("PYTHONWARNINGS".into(), "error".into());
    is_repaired(sample);
}

#[test]
fn tests_may_import_by_an_absolute_path_except_in_a_copy() {
    let sample = || {
        let sample = Sample::of(&["basic"]);
        let import = format!(
            "import sys; sys.path.insert(0, {:?}); import m",
            sample.path("")
        );
        sample.replacing("test_m.py", ("import m", &import))
    };
    let name = "layouts::tests_may_import_by_an_absolute_path_except_in_a_copy";
    in_child(name, &[("REGRAFT_CONTAINMENT", "copy")], || {
        let error = sample().baseline().unwrap_err().to_string();
        assert!(error.contains("instead of Regraft's m.py"), "{error}");
    });
    if Machine::new(1, Levers::PLAIN).unwrap().has_views() {
        is_repaired(sample());
    }
}

#[test]
fn tests_that_ignore_the_targets_are_refused_though_their_output_varies() {
    let varying = "def test_it(): assert False, (object(), __import__('time').time())\n";
    let sample = || Sample::of(&["basic"]).with("test_m.py", varying);
    let command = ["python3", "-m", "unittest", "as_unittest"];
    for sample in [sample(), sample().command(&command)] {
        let error = sample.baseline().unwrap_err().to_string();
        assert!(error.contains("broken on purpose"), "{error}");
    }
}

#[test]
fn a_command_is_one_test() {
    let command = ["python3", "-m", "unittest", "as_unittest"];
    let engines = Sample::of(&["basic"]).command(&command).open();
    assert_eq!(engines.baseline.failing(), ["command"]);
    engines.reject_by(Lever::Skip, &[("len(items)", "0")]);
    engines.reject_as(Ending::Completed, &[MISS]);
    engines.accept(&[FIX]);
}

#[test]
fn a_command_tests_any_language() {
    let sample = Sample::of(&[]).with("add.sh", "echo $((2 - 2))\n");
    let sample = sample.command(&["sh", "-c", "test $(sh add.sh) = 4"]);
    let engines = sample.targets(&["add.sh"]).open();
    engines.reject(&[("-", "/")]);
    engines.accept(&[("-", "+")]);
}

#[test]
fn probes_and_shortcuts_work_however_the_source_is_saved() {
    let clean = Sample::of(&["basic"]).read("m.py");
    let function_first = clean.replace("LIMIT = 10", "def first(): pass") + "LIMIT = 10";
    let packed = clean
        .replace(":\n        return", ": return")
        .replace("3\n    return", "3; return");
    let decorated = "@same\ndef double(number):\n    '''Two\n  lines'''; \\\n    pass";
    let latin = [
        b"# coding: latin-1\nassert '\xe9' == '\\xe9'\n",
        clean.as_bytes(),
    ]
    .concat();
    let analysed: [(Vec<u8>, &[u32]); 6] = [
        (clean.replace('\n', "\r\n").into(), &[6, 7]),
        (clean.replace('\n', "\r").into(), &[6, 7]),
        (format!("\u{feff}{function_first}").into(), &[6, 7]),
        (
            clean
                .replace("    ", "\t")
                .replace("\ndef", "\x0c\ndef")
                .into(),
            &[6, 7],
        ),
        (
            format!("# coding: utf-8\n{}", packed.trim_end()).into(),
            &[7],
        ),
        (
            clean
                .replace("def double(number):", decorated)
                .replace("= 10", "= 10; same = lambda f: f")
                .into(),
            &[8, 10, 11],
        ),
    ];
    for (text, lines) in analysed {
        let engines = Sample::of(&["basic"]).with("m.py", &text).open();
        assert_eq!(
            engines.lines("test_double"),
            lines,
            "{}",
            text.escape_ascii()
        );
        engines.reject_by(Lever::Skip, &[("len(items)", "0")]);
        engines.reject_by(Lever::Swap, &[MISS]);
        engines.reject_by(Lever::UnboundName, &[UNBOUND]);
        engines.accept(&[FIX]);
    }
    let engines = Sample::of(&["basic"]).with("m.py", latin).open();
    assert_eq!(engines.lines("test_double"), [8, 9]);
    engines.reject_by(Lever::Fork, &[MISS]);
    engines.accept(&[FIX]);
}
