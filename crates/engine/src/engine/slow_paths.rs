//! Says why a project's candidates take longer than most, so that its user can do something about it.

use super::judge::Judge;
use super::workers::Workers;
use crate::levers::Levers;

/// Seconds of earlier tests that are worth a word.
const LONG_PRELUDE: f64 = 1.0;

pub(super) fn explain(judge: &Judge, workers: &Workers) -> Vec<String> {
    let (suite, impact) = (&judge.tests.suite, &judge.impact);
    if let Some(why) = (judge.compile_once.metaprogram.get()).and_then(|it| it.refusal()) {
        return vec![format!(
            "Candidates are slow here: each is built, since {why}"
        )];
    } else if judge.tests.levers == Levers::PLAIN || !workers.spec().project.can_fork() {
        return Vec::new();
    }
    let profile = |test: u32| &impact.tests[test as usize];
    let failing = |is: &dyn Fn(u32) -> bool| {
        let test = suite.failing.iter().find(|&&it| is(it))?;
        Some(&suite.cases[*test as usize].id)
    };
    let has_prelude = |test| {
        let earlier = impact.with_prerequisites(&[test]).into_iter();
        let seconds = earlier
            .filter(|&it| it != test)
            .map(|it| profile(it).seconds);
        seconds.sum::<f64>() > LONG_PRELUDE
    };
    let [no_swap, no_fork] = workers.warm.refusals();
    let sentences = [
        failing(&|it| !profile(it).forkable)
            .map(|id| format!("each needs a new process, since {id} ends otherwise in a fork")),
        failing(&|it| profile(it).coverage.is_none()).map(|id| {
            format!("some import the project anew, since {id} may read its text or line numbers")
        }),
        failing(&has_prelude)
            .map(|id| format!("{id} runs only after the tests that it depends on")),
        no_swap.map(|why| format!("some import the project anew, since {why}")),
        no_fork.map(|why| format!("some need a new process, since {why}")),
    ];
    let sentences = sentences.into_iter().flatten();
    sentences
        .map(|it| format!("Candidates are slow here: {it}"))
        .collect()
}
