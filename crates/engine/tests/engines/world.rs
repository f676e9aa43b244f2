//! Tests run in the user's world, and change none of it.
//!
//! Whatever is hostile here runs as an unprivileged user, on files that the test made.

use std::net::TcpListener;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::net::UnixListener;
use std::path::Path;

use regraft_engine::{Lever, Levers, Machine, measure};
use tempfile::TempDir;

use crate::support::{Sample, as_each_user, unprivileged};

pub(crate) const BODY: &str = "return \"wrong\"";
pub(crate) const FIX: (&str, &str) = (BODY, "return 'right'");
const COPY: &[(&str, &str)] = &[("REGRAFT_CONTAINMENT", "copy")];
const BASIC: &[(&str, &str)] = &[("REGRAFT_CONTAINMENT", "basic")];

/// A project with one failing test, and a further test for each of `bodies`.
pub(crate) fn project(bodies: &[&str]) -> Sample {
    let tests = bodies.iter().enumerate();
    let tests = tests.map(|(number, body)| format!("\ndef test_{number}():\n    {body}\n"));
    Sample::of(&[])
        .with("m.py", include_str!("fixtures/world/m.py"))
        .with("test_m.py", include_str!("fixtures/world/test_m.py"))
        .appending("test_m.py", &String::from_iter(tests))
}

/// The same in the folder `app` of a repository, beside `data.txt`.
fn in_repository(bodies: &[&str]) -> Sample {
    (project(bodies).nested("app"))
        .with("../data.txt", "intact")
        .with("../.git/HEAD", "main")
}

#[track_caller]
fn is_repaired(sample: Sample) -> Sample {
    let engines = sample.open();
    assert_eq!(engines.baseline.failing(), ["test_answer"]);
    assert!(
        engines.baseline.excluded().is_empty(),
        "{:?}",
        engines.baseline.excluded()
    );
    engines.reject_by(Lever::Swap, &[(BODY, "return 'no better'")]);
    engines.accept(&[FIX]);
    engines.sample
}

fn has_views() -> bool {
    Machine::new(1, Levers::PLAIN).unwrap().has_views()
}

fn set_mode(path: &Path, mode: u32) {
    fs_err::set_permissions(path, PermissionsExt::from_mode(mode)).unwrap();
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0")
        .unwrap()
        .local_addr()
        .unwrap()
        .port()
}

fn holding(port: u16) -> String {
    format!(
        "with socket.socket() as it: it.bind(('127.0.0.1', {port})); it.listen(); time.sleep(0.1)"
    )
}

#[test]
fn a_view_has_what_is_around_the_project_and_keeps_writes_to_itself() {
    as_each_user(&[], || {
        if !has_views() {
            return eprintln!("this system has no views");
        }
        let fixed = TempDir::new_in("/tmp").unwrap();
        let sample = in_repository(&[
            "assert open('../data.txt').read() == 'intact' and open('../.git/HEAD').read()",
            "assert os.listdir('node_modules') == ['it'] and os.readlink('link') == '../data.txt'",
            "open('../out', 'x'); open('node_modules/it', 'a').write('x'); os.utime('link')",
            &format!("open({:?}, 'x')", fixed.path().join("x")),
            "socket.socket(socket.AF_UNIX).bind(tempfile.mkdtemp() + '/' + 's' * 80)",
            "os.chown(tempfile.mkdtemp(), os.getuid() or 1234, -1)",
            &holding(free_port()),
        ]);
        let sample = sample
            .with("node_modules/it", "")
            .with(".env", "")
            .with("pgdata/it", "");
        std::os::unix::fs::symlink("../data.txt", sample.path("link")).unwrap();
        set_mode(&sample.path(".env"), 0);
        set_mode(&sample.path("pgdata"), 0);
        let here = format!(
            "\ndef test_here(): assert os.getcwd() == {:?}\n",
            sample.project.root
        );
        let sample = is_repaired(sample.appending("test_m.py", &here));
        set_mode(&sample.path("pgdata"), 0o700);
        assert!(!sample.path("../out").exists() && !fixed.path().join("x").exists());
        assert_eq!(sample.read("node_modules/it"), "");
    });
}

