//! The commands that run no tests.

use std::path::Path;

use serde_json::json;

use crate::lab::Lab;

/// One of two shards, spelt out in format 1, which every later version must go on reading.
fn write_shard(dir: &Path, index: u64) {
    let key = json!({"fault": "demo/bug", "level": "line", "algorithm": "tabu", "axes": {}});
    let fault = json!({"id": "demo/bug", "label": "stand-in", "interpreter": "CPython 3.6.15",
        "fingerprint": "0", "excluded": {}});
    let cell = json!({"key": key, "settings": {}, "budget": 9, "total_points": 3,
        "suspicious_points": 1, "passing_tests": 0, "failing_tests": 1});
    let plan = json!({"name": "tiny", "axes": [], "faults": [fault], "cells": [cell],
        "seeds": [0, 1], "published": [], "provenance": {}});
    let ledger = json!({"plan": plan, "shard": format!("{index}/2"), "dropped_faults": [],
        "dropped_cells": []});
    let (patch, diff) = (
        "delete a.py:0",
        "--- a/a.py\n+++ b/a.py\n@@ -1 +1 @@\n-stray()\n+\n",
    );
    let trial = json!({"cell": key, "seed": index, "status": "repaired", "evaluations": 4 + index,
        "compiled": 3, "best_fitness": 0, "patch": patch, "diff": diff, "wall_s": 1,
        "history": [{"evaluation": 4 + index, "fitness": 0, "patch": patch}],
        "engine": "fast", "decided_by": {}, "overturned": 0, "sample": [],
        "repair": {"patch": patch, "diff": diff, "identity": "0", "class": "whole_suite"}});
    let store = dir.join(format!("shard{index}/store"));
    fs_err::create_dir_all(store.join("baselines")).unwrap();
    for (name, content) in [
        ("format", json!(1)),
        ("plan.json", ledger),
        ("trials.jsonl", trial),
    ] {
        fs_err::write(store.join(name), format!("{content}\n")).unwrap();
    }
}

#[test]
fn init_never_overwrites() {
    let lab = Lab::empty();
    lab.printed("init demo");
    lab.printed("init demo");
    let matrix = lab.path("demo/quick.yaml");
    fs_err::write(&matrix, "mine").unwrap();
    lab.assert_refused("init demo", "quick.yaml already exists");
    assert_eq!(fs_err::read(matrix).unwrap(), b"mine");
}

#[test]
fn points_are_listed_at_either_level() {
    let lab = Lab::empty();
    fs_err::write(lab.path("a.py"), "# why\r\nif x:\r\n    y()\r\n").unwrap();
    let table = lab.printed("points a.py --level AST");
    assert_eq!(
        table,
        "point  lines  text\n0      2-3    if x:\n1      3      y()\n"
    );
    let lines = lab.json("points a.py --level line --json");
    assert_eq!(
        lines[2],
        json!({"number": 2, "first_line": 3, "last_line": 3, "text": "    y()"})
    );
    lab.assert_refused("points absent.py", "absent.py");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let lab = Lab::empty();
    lab.printed("init .");
    for (args, code) in [
        ("points faults/demo/src/billing.py", 0),
        ("points absent.py", 2),
    ] {
        let (_, closed) = std::io::pipe().unwrap();
        let mut command = lab.command(args);
        let status = command
            .stdout(closed.try_clone().unwrap())
            .stderr(closed)
            .status();
        assert_eq!(status.unwrap().code(), Some(code));
    }
}

#[test]
fn merged_shards_can_be_shown_and_reported() {
    let lab = Lab::empty();
    write_shard(&lab.path(""), 0);
    write_shard(&lab.path(""), 1);
    lab.assert_refused("merge shard1 --out all", "missing: 0/2");
    assert!(
        lab.printed("merge shard1 shard0 --out all")
            .contains("demo/bug")
    );

    let shown = lab.printed("show all demo/bug/line/tabu/1");
    for part in [
        "(stand-in)",
        "5 evaluations",
        "passes the whole suite",
        "\n-stray()\n+\n",
    ] {
        assert!(shown.contains(part), "{shown}");
    }
    assert_eq!(lab.printed("show all 2"), shown);
    lab.assert_refused("show all 3", "no row 3");
    lab.assert_refused(
        "show all demo/bug/lines/tabu/1",
        "are\n  demo/bug/line/tabu/1",
    );

    let summary = lab.json("report all --no-source --out public --json");
    assert_eq!(summary[0]["successes"], 2);
    let trials = |name: &str| fs_err::read(lab.path(name).join("trials.csv")).unwrap();
    assert_eq!(trials("public"), trials("all"));
    lab.assert_refused("report public", "holds no stored trials");
}
