//! Chooses the statements to instrument, builds the metaprogram, and checks it against the baseline.

use std::collections::{BTreeMap, BTreeSet};

use regraft_c::state::{Layout, Record};
use regraft_c::{Metatext, Units};
use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::outcome::TestStatus;
use regraft_sandbox::Permit;

use crate::baseline::{Baseline, TestRecord};
use crate::project::PreparedProject;
use crate::run::{Run, last_words};
use crate::worker::{Built, Start};

/// More would make the one build too slow. The most suspicious are taken.
const MOST_STATEMENTS: usize = 1500;
/// After each build that fails, the statements that its errors name are left out.
const MOST_BUILDS: usize = 4;
/// A test that hangs has, as a rule, been at all the sites that it ever will after so many visits.
const STEPS_OF_A_HANG: u64 = 1_000_000;

/// A file, and a statement in it.
pub(super) type Place = (usize, usize);

#[derive(Debug)]
pub(super) struct Plan {
    pub texts: Vec<(usize, Metatext)>,
    pub layout: Layout,
    /// The number of each statement's first site.
    pub first_sites: BTreeMap<Place, usize>,
    pub visits_in_build: Vec<u32>,
    /// Those in which the metaprogram does as the program does, the failing ones first, and
    /// then the shortest.
    pub executions: Vec<Execution>,
    /// The most visits of sites in one that halts.
    pub most_steps: u64,
    /// From a shell, unless a test can tell.
    pub start: Start,
}

/// One run of a program, which is one test or all of a command's.
#[derive(Debug)]
pub(crate) struct Execution {
    pub tests: Vec<(String, TestStatus)>,
    /// By site, without any candidate. None if it was cut short, and so might visit any.
    pub visits: Option<Vec<u32>>,
    pub steps: u64,
}

impl Execution {
    pub(super) fn passes(&self) -> bool {
        self.tests.iter().all(|it| it.1 == TestStatus::Passed)
    }
}

/// The plan with its first build, or why there is none.
pub(super) fn build(
    project: &PreparedProject,
    baseline: &Baseline,
    units: &Units,
    permit: &mut Permit,
) -> Result<Result<(Plan, Option<Built>), String>> {
    let mut places = suspects(baseline, units);
    let mut failure = Run::default();
    for _ in 0..MOST_BUILDS {
        let mut plan = Plan::of(&places, units);
        match Built::new(project, &plan.texts, plan.layout, permit)? {
            Ok(built) => {
                let built = plan.check(project, baseline, built, permit)?;
                return Ok(match plan.executions.is_empty() {
                    true => Err("the tests end otherwise when the program is instrumented".into()),
                    false => Ok((plan, built)),
                });
            }
            Err(run) => failure = run,
        }
        let (said, count) = (
            String::from_utf8_lossy(&failure.outcome.output),
            places.len(),
        );
        let errors = Vec::from_iter(
            said.lines()
                .filter(|it| it.contains("error") || it.contains("undefined")),
        );
        places.retain(|&(file, number)| {
            let name = project.targets()[file]
                .path
                .rsplit('/')
                .next()
                .unwrap_or_default();
            let mut lines = units
                .get(file)
                .into_iter()
                .flat_map(|it| it.structure().own_lines(number));
            !lines.any(|line| {
                errors
                    .iter()
                    .any(|it| it.contains(&format!("{name}:{line}:")))
            })
        });
        if places.len() == count {
            break;
        }
    }
    Ok(Err(format!(
        "the instrumented program does not build:\n  {}",
        last_words(&failure)
    )))
}

