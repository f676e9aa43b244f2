//! Runs a few tests on the faulty program to see the values at chosen statements.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::outcome::TestStatus;
use regraft_core::source::{Level, Observations, PointId, Program, Seen};
use regraft_languages::python::value_probes::ValueProbes;

use crate::baseline::{Baseline, TestRecord};
use crate::project::PreparedProject;
use crate::protocol::{Sighting, Watch, WatchReport};
use crate::run::{Case, RunRequest};
use crate::time_limits::TimeLimits;
use crate::worker::{Pool, WorkerSpec};

const MOST_FAILING: usize = 16;
/// Tests that hang or crash, each of which needs a process of its own.
const MOST_UNHALTING: usize = 2;
const MOST_PASSING: usize = 32;
/// Passing tests to observe at each statement.
const PASSING_EACH: usize = 3;
/// Seconds of the slowest passing test that is worth observing for a single search.
const SLOW_SECONDS: f64 = 0.25;
/// How many tests of that time the passing ones may come to together.
const MOST_SLOW: f64 = 2.0;
/// Seconds that a test is allowed for being observed.
const OBSERVING_SECONDS: f64 = 10.0;
/// Seconds for a test that hangs. Only its first visits to a statement are recorded.
const HANG_SECONDS: f64 = 0.5;

/// The types, short values and attribute names in scope at `points`, in the failing tests and
/// in some quick passing ones. No property or other method of the program's is called.
///
/// `program` holds the project's targets, and `points` are statements of it. Nothing is seen in a
/// subprocess, or under a test command.
pub fn observe(
    baseline: &Baseline,
    project: &PreparedProject,
    limits: &TimeLimits,
    program: &Program,
    points: &[PointId],
) -> Result<Observations> {
    let batches = choose_tests(baseline, program, points, SLOW_SECONDS);
    observe_batches(project, &batches, limits, program, points)
}

/// As [`observe`] at every statement that a failing test reaches, but the same in every
/// run: no test is chosen by its time, and only what is seen twice is kept, which leaves out
/// such values as temporary names.
pub fn observe_repeatably(
    baseline: &Baseline,
    project: &PreparedProject,
    limits: &TimeLimits,
    program: &Program,
) -> Result<Observations> {
    let mut reached = baseline.coverage.at_import.clone();
    for test in baseline.failing_tests() {
        (baseline.coverage.tests.get(&test.id)).inspect(|lines| reached.union_with(lines));
    }
    let points = program.points_at(Level::Statement).map(PointId::new);
    let points = &Vec::from_iter(points.filter(|&it| reached.contains(line(program, it))));
    let batches = choose_tests(baseline, program, points, f64::INFINITY);
    let mut first = observe_batches(project, &batches, limits, program, points)?;
    let mut second = observe_batches(project, &batches, limits, program, points)?;
    for (point, observed) in &mut first {
        let again = second.remove(point).unwrap_or_default();
        keep_common(&mut observed.failing, again.failing);
        keep_common(&mut observed.passing, again.passing);
    }
    Ok(first)
}

fn observe_batches(
    project: &PreparedProject,
    batches: &[Vec<&TestRecord>],
    limits: &TimeLimits,
    program: &Program,
    points: &[PointId],
) -> Result<Observations> {
    let mut observations = Observations::new();
    if !project.can_fork() || points.is_empty() {
        return Ok(observations);
    }
    let probes = ValueProbes::new(program, points);
    let parts = probes.parts.iter().flatten();
    let watch = Watch::Values {
        terms: probes.terms.closure(parts.map(|&(_, term)| term)),
        statements: probes.parts,
    };
    let reports = project.each(batches, |tests, permit| {
        let spec = WorkerSpec {
            files: project.test_files(tests.iter().map(|test| &test.id)),
            ..WorkerSpec::new(project)
        };
        let cases = Vec::from_iter(tests.iter().map(|test| case(test, limits)));
        let request = RunRequest {
            variant: &probes.variant,
            watch: Some(&watch),
            ..RunRequest::of(&cases)
        };
        Ok(Pool::new(spec, None).run(request, permit)?.reports)
    })?;
    for (tests, reports) in batches.iter().zip(reports) {
        let sightings = reports.into_iter().flat_map(|report| match report {
            WatchReport::Saw(sightings) => sightings,
            _ => Vec::new(),
        });
        for Sighting(number, text, kind, value, attributes, methods) in sightings {
            let Some(point) = points.get(number) else {
                continue;
            };
            let observed = observations.entry(point.index()).or_default();
            let by_text = match tests[0].status {
                TestStatus::Passed => &mut observed.passing,
                _ => &mut observed.failing,
            };
            let seen = by_text.entry(text).or_default();
            seen.types.insert(kind);
            seen.values.extend(value);
            seen.attributes.extend(attributes);
            seen.methods.extend(methods);
        }
    }
    Ok(observations)
}

