//! Measures each fault and localises it, so that every refusal comes before any trial.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use parking_lot::Mutex;
use rayon::prelude::*;
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_core::source::{Level, Program};
use regraft_core::weights::Weights;
use regraft_engine::{
    Baseline, Engine, Machine, PreparedProject, SubjectFiles, Suite, TimeLimits, inquiry,
};
use regraft_localise::Focus;
use regraft_report::record;
use regraft_search::Space;
use regraft_subject::{Fault, Subject};
use serde::Serialize;

use super::identity::Identity;
use super::matrix::{CellSpec, Matrix};
use super::measurements::Measurements;
use super::settings::IGNORED;
use super::{census, improvement, truth};

/// Faults measured at once for each job. Much of a baseline may be sleep.
const FAULTS_PER_JOB: usize = 6;
/// The fewest faults that repay a baseline of their unfaulted subject.
const FAULTS_TO_DERIVE: usize = 3;

/// A fault applied to its subject, before anything is run.
pub(crate) struct Applied<'a> {
    pub fault: &'a Fault,
    pub bench: PreparedProject,
    /// The subject without the fault, if the fault is seeded.
    pub unfaulted: Option<PreparedProject>,
    /// So many faults are seeded in its subject that their baselines are best derived from one.
    pub(super) shares_subject: bool,
    pub(super) files: Arc<SubjectFiles>,
    /// Blank until a plan assigns it.
    pub(super) identity: Identity,
}

impl Applied<'_> {
    /// With those that `files` lists, a hash of all that decides how `bench`, which is one of its
    /// two, behaves.
    pub(super) fn fingerprint_of(&self, files: &SubjectFiles, bench: &PreparedProject) -> String {
        let requires = self.fault.subject().requires().join("\n");
        blake3::hash((files.fingerprint(bench) + &requires).as_bytes()).to_string()
    }

    pub(super) fn key(
        &self,
        kind: &str,
        bench: &PreparedProject,
        details: &impl Serialize,
    ) -> String {
        let details = serde_json::to_string(details).unwrap_or_default();
        let fingerprint = self.fingerprint_of(&self.files, bench);
        let listed = self.identity.listed.as_deref().unwrap_or_default();
        format!("{kind} {fingerprint}{listed} {details}")
    }

    /// The selected tests, unless undoing a seeded fault does not pass them. Some then depend on
    /// tests that were filtered out, and no patch could succeed.
    fn suite(&self, baseline: &Baseline, tests: &[String], limits: &TimeLimits) -> Result<Suite> {
        const TRIES: usize = 3;
        let suite = Suite::select(&self.bench, baseline, tests, limits)?;
        let whole = Suite::whole(baseline, limits);
        let is_filtered = suite.passing() < whole.passing() && !suite.is_too_slow();
        let Some(unfaulted) = self.unfaulted.as_ref().filter(|_| is_filtered) else {
            return Ok(suite);
        };
        let files = unfaulted.targets().iter().map(|file| file.bytes.clone());
        let fix = Variant::new(self.bench.targets(), files.enumerate());
        let engine = Engine::new(&self.bench, baseline, &suite)?;
        for _ in 0..TRIES {
            if engine.run(&fix)?.passed() {
                return Ok(suite);
            }
        }
        let id = self.fault.id();
        tracing::warn!(
            "{id}: the filtered tests do not pass even without the fault, so all are kept"
        );
        Ok(whole)
    }
}

