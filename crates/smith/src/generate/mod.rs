//! Growing a program, one statement at a time, against the live interpreter.
//!
//! The generator knows which names are bound, because the interpreter tells it after each
//! statement. It never knows what they hold. A block is written `aside`: its statements run as if
//! it had been entered, all of that is undone, and then the whole statement runs.

mod calls;
mod classes;
mod control;
mod expressions;
mod forms;
mod functions;
mod guards;
mod literals;
mod prelude;
mod recording;
mod scope;
mod statements;
#[cfg(test)]
mod tests;

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regraft_core::Result;

pub(crate) use self::recording::RecordedTest;
use self::scope::Scope;
use crate::construct::{Category, Construct};
use crate::fragment::{Fragment, Mode};
use crate::live::{Failure, Live};
use crate::render;
use crate::rules::{Errors, Rules, Size};
use crate::summary::Summary;
use crate::syntax::{Clause, Statement};

/// Rules can allow only statements that never fit. The program then ends early.
const MOST_FRUITLESS_DRAWS: usize = 1000;

/// What the statements are for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    Program,
    /// A module of constants, functions and classes, whose calls leave it unchanged.
    Library,
}

/// What the next statement should use, so that it does not lie idle.
enum FollowUp {
    /// This function, class or object.
    Call(String),
    Builtin(&'static str),
}

pub(crate) struct Generator<'a> {
    rules: &'a Rules,
    purpose: Purpose,
    live: &'a mut Live,
    rng: ChaCha8Rng,
    scope: Scope,
    /// The parameters of each `def` so far, by its number.
    definitions: Vec<Vec<calls::Parameter>>,
    follow_up: Option<FollowUp>,
    statements_left: usize,
    summary: Summary,
}

/// The statements of a block so far.
#[derive(Default)]
struct Block {
    statements: Vec<Statement>,
    /// The loop whose body this is. Each new statement must survive all its turns.
    open_loop: Option<Statement>,
}

impl<'a> Generator<'a> {
    /// Each program has a random stream of its own, so that none depends on another.
    pub(crate) fn new(
        live: &'a mut Live,
        rules: &'a Rules,
        purpose: Purpose,
        (seed, stream): (u64, u64),
    ) -> Self {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        rng.set_stream(stream);
        live.begin(rules);
        Self {
            rules,
            purpose,
            live,
            rng,
            scope: Scope::default(),
            definitions: Vec::new(),
            follow_up: None,
            statements_left: rules.statements,
            summary: Summary::new(),
        }
    }

    /// A program that ends by printing its state, and its counts. None if, run from its start, it
    /// does not reach the state of the live interpreter: only a bug in either should cause that.
    pub(crate) fn program(mut self) -> Result<Option<(Vec<Statement>, Summary)>> {
        let mut statements = self.top_level(Self::any_statement)?;
        let show = |name: &String| Statement::showing(name, Fragment::atom(name)).scaffolding();
        let ending = Vec::from_iter(self.scope.final_names().iter().map(show));
        let state = self.live.conclude(&render::block(&ending, Mode::Plain))?;
        statements.extend(ending);
        let plain = (self.live).afresh(&render::block(&statements, Mode::Plain), 0)?;
        let traced = (self.live).afresh(&render::block(&statements, Mode::Traced), 0)?;
        let is_sound = plain.failure.is_none()
            && plain.output.ends_with(&state.output)
            && plain.output == traced.output;
        self.summary.count_program(&statements, traced.hits);
        Ok(is_sound.then_some((statements, self.summary)))
    }

    fn top_level(
        &mut self,
        mut add: impl FnMut(&mut Self, &mut Block) -> Result<()>,
    ) -> Result<Vec<Statement>> {
        let (mut block, mut fruitless) = (Block::default(), 0);
        while self.statements_left > 0 && fruitless < MOST_FRUITLESS_DRAWS {
            let before = block.statements.len();
            add(self, &mut block)?;
            fruitless = (fruitless + 1) * usize::from(block.statements.len() == before);
        }
        Ok(block.statements)
    }

