use std::path::PathBuf;

use super::*;

/// The tests as `id=status`, or the reason why there are none.
fn read(parser: &dyn ResultParser, run: &TestRun) -> String {
    let show = |test: &Reported| format!("{}={:?}", test.id, test.status);
    match parser.parse(run).and_then(Results::checked) {
        Ok(results) => Vec::from_iter(results.tests.iter().map(show)).join(" "),
        Err(reason) => reason,
    }
}

fn by_pattern(pattern: &str, output: &str, exit_code: i32) -> String {
    read(
        &Pattern::new(pattern).unwrap(),
        &TestRun::new(output, exit_code),
    )
}

fn with_report<T>(xml: &[u8], exit_code: i32, then: impl Fn(&Junit, &TestRun) -> T) -> T {
    let root = tempfile::tempdir().unwrap();
    fs_err::write(root.path().join("r.xml"), xml).unwrap();
    let run = TestRun::new("", exit_code).with_files(root.path(), vec![PathBuf::from("r.xml")]);
    then(&Junit::new("./*.xml").unwrap(), &run)
}

fn by_junit(xml: impl AsRef<[u8]>, exit_code: i32) -> String {
    with_report(xml.as_ref(), exit_code, |junit, run| read(junit, run))
}

#[test]
fn a_pattern_names_tests() {
    let tap = r"^(?<status>ok|not ok|SKIP) \d+ - (?<test>.+)$";
    let output = "ok 1 - a\r\nnoise\nnot ok 2 - b\nSKIP 3 - c\nok 4 - a\n";
    assert_eq!(
        by_pattern(tap, output, 1),
        "a=Passed b=Failed c=Skipped a#2=Passed"
    );
    assert_eq!(by_pattern(tap, "ok 1 - a", 3), "a=Passed command=Failed");
    assert!(by_pattern(tap, "", 0).contains("nothing in its output matches"));
}

#[test]
fn a_pattern_counts_tests() {
    let summary = r"(?:(?<failed>\S+) failed, )?(?<passed>\d+) passed";
    let two_suites = "1 failed, 0 passed\n2 passed\n";
    let expected = "command=Failed command#2=Passed command#3=Passed";
    assert_eq!(by_pattern(summary, two_suites, 0), expected);
    assert_eq!(by_pattern(summary, "0 passed", 0), "it reports no test");
    assert!(by_pattern(summary, "-1 failed, 2 passed", 0).contains("not a number of tests"));
    assert!(by_pattern(summary, "1e30 failed, 2 passed", 0).contains("more than 100000"));
    assert_eq!(
        by_pattern(r"(?<failed>\d+) failed", "0 failed", 2),
        "command=Failed"
    );
}

#[test]
fn a_pattern_without_counts_must_match() {
    assert_eq!(by_pattern("^ALL OK$", "ALL OK\n", 0), "command=Passed");
    assert_eq!(by_pattern("^ALL OK$", "NOT ALL OK\n", 0), "command=Failed");
    assert_eq!(by_pattern("^ALL OK$", "ALL OK\n", 1), "command=Failed");
    let timed = Pattern::new(r"took (?<time>\S+)s").unwrap();
    let results = timed.parse(&TestRun::new("time: 9\ntook 1.5s", 0)).unwrap();
    assert_eq!(results.values["time"], 1.5);
}

