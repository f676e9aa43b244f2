//! One build of a C program that stands for all its hosted rewrites, and what its runs have shown.
//!
//! A run of one candidate also evaluates its siblings, the other candidates of its site. Those
//! that had its value at every visit would have made the same run, and so get its result.

mod build;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use regraft_c::Units;
use regraft_c::state::{Choice, MOST_SIBLINGS};
use regraft_core::Result;
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;

pub(crate) use self::build::Execution;
use self::build::{Place, Plan};
use crate::baseline::Baseline;
use crate::outcome::{TestResult, passes};
use crate::project::PreparedProject;
use crate::run::Case;
use crate::worker::Built;

/// A candidate may take so many times the steps that a test took without it, besides those for its time.
const STEP_FACTOR: u64 = 10;
/// How many evaluations of siblings a run may take: some in any case, and more for each visit that
/// the site had without a candidate.
const LEAST_EFFORT: u64 = 60_000;
const EFFORT_A_VISIT: u64 = 300;
const MOST_EFFORT: u64 = 3_000_000;
/// The seconds that those evaluations may add to a test.
const SHARING_SECONDS: f64 = 0.5;

/// Judges the rewrites of a C program without a build for each. Engines may share it.
pub struct Metaprogram {
    project: PreparedProject,
    baseline: Arc<Baseline>,
    units: Arc<Units>,
    /// Or why there is none.
    plan: OnceLock<Result<Plan, String>>,
    building: Mutex<()>,
    idle: Mutex<Vec<Built>>,
    families: Mutex<HashMap<(Place, usize), Arc<Family>>>,
}

impl std::fmt::Debug for Metaprogram {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("Metaprogram")
    }
}

/// The candidates of one site.
struct Family {
    site: usize,
    /// Each with its position among the statement's candidates, in that order.
    members: Vec<(usize, Box<[u8]>)>,
    /// The executions, in the order in which they are tried.
    order: Vec<usize>,
    /// By execution, and then by member.
    known: Mutex<HashMap<usize, Vec<Option<Arc<Observed>>>>>,
}

/// A candidate that the metaprogram can stand for.
pub(crate) struct Member<'a> {
    metaprogram: &'a Metaprogram,
    plan: &'a Plan,
    family: Arc<Family>,
    position: usize,
}

/// What one execution showed.
#[derive(Debug)]
pub(crate) struct Observed {
    pub tests: Vec<TestResult>,
    pub ending: Ending,
    /// If it was cut short, the steps that it was allowed. Its results then mean nothing.
    pub hung_at: Option<u64>,
}

impl Metaprogram {
    /// None if the tests are not a command's. Nothing is built until a candidate needs it.
    pub fn new(
        project: &PreparedProject,
        baseline: Arc<Baseline>,
        units: Arc<Units>,
    ) -> Option<Self> {
        (!project.has_agent()).then(|| Self {
            project: project.clone(),
            baseline,
            units,
            plan: OnceLock::new(),
            building: Mutex::default(),
            idle: Mutex::default(),
            families: Mutex::default(),
        })
    }

    /// Why it could not be built or trusted, if it has been tried.
    pub(crate) fn refusal(&self) -> Option<&String> {
        self.plan.get()?.as_ref().err()
    }

    pub(crate) fn member(
        &self,
        variant: &Variant,
        permit: &mut Permit,
    ) -> Result<Option<Member<'_>>> {
        let [(file, new)] = variant.changed() else {
            return Ok(None);
        };
        let Some((unit, (number, at))) = self
            .units
            .get(*file)
            .and_then(|it| Some((it, it.find(new)?)))
        else {
            return Ok(None);
        };
        let (place, candidates) = ((*file, number), unit.candidates(number));
        let Some((plan, first)) = self
            .plan(permit)?
            .and_then(|it| Some((it, it.first_sites.get(&place)?)))
        else {
            return Ok(None);
        };
        let deletion = unit
            .deletion(number)
            .map(|(site, program)| (candidates.len(), site, program));
        let own = candidates.get(at).and_then(|it| it.hosted.as_ref());
        let own = own
            .map(|it| it.site)
            .or(deletion.as_ref().map(|it| it.1))
            .expect("only a hosted candidate is found");
        let make = || {
            let hosted = candidates
                .iter()
                .enumerate()
                .filter_map(|(at, it)| Some((at, it.hosted.as_ref()?)));
            let all = hosted
                .filter(|it| it.1.site == own)
                .map(|(at, it)| (at, it.program.clone()));
            Arc::new(Family {
                site: first + own,
                order: plan.order_at(first + own),
                members: all
                    .chain(deletion.filter(|it| it.1 == own).map(|it| (it.0, it.2)))
                    .collect(),
                known: Mutex::default(),
            })
        };
        let family = Arc::clone(
            self.families
                .lock()
                .entry((place, own))
                .or_insert_with(make),
        );
        // A program that the build runs may write some of the code.
        let is_in_build = plan
            .visits_in_build
            .get(family.site)
            .is_some_and(|&it| it > 0);
        let position = family.members.partition_point(|it| it.0 < at);
        Ok((!is_in_build).then_some(Member {
            metaprogram: self,
            plan,
            family,
            position,
        }))
    }

    fn plan(&self, permit: &mut Permit) -> Result<Option<&Plan>> {
        let _building = self.plan.get().is_none().then(|| self.building.lock());
        if self.plan.get().is_none() {
            let built = build::build(&self.project, &self.baseline, &self.units, permit)?;
            let plan = built.map(|(plan, built)| {
                self.idle.lock().extend(built);
                plan
            });
            self.plan.get_or_init(|| plan);
        }
        Ok(self.plan.get().and_then(|it| it.as_ref().ok()))
    }
}

