//! The answer, in a few sentences that are made from the numbers.

use std::collections::HashSet;

use crate::analysis::compare::{THIN_FAULTS, THIN_RUNS};
use crate::analysis::effects::Effect;
use crate::analysis::pool::{MOST_ROWS, Pool, Row};
use crate::analysis::{Analysis, Inputs, MeasuredCell};
use crate::format::{self, counted, listed, one_line, p_is, percent, thousands};
use crate::stats::SIGNIFICANT;
use crate::style::{Cost, Criterion};

/// A lesser ratio of costs is not worth a sentence.
const NOTABLE_RATIO: f64 = 1.2;

/// What opens the page, and ends a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Headline {
    /// Who leads, by how much and how surely.
    pub sentences: Vec<String>,
    /// What limits that answer.
    pub caveats: Vec<String>,
}

impl Headline {
    pub(crate) fn new(inputs: &Inputs) -> Self {
        let (pool, ranked) = (inputs.pool, inputs.pool.ranked());
        let mut sentences = Vec::new();
        match ranked.first() {
            None => sentences.push(without_ranking(inputs)),
            Some(leader) if leader.rate.value == 0.0 => sentences.push(format!(
                "No run gave {}, on {}.",
                pool.criterion.patch(),
                counted(pool.faults().len(), "fault")
            )),
            Some(leader) => {
                let mut rivals =
                    Vec::from_iter(inputs.effects.iter().filter_map(|it| it.seen_from(leader)));
                rivals.sort_by_key(|it| it.b.rank);
                sentences.push(lead(pool, &ranked));
                if let Some((nearest, others)) = rivals.split_first() {
                    sentences.push(format!(
                        "{} {}",
                        margin(pool, nearest),
                        certainty(pool, nearest, inputs.effects.len())
                    ));
                    sentences.extend(against_the_rest(leader, others));
                    sentences.extend(cost(pool, nearest));
                }
                sentences.push(correctness(pool, leader));
            }
        }
        let lines = |texts: Vec<String>| texts.iter().map(|it| one_line(it)).collect();
        Self {
            sentences: lines(sentences),
            caveats: lines(caveats(inputs)),
        }
    }
}

fn without_ranking(
    Inputs {
        all,
        searches,
        pool,
        ..
    }: &Inputs,
) -> String {
    let faults = counted(all.fault_count(), "fault");
    let mended = all
        .by_fault()
        .iter()
        .filter(|it| it.iter().any(|cell| cell.successes > 0))
        .count();
    if all.trials.is_empty() {
        "No trial has finished.".to_owned()
    } else if searches.cells.is_empty() && all.has_census() {
        format!("A single edit gives a plausible patch for {mended} of {faults}.")
    } else if searches.cells.is_empty() {
        let gains = all
            .trials
            .iter()
            .filter(|(trial, _)| trial.succeeded())
            .count();
        format!(
            "{gains} of {} found a gain.",
            counted(all.trials.len(), "trial")
        )
    } else if pool.untold > 0 {
        format!(
            "There is no ranking, as nothing can tell whether a run gave {}.",
            pool.criterion.patch()
        )
    } else {
        "There is no ranking, as no fault has been searched by every technique.".to_owned()
    }
}

fn lead(pool: &Pool, ranked: &[&Row]) -> String {
    let (leader, faults) = (ranked[0], counted(pool.faults().len(), "fault"));
    let firsts = Vec::from_iter(
        ranked
            .iter()
            .filter(|it| it.rank == 1)
            .map(|it| it.mention()),
    );
    let rate = format!("{}%", percent(leader.rate.value));
    let interval = leader
        .rate
        .interval
        .map(|(low, high)| format!(" (95% interval {}% to {}%)", percent(low), percent(high)));
    let (patch, interval, count) = (
        pool.criterion.patch(),
        interval.unwrap_or_default(),
        ranked.len(),
    );
    match (&firsts[..], count) {
        ([name], 1) => format!("On {faults}, {rate} of the runs of {name} give {patch}{interval}."),
        ([name], _) => format!(
            "Of {count} techniques on {faults}, {name} ranks first: {rate} of its runs give {patch}{interval}."
        ),
        _ => format!(
            "Of {count} techniques on {faults}, {} share first place: {rate} of their runs give {patch}.",
            listed(firsts)
        ),
    }
}