#[test]
fn unusable_patterns_are_refused() {
    for (pattern, why) in [
        ("(", "is malformed"),
        (r"(?<failed>\d*)", "matches an empty output"),
        ("(?<test>a)", "needs either"),
        ("(?<passed>1)", "needs either"),
    ] {
        let error = Pattern::new(pattern).unwrap_err().to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn pyggis_line_is_read_as_projects_write_it() {
    let failures = |line: &str, exit_code| {
        let run = TestRun::new(format!("noise\n..[PYGGI_RESULT] {line}"), exit_code);
        Pyggi.parse(&run).ok().map(|results| results.failures())
    };
    for (line, exit_code, expected) in [
        ("{runtime: 7,pass_all: true}", 1, Some(0)),
        ("{ pass_all: False, runtime: 0.2} \r\n", 0, Some(1)),
        ("{runtime: 0.5,,pass_all: True}\n", 0, Some(0)),
        ("{runtime: 3,failed: 4,pass_all: false}", 0, Some(4)),
        ("{\"failed\": 2, \"pass_all\": true}", 0, Some(2)),
        ("{failed: 0, pass_all: false}", 0, Some(1)),
        (
            "{pass_all: true}\n[PYGGI_RESULT] {pass_all: false}",
            0,
            Some(1),
        ),
        ("{runtime: 7}", 0, Some(0)),
        ("{runtime: 7}", 1, Some(1)),
        ("{runtime: 7,pass_all: true\n}", 0, None),
        ("{pass_all: maybe}", 0, None),
        ("{failed: many}", 0, None),
        ("", 0, None),
    ] {
        assert_eq!(failures(line, exit_code), expected, "{line}");
    }
    let run = TestRun::new(
        "[PYGGI_RESULT] {peak kb: 1e3, runtime: 7, x: nan}\nruntime: 8",
        0,
    );
    let values = Pyggi.parse(&run).unwrap().values;
    assert_eq!(
        (values["peak kb"], values["runtime"], values.get("x")),
        (1e3, 7.0, None)
    );
}

#[test]
fn printed_values_are_whole_numbers_or_nothing() {
    let output = b"..cost: 1\n\xff a=2,b=-3.5e1 size: 1,024 v: 1.2.3 t: 5ms\r\ncost: 4 s\nlast=.5";
    let expected = [("a", 2.0), ("b", -35.0), ("cost", 4.0), ("last", 0.5)];
    assert_eq!(
        printed_values(output),
        expected.map(|(name, it)| (name.into(), it)).into()
    );
}

const REPORT: &str = r#"<?xml version="1.0"?>
<testsuites><testsuite name="s">
  <properties><property name="steps" value="12"/><property name="os" value="any"/></properties>
  <testcase classname="p.C" name="a &lt; b"/>
  <testcase name="b"><failure message="1 & 2"><![CDATA[<testcase name="x"/>]]></failure><skipped/></testcase>
  <testcase classname="c" name="c"><skipped/></testcase>
  <testcase classname="p.C" name="d" status="notrun"/>
  <testcase classname="p.C" name="e"><error/></testcase>
  <error message="set-up"/>
</testsuite></testsuites>"#;

#[test]
fn junit_names_tests_and_values() {
    let expected = "p.C::a < b=Passed s::b=Failed c=Skipped p.C::d=Skipped p.C::e=Failed s=Failed";
    assert_eq!(by_junit(REPORT, 1), expected);
    let untidy = format!(
        "\u{feff}{}",
        REPORT.replace('\n', "\r\n").replace("1 &", "\u{1b}\0")
    );
    assert_eq!(by_junit(untidy, 1), expected);
    let values = with_report(REPORT.as_bytes(), 1, |junit, run| {
        junit.parse(run).unwrap().values
    });
    assert_eq!(values, [("steps".into(), 12.0)].into());
    let passing = "<testsuite><testcase name='a'/></testsuite>";
    assert_eq!(by_junit(passing, 23), "a=Passed command=Failed");
}

#[test]
fn no_part_of_a_junit_report_stands_for_the_whole() {
    for length in 0..REPORT.len() {
        let said = by_junit(&REPORT[..length], 0);
        assert!(
            said.starts_with("r.xml is not JUnit XML"),
            "{length}: {said}"
        );
    }
    assert_eq!(by_junit("<testsuite/>", 0), "it reports no test");
    assert!(by_junit("<a>".repeat(100_000), 0).contains("nested more than"));
    let junit = Junit::new("*.xml").unwrap();
    assert_eq!(
        read(&junit, &TestRun::new("", 0)),
        "it writes no file `*.xml`"
    );
    let huge = with_report(b"", 0, |junit, run| {
        let root = run.root.join("r.xml");
        let file = fs_err::File::options().write(true).open(root).unwrap();
        file.set_len(MOST_FILE_BYTES + 1).unwrap();
        read(junit, run)
    });
    assert!(huge.contains("larger than the limit"), "{huge}");
}

#[test]
fn an_entry_that_exists_only_on_failure_passes_once_its_class_runs() {
    let status = |cases: &str, id: &str| {
        let xml = format!("<testsuite name='pytest'>{cases}</testsuite>");
        with_report(xml.as_bytes(), 0, |junit, run| {
            junit.parse(run).unwrap().lookup()(id).0
        })
    };
    let other = "<testcase classname='c.Other' name='runs'/>";
    let passing = "<testcase classname='a.B$Inner' name='adds'/>";
    let skipped = format!("<testcase classname='a.B' name='adds'><skipped/></testcase>{other}");
    for id in [
        "a.B::",
        "a.B::#2",
        "a.B",
        "a.B::initializationError",
        "suite::setUpClass (a.B)",
        "pytest::a",
    ] {
        assert_eq!(status(passing, id), TestStatus::Passed, "{id}");
        assert_eq!(status(&skipped, id), TestStatus::Missing, "{id}");
    }
    for real in ["a.B::subtracts", "a.B$Inner::adds#2"] {
        assert_eq!(status(passing, real), TestStatus::Missing, "{real}");
    }
}

#[test]
fn pytests_second_entry_for_a_teardown_belongs_to_the_first() {
    let case = |inner| format!("<testcase classname='m' name='a'>{inner}</testcase>");
    let failure = case("<failure message='assert 0'/>");
    let teardown = case("<error message='failed on teardown with &quot;OSError&quot;'/>");
    let report = |second| by_junit(format!("<testsuite>{failure}{second}</testsuite>"), 1);
    assert_eq!(report(&teardown), "m::a=Failed");
    assert_eq!(report(&failure), "m::a=Failed m::a#2=Failed");
}
