//! The views of all faults together, on an experiment small enough to work out by hand.

use regraft_report::record::{ANY_LEVEL, Experiment, Logged, Status, Technique, Tokens};
use regraft_report::{Criterion, Label, Options, PatchName};

use crate::synthetic::{Matrix, repair, trial};
use crate::{Report, drawing, overview};

/// Of two projects. `mine` mends the first nine of twelve faults in both its runs, the first three
/// with the fix itself. `tabu` mends faults 1 and 10 in one of two. `theirs` has one patch for each
/// fault, which mends 1, 2 and 11.
pub(crate) fn three_rows() -> Experiment {
    let matrix = Matrix {
        faults: 12,
        levels: &["line"],
        algorithms: &["tabu", "mine", "theirs"],
        seeds: 2,
        ..Matrix::default()
    };
    let mut experiment = matrix.run();
    for (index, fault) in experiment.plan.faults.iter_mut().enumerate() {
        fault.project = Some(if index < 8 { "alpha" } else { "beta" }.into());
        (fault.label, fault.has_fix, fault.has_held_out) = (None, Some(index < 8), index < 6);
    }
    for cell in experiment
        .plan
        .cells
        .iter_mut()
        .filter(|it| it.key.algorithm == "theirs")
    {
        (
            cell.key.level,
            cell.technique,
            cell.ignores_seed,
            cell.budget,
        ) = (ANY_LEVEL.into(), Technique::Patches, true, 0);
    }
    let trials = experiment.plan.trials().map(|(cell, seed)| {
        let number: u64 = cell.fault[cell.fault.len() - 2..].parse().unwrap();
        let (mends, kind, evaluations) = match &*cell.algorithm {
            "mine" => (number <= 9, usize::from(number > 3), 10),
            "tabu" => (seed == 0 && [1, 10].contains(&number), 1, 40),
            _ => ([1, 2, 11].contains(&number), 1, 1),
        };
        let mut trial = trial(
            cell,
            seed,
            if mends {
                Status::Repaired
            } else {
                Status::Budget
            },
            evaluations,
        );
        trial.repair = mends.then(|| repair(kind));
        trial
            .repair
            .iter_mut()
            .for_each(|it| it.held_out = (number <= 6).then_some(number != 6));
        trial
    });
    experiment.trials = trials.collect();
    experiment
}

#[test]
fn the_answer_and_every_pooled_view_agree_with_the_counts() {
    let experiment = three_rows();
    let pooled = [
        "ranking",
        "success_by_*",
        "upset",
        "heat_map",
        "critical_difference",
    ];
    let report = Report::with(&experiment, &drawing(&pooled));
    assert_eq!(
        report.picked(
            "tables/ranking.csv",
            "rank,row,runs,success_rate,plausible,held_out,same_tree,median_evaluations"
        ),
        [
            "1,mine,24,0.75,9,5,3,10",
            "2,theirs,12,0.25,3,2,0,",
            "3,tabu,24,0.08333333333333333,2,1,0,40"
        ]
    );
    let names = "project,row,faults,plausible,plausible_per_run,held_out,correct,precision,unique";
    let repairs = report.picked("tables/repairs.csv", names);
    assert_eq!(repairs[1], "alpha,mine,8,8,8,5,3,0.375,");
    assert_eq!(repairs[4], "beta,mine,4,1,1,,,,");
    assert_eq!(
        repairs[6..],
        [
            ",tabu,12,2,1,1,0,0,1",
            ",mine,12,9,9,5,3,0.375,7",
            ",theirs,12,3,3,2,0,0,1"
        ]
    );
    assert!(
        report
            .text("tables/repairs.md")
            .contains("| beta | 4 | 1 / - | 1 / - | 1 / - |")
    );
    assert_eq!(
        report.picked(
            "tables/effects.csv",
            "a,b,a_higher,b_higher,difference,p,clear"
        )[0],
        "mine,theirs,7,1,0.5,0.0703125,false"
    );
    assert_eq!(
        report.picked("figures/upset.csv", "faults,by tabu,by mine,by theirs"),
        [
            "7,false,true,false",
            "1,true,false,false",
            "1,false,false,true",
            "1,false,true,true",
            "1,true,true,true",
            "1,false,false,false"
        ]
    );
    assert_eq!(
        report.picked("figures/heat_map.csv", "fault,by mine,by tabu")[0],
        "demo/fault-01,1,0.5"
    );
    assert_eq!(
        report.picked("figures/critical_difference.csv", "row,bars"),
        ["mine,1", "theirs,1 2", "tabu,2"]
    );
    assert_eq!(
        report.picked(
            "figures/success_by_budget.csv",
            "row,evaluations,success_rate"
        )[3..],
        ["mine,0,0", "mine,10,0.75", "mine,2000,0.75"]
    );
    for line in [
        r"{\RegraftLeaderName}{mine}",
        r"{\RegraftMineRate}{75.0}",
        r"{\RegraftTheirsVsMinePoints}{\ensuremath{-50.0}}",
        r"{\RegraftTheirsEvaluations}{--}",
    ] {
        assert!(report.text("macros.tex").contains(line), "{line}");
    }
    let headline = overview(&experiment, &Options::default())
        .unwrap()
        .headline
        .sentences
        .join(" ");
    for part in [
        "mine ranks first: 75.0%",
        "leads theirs by 50.0 points",
        "could be chance (p = 0.141",
        "clearly ahead of tabu",
    ] {
        assert!(
            headline.contains(part) && report.text("report.html").contains(part),
            "{headline}"
        );
    }
    // A row of any level meets the others, but not in evaluations, and not in a test of ranks.
    assert_eq!(
        report.picked("comparisons.csv", "level,a,b,a12")[..3],
        ["line,tabu,mine,1", "line,tabu,theirs,", "line,mine,theirs,"]
    );
    assert_eq!(
        report.picked("tables/wilcoxon.csv", "b,faults,wilcoxon_p")[3],
        "theirs,12,"
    );
}

