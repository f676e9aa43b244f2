//! A project's source, as far as a repair may edit it.

use std::sync::Arc;

use regraft_core::Result;
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_core::source::{Level, Observations, PointId, PointOptions, Program, Structure};
use regraft_engine::{Baseline, PreparedProject, TimeLimits, inquiry};
use regraft_localise::{CoverageModel, Formula, Spectrum, Suspect, TieBreak, suspects};
use regraft_rewrite::Rewrites;

const MOST_OBSERVED: usize = 600;

/// Files keep their positions among the targets; one that a level must not edit is empty there.
pub(crate) struct Code {
    pub structures: Vec<Option<Structure>>,
    /// It takes rewrites too.
    pub statements: Arc<Program>,
    pub lines: Arc<Program>,
    pub rewrites: Arc<Rewrites>,
    pub observations: Observations,
}

impl Code {
    pub(crate) fn new(files: &[SourceFile], baseline: &Baseline) -> Result<Self> {
        let (mut structures, mut by_statement, mut by_line) = (Vec::new(), Vec::new(), Vec::new());
        for (position, file) in files.iter().enumerate() {
            let structure = file.structure();
            let is_source = !baseline.test_holders().contains(&position);
            let content = |is_editable| SourceFile {
                // The statement level refuses even an empty file by another name.
                path: format!(
                    "{}{}",
                    file.path,
                    if is_editable { "" } else { ".unedited.py" }
                ),
                bytes: if is_editable {
                    file.bytes.clone()
                } else {
                    Vec::new()
                },
            };
            by_statement.push(content(is_source && structure.is_some()));
            by_line.push(content(is_source));
            structures.push(if is_source {
                structure
            } else {
                Some(Structure::default())
            });
        }
        let program = |files, level| Program::new(files, level, PointOptions::default());
        let statements = Arc::new(program(by_statement, Level::Statement)?);
        Ok(Self {
            structures,
            rewrites: Rewrites::new(Arc::clone(&statements)).into(),
            observations: Observations::new(),
            statements,
            lines: program(by_line, Level::Line)?.into(),
        })
    }

    pub(super) fn suspects(&self, baseline: &Baseline) -> Vec<Suspect> {
        let (coverage, failing) = (baseline.coverage(), baseline.failing());
        let spectrum = Spectrum::new(
            coverage,
            &failing,
            &baseline.passing(),
            CoverageModel::Executed,
        );
        let ranking = spectrum.rank(Formula::Ochiai, TieBreak::Max);
        let (files, at_import) = (self.lines.files(), &coverage.at_import);
        suspects(
            files,
            &self.structures,
            &ranking,
            at_import,
            // Weights that the user gives say which lines may be edited.
            baseline
                .tracebacks()
                .filter(|_| coverage.weights.is_empty()),
        )
    }

    /// Has the rewrites built from the values that the tests produce at the likeliest suspects.
    pub(super) fn observe(
        &mut self,
        bench: &PreparedProject,
        baseline: &Baseline,
        suspects: &[Suspect],
    ) -> Result<()> {
        let points = suspects.iter().take(MOST_OBSERVED).filter_map(|suspect| {
            Some(points_of(&self.statements, suspect.file)[suspect.statement?])
        });
        let limits = TimeLimits::default();
        let seen = inquiry::observe(
            baseline,
            bench,
            &limits,
            &self.statements,
            &Vec::from_iter(points),
        )?;
        self.observations.clone_from(&seen);
        self.rewrites =
            (Rewrites::new(Arc::clone(&self.statements)).with_observations(seen)).into();
        Ok(())
    }

    pub(crate) fn program(&self, level: Level) -> &Arc<Program> {
        match level {
            Level::Line => &self.lines,
            _ => &self.statements,
        }
    }

    /// Whether the variant has every doctest of the original, and no other.
    pub(crate) fn keeps_doctests(&self, variant: &Variant) -> bool {
        variant
            .changed()
            .iter()
            .all(|(file, new)| match self.before_and_after(*file, new) {
                Some((old, new)) => old.examples() == new.examples(),
                None => examples_by_line(&self.lines.files()[*file].bytes) == examples_by_line(new),
            })
    }

    /// Whether the variant leaves more statements behind a `return` or the like, which is a
    /// deletion by another name.
    pub(super) fn is_stranded_by(&self, variant: &Variant) -> bool {
        let stranded = |structure: &Structure| {
            let nodes = structure.statements();
            let jumps = nodes.iter().filter(|node| node.kind.is_jump());
            jumps
                .filter(|jump| nodes.get(jump.end).is_some_and(|it| it.block == jump.block))
                .count()
        };
        let changed = variant.changed().iter();
        let mut versions = changed.filter_map(|(file, new)| self.before_and_after(*file, new));
        versions.any(|(old, new)| stranded(&new) > stranded(old))
    }

    fn before_and_after(&self, file: usize, new: &[u8]) -> Option<(&Structure, Structure)> {
        let (path, bytes) = (self.lines.files()[file].path.clone(), new.to_vec());
        self.structures[file]
            .as_ref()
            .zip(SourceFile { path, bytes }.structure())
    }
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

/// The points of one file, by their number in it.
pub(super) fn points_of(program: &Program, file: usize) -> Vec<PointId> {
    let before = |file| program.points().partition_point(|point| point.file < file);
    (before(file)..before(file + 1)).map(PointId::new).collect()
}
