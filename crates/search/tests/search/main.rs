//! Searches, judged by a real interpreter.

mod best_first;
mod c;
mod census;
mod equivalence;
mod fitness;
mod minimise;
mod populations;
mod space;
mod strategies;

use std::sync::Arc;

use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointOptions, Program};
use regraft_core::weights::Weights;
use regraft_engine::{Lever, Levers, Machine, PreparedProject};
use regraft_search::{
    Evaluation, Evaluator, FaultyProject, Operator, Options, Protocol, SearchResult, Sides, Space,
    Survey, Task, parameters, strategy_named, stream_for,
};
use regraft_subject::discover;
use tempfile::TempDir;

const TESTS: &str = "\
import unittest
import m
class Test(unittest.TestCase):
    def test_a(self): self.assertEqual(m.a, 1)
    def test_b(self): self.assertEqual(m.b, 1)
";

/// Each of its last two lines fails one test.
const TWO_FAULTS: &str = "a = 1\nb = 1\nc = 1\na = 2\nb = 2\n";
/// Its last line fails one test.
const ONE_FAULT: &str = "a = 1\nb = 1\na = 2\n";
/// No edit can make `a` right.
const HOPELESS: &str = "a = 2\nb = 1\n";

const OPERATORS: [Operator; 3] = [Operator::Delete, Operator::Replace, Operator::Insert];

/// A module, `m.py`, whose tests want `a` and `b` to be 1.
struct Subject {
    program: Arc<Program>,
    task: Task,
    _root: TempDir,
}

impl Subject {
    fn new(source: &str) -> Self {
        Self::on(source, TESTS, 2, Levers::FAST.without(Lever::DiskCache))
    }

    fn on(source: &str, tests: &str, jobs: usize, levers: Levers) -> Self {
        let mut protocol = Protocol {
            survey: Survey::Thorough { must_fail: false },
            ..Protocol::default()
        };
        protocol.localisation.weights = regraft_localise::Weighting::Uniform;
        Self::under(protocol, source, tests, jobs, levers)
    }

    fn under(protocol: Protocol, source: &str, tests: &str, jobs: usize, levers: Levers) -> Self {
        let root = TempDir::new().unwrap();
        std::fs::write(root.path().join("m.py"), source).unwrap();
        std::fs::write(root.path().join("test_m.py"), tests).unwrap();
        let mut project = discover(root.path(), &[], Some("python3"), &[]).unwrap();
        project.tests = regraft_subject::project::Tests::Unittest(vec!["test_m".into()]);
        let machine = Machine::new(jobs, levers).unwrap();
        let faulty = FaultyProject::new(PreparedProject::new(&machine, project).unwrap(), None);
        let task = Task::open(faulty, protocol, Arc::default()).unwrap();
        Self {
            program: task.program().clone().into(),
            task,
            _root: root,
        }
    }

    fn space(&self, operators: &[Operator]) -> Space {
        let weights = Weights::uniform(self.program.points().len());
        Space::new(self.program.clone(), weights, operators, Sides::Before).unwrap()
    }

    fn evaluator(&self, budget: usize) -> Evaluator<'_> {
        Evaluator::new(&self.task, budget).unwrap()
    }

    fn search(
        &self,
        algorithm: &str,
        space: &Space,
        seed: u32,
        budget: usize,
    ) -> (SearchResult, Vec<Evaluation>) {
        search(
            &self.task.with_space(space.clone()),
            algorithm,
            &[],
            &seed.to_string(),
            budget,
        )
    }

    fn patch(&self, text: &str) -> Patch {
        Patch::parse(text, &self.program).unwrap()
    }
}

fn program(source: &str) -> Arc<Program> {
    let file = regraft_core::source::SourceFile {
        path: "m.py".into(),
        bytes: source.into(),
    };
    Arc::new(Program::new(vec![file], Level::Statement, PointOptions::default()).unwrap())
}

fn search(
    task: &Task,
    algorithm: &str,
    settings: &[(&str, &str)],
    stream: &str,
    budget: usize,
) -> (SearchResult, Vec<Evaluation>) {
    let mut options = Options::default();
    for (name, value) in settings {
        let parameter = parameters().into_iter().find(|it| it.name == *name);
        options.set(parameter.unwrap(), value).unwrap();
    }
    let mut evaluator = Evaluator::new(task, budget).unwrap();
    let strategy = strategy_named(algorithm).unwrap();
    let found = strategy.search(task, &options, &mut evaluator, &mut stream_for(stream));
    (found.unwrap(), evaluator.log().to_vec())
}