#[test]
fn labels_decide_what_is_correct_and_a_count_is_empty_where_nothing_can_tell() {
    let mut experiment = three_rows();
    let label = |fault: &str, patch, correct| Label {
        fault: format!("demo/fault-{fault}"),
        patch,
        correct,
    };
    let ([fix, _], [_, other]) = (PatchName::of(&repair(0)), PatchName::of(&repair(1)));
    let mut options = drawing(&[]);
    options.labels = vec![
        label("01", fix, false),
        label("04", other.clone(), true),
        label("09", other, true),
    ];
    options.style.rank_by = Criterion::Correct;
    let report = Report::with(&experiment, &options);
    // Nobody has judged the patches of faults 10 and 11, and fault 12 has none.
    assert_eq!(
        report.picked(
            "tables/ranking.csv",
            "row,faults,success_rate,same_tree,correct"
        )[0],
        "mine,10,0.4,3,4"
    );
    let patches = report.picked("patches.csv", "fault,algorithm,held_out,label");
    for line in [
        "demo/fault-01,mine,pass,incorrect",
        "demo/fault-06,mine,fail,",
        "demo/fault-09,mine,,correct",
    ] {
        assert!(patches.contains(&line.to_owned()), "{line}");
    }

    // An old store does not say whether a fix was known, so only such a patch shows it.
    for fault in &mut experiment.plan.faults {
        (fault.has_fix, fault.has_held_out) = (None, false);
    }
    let summary = Report::without_figures(&experiment)
        .picked("summary.csv", "plausible,held_out,same_tree,correct");
    assert_eq!(
        [&summary[0], &summary[1], &summary[10]],
        ["1,,0,0", "1,,1,1", "1,,,"]
    );
}

#[test]
fn charged_time_is_explained_and_marks_its_rows() {
    let mut experiment = three_rows();
    for cell in experiment
        .plan
        .cells
        .iter_mut()
        .filter(|it| it.key.algorithm != "theirs")
    {
        (cell.max_time, cell.budget) = (Some(60.0), 0);
    }
    for trial in experiment
        .trials
        .iter_mut()
        .filter(|it| it.cell.algorithm != "theirs")
    {
        trial.cpu_s = Some(trial.evaluations as f64 / 4.0);
        trial.status = if trial.succeeded() {
            Status::Repaired
        } else {
            Status::Time
        };
    }
    let first = &mut experiment.trials[0];
    first.tokens = Some(Tokens {
        requests: 2,
        prompt: 30,
        completion: 7,
    });
    first.log = vec![Logged {
        edit: "delete a.py:1".into(),
        outcome: "passed".into(),
        fitness: Some(0.0),
        cpu_s: 0.5,
    }];
    let report = Report::with(&experiment, &drawing(&["success_by_time"]));
    assert_eq!(
        report.text("evaluations.csv"),
        "trial,index,edit,outcome,fitness,time\ndemo/fault-01/line/tabu/0,1,delete a.py:1,passed,0,0.5\n"
    );
    assert_eq!(
        report.picked("trials.csv", "status,prompt_tokens,cpu_s,note")[..2],
        ["repaired,30,10,", "time,,10,"]
    );
    assert_eq!(
        report.picked("summary.csv", "budget,seconds,repeats_exactly")[1..3],
        [",2.5,false", ",,true"]
    );
    assert_eq!(
        report.picked("tables/statuses.csv", "row,status_repaired,status_time")[0],
        "tabu,2,22"
    );
    assert_eq!(
        report.picked("figures/success_by_time.csv", "row,seconds,success_rate")[4..],
        ["mine,2.5,0.75", "mine,60,0.75"]
    );
    let ranking = report.text("tables/ranking.md");
    assert!(ranking.contains("| mine† |") && ranking.contains("| theirs |"));
    assert!(
        report
            .text("report.html")
            .contains("shares no cached verdict")
    );
}

#[test]
fn rows_are_ranked_on_the_faults_that_all_have_searched() {
    let mut experiment = three_rows();
    experiment
        .trials
        .retain(|it| it.cell.algorithm != "tabu" || it.cell.fault.as_str() >= "demo/fault-10");
    let headline = overview(&experiment, &Options::default()).unwrap().headline;
    assert!(
        headline.sentences[0].contains("on 3 faults, theirs ranks first: 33.3%"),
        "{headline:?}"
    );
    assert!(headline.sentences[1].contains("too thin"), "{headline:?}");
    assert!(
        headline.caveats[1].contains("leaves out 9 faults"),
        "{headline:?}"
    );
}

#[test]
fn many_faults_give_no_more_figures_than_a_few() {
    let matrix = Matrix {
        faults: 400,
        levels: &["line"],
        axis: Some(("top", &["1", "10"])),
        seeds: 1,
        ..Matrix::default()
    };
    let report = Report::of(&matrix.run());
    let mut figures = report.files();
    figures.retain(|it| it.ends_with(".pdf"));
    figures.sort();
    let names = [
        "heat_map",
        "ranking",
        "success_by_budget",
        "success_by_time",
        "upset",
        "vary_top",
    ];
    assert_eq!(figures, names.map(|it| format!("figures/{it}.pdf")));
    assert_eq!(report.rows("figures/heat_map.csv").len(), 400);
    assert_eq!(report.picked("figures/vary_top.csv", "top"), ["1", "10"]);
    assert!(!report.has("tables/table5.tex") && report.rows("summary.csv").len() == 800);
}
