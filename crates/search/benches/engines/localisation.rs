//! Where each way of localising ranks a fault's true statement, and how long it takes.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;
use regraft_core::source::{Level, PointId};
use regraft_core::weights::Weights;
use regraft_engine::{Machine, PreparedProject};
use regraft_localise::{
    CoverageModel, Formula, MutationMethod, TieBreak, Weighting, weights_from_ranks,
};
use regraft_search::{FaultyProject, Protocol, Survey, Task, rank_by_mutants};
use regraft_subject::{Fault, locate};

use crate::fast_and_cold;
use crate::workload::JOBS;

/// Prints a row of CSV for each method: the fault, the method, the rank and the seconds. A later
/// method may use verdicts of an earlier one, so the seconds are counted from the first.
pub(crate) fn run(path: &Path) -> Result<()> {
    let fault = Fault::load(path)?;
    let sound = fault.subject().prepare(None)?;
    let faulty = fault.apply(&sound)?;
    let true_lines = locate(&sound.targets, &faulty.targets);
    let project = PreparedProject::new(&Machine::new(JOBS, fast_and_cold())?, faulty)?;
    let mut protocol = Protocol {
        level: Some(Level::Statement),
        survey: Survey::quick(None, f64::INFINITY, Vec::new()),
        ..Protocol::default()
    };
    protocol.localisation.weights = Weighting::Suspects;
    let task = Task::open(FaultyProject::new(project, None), protocol, Arc::default())?;
    let (program, started) = (task.program(), Instant::now());
    let true_lines = Vec::from_iter(true_lines.iter().map(|&it| program.statement_line(it)));
    let print = |method: &str, weights: &Weights| {
        let points = program.points().iter().enumerate();
        let all =
            Vec::from_iter(points.map(|(at, it)| (it, weights.probability(PointId::new(at)))));
        let own = all.iter().filter(|(point, _)| {
            (true_lines.iter()).any(|it| it.file == point.file && it.line == point.first_line)
        });
        let best = own.map(|it| it.1).fold(0.0, f64::max);
        let above = all.iter().filter(|it| it.1 > best).count() as f64;
        let tied = all.iter().filter(|it| it.1 == best).count() as f64;
        let (rank, seconds) = (above + (tied + 1.0) / 2.0, started.elapsed().as_secs_f64());
        println!("{},{method},{rank},{seconds:.1}", fault.id());
    };
    print("suspects", &task.focus().weights);
    let prior = (task.spectrum(CoverageModel::default())).rank(Formula::default(), TieBreak::Max);
    (weights_from_ranks(program, &prior).iter()).for_each(|it| print("ochiai", it));
    use MutationMethod::{Metallaxis, Muse, Switching};
    for method in [Switching, Metallaxis, Muse] {
        let ranking = rank_by_mutants(&task, method, &prior, TieBreak::Max)?;
        (weights_from_ranks(program, &ranking).iter())
            .for_each(|it| print(&method.to_string(), it));
    }
    Ok(())
}