impl Member<'_> {
    /// Each with its number, in the order in which to try them.
    pub(crate) fn executions(&self) -> impl Iterator<Item = (usize, &Execution)> {
        (self.family.order.iter()).map(|&it| (it, &self.plan.executions[it]))
    }

    pub(crate) fn is_reached_by(&self, execution: &Execution) -> bool {
        execution
            .visits
            .as_ref()
            .is_none_or(|it| it[self.family.site] > 0)
    }

    /// The steps that the candidate may take, with `extra` for its time.
    pub(crate) fn most_steps(&self, execution: &Execution, extra: u64) -> u64 {
        // A test that fails early may need as many as any other once it is mended.
        let least = if execution.passes() {
            0
        } else {
            self.plan.most_steps
        };
        (STEP_FACTOR * execution.steps).max(least) + extra
    }

    /// What a run of its own or of a sibling has shown, unless that had fewer steps and hung.
    pub(crate) fn known(&self, execution: usize, most_steps: u64) -> Option<Arc<Observed>> {
        let known = self.family.known.lock().get(&execution)?[self.position].clone();
        known.filter(|it| it.hung_at.is_none_or(|steps| steps >= most_steps))
    }

    /// Runs one execution, and its siblings beside it if it `shares`. None if nothing can be learnt.
    pub(crate) fn run(
        &self,
        execution: usize,
        cases: &[Case],
        most_steps: u64,
        shares: bool,
        permit: &mut Permit,
    ) -> Result<Option<Arc<Observed>>> {
        let (Metaprogram { project, idle, .. }, family, plan) =
            (self.metaprogram, &self.family, self.plan);
        let mut members = vec![self.position];
        if shares {
            let mut known = family.known.lock();
            let known = known
                .entry(execution)
                .or_insert_with(|| vec![None; family.members.len()]);
            let is_open = |&it: &usize| {
                known[it]
                    .as_ref()
                    .is_none_or(|it| it.hung_at.is_some_and(|steps| steps < most_steps))
            };
            members.extend(
                (0..known.len())
                    .filter(|&it| it != self.position)
                    .filter(is_open)
                    .take(MOST_SIBLINGS - 1),
            );
        }
        let visits = plan.executions[execution]
            .visits
            .as_ref()
            .map_or(0, |it| it[family.site]);
        let choice = Choice {
            site: family.site,
            programs: &Vec::from_iter(members.iter().map(|&it| &*family.members[it].1)),
            most_steps,
            effort: (LEAST_EFFORT + EFFORT_A_VISIT * u64::from(visits)).min(MOST_EFFORT),
        };
        let cases =
            Vec::from_iter(cases.iter().map(|it| {
                Case::tolerant(&it.id, it.limit.unwrap_or(f64::INFINITY) + SHARING_SECONDS)
            }));
        let ready = idle.lock().pop();
        let built = ready.map_or_else(
            || Built::new(project, &plan.texts, plan.layout, permit),
            |it| Ok(Ok(it)),
        )?;
        let Ok(built) = built else {
            return Ok(None);
        };
        let ran = built.run(&cases, choice, plan.start, permit);
        // A cancelled run leaves the build as good as any other does.
        let cleaned = built.cleaned();
        idle.lock().extend(cleaned);
        let (run, record) = ran?;
        let Some(record) = record else {
            return Ok(None);
        };
        let (ending, tests) = (run.outcome.ending, run.outcome.tests);
        let hangs = record.steps > most_steps
            || ending == Ending::Timeout
            || tests.iter().any(|it| it.status == TestStatus::TimedOut);
        let is_disturbed = tests.iter().any(|it| it.disturbed && !passes(it));
        let observed = Arc::new(Observed {
            tests,
            ending,
            hung_at: hangs.then_some(most_steps),
        });
        if shares && (hangs || !is_disturbed) {
            let class = if hangs { record.unparted } else { record.class };
            let mut known = family.known.lock();
            let known = known.entry(execution).or_default();
            for member in class.into_iter().chain([0]) {
                known[members[member]] = Some(Arc::clone(&observed));
            }
        }
        Ok(Some(observed))
    }
}
