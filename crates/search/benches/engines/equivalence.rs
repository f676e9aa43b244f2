//! Counts test executions with test-equivalence and without, on all of some statements' candidates.

use anyhow::Result;
use regraft_core::patch::{Patch, Place};
use regraft_core::source::{Level, PointId};
use regraft_engine::{Decider, Lever, Levers, Verdict};
use regraft_rewrite::{RewriteCandidate, Rewrites, Usage};

use crate::fast_and_cold;
use crate::meter::measure;
use crate::workload::Workload;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many of the most suspicious statements to take, of those that have such candidates
    #[arg(long, default_value_t = 5)]
    statements: usize,
    /// Which candidates to judge
    #[arg(
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "conditions,guards,values"
    )]
    kinds: Vec<Kind>,
    /// Judge them without sharing too, which takes far longer, and compare the verdicts
    #[arg(long)]
    compare: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Kind {
    /// Changed, tightened and loosened conditions
    Conditions,
    /// An `if` around a statement
    Guards,
    /// Changes to right-hand sides, returned values and calls
    Values,
}

impl Kind {
    fn of(candidate: &RewriteCandidate) -> Option<Self> {
        match (candidate.place(), candidate.root_usage) {
            (Place::Guard, _) => Some(Self::Guards),
            (Place::Part { .. }, Usage::Truth) => Some(Self::Conditions),
            (Place::Part { .. }, Usage::Value) => Some(Self::Values),
            _ => None,
        }
    }
}

/// Prints a row for each kind, and returns the number of candidates that only one run accepts.
pub(crate) fn run(workload: &Workload, args: &Args) -> Result<usize> {
    let space = workload.space(Level::Expression)?;
    let rewrites = space.rewrites();
    let suspects = workload.suspects(space.program());
    println!(
        "| Fault | Kind | Question | Candidates | Accepted | Inherited | Executions \
         | Candidates an execution | The same in rejecting | CPU ms each | Executions unshared |"
    );
    println!("|---|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let questions = [("fewer fail", workload.bound()), ("none fails", 1)];
    let (questions, mut disagreements) = (&questions[..workload.bound().min(2)], 0);
    for (&kind, &(question, bound)) in args
        .kinds
        .iter()
        .flat_map(|kind| questions.iter().map(move |it| (kind, it)))
    {
        let patches = patches(rewrites, &suspects, kind, args.statements);
        if patches.is_empty() {
            continue;
        }
        let judge = |levers: Levers| -> Result<_> {
            let engine = workload.engine(levers)?;
            engine.register_siblings(rewrites.clone());
            let variants = patches.iter().map(|patch| patch.apply(space.program()));
            let (verdicts, cost) = measure(|| engine.judge_each(variants, bound));
            let each = 1000.0 * cost.processor_seconds / patches.len() as f64;
            Ok((verdicts?, engine.executions(), each))
        };
        let (with, executions, milliseconds) = judge(fast_and_cold())?;
        let unshared = args
            .compare
            .then(|| judge(fast_and_cold().without(Lever::Equivalence)));
        let unshared = unshared.transpose()?;
        let without = unshared.iter().flat_map(|it| &it.0);
        let pairs = patches.iter().zip(with.iter().zip(without));
        for (patch, _) in pairs.filter(|(_, (a, b))| a.is_below(bound) != b.is_below(bound)) {
            eprintln!("disagreement: {}", patch.to_text(space.program()));
            disagreements += 1;
        }
        let count = |is: &dyn Fn(&Verdict) -> bool| with.iter().filter(|it| is(it)).count();
        let accepted = count(&|it| it.is_below(bound));
        // Whatever the levers, each accepted candidate runs the whole suite on `plain`.
        let rejecting = executions as f64 - (accepted * workload.tests()) as f64;
        println!(
            "| {} | {kind:?} | {question} | {} | {accepted} | {} | {executions} | {:.1} | {:.1} \
             | {milliseconds:.1} | {} |",
            workload.name,
            patches.len(),
            count(&|it| it.decider() == Decider::Lever(Lever::Equivalence)),
            patches.len() as f64 / executions as f64,
            patches.len() as f64 / rejecting,
            unshared.map_or(String::new(), |it| it.1.to_string()),
        );
    }
    Ok(disagreements)
}

fn patches(rewrites: &Rewrites, suspects: &[PointId], kind: Kind, statements: usize) -> Vec<Patch> {
    let of_statement = |&point| {
        let candidates = rewrites.candidates(point).iter();
        let wanted = candidates.filter(|it| Kind::of(it) == Some(kind));
        Vec::from_iter(wanted.map(|it| Patch::from_iter([it.edit()])))
    };
    let lists = suspects
        .iter()
        .map(of_statement)
        .filter(|it| !it.is_empty());
    lists.take(statements).flatten().collect()
}
