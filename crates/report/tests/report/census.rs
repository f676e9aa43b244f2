use regraft_report::record::{Census, Experiment, PlausibleEdit, Status};

use crate::synthetic::{Matrix, trial};
use crate::{Report, assert_near, pick};

/// Each census gives a chance of a quarter, and each cell of searches succeeds 3 times in 4.
fn experiment(algorithms: &[&str]) -> Experiment {
    let mut experiment = Matrix {
        algorithms,
        ..Matrix::default()
    }
    .run();
    let plausible = [0.001, 0.002].map(|probability| PlausibleEdit {
        patch: "delete demo.py#3".into(),
        probability,
    });
    let trials = experiment.plan.trials().map(|(cell, seed)| {
        let status = [Status::Repaired, Status::Budget][usize::from(seed == 3)];
        let mut trial = trial(cell, seed, status, 2000);
        trial.census = (cell.algorithm == "exhaustive").then(|| Census {
            edits: 9000,
            tried: 9000,
            plausible: plausible.to_vec(),
            chances: [(1, 0.003), (2000, 0.25)].into(),
        });
        trial
    });
    experiment.trials = trials.collect();
    experiment
}

#[test]
fn searches_are_tested_against_the_census_and_never_compared_with_it() {
    let mut experiment = experiment(&["tabu", "random", "exhaustive"]);
    for cell in &mut experiment.plan.cells {
        cell.failing_tests = if cell.key.level == "line" { 1 } else { 2 };
    }
    let report = Report::of(&experiment);
    let census = report.rows("tables/census.csv");
    assert_eq!(
        pick(&census[1], "level,edits,plausible,mass,budget,chance"),
        "statement,9000,2,0.003,2000,0.25"
    );
    let curve = report.rows("tables/census_curve.csv");
    assert_eq!(pick(&curve[0], "chance_1,chance_2000"), "0.003,0.25");
    assert_eq!(report.rows("plausible_edits.csv").len(), 4);

    let checks = report.rows("tables/census_check.csv");
    let columns = "level,algorithm,expected_successes,successes,exact";
    assert_eq!(
        Vec::from_iter(checks.iter().map(|row| pick(row, columns))),
        [
            "line,tabu,1,3,true",
            "line,random,1,3,true",
            "statement,tabu,1,3,false",
            "statement,random,1,3,true"
        ]
    );
    assert_near(&checks[0], "binomial_p", 13.0 / 256.0);

    for file in [
        "comparisons.csv",
        "tables/table5.csv",
        "figures/successes.svg",
    ] {
        assert!(!report.text(file).contains("exhaustive"), "{file}");
    }
    let page = report.text("report.html");
    assert!(page.contains("table-census_check") && !page.contains("Partial"));
}

#[test]
fn an_incomplete_census_predicts_nothing() {
    let mut experiment = experiment(&["tabu", "exhaustive"]);
    for census in experiment.trials.iter_mut().flat_map(|it| &mut it.census) {
        census.tried -= 1;
    }
    let report = Report::of(&experiment);
    let census = report.rows("tables/census.csv");
    assert_eq!(pick(&census[0], "tried,chance"), "8999,");
    assert!(!report.has("tables/census_check.csv"));
}

#[test]
fn a_census_alone_has_no_figures_and_leaves_no_files_behind() {
    let report = Report::of(&experiment(&["exhaustive"]));
    let summary = report.rows("summary.csv");
    assert_eq!(pick(&summary[0], "planned,runs"), "1,1");
    assert!(!report.files().iter().any(|it| it.starts_with("figures/")));
    report.rewrite(&experiment(&["tabu"]), true);
    assert!(!report.has("plausible_edits.csv") && !report.has("tables/census.csv"));
}
