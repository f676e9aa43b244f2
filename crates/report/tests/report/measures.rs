//! The numbers, on experiments small enough to work out by hand.

use regraft_report::record::{Experiment, Fate, Status};

use crate::synthetic::{Matrix, repair, sampled, trial};
use crate::{Report, assert_near, pick, summary};

/// Makes the first so many runs of each cell succeed, the k-th after 10k evaluations.
pub(crate) fn with_successes(matrix: &Matrix, successes: &[u64]) -> Experiment {
    let mut experiment = matrix.run();
    let cells = experiment.trials.chunks_mut(matrix.seeds as usize);
    for (trials, &successes) in cells.zip(successes) {
        for run in trials {
            *run = match run.seed < successes {
                true => trial(&run.cell, run.seed, Status::Repaired, 10 * (run.seed + 1)),
                false => trial(&run.cell, run.seed, Status::Budget, 2000),
            };
        }
    }
    experiment
}

fn one_cell(seeds: u64, successes: u64) -> Experiment {
    with_successes(
        &Matrix {
            levels: &["line"],
            seeds,
            ..Matrix::default()
        },
        &[successes],
    )
}

#[test]
fn unsuccessful_runs_are_censored_not_averaged() {
    let rows = Report::without_figures(&one_cell(5, 3)).rows("summary.csv");
    assert_eq!(
        pick(&rows[0], "successes,success_rate,mean_evaluations"),
        "3,0.6,20"
    );
    assert_eq!(
        pick(&rows[0], "q1_evaluations,median_evaluations,q3_evaluations"),
        "20,30,"
    );
    assert_near(&rows[0], "expected_evaluations", 4060.0 / 3.0);
    assert_eq!(pick(&rows[0], "compile_rate,valid_rate,seconds"), "1,,");
}

#[test]
fn rates_and_times_weigh_each_stratum_and_trial() {
    let mut experiment = one_cell(2, 1);
    let [short, long] = &mut experiment.trials[..] else {
        unreachable!()
    };
    short.compiled = 4;
    short.sample = vec![
        sampled(Fate::Passed, 1.0),
        sampled(Fate::Timeout, 20.0),
        sampled(Fate::SyntaxError, 0.5),
    ];
    long.sample = vec![
        sampled(Fate::FailedTests, 2.0),
        sampled(Fate::FailedTests, 4.0),
    ];
    let report = Report::without_figures(&experiment);
    let row = &report.rows("summary.csv")[0];
    assert_near(row, "compile_rate", (0.4 + 1.0) / 2.0);
    assert_near(row, "valid_rate", (0.4 * 0.5 + 1.0) / 2.0);
    assert_near(row, "seconds", 4.0 * 10.5 + 6.0 * 0.5);
    assert_near(row, "all_runs_seconds", (45.0 + 2000.0 * 3.0) / 2.0);
    let fates = &report.rows("tables/fates.csv")[0];
    for (name, share) in [
        ("syntax_error", 0.3),
        ("timeout", 0.1),
        ("failed_tests", 0.5),
        ("passed", 0.1),
        ("crash", 0.0),
    ] {
        assert_near(fates, &format!("{name}_rate"), share);
    }
}

#[test]
fn patches_with_one_tree_count_once() {
    let mut experiment = one_cell(4, 4);
    for (trial, kind) in experiment.trials.iter_mut().zip([2, 0, 2, 1]) {
        trial.repair = Some(repair(kind));
    }
    experiment.trials[2].repair.as_mut().unwrap().patch = "other edits".into();
    let report = Report::without_figures(&experiment);
    assert_eq!(
        pick(
            &report.rows("summary.csv")[0],
            "plausible,same_tree,whole_suite,selected_tests"
        ),
        "3,1,1,1"
    );
    let patches: Vec<_> = report
        .rows("patches.csv")
        .iter()
        .map(|row| pick(row, "number,class,seeds"))
        .collect();
    assert_eq!(
        patches,
        ["1,same_tree,1", "2,whole_suite,3", "3,selected_tests,0 2"]
    );
    assert_eq!(
        report
            .text("report.html")
            .matches("gives the same tree")
            .count(),
        1
    );
}

#[test]
fn holm_counts_only_the_faults_that_were_searched() {
    let matrix = Matrix {
        faults: 3,
        seeds: 20,
        timed_out: &[3],
        ..Matrix::default()
    };
    let report = Report::of(&with_successes(&matrix, &[2, 9, 0, 1]));
    let rows = report.rows("comparisons.csv");
    assert_eq!(
        pick(&rows[0], "level,algorithm,axis,a,b,thin,few_successes"),
        ",tabu,level,line,statement,false,false"
    );
    assert_near(&rows[0], "fisher_p", 0.030_95);
    assert_near(&rows[0], "fisher_p_holm", 2.0 * 0.030_95);
    // Line's two successes beat 0.5 and 1.5 of statement's; its 18 failures beat 9 and tie with 11.
    assert_near(&rows[0], "a12", (2.0 + 18.0 * 14.5) / 400.0);
    assert_eq!(pick(&rows[1], "odds_ratio,few_successes"), "0,true");
    assert_eq!(
        pick(&rows[2], "fisher_p,odds_ratio,a12,mann_whitney_p,thin"),
        ",,,,"
    );
    assert_eq!(
        pick(
            &report.rows("summary.csv")[4],
            "runs,searched,success_rate,valid_rate"
        ),
        "20,0,,"
    );
    assert_eq!(
        pick(
            &report.rows("tables/wilcoxon.csv")[0],
            "measure,faults,b_higher,wilcoxon_p,thin"
        ),
        "success rate,2,2,0.5,true"
    );
    for figure in ["successes", "evaluations", "time", "valid_rates", "fates"] {
        assert!(
            report
                .text(&format!("figures/{figure}.svg"))
                .contains("not searched"),
            "{figure}"
        );
    }
}

