//! Which files are written, and what may and may not be in them.

use crate::synthetic::{Matrix, SOURCE};
use crate::{Report, drawing, pick, summary};

#[test]
fn trials_csv_does_not_depend_on_the_engine() {
    let mut experiment = Matrix::default().run();
    let fast = Report::without_figures(&experiment).text("trials.csv");
    assert!(fast.starts_with("fault,label,level,algorithm,seed,status,success,evaluations,compiled,best_fitness,patch,wall_s\n"));
    for trial in &mut experiment.trials {
        (trial.engine, trial.overturned) = ("plain".into(), 3);
        trial.sample.clear();
        trial.decided_by.clear();
    }
    assert_eq!(
        Report::without_figures(&experiment).text("trials.csv"),
        fast
    );
}

#[test]
fn the_same_records_give_the_same_bytes() {
    let experiment = Matrix {
        faults: 2,
        algorithms: &["tabu", "random"],
        ..Matrix::default()
    }
    .run();
    let (first, second) = (Report::of(&experiment), Report::of(&experiment));
    for file in first.files() {
        assert!(first.text(&file) == second.text(&file), "{file}");
    }
}

#[test]
fn an_axis_never_repeats_a_columns_name() {
    for (axis, column) in [
        ("budget", "budget"),
        ("timeout", "timeout"),
        ("seed", "vary_seed"),
    ] {
        let report = Report::without_figures(
            &Matrix {
                axis: Some((axis, &["5", "50"])),
                ..Matrix::default()
            }
            .run(),
        );
        for file in report.files().iter().filter(|file| file.ends_with(".csv")) {
            let whole_experiment = ["audit", "levers", "effects"]
                .iter()
                .any(|it| file.contains(it));
            let row = &report.rows(file)[0];
            assert!(
                whole_experiment || row.contains_key(axis),
                "{file} lacks {axis}"
            );
        }
        assert_eq!(report.rows("trials.csv")[4][column], "50");
    }
}

#[test]
fn a_label_shows_wherever_its_fault_does() {
    let report = Report::of(&Matrix::default().run());
    for file in report.files() {
        let text = report.text(&file).replace("&#x2f;", "/");
        assert!(
            text.matches("stand-in").count() >= text.matches("demo/fault-01").count(),
            "{file}"
        );
    }
    assert!(
        report
            .text("figures/success_by_budget.svg")
            .contains("1 stand-in")
    );
}

#[test]
fn the_subjects_text_is_quoted_only_on_request() {
    let experiment = Matrix {
        faults: 3,
        ..Matrix::default()
    }
    .run();
    let report = Report::of(&experiment);
    assert!(report.text("report.html").contains(SOURCE));
    report.rewrite(&experiment, false);
    assert!(
        report
            .files()
            .iter()
            .all(|file| !report.text(file).contains(SOURCE))
    );
    assert!(
        report
            .text("report.html")
            .contains("replace demo.py:3 with")
    );
}

#[test]
fn partial_results_say_so() {
    for finished in [0, 5] {
        let mut experiment = Matrix {
            faults: 2,
            ..Matrix::default()
        }
        .run();
        experiment.trials.truncate(finished);
        let warning = format!("Partial results: {finished} of 16 trials.");
        assert!(summary(&experiment).unwrap().to_string().contains(&warning));
        let report = Report::of(&experiment);
        for file in [
            "report.html",
            "tables/table5.md",
            "tables/table5.tex",
            "figures/successes.svg",
        ] {
            assert!(
                report.text(file).contains(&warning) && report.text(file).contains("not run"),
                "{file}"
            );
        }
        assert_eq!(
            pick(&report.rows("summary.csv")[3], "planned,runs,success_rate"),
            "4,0,"
        );
    }
}