fn margin(pool: &Pool, effect: &Effect) -> String {
    let Effect {
        a,
        b,
        wins,
        losses,
        difference,
        ..
    } = effect;
    let faults = match pool.faults().len() {
        1 => String::new(),
        _ if wins + losses == 0 => ", on every fault".to_owned(),
        _ => format!(
            ", doing better on {} and worse on {}",
            counted(*wins, "fault"),
            thousands(*losses)
        ),
    };
    if a.rank == b.rank {
        return format!(
            "In success, {} equals {}{faults}.",
            a.mention(),
            b.mention()
        );
    }
    let interval = (difference.interval)
        .map(|(low, high)| format!(" ({} to {})", percent(low), percent(high)));
    format!(
        "It leads {} by {} points{}{faults}.",
        b.mention(),
        percent(difference.value),
        interval.unwrap_or_default()
    )
}

fn certainty(pool: &Pool, effect: &Effect, comparisons: usize) -> String {
    let p = match comparisons {
        1 => p_is(effect.holm),
        _ => format!(
            "{}, adjusted for {comparisons} comparisons",
            p_is(effect.holm)
        ),
    };
    match (effect.is_clear(), effect.thin, pool.faults().len()) {
        (true, ..) => format!("That lead is clear ({p})."),
        (_, true, 1) => format!(
            "The data is too thin to tell them apart: each needs at least {THIN_RUNS} runs."
        ),
        (_, true, _) => format!(
            "The data is too thin to tell them apart: they must differ on at least {THIN_FAULTS} faults."
        ),
        _ if effect.holm < SIGNIFICANT => format!(
            "The test favours it ({p}), but the faults are too few for the interval to exclude 0."
        ),
        _ if effect.a.rank == effect.b.rank => "The data does not tell them apart.".to_owned(),
        _ => format!("That lead could be chance ({p})."),
    }
}

fn against_the_rest(leader: &Row, others: &[Effect]) -> Option<String> {
    let names = |is_clear: bool| {
        let names = others
            .iter()
            .filter(|it| it.is_clear() == is_clear)
            .map(|it| it.b.mention());
        Some(listed(names)).filter(|it| !it.is_empty())
    };
    if others.iter().all(|it| it.thin && !it.is_clear()) {
        return None;
    }
    let leader = leader.mention();
    Some(match (names(true), names(false)) {
        (Some(behind), Some(near)) => {
            format!("The data puts {leader} clearly ahead of {behind}, but not of {near}.")
        }
        (Some(behind), None) => format!("The data puts {leader} clearly ahead of {behind}."),
        (None, Some(near)) => format!("The data does not put {leader} clearly ahead of {near}."),
        (None, None) => return None,
    })
}

/// Of time if both rows were charged it, and otherwise of evaluations.
fn cost(pool: &Pool, effect: &Effect) -> Option<String> {
    let is_charged = [effect.a, effect.b]
        .iter()
        .all(|row| row.runs().all(|it| it.trial.cpu_s.is_some()));
    let (cost, noun) = match is_charged {
        true => (Cost::Time, "CPU time"),
        false => (Cost::Evaluations, "evaluations"),
    };
    let measured = effect
        .on_cost(pool, cost)
        .filter(|_| pool.analysis.style.costs.contains(&cost))?;
    let (dearer, cheaper, ratio) = match measured.ratio? {
        ratio if ratio >= 1.0 => (effect.a, effect.b, ratio),
        ratio => (effect.b, effect.a, 1.0 / ratio),
    };
    (ratio >= NOTABLE_RATIO && measured.shared >= THIN_FAULTS).then(|| {
        let faults = counted(measured.shared, "fault");
        format!("On the {faults} that both mend, a success typically takes {} {} times the {noun} of {}.", dearer.mention(), format::tenths(ratio), cheaper.mention())
    })
}

