//! What a candidate does wrong is an outcome, and harms nothing.
//!
//! These candidates touch only folders and processes that the test made, and the worst of
//! them run as an unprivileged user.

use regraft_core::outcome::Ending;
use regraft_engine::{Decider, Lever, Levers, Machine};
use regraft_sandbox::ResourceLimits;

use crate::support::{Engines, Sample, unprivileged};

const BODY: &str = "return \"wrong\"";
const RIGHT: &str = "return 'right'";

fn hostile() -> Sample {
    let mut sample = Sample::of(&[])
        .with("m.py", include_str!("fixtures/hostile/m.py"))
        .with("test_m.py", include_str!("fixtures/hostile/test_m.py"))
        .with("data.txt", include_str!("fixtures/hostile/data.txt"));
    sample.project.limits = ResourceLimits {
        memory_mb: 256,
        file_mb: 4,
        disk_mb: 8,
        output_mb: 1,
        processes: 8,
        ..ResourceLimits::default()
    };
    sample
}

/// Engines on which a test that hangs costs one second, and not ten more in a second turn.
fn impatient() -> Engines {
    let mut sample = hostile();
    sample.limits.test_timeout_floor = 1.0;
    let engines = sample.open();
    Engines {
        fast: engines.fast.without_second_turns(),
        plain: engines.plain.without_second_turns(),
        ..engines
    }
}

fn has_gap(word: &str) -> bool {
    let machine = Machine::new(1, Levers::PLAIN).unwrap();
    machine
        .containment_gaps()
        .iter()
        .any(|it| it.contains(word))
}

/// Whatever came before, the shortcuts still work and a repair is still found.
#[track_caller]
fn is_unharmed(engines: &Engines, round: &str) {
    engines.reject_by(Lever::Swap, &[(BODY, &format!("return {round:?}"))]);
    engines.accept(&[(BODY, &format!("{round:?}; {RIGHT}"))]);
}

#[track_caller]
fn closing_leaves_no_process(engines: Engines) {
    drop((engines.fast, engines.plain));
    assert_eq!(engines.sample.processes(""), [0; 0]);
}

fn limits_hold() {
    let engines = hostile().open();
    let mut greedy = vec![
        "for _ in range(3000): print('x' * 1000)",
        "with open('big', 'wb') as file: file.write(bytes(5 << 20))",
        "for n in range(10**9): open(str(n % 12), 'ab').write(bytes(1 << 20 if n < 12 else 0))",
    ];
    if !has_gap("daemon") {
        greedy.push("bytearray(512 << 20)");
        greedy.push("[subprocess.Popen(['sleep', '60']) for _ in range(12)]; time.sleep(10)");
    }
    for code in greedy {
        engines.reject_as(
            Ending::ResourceLimit,
            &[(BODY, &format!("{code}\n    time.sleep(10)"))],
        );
        assert_eq!(engines.sample.processes("sleep"), [0; 0]);
    }
    is_unharmed(&engines, "after");
}

fn nothing_is_left_running() {
    let engines = impatient();
    let escapes = if has_gap("daemon") { "False" } else { "True" };
    let daemon = format!("subprocess.Popen(['sleep', '60'], start_new_session={escapes})");
    engines.reject_by(Lever::Swap, &[(BODY, &daemon)]);
    assert_eq!(engines.sample.processes("sleep"), [0; 0]);
    let looping =
        format!("{daemon}; signal.signal(signal.SIGTERM, signal.SIG_IGN)\n    while 1: pass");
    engines.reject_as(Ending::Timeout, &[(BODY, &looping)]);
    assert_eq!(engines.sample.processes("sleep"), [0; 0]);
    // The child falls back into the test runner, where it must not report a pass.
    engines.reject(&[(BODY, "return os.wait() if os.fork() else 'right'")]);
    is_unharmed(&engines, "after");
    closing_leaves_no_process(engines);
}

fn files_are_restored() {
    let engines = hostile().open();
    for code in [
        "os.remove('data.txt')",
        "open('data.txt', 'w').write('ruined\\n')",
        "os.remove('m.py'); os.remove('test_m.py')",
        "os.remove('data.txt'); os.mkdir('data.txt')",
        "os.mkdir('litter'); open('litter/it', 'w'); os.chmod('litter', 0)",
        "open(__import__('tempfile').gettempdir() + '/litter', 'w'); open(os.environ['HOME'] + '/litter', 'w')",
        "__import__('shutil').rmtree(os.getcwd())",
    ] {
        engines.reject(&[(BODY, code)]);
        is_unharmed(&engines, code);
    }
    assert_eq!(engines.sample.read("data.txt"), "intact\n");
    assert!(!engines.sample.path("__pycache__").exists());
}