#[test]
fn one_unsearched_trial_still_gives_every_figure() {
    let report = Report::of(
        &Matrix {
            levels: &["line"],
            seeds: 1,
            timed_out: &[1],
            ..Matrix::default()
        }
        .run(),
    );
    assert!(report.text("comparisons.csv").contains("fisher_p"));
    assert_eq!(
        pick(&report.rows("trials.csv")[0], "status,success,best_fitness"),
        "baseline_timeout,false,"
    );
    for name in ["successes", "evaluations", "time", "valid_rates", "fates"] {
        assert!(
            report
                .text(&format!("figures/{name}.svg"))
                .contains("not searched")
        );
        assert!(report.text(&format!("figures/{name}.png")).contains("PNG"));
        // Without its font, the converter drops all text in silence.
        assert!(
            report
                .text(&format!("figures/{name}.pdf"))
                .contains("DejaVuSans")
        );
    }
}

#[test]
fn many_faults_that_are_asked_for_continue_on_pages_that_a_smaller_report_removes() {
    let experiment = Matrix {
        faults: 40,
        seeds: 1,
        ..Matrix::default()
    }
    .run();
    let report = Report::with(&experiment, &drawing(&["successes"]));
    for pages in [
        ["figures/successes.svg", "figures/successes-2.svg"]
            .map(|page| report.text(page))
            .concat(),
        report.text("tables/table5.tex"),
    ] {
        assert_eq!(pages.matches("demo/fault-").count(), 40);
    }
    fs_err::write(report.0.path().join("figures/mine.png"), "").unwrap();
    report.rewrite(
        &Matrix {
            levels: &["line"],
            ..Matrix::default()
        }
        .run(),
        true,
    );
    assert!(!report.has("figures/successes-2.pdf") && !report.has("tables/wilcoxon.tex"));
    assert!(report.has("figures/mine.png"));
}

#[test]
fn users_text_stays_text() {
    let hostile = "=1+1 <b>|\\x{_%} ☃\u{1b}";
    let mut experiment = Matrix {
        axis: Some(("mode", &[hostile, "-1"])),
        ..Matrix::default()
    }
    .run();
    experiment.plan.name = hostile.into();
    experiment.plan.faults[0].label = Some(hostile.into());
    for repair in experiment
        .trials
        .iter_mut()
        .filter_map(|trial| trial.repair.as_mut())
    {
        (repair.diff, repair.patch) = (hostile.into(), hostile.into());
    }
    let report = Report::of(&experiment);
    let modes: Vec<_> = report
        .rows("summary.csv")
        .iter()
        .map(|row| row["mode"].clone())
        .collect();
    assert_eq!(modes[..2], [format!("'{hostile}"), "-1".into()]);
    assert!(
        report
            .text("tables/table5.tex")
            .contains(r"\textless{}b\textgreater{}\textbar{}\textbackslash{}x\{\_\%\} {[U+2603]}")
    );
    assert!(report.text("tables/table5.md").contains(r"\<b\>\|\\x{\_%}"));
    for file in ["report.html", "figures/successes.svg"] {
        assert!(
            report.text(file).contains("&lt;b&gt;") && !report.text(file).contains("<b>"),
            "{file}"
        );
    }
    assert!(!summary(&experiment).unwrap().to_string().contains('\u{1b}'));
}

#[test]
fn any_level_algorithm_or_setting_is_reported() {
    let mut experiment = Matrix {
        faults: 2,
        levels: &["line", "all"],
        algorithms: &["best_first", "random"],
        ..Matrix::default()
    }
    .run();
    let newer = experiment.plan.cells.last_mut().unwrap();
    newer.settings.insert("ranker".into(), "likelihood".into());
    let report = Report::of(&experiment);
    for file in report.files().iter().filter(|file| file.ends_with(".csv")) {
        assert!(!report.rows(file).is_empty(), "{file}");
    }
    assert_eq!(
        pick(
            &report.rows("tables/table5.csv")[0],
            "algorithm,line_searched,all_searched"
        ),
        "best_first,4,4"
    );
    let compared = report.rows("comparisons.csv");
    assert_eq!(pick(&compared[0], "algorithm,a,b"), "best_first,line,all");
    assert_eq!(pick(&compared[3], "level,a,b"), "all,best_first,random");
    assert!(report.text("tables/table5.tex").contains(r"best\_first"));
    assert!(
        report
            .text("figures/successes.svg")
            .contains("all, best_first")
    );
    let page = report.text("report.html").replace("&#x2f;", "/");
    assert!(page.contains("likelihood for demo/fault-02"));
}