/// Fetches each subject once, and applies every fault. `matrix` is the file that names them.
pub(crate) fn apply_faults<'a>(
    faults: &'a [Fault],
    matrix: Option<&Path>,
    python: Option<&str>,
    machine: &Machine,
) -> Result<Vec<Applied<'a>>> {
    let loaded = faults.iter().flat_map(Fault::files).cloned();
    let loaded = Vec::from_iter(loaded.chain(matrix.map(Path::to_owned)));
    let mut subjects: HashMap<&Subject, _> = HashMap::new();
    let mut seeded: HashMap<&Subject, usize> = HashMap::new();
    for fault in faults {
        *seeded.entry(fault.subject()).or_default() += usize::from(fault.is_seeded());
    }
    let mut applied = Vec::new();
    for fault in faults {
        if !subjects.contains_key(fault.subject()) {
            let project = fault.subject().prepare(python)?;
            let bench = PreparedProject::new(machine, project.clone())?;
            let files = Arc::new(SubjectFiles::new(&bench, &loaded));
            subjects.insert(fault.subject(), (project, bench, files));
        }
        let (project, bench, files) = &subjects[fault.subject()];
        applied.push(Applied {
            fault,
            bench: bench.with_targets(fault.apply(project)?.targets),
            unfaulted: fault.is_seeded().then(|| bench.clone()),
            shares_subject: seeded[fault.subject()] >= FAULTS_TO_DERIVE,
            files: Arc::clone(files),
            identity: Identity::default(),
        });
    }
    Ok(applied)
}

/// The tests, limits and baseline that some of a fault's cells share, and so one engine serves.
pub(crate) struct Arena {
    pub bench: PreparedProject,
    pub unfaulted: Option<Vec<SourceFile>>,
    pub baseline: Arc<Baseline>,
    pub suite: Suite,
    pub limits: TimeLimits,
}

/// A cell that is ready for its trials.
pub(crate) struct Cell {
    pub spec: CellSpec,
    pub arena: Arc<Arena>,
    pub record: record::Cell,
    /// Keys its trials' random streams, in place of the fault's name.
    pub(super) stream: String,
    /// At expression level. As JSON, they take a fraction of the memory.
    observations: Option<String>,
    /// The weights of a cell that improves, in place of those from localisation.
    profile: Option<Weights>,
}

impl Cell {
    /// Made again when the trials start, since a large matrix could not hold them all.
    pub(crate) fn space(&self) -> Result<Space> {
        let (program, focus) = localise(&self.spec, &self.arena.bench, &self.arena.baseline)?;
        let weights = self.profile.clone().unwrap_or(focus.weights);
        space(&self.spec, program, weights, self.observations.as_deref())
    }
}

fn localise(
    spec: &CellSpec,
    bench: &PreparedProject,
    baseline: &Baseline,
) -> Result<(Program, Focus)> {
    let program = spec.settings.program(bench, spec.level)?;
    let focus = spec.settings.focus(&program, baseline);
    Ok((program, focus))
}

fn space(spec: &CellSpec, program: Program, weights: Weights, seen: Option<&str>) -> Result<Space> {
    let seen = serde_json::from_str(seen.unwrap_or("{}"))?;
    Ok(spec.settings.space(program, weights, seen)?)
}

/// Measures every fault, calling `measured` after each. Returns them and their cells in plan order.
pub(crate) fn prepare(
    matrix: &Matrix,
    applied: &[Applied],
    measurements: &Measurements,
    machine: &Machine,
    measured: &(dyn Fn() + Sync),
) -> Result<(Vec<record::Fault>, Vec<Cell>)> {
    let mut specs = vec![Vec::new(); applied.len()];
    for spec in matrix.cells() {
        specs[spec.fault].push(spec);
    }
    let threads = super::threads(applied.len().min(FAULTS_PER_JOB * machine.jobs()))?;
    let refusal = Mutex::new(None);
    let faults = applied.par_iter().zip(specs).with_max_len(1);
    let faults = faults.map(|(applied, specs)| {
        let id = applied.fault.id();
        let prepared = prepare_fault(applied, specs, &matrix.axes, measurements)
            .with_context(|| id.to_owned());
        measured();
        // The others need not finish, and their interruption is not the cause.
        prepared.map_err(|error| {
            refusal.lock().get_or_insert(error);
            machine.interrupt();
        })
    });
    let faults: Result<Vec<_>, ()> = threads.install(|| faults.collect());
    if let Some(refusal) = refusal.into_inner() {
        return Err(refusal);
    }
    let (faults, cells): (Vec<_>, Vec<_>) = faults.unwrap_or_default().into_iter().unzip();
    Ok((faults, cells.into_iter().flatten().collect()))
}

