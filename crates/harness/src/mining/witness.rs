//! Which tests came with a step, and which were there before it.
//!
//! A fix comes with a test that fails without it. A test that the step left alone passed before it
//! too, so a reversal that fails such a test is not the old behaviour: it is part of a refactoring.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use regraft_core::source::StatementKind;
use regraft_core::text::identifiers;
use regraft_subject::history::{Step, Version};

use super::change::Pair;
use super::text::Text;

/// A shorter name of a data file would occur in the ids of other tests.
const SHORTEST_STEM: usize = 4;

/// A function's qualified name, and a hash of its code.
type Function = (String, blake3::Hash);

/// The functions of each test file that has been read, by the id of its content.
#[derive(Default)]
pub(super) struct TestFiles(HashMap<String, Rc<[Function]>>);

impl TestFiles {
    fn functions(&mut self, version: &Version) -> Result<HashSet<Function>> {
        let mut all = HashSet::new();
        for (path, id) in &version.files {
            if path.ends_with(".py") && Version::is_among_tests(path) {
                if !self.0.contains_key(id) {
                    let found = functions(&Text::new(version.read(path)?));
                    self.0.insert(id.clone(), found.into());
                }
                all.extend(self.0[id].iter().cloned());
            }
        }
        Ok(all)
    }
}

/// A function's code takes in the constants that it names, which may list its cases.
fn functions(text: &Text) -> Vec<Function> {
    let Some(structure) = &text.structure else {
        return Vec::new();
    };
    let outer = structure.statements().iter().enumerate();
    let outer = outer.filter(|(_, it)| it.function.is_none());
    let mut constants = HashMap::new();
    let mut functions = Vec::new();
    for (number, statement) in outer {
        let code = &text.file.bytes[statement.span.clone()];
        if statement.kind == StatementKind::Assign {
            let hash = blake3::hash(&text.gist_of(code));
            constants.extend(statement.names.iter().map(|it| (it.as_bytes(), hash)));
        } else if statement.kind == StatementKind::Function {
            let mut hasher = blake3::Hasher::new();
            hasher.update(&text.gist_of(code));
            for hash in identifiers(code).filter_map(|(name, _)| constants.get(name)) {
                hasher.update(hash.as_bytes());
            }
            functions.push((structure.qualified_name(number), hasher.finalize()));
        }
    }
    functions
}

/// What one step did to the tests.
pub(super) struct Witnesses {
    /// By qualified name, whether the step added or changed each test function and doctest.
    came_with_step: HashMap<String, bool>,
    /// The other files that it added or changed.
    files: Vec<String>,
    /// For tests that are not Python's, and so cannot be found by name: any test file changed.
    all: bool,
}

impl Witnesses {
    pub(super) fn new(
        step: &Step,
        pairs: &[Pair],
        is_command: bool,
        known: &mut TestFiles,
    ) -> Result<Self> {
        let changed = (step.after.files.iter())
            .filter(|&(path, id)| step.before.files.get(path) != Some(id))
            .map(|(path, _)| path);
        let changed = Vec::from_iter(changed);
        let (before, after) = (
            known.functions(&step.before)?,
            known.functions(&step.after)?,
        );
        // A release may be the first to ship tests that are much older.
        if !(step.before.files.keys()).any(|it| Version::is_among_tests(it))
            || before.is_empty() && !is_command
        {
            return Ok(Self {
                came_with_step: HashMap::new(),
                files: Vec::new(),
                all: false,
            });
        }
        let hashes = HashSet::<_>::from_iter(before.iter().map(|(_, hash)| hash));
        let mut came_with_step = HashMap::new();
        for (name, hash) in after {
            *came_with_step.entry(name).or_default() |= !hashes.contains(&hash);
        }
        for pair in pairs {
            let [old, new] = [&pair.before, &pair.after]
                .map(|it| it.structure.as_ref().map_or(&[][..], |it| it.examples()));
            for example in new {
                *came_with_step.entry(example.0.clone()).or_default() |= !old.contains(example);
            }
        }
        Ok(Self {
            came_with_step,
            all: is_command && changed.iter().any(|it| Version::is_among_tests(it)),
            files: Vec::from_iter(
                changed
                    .into_iter()
                    .filter(|it| !it.ends_with(".py"))
                    .cloned(),
            ),
        })
    }

    /// Whether the test is new or changed in the step. None if it is younger, or cannot be found.
    pub(super) fn came_with_step(&self, id: &str) -> Option<bool> {
        let (name, parameters) = id.split_once('[').unwrap_or((id, ""));
        let is_its_data = |path: &String| {
            let stem = Path::new(path).file_stem().unwrap_or_default();
            name.starts_with(path)
                || Version::is_among_tests(path)
                    && stem.len() >= SHORTEST_STEM
                    && parameters.contains(&*stem.to_string_lossy())
        };
        if self.all || self.files.iter().any(is_its_data) {
            return Some(true);
        }
        let parts = Vec::from_iter(name.split([':', '.']).filter(|it| !it.is_empty()));
        (0..parts.len()).find_map(|at| self.came_with_step.get(&parts[at..].join(".")).copied())
    }
}
