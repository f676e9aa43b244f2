//! A search that a user has written as a Python class.

use regraft_core::patch::Patch;
use regraft_core::source::PointId;
use regraft_core::weights::Weights;
use regraft_core::{Error, Result};
use regraft_localise::{CoverageModel, Formula, TieBreak};
use regraft_search::{Evaluator, Space, Step, Task, stream_for};
use regraft_subject::yaml::Node;
use serde_json::{Value, json};

use super::calls::ask_program;
use super::host::Host;
use super::object::Object;
use super::wire::{Call, Edits, Score, read_patch, text_of, write_patch, write_step};
use crate::context::{Context, Finish, Shortfall};
use crate::offers::Offers;

#[derive(Debug)]
pub struct PythonClass(Object);

impl PythonClass {
    pub(crate) fn read(node: &Node, row: &Node) -> Result<Self> {
        Object::read(node, row).map(Self)
    }

    pub(crate) fn fingerprint(&self) -> String {
        self.0.fingerprint()
    }

    pub(crate) fn secrets(&self) -> &[String] {
        &self.0.grants.variables
    }

    /// Serves its calls until it returns, finds a repair, or has spent what it may.
    pub(crate) fn run(&self, context: &Context, evaluator: &mut Evaluator) -> Result<Finish> {
        let mut host = Host::start(&self.0, "search", context)?;
        let mut problem = Problem {
            task: context.task,
            space: evaluator.space().clone(),
            offers: Offers::new(evaluator),
            evaluator,
        };
        let shortfall = loop {
            let answer = match host.next_call()? {
                None => break Some(Shortfall::OutOfTime),
                Some(Call::Done { .. }) => break None,
                Some(call) => problem.answer(call),
            };
            if answer.is_ok() && problem.offers.is_over(problem.evaluator) {
                break None;
            }
            host.answer(answer)?;
        };
        Ok(Finish {
            shortfall,
            ..problem.offers.finish(problem.evaluator).into()
        })
    }
}

/// The other end of the class's `regraft.Problem`.
struct Problem<'a, 'b> {
    task: &'a Task,
    /// With the weights that the class has set.
    space: Space,
    offers: Offers,
    evaluator: &'a mut Evaluator<'b>,
}

impl Problem<'_, '_> {
    fn answer(&mut self, call: Call) -> Result<Value> {
        let (task, before) = (self.task, self.evaluator.spent());
        let (program, baseline) = (task.program(), task.baseline());
        let path = |file: usize| &program.files()[file].path;
        Ok(match call {
            Call::Tests => json!([baseline.failing(), baseline.passing(), baseline.excluded()]),
            Call::Original => write_step(&self.evaluator.original(), 0),
            Call::Weights => {
                let points = (0..program.points().len()).map(PointId::new);
                Value::from_iter(points.map(|it| self.space.weights().probability(it)))
            }
            Call::SetWeights { weights } => {
                let (given, points) = (weights.len(), program.points().len());
                if given != points {
                    let why = format!("{given} weights for {points} points; give one for each");
                    return Err(Error::Input(why));
                }
                self.space = self.space.clone().with_weights(Weights::new(weights)?)?;
                Value::Null
            }
            Call::Coverage => {
                Value::from_iter(baseline.coverage().tests.iter().map(|(id, lines)| {
                    let lines = lines.iter().map(|it| json!([path(it.file), it.line]));
                    (id.clone(), Value::from_iter(lines))
                }))
            }
            Call::Localise { formula } => {
                let formula = formula.parse::<Formula>();
                let formula = formula.map_err(|it| Error::Input(it.to_string()))?;
                let ranking = task
                    .spectrum(CoverageModel::Executed)
                    .rank(formula, TieBreak::Max);
                Value::from_iter(
                    ranking.entries().iter().map(|it| {
                        json!([path(it.location.file), it.location.line, it.score, it.rank])
                    }),
                )
            }
            Call::Draw { seed } => {
                write_patch(&Patch::from_iter(self.space.draw(&mut stream_for(&seed))))
            }
            Call::Evaluate {
                patches,
                max_failing,
            } => {
                let bound = max_failing.map_or(usize::MAX, |most| most.saturating_add(1));
                let steps = self.score(self.patches(patches)?, bound)?.into_iter();
                Value::from_iter(steps.map(|it| it.map(|it| write_step(&it, before))))
            }
            Call::FirstBetter { patches, than } => {
                let (patches, than) = (self.patches(patches)?, self.step(than)?);
                let better = self.evaluator.first_better(patches, &than)?;
                self.offers.note(&better, self.evaluator);
                json!(better.map(|it| write_step(&it, before)))
            }
            Call::Run { patch } => self.run(&read_patch(patch, program)?)?,
            other => ask_program(other, program)?,
        })
    }

    fn patches(&self, patches: Vec<Edits>) -> Result<Vec<Patch>> {
        let read = |edits| read_patch(edits, self.task.program());
        patches.into_iter().map(read).collect()
    }

    fn step(&self, score: Score) -> Result<Step> {
        let mut step = self.evaluator.original();
        if score.values.len() != step.values.len() {
            let why = "`than` is the score of a problem with other fitnesses";
            return Err(Error::Input(why.into()));
        }
        step.patch = read_patch(score.patch, self.task.program())?;
        step.failing = score.failing.unwrap_or(u32::MAX) as usize;
        step.values = Vec::from_iter(score.values.iter().map(|it| it.unwrap_or(f64::INFINITY)));
        Ok(step)
    }

    fn score(&mut self, patches: Vec<Patch>, bound: usize) -> Result<Vec<Option<Step>>> {
        let steps = self.evaluator.score_each(patches, bound)?;
        self.offers.note(steps.iter().flatten(), self.evaluator);
        Ok(steps)
    }

    /// It is an evaluation like any other, or the tests could be run for nothing.
    fn run(&mut self, patch: &Patch) -> Result<Value> {
        self.score(vec![patch.clone()], 1)?;
        let outcome = self.task.engine()?.run(&patch.apply(self.task.program()))?;
        let tests =
            (outcome.tests.iter()).map(|it| json!([it.id, it.status, it.seconds, it.error]));
        Ok(json!([
            outcome.passed(),
            outcome.ending,
            outcome.message,
            Vec::from_iter(tests),
            outcome.seconds,
            text_of(&outcome.output),
            outcome.values,
            outcome.peak_memory,
        ]))
    }
}