fn prepare_fault(
    applied: &Applied,
    specs: Vec<CellSpec>,
    axes: &[String],
    measurements: &Measurements,
) -> Result<(record::Fault, Vec<Cell>)> {
    let bench = &applied.bench;
    let mut fault = record::Fault {
        id: applied.fault.id().to_owned(),
        label: applied.fault.label().map(String::from),
        interpreter: bench.interpreter().to_owned(),
        fingerprint: applied.fingerprint_of(&applied.files, bench),
        excluded: Default::default(),
        seeding: truth::seeding(applied.fault),
        localisation: None,
    };
    let mut baselines: Vec<(TimeLimits, Arc<Baseline>)> = Vec::new();
    let mut arenas: HashMap<String, Arc<Arena>> = HashMap::new();
    let mut cells = Vec::new();
    for spec in specs {
        let (limits, is_repair) = (spec.settings.time_limits(), spec.settings.is_repair());
        let baseline = match baselines.iter().find(|(known, _)| *known == limits) {
            Some((_, baseline)) => Arc::clone(baseline),
            None => Arc::new(measurements.baseline(applied, &limits, is_repair)?),
        };
        if baselines.is_empty() {
            fault.localisation = truth::localisation(applied, &baseline);
        }
        baselines.push((limits, Arc::clone(&baseline)));
        let (program, focus) = localise(&spec, bench, &baseline)?;
        let suite_key = applied.key("suite", bench, &(limits, &focus.tests));
        let arena = match arenas.get(&suite_key) {
            Some(arena) => Arc::clone(arena),
            None => {
                let select = || applied.suite(&baseline, &focus.tests, &limits);
                let suite: Suite = measurements.once(suite_key.clone(), select)?;
                ensure!(
                    suite.failing() > 0 || !is_repair,
                    "its failing tests do not fail among the selected ones; set `filter_tests: false`"
                );
                fault.excluded.extend(baseline.excluded().clone());
                fault.excluded.extend(suite.excluded().clone());
                Arc::new(Arena {
                    bench: bench.clone(),
                    unfaulted: applied.unfaulted.as_ref().map(|it| it.targets().to_vec()),
                    baseline,
                    suite,
                    limits,
                })
            }
        };
        arenas.insert(suite_key, Arc::clone(&arena));
        let mut settings = spec.settings.describe();
        let ignored = axes.iter().filter(|it| !spec.key.axes.contains_key(*it));
        settings.extend(ignored.map(|axis| (axis.clone(), IGNORED.to_owned())));
        let record = record::Cell {
            key: spec.key.clone(),
            settings,
            budget: spec.settings.budget,
            total_points: program.points().len(),
            suspicious_points: focus.suspicious_points,
            passing_tests: arena.suite.passing(),
            failing_tests: arena.suite.failing(),
        };
        let observations = (spec.level == Level::Expression).then(|| {
            let key = applied.key(
                "observations",
                bench,
                &(limits, spec.settings.except_bodies),
            );
            measurements.once(key, || {
                let seen = inquiry::observe_repeatably(&arena.baseline, bench, &limits, &program)?;
                Ok(serde_json::to_string(&seen)?)
            })
        });
        let observations = observations.transpose()?;
        let profile =
            improvement::weights(applied, &spec.settings, &arena, &program, measurements)?;
        let weights = profile.clone().unwrap_or(focus.weights);
        let space = space(&spec, program, weights, observations.as_deref())?;
        if spec.key.is_census() {
            census::check_size(&space)?;
        }
        cells.push(Cell {
            spec,
            arena,
            record,
            stream: applied.identity.stream.clone(),
            observations,
            profile,
        });
    }
    Ok((fault, cells))
}