#[test]
fn compared_cells_differ_in_one_axis() {
    let matrix = Matrix {
        algorithms: &["tabu", "random"],
        axis: Some(("insert", &["before", "after", "both"])),
        ..Matrix::default()
    };
    let rows = Report::without_figures(&matrix.run()).rows("comparisons.csv");
    let pairs: Vec<String> = rows
        .iter()
        .map(|row| pick(row, "level,algorithm,insert,a,b"))
        .collect();
    assert_eq!(pairs.len(), 6 + 6 + 4 * 3);
    for pair in [
        ",random,after,line,statement",
        "line,,both,tabu,random",
        "statement,tabu,,before,both",
    ] {
        assert!(pairs.contains(&pair.to_owned()), "{pair}");
    }
    assert!(rows.iter().all(|row| row["thin"] == "true"));
}

#[test]
fn the_papers_tables_set_the_levels_side_by_side() {
    let mut experiment = with_successes(&Matrix::default(), &[1, 3]);
    let report = Report::without_figures(&experiment);
    assert_eq!(
        pick(
            &report.rows("tables/table3.csv")[0],
            "line_total_points,statement_suspicious_points"
        ),
        "3583,5"
    );
    assert_eq!(
        report.text("tables/table4.csv"),
        "fault,label,passing,failing,total\ndemo/fault-01,stand-in,6,1,7\n"
    );
    assert_eq!(
        pick(
            &report.rows("tables/table5.csv")[0],
            "line_successes,statement_successes,statement_mean_evaluations"
        ),
        "1,3,20"
    );

    experiment.plan.cells[1].passing_tests = 2;
    assert_eq!(
        pick(
            &Report::without_figures(&experiment).rows("tables/table4.csv")[1],
            "level,total"
        ),
        "statement,3"
    );
}

#[test]
fn the_audit_counts_contradictions_by_lever() {
    let mut experiment = one_cell(1, 1);
    let trial = &mut experiment.trials[0];
    trial.decided_by = [("cache".into(), 1), ("early_stop".into(), 9)].into();
    trial.sample = vec![sampled(Fate::Passed, 1.0); 3];
    trial.sample[0].contradicted = true;
    trial.overturned = 2;
    let report = Report::without_figures(&experiment);
    assert_eq!(
        report.text("tables/audit.csv"),
        "lever,sampled,contradicted,overturned\ncache,0,0,\nearly_stop,3,1,\ntotal,3,1,2\n"
    );
    assert_eq!(
        report.text("tables/levers.csv"),
        "lever,evaluations,share\ncache,1,0.1\nearly_stop,9,0.9\n"
    );
    assert!(
        summary(&experiment)
            .unwrap()
            .to_string()
            .contains("1 of 3 full runs contradicted")
    );
}

#[test]
fn the_summary_gives_raw_numbers_as_json() {
    let json = summary(&one_cell(3, 1)).unwrap().to_json();
    assert_eq!(json[0]["fault"], "demo/fault-01");
    assert_eq!(json[0]["successes"], 1);
    assert_eq!(json[0]["success_rate"], 1.0 / 3.0);
    assert!(json[0]["valid_rate"].is_null());
}

#[test]
fn the_summary_fits_a_terminal() {
    let operators = [
        "delete, replace, insert_before, insert_after, move_before",
        "delete",
    ];
    let matrix = Matrix {
        algorithms: &["tabu", "random"],
        axis: Some(("operators", &operators)),
        ..Matrix::default()
    };
    let text = summary(&matrix.run()).unwrap().to_string();
    assert!(text.contains("(stand-in)"));
    assert!(
        text.lines().all(|line| line.chars().count() <= 100),
        "{text}"
    );
}

#[test]
fn a_trial_outside_the_plan_is_refused() {
    let mut experiment = one_cell(1, 1);
    experiment.trials[0].cell.level = "expression".into();
    assert!(
        summary(&experiment)
            .unwrap_err()
            .to_string()
            .contains("seed 0 of demo/fault-01 is not in the plan")
    );
}

#[test]
fn cells_with_different_budgets_are_compared_within_the_lesser() {
    let matrix = Matrix {
        levels: &["line"],
        axis: Some(("budget", &["20", "2000"])),
        ..Matrix::default()
    };
    let mut experiment = with_successes(&matrix, &[2, 4]);
    experiment.plan.cells[0].budget = 20;
    let rows = Report::without_figures(&experiment).rows("comparisons.csv");
    assert_eq!(pick(&rows[0], "a12"), "0.5");
}