fn correctness(pool: &Pool, leader: &Row) -> String {
    let tally = leader.tally();
    let mut parts = Vec::new();
    for (criterion, words) in [
        (Criterion::HeldOut, "passes the held-out tests"),
        (Criterion::SameTree, "has the same tree as the fix"),
        (Criterion::Correct, "is correct by tree or label"),
    ] {
        let is_told =
            |it: &&&MeasuredCell| it.successes > 0 && it.runs_meeting(criterion).is_some();
        let told = leader.cells.iter().filter(is_told).count();
        if let Some(count) = tally
            .faults(criterion)
            .filter(|_| told > 0 && (criterion != Criterion::Correct || pool.has_labels()))
        {
            parts.push(
                match Some(told as u64) == tally.faults(Criterion::Plausible) {
                    true => format!("{words} for {count}"),
                    false => {
                        format!("{words} for {count} (of the {told} for which that can be told)")
                    }
                },
            );
        }
    }
    let mended = counted(
        tally.faults(Criterion::Plausible).unwrap_or(0) as usize,
        "fault",
    );
    let start = format!(
        "In some run, {} has a plausible patch for {mended}.",
        leader.mention()
    );
    match parts.split_last() {
        None => format!(
            "{start} Nothing can tell whether these are correct: there is no known fix, held-out test or label."
        ),
        Some((only, [])) => format!("{start} A patch {only}."),
        Some((last, rest)) => format!("{start} A patch {}, and {last}.", rest.join(", ")),
    }
}

fn caveats(inputs: &Inputs) -> Vec<String> {
    let Inputs {
        stored, all, pool, ..
    } = inputs;
    let mut caveats = Vec::from_iter(all.notes.partial.clone());
    if all.cells.len() < stored.cells.len() {
        let rows = |it: &Analysis| it.row_heads().count();
        let (faults, all_faults) = (all.fault_count(), counted(stored.fault_count(), "fault"));
        caveats.push(format!(
            "The style shows {faults} of {all_faults}, and {} of {}.",
            rows(all),
            counted(rows(stored), "row")
        ));
    }
    if pool.rows.is_empty() {
        return caveats;
    }
    if !pool.idle.is_empty() {
        caveats.push(format!(
            "Left out, having searched nothing: {}.",
            listed(&pool.idle)
        ));
    }
    for (count, reason) in [
        (pool.unsearched, "that not every technique has searched"),
        (pool.untold, "on which nothing can tell a success"),
    ] {
        caveats.extend((count > 0).then(|| {
            format!(
                "The ranking leaves out {} {reason}.",
                counted(count, "fault")
            )
        }));
    }
    if pool.faults().len() == 1 {
        caveats.push("There is one fault, so the intervals say nothing of others.".to_owned());
    }
    if pool.rows.len() > MOST_ROWS {
        caveats.push(format!("With over {MOST_ROWS} rows, some pooled views are left out. Choose `rows` in a style to see them."));
    }
    caveats.extend(unequal_limits(pool));
    if pool.has_unequal_runs() {
        caveats.push("Some techniques have more runs than others. That does not raise their success rate, but does raise their count of faults mended.".to_owned());
    }
    let patches = pool
        .rows
        .iter()
        .flat_map(|row| &row.cells)
        .flat_map(|cell| {
            let unjudged = cell.patches.iter().filter(|it| it.patch.is_unjudged());
            unjudged.map(|it| (&cell.fault.id, it.patch.number))
        });
    let unjudged = HashSet::<_>::from_iter(patches).len();
    if unjudged > 0 && pool.told(Criterion::Correct) > 0 {
        caveats.push(format!(
            "Not counted as correct: {} that only a person could judge, having neither the tree of the fix nor a label.",
            counted(unjudged, "distinct patch")
        ));
    }
    caveats.extend(all.notes.charging.map(String::from));
    caveats
}

/// Limits that differ between the rows that heed them, unless the matrix varies them on purpose.
fn unequal_limits(pool: &Pool) -> Vec<String> {
    let axes = pool.analysis.axes();
    let limits = [(Cost::Evaluations, "budget"), (Cost::Time, "max_time")].into_iter();
    let unequal = limits
        .filter(|(_, key)| !axes.contains(key))
        .filter_map(|(cost, key)| {
            let heeds = |row: &&Row| match cost {
                Cost::Evaluations => row.head().planned.counts_evaluations(),
                Cost::Time => row.head().planned.is_timed(),
            };
            let limits = Vec::from_iter(
                pool.rows
                    .iter()
                    .filter(heeds)
                    .map(|it| (it.mention(), it.head().limit(cost))),
            );
            let each = limits.iter().map(|(name, limit)| match limit.is_finite() {
                true => format!("{limit} for {name}"),
                false => format!("none for {name}"),
            });
            (limits.iter().any(|it| it.1 != limits[0].1))
                .then(|| format!("The techniques differ in `{key}`: {}.", listed(each)))
        });
    unequal.collect()
}
