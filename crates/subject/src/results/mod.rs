//! Reading what a test command reports.
//!
//! A [`ResultParser`] turns one run into [`Results`]. Give your own to
//! [`Project::results`](crate::project::Project::results):
//!
//! ```
//! use regraft_subject::results::{ResultParser, Results, TestRun};
//!
//! /// Reads a row of marks such as `..F.`, and then the seconds taken.
//! #[derive(Debug)]
//! struct Marks;
//!
//! impl ResultParser for Marks {
//!     fn parse(&self, run: &TestRun) -> Result<Results, String> {
//!         let text = run.text();
//!         let (marks, seconds) = text.trim().split_once(' ').ok_or("the run was cut short")?;
//!         let seconds = seconds.parse().map_err(|_| "the time is not a number")?;
//!         Ok(Results::counted(marks.matches('F').count()).with_value("seconds", seconds))
//!     }
//! }
//!
//! let results = Marks.parse(&TestRun::new("..F. 0.25\n", 1))?;
//! assert_eq!((results.failures(), results.values["seconds"]), (1, 0.25));
//! assert!(Marks.parse(&TestRun::new("..", 0)).is_err());
//! # Ok::<(), String>(())
//! ```

mod groups;
mod junit;
mod pattern;
mod pyggi;
mod test_run;
#[cfg(test)]
mod tests;
mod values;

use std::collections::{BTreeMap, HashMap};
use std::fmt::Debug;

pub use junit::Junit;
pub use pattern::Pattern;
pub use pyggi::Pyggi;
use regraft_core::outcome::TestStatus;
pub use test_run::{MOST_FILE_BYTES, TestRun, matching};
pub(crate) use values::{number, printed_values};

use self::groups::Groups;

/// The id of a test that has no name: the command as a whole, or one of a count.
pub const COMMAND: &str = "command";
/// A run that reports more tests than this is invalid.
const MOST_TESTS: usize = 100_000;

/// Reads the results of a test command that has exited. It is called from many threads.
pub trait ResultParser: Debug + Send + Sync {
    /// The run's results.
    ///
    /// # Errors
    ///
    /// The reason why the run has none, which makes the candidate invalid.
    fn parse(&self, run: &TestRun) -> Result<Results, String>;

    /// Text that changes whenever [`parse`](Self::parse) would read a run otherwise. Without
    /// it, verdicts are not cached on disk.
    fn identity(&self) -> Option<String> {
        None
    }
}

/// The command is one test, which passes if it exits with 0.
#[derive(Clone, Copy, Debug)]
pub struct ExitCode;

impl ResultParser for ExitCode {
    fn parse(&self, run: &TestRun) -> Result<Results, String> {
        Ok(Results::counted(usize::from(run.exit_code != 0)).with_printed_values(run))
    }
}

/// What one run reported.
#[derive(Clone, Debug, PartialEq)]
pub struct Results {
    /// Named numbers, any of which can serve as a fitness.
    pub values: BTreeMap<String, f64>,
    tests: Vec<Reported>,
    /// Only failures are reported, so a test that is not has passed.
    only_failures: bool,
    groups: Groups,
}

/// One test in a report.
#[derive(Clone, Debug, PartialEq)]
pub struct Reported {
    pub id: String,
    pub status: TestStatus,
    pub error: String,
}

impl Reported {
    fn new(id: impl Into<String>, status: TestStatus) -> Self {
        Self {
            id: id.into(),
            status,
            error: String::new(),
        }
    }
}

impl Results {
    /// A number of failing tests that have no names. With none, the run passes.
    pub fn counted(failed: usize) -> Self {
        Self {
            only_failures: true,
            ..Self::tallied(failed, usize::from(failed == 0))
        }
    }

    /// Each test's name and status. A test of the baseline that is not among them does not pass.
    /// The second of a name gets `#2` after it.
    pub fn named(tests: impl IntoIterator<Item = (String, TestStatus)>) -> Self {
        Self::of((tests.into_iter()).map(|(id, status)| Reported::new(id, status)))
    }

