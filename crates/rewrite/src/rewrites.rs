//! The candidates of a program, statement by statement.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use regraft_c::{Unit, Units};
use regraft_core::patch::Side;
use regraft_core::source::{Observations, PointId, Program};
use regraft_core::syntax::Module;

use crate::application::{self, Application, ExpressionInfo};
use crate::candidate::RewriteCandidate;
use crate::context::{Knowledge, ProgramIndex, Sightings, Site};
use crate::hints::Hints;
use crate::usage::FileUsage;
use crate::{c, family, select};

/// How many candidates [`Rewrites::peek`] keeps in all: about 150 MB.
const MAX_KEPT: usize = 1_000_000;

/// The candidates of a program. Those of a statement are made when they are first asked for.
///
/// ```
/// use regraft_core::source::SourceFile;
/// use regraft_rewrite::Rewrites;
/// use regraft_core::source::{Level, PointId, PointOptions, Program};
///
/// let file = SourceFile { path: "m.py".into(), bytes: b"ok = size < 9\n".into() };
/// let program = Program::new(vec![file], Level::Expression, PointOptions::default())?;
/// let rewrites = Rewrites::new(program.into());
/// assert_eq!(rewrites.candidates(PointId::new(0))[0].text(), b"size <= 9");
/// # Ok::<(), regraft_core::Error>(())
/// ```
pub struct Rewrites {
    index: ProgramIndex,
    observations: Observations,
    hints: Hints,
    units: Option<Arc<Units>>,
    /// One for each file.
    usages: Vec<OnceLock<FileUsage>>,
    /// One for each point.
    candidates: Vec<OnceLock<Box<[RewriteCandidate]>>>,
    kept: AtomicUsize,
}

impl Rewrites {
    /// A line has no candidate.
    pub fn new(program: Arc<Program>) -> Self {
        Self {
            candidates: program.points().iter().map(|_| OnceLock::new()).collect(),
            usages: program.files().iter().map(|_| OnceLock::new()).collect(),
            index: ProgramIndex::new(program),
            hints: Hints::default(),
            units: None,
            observations: Observations::new(),
            kept: AtomicUsize::new(0),
        }
    }

    /// Chooses ingredients by what the tests showed, where they showed anything.
    #[must_use]
    pub fn with_observations(self, observations: Observations) -> Self {
        Self {
            observations,
            hints: self.hints,
            units: self.units,
            ..Self::new(self.index.program)
        }
    }

    /// Takes ingredients from the failing tests too.
    #[must_use]
    pub fn with_hints(self, hints: Hints) -> Self {
        Self {
            observations: self.observations,
            hints,
            units: self.units,
            ..Self::new(self.index.program)
        }
    }

    /// Rewrites C too, if there are `units` of the program's files.
    #[must_use]
    pub fn with_units(self, units: Option<Arc<Units>>) -> Self {
        Self {
            observations: self.observations,
            hints: self.hints,
            units,
            ..Self::new(self.index.program)
        }
    }

    pub fn units(&self) -> Option<&Arc<Units>> {
        self.units.as_ref()
    }

    /// The C file of a statement, and its number there.
    pub(crate) fn unit(&self, point: PointId) -> Option<(&Unit, usize)> {
        let point = self.program().point(point);
        let number = point.statement?;
        Some((self.units.as_ref()?.get(point.file)?, number))
    }

    /// What it knows of the failing tests.
    pub fn hints(&self) -> &Hints {
        &self.hints
    }

    pub(crate) fn usage(&self, file: usize) -> &FileUsage {
        self.usages[file].get_or_init(|| FileUsage::new(&self.program().files()[file].bytes))
    }

    /// The program whose statements are rewritten.
    pub fn program(&self) -> &Arc<Program> {
        &self.index.program
    }

    /// A statement's candidates, by falling weight. Each parses, and no two have the same tree.
    ///
    /// # Panics
    ///
    /// Here and in the other methods, if the program has no such point.
    pub fn candidates(&self, point: PointId) -> &[RewriteCandidate] {
        self.candidates[point.index()].get_or_init(|| {
            let candidates = self.generate(point);
            self.kept.fetch_add(candidates.len(), Ordering::Relaxed);
            candidates.into()
        })
    }

    /// As [`Self::candidates`], for a caller that may visit every statement of a large project:
    /// once a million candidates are kept, the others are made anew each time.
    pub fn peek(&self, point: PointId) -> Cow<'_, [RewriteCandidate]> {
        let is_kept = self.candidates[point.index()].get().is_some();
        match is_kept || self.kept.load(Ordering::Relaxed) < MAX_KEPT {
            true => self.candidates(point).into(),
            false => self.generate(point).into(),
        }
    }

    /// The schemas that apply to a statement, and where.
    pub fn applications(&self, point: PointId) -> Vec<Application> {
        let program = self.program();
        if let Some((unit, number)) = self.unit(point) {
            return c::applications(unit, number, point, program);
        }
        let site = self.site(point, Side::Before);
        site.map_or_else(Vec::new, |site| {
            application::applications(&site, program.point(point), program)
        })
    }

    /// The ingredients that are available at a statement, the likeliest first.
    pub fn components(&self, point: PointId) -> Vec<ExpressionInfo> {
        if let Some((unit, number)) = self.unit(point) {
            return unit.ingredients(number).map(c::info).collect();
        }
        let site = self.site(point, Side::Before);
        site.map_or_else(Vec::new, |site| application::components(&site))
    }

    /// The file of a point, as rewrites read it.
    pub(crate) fn module(&self, point: PointId) -> &Module {
        &self.index.file(self.program().point(point).file).module
    }

    pub(crate) fn site(&self, point: PointId, side: Side) -> Option<Site<'_>> {
        let program = Some(self.program()).filter(|it| !it.point(point).is_line())?;
        let sightings = Sightings::at(point, program, &self.observations);
        let point = program.point(point);
        Knowledge::new(&self.index, point, side, sightings, &self.hints).map(Site::new)
    }

    fn generate(&self, point: PointId) -> Vec<RewriteCandidate> {
        if let Some((unit, number)) = self.unit(point) {
            return c::candidates(unit, number, point);
        }
        let Some(site) = self.site(point, Side::Before) else {
            return Vec::new();
        };
        let mut drafts = family::drafts_at(&site);
        if let Some(after) = self.site(point, Side::After) {
            drafts.extend(family::drafts_at(&after));
        }
        select::candidates(&site, point, self.program().point(point), drafts)
    }
}
