//! What the versions of an edited function do with the values that tests send through it, and with
//! small variations of those.

use std::collections::BTreeSet;

use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::outcome::TestStatus;
use regraft_core::patch::{Splice, Variant};
use regraft_core::source::{Level, PointId, Program, StatementKind, Structure};
use regraft_core::text::lossy_text;
use regraft_languages::python::value_probes::ValueProbes;

use crate::baseline::{Baseline, TestRecord};
use crate::project::PreparedProject;
use crate::protocol::{Called, Watch, WatchReport};
use crate::run::{Case, RunRequest};
use crate::worker::{Pool, WorkerSpec};

/// The most tests whose calls are repeated, of those that fail and of those that pass.
const MOST_TESTS: [usize; 2] = [2, 10];
/// The seconds that the repetitions may take, for each of those two kinds of test.
const SECONDS: f64 = 1.2;
/// A test that takes longer is not worth another run.
const SLOW_SECONDS: f64 = 0.5;
const TEST_LIMIT: f64 = 10.0;

/// One call, repeated in the original and in each variant.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The name of what is called.
    pub function: String,
    /// Whether the test passes that made it.
    pub is_of_passing_test: bool,
    /// How an argument was changed, as in `n == 0`, or empty if that is too long to say. None if
    /// the call is as the test made it.
    pub variation: Option<String>,
    /// What becomes of it without any variant.
    pub original: Behaviour,
    /// And with each.
    pub variants: Vec<Behaviour>,
}

/// What becomes of a call.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// With a hash of the result and of what the arguments then hold.
    Returns(String),
    /// An exception of this class.
    Raises(String),
    /// Or crashes.
    Hangs,
}

impl Behaviour {
    fn read(outcome: &str) -> Option<Self> {
        match outcome.split_once(' ') {
            Some(("returns", hash)) => Some(Self::Returns(hash.into())),
            Some(("raises", class)) => Some(Self::Raises(class.into())),
            _ => (outcome == "hangs").then_some(Self::Hangs),
        }
    }
}

/// Repeats some calls of each function that a variant edits. Only that function is exchanged, and
/// an edit outside any function is not seen. `program` holds the project's targets.
pub fn calls(
    baseline: &Baseline,
    project: &PreparedProject,
    program: &Program,
    variants: &[&Variant],
) -> Result<Vec<Call>> {
    let mut versions = Versions {
        program,
        sources: Vec::new(),
    };
    let edited = BTreeSet::from_iter(variants.iter().flat_map(|it| edited(it, program)));
    let compared = edited.into_iter().filter_map(|(file, function)| {
        Some((
            entry(program, file, function)?,
            versions.of(file, function, variants)?,
        ))
    });
    let (entries, functions): (Vec<_>, Vec<_>) = compared.unzip();
    if entries.is_empty() || !project.can_fork() {
        return Ok(Vec::new());
    }
    let probes = ValueProbes::new(program, &entries);
    let sources = Vec::from_iter(
        versions
            .sources
            .iter()
            .map(|it| lossy_text(it).into_owned()),
    );
    let batches = [false, true].map(|passes| choose_tests(baseline, program, &entries, passes));
    let batches = Vec::from_iter(batches.into_iter().filter(|it| !it.is_empty()));
    let reports = project.each(&batches, |tests, permit| {
        let watch = Watch::Calls {
            sources: sources.clone(),
            functions: functions.clone(),
            seconds_per_test: SECONDS / tests.len() as f64,
        };
        let spec = WorkerSpec {
            files: project.test_files(tests.iter().map(|test| &test.id)),
            ..WorkerSpec::new(project)
        };
        let cases = Vec::from_iter(tests.iter().map(|it| Case::tolerant(&it.id, TEST_LIMIT)));
        let request = RunRequest {
            variant: &probes.variant,
            watch: Some(&watch),
            ..RunRequest::of(&cases)
        };
        Ok(Pool::new(spec, None).run(request, permit)?.reports)
    })?;
    let all = batches.iter().zip(reports).flat_map(|(tests, reports)| {
        reports.into_iter().filter_map(|report| match report {
            WatchReport::Called(called) => read(called, tests[0].status == TestStatus::Passed),
            _ => None,
        })
    });
    Ok(all
        .filter(|it| it.variants.len() == variants.len())
        .collect())
}

