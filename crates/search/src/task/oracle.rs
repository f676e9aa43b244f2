//! The one judge of a finished patch.
//!
//! A search only knows that its patch passes the tests that it was given. Whether the patch is
//! printed, and how a report classes it, is decided here.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::patch::Variant;
use regraft_core::source::{Program, SourceFile, Structure, tree_identity};
use regraft_engine::{Baseline, Drift, Engine, PreparedProject, Suite, TimeLimits, inquiry};

use super::faulty::FaultyProject;
use super::held_out::HeldOutJudge;
use super::measurements::Measurements;
use super::protocol::{Protocol, USUAL_HANG_TIMEOUT};

/// The position and identity of each file that a variant changes.
pub(crate) type Trees = Vec<(usize, String)>;

/// Judges the patches of one task that pass its suite.
pub struct Oracle {
    project: PreparedProject,
    baseline: Arc<Baseline>,
    unfaulted: Option<PreparedProject>,
    /// If there is one, the project's own command must pass too, with so many seconds for a test.
    hang_timeout: Option<f64>,
    /// None if the task's suite is the whole one.
    whole_suite: Option<Engine>,
    held_out: Option<HeldOutJudge>,
    /// Those of the faulty files, and that of the unfaulted program.
    identities: OnceLock<(Vec<String>, Option<String>)>,
    /// Whether the whole suite passes, by a variant's trees.
    passes: Mutex<HashMap<Trees, Arc<Mutex<Option<bool>>>>>,
}

/// What an [`Oracle`] finds of a patch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Judgement {
    /// It gives the same syntax tree as the program without the fault.
    KnownFix,
    /// It passes the whole suite.
    Passes,
    /// It does not, for this reason.
    Fails(String),
}

impl Oracle {
    pub(super) fn new(
        faulty: &FaultyProject,
        baseline: &Arc<Baseline>,
        protocol: &Protocol,
        suite: &Suite,
        measurements: &Arc<Measurements>,
    ) -> Result<Self> {
        let search = &protocol.limits;
        // The whole suite may be far slower than the selected tests, so each test has its own limit,
        // which is no less than the search allowed it.
        let limits = TimeLimits {
            timeout: None,
            test_timeout: Some(search.test_timeout.unwrap_or(0.0).max(10.0)),
            test_timeout_floor: (search.timeout.unwrap_or(search.test_timeout_floor)).max(5.0),
        };
        let whole = Suite::whole(baseline, &limits);
        let size = |suite: &Suite| suite.passing() + suite.failing();
        let engine = || Engine::new(&faulty.project, baseline, &whole);
        Ok(Self {
            project: faulty.project.clone(),
            baseline: Arc::clone(baseline),
            unfaulted: faulty.unfaulted.clone(),
            hang_timeout: protocol.survey.hang_timeout(),
            whole_suite: (size(&whole) > size(suite)).then(engine).transpose()?,
            held_out: HeldOutJudge::new(faulty, measurements),
            identities: OnceLock::new(),
            passes: Mutex::default(),
        })
    }

    /// Judges a variant of `program` that has passed the task's suite.
    pub fn judge(&self, variant: &Variant, program: &Program) -> Result<Judgement> {
        if let Some(hang_timeout) = self.hang_timeout {
            let objection = match keeps_doctests(variant, program) {
                true => inquiry::objection(&self.baseline, &self.project, variant, hang_timeout)?,
                false => Some("it changes a doctest".into()),
            };
            return Ok(objection.map_or(Judgement::Passes, Judgement::Fails));
        }
        if self.identities().1 == Some(self.identity(variant)) {
            return Ok(Judgement::KnownFix);
        }
        let Some(whole_suite) = &self.whole_suite else {
            return Ok(Judgement::Passes);
        };
        let slot = Arc::clone(self.passes.lock().entry(self.trees(variant)).or_default());
        let mut slot = slot.lock();
        let passes = slot.map_or_else(|| whole_suite.confirms(variant), Ok)?;
        Ok(match *slot.insert(passes) {
            true => Judgement::Passes,
            false => Judgement::Fails("a test fails that the search left out".into()),
        })
    }

    /// Finds which held-out tests count, and fails if they could judge no patch.
    pub fn check_held_out(&self) -> Result<()> {
        self.held_out.iter().try_for_each(|it| it.tests().map(drop))
    }

