//! An experiment that is run in parts gives the table of one run.

use crate::lab::{Lab, REGRAFT, SHAPES, assert_contains, texts};

#[test]
fn added_seeds_and_faults_run_only_the_new_trials() {
    let lab = Lab::new();
    lab.printed("run m.yaml");
    let first = lab.stored("results/m");
    lab.matrix(&["seeds: 3", "faults: [tiny/hard.yaml, tiny/easy.yaml]"]);
    assert_contains(&lab.messages("run m.yaml"), "Trials: 4/4");
    let all = lab.stored("results/m");
    assert!(all.len() == 6 && all.starts_with(&first));
    lab.clear_cache();
    lab.printed("run m.yaml --out whole");
    assert_eq!(lab.trials("results/m"), lab.trials("whole"));
}

#[test]
fn changed_inputs_are_refused_until_the_change_is_undone() {
    let lab = Lab::new();
    lab.printed("run m.yaml");
    let stored = lab.stored("results/m");
    let differ = "test set-up of tiny/easy differ";
    for (file, old, new, cause) in [
        (
            "m.yaml",
            "budget: 12",
            "budget: 13",
            "`budget` was 12, not 13",
        ),
        ("tiny/easy.yaml", "+", "-", differ),
        (
            "tiny/src/shapes.py",
            SHAPES,
            &format!("{SHAPES}pass\n"),
            differ,
        ),
        ("tiny/src/test_shapes.py", "3), 6", "4), 8", differ),
    ] {
        let original = lab.read(file);
        lab.write(file, &original.replace(old, new));
        lab.assert_refused("run m.yaml", cause);
        lab.write(file, &original);
    }
    assert_contains(&lab.messages("run m.yaml"), "2 trials are stored already");
    assert_eq!(lab.stored("results/m"), stored);
}

#[test]
fn stored_trials_keep_their_provenance() {
    let lab = Lab::new();
    let jobs_after = |jobs| {
        lab.printed(&format!("run m.yaml --jobs {jobs}"));
        let stored = serde_json::from_str(&lab.read("results/m/store/plan.json"));
        let stored: serde_json::Value = stored.unwrap();
        stored["plan"]["provenance"]["Jobs"].clone()
    };
    assert_eq!([jobs_after(1), jobs_after(2)], ["1", "1"]);
    lab.matrix(&["seeds: 3"]);
    assert_eq!(jobs_after(3), "1; 3");
}

#[test]
fn merged_shards_equal_the_unsharded_run() {
    let lab = Lab::new();
    lab.matrix(&[
        "algorithms: [exhaustive, tabu]",
        "levels: [line, statement]",
        "seeds: 3",
    ]);
    lab.printed("run m.yaml");
    for index in 0..3 {
        lab.clear_cache();
        let printed = lab.printed(&format!("run m.yaml --shard {index}/3 --out s{index}"));
        assert_contains(&printed, "Partial results");
    }
    lab.assert_refused("merge s0 s2 --out all", "missing: 1/3");
    assert!(!lab.printed("merge s2 s0 s1 --out all").contains("Partial"));
    assert_eq!(lab.trials("all"), lab.trials("results/m"));
    for file in ["patches.csv", "comparisons.csv", "tables/census_check.csv"] {
        let [merged, whole] = ["all", "results/m"].map(|dir| lab.read(&format!("{dir}/{file}")));
        assert_eq!(merged, whole);
    }
}

#[test]
fn a_run_that_fills_the_disk_resumes_once_there_is_room() {
    const SCRIPT: &str = r#"
        mount -t tmpfs -o size=56k small small || exit
        "$0" run m.yaml --out small/m 2>full.log
        echo $? >full.code
        cp -r small/m full
        mount -o remount,size=32m small small && "$0" run m.yaml --out small/m && cp -r small/m resumed
    "#;
    let lab = Lab::new();
    lab.matrix(&["seeds: 40"]);
    fs_err::create_dir(lab.path("small")).unwrap();
    let in_private_mounts = |script| {
        let args = ["--map-root-user", "--mount", "sh", "-c", script, REGRAFT];
        lab.program("unshare").args(args).output()
    };
    if !in_private_mounts("mount -t tmpfs small small").is_ok_and(|it| it.status.success()) {
        return eprintln!("skipped: this system allows no private mount");
    }
    texts(in_private_mounts(SCRIPT).unwrap(), 0);
    assert_eq!(lab.read("full.code"), "2\n");
    assert_contains(&lab.read("full.log"), "the same command resumes");
    let kept = lab.stored("full");
    assert!((1..40).contains(&kept.len()) && lab.stored("resumed").starts_with(&kept));
    lab.printed("run m.yaml");
    assert_eq!(lab.trials("resumed"), lab.trials("results/m"));
}
