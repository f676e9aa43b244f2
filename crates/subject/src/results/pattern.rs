//! Results by a regular expression.

use regex::{Captures, Regex, RegexBuilder};
use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};

use super::values::number;
use super::{Reported, ResultParser, Results, TestRun, count};

const RESERVED: [&str; 4] = ["test", "status", "failed", "passed"];

/// Reads results from the output by a regular expression, in which `^` and `$` match at each line.
///
/// | Named groups | Reading |
/// |---|---|
/// | `test` and `status` | Each match is one test |
/// | `failed`, and perhaps `passed` | Counts of tests, summed over the matches |
/// | Neither | The command passes if the pattern matches |
///
/// Any other named group is a value. A command that exits with an error never passes.
///
/// ```
/// use regraft_subject::results::{Pattern, ResultParser, TestRun};
///
/// let tap = Pattern::new(r"^(?<status>ok|not ok) \d+ - (?<test>.+)$")?;
/// let run = TestRun::new("ok 1 - empty\nnot ok 2 - full\n", 1);
/// assert_eq!(tap.parse(&run).map(|results| results.failures()), Ok(1));
/// # Ok::<(), regraft_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Pattern(Regex);

impl Pattern {
    /// Compiles a pattern in the syntax of the `regex` crate.
    ///
    /// # Errors
    ///
    /// If it is malformed, matches an empty output, or has half of a pair of groups.
    pub fn new(pattern: &str) -> Result<Self> {
        let refuse = |why: &str| Error::Input(format!("the pattern {why}"));
        let regex = RegexBuilder::new(pattern)
            .multi_line(true)
            .crlf(true)
            .build();
        let pattern = Self(regex.map_err(|error| refuse(&format!("is malformed: {error}")))?);
        if pattern.0.is_match("") {
            return Err(refuse(
                "matches an empty output; add text that the tests print",
            ));
        }
        match RESERVED.map(|group| pattern.has(group)) {
            [true, true, false, false] | [false, false, true, _] | [false, false, false, false] => {
                Ok(pattern)
            }
            _ => Err(refuse(
                "needs either the groups `test` and `status`, or `failed` and perhaps `passed`",
            )),
        }
    }

    fn has(&self, group: &str) -> bool {
        self.0.capture_names().any(|name| name == Some(group))
    }

    fn sum(&self, group: &str, text: &str) -> Result<usize, String> {
        let mut counts = (self.0.captures_iter(text)).filter_map(|found| found.name(group));
        counts.try_fold(0_usize, |sum, found| {
            Ok(sum.saturating_add(count(group, found.as_str())?))
        })
    }

    fn values(&self, text: &str) -> impl Iterator<Item = (String, f64)> {
        let names = || (self.0.capture_names().flatten()).filter(|it| !RESERVED.contains(it));
        self.0.captures_iter(text).flat_map(move |found| {
            names().filter_map(move |name| Some((name.into(), number(found.name(name)?.as_str())?)))
        })
    }
}

impl ResultParser for Pattern {
    fn parse(&self, run: &TestRun) -> Result<Results, String> {
        let text = run.text();
        let matches = self.0.is_match(&text);
        let mut results = if !self.has("test") && !self.has("failed") {
            Results::counted(usize::from(!matches))
        } else if !matches {
            return Err("nothing in its output matches the pattern".into());
        } else if self.has("test") {
            Results::of(self.0.captures_iter(&text).filter_map(|it| test(&it)))
        } else if self.has("passed") {
            Results::tallied(self.sum("failed", &text)?, self.sum("passed", &text)?)
        } else {
            Results::counted(self.sum("failed", &text)?)
        };
        results.values.extend(self.values(&text));
        Ok(results.heeding_exit_code(run).with_printed_values(run))
    }

    fn identity(&self) -> Option<String> {
        Some(format!("pattern {}", self.0))
    }
}

fn test(found: &Captures) -> Option<Reported> {
    let word = found.name("status").map_or("", |it| it.as_str());
    let status = match word.trim().to_lowercase().as_str() {
        "ok" | "pass" | "passed" | "success" | "true" => TestStatus::Passed,
        "skip" | "skipped" | "ignore" | "ignored" | "xfail" => TestStatus::Skipped,
        _ => TestStatus::Failed,
    };
    Some(Reported::new(found.name("test")?.as_str().trim(), status))
}