/// How a run's tests ended, and which sites it visited.
fn course<'a>(
    run: &'a Run,
    record: Option<&Record>,
) -> (Vec<(TestStatus, &'a str)>, Option<Vec<bool>>) {
    let endings = run.outcome.tests.iter().map(|it| (it.status, &*it.error));
    let visited = record.map(|it| it.visits.iter().map(|&count| count > 0).collect());
    (endings.collect(), visited)
}

/// The statements that failing tests run, or may.
fn suspects(baseline: &Baseline, units: &Units) -> BTreeSet<Place> {
    let (coverage, mut counts) = (baseline.coverage(), BTreeMap::<Location, [u32; 2]>::new());
    for test in &baseline.tests {
        for line in coverage.tests.get(&test.id).iter().flat_map(|it| it.iter()) {
            counts.entry(line).or_default()[usize::from(test.status == TestStatus::Passed)] += 1;
        }
    }
    let scores = counts.into_iter().filter(|it| it.1[0] > 0);
    let scores = scores.map(|(line, [failing, passing])| {
        (
            line,
            f64::from(failing).powi(2) / f64::from(failing + passing),
        )
    });
    let mut lines = Vec::from_iter(
        scores
            .chain(coverage.weights.iter().copied())
            .chain(coverage.at_import.iter().map(|it| (it, 0.0))),
    );
    lines.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut places = BTreeSet::new();
    for (Location { file, line }, _) in lines {
        if places.len() < MOST_STATEMENTS
            && let Some(unit) = units.get(file)
        {
            places.extend(unit.structure().all_at(line).map(|it| (file, it)));
        }
    }
    places
}

impl Plan {
    fn of(places: &BTreeSet<Place>, units: &Units) -> Self {
        let (mut by_file, mut first_sites, mut sites) =
            (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new(), 0);
        for &(file, number) in places {
            first_sites.insert((file, number), sites + 1);
            by_file.entry(file).or_default().push((number, sites + 1));
            sites += units.get(file).map_or(0, |it| Metatext::sites(it, number));
        }
        let texts = by_file
            .iter()
            .filter_map(|(&file, own)| Some((file, Metatext::new(units.get(file)?, own))));
        Self {
            texts: texts.collect(),
            layout: Layout(sites),
            first_sites,
            visits_in_build: Vec::new(),
            executions: Vec::new(),
            most_steps: 0,
            start: Start::FromShell,
        }
    }

    /// Any failing execution rejects most candidates, and the one with the fewest visits of their
    /// site parts them into the fewest classes.
    pub(super) fn order_at(&self, site: usize) -> Vec<usize> {
        let failing = self.executions.partition_point(|it| !it.passes());
        let visits = |&it: &usize| self.executions[it].visits.as_ref().map(|it| it[site]);
        let mut order = Vec::from_iter(0..self.executions.len());
        order[..failing].sort_by_key(|it| visits(it).unwrap_or(u32::MAX));
        order
    }

    /// Runs each test by itself, with no candidate.
    fn check(
        &mut self,
        project: &PreparedProject,
        baseline: &Baseline,
        built: Built,
        permit: &mut Permit,
    ) -> Result<Option<Built>> {
        self.visits_in_build.clone_from(&built.visits_in_build);
        let mut built = Some(built);
        for tests in project.executions(&baseline.tests) {
            let Some(current) = built else {
                // Each run would need a build of its own.
                self.executions.clear();
                break;
            };
            let (run, record) =
                current.run_unchanged(tests, STEPS_OF_A_HANG, Start::Alone, permit)?;
            built = current.cleaned();
            if let Some(current) = built.take_if(|_| self.start == Start::FromShell) {
                let (again, its) =
                    current.run_unchanged(tests, STEPS_OF_A_HANG, self.start, permit)?;
                if course(&again, its.as_ref()) != course(&run, record.as_ref()) {
                    self.start = Start::Alone;
                }
                built = current.cleaned();
            }
            let is_alike = |test: &TestRecord| {
                let now = run.outcome.tests.iter().find(|it| it.id == test.id);
                now.is_some_and(|it| {
                    (it.status == TestStatus::Passed) == (test.status == TestStatus::Passed)
                })
            };
            if let Some(record) = record.filter(|_| tests.iter().all(is_alike)) {
                let hangs = tests.iter().any(|it| it.status.runs_away());
                let steps = if hangs { 0 } else { record.steps };
                self.most_steps = self.most_steps.max(steps);
                self.executions.push(Execution {
                    tests: tests.iter().map(|it| (it.id.clone(), it.status)).collect(),
                    steps,
                    visits: (!hangs).then_some(record.visits),
                });
            }
        }
        self.executions.sort_by_key(|it| (it.passes(), it.steps));
        Ok(built)
    }
}
