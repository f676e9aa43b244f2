//! Kinds of project that need more than pytest or unittest: frameworks, compilers and links.

use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;

use regraft_engine::{Lever, Machine, PreparedProject, inquiry};
use regraft_subject::project::Tests;
use regraft_subject::{Subject, discover};
use tempfile::TempDir;

use crate::invisible::open_quickly;
use crate::support::{FIX, MISS, Sample, fast, in_child, python_with_pytest, quick, words};

fn python_with_django() -> PathBuf {
    python_with_pytest(&["Django==4.2.16"])
}

/// The `django` fixture, as Regraft finds it.
fn django(change: impl FnOnce(Sample) -> Sample) -> Sample {
    let mut sample = change(Sample::of(&["django"]));
    let python = python_with_django();
    let found = discover(&sample.path(""), &[], python.to_str(), &[]).unwrap();
    let expected = Tests::Django {
        manage: "manage.py".into(),
        args: Vec::new(),
    };
    assert_eq!(found.tests, expected);
    assert!(found.targets.iter().all(|file| file.path != "manage.py"));
    sample.project = found;
    sample.targets(&["shop/models.py", "runner.py", "settings.py"])
}

#[test]
fn django_runs_its_tests_with_their_database_and_runner() {
    let engines = open_quickly(django(|sample| sample));
    let failing = "shop.tests.Orders.test_total";
    assert_eq!(engines.baseline.failing(), [failing]);
    assert_eq!(engines.lines(failing), [9]);
    assert!(engines.baseline.test_holders().iter().eq(&[1]));
    engines.reject_by(Lever::Swap, &[("price -", "price *")]);
    engines.accept(&[("price -", "price +")]);
}

