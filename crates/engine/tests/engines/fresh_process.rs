//! A forked process must give the verdict of a fresh one.

use regraft_engine::Lever;

use crate::support::{Engines, FIX, MISS, Sample};

#[test]
fn what_ran_at_import_is_imported_again() {
    let engines = Sample::of(&["at_import"]).open();
    for what in [
        "constant",
        "default",
        "tag",
        "wrapper",
        "attribute",
        "computed",
        "closure",
        "lambda",
        "generator",
        "primed",
    ] {
        engines.mend(what, Lever::Fork);
    }
}

#[test]
fn a_swap_reaches_every_holder_of_the_function() {
    let engines = Sample::of(&["at_import"]).open();
    for what in ["decorated", "property", "cached", "imported", "branch"] {
        engines.mend(what, Lever::Swap);
    }
}

#[test]
fn threads_subprocesses_and_coroutines_are_covered_and_edited() {
    let engines = Sample::of(&["process"]).open();
    assert!(engines.baseline.excluded().is_empty());
    for (what, line) in [
        ("thread", 2),
        ("subprocess", 6),
        ("pool", 10),
        ("async", 14),
        ("folder", 18),
    ] {
        assert!(
            engines.lines(&format!("test_{what}")).contains(&line),
            "{what}"
        );
        engines.mend(what, Lever::Swap);
    }
}

#[test]
fn parameters_and_module_fixtures_follow_the_edit() {
    let engines = Sample::of(&["basic", "shared"]).pytest(&[]).open();
    assert_eq!(engines.bound(), 2);
    // The fixture is set up for an earlier test than the one that fails.
    engines.reject_by(Lever::Swap, &[MISS]);
    engines.accept(&[FIX]);
    engines.accept(&[("return LIMIT", "return LIMIT - 1")]);
    let (_, vanished) = engines.reject(&[FIX, ("len(items)", "0")]);
    assert_eq!(vanished.fitness(), 3.0);
}

/// The basic fixture, with `set_up` run at import and `check` at the start of its failing test.
fn with_state(set_up: &str, check: &str) -> Engines {
    let test = "assert m.double(2) == 4";
    let sample = Sample::of(&["basic"]).appending("test_m.py", set_up);
    (sample.replacing("test_m.py", (test, &format!("{check}; {test}")))).open()
}

fn stays_fresh(engines: &Engines, lever: Lever) {
    engines.reject_by(lever, &[MISS]);
    engines.reject_by(lever, &[("number * 3", "number * 5")]);
    engines.accept(&[FIX]);
}

#[test]
fn a_thread_started_at_import_is_there_for_the_tests() {
    let set_up = "import threading, time\n\
        THREAD = threading.Thread(target=time.sleep, args=[600], daemon=True); THREAD.start()";
    stays_fresh(&with_state(set_up, "assert THREAD.is_alive()"), Lever::Fork);
}

#[test]
fn a_seed_set_at_import_holds() {
    let check = "assert random.random() == random.Random(5).random()";
    stays_fresh(
        &with_state("import random; random.seed(5)", check),
        Lever::Swap,
    );
}

#[test]
fn a_file_opened_at_import_is_read_from_its_start() {
    let engines = with_state("FILE = open('test_m.py')", "assert FILE.read()");
    stays_fresh(&engines, Lever::Swap);
}

#[test]
fn a_file_written_by_one_candidate_is_as_new_for_the_next() {
    let check = "assert FILE.read() == b'0'; FILE.seek(0); FILE.write(b'1'); FILE.flush()";
    for file in ["open('state', 'w+b')", "tempfile.TemporaryFile()"] {
        let set_up = format!("import tempfile; FILE = {file}; FILE.write(b'0'); FILE.seek(0)");
        let engines = with_state(&set_up, check);
        engines.reject(&[MISS]);
        engines.accept(&[FIX]);
    }
}

#[test]
fn a_pipe_or_memory_shared_at_import_is_not_shared_between_candidates() {
    let pipe = "import os; OUT, IN = os.pipe(); os.write(IN, b'0')";
    let check = "os.write(IN, b'11'); assert os.read(OUT, 1) == b'0'";
    stays_fresh(&with_state(pipe, check), Lever::Fork);
    let memory = "import mmap; MEMORY = mmap.mmap(-1, 1)";
    let check = "MEMORY[0] += 1; assert MEMORY[0] == 1";
    stays_fresh(&with_state(memory, check), Lever::Fork);
}

#[test]
fn a_failing_test_that_notices_the_fork_is_not_judged_in_one() {
    let engines = with_state("import os; OWN = {os.getpid(): 1}", "OWN[os.getpid()]");
    stays_fresh(&engines, Lever::EarlyStop);
}

#[test]
fn edits_of_one_size_in_one_second_never_meet_stale_bytecode() {
    let sample = Sample::of(&["basic"]);
    let mut import = std::process::Command::new(&sample.project.python);
    import.args(["-m", "compileall", "-q"]).arg(sample.path(""));
    assert!(import.status().unwrap().success());
    let engines = sample.open();
    for digit in [2, 4, 2, 5, 2, 3, 2] {
        let variant = engines.variant(&[("* 3", &format!("* {digit}"))]);
        assert_eq!(engines.plain.run(&variant).unwrap().passed(), digit == 2);
    }
    // An edit at import makes the fast engine read the file too.
    for (digit, limit) in [(4, 11), (2, 12), (5, 13), (2, 14)] {
        let (factor, limit) = (format!("* {digit}"), format!("= {limit}"));
        let verdict = engines.verdict(&engines.fast, &[("* 3", &factor), ("= 10", &limit)]);
        assert_eq!(verdict.is_below(1), digit == 2);
    }
}
