use std::collections::BTreeMap;

use regraft_report::record::{Cell, CellKey, Fault, HistoryPoint, Status};
use tempfile::tempdir;

use super::*;

fn plan(faults: &[&str], seeds: &[u64]) -> Plan {
    let fault = |id: &&str| Fault {
        id: id.to_string(),
        label: None,
        interpreter: "CPython 3.6.15".into(),
        fingerprint: "original".into(),
        excluded: BTreeMap::new(),
        seeding: None,
        localisation: None,
        project: None,
        has_fix: None,
        has_held_out: false,
    };
    let cell = |id: &&str| Cell {
        key: CellKey {
            fault: id.to_string(),
            level: "line".into(),
            algorithm: "tabu".into(),
            axes: BTreeMap::new(),
        },
        settings: BTreeMap::from([("budget".into(), "10".into())]),
        budget: 10,
        total_points: 5,
        suspicious_points: 2,
        passing_tests: 1,
        failing_tests: 1,
        technique: Default::default(),
        ignores_seed: false,
        max_time: None,
    };
    Plan {
        name: "study".into(),
        axes: Vec::new(),
        faults: faults.iter().map(fault).collect(),
        cells: faults.iter().map(cell).collect(),
        seeds: seeds.to_vec(),
        published: Vec::new(),
        own_seeds: Default::default(),
        provenance: BTreeMap::new(),
    }
}

fn trials(plan: &Plan) -> Vec<Trial> {
    let trial = |cell: &Cell, seed| Trial {
        cell: cell.key.clone(),
        seed,
        status: Status::Budget,
        evaluations: 10,
        compiled: 7,
        best_fitness: Some(1.0),
        patch: String::new(),
        diff: "-☃\n".into(),
        wall_s: 0.1 + seed as f64 / 3.0,
        history: Vec::new(),
        engine: "fast".into(),
        decided_by: BTreeMap::new(),
        overturned: 0,
        sample: Vec::new(),
        repair: None,
        census: None,
        findings: Default::default(),
        cpu_s: None,
        note: String::new(),
        tokens: None,
        log: Vec::new(),
    };
    let of_cell = |cell| plan.seeds.iter().map(move |&seed| trial(cell, seed));
    plan.cells.iter().flat_map(of_cell).collect()
}

/// Runs what is left of the plan, last trial first, and returns how many trials that was.
fn run(dir: &Path, plan: &Plan, shard: Option<&str>) -> Result<usize> {
    let shard = shard.map(|shard| shard.parse::<Shard>().unwrap());
    let store = Store::open(dir)?;
    let finished = store.begin(plan.clone(), Identities::default(), shard)?;
    let mut count = 0;
    for (position, trial) in trials(plan).iter().enumerate().rev() {
        if !finished.contains(trial) && shard.is_none_or(|shard| shard.holds(position)) {
            store.record(trial)?;
            count += 1;
        }
    }
    Ok(count)
}

#[track_caller]
fn assert_refused<T>(result: Result<T>, part: &str) {
    let message = format!("{:#}", result.err().expect("it was accepted"));
    assert!(message.contains(part), "no {part:?} in {message:?}");
}

#[test]
fn only_new_trials_run_and_dropped_ones_come_back() {
    let dir = tempdir().unwrap();
    let (small, large) = (plan(&["a"], &[0, 1]), plan(&["b", "a"], &[0, 1, 2]));
    let counts = [&small, &large, &small].map(|plan| run(dir.path(), plan, None).unwrap());
    assert_eq!(counts, [2, 4, 0]);
    assert_eq!(Store::read(dir.path()).unwrap().trials, trials(&small));
    assert_eq!(run(dir.path(), &large, None).unwrap(), 0);
    assert_eq!(Store::read(dir.path()).unwrap().trials, trials(&large));
}

