//! Improves a program that passes its tests.

pub(crate) mod findings;

use std::time::Instant;

use anyhow::{Result, bail, ensure};
use regraft_core::patch::Variant;
use regraft_engine::Suite;
use regraft_report::findings::Findings;
use regraft_search::{
    End, Evaluator, Judgement, Objective, Options, Strategy, Task, Timing, stream_for,
};

use crate::setup::require_tests;

/// How to search.
pub(crate) struct Request {
    pub fitness: Vec<Objective>,
    pub strategy: &'static dyn Strategy,
    pub options: Options,
    pub timing: Timing,
    pub seed: u64,
    pub budget: usize,
    /// When to be done. The search ends earlier, to leave time for measuring its result.
    pub deadline: Instant,
}

/// What happens during an improvement.
#[derive(Clone, Copy)]
pub(crate) enum Stage {
    /// The evaluation with this number has started.
    Evaluating(usize),
    /// The search is over, and its result is being measured again. It made so many evaluations.
    Assessing(usize),
}

/// What an improvement found.
pub(crate) struct Improvement {
    pub end: End,
    pub evaluations: usize,
    /// The best patch's edit list, which is empty if no patch held up.
    pub patch: String,
    /// The program with that patch, or why it is no gain.
    pub gain: Result<Variant, String>,
    pub findings: Findings,
}

/// Refuses a program on which a test fails, or whose tests do not print a value that is wanted.
pub(crate) fn check(task: &Task, fitness: &[Objective]) -> Result<()> {
    let baseline = task.baseline();
    if let Some(error) = baseline.load_error() {
        bail!("the tests do not load, so there is nothing to improve:\n  {error}");
    }
    if let Some(test) = baseline.failing().first() {
        bail!("{test} fails or hangs; repair the program before improving it");
    }
    require_tests(baseline)?;
    for objective in fitness {
        if let Objective::Value(name) | Objective::Exact(name) = objective {
            let name = name.trim_start_matches('-');
            let printed =
                Vec::from_iter(task.engine()?.run(&Variant::default())?.values.into_keys());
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
    task: &Task,
    request: &Request,
    on_stage: &(dyn Fn(Stage) + Sync),
) -> Result<Improvement> {
    check(task, &request.fitness)?;
    let (program, engine) = (task.program(), task.engine()?);
    let on_event = |event: regraft_search::Event| {
        if let regraft_search::Event::Evaluating(number, _) = event {
            on_stage(Stage::Evaluating(number));
        }
    };
    let mut evaluator = Evaluator::new(task, request.budget)?
        .with_deadline(end_of_search(request, engine.suite()))
        .with_events(&on_event);
    let mut stream = stream_for(&format!("improve\n{}", request.seed));
    let found = (request.strategy).search(task, &request.options, &mut evaluator, &mut stream)?;
    on_stage(Stage::Assessing(evaluator.spent()));
    let best = findings::of_improvement(&evaluator, &found)?;

    let mut variant = best.patch.apply(program);
    let objection = if best.patch.is_empty() {
        Some("no patch that passes the tests is better".to_owned())
    } else if !best.is_gain {
        Some("the best patch did not prove better when it was measured again".to_owned())
    } else {
        // Tidying would make the reported size untrue.
        let tidy = best.patch.apply_tidily(program);
        if !request.fitness.contains(&Objective::Size) && engine.run(&tidy)?.passed() {
            variant = tidy;
        }
        match task.oracle()?.judge(&variant, program)? {
            Judgement::Fails(why) => Some(format!("with the best patch, {why}")),
            _ => None,
        }
    };
    Ok(Improvement {
        end: found.end,
        evaluations: evaluator.spent(),
        patch: best.patch.to_text(program),
        gain: objection.map_or(Ok(variant), Err),
        findings: best.findings,
    })
}

/// Leaves time for two comparisons, but no more than half of what is left.
fn end_of_search(request: &Request, suite: &Suite) -> Instant {
    let left = request.deadline.saturating_duration_since(Instant::now());
    let runs = 2 * 2 * (request.timing.warmup + request.timing.rounds);
    let share = runs as f64 * suite.seconds() / left.as_secs_f64().max(f64::MIN_POSITIVE);
    request.deadline - left.mul_f64(share.min(0.5))
}
