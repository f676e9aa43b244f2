//! Entries of a report that exist only while a class or a suite fails as a whole.
//!
//! When a class's set-up throws, Gradle reports `Class::initializationError` in place of its tests.
//! A fix makes that entry vanish, which a real test must never do. So such an entry passes when it
//! is absent and some test of its class or suite passes.

use std::collections::HashSet;

/// What runners call the entry for a class's own failure. Surefire gives it no name.
const FIXTURES: [&str; 9] = [
    "",
    "initializationError",
    "classMethod",
    "executionError",
    "setUpClass",
    "tearDownClass",
    "setUpModule",
    "tearDownModule",
    "TestMain",
];

/// The suites, classes and packages in which a test passed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Groups(HashSet<String>);

impl Groups {
    pub(super) fn note_pass<'a>(&mut self, id: &'a str, suites: impl Iterator<Item = &'a str>) {
        let class = id.split_once("::").map_or("", |(class, _)| class);
        let outer = (class.match_indices(['.', '$'])).map(|(end, _)| &class[..end]);
        for name in suites.chain(outer).chain([class]) {
            if !name.is_empty() && !self.0.contains(name) {
                self.0.insert(name.to_owned());
            }
        }
    }

    /// Whether `id`, which was not reported, stands for the failure of a group that now runs.
    pub(super) fn mends(&self, id: &str) -> bool {
        let Some((class, name)) = id.split_once("::") else {
            return self.0.contains(id);
        };
        let name = name.split_once('#').map_or(name, |(name, _)| name);
        match name.strip_suffix(')').and_then(|it| it.split_once(" (")) {
            // unittest's `setUpClass (module.Class)`.
            Some((fixture, owner)) => FIXTURES.contains(&fixture) && self.0.contains(owner),
            // A module that pytest cannot collect has no class, and so gets the suite's name.
            None if class == "pytest" => self.0.contains(name),
            None => FIXTURES.contains(&name) && self.0.contains(class),
        }
    }
}