#[test]
fn changed_inputs_are_refused_even_after_an_absence() {
    let dir = tempdir().unwrap();
    let original = plan(&["a"], &[0]);
    for plan in [&original, &plan(&["b"], &[0]), &plan(&["c"], &[0])] {
        run(dir.path(), plan, None).unwrap();
    }
    let mut changed = original.clone();
    changed.cells[0]
        .settings
        .insert("budget".into(), "20".into());
    assert_refused(run(dir.path(), &changed, None), "`budget` was 10, not 20");
    let mut changed = original.clone();
    changed.faults[0].fingerprint = "edited".into();
    assert_refused(run(dir.path(), &changed, None), "set-up of a differ");
    changed.faults[0].interpreter = "CPython 3.13.0".into();
    assert_refused(run(dir.path(), &changed, None), "ran on CPython 3.6.15");
    assert_eq!(run(dir.path(), &original, None).unwrap(), 0);
}

#[test]
fn inputs_may_change_while_no_trial_has_used_them() {
    let dir = tempdir().unwrap();
    let mut plan = plan(&["a"], &[0]);
    Store::open(dir.path())
        .unwrap()
        .begin(plan.clone(), Identities::default(), None)
        .unwrap();
    plan.faults[0].fingerprint = "edited".into();
    assert_eq!(run(dir.path(), &plan, None).unwrap(), 1);
}

#[test]
fn a_journal_cut_anywhere_resumes_to_the_same_trials() {
    let dir = tempdir().unwrap();
    let plan = plan(&["a"], &[0, 1]);
    run(dir.path(), &plan, None).unwrap();
    let journal = inner(dir.path(), "trials.jsonl");
    let whole = fs_err::read(&journal).unwrap();
    let near_an_end = |&cut: &usize| whole[cut.saturating_sub(2)..=cut].contains(&b'\n');
    for cut in (0..whole.len()).filter(|cut| cut % 23 == 0 || near_an_end(cut)) {
        fs_err::write(&journal, &whole[..cut]).unwrap();
        let kept = whole[..cut].iter().filter(|&&byte| byte == b'\n').count();
        assert_eq!(Store::read(dir.path()).unwrap().trials.len(), kept);
        assert_eq!(run(dir.path(), &plan, None).unwrap(), 2 - kept);
        assert_eq!(fs_err::read(&journal).unwrap(), whole);
    }
}

#[test]
fn a_damaged_record_is_named_and_an_unstorable_one_refused() {
    let dir = tempdir().unwrap();
    let plan = plan(&["a"], &[0]);
    let mut endless = trials(&plan).remove(0);
    endless.history.push(HistoryPoint {
        evaluation: 1,
        fitness: f64::INFINITY,
        patch: String::new(),
    });
    assert_refused(
        Store::open(dir.path()).unwrap().record(&endless),
        "not finite",
    );
    run(dir.path(), &plan, None).unwrap();
    fs_err::write(inner(dir.path(), "trials.jsonl"), "\n{}\n").unwrap();
    assert_refused(
        Store::read(dir.path()),
        "trials.jsonl:2: this trial is damaged",
    );
}

#[test]
fn threads_record_side_by_side() {
    let dir = tempdir().unwrap();
    let plan = plan(&["a", "b", "c"], &[0, 1, 2, 3]);
    let (store, all) = (Store::open(dir.path()).unwrap(), trials(&plan));
    store.begin(plan, Identities::default(), None).unwrap();
    std::thread::scope(|scope| {
        for trial in &all {
            scope.spawn(|| store.record(trial).unwrap());
        }
    });
    assert_eq!(Store::read(dir.path()).unwrap().trials, all);
}

#[test]
fn two_runs_cannot_share_a_folder() {
    let dir = tempdir().unwrap();
    let first = Store::open(dir.path()).unwrap();
    assert_refused(Store::open(dir.path()), "another run is using");
    drop(first);
    Store::open(dir.path()).unwrap();
}

#[test]
fn a_foreign_folder_is_left_alone_and_a_published_one_is_taken() {
    let dir = tempdir().unwrap();
    for name in ["trials.csv", "report.html", "thesis.tex"] {
        fs_err::write(dir.path().join(name), "").unwrap();
    }
    assert_refused(Store::open(dir.path()), "it holds thesis.tex");
    assert_eq!(fs_err::read_dir(dir.path()).unwrap().count(), 3);
    fs_err::remove_file(dir.path().join("thesis.tex")).unwrap();
    assert_refused(Store::read(dir.path()), "holds no stored trials");
    Store::open(dir.path()).unwrap();
}

