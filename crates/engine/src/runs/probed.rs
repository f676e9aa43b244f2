//! The runs from which coverage is taken.

use std::collections::BTreeMap;
use std::slice::from_ref;
use std::sync::OnceLock;

use regraft_core::Result;
use regraft_core::coverage::{Coverage, FileLines, LineSet, Location};
use regraft_core::outcome::TestStatus;
use regraft_core::source::SourceFile;
use regraft_core::text::{identifiers, line_spans};
use regraft_languages::python::probes::{COMPILED, instrument, may_use_numba};
use regraft_sandbox::Permit;

use super::both;
use super::plain::{halted_by_any, list, retry};
use crate::outcome::{TestResult, is_doubtful};
use crate::project::PreparedProject;
use crate::protocol::{ForkPoint, Observation};
use crate::run::{Case, Run, RunRequest, cannot_load};
use crate::worker::{Pool, WorkerSpec};

/// What a fork adds to a test, in seconds.
const FORK_SECONDS: f64 = 0.01;

/// One test's run with probes.
pub(crate) struct Probed {
    pub result: TestResult,
    pub lines: LineSet,
    pub seen: Observation,
    /// No other test ran before it in its process.
    pub alone: bool,
}

impl Probed {
    /// Adds what another run of the same test showed.
    pub(crate) fn absorb(&mut self, other: Self) {
        self.lines.union_with(&other.lines);
        self.seen.read_source |= other.seen.read_source;
        self.seen.quoted_source |= other.seen.quoted_source;
        self.seen.globals.extend(other.seen.globals);
    }
}

/// Runs of the program with coverage probes in it.
pub(crate) struct ProbedRuns {
    pub files: Vec<FileLines>,
    first_probes: Vec<usize>,
    pub cold: Pool,
    /// From the quickest to the most faithful.
    warm: [Pool; 2],
    /// What loading the tests took, once a process is warm.
    load_seconds: OnceLock<f64>,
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
            load_seconds: OnceLock::new(),
        }
    }

    /// Loads the tests and runs none, while a process gets warm for the runs that follow.
    pub(crate) fn list(&self) -> Result<Run> {
        let warm_up = || self.warm[0].try_run(RunRequest::of(&[]), &mut self.project().admit()?);
        let (listed, warmed) = both(|| list(&self.cold), warm_up)?;
        if warmed.is_some() {
            self.load_seconds.get_or_init(|| listed.load_seconds);
        }
        Ok(listed)
    }

    /// Runs each test with no other before it, so that its coverage includes what a shared
    /// fixture or a cache would otherwise have done for it.
    pub(crate) fn each_alone(&self, cases: &[Case]) -> Result<Vec<Probed>> {
        (self.project()).each(cases, |case, permit| self.alone(case, permit))
    }

    /// Runs the tests at the `chosen` positions alone, in place of the runs that they had.
    pub(crate) fn again_alone(
        &self,
        cases: &[Case],
        chosen: &[usize],
        covered: &mut [Probed],
    ) -> Result<()> {
        let again = Vec::from_iter(chosen.iter().map(|&at| cases[at].clone()));
        let seconds = chosen.iter().map(|&at| covered[at].result.seconds);
        let seconds: f64 = seconds.map(|it| it + FORK_SECONDS).sum();
        // The warm process would be done before a second one had loaded the tests.
        let alone = match self.load_seconds.get().is_some_and(|&it| seconds < it) {
            true => {
                let one = |case| self.alone(case, &mut self.project().admit()?);
                again.iter().map(one).collect()
            }
            false => self.each_alone(&again),
        };
        for (&at, mut test) in chosen.iter().zip(alone?) {
            // Each name is reported by the first test of its process to see it.
            test.seen.globals.append(&mut covered[at].seen.globals);
            covered[at] = test;
        }
        Ok(())
    }

    /// Runs the tests in one process, up to the first that does not halt.
    pub(crate) fn until_one_hangs(&self, cases: &[Case]) -> Result<Run> {
        self.warmest(&halted_by_any(cases), &mut self.project().admit()?)
    }

    /// Runs the tests in order, and goes on in another process after one that does not halt.
    pub(crate) fn in_company(&self, cases: &[Case]) -> Result<Vec<Probed>> {
        let (mut covered, mut rest) = (BTreeMap::new(), cases.to_vec());
        while !rest.is_empty() {
            let run = self.until_one_hangs(&rest)?;
            if run.outcome.tests.is_empty() {
                return Err(cannot_load(&run));
            }
            covered.extend(self.by_test(run));
            rest.retain(|case| !covered.contains_key(&case.id));
        }
        Ok(Vec::from_iter(
            cases.iter().filter_map(|case| covered.remove(&case.id)),
        ))
    }

    fn alone(&self, case: &Case, permit: &mut Permit) -> Result<Probed> {
        let mut run = self.warmest(from_ref(case), permit)?;
        if run.outcome.tests.iter().any(is_doubtful) {
            let again = |permit: &mut Permit| self.warmest(from_ref(case), permit);
            run = retry(&run.outcome.tests, permit, again)?;
        }
        let mut seen = run.seen_testing.pop().unwrap_or_default();
        seen.read_source |= Self::ran_compiled_code(&run);
        Ok(Probed {
            result: run.outcome.tests.pop().ok_or_else(|| cannot_load(&run))?,
            lines: self.lines(&run),
            seen,
            alone: true,
        })
    }

    fn warmest(&self, cases: &[Case], permit: &mut Permit) -> Result<Run> {
        let request = RunRequest::of(cases);
        for pool in &self.warm {
            if let Some(run) = pool.try_run(request, permit)? {
                return Ok(run);
            }
        }
        self.cold.run(request, permit)
    }

    fn project(&self) -> &PreparedProject {
        &self.cold.spec.project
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
            let lines = self.locate(std::mem::take(&mut seen.probes).into_iter());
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

/// A test that hangs with probes is not waited for a second time.
pub(crate) fn halting(cases: &[Case], probed: &[Probed]) -> Vec<Case> {
    let pairs = cases.iter().zip(probed);
    let halting = pairs.filter(|(_, it)| it.result.status != TestStatus::TimedOut);
    halting.map(|(case, _)| case.clone()).collect()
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
