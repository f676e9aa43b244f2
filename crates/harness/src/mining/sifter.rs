//! Turns each step of a history into candidates, without running a test.

use std::cell::OnceCell;
use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;

use anyhow::Result;
use regraft_core::coverage::{LineSet, Location};
use regraft_core::patch::Variant;
use regraft_core::source::{SourceFile, tree_identity};
use regraft_engine::Baseline;
use regraft_subject::history::{Step, Version};
use regraft_subject::line_edit;

use super::candidate::{Candidate, Start};
use super::change::{Change, Pair, added_names};
use super::lineage::Lineage;
use super::reason::Reason;
use super::reversal::Reversal;
use super::text::Text;
use super::witness::{TestFiles, Witnesses};
use crate::seeding::account::Discard;

pub(super) type Sifted = (Start, Result<Candidate, Reason>);

/// The subject, and how its changes are cut.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub targets: &'a [SourceFile],
    pub baseline: &'a Baseline,
    /// Its tests are a command's, and not Python's.
    pub is_command: bool,
    pub has_commits: bool,
    pub most_lines: usize,
}

pub(super) struct Sifter<'a> {
    setting: Setting<'a>,
    /// Each target, once it is needed, with the identity of its tree.
    texts: Vec<OnceCell<(Text, String)>>,
    lineage: Lineage,
    test_files: TestFiles,
    seen: HashSet<blake3::Hash>,
}

impl<'a> Sifter<'a> {
    pub(super) fn new(setting: Setting<'a>) -> Self {
        Self {
            setting,
            texts: setting.targets.iter().map(|_| OnceCell::new()).collect(),
            lineage: Lineage::new(setting.targets),
            test_files: TestFiles::default(),
            seen: HashSet::new(),
        }
    }

    /// Takes the steps from the newest to the oldest.
    pub(super) fn sift(&mut self, step: &Step) -> Result<Vec<Sifted>> {
        let mut pairs = Vec::new();
        for touched in self.lineage.follow(step)? {
            let text = |version: &Version, path| version.read(path).map(Text::new);
            pairs.push(Pair {
                target: touched.target,
                before: text(&step.before, &touched.before)?,
                after: text(&step.after, &touched.after)?,
            });
        }
        let (changes, added) = match self.setting.has_commits {
            true => (Change::of_commit(&pairs), BTreeSet::new()),
            false => (Change::of_release(&pairs), added_names(&pairs)),
        };
        let (mut sifted, mut witnesses) = (Vec::new(), None);
        for change in changes {
            let candidate = match (change.check(&added, self.setting.most_lines))
                .and_then(|()| self.reverse(&change))
            {
                Ok(reversals) => {
                    let witnesses = match &witnesses {
                        Some(known) => Rc::clone(known),
                        None => {
                            let (is_command, known) =
                                (self.setting.is_command, &mut self.test_files);
                            let new = Witnesses::new(step, &pairs, is_command, known)?;
                            Rc::clone(witnesses.insert(Rc::new(new)))
                        }
                    };
                    self.candidate(reversals, witnesses)
                }
                Err(reason) => Err(reason),
            };
            let start = Start {
                step: step.clone(),
                file: change.0[0].pair.after.file.path.clone(),
                line: change.0[0].hunk.new.start + 1,
            };
            sifted.push((start, candidate));
        }
        Ok(sifted)
    }

    fn now(&self, target: usize) -> &(Text, String) {
        let file = &self.setting.targets[target];
        self.texts[target].get_or_init(|| (Text::new(file.clone()), tree_identity(file)))
    }

    fn reverse(&self, change: &Change) -> Result<Vec<Reversal>, Reason> {
        let mut reversals = Vec::new();
        for part in &change.0 {
            match Reversal::new(part, &self.now(part.pair.target).0) {
                Some(reversal) => reversals.push(reversal),
                // Imports are often sorted or merged later, and one too many does no harm.
                None if part.only_imports() => {}
                None => return Err(Reason::Overwritten),
            }
        }
        if change.needs_lost_name(|target| &self.now(target).0) {
            return Err(Reason::MissingName);
        }
        reversals.sort_by_key(|it| it.target);
        Ok(reversals)
    }

    fn candidate(
        &mut self,
        reversals: Vec<Reversal>,
        witnesses: Rc<Witnesses>,
    ) -> Result<Candidate, Reason> {
        let own_tests = self.own_tests(&reversals, &witnesses);
        if own_tests.is_empty() {
            return Err(Reason::Untested);
        }
        let (targets, mut hasher) = (self.setting.targets, blake3::Hasher::new());
        let mut files = Vec::new();
        for own in reversals.chunk_by(|one, next| one.target == next.target) {
            let (target, edits) = (
                own[0].target,
                Vec::from_iter(own.iter().map(Reversal::edit)),
            );
            let file = &targets[target];
            let bytes = line_edit::apply(&edits, file).map_err(|_| Reason::Overwritten)?;
            let tree = tree_identity(&file.with_bytes(&bytes));
            if tree != self.now(target).1 {
                hasher.update(file.path.as_bytes()).update(tree.as_bytes());
            }
            files.push((target, bytes));
        }
        if hasher.count() == 0 {
            return Err(Reason::Layout);
        }
        if !(self.seen.insert(hasher.finalize()) && self.seen.insert(self.wording(&reversals))) {
            return Err(Reason::Discarded(Discard::Duplicate));
        }
        Ok(Candidate {
            reversals,
            variant: Variant::new(targets, files),
            hash: hasher.finalize(),
            witnesses,
            own_tests,
        })
    }

    /// A hash of the old and new code alone. One fix is often copied into several functions.
    fn wording(&self, reversals: &[Reversal]) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for reversal in reversals {
            let text = &self.now(reversal.target).0;
            for line in reversal.lines.clone() {
                hasher.update(&text.gist_of(text.line(line)));
            }
            hasher
                .update(b"\n")
                .update(&text.gist_of(&reversal.old.join(&b'\n')));
        }
        hasher.finalize()
    }

    /// The tests that came with the change, and execute one of its functions. Most changes have
    /// none, and need no run. Code that is not measured, or runs at import, may reach any test.
    fn own_tests(&self, reversals: &[Reversal], witnesses: &Witnesses) -> Vec<String> {
        let (baseline, mut bodies) = (self.setting.baseline, LineSet::default());
        let (coverage, mut reaches_all) = (baseline.coverage(), self.setting.is_command);
        for reversal in reversals {
            let (file, text) = (reversal.target, &self.now(reversal.target).0);
            let is_header = |line| {
                text.statement(line)
                    .is_some_and(|it| it.kind.is_definition())
            };
            reaches_all |= reversal.function.is_none()
                || coverage.files[file].executable.is_empty()
                || text.code(&reversal.lines).any(is_header);
            for line in (reversal.function.iter().cloned().flatten()).filter(|&it| !is_header(it)) {
                let line = line as u32 + 1;
                bodies.insert(Location { file, line });
            }
        }
        reaches_all |= coverage.at_import.intersects(&bodies);
        let reaches = |id: &String| {
            coverage
                .tests
                .get(id)
                .is_none_or(|it| it.intersects(&bodies))
        };
        let tests = baseline
            .passing()
            .into_iter()
            .filter(|id| reaches_all || reaches(id));
        Vec::from_iter(tests.filter(|id| witnesses.came_with_step(id) == Some(true)))
    }
}