#[test]
fn an_error_in_the_set_up_is_refused_and_one_in_the_program_is_searched() {
    let quick = |file, line| {
        let sample = django(|sample| sample.appending(file, line));
        quick(&sample.bench(2, fast()), 20.0)
    };
    for (line, cause) in [
        ("import os; KEY = os.environ['NO_SUCH_KEY']", "variable"),
        (
            "DATABASES['default']['TEST'] = {'NAME': 'no/db'}",
            "not set up",
        ),
    ] {
        let error = quick("settings.py", line).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    let baseline = quick("shop/models.py", "Ordre").unwrap();
    assert!(baseline.load_error().unwrap().contains("NameError"));
}

#[test]
fn numba_gives_coverage_and_verdicts_from_compiled_code() {
    // Only compiled code overflows, and only the caller is cached.
    let callee = "from numba import njit\n@njit\ndef grow(n):\n    if n < 0:\n        return 0\n    \
        elif n == 0:\n        return 1\n    return n * 3\n";
    let caller = "from numba import njit\nfrom m import grow\n\
        @njit(cache=True)\ndef run(n): return grow(n)\n";
    let test = "import caller\ndef test_wraps(): assert caller.run(2 ** 62) == -2 ** 63\n";
    let mut sample = Sample::of(&[]).with("m.py", callee).with("test_m.py", test);
    sample.project.python = python_with_pytest(&["numba==0.61.0"]);
    let sample = sample.with("caller.py", caller);
    let engines = open_quickly(sample);
    assert_eq!(engines.lines("test_wraps"), [4, 6, 8]);
    let passes = |edit| {
        engines
            .verdict(&engines.fast, &[("n * 3", edit)])
            .is_below(1)
    };
    assert_eq!(["n * 5", "n * 2"].map(passes), [false, true]);
}

#[test]
fn an_edit_reaches_a_module_through_a_link() {
    for (target, link, to) in [
        ("v2/real.py", "m.py", "v2/real.py"),
        ("v2/__init__.py", "m", "v2"),
    ] {
        let sample = Sample::of(&["basic"]).moving("m.py", target);
        symlink(to, sample.path(link)).unwrap();
        let engines = sample.targets(&[target]).open();
        assert_eq!(engines.lines("test_double"), [6, 7]);
        engines.reject_by(Lever::Swap, &[MISS]);
        engines.accept(&[FIX]);
        let raising = engines.sample.replacing(target, (MISS.0, "number / 0"));
        let baseline = raising.baseline().unwrap();
        assert!(
            baseline
                .tracebacks()
                .any(|it| it.iter().any(|at| at.line == 6))
        );
    }
}

#[test]
fn a_link_out_of_the_root_is_named_only_if_a_failing_test_runs_it() {
    let outside = TempDir::new().unwrap();
    let shared = outside.path().join("shared.py");
    fs_err::write(&shared, "def same(it): return it\n").unwrap();
    for (test, is_named) in [("m.double(2)", true), ("m.clamp(3)", false)] {
        let sample = Sample::of(&["basic"]).appending("test_m.py", "import linked\n");
        let sample = sample.replacing("test_m.py", (test, &format!("linked.same({test})")));
        symlink(&shared, sample.path("linked.py")).unwrap();
        let bench = sample.bench(2, fast());
        let found = inquiry::out_of_reach(&quick(&bench, 20.0).unwrap(), &bench);
        let found = found.unwrap().map(|it| it.contains("linked.py is a link"));
        assert_eq!(found, is_named.then_some(true));
    }
}

#[test]
fn plugins_that_serve_parallel_runs_start_no_thread() {
    let mut sample = Sample::of(&["basic"]).pytest(&[]);
    sample.project.python =
        python_with_pytest(&["pytest-xdist==3.9.0", "pytest-rerunfailures==16.1"]);
    let engines = open_quickly(sample);
    engines.reject_by(Lever::Swap, &[MISS]);
    let outcome = engines.plain.run(&engines.variant(&[MISS])).unwrap();
    assert!(outcome.tests[1].error.starts_with("AssertionError"));
}

#[test]
fn a_lent_pytest_works_with_the_projects_own_packages() {
    let name = "projects::a_lent_pytest_works_with_the_projects_own_packages";
    // One place, so that the pytest which is lent to it stays in the cache.
    let environment = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pinned");
    in_child(
        name,
        &[("VIRTUAL_ENV", environment.to_str().unwrap())],
        || {
            let test = "import packaging, pytest\ndef test_pin(): assert packaging.PINNED\n";
            let mut sample = Sample::of(&["basic"]).appending("test_m.py", test);
            let installed = sample.own_environment(&environment);
            let mut pip = Command::new(python_with_pytest(&[]));
            let pip = pip.args(words(&[
                "-m",
                "pip",
                "install",
                "-qU",
                "packaging==21.3",
                "-t",
            ]));
            assert!(pip.arg(&installed).status().unwrap().success());
            let marked = installed.join("packaging/__init__.py");
            let mut sample = sample.appending(marked.to_str().unwrap(), "PINNED = True\n");
            sample.project = discover(&sample.path(""), &[], None, &[]).unwrap();
            assert!(sample.project.lent_packages.is_some());
            assert_eq!(
                sample.baseline().unwrap().failing(),
                ["test_m.py::test_double"]
            );

            let sample = sample.replacing("m.py", FIX);
            let words = sample.project.test_command();
            let mut own = Command::new(&words[0]);
            let own = own.args(&words[1..]).current_dir(sample.path("")).output();
            assert!(own.unwrap().status.success());
        },
    );
}

#[test]
fn tests_that_no_edit_could_make_load_are_refused() {
    for (test, cause) in [
        (
            "import pytest\n@pytest.mark.new\ndef test_new(): pass\n",
            "marker",
        ),
        ("def test_new(:\n", "bad syntax"),
    ] {
        let sample = Sample::of(&["basic"]).with("test_new.py", test);
        let sample = sample.pytest(&["--strict-markers"]);
        let error = quick(&sample.bench(2, fast()), 20.0).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_subject_may_name_a_manage_script_in_a_folder() {
    let sample = Sample::of(&["django"]);
    let site = TempDir::new().unwrap();
    fs_err::rename(&sample.project.root, site.path().join("web")).unwrap();
    let subject = "source: {path: .}\ntargets: [web/shop/models.py]\n\
        tests: {runner: django, manage: web/manage.py, args: [shop, --parallel, 2]}\n";
    fs_err::write(site.path().join("s.yaml"), subject).unwrap();
    let subject = Subject::load(&site.path().join("s.yaml")).unwrap();
    let project = subject.prepare(python_with_django().to_str()).unwrap();
    let bench = PreparedProject::new(&Machine::new(2, fast()).unwrap(), project).unwrap();
    let failing = quick(&bench, 20.0).unwrap().failing();
    assert_eq!(failing, ["shop.tests.Orders.test_total"]);
}