/// The tests for each process. Those of one all pass or all fail.
fn choose_tests<'a>(
    baseline: &'a Baseline,
    program: &Program,
    points: &[PointId],
    slowest: f64,
) -> Vec<Vec<&'a TestRecord>> {
    let lines = Vec::from_iter(points.iter().map(|&point| line(program, point)));
    let reached = |test: &TestRecord| {
        let covered = baseline.coverage.tests.get(&test.id);
        let is_reached = |&at: &usize| covered.is_some_and(|it| it.contains(lines[at]));
        Vec::from_iter((0..lines.len()).filter(is_reached))
    };
    let tests = baseline.tests.iter().enumerate();
    let passing = tests.filter(|(_, it)| it.status == TestStatus::Passed && it.seconds <= slowest);
    let mut passing = Vec::from_iter(passing.map(|(at, test)| (at, test, reached(test))));
    passing.sort_by_key(|(.., reached)| Reverse(reached.len()));
    let mut counts = vec![0; points.len()];
    passing.retain(|(.., reached)| {
        let is_wanted = reached.iter().any(|&at| counts[at] < PASSING_EACH);
        (reached.iter().filter(|_| is_wanted)).for_each(|&at| counts[at] += 1);
        is_wanted
    });
    passing.truncate(MOST_PASSING);
    let mut seconds = 0.0;
    passing.retain(|(_, test, _)| {
        seconds += test.seconds;
        seconds <= MOST_SLOW * slowest
    });
    passing.sort_by_key(|&(at, ..)| at);

    let failing = baseline.failing_tests();
    let (halting, unhalting): (Vec<_>, Vec<_>) =
        failing.partition(|it| it.status.abrupt_ending().is_none());
    let mut batches = vec![
        halting.into_iter().take(MOST_FAILING).collect(),
        Vec::from_iter(passing.into_iter().map(|(_, test, _)| test)),
    ];
    batches.extend((unhalting.into_iter().take(MOST_UNHALTING)).map(|test| vec![test]));
    batches.retain(|tests| !tests.is_empty());
    batches
}

fn line(program: &Program, point: PointId) -> Location {
    Location {
        file: program.point(point).file,
        line: program.point(point).first_line,
    }
}

fn case(test: &TestRecord, limits: &TimeLimits) -> Case {
    Case {
        id: test.id.clone(),
        limit: Some(match test.status {
            TestStatus::TimedOut | TestStatus::OverLimit => {
                HANG_SECONDS + test.unfaulted_seconds.unwrap_or(0.0)
            }
            _ => OBSERVING_SECONDS + limits.for_surveying(test.seconds.max(test.alone_seconds)),
        }),
        may_not_halt: false,
        may_not_load: true,
    }
}

fn keep_common(one: &mut BTreeMap<String, Seen>, mut other: BTreeMap<String, Seen>) {
    one.retain(|text, seen| {
        let again = other.remove(text).unwrap_or_default();
        *seen = Seen {
            types: &seen.types & &again.types,
            values: &seen.values & &again.values,
            attributes: &seen.attributes & &again.attributes,
            methods: &seen.methods & &again.methods,
        };
        !seen.types.is_empty()
    });
}
