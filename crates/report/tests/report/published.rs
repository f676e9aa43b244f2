//! Setting our results beside published ones.

use regraft_report::record::Published;

use crate::measures::with_successes;
use crate::synthetic::Matrix;
use crate::{Report, assert_near, pick};

#[test]
fn success_counts_are_tested_against_the_published_ones() {
    let mut experiment = with_successes(
        &Matrix {
            seeds: 20,
            ..Matrix::default()
        },
        &[2, 2],
    );
    let row = |fault: &str, level: &str, successes| Published {
        fault: fault.into(),
        level: level.into(),
        runs: 20,
        successes,
        valid_percent: None,
        evaluations: None,
        seconds: None,
        plausible: None,
    };
    experiment.plan.published = vec![
        row("demo/fault-01", "statement", 9),
        row("demo/other", "line", 1),
    ];
    let report = Report::without_figures(&experiment);
    let [row] = &report.rows("tables/published.csv")[..] else {
        panic!("one cell is published")
    };
    assert_eq!(
        pick(row, "level,successes,published_successes"),
        "statement,2,9"
    );
    assert_near(row, "fisher_p", 0.030_95);
    assert!(
        report
            .text("tables/published.md")
            .contains("match no cell: 1")
    );
}
