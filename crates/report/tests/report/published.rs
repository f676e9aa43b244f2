//! Reading published results, and setting ours beside them.

use regraft_report::read_published;
use regraft_report::record::Published;

use crate::measures::with_successes;
use crate::synthetic::Matrix;
use crate::{Report, assert_near, pick};

const HEADER: &str = "fault,level,runs,successes";

fn read(text: impl AsRef<[u8]>) -> Result<Vec<Published>, String> {
    let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
    fs_err::write(&file, text).unwrap();
    read_published(file.path()).map_err(|error| error.to_string())
}

#[test]
fn a_file_from_a_spreadsheet_reads_as_a_clean_one() {
    let clean =
        read("fault,level,runs,successes,valid_percent,seconds\nsh/a,statement,20,9,93.29,\n")
            .unwrap();
    assert_eq!(
        (clean[0].successes, clean[0].valid_percent, clean[0].seconds),
        (9, Some(93.29), None)
    );
    let saved = "\u{feff}Level, Fault ,RUNS,Successes,Valid percent,Seconds,\r\n,,,\r\n\r\nAST,\"sh/a\",20.0,9,93.29%,-,\r\n";
    assert_eq!(read(saved).unwrap(), clean);
}

#[test]
fn a_bad_file_is_refused_with_its_line_and_cause() {
    for (text, message) in [
        (String::new(), ".csv:1: there are no results"),
        ("fault;level;runs;successes\n".into(), "separated by commas"),
        ("fault,level,runs\n".into(), ":1: no column `successes`"),
        (format!("{HEADER},runs\n"), "`runs` appears twice"),
        (
            format!("{HEADER}\r\n\r\na,line,20,21\r\n"),
            ":3: `successes` is \"21\"; write a whole number from 0 to 20",
        ),
        (format!("{HEADER}\na,line,,1\n"), ":2: `runs` is empty"),
        (format!("{HEADER}\na,token,2,1\n"), ":2: unknown level"),
        (
            format!("{HEADER},seconds\na,line,2,1,NaN\n"),
            ":2: `seconds` is \"NaN\"",
        ),
        (
            format!("{HEADER},seconds\na,line,2,1,1,516.9\n"),
            ":2: \"516.9\" is under no column",
        ),
        (
            format!("{HEADER}\na,ast,2,1\na,statement,2,2\n"),
            ":3: a at statement level is also on line 2",
        ),
    ] {
        let error = read(&text).unwrap_err();
        assert!(error.contains(message), "{text:?} gave {error}");
    }
    assert!(
        read(b"fault,level,runs,successes\n\xe9,line,2,1\n")
            .unwrap_err()
            .contains(":2: this is not UTF-8")
    );
}

#[test]
fn success_counts_are_tested_against_the_published_ones() {
    let mut experiment = with_successes(
        &Matrix {
            seeds: 20,
            ..Matrix::default()
        },
        &[2, 2],
    );
    experiment.plan.published = read(format!(
        "{HEADER}\ndemo/fault-01,ast,20,9\ndemo/other,line,20,1\n"
    ))
    .unwrap();
    let report = Report::of(&experiment);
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