    /// Adds a named number.
    #[must_use]
    pub fn with_value(mut self, name: &str, value: f64) -> Self {
        self.values.insert(name.to_owned(), value);
        self
    }

    /// How many tests failed.
    pub fn failures(&self) -> usize {
        let failed = |test: &&Reported| test.status == TestStatus::Failed;
        self.tests.iter().filter(failed).count()
    }

    /// The failures come first, so that the nth test passes when fewer than n fail.
    fn tallied(failed: usize, passed: usize) -> Self {
        let tests = |status, count| std::iter::repeat_n(Reported::new(COMMAND, status), count);
        Self::of(tests(TestStatus::Failed, failed).chain(tests(TestStatus::Passed, passed)))
    }

    fn of(tests: impl IntoIterator<Item = Reported>) -> Self {
        let mut seen = HashMap::new();
        let tests = tests.into_iter().take(MOST_TESTS + 1).map(|mut test| {
            let count = seen.entry(test.id.clone()).or_insert(0);
            *count += 1;
            if *count > 1 {
                test.id = format!("{}#{count}", test.id);
            }
            // Only the runner can tell that a process hung or died.
            if test.status.abrupt_ending().is_some() {
                test.status = TestStatus::Failed;
            }
            test
        });
        Self {
            values: BTreeMap::new(),
            tests: tests.collect(),
            only_failures: false,
            groups: Groups::default(),
        }
    }

    /// Adds the values that the run prints, under names not yet taken.
    fn with_printed_values(mut self, run: &TestRun) -> Self {
        let own = std::mem::replace(&mut self.values, printed_values(&run.output));
        self.values.extend(own);
        self
    }

    /// A command that fails although none of its tests does has met something else, such as a
    /// leak, or a crash in a test that it never reported.
    fn heeding_exit_code(mut self, run: &TestRun) -> Self {
        if run.exit_code != 0 && self.failures() == 0 && !self.tests.is_empty() {
            self.tests.retain(|test| test.id != COMMAND);
            self.tests.push(Reported::new(COMMAND, TestStatus::Failed));
        }
        self
    }

    /// Drops the values that cannot serve as a fitness.
    pub fn with_finite_values(mut self) -> Self {
        self.values.retain(|_, value| value.is_finite());
        self
    }

    /// Refuses a report by which no candidate can be judged.
    pub fn checked(self) -> Result<Self, String> {
        match self.tests.len() {
            0 => Err("it reports no test".into()),
            1..=MOST_TESTS => Ok(self.with_finite_values()),
            _ => Err(format!("it reports more than {MOST_TESTS} tests")),
        }
    }

    pub fn tests(&self) -> &[Reported] {
        &self.tests
    }

    /// Whether its tests are only counted, so that one cannot be told from another.
    pub fn is_nameless(&self) -> bool {
        (self.tests.iter()).all(|test| test.id.split('#').next() == Some(COMMAND))
    }

    /// Looks tests up by id, whether or not they were reported.
    pub fn lookup(&self) -> impl Fn(&str) -> (TestStatus, String) {
        let by_id: HashMap<_, _> = self.tests.iter().map(|it| (&*it.id, it)).collect();
        let any_passed = self.tests.iter().any(|it| it.status == TestStatus::Passed);
        move |id| match by_id.get(id) {
            Some(test) => (test.status, test.error.clone()),
            None if self.only_failures || id == COMMAND && any_passed || self.groups.mends(id) => {
                (TestStatus::Passed, String::new())
            }
            None => (TestStatus::Missing, String::new()),
        }
    }
}

/// A number of tests, as a harness prints it.
fn count(name: &str, text: &str) -> Result<usize, String> {
    let whole = number(text).filter(|it| *it >= 0.0 && it.fract() == 0.0);
    whole
        .map(|count| count as usize)
        .ok_or_else(|| format!("`{name}` is `{text:.40}`, which is not a number of tests"))
}
