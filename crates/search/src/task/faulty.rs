//! A project with its fault in it, and the baseline of its tests.

use std::collections::BTreeMap;
use std::sync::Arc;

use regraft_core::patch::Variant;
use regraft_core::{Error, Result};
use regraft_engine::{
    Baseline, Engine, Exclusion, PreparedProject, QuickSurvey, Suite, TimeLimits, measure,
};
use serde::Serialize;

use super::measurements::Measurements;
use super::protocol::Survey;

/// What a task is opened on.
#[derive(Clone)]
pub struct FaultyProject {
    /// What messages call it.
    pub name: String,
    pub project: PreparedProject,
    /// The project without the fault, if that is known.
    pub unfaulted: Option<PreparedProject>,
    /// The project with its held-out tests, whatever its targets hold. Only the oracle runs them.
    pub held_out: Option<PreparedProject>,
    /// So many faults are seeded in its subject that their baselines are best derived from one.
    pub shares_subject: bool,
    /// Of the project and of the unfaulted one: all that decides how each behaves. They key the
    /// measurements, so they matter only where those are shared or stored.
    pub fingerprints: [String; 2],
}

impl FaultyProject {
    /// A project whose measurements no other shares.
    pub fn new(project: PreparedProject, unfaulted: Option<PreparedProject>) -> Self {
        Self {
            name: "the fault".into(),
            project,
            unfaulted,
            held_out: None,
            shares_subject: false,
            fingerprints: Default::default(),
        }
    }

    pub(super) fn with_variant(&self, variant: &Variant) -> Self {
        let mut patched = self.clone();
        patched.project = self.project.with_variant(variant);
        patched.fingerprints[0] += &blake3::hash(&variant.diff(self.project.targets())).to_hex();
        patched
    }

    pub(super) fn key(&self, kind: &str, details: &impl Serialize) -> String {
        key(kind, &self.fingerprints[0], details)
    }

    /// Whether a measurement's key is of this program or a variant of it, and not of its subject.
    pub fn owns(&self, key: &str) -> bool {
        let fingerprint = key.split(' ').nth(1).unwrap_or_default();
        fingerprint.starts_with(&self.fingerprints[0])
    }

    pub(super) fn unfaulted_key(&self, kind: &str, details: &impl Serialize) -> String {
        key(kind, &self.fingerprints[1], details)
    }

    pub(super) fn baseline(
        &self,
        survey: &Survey,
        limits: &TimeLimits,
        measurements: &Measurements,
        on_draft: Option<&dyn Fn(Baseline)>,
    ) -> Result<Arc<Baseline>> {
        match *survey {
            Survey::Thorough { must_fail } => {
                let measure = || self.thorough_baseline(must_fail, limits, measurements);
                let baseline = measurements.once(self.key("baseline", limits), measure)?;
                // A resumed run measures nothing, and so would not find this out again.
                let needs =
                    measurements.once(self.key("needs", limits), || Ok(self.project.needs()))?;
                self.project.provide(&needs);
                Ok(baseline)
            }
            Survey::Quick {
                hang_timeout,
                longest_wait,
                ref to_fix,
                ref loaded,
            } => {
                let survey = QuickSurvey {
                    hang_timeout,
                    longest_wait,
                    to_fix,
                };
                let key = self.key("quick", &(to_fix, loaded.is_some()));
                measurements.once(key, || match (loaded, on_draft) {
                    (Some(loaded), _) => survey.measure_expecting(&self.project, loaded),
                    (None, Some(on_draft)) => survey.measure_drafting(&self.project, on_draft),
                    (None, None) => survey.measure(&self.project),
                })
            }
        }
    }

