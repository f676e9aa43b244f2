//! How many fixes the search can make, which kinds it cannot, and how early each ranker has them.

use std::collections::BTreeMap;

use anyhow::Result;
use rayon::prelude::*;
use regraft_rewrite::{Model, Surroundings, rankers};

use crate::corpus::{Fix, Repository};
use crate::difference::Difference;
use crate::kind::kind;
use crate::offer::{Group, Offer};

const TOPS: [f64; 4] = [1.0, 10.0, 100.0, 1000.0];

struct Outcome<'a> {
    kind: &'static str,
    has_tests: bool,
    /// That of a proposal which is the fix.
    rule: Option<&'static str>,
    /// By each ranker, if it is in reach.
    ranks: Vec<(&'a str, Rank)>,
}

/// How many other proposals come before the fix, and how many are as likely.
#[derive(Clone, Copy)]
struct Rank {
    before: f64,
    tied: f64,
}

impl Rank {
    fn chance_of_top(self, top: f64) -> f64 {
        ((top - self.before) / (self.tied + 1.0)).clamp(0.0, 1.0)
    }
}

/// Prints Markdown tables. `models` are ranked beside the built-in rankers. With `list`, each fix is
/// named first, with its kind and the rule that makes it.
pub(crate) fn print(
    repositories: &[Repository],
    models: &[(&str, Model)],
    list: bool,
) -> Result<()> {
    let mut outcomes = Vec::new();
    for repository in repositories {
        let fixes = repository.read()?;
        let own: Vec<_> = fixes.par_iter().map(|it| outcome(it, models)).collect();
        for (fix, outcome) in fixes.iter().zip(own) {
            if let Some(Outcome { kind, rule, .. }) = outcome.as_ref().filter(|_| list) {
                println!(
                    "{}\t{}\t{kind}\t{}",
                    repository.name,
                    fix.commit,
                    rule.unwrap_or("")
                );
            }
            outcomes.extend(outcome);
        }
    }
    println!(
        "{} fixes of {} repositories\n",
        outcomes.len(),
        repositories.len()
    );
    print_kinds(&outcomes);
    print_ranks("All fixes in reach", outcomes.iter());
    print_ranks(
        "Those that came with a test",
        outcomes.iter().filter(|it| it.has_tests),
    );
    Ok(())
}

fn outcome<'a>(fix: &Fix, models: &[(&'a str, Model)]) -> Option<Outcome<'a>> {
    let difference = Difference::of(fix)?;
    let offer = Offer::new(fix, &difference)?;
    let rule = offer.fixes().next().map(|it| it.features.rule);
    let mut ranks = Vec::new();
    if rule.is_some() {
        for ranker in rankers() {
            let chances = |it: &Group| ranker.chances(&offer.rewrites, it.target, &it.proposals);
            ranks.push((ranker.name(), rank(&offer, chances)));
        }
        for (name, model) in models {
            let chances = |it: &Group| match Surroundings::new(&offer.rewrites, it.target) {
                Some(surroundings) => model.chances(&surroundings, &it.proposals),
                None => Vec::new(),
            };
            ranks.push((name, rank(&offer, chances)));
        }
    }
    Some(Outcome {
        kind: kind(&difference),
        has_tests: !fix.tests.is_empty(),
        rule,
        ranks,
    })
}

fn rank(offer: &Offer, chances: impl Fn(&Group) -> Vec<f64>) -> Rank {
    let scored = offer
        .groups
        .iter()
        .flat_map(|it| chances(it).into_iter().zip(&it.is_fix));
    let (fixes, others): (Vec<_>, Vec<_>) = scored.partition(|it| *it.1);
    let best = fixes.iter().map(|it| it.0).fold(0.0, f64::max);
    Rank {
        before: others.iter().filter(|it| it.0 > best).count() as f64,
        tied: others.iter().filter(|it| it.0 == best).count() as f64,
    }
}

fn print_kinds(outcomes: &[Outcome]) {
    let mut kinds = BTreeMap::<_, [usize; 2]>::new();
    for outcome in outcomes {
        for kind in [outcome.kind, "**All**"] {
            let [all, reached] = kinds.entry(kind).or_default();
            *all += 1;
            *reached += usize::from(outcome.rule.is_some());
        }
    }
    let mut kinds = Vec::from_iter(kinds);
    kinds.sort_by_key(|(_, [all, reached])| std::cmp::Reverse(all - reached));
    println!("| Kind of fix | Fixes | In reach | Share |\n|---|--:|--:|--:|");
    for (kind, [all, reached]) in kinds {
        let share = 100.0 * reached as f64 / all as f64;
        println!("| {kind} | {all} | {reached} | {share:.1}% |");
    }
}

fn print_ranks<'a>(title: &str, outcomes: impl Iterator<Item = &'a Outcome<'a>>) {
    let mut ranks = BTreeMap::<_, Vec<_>>::new();
    for &(ranker, rank) in outcomes.flat_map(|it| &it.ranks) {
        ranks.entry(ranker).or_default().push(rank);
    }
    println!("\n| {title} | Fixes | Top 1 | Top 10 | Top 100 | Top 1,000 |");
    println!("|---|--:|--:|--:|--:|--:|");
    for (ranker, ranks) in ranks {
        let shares = TOPS.map(|top| {
            let within: f64 = ranks.iter().map(|it| it.chance_of_top(top)).sum();
            format!("{:.1}%", 100.0 * within / ranks.len() as f64)
        });
        println!("| `{ranker}` | {} | {} |", ranks.len(), shares.join(" | "));
    }
}
