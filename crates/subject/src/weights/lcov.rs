//! The coverage of each test, from LCOV tracefiles.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::path::Path;

use regraft_core::coverage::{Coverage, FileLines, LineSet};
use regraft_core::text::lossy_text;
use regraft_core::{Error, Result};

use super::targets::Targets;

/// Tracefiles as they are read, one at a time.
pub struct Traces<'a> {
    targets: &'a Targets<'a>,
    /// By each name that a tracefile may give it, the test. None where two share the name.
    names: HashMap<String, Option<&'a String>>,
    files: HashMap<String, Option<usize>>,
    executable: LineSet,
    executed: BTreeMap<&'a String, LineSet>,
}

/// A test's name in LCOV has only letters, digits and underscores.
fn spelling(name: &str) -> String {
    let words = name.split(|it: char| !it.is_alphanumeric());
    Vec::from_iter(words.filter(|word| !word.is_empty())).join("_")
}

impl<'a> Traces<'a> {
    pub fn new(targets: &'a Targets, tests: &'a [String]) -> Self {
        let mut names = HashMap::new();
        for id in tests {
            // With or without the package, file or class that comes first.
            let starts = id
                .match_indices([':', '.', '/'])
                .map(|(at, _)| at)
                .chain([0]);
            for name in BTreeSet::from_iter(starts.map(|start| spelling(&id[start..]))) {
                (names.entry(name).and_modify(|it| *it = None)).or_insert(Some(id));
            }
        }
        names.extend(tests.iter().map(|id| (id.clone(), Some(id))));
        names.remove("");
        Self {
            targets,
            names,
            files: HashMap::new(),
            executable: LineSet::default(),
            executed: BTreeMap::new(),
        }
    }

    fn test(&self, name: &str) -> Option<&'a String> {
        *(self.names.get(name)).or_else(|| self.names.get(&spelling(name)))?
    }

    /// A record belongs to the test that its `TN:` names, or else to the one that the file does.
    pub fn read(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let by_file = self.test(&path.file_stem().unwrap_or_default().to_string_lossy());
        let text = lossy_text(bytes);
        let refuse = |line, why: &str| Error::at_line(path, line, why);
        // `record` holds the target that the open record is about, if it is about one.
        let (mut test, mut record, mut last) = (by_file, None, 1);
        for (number, line) in (1..).zip(text.lines()) {
            last = number;
            let line = line.trim();
            match line.split_once(':').unwrap_or((line, "")) {
                ("TN", name) => test = self.test(name.trim()).or(by_file),
                ("SF", file) if record.is_none() => {
                    let known = self.files.entry(file.to_owned());
                    record = Some(*known.or_insert_with(|| self.targets.find(file.trim())));
                }
                ("SF", _) => return Err(refuse(number, "`end_of_record` is missing before this")),
                ("DA", fields) => {
                    let file = record.ok_or_else(|| refuse(number, "`DA:` must follow `SF:`"))?;
                    let (line, ran) = line_and_count(fields)
                        .ok_or_else(|| refuse(number, "write this as `DA:LINE,COUNT`"))?;
                    if let Some(file) = file.filter(|_| line > 0) {
                        let location = self.targets.locate(file, line);
                        let location = location.map_err(|why| refuse(number, &why))?;
                        self.executable.insert(location);
                        if let Some(test) = test.filter(|_| ran) {
                            self.executed.entry(test).or_default().insert(location);
                        }
                    }
                }
                ("end_of_record", _) => {
                    record = None;
                    // A test that ran no line of any target still has a record.
                    if let Some(test) = test {
                        self.executed.entry(test).or_default();
                    }
                }
                (kind, _)
                    if kind.starts_with('#') || kind.bytes().all(|it| it.is_ascii_uppercase()) => {}
                _ => return Err(refuse(number, "this is not a line of LCOV in UTF-8")),
            }
        }
        match record {
            Some(_) => Err(refuse(last, "the file is cut short; write it again")),
            None => Ok(()),
        }
    }

    /// The coverage of `tests`. One without a record, as after a crash, may have run any line.
    pub fn finish(self, tests: &[String]) -> Result<Coverage> {
        let refuse = |why: &str| Err(Error::Input(format!("the LCOV files {why}")));
        if self.executable.is_empty() {
            return refuse("cover no target; check their `SF:` paths");
        }
        let untraced = Vec::from_iter(tests.iter().filter(|id| !self.executed.contains_key(*id)));
        if let Some(first) = untraced.first() {
            if untraced.len() == tests.len() {
                return refuse(&format!(
                    "name no test, such as `{first}`; name each file or its `TN:` after its test, \
                     and have the tests named by `junit` or `pattern`"
                ));
            }
            tracing::warn!(
                "{} of the tests, such as {first}, have no LCOV record, and count as covering every line",
                untraced.len()
            );
        }
        let mut files = Vec::from_iter(
            self.targets
                .lines
                .iter()
                .map(|file| FileLines::new(file.lines, vec![], vec![])),
        );
        for location in self.executable.iter() {
            files[location.file].statements.push(location.line);
            files[location.file].executable.push(location.line);
        }
        for (file, lines) in self.targets.files.iter().zip(&files) {
            if lines.executable.is_empty() {
                tracing::warn!(
                    "the LCOV files do not cover {}, so it has no weight",
                    file.path
                );
            }
        }
        let lines = |id| self.executed.get(id).unwrap_or(&self.executable).clone();
        let tests = tests.iter().map(|id| (id.clone(), lines(id))).collect();
        Ok(Coverage::new(files, LineSet::default(), tests))
    }
}

/// The line, and whether it ran. A checksum may follow, and a count may exceed any integer type.
fn line_and_count(fields: &str) -> Option<(u32, bool)> {
    let mut fields = fields.split(',').map(str::trim);
    let line = fields.next()?.parse().ok()?;
    Some((line, fields.next()?.parse::<f64>().ok()? > 0.0))
}