    /// Whether a finished patch passes the fault's held-out tests; None if it has none. No search
    /// may depend on the answer.
    pub fn held_out(&self, variant: &Variant) -> Result<Option<bool>> {
        let identity = self.identity(variant);
        let passes = |judge: &HeldOutJudge| match self.identities().1.as_ref() == Some(&identity) {
            true => judge.tests().map(|_| true),
            false => judge.passes(variant, identity.clone()),
        };
        self.held_out.as_ref().map(passes).transpose()
    }

    /// How the project's own command fails without a patch, where no trusted test does.
    pub(crate) fn command_failure(&self) -> Result<Option<String>> {
        inquiry::command_failure(&self.baseline, &self.project, self.seconds_for_a_test())
    }

    /// A short hash that two variants share when they are the same program.
    pub fn identity(&self, variant: &Variant) -> String {
        let mut identities = self.identities().0.clone();
        for (file, tree) in self.trees(variant) {
            identities[file] = tree;
        }
        join(&identities)
    }

    pub(crate) fn trees(&self, variant: &Variant) -> Trees {
        let tree = |file: usize, new| tree_identity(&self.project.targets()[file].with_bytes(new));
        Vec::from_iter(
            variant
                .changed()
                .iter()
                .map(|(file, new)| (*file, tree(*file, new))),
        )
    }

    /// A sign of overfitting: how many passing tests that reach the `edited` lines take another path.
    pub(crate) fn drift(&self, variant: &Variant, edited: &LineSet) -> Result<Drift> {
        inquiry::drift(
            &self.baseline,
            &self.project,
            variant,
            edited,
            self.seconds_for_a_test(),
        )
    }

    fn seconds_for_a_test(&self) -> f64 {
        self.hang_timeout.unwrap_or(USUAL_HANG_TIMEOUT)
    }

    fn identities(&self) -> &(Vec<String>, Option<String>) {
        let of = |files: &[SourceFile]| Vec::from_iter(files.iter().map(tree_identity));
        let unfaulted = || self.unfaulted.as_ref().map(|it| join(&of(it.targets())));
        self.identities
            .get_or_init(|| (of(self.project.targets()), unfaulted()))
    }
}

fn join(identities: &[String]) -> String {
    blake3::hash(identities.concat().as_bytes()).to_hex()[..16].to_owned()
}

/// Whether the variant has every doctest of the original, and no other.
pub(crate) fn keeps_doctests(variant: &Variant, program: &Program) -> bool {
    (variant.changed().iter()).all(|(file, new)| match before_and_after(program, *file, new) {
        Some((old, new)) => old.examples() == new.examples(),
        None => examples_by_line(&program.files()[*file].bytes) == examples_by_line(new),
    })
}

/// A sign of overfitting: the variant leaves more statements behind a `return` or the like, which
/// is a deletion by another name.
pub(crate) fn strands_code(variant: &Variant, program: &Program) -> bool {
    let stranded = |structure: &Structure| {
        let all = structure.statements();
        let jumps = all.iter().filter(|it| it.kind.is_jump());
        jumps
            .filter(|jump| all.get(jump.end).is_some_and(|it| it.block == jump.block))
            .count()
    };
    let changed = variant.changed().iter();
    let mut versions = changed.filter_map(|(file, new)| before_and_after(program, *file, new));
    versions.any(|(old, new)| stranded(&new) > stranded(old))
}

fn before_and_after<'a>(
    program: &'a Program,
    file: usize,
    new: &[u8],
) -> Option<(&'a Structure, Structure)> {
    program
        .structure(file)
        .zip(program.files()[file].with_bytes(new).structure())
}

/// In a file that does not parse, the lines from each `>>>` to the next blank one.
fn examples_by_line(text: &[u8]) -> Vec<&[u8]> {
    let mut is_inside = false;
    let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let examples = lines.filter(|line| {
        let is_last = [&b"\"\"\""[..], b"'''"].iter().any(|it| line.ends_with(it));
        let is_example = line.starts_with(b">>> ") || is_inside && !line.is_empty();
        is_inside = is_example && !is_last;
        is_example
    });
    examples.collect()
}
