//! The runs from which coverage is taken.

use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_core::coverage::{Coverage, FileLines, LineSet, Location};
use regraft_core::outcome::TestStatus;
use regraft_core::source::SourceFile;
use regraft_core::text::{identifiers, line_spans};
use regraft_languages::python::probes::{COMPILED, instrument, may_use_numba};
use regraft_sandbox::Permit;

use super::plain::retry;
use crate::outcome::{TestResult, is_doubtful};
use crate::project::PreparedProject;
use crate::protocol::{ForkPoint, Observation};
use crate::run::{Case, Run, RunRequest, cannot_load};
use crate::worker::{Pool, WorkerSpec};

/// One test's run with probes.
pub(crate) struct Probed {
    pub result: TestResult,
    pub lines: LineSet,
    pub seen: Observation,
    /// No other test ran before it in its process.
    pub alone: bool,
}

/// Runs of the program with coverage probes in it.
pub(crate) struct ProbedRuns {
    pub files: Vec<FileLines>,
    first_probes: Vec<usize>,
    pub cold: Pool,
    /// From the quickest to the most faithful.
    warm: [Pool; 2],
}

impl ProbedRuns {
    pub(crate) fn new(project: &PreparedProject) -> Self {
        let (mut base, mut files, mut probes) = (Vec::new(), Vec::new(), 0);
        let (mut first_probes, with_numba) = (Vec::new(), may_use_numba(project.targets()));
        for (target, file) in project.targets().iter().enumerate() {
            let (bytes, lines) = instrument(file, target, probes, with_numba);
            first_probes.push(probes);
            probes += lines.lines as usize + 1;
            let path = file.path.clone();
            base.push(SourceFile { path, bytes });
            files.push(lines);
        }
        let spec = WorkerSpec {
            base: base.into(),
            probes: Some(probes),
            ..WorkerSpec::new(project)
        };
        let warm = [ForkPoint::Collected, ForkPoint::Imported];
        Self {
            files,
            first_probes,
            warm: warm.map(|point| Pool::new(spec.clone(), Some(point))),
            cold: Pool::new(spec, None),
        }
    }

    /// Runs each test with no other before it, so that its coverage includes what a shared
    /// fixture or a cache would otherwise have done for it.
    pub(crate) fn each_alone(&self, cases: &[Case]) -> Result<Vec<Probed>> {
        self.cold.spec.project.each(cases, |case, permit| {
            let mut run = self.alone(case, permit)?;
            if run.outcome.tests.iter().any(is_doubtful) {
                run = retry(&run.outcome.tests, permit, |it| self.alone(case, it))?;
            }
            let mut seen = run.seen_testing.pop().unwrap_or_default();
            seen.read_source |= Self::ran_compiled_code(&run);
            Ok(Probed {
                result: run.outcome.tests.pop().ok_or_else(|| cannot_load(&run))?,
                lines: self.lines(&run),
                seen,
                alone: true,
            })
        })
    }

    fn alone(&self, case: &Case, permit: &mut Permit) -> Result<Run> {
        let request = RunRequest::of(std::slice::from_ref(case));
        for pool in &self.warm {
            if let Some(run) = pool.try_run(request, permit)? {
                return Ok(run);
            }
        }
        self.cold.run(request, permit)
    }

    /// Tells apart the tests of one process.
    pub(crate) fn by_test(&self, mut run: Run) -> BTreeMap<String, Probed> {
        // What no observation has taken is the last test's: it hung, or it was the only one.
        let (rest, is_compiled) = (self.lines(&run), Self::ran_compiled_code(&run));
        let mut seen = std::mem::take(&mut run.seen_testing).into_iter();
        let tests = run.outcome.tests.into_iter().map(|result| {
            let has_run = result.status != TestStatus::Missing;
            let mut seen = has_run.then(|| seen.next()).flatten().unwrap_or_default();
            seen.read_source |= seen.probes.contains(&COMPILED);
            let lines = self.locate(seen.probes.iter().copied());
            let alone = false;
            Probed {
                result,
                lines,
                seen,
                alone,
            }
        });
        let mut tests = Vec::from_iter(tests);
        if let Some(last) = tests.last_mut() {
            last.lines.union_with(&rest);
            last.seen.read_source |= is_compiled;
        }
        (tests.into_iter().map(|it| (it.result.id.clone(), it))).collect()
    }

    /// The coverage of a run that only loaded the tests.
    pub(crate) fn before_any_test(&self, listed: &Run) -> Coverage {
        Coverage::new(self.files.clone(), self.lines(listed), Default::default())
    }

    /// A compiler reads the whole of a function, so such a test notices lines that it never runs,
    /// and no shortcut may write into them or swap them.
    pub(crate) fn ran_compiled_code(run: &Run) -> bool {
        run.probes.get(COMPILED).is_some_and(|&it| it != 0)
    }

    pub(crate) fn lines(&self, run: &Run) -> LineSet {
        let fired = run.probes.iter().enumerate().filter(|(_, it)| **it != 0);
        self.locate(fired.map(|(probe, _)| probe))
    }

    fn locate(&self, probes: impl Iterator<Item = usize>) -> LineSet {
        let lines = probes.filter_map(|probe| {
            let file = self.first_probes.partition_point(|&it| it <= probe) - 1;
            let line = (probe - self.first_probes[file]) as u32;
            let is_probed = self.files[file].executable.binary_search(&line).is_ok();
            is_probed.then_some(Location { file, line })
        });
        lines.collect()
    }
}

/// The lines of the targets that begin a `while` loop.
pub(crate) fn loop_headers(targets: &[SourceFile]) -> LineSet {
    let mut headers = LineSet::default();
    for (file, target) in targets.iter().enumerate() {
        for (line, span) in (1..).zip(line_spans(&target.bytes)) {
            let first = identifiers(&target.bytes[span]).next();
            if first.is_some_and(|(word, _)| word == b"while") {
                headers.insert(Location { file, line });
            }
        }
    }
    headers
}
