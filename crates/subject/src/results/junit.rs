//! JUnit XML, as the runners of most languages write it.

use std::collections::BTreeMap;

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};
use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};

use super::groups::Groups;
use super::values::number;
use super::{COMMAND, Reported, ResultParser, Results, TestRun, matching};

const MOST_DEPTH: usize = 256;
const MESSAGE_LENGTH: usize = 300;

/// Reads the JUnit XML files that a run writes.
///
/// A test's id is `CLASSNAME::NAME`, and a `property` that holds a number is a value. A command
/// that exits with an error never passes.
#[derive(Clone, Debug)]
pub struct Junit(String);

impl Junit {
    /// `glob` names the files, from the project's root.
    ///
    /// # Errors
    ///
    /// If it is malformed.
    pub fn new(glob: &str) -> Result<Self> {
        matching(glob, &[]).map_err(Error::Input)?;
        Ok(Self(glob.to_owned()))
    }
}

impl ResultParser for Junit {
    fn parse(&self, run: &TestRun) -> Result<Results, String> {
        let files = run.files(&self.0)?;
        if files.is_empty() {
            return Err(format!("it writes no file `{}`", self.0));
        }
        let mut report = Collector::default();
        for (path, bytes) in files {
            // A failure's text may quote whatever bytes the candidate produced.
            let read = report.read(&String::from_utf8_lossy(&bytes));
            read.map_err(|why| format!("{} is not JUnit XML in UTF-8: {why}", path.display()))?;
        }
        let results = Results {
            values: report.values,
            groups: report.groups,
            ..Results::of(report.tests)
        };
        Ok(results.heeding_exit_code(run).with_printed_values(run))
    }

    fn identity(&self) -> Option<String> {
        Some(format!("junit {}", self.0))
    }
}

#[derive(Default)]
struct Collector {
    tests: Vec<Reported>,
    values: BTreeMap<String, f64>,
    groups: Groups,
    /// The open `testcase` only adds to the one before it.
    is_second_entry: bool,
    /// The elements that are open, the outermost first.
    open: Vec<Element>,
}

enum Element {
    Suite(String),
    /// With its position in `tests`.
    Case(usize),
    Other,
}

impl Collector {
    fn read(&mut self, text: &str) -> Result<(), String> {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        let mut has_root = false;
        loop {
            match reader.read_event() {
                Ok(Event::Start(_)) if self.open.len() == MOST_DEPTH => {
                    return Err(format!("it is nested more than {MOST_DEPTH} deep"));
                }
                Ok(Event::Start(tag)) => {
                    let element = self.enter(&tag)?;
                    self.open.push(element);
                    has_root = true;
                }
                Ok(Event::End(_)) => self.leave(),
                Ok(Event::Eof) if has_root && self.open.is_empty() => return Ok(()),
                Ok(Event::Eof) => return Err("it is empty or cut short".into()),
                Ok(_) => {}
                Err(error) => {
                    let before = text.bytes().take(reader.error_position() as usize);
                    let line = 1 + before.filter(|&byte| byte == b'\n').count();
                    return Err(format!("line {line}: {:.200}", error.to_string()));
                }
            }
        }
    }

    fn fail(&mut self, test: usize, message: &str) {
        // pytest gives a test a second entry if both it and its teardown fail.
        let repeats = |earlier: usize| self.tests[earlier].id == self.tests[test].id;
        self.is_second_entry =
            message.starts_with("failed on teardown") && test.checked_sub(1).is_some_and(repeats);
        self.tests[test].status = TestStatus::Failed;
        self.tests[test].error = message.chars().take(MESSAGE_LENGTH).collect();
    }

    fn leave(&mut self) {
        let Some(Element::Case(test)) = self.open.pop() else {
            return;
        };
        if std::mem::take(&mut self.is_second_entry) && test + 1 == self.tests.len() {
            self.tests.pop();
            self.tests[test - 1].status = TestStatus::Failed;
        } else if self.tests[test].status == TestStatus::Passed {
            let suites = self.open.iter().filter_map(|element| match element {
                Element::Suite(name) => Some(name.as_str()),
                _ => None,
            });
            self.groups.note_pass(&self.tests[test].id, suites);
        }
    }

    fn enter(&mut self, tag: &BytesStart) -> Result<Element, String> {
        let get = |name| attribute(tag, name);
        match (tag.local_name().as_ref(), self.open.last()) {
            (b"testsuite" | b"testsuites", _) => return Ok(Element::Suite(get("name")?)),
            (b"testcase", parent) => {
                let (mut class, name) = (get("classname")?, get("name")?);
                if let (true, Some(Element::Suite(suite))) = (class.is_empty(), parent) {
                    class.clone_from(suite);
                }
                let status = match get("status")?.to_lowercase().as_str() {
                    "fail" | "failed" | "failure" | "error" => TestStatus::Failed,
                    "notrun" | "disabled" | "skipped" => TestStatus::Skipped,
                    _ => TestStatus::Passed,
                };
                let id = match class.is_empty() || class == name {
                    true => name,
                    false => format!("{class}::{name}"),
                };
                self.tests.push(Reported::new(id, status));
                return Ok(Element::Case(self.tests.len() - 1));
            }
            (b"failure" | b"error", Some(&Element::Case(test))) => {
                self.fail(test, &get("message")?);
            }
            // A suite's own failure, as when its set-up throws.
            (b"failure" | b"error", Some(Element::Suite(suite))) => {
                let id = if suite.is_empty() { COMMAND } else { suite };
                self.tests.push(Reported::new(id, TestStatus::Failed));
            }
            (b"skipped", Some(&Element::Case(test)))
                if self.tests[test].status == TestStatus::Passed =>
            {
                self.tests[test].status = TestStatus::Skipped;
            }
            (b"property", _) => {
                if let Some(value) = number(&get("value")?) {
                    self.values.insert(get("name")?, value);
                }
            }
            _ => {}
        }
        Ok(Element::Other)
    }
}

/// Empty if it is absent. Simple harnesses do not escape what they quote, so `&` may stand alone.
fn attribute(tag: &BytesStart, name: &str) -> Result<String, String> {
    let found = (tag.try_get_attribute(name)).map_err(|error| error.to_string())?;
    Ok(found.map_or_else(String::new, |found| {
        let raw = String::from_utf8_lossy(&found.value);
        quick_xml::escape::unescape(&raw).map_or_else(|_| raw.to_string(), String::from)
    }))
}
