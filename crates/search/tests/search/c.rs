//! Rewrites of C: one build, with and without shared runs, against a build for each.

use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointId};
use regraft_engine::{Decider, Lever, Levers, Machine, PreparedProject, Verdict};
use regraft_search::{FaultyProject, Protocol, Task};
use regraft_subject::project::{Project, Tests};
use regraft_subject::{find_python, find_targets};

/// The verdicts on every so manyth rewrite of `below.c`, and how many tests were run for them.
fn judge(levers: Levers, test: &str, every: usize) -> (Vec<Verdict>, u64) {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/search/c");
    let tests = Tests::Driver {
        command: vec!["./a.out".into()],
        ids: vec![format!("{test}-7"), format!("{test}-300")],
    };
    let targets = find_targets(&root, "below.c").unwrap();
    let mut project = Project::new(root, targets, tests, find_python("python3").unwrap());
    project.build = ["cc", "-pthread", "below.c", "parallel.c", "-lrt"]
        .map(String::from)
        .into();
    let project = PreparedProject::new(&Machine::new(2, levers).unwrap(), project).unwrap();
    let protocol = Protocol {
        level: Some(Level::Expression),
        ..Protocol::default()
    };
    let task = Task::open(
        FaultyProject::new(project, None),
        protocol,
        Default::default(),
    )
    .unwrap();
    let candidates = task
        .space()
        .unwrap()
        .rewrites()
        .candidates(PointId::new(2))
        .iter()
        .step_by(every);
    let (engine, variants) = (
        task.engine().unwrap(),
        candidates.map(|it| Patch::from_iter([it.edit()]).apply(task.program())),
    );
    (engine.judge_each(variants, 1).unwrap(), engine.executions())
}

fn accepted(verdicts: &[Verdict]) -> Vec<usize> {
    (0..verdicts.len())
        .filter(|&it| verdicts[it].is_below(1))
        .collect()
}

#[test]
fn sharing_runs_changes_no_verdict_in_forks_new_programs_daemons_and_threads() {
    let (alone, executions) = judge(Levers::FAST.without(Lever::Equivalence), "own", 1);
    assert!(!accepted(&alone).is_empty() && executions as usize >= alone.len());
    for test in ["own", "fork", "exec", "daemon", "threads"] {
        let (shared, fewer) = judge(Levers::FAST, test, 1);
        assert_eq!(accepted(&shared), accepted(&alone), "{test}");
        assert!(shared.iter().all(|it| !it.was_overturned()), "{test}");
        assert!(
            test == "threads" || 2 * fewer < executions,
            "{test}: {fewer} of {executions}"
        );
    }
}

#[test]
fn tests_that_a_waiting_shell_would_upset_keep_their_verdicts() {
    let own = accepted(&judge(Levers::FAST, "own", 1).0);
    assert!(!own.is_empty());
    // Without namespaces, a queue would outlive its test anyway.
    let is_apart = Machine::new(1, Levers::FAST)
        .unwrap()
        .sandbox()
        .protections()
        .has_views();
    for test in ["signal"].into_iter().chain(is_apart.then_some("queue")) {
        assert_eq!(accepted(&judge(Levers::FAST, test, 1).0), own, "{test}");
    }
}

#[test]
fn one_build_gives_the_verdicts_of_a_build_for_each() {
    let [(fast, _), (plain, _)] = [Levers::FAST, Levers::PLAIN].map(|it| judge(it, "own", 3));
    assert_eq!(accepted(&fast), accepted(&plain));
    assert!(
        fast.iter()
            .zip(&plain)
            .all(|(fast, plain)| !fast.is_contradicted_by(plain))
    );
    assert!(
        fast.iter()
            .any(|it| it.decider() == Decider::Lever(Lever::CompileOnce))
    );
}