fn signals_to_the_parent_do_no_harm() {
    let engines = impatient();
    for signal in ["SIGINT", "SIGTERM", "SIGSTOP", "SIGKILL"] {
        for then in ["pass", "time.sleep(60)"] {
            let code = format!("os.kill(os.getppid(), signal.{signal}); {then}");
            // Whether the parent can be signalled, and so how the run ends, is up to the system.
            for engine in [&engines.fast, &engines.plain] {
                assert!(!engines.verdict(engine, &[(BODY, &code)]).is_below(1));
            }
        }
        is_unharmed(&engines, signal);
    }
    closing_leaves_no_process(engines);
}

#[test]
fn greed_ends_at_a_limit() {
    unprivileged(&[], limits_hold);
}

#[test]
fn loops_forks_and_daemons_leave_no_process() {
    unprivileged(&[], nothing_is_left_running);
}

#[test]
fn the_next_candidate_starts_clean() {
    unprivileged(&[], files_are_restored);
}

#[test]
fn a_candidate_may_signal_its_parent() {
    unprivileged(&[], signals_to_the_parent_do_no_harm);
}

#[test]
fn the_fall_back_names_its_gaps_and_keeps_its_promises() {
    unprivileged(&[("REGRAFT_CONTAINMENT", "basic")], || {
        assert!(has_gap("PID namespace") && has_gap("Landlock"));
        limits_hold();
        nothing_is_left_running();
        files_are_restored();
        signals_to_the_parent_do_no_harm();
    });
}

#[test]
fn the_users_tree_is_out_of_reach_or_the_gap_is_named() {
    let engines = hostile().open();
    let file = engines.sample.path("data.txt");
    for code in ["open(FILE, 'w')", "os.truncate(FILE, 0)", "os.remove(FILE)"] {
        engines.reject(&[(BODY, &format!("FILE = {file:?}; {code}"))]);
    }
    let intact = fs_err::read(file).is_ok_and(|it| it == b"intact\n");
    assert_eq!(intact, !has_gap("Landlock"));
}

#[test]
fn the_harness_is_out_of_sight_or_the_gap_is_named() {
    let engines = hostile().open();
    let look = format!("os.getpgid({}); {RIGHT}", std::process::id());
    let (_, plain) = engines.judge(&[(BODY, &look)]);
    assert_eq!(plain.is_below(1), has_gap("PID namespace"));
}

#[test]
fn standard_input_is_empty_and_output_is_kept_as_bytes() {
    let engines = hostile().open();
    engines.reject_by(Lever::Swap, &[(BODY, "return input()")]);
    let noisy = [(
        BODY,
        "os.write(1, b'\\xff\\xfe'); return sys.stdin.read() + 'right'",
    )];
    engines.accept(&noisy);
    let outcome = engines.plain.run(&engines.variant(&noisy)).unwrap();
    assert_eq!(outcome.output, b"\xff\xfe");
    engines.reject_by(Lever::Swap, &[(BODY, "raise ValueError(chr(0xdcff))")]);
}

#[test]
fn pytest_capturing_a_flood_is_bounded_too() {
    let engines = hostile().pytest(&[]).open();
    let flood = format!("for _ in range(6000): print('x' * 1000)\n    {RIGHT}");
    engines.reject_as(Ending::ResourceLimit, &[(BODY, &flood)]);
    is_unharmed(&engines, "after");
}

#[test]
#[cfg(target_os = "linux")]
fn a_worker_that_is_killed_is_replaced_and_its_candidate_run_again() {
    let engines = hostile().open();
    let kill_workers = |how_many| {
        let workers = loop {
            match engines.sample.processes("launch.py") {
                workers if workers.len() >= how_many => break workers,
                _ => std::thread::sleep(std::time::Duration::from_millis(10)),
            }
        };
        for worker in workers {
            // SAFETY: the call takes no pointer.
            unsafe { libc::kill(worker, libc::SIGKILL) };
        }
    };
    is_unharmed(&engines, "warm");
    kill_workers(1);
    is_unharmed(&engines, "killed while idle");

    let go = tempfile::NamedTempFile::new().unwrap();
    let waiting = format!(
        "while not os.path.getsize({:?}): time.sleep(0.01)",
        go.path()
    );
    let verdict = std::thread::scope(|scope| {
        let judging = scope.spawn(|| engines.verdict(&engines.fast, &[(BODY, &waiting)]));
        kill_workers(2);
        fs_err::write(&go, "go").unwrap();
        judging.join().unwrap()
    });
    let warm = [Lever::Swap, Lever::LateFork].map(Decider::Lever);
    assert!(warm.contains(&verdict.decider()), "{verdict:?}");
    assert_eq!(verdict.fitness(), 1.0);
}