    fn thorough_baseline(
        &self,
        must_fail: bool,
        limits: &TimeLimits,
        measurements: &Measurements,
    ) -> Result<Baseline> {
        let key = |kind| self.unfaulted_key(kind, limits);
        let reference = self.unfaulted.as_ref().map(|unfaulted| {
            measurements.once(key("reference"), || {
                measure::cached_reference(unfaulted, limits)
            })
        });
        let reference = reference.transpose()?;
        let reference = reference.as_deref();
        let measure = || {
            let Some((unfaulted, reference)) = self.unfaulted.as_ref().zip(reference) else {
                return measure::baseline(&self.project, None, limits);
            };
            let mut baseline = if self.shares_subject {
                let measure = || measure::unfaulted(unfaulted, reference, limits);
                let sound = measurements.once(key("unfaulted"), measure)?;
                measure::with_fault(&sound, unfaulted, &self.project, reference, limits)?
            } else {
                measure::baseline(&self.project, Some(reference), limits)?
            };
            measure::check_order(&mut baseline, unfaulted, reference, limits)?;
            Ok(baseline)
        };
        // What is refused stays out of the cache, but another command may have put it there.
        let measure = || self.accepted(measure()?, must_fail);
        self.accepted(
            measure::cached_baseline(&self.project, reference, limits, measure)?,
            must_fail,
        )
    }

    fn accepted(&self, baseline: Baseline, must_fail: bool) -> Result<Baseline> {
        if must_fail && baseline.failing().is_empty() {
            return Err(Error::Input(format!(
                "no test fails, so there is nothing to repair; check the edits and the tests, or \
                 give a `fitness` to improve the program{}",
                left_out(baseline.excluded())
            )));
        }
        // A search could otherwise succeed by editing a test.
        if let Some(&file) = baseline.test_holders().first() {
            return Err(Error::Input(format!(
                "the target {} holds tests, and tests are never edited; leave it out of the targets",
                self.project.targets()[file].path
            )));
        }
        Ok(baseline)
    }

    /// The selected `tests`, unless undoing a seeded fault does not pass them. Some then depend on
    /// tests that were filtered out, and no patch could succeed.
    pub(super) fn suite(
        &self,
        baseline: &Baseline,
        tests: &[String],
        limits: &TimeLimits,
    ) -> Result<Suite> {
        const TRIES: usize = 3;
        let suite = Suite::select(&self.project, baseline, tests, limits)?;
        let whole = Suite::whole(baseline, limits);
        let is_filtered = suite.passing() < whole.passing() && !suite.is_too_slow();
        let Some(unfaulted) = self.unfaulted.as_ref().filter(|_| is_filtered) else {
            return Ok(suite);
        };
        let files = unfaulted.targets().iter().map(|file| file.bytes.clone());
        let fix = Variant::new(self.project.targets(), files.enumerate());
        let engine = Engine::new(&self.project, baseline, &suite)?;
        for _ in 0..TRIES {
            if engine.run(&fix)?.passed() {
                return Ok(suite);
            }
        }
        let name = &self.name;
        tracing::warn!(
            "{name}: the filtered tests do not pass even without the fault, so all are kept"
        );
        Ok(whole)
    }
}

/// Results folders store measurements under these keys, so their form must stay.
fn key(kind: &str, fingerprint: &str, details: &impl Serialize) -> String {
    let details = serde_json::to_string(details).unwrap_or_default();
    format!("{kind} {fingerprint} {details}")
}

/// The first few tests that are kept out of the verdicts, a line each with its reason.
pub fn left_out<'a>(tests: impl IntoIterator<Item = (&'a String, &'a String)>) -> String {
    const SHOWN: usize = 10;
    let mut tests = Vec::from_iter(BTreeMap::from_iter(tests));
    // Skipped tests are the most numerous and the least surprising.
    tests.sort_by_key(|(_, reason)| reason.parse() == Ok(Exclusion::Skipped));
    let lines = tests.iter().take(SHOWN);
    let mut text = String::from_iter(lines.map(|(id, why)| format!("\n  left out: {id} {why}")));
    if tests.len() > SHOWN {
        text += &format!("\n  and {} more", tests.len() - SHOWN);
    }
    text
}