#[test]
fn a_newer_format_is_refused() {
    let dir = tempdir().unwrap();
    run(dir.path(), &plan(&["a"], &[0]), None).unwrap();
    fs_err::write(inner(dir.path(), "format"), "2\n").unwrap();
    assert_refused(Store::open(dir.path()), "upgrade Regraft");
    assert_refused(Store::read(dir.path()), "upgrade Regraft");
}

/// What the folder has under `key`, where a new measurement would give `value`.
fn measured(dir: &Path, key: &str, value: usize) -> usize {
    let store = Store::open(dir).unwrap();
    let measurements = store.measurements();
    let known = measurements.once(key.into(), || Ok(value)).unwrap();
    store.save(&measurements).unwrap();
    *known
}

#[test]
fn baselines_outlive_the_run() {
    let dir = tempdir().unwrap();
    assert_eq!(measured(dir.path(), "sh/fault-01", 1), 1);
    assert_eq!(measured(dir.path(), "sh/fault-01", 2), 1);
    assert_eq!(measured(dir.path(), "sh/fault-02", 3), 3);
}

#[test]
fn merged_shards_equal_one_run_and_join_their_provenance() {
    let root = tempdir().unwrap();
    let whole = plan(&["a", "b"], &[0, 1, 2, 3]);
    let dirs = [2, 0, 1].map(|index| {
        let (dir, mut plan) = (root.path().join(index.to_string()), whole.clone());
        plan.provenance
            .insert("CPU".into(), ["old", "new", "old"][index].into());
        plan.cells[1].suspicious_points += index;
        run(&dir, &plan, Some(&format!("{index}/3"))).unwrap();
        measured(&dir, "a", index);
        dir
    });
    let out = root.path().join("out");
    let merged = merge(&dirs, &out).unwrap();
    assert_eq!(
        (&merged.trials, &merged.plan.cells),
        (&trials(&whole), &whole.cells)
    );
    assert_eq!(merged.plan.provenance["CPU"], "new; old");
    assert_eq!(
        merged.plan.provenance["Measured differently by the shards"],
        "b"
    );
    assert_eq!(merge(&dirs, &out).unwrap(), merged);
    assert_eq!(measured(&out, "a", 9), 0);
}

#[test]
fn missing_repeated_unfinished_and_mismatched_shards_are_refused() {
    let root = tempdir().unwrap();
    let usual = plan(&["a"], &[0, 1, 2]);
    let mut edited = usual.clone();
    edited.faults[0].fingerprint = "edited".into();
    let at = |name: &str| root.path().join(name);
    for (name, plan, shard) in [
        ("zero", &usual, Some("0/2")),
        ("one", &usual, Some("1/2")),
        ("third", &usual, Some("1/3")),
        ("whole", &usual, None),
        ("edited", &edited, Some("1/2")),
        ("reseeded", &plan(&["a"], &[0, 1]), Some("1/2")),
    ] {
        run(&at(name), plan, shard).unwrap();
    }
    Store::open(&at("idle"))
        .unwrap()
        .begin(usual, Identities::default(), "1/2".parse().ok())
        .unwrap();
    assert_refused(merge(&[at("zero")], &at("out")), "missing: 1/2");
    for (other, cause) in [
        ("zero", "shard 0/2 is given twice"),
        ("third", "numbers of shards differ"),
        ("whole", "is not a shard"),
        ("edited", "set-up of a differ"),
        ("reseeded", "seeds differ"),
        ("idle", "finished 0 of its 1 trials"),
    ] {
        assert_refused(merge(&[at("zero"), at(other)], &at("out")), cause);
    }
    assert_refused(
        merge(&[at("zero"), at("one")], &at("one")),
        "is one of the shards",
    );
    assert!(!at("out").exists());
}