fn read(called: Called, is_of_passing_test: bool) -> Option<Call> {
    let mut outcomes = called.outcomes.iter().map(|it| Behaviour::read(it));
    Some(Call {
        function: called.function,
        is_of_passing_test,
        variation: called.variation,
        original: outcomes.next()??,
        variants: outcomes.collect::<Option<_>>()?,
    })
}

/// The file and number of each function whose body a variant changes.
fn edited(variant: &Variant, program: &Program) -> Vec<(usize, usize)> {
    let splices = variant
        .changed()
        .iter()
        .flat_map(|(file, new)| Splice::between(*file, &program.files()[*file].bytes, new));
    let function = |Splice { file, start, .. }| {
        let (structure, line) = (
            program.structure(file)?,
            program.lines(file).number_at(start),
        );
        // What is added at a function's end begins on the line after it.
        let around = |line| structure.statements()[structure.at(line)?].function;
        Some((file, around(line).or_else(|| around(line - 1))?))
    };
    splices.filter_map(function).collect()
}

/// The first statement of a function that can take a probe.
fn entry(program: &Program, file: usize, function: usize) -> Option<PointId> {
    let statements = program.structure(file)?.statements();
    let is_first = |&number: &usize| {
        let text = &program.files()[file].bytes[statements[number].span.clone()];
        !statements[number].kind.is_inert() && !text.starts_with(b"try")
    };
    let first = (function + 1..statements[function].end).find(is_first)?;
    let mut points = program.points_of(file, Level::Statement).map(PointId::new);
    points.find(|&it| program.point(it).statement == Some(first))
}

struct Versions<'a> {
    program: &'a Program,
    sources: Vec<&'a [u8]>,
}

impl<'a> Versions<'a> {
    /// A function's name, and its source and first line in the original and in each variant.
    fn of(
        &mut self,
        file: usize,
        function: usize,
        variants: &[&'a Variant],
    ) -> Option<(String, Vec<(usize, u32)>)> {
        let (original, structure) = (&self.program.files()[file], self.program.structure(file)?);
        let own = &structure.statements()[function];
        let namesakes = |it: &Structure| {
            let is_namesake = |&number: &usize| {
                let other = &it.statements()[number];
                other.kind == StatementKind::Function && other.name == own.name
            };
            Vec::from_iter((0..it.statements().len()).filter(is_namesake))
        };
        let rank = namesakes(structure).iter().position(|&it| it == function)?;
        let mut places = vec![(self.number(&original.bytes), *own.lines.start())];
        for variant in variants {
            let Some((_, bytes)) = variant.changed().iter().find(|it| it.0 == file) else {
                places.push(places[0]);
                continue;
            };
            let changed = original.with_bytes(bytes).structure()?;
            let there = &changed.statements()[*namesakes(&changed).get(rank)?];
            places.push(
                match bytes[there.span.clone()] == original.bytes[own.span.clone()] {
                    true => places[0],
                    false => (self.number(bytes), *there.lines.start()),
                },
            );
        }
        Some((own.name.clone(), places))
    }

    fn number(&mut self, source: &'a [u8]) -> usize {
        let known = self.sources.iter().position(|&it| it == source);
        self.sources.extend(known.is_none().then_some(source));
        known.unwrap_or(self.sources.len() - 1)
    }
}

/// Quick tests that enter any of the functions, spread evenly over all that do.
fn choose_tests<'a>(
    baseline: &'a Baseline,
    program: &Program,
    entries: &[PointId],
    passes: bool,
) -> Vec<&'a TestRecord> {
    let wanted = if passes {
        TestStatus::Passed
    } else {
        TestStatus::Failed
    };
    let enters = |test: &&TestRecord| {
        let mut points = entries.iter().map(|&it| program.point(it));
        let lines = baseline.coverage.tests.get(&test.id);
        lines.is_some_and(|lines| {
            points.any(|it| {
                lines.contains(Location {
                    file: it.file,
                    line: it.first_line,
                })
            })
        })
    };
    let quick = baseline
        .tests
        .iter()
        .filter(|it| it.status == wanted && it.seconds < SLOW_SECONDS);
    let all = Vec::from_iter(quick.filter(enters));
    let step = all.len().div_ceil(MOST_TESTS[usize::from(passes)]).max(1);
    all.into_iter().step_by(step).collect()
}
