//! Runs the candidates, and stores each verdict so that no resumed run needs it again.

use std::collections::BTreeSet;

use anyhow::Result;
use regraft_core::source::Level;
use regraft_engine::{
    Baseline, Effect, Engine, PreparedProject, SubjectFiles, Suite, TimeLimits, inquiry,
};
use regraft_search::{FaultyProject, Protocol, Survey, Task};

use super::candidate::{Candidate, Start, Verdict};
use super::folder::Folder;
use super::reason::Reason;
use crate::seeding::open_sound;
use crate::setup::warn_of_left_out;

pub(super) struct Judge<'a> {
    /// Of the tests that pass on the subject.
    pub baseline: Baseline,
    bench: &'a PreparedProject,
    engine: Engine,
    folder: &'a Folder,
    max_failing: usize,
    /// What a stored verdict depends on, besides its candidate.
    conditions: String,
}

impl<'a> Judge<'a> {
    pub(super) fn new(
        bench: &'a PreparedProject,
        folder: &'a Folder,
        max_failing: usize,
    ) -> Result<Self> {
        let baseline = measure(bench)?;
        let suite = Suite::whole(&baseline, &TimeLimits::default());
        let tests = baseline.passing().join("\n");
        // The folder may lie in the project, and what is written there changes no verdict.
        let files = bench.files().into_iter().map(|it| bench.root.join(it));
        let own = Vec::from_iter(files.filter(|it| folder.holds(it)));
        let project = SubjectFiles::new(bench, &own).fingerprint(bench);
        Ok(Self {
            engine: Engine::new(bench, &baseline, &suite)?,
            conditions: format!("{project} {max_failing}\n{tests}"),
            baseline,
            bench,
            folder,
            max_failing,
        })
    }

    /// Runs only those that the folder has no verdict for.
    pub(super) fn verdicts(&self, round: &[(Start, Candidate)]) -> Result<Vec<Verdict>> {
        let conditions = self.conditions.as_bytes();
        let key = |it: &Candidate| blake3::keyed_hash(it.hash.as_bytes(), conditions).to_hex();
        let keys = Vec::from_iter(round.iter().map(|(_, it)| key(it)));
        let mut known = Vec::from_iter(keys.iter().map(|it| self.folder.verdict(it)));
        let new = Vec::from_iter((0..round.len()).filter(|&at| known[at].is_none()));
        let variants = Vec::from_iter(new.iter().map(|&at| round[at].1.variant.clone()));
        let expected = Vec::from_iter(new.iter().map(|&at| &round[at].1.own_tests[..]));
        let effects =
            inquiry::expected_effects(&self.engine, &variants, &expected, self.max_failing)?;
        let flaky = self.flaky(&effects)?;
        for (at, effect) in new.into_iter().zip(effects) {
            let verdict = match round[at].1.verdict(effect, self.bench.targets()) {
                Ok(failing) if failing.iter().any(|it| flaky.contains(it)) => Err(Reason::Flaky),
                other => other,
            };
            self.folder
                .keep_verdict(&keys[at], known[at].insert(verdict))?;
        }
        Ok(known.into_iter().flatten().collect())
    }

    fn flaky(&self, effects: &[Effect]) -> Result<BTreeSet<String>> {
        let failures = effects.iter().flat_map(|effect| match effect {
            Effect::Fails(failures) => failures.clone(),
            _ => Vec::new(),
        });
        Ok(inquiry::flaky(&self.engine, &Vec::from_iter(failures))?)
    }
}

/// A quick baseline costs a small part of a thorough one, which repeats all the tests. Only the few
/// that a candidate fails are repeated here. The thorough one copes with tests that do not load,
/// and says why a subject is of no use.
fn measure(bench: &PreparedProject) -> Result<Baseline> {
    let protocol = Protocol {
        survey: Survey::quick(None, f64::MAX, Vec::new()),
        level: Some(Level::Line),
        ..Protocol::default()
    };
    let subject = FaultyProject::new(bench.clone(), None);
    let quick = Task::open(subject, protocol, Default::default())?;
    let baseline = quick.baseline().clone().without_failing();
    if baseline.passing().is_empty() || !baseline.test_holders().is_empty() {
        return Ok(open_sound(bench)?.baseline().clone());
    }
    warn_of_left_out(baseline.excluded());
    Ok(baseline)
}
