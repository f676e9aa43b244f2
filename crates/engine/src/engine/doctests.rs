//! Tests that lie in the targets, where an edit could make them pass by changing them.

use std::collections::BTreeMap;

use regraft_core::patch::Variant;
use regraft_core::source::{SourceFile, Structure};

use crate::suite::Suite;

/// The targets whose doctests are among a suite's tests.
#[derive(Debug)]
pub(super) struct Doctests(BTreeMap<usize, Structure>);

impl Doctests {
    pub(super) fn new(targets: &[SourceFile], suite: &Suite) -> Self {
        let tested = targets.iter().enumerate().filter_map(|(position, file)| {
            // pytest's id starts with the file, and unittest's is the documented thing's full name.
            let module = file
                .path
                .trim_end_matches(".py")
                .trim_end_matches("/__init__");
            let name = module.rsplit('/').next()?;
            let is_own = |id: &str| match id.split_once("::") {
                Some((path, _)) => file.path.ends_with(path) || path.ends_with(&file.path),
                None => id.split('.').any(|part| part == name),
            };
            let has_examples = file.bytes.windows(3).any(|it| it == b">>>");
            let is_tested = has_examples && suite.cases.iter().any(|case| is_own(&case.id));
            Some((position, is_tested.then(|| file.structure())??))
        });
        Self(tested.collect())
    }

    pub(super) fn are_changed_by(&self, variant: &Variant, targets: &[SourceFile]) -> bool {
        variant.changed().iter().any(|(file, bytes)| {
            self.0.get(file).is_some_and(|old| {
                let new = targets[*file].with_bytes(bytes).structure();
                new.is_some_and(|new| new.examples() != old.examples())
            })
        })
    }
}