#[test]
fn a_test_that_ends_otherwise_in_a_copy_is_a_fault_of_the_set_up() {
    for containment in [COPY, BASIC] {
        as_each_user(containment, || {
            let refusal = |body: &str| in_repository(&[body]).baseline().unwrap_err().to_string();
            let is_here = "'regraft-run' not in os.getcwd()";
            let error = refusal(&format!("assert {is_here}, 'elsewhere'"));
            assert!(
                error.contains("test_0 fails (AssertionError: elsewhere) under Regraft"),
                "{error}"
            );
            let error = refusal(&format!("if not {is_here}: raise unittest.SkipTest"));
            assert!(error.contains("test_0 is skipped under Regraft"), "{error}");
        });
    }
}

#[test]
fn copies_take_turns_at_a_fixed_port_and_read_what_is_around_the_project() {
    as_each_user(COPY, || {
        let gaps = Machine::new(1, Levers::PLAIN).unwrap().containment_gaps();
        let around = match gaps.iter().any(|it| it.contains("Landlock")) {
            true => "pass",
            false => "open('../data.txt'); open('../.git/HEAD')",
        };
        let sample =
            in_repository(&[&holding(free_port()), "open('log', 'w')", around]).with(".env", "");
        set_mode(&sample.path(".env"), 0);
        let sample = is_repaired(sample);
        assert!(!sample.path("log").exists() && !sample.path("__pycache__").exists());
    });
}

#[test]
fn tests_that_need_a_service_reach_it() {
    let (server, folder) = (
        TcpListener::bind("127.0.0.1:0").unwrap(),
        TempDir::new().unwrap(),
    );
    let (port, path) = (
        server.local_addr().unwrap().port(),
        folder.path().join("socket"),
    );
    let _local = UnixListener::bind(&path).unwrap();
    let is_up = format!("socket.socket().connect_ex(('127.0.0.1', {port})) == 0");
    is_repaired(project(&[
        &format!("if not {is_up}: raise unittest.SkipTest"),
        &format!("socket.socket(socket.AF_UNIX).connect({path:?})"),
    ]));
    // The faulty program never gets as far as the service.
    let late = (
        "== \"right\"",
        &*format!("== \"right\"\n    assert {is_up}"),
    );
    is_repaired(project(&[]).replacing("test_m.py", late));
}

#[test]
fn runs_that_share_a_service_take_turns() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("socket");
    let server = UnixListener::bind(&path).unwrap();
    // It tells each client how many it has.
    std::thread::spawn(move || {
        let clients = std::sync::Arc::new(());
        for mut client in server.incoming().flatten() {
            let clients = clients.clone();
            std::thread::spawn(move || {
                let others = std::sync::Arc::strong_count(&clients) - 2;
                let _ = std::io::Write::write_all(&mut client, &[others as u8]);
                let _ = std::io::Read::read(&mut client, &mut [0]);
                drop(clients);
            });
        }
    });
    let alone = format!(
        "with socket.socket(socket.AF_UNIX) as it: it.connect({path:?}); time.sleep(0.3); assert it.recv(1) == bytes(1)"
    );
    let baseline = project(&[&alone]).baseline().unwrap();
    assert_eq!(baseline.passing(), ["test_0"], "{:?}", baseline.excluded());
}

#[test]
fn a_file_can_be_renamed_from_the_temporary_folder_into_the_project() {
    is_repaired(project(&["os.rename(tempfile.mkstemp()[1], 'result')"]));
    // Here nothing says why it failed.
    let quietly =
        "try: os.rename('a', 'b')\n    except OSError: pass\n    assert os.path.exists('b')";
    is_repaired(project(&[quietly]).with("a/file", ""));
}

#[test]
fn a_copy_names_a_write_that_it_refuses_and_has_room_for_a_socket() {
    unprivileged(COPY, || {
        let long = "socket.socket(socket.AF_UNIX).bind(tempfile.gettempdir() + '/' + 's' * 90)";
        is_repaired(project(&[long]));
        let gaps = Machine::new(1, Levers::PLAIN).unwrap().containment_gaps();
        if !gaps.iter().any(|it| it.contains("Landlock")) {
            let sample = in_repository(&["assert os.system('exec 2>&-; echo > ../data.txt') == 0"]);
            let error = sample.baseline().unwrap_err().to_string();
            assert!(
                error.contains("refused a write to") && error.contains("data.txt"),
                "{error}"
            );
            assert_eq!(sample.read("../data.txt"), "intact");
        }
    });
}