    /// Adds to a block one statement of a kind that suits the place, unless it is dropped.
    fn any_statement(&mut self, block: &mut Block) -> Result<()> {
        if let Some(follow_up) = self.follow_up.take() {
            return self.add(block, |this| this.using(follow_up));
        }
        let suitable = Construct::all_in(Category::Statement).filter(|&kind| self.suits(kind));
        match self.draw(&Vec::from_iter(suitable)) {
            Some(kind) => self.add(block, |this| this.statement(kind)),
            None => Ok(()),
        }
    }

    /// Makes a statement and runs it. It joins the block unless it is dropped.
    fn add(
        &mut self,
        block: &mut Block,
        make: impl FnOnce(&mut Self) -> Result<Option<Statement>>,
    ) -> Result<()> {
        let left = self.statements_left;
        self.statements_left = left.saturating_sub(1);
        let made = make(self)?;
        self.statements_left = left;
        let Some(mut statement) = made else {
            return Ok(());
        };
        let mut failure = self.attempt(&statement, block)?;
        self.count(&statement, failure.as_ref());
        if failure.as_ref().is_some_and(Failure::is_raised) && self.rules.errors == Errors::Keep {
            statement = reporting_its_error(statement);
            failure = self.attempt(&statement, block)?;
        }
        match failure {
            None => {
                self.statements_left = left.saturating_sub(statement.size());
                block.statements.push(statement);
            }
            Some(_) => self.follow_up = None,
        }
        Ok(())
    }

    fn count(&mut self, statement: &Statement, failure: Option<&Failure>) {
        self.summary.count_generated(statement);
        if let Some(failure) = failure {
            let failures = &mut self.summary.failures;
            *failures.entry(failure.reason().to_owned()).or_default() += 1;
        }
    }

    fn attempt(&mut self, statement: &Statement, block: &Block) -> Result<Option<Failure>> {
        if let Some(mut whole) = block.open_loop.clone() {
            let body = block.statements.iter().chain([statement]);
            whole.last_body().extend(body.cloned());
            let source = render::block(&[whole], Mode::Checked);
            if let Some(failure) = self.live.rehearse(&source)? {
                return Ok(Some(failure));
            }
        }
        self.run(statement)
    }

    fn run(&mut self, statement: &Statement) -> Result<Option<Failure>> {
        let source = render::block(std::slice::from_ref(statement), Mode::Checked);
        let ran = self.live.run(&source)?;
        if ran.failure.is_none() {
            self.scope.learn(&ran.names, statement);
        }
        Ok(ran.failure)
    }

    /// Does `work`, and then undoes its effects on the interpreter and the scope.
    fn aside<T>(&mut self, work: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let scope = self.scope.clone();
        self.live.mark();
        let result = work(self);
        self.live.back();
        self.scope = scope;
        self.follow_up = None;
        result
    }

    /// Draws `count` statements for a block, and a few more while it is empty.
    fn fill(&mut self, block: &mut Block, count: usize) -> Result<()> {
        for draw in 0..count + 3 {
            if block.statements.is_empty() || (draw < count && self.statements_left > 0) {
                self.any_statement(block)?;
            }
        }
        Ok(())
    }

    /// One of `kinds`, by the weights of the rules.
    fn draw(&mut self, kinds: &[Construct]) -> Option<Construct> {
        let drawn = kinds.choose_weighted(&mut self.rng, |&kind| self.rules[kind]);
        drawn.ok().copied()
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        let item = items.choose(&mut self.rng);
        item.expect("tables are not empty").clone()
    }

    fn percent(&mut self, chance: u32) -> bool {
        self.rng.random_ratio(chance, 100)
    }

    fn wants(&mut self, construct: Construct) -> bool {
        self.percent(self.rules[construct])
    }

    fn up_to(&mut self, size: Size) -> usize {
        self.rng.random_range(1..=self.rules[size])
    }
}

fn reporting_its_error(statement: Statement) -> Statement {
    let name = Fragment::atom("_error.__class__.__name__");
    let report = Statement::showing("raised", name).scaffolding();
    Statement::compound([
        Clause::block("try", vec![statement]),
        Clause::block("except Exception as _error", vec![report]),
    ])
    .scaffolding()
}
