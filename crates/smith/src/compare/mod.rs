//! Running programs on several interpreters, and grouping the ways in which they differ.

mod interpreter;
mod shrink;

use std::collections::BTreeMap;

use regraft_core::Result;
use regraft_sandbox::SandboxedCommand;
use serde::Serialize;

pub use self::interpreter::{Behaviour, Interpreter};
use crate::live::Live;
use crate::pool::Pool;
use crate::program::{self, RandomProgram};
use crate::render;
use crate::rules::{Rules, Size};

/// The result of [`Smith::compare`](crate::Smith::compare).
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Comparison {
    /// How many programs ran.
    pub programs: usize,
    /// On how many the interpreters did not all agree.
    pub differing: usize,
    /// The groups, largest first.
    pub differences: Vec<Difference>,
}

/// The programs on which the same interpreters depart from the first one in the same way.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// Those that depart.
    pub interpreters: Vec<String>,
    /// How they do.
    pub symptom: String,
    /// The numbers of the programs.
    pub programs: Vec<usize>,
    /// The first few of them, shrunk. Those that shrink to the same text are given once.
    pub examples: Vec<Example>,
}

/// A small program on which interpreters differ.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Example {
    /// The file name of the program that it was shrunk from.
    pub origin: String,
    pub source: String,
    /// Each different thing that interpreters do with it, the first one's first.
    pub behaviours: Vec<Behaviour>,
}

/// Who departs from the first interpreter, and how.
type Departure = (Vec<String>, String);

pub(crate) fn compare(
    pool: &Pool,
    rules: &Rules,
    interpreters: &[Interpreter],
    seed: u64,
    count: usize,
    examples: usize,
    progress: impl Fn() + Sync,
) -> Result<Comparison> {
    let found = pool.each(count, |live, number| {
        let source = render::program(&program::generate(rules, live, seed, number)?.0);
        let behaviours = behaviours(pool, interpreters, &source)?;
        progress();
        Ok(departures(&behaviours))
    })?;
    let differing = found.iter().filter(|it| !it.is_empty()).count();
    let mut groups = BTreeMap::<Departure, Vec<usize>>::new();
    for (number, departures) in found.into_iter().enumerate() {
        for departure in departures {
            groups.entry(departure).or_default().push(number);
        }
    }
    let chosen = groups.iter().flat_map(|(departure, numbers)| {
        (numbers.iter().take(examples)).map(move |&number| (departure, number))
    });
    let chosen = Vec::from_iter(chosen);
    if !chosen.is_empty() {
        tracing::info!("Shrinking {} of the programs.", chosen.len());
    }
    let shrunk = pool.each(chosen.len(), |live, position| {
        let ((departing, _), number) = chosen[position];
        example(
            pool,
            rules,
            live,
            interpreters,
            &departing[0],
            (seed, number),
        )
    })?;
    let mut shrunk = shrunk.into_iter();
    let groups = groups.into_iter().map(|(departure, numbers)| {
        let examples = Vec::from_iter(shrunk.by_ref().take(numbers.len().min(examples)));
        (departure, numbers, examples)
    });
    Ok(Comparison {
        programs: count,
        differing,
        differences: regrouped(groups),
    })
}

fn behaviours(pool: &Pool, interpreters: &[Interpreter], source: &str) -> Result<Vec<Behaviour>> {
    let mut sandboxed = SandboxedCommand::new(&pool.sandbox)?;
    let mut behaviours: Vec<Behaviour> = Vec::new();
    for interpreter in interpreters {
        let behaviour = interpreter.run(&mut sandboxed, source)?;
        match behaviours.iter_mut().find(|it| it.agrees_with(&behaviour)) {
            Some(same) => same.interpreters.extend(behaviour.interpreters),
            None => behaviours.push(behaviour),
        }
    }
    Ok(behaviours)
}

/// Shrinks a program while the interpreter called `departing` departs as it did.
fn example(
    pool: &Pool,
    rules: &Rules,
    live: &mut Live,
    interpreters: &[Interpreter],
    departing: &str,
    (seed, number): (u64, usize),
) -> Result<Example> {
    let (statements, _) = program::generate(rules, live, seed, number)?;
    let origin = RandomProgram::new(seed, number, &statements);
    let witness = interpreters.iter().find(|it| it.name == departing);
    let witness = witness.expect("it is one of those that ran");
    let mut sandboxed = SandboxedCommand::new(&pool.sandbox)?;
    let mut symptom = |source: &str| -> Result<Option<String>> {
        let reference = interpreters[0].run(&mut sandboxed, source)?;
        let behaviour = witness.run(&mut sandboxed, source)?;
        Ok((!behaviour.agrees_with(&reference)).then(|| behaviour.symptom(&reference)))
    };
    let source = match symptom(&origin.source)? {
        // It did not happen again, so there is nothing to shrink by.
        None => origin.source,
        first => {
            let steps = rules[Size::Steps] * statements.len();
            let persists = |source: &str| Ok(symptom(source)? == first);
            render::program(&shrink::shrink(statements, live, steps, persists)?)
        }
    };
    Ok(Example {
        origin: origin.name,
        behaviours: behaviours(pool, interpreters, &source)?,
        source,
    })
}

fn departures(behaviours: &[Behaviour]) -> Vec<Departure> {
    let departure = |it: &Behaviour| (it.interpreters.clone(), it.symptom(&behaviours[0]));
    behaviours.iter().skip(1).map(departure).collect()
}

/// In a whole program, one difference can hide another from some interpreters. The small programs
/// show who really departs, so groups whose examples agree on that are filed under it.
fn regrouped(
    groups: impl Iterator<Item = (Departure, Vec<usize>, Vec<Example>)>,
) -> Vec<Difference> {
    let mut merged = BTreeMap::<Departure, (Vec<usize>, Vec<Example>)>::new();
    for (departure, numbers, examples) in groups {
        let has_witness = |(departing, _): &Departure| departing.contains(&departure.0[0]);
        let shown = |example: &Example| {
            departures(&example.behaviours)
                .into_iter()
                .find(has_witness)
        };
        let mut shown = Vec::from_iter(examples.iter().filter_map(shown));
        shown.dedup();
        let agreed = shown.pop().filter(|_| shown.is_empty());
        let (all_numbers, all_examples) = merged.entry(agreed.unwrap_or(departure)).or_default();
        all_numbers.extend(numbers);
        for example in examples {
            if all_examples.iter().all(|it| it.source != example.source) {
                all_examples.push(example);
            }
        }
    }
    let difference = |((interpreters, symptom), (mut programs, examples)): (_, (Vec<_>, _))| {
        programs.sort_unstable();
        programs.dedup();
        Difference {
            interpreters,
            symptom,
            programs,
            examples,
        }
    };
    let mut differences = Vec::from_iter(merged.into_iter().map(difference));
    differences.sort_by_key(|it| std::cmp::Reverse(it.programs.len()));
    differences
}
