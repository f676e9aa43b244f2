//! Improves a program that passes its tests.

pub(crate) mod findings;

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use regraft_core::patch::Variant;
use regraft_core::source::{Level, Observations, PointOptions, Program};
use regraft_engine::{Baseline, Engine, PreparedProject, Suite, TimeLimits, inquiry};
use regraft_report::findings::Findings;
use regraft_search::{
    Algorithm, End, Evaluator, Goal, Objective, Operator, Parameters, Sides, Space, Timing,
    profile_weights, stream_for,
};

use crate::experiment::expect_rewrites;
use crate::repair::Code;

/// When only time counts, a candidate that takes this many times as long is not waited for.
const TOO_SLOW: f64 = 4.0;

/// How to search.
pub(crate) struct Options {
    pub fitness: Vec<Objective>,
    pub algorithm: Algorithm,
    pub parameters: Parameters,
    pub timing: Timing,
    /// None takes statements, or lines if some target is not Python.
    pub level: Option<Level>,
    pub operators: Vec<Operator>,
    pub seed: u64,
    pub budget: usize,
    /// When to be done. The search ends earlier, to leave time for measuring its result.
    pub deadline: Instant,
    /// Seconds after which a test without a result counts as hanging.
    pub test_timeout: f64,
}

/// What happens during an improvement.
#[derive(Clone, Copy)]
pub(crate) enum Event {
    /// The evaluation with this number has started.
    Evaluating(usize),
    /// The search is over, and its result is being measured again. It made so many evaluations.
    Assessing(usize),
}

/// What an improvement found.
pub(crate) struct Report {
    pub end: End,
    pub evaluations: usize,
    /// The best patch's edit list, which is empty if no patch held up.
    pub patch: String,
    /// The program with that patch, or why it is no gain.
    pub gain: Result<Variant, String>,
    pub findings: Findings,
}

pub(crate) fn goal(fitness: &[Objective], timing: Timing) -> Goal {
    let goal = fitness.iter().cloned().fold(Goal::default(), Goal::with);
    goal.with_timing(timing)
}

/// Refuses a program on which a test fails, or whose tests do not print a value that is wanted.
pub(crate) fn check(baseline: &Baseline, engine: &Engine, fitness: &[Objective]) -> Result<()> {
    if let Some(error) = baseline.load_error() {
        bail!("the tests do not load, so there is nothing to improve:\n  {error}");
    }
    if let Some(test) = baseline.failing().first() {
        bail!("{test} fails or hangs; repair the program before improving it");
    }
    ensure!(
        !baseline.passing().is_empty(),
        "no test passes reliably, so nothing would keep the program's behaviour"
    );
    for objective in fitness {
        if let Objective::Value(name) | Objective::Exact(name) = objective {
            let name = name.trim_start_matches('-');
            let printed = Vec::from_iter(engine.run(&Variant::default())?.values.into_keys());
            ensure!(
                printed.iter().any(|it| it == name),
                "the tests print no value named `{name}`; print `{name}: NUMBER`, or choose one \
                 of {}",
                [&["time, memory, size".to_owned()], &printed[..]]
                    .concat()
                    .join(", ")
            );
        }
    }
    Ok(())
}

pub(crate) fn improve(
    bench: &PreparedProject,
    baseline: &Baseline,
    options: &Options,
    on_event: &(dyn Fn(Event) + Sync),
) -> Result<Report> {
    let mut limits = TimeLimits::default();
    if options.fitness == [Objective::Time] {
        limits.test_timeout = Some(TOO_SLOW);
    }
    let engine = Engine::new(bench, baseline, &Suite::whole(baseline, &limits))?;
    check(baseline, &engine, &options.fitness)?;
    let (code, goal) = (
        Code::new(bench.targets(), baseline)?,
        goal(&options.fitness, options.timing),
    );
    let level = options.level.unwrap_or(Level::usual_for(bench.targets()));
    let files = code.program(level).files().to_vec();
    let program = Program::new(files, level, PointOptions::default())?;
    let weights = profile_weights(&engine, baseline, &program, &goal)?;
    let seen = match level {
        Level::Expression => {
            inquiry::observe(baseline, bench, &limits, &program, weights.targets())?
        }
        _ => Observations::new(),
    };
    let space = Space::new(program.into(), weights, &options.operators, Sides::Both)?;
    let space = space.with_observations(seen);
    expect_rewrites(&engine, &space);

    let (program, progress) = (space.program(), |number| {
        on_event(Event::Evaluating(number))
    });
    let mut evaluator = Evaluator::new(&engine, program, options.budget)
        .with_goal(goal)?
        .with_deadline(end_of_search(options, engine.suite()))
        .with_progress(&progress);
    let mut stream = stream_for(&format!("improve\n{}", options.seed));
    let found =
        (options.algorithm).search(&options.parameters, &space, &mut stream, &mut evaluator)?;
    on_event(Event::Assessing(evaluator.log().len()));
    let best = findings::of_improvement(&evaluator, &found, program)?;

    let mut variant = best.patch.apply(program);
    let objection = if best.patch.is_empty() {
        Some("no patch that passes the tests is better".to_owned())
    } else if !best.is_gain {
        Some("the best patch did not prove better when it was measured again".to_owned())
    } else if !code.keeps_doctests(&variant) {
        Some("the best patch changes a doctest".to_owned())
    } else {
        // Tidying would make the reported size untrue.
        let tidy = best.patch.apply_tidily(program);
        if !options.fitness.contains(&Objective::Size) && engine.run(&tidy)?.passed() {
            variant = tidy;
        }
        let objection = inquiry::objection(baseline, bench, &variant, options.test_timeout)?;
        objection.map(|why| format!("with the best patch, {why}"))
    };
    Ok(Report {
        end: found.end,
        evaluations: evaluator.log().len(),
        patch: best.patch.to_text(program),
        gain: objection.map_or(Ok(variant), Err),
        findings: best.findings,
    })
}

/// Leaves time for two comparisons, but no more than half of what is left.
fn end_of_search(options: &Options, suite: &Suite) -> Instant {
    let left = options.deadline.saturating_duration_since(Instant::now());
    let runs = 2 * 2 * (options.timing.warmup + options.timing.rounds);
    let share = runs as f64 * suite.seconds() / left.as_secs_f64().max(f64::MIN_POSITIVE);
    options.deadline - left.mul_f64(share.min(0.5))
}
