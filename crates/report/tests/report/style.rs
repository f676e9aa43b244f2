//! The author's choice of what to show, and how.

use regraft_report::{Font, Options, Style};

use crate::pooled::three_rows;
use crate::{Report, overview, selectors};

fn options(style: Style) -> Options {
    Options {
        style,
        ..Options::default()
    }
}

#[test]
fn a_style_chooses_orders_and_renames_and_leaves_the_records_whole() {
    let names = selectors(&["mine", "alpha"])
        .into_iter()
        .zip(["Ours & co", "Alpha"].map(String::from));
    let style = Style {
        faults: selectors(&["beta", "demo/fault-0[1-3]"]),
        rows: selectors(&["theirs", "line, mine", "tabu"]),
        leave_out: selectors(&["demo/fault-12"]),
        names: names.collect(),
        baseline: selectors(&["tabu"]).pop(),
        tables: Some(selectors(&["repairs", "effects"])),
        figures: Some(selectors(&["success_by_budget"])),
        two_columns: true,
        font: Font::Serif,
        font_size: 9.0,
        greyscale: true,
        linear: true,
        ..Style::default()
    };
    let report = Report::with(&three_rows(), &options(style));
    let repairs = report.text("tables/repairs.tex");
    assert!(
        repairs.contains(r"\begin{table*}") && repairs.contains(r"theirs & Ours \& co & tabu"),
        "{repairs}"
    );
    assert!(repairs.find("beta & 3").unwrap() < repairs.find("Alpha & 3").unwrap());
    assert_eq!(
        report.picked("tables/effects.csv", "a,b,faults"),
        ["mine,tabu,6", "theirs,tabu,6"]
    );
    assert_eq!(
        (
            report.rows("comparisons.csv").len(),
            report.rows("trials.csv").len()
        ),
        (12, 60)
    );
    assert!(!report.has("tables/ranking.csv") && !report.has("figures/upset.svg"));
    assert!(
        report
            .text("report.html")
            .contains("The style shows 6 of 12 faults")
    );

    let svg = report.text("figures/success_by_budget.svg");
    assert!(svg.contains("Ours &amp; co") && svg.contains(">1500<") && !svg.contains("log scale"));
    assert!(
        svg.split("\"#")
            .skip(1)
            .all(|colour| colour[..2] == colour[2..4] && colour[..2] == colour[4..6])
    );
    let pdf = report.text("figures/success_by_budget.pdf");
    assert!(pdf.contains("DejaVuSerif") && pdf.contains("/MediaBox [0 0 504"));
}

#[test]
fn the_macros_of_the_lead_are_against_the_runner_up_or_blank() {
    let macros = |style: Style| {
        let figures = Some(Vec::new());
        Report::with(&three_rows(), &options(Style { figures, ..style })).text("macros.tex")
    };
    let blank = r"{\RegraftLeadPoints}{--}";
    let against = |row| {
        macros(Style {
            baseline: selectors(&[row]).pop(),
            ..Style::default()
        })
    };
    for row in ["tabu", "theirs"] {
        let text = against(row);
        let is_runner_up = text.contains(&format!(r"{{\RegraftRunnerUpName}}{{{row}}}"));
        assert_eq!(text.contains(blank), !is_runner_up, "{text}");
    }
    let alone = macros(Style {
        rows: selectors(&["mine"]),
        ..Style::default()
    });
    assert!(alone.contains(blank) && alone.contains(r"{\RegraftRunnerUpName}{--}"));
}

#[test]
fn a_name_that_fits_nothing_is_refused_with_its_place() {
    let (default, stray) = (Style::default, selectors(&["min"]));
    let font = Font::File(stray[0].clone(), b"text".to_vec());
    for (style, message) in [
        (
            Style {
                rows: stray.clone(),
                ..default()
            },
            "names no row; choose from `tabu`, `mine`, `theirs`",
        ),
        (
            Style {
                faults: stray.clone(),
                ..default()
            },
            "names no fault",
        ),
        (
            Style {
                names: vec![(stray[0].clone(), "M".into())],
                ..default()
            },
            "names no row or fault",
        ),
        (
            Style {
                tables: Some(stray.clone()),
                ..default()
            },
            "is no table",
        ),
        (
            Style {
                baseline: selectors(&["line"]).pop(),
                ..default()
            },
            "names several rows",
        ),
        (
            Style {
                leave_out: selectors(&["*"]),
                ..default()
            },
            "leaves nothing",
        ),
        (
            Style {
                names: vec![(selectors(&["mi*"]).remove(0), "M".into())],
                ..default()
            },
            "is a glob",
        ),
        (
            Style {
                names: vec![(selectors(&["mine"]).remove(0), "tabu".into())],
                ..default()
            },
            "the rows `tabu` and `mine` with one name",
        ),
        (
            Style {
                compare: vec![selectors(&["mine", "line, mine"]).try_into().unwrap()],
                ..default()
            },
            "is compared with itself",
        ),
        (Style { font, ..default() }, "is not a TrueType"),
    ] {
        let error = overview(&three_rows(), &options(style))
            .err()
            .unwrap()
            .to_string();
        assert!(
            error.starts_with("style.yaml:1: `") && error.contains(message),
            "{error}"
        );
    }
}