#[test]
fn the_path_of_a_project_may_hold_separators() {
    is_repaired(project(&[]).nested("a:b, c"));
}

#[test]
fn a_folder_elsewhere_is_made_writable_for_the_tests_that_use_it() {
    let elsewhere = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let file = elsewhere.path().join("new folder/log");
    if has_views() {
        is_repaired(project(&[&format!(
            "os.mkdir(os.path.dirname({file:?})); open({file:?}, 'x')"
        )]));
        let quietly = format!(
            "assert os.system('exec 2>&-; echo > {}/it') == 0",
            elsewhere.path().display()
        );
        is_repaired(project(&[&quietly]));
        assert_eq!(elsewhere.path().read_dir().unwrap().count(), 0);
    }
}

#[test]
fn the_user_may_edit_the_project_during_a_run() {
    let sample = project(&[]);
    let (baseline, bench) = (sample.baseline().unwrap(), sample.bench(2, Levers::PLAIN));
    let sample = sample.with("test_m.py", "broken").with("m.py", "broken");
    let again = measure::baseline(&bench, None, &sample.limits);
    // A copy is compared with the user's folder, and then rightly differs.
    assert_eq!(
        again.ok().map(|it| it.failing()),
        has_views().then(|| baseline.failing())
    );
}

#[test]
fn no_candidate_changes_a_mode_or_a_time_outside() {
    for containment in [&[], COPY, BASIC] {
        unprivileged(containment, || {
            let outside = TempDir::new().unwrap();
            let file = outside.path().join("file");
            fs_err::write(&file, "").unwrap();
            let engines =
                project(&["os.chmod(tempfile.mkstemp()[1], 0o400); os.utime('m.py')"]).open();
            assert_eq!(engines.baseline.passing(), ["test_0"]);
            let state = |path: &Path| {
                path.metadata()
                    .map(|it| (it.mode(), it.ctime(), it.ctime_nsec()))
                    .unwrap()
            };
            let victims = [
                file,
                outside.path().into(),
                engines.sample.path("test_m.py"),
            ];
            let before = victims.each_ref().map(|it| state(it));
            for victim in &victims {
                for call in [
                    "os.chmod(IT, 0o777)",
                    "os.utime(IT, (0, 0))",
                    "os.chown(IT, -1, os.getgid())",
                    "os.fchmod(os.open(IT, os.O_RDONLY), 0o777)",
                    "os.symlink(IT, 'link'); os.chmod('link', 0o777)",
                ] {
                    engines.verdict(
                        &engines.fast,
                        &[(BODY, &format!("IT = {victim:?}; {call}"))],
                    );
                }
            }
            assert_eq!(victims.each_ref().map(|it| state(it)), before);
        });
    }
}

#[test]
fn a_link_that_a_candidate_leaves_does_not_lead_the_harness_outside() {
    for containment in [&[], COPY] {
        unprivileged(containment, || {
            let outside = TempDir::new().unwrap();
            set_mode(outside.path(), 0o755);
            let file = outside.path().join("m.cpython.pyc");
            fs_err::write(&file, "intact").unwrap();
            let engines = project(&[]).open();
            for code in [
                format!(
                    "it = os.getcwd(); os.rename(it, it + '2'); os.symlink({:?}, it)",
                    outside.path()
                ),
                format!("os.remove('m.py'); os.symlink({file:?}, 'm.py')"),
                format!(
                    "os.system('rm -r __pycache__'); os.symlink({:?}, '__pycache__')",
                    outside.path()
                ),
            ] {
                engines.reject(&[(BODY, &code)]);
                engines.accept(&[(BODY, &format!("{code:?}; return 'right'"))]);
            }
            assert_eq!(fs_err::read_to_string(file).unwrap(), "intact");
        });
    }
}
