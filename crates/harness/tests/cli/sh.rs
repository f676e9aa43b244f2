//! The study's real subject.

use crate::lab::{Lab, repository};

#[test]
#[ignore = "downloads sh, needs lsof and takes minutes"]
fn fault_8_of_sh_is_repaired_at_both_levels() {
    let lab = Lab::empty();
    let fault = serde_json::json!(repository().join("faults/sh/fault-08.yaml"));
    let faults = format!("faults: [{fault}]");
    let paper = fs_err::read_to_string(repository().join("experiments/paper.yaml")).unwrap();
    let protocol = paper.lines().filter(|it| !it.starts_with("published:"));
    let changes = [&faults, "python: python3", "seeds: 1", "sample: 0"];
    lab.matrix(&Vec::from_iter(protocol.chain(changes)));
    lab.printed("run m.yaml");
    assert_eq!(
        lab.columns("results/paper/trials.csv", "fault,level,status"),
        [
            "sh/fault-08,line,repaired",
            "sh/fault-08,statement,repaired"
        ]
    );
}
