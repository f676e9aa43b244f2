//! Groups of faults, and the scores of localisation.

use regraft_report::record::{Experiment, Localisation, Rank, Seeding, Status};

use crate::synthetic::{Matrix, trial};
use crate::{Report, assert_near, pick};

/// Two insertions that every run repairs, and two deletions that one run at statement level does.
fn batch() -> Experiment {
    let matrix = Matrix {
        faults: 4,
        seeds: 2,
        ..Matrix::default()
    };
    let mut experiment = matrix.run();
    let ties = [(1, 1), (1, 2), (3, 7), (11, 29)];
    for (index, fault) in experiment.plan.faults.iter_mut().enumerate() {
        let (operator, needs, undo) = match index {
            0 | 1 => (
                "insert",
                "deletion",
                vec!["line".into(), "statement".into()],
            ),
            _ => ("delete", "new_code", vec![]),
        };
        fault.seeding = Some(Seeding {
            operator: operator.into(),
            family: None,
            undo,
            needs: needs.into(),
        });
        let (min, max) = ties[index];
        let formula = "ochiai".into();
        fault.localisation = Some(Localisation {
            lines: vec![("m.py".into(), 3), ("m.py".into(), 4)],
            executable: 100,
            ranks: vec![Rank { formula, min, max }],
        });
    }
    for it in &mut experiment.trials {
        let easy = it.cell.fault.as_str() < "demo/fault-03";
        let status = match easy || it.cell.level == "statement" && it.seed == 0 {
            true => Status::Repaired,
            false => Status::Budget,
        };
        *it = trial(&it.cell, it.seed, status, 10);
    }
    experiment
}

#[test]
fn a_batch_is_grouped_and_its_localisation_scored() {
    let report = Report::without_figures(&batch());
    let picked = |file: &str, names| {
        let rows = report.rows(&format!("tables/{file}.csv"));
        Vec::from_iter(rows.iter().map(|row| pick(row, names)))
    };
    let names = "property,group,faults,line_repaired,statement_repaired,statement_success_rate";
    assert_eq!(
        picked("groups", names),
        [
            "all,,4,2,4,0.75",
            "operator,delete,2,0,2,0.5",
            "operator,insert,2,2,2,1",
            "needs,deletion,2,2,2,1",
            "needs,new_code,2,0,2,0.5",
            "undo,line+statement,2,2,2,1",
            "undo,none,2,0,2,0.5",
        ]
    );
    assert_eq!(
        picked("group_differences", "group,a_higher,b_higher,wilcoxon_p"),
        ["delete,0,2,0.5", "new_code,0,2,0.5", "none,0,2,0.5"]
    );

    // The ranks are 1, 1.5, 5 and 20.
    let tops = "formula,faults,top_1,top_3,top_5,top_10,median_rank";
    assert_eq!(picked("localisation", tops), ["ochiai,4,1,2,3,3,3.25"]);
    assert_near(
        &report.rows("tables/localisation.csv")[0],
        "mean_exam",
        0.06875,
    );
    assert_eq!(
        picked("localisation_groups", tops)[0],
        "ochiai,2,0,0,1,1,12.5"
    );
    assert_eq!(
        picked(
            "faults",
            "operator,undo,location,ochiai_rank,ochiai_rank_max"
        )[2],
        "delete,none,m.py:3,4,5,7"
    );
    assert!(
        report
            .text("report.html")
            .contains("Localisation by formula")
    );
}
