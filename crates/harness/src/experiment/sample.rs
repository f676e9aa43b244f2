//! The evaluations that are also run in full, to give the valid rate and audit the shortcuts.

use anyhow::Result;
use regraft_core::outcome::Ending;
use regraft_core::source::Program;
use regraft_engine::{Decider, Engine, Verdict};
use regraft_report::record::{Fate, Sampled};
use regraft_search::Evaluation;

use super::settings::Sample;

/// Candidates that do not compile need no estimate, only an audit, so fewer of them are taken.
const COMPILED_PER_UNCOMPILED: usize = 4;

pub(super) fn run_sample(
    identity: &str,
    log: &[Evaluation],
    size: Sample,
    program: &Program,
    engine: &Engine,
) -> Result<Vec<Sampled>> {
    let size = match size {
        Sample::Count(count) => [count, count.div_ceil(COMPILED_PER_UNCOMPILED)],
        Sample::All => [usize::MAX; 2],
    };
    let mut order = Vec::from_iter(0..log.len());
    order.sort_by_cached_key(|index| {
        *blake3::hash(format!("{identity}\n{index}").as_bytes()).as_bytes()
    });
    let stratum = |compiles: bool, size: usize| {
        let members = order
            .iter()
            .filter(move |&&it| log[it].verdict.compiles() == compiles);
        members.copied().take(size)
    };
    let mut chosen = Vec::from_iter(stratum(true, size[0]).chain(stratum(false, size[1])));
    chosen.sort_unstable();

    let is_full = |index: usize| log[index].verdict.decider() == Decider::Plain;
    let pending = chosen.iter().filter(|&&index| !is_full(index));
    let ran = engine.judge_each_in_full(pending.map(|&index| log[index].patch.apply(program)))?;
    let mut ran = ran.iter();
    let sampled = chosen.iter().filter_map(|&index| {
        let claimed = &log[index].verdict;
        let full = if is_full(index) { claimed } else { ran.next()? };
        let contradicted = claimed.is_contradicted_by(full);
        if contradicted {
            tracing::warn!(
                "a full run contradicts `{}` on `{}`",
                claimed.decider(),
                log[index].patch.to_text(program)
            );
            tracing::debug!(
                "{identity:?}, evaluation {}: {claimed:?} against {full:?}",
                index + 1
            );
        }
        Some(Sampled {
            evaluation: index as u64 + 1,
            compiled: claimed.compiles(),
            fate: fate(full),
            seconds: full.seconds(),
            decided_by: claimed.decider().to_string(),
            contradicted,
        })
    });
    Ok(sampled.collect())
}

pub(super) fn fate(full: &Verdict) -> Fate {
    match full.ending() {
        Ending::SyntaxError => Fate::SyntaxError,
        Ending::ImportError => Fate::ImportError,
        Ending::Timeout => Fate::Timeout,
        Ending::ResourceLimit => Fate::ResourceLimit,
        Ending::Completed if full.is_below(1) => Fate::Passed,
        Ending::Completed => Fate::FailedTests,
        _ => Fate::Crash,
    }
}
