//! Branches, loops and `try`.

use super::guards::Aim;
use super::prelude::*;
use super::statements::assign;
use crate::live::Failure;

const EXCEPTIONS: [&str; 5] = [
    "ValueError",
    "KeyError",
    "TypeError",
    "IndexError",
    "ZeroDivisionError",
];

impl Generator<'_> {
    /// A block of up to `most` statements, written as if it had been entered.
    fn branch(&mut self, most: usize) -> Result<Vec<Statement>> {
        self.aside(|this| this.nested(Block::default(), most))
    }

    fn nested(&mut self, mut block: Block, most: usize) -> Result<Vec<Statement>> {
        self.scope.nesting += 1;
        let count = self.up_to(Size::Block).min(most);
        self.fill(&mut block, count)?;
        self.scope.nesting -= 1;
        Ok(block.statements)
    }

    pub(super) fn conditional_statement(&mut self) -> Result<Statement> {
        let mut clauses = Vec::new();
        for (keyword, chance) in [("if", 100), ("elif", 20)] {
            if self.percent(chance) {
                let test = self.condition(Aim::Value)?;
                let head = Fragment::new(format!("{keyword} $"), [test]).tagged(Construct::If);
                clauses.push(Clause::new(Role::Block, head, self.branch(usize::MAX)?));
            }
        }
        if self.percent(55) {
            let head = Fragment::atom("else").tagged(Construct::If);
            clauses.push(Clause::new(Role::Block, head, self.branch(2)?));
        }
        Ok(Statement::compound(clauses))
    }

    /// The counter goes up first, so `continue` cannot skip it, and nothing else assigns to it.
    pub(super) fn while_loop(&mut self) -> Result<Statement> {
        let counter = format!("{}{}", self.scope.prefixes().counter, self.scope.loops);
        let (turns, test) = (self.up_to(Size::Iterations), self.condition(Aim::Truth)?);
        let head = Fragment::new(format!("while {counter} < {turns} and $"), [test]);
        let start = Fragment::atom(format!("{counter} = 0"));
        let count = Statement::simple(Fragment::atom(format!("{counter} += 1"))).scaffolding();
        let empty = Statement::compound([
            Clause::new(Role::Simple, start, Vec::new()),
            Clause::new(Role::Loop, head.tagged(Construct::While), vec![count]),
        ]);
        self.with_body(empty, |this| {
            this.bind(vec![(counter, Fragment::atom("1"))])
        })
    }

    pub(super) fn for_loop(&mut self) -> Result<Option<Statement>> {
        let (prefix, first) = (self.scope.prefixes().item, 2 * self.scope.loops);
        let names = [first, first + 1].map(|number| format!("{prefix}{number}"));
        let depth = self.up_to(Size::Expression) - 1;
        let Some(head) = self.iteration(names.clone(), depth)? else {
            return Ok(None);
        };
        let head = head.tagged(Construct::For);
        let empty = Statement::line(Role::Loop, head.clone());
        let whole = self.with_body(empty, |this| {
            this.take_first_turn(&head)?;
            this.scope.favour(&names);
            Ok(())
        });
        whole.map(Some)
    }

    /// Gives a loop its body, and at times an `else`.
    fn with_body(
        &mut self,
        mut whole: Statement,
        enter: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<Statement> {
        let body = self.aside(|this| {
            enter(this)?;
            this.scope.loops += 1;
            let block = Block {
                statements: Vec::new(),
                open_loop: Some(whole.clone()),
            };
            this.nested(block, usize::MAX)
        })?;
        whole.last_body().extend(body);
        if self.percent(12) {
            let otherwise = self.aside(|this| {
                this.run(&whole)?;
                this.nested(Block::default(), 1)
            })?;
            whole.clauses.push(Clause::block("else", otherwise));
        }
        Ok(whole)
    }

    pub(super) fn jump(&mut self) -> Result<Statement> {
        let head = Fragment::new("if $", [self.condition(Aim::Value)?]);
        let (role, line) = if self.scope.loops > 0 && (self.scope.level() == 0 || self.percent(80))
        {
            let keyword = self.one_of(&["break", "continue"]);
            (Role::Jump, Fragment::atom(keyword))
        } else {
            let value = self.any_expression()?;
            (Role::Return, Fragment::new("return $", [value]))
        };
        let jump = Statement::line(role, line.tagged(Construct::Jump));
        // It runs only as part of the `if`.
        self.summary.count_generated(&jump);
        Ok(Statement::headed(Role::Block, head, vec![jump]))
    }

    /// The body ends in a statement that may well raise. The handler is for what it did raise.
    pub(super) fn try_statement(&mut self) -> Result<Statement> {
        let (body, raised, handler) = self.aside(|this| {
            let mut body = this.nested(Block::default(), 2)?;
            let hazard = this.hazard()?;
            let failure = this.run(&hazard)?;
            this.count(&hazard, failure.as_ref().filter(|it| !it.is_raised()));
            let raised = match failure {
                Some(Failure::Refused(_)) => None,
                Some(Failure::Raised(name)) => Some(name),
                None => Some(this.one_of(&EXCEPTIONS).to_owned()),
            };
            body.extend(raised.is_some().then_some(hazard));
            Ok((body, raised, this.branch(2)?))
        })?;
        let raised = raised.unwrap_or("Exception".to_owned());
        let other = self.one_of(&EXCEPTIONS);
        let caught = match self.one_of(&["alone", "alone", "with another", "by its base"]) {
            "with another" if other != raised => format!("({other}, {raised})"),
            "by its base" => "Exception".to_owned(),
            _ => raised,
        };
        let mut whole = Statement::compound([
            Clause::new(
                Role::Block,
                Fragment::atom("try").tagged(Construct::Try),
                body,
            ),
            Clause::block(&format!("except {caught}"), handler),
        ]);
        for (keyword, chance) in [("else", 15), ("finally", 25)] {
            if self.percent(chance) {
                let body = self.aside(|this| {
                    this.run(&whole)?;
                    // Before Python 3.8, `continue` is not allowed there.
                    this.scope.is_in_finally |= keyword == "finally";
                    this.nested(Block::default(), 1)
                })?;
                whole.clauses.push(Clause::block(keyword, body));
            }
        }
        Ok(whole)
    }

    fn hazard(&mut self) -> Result<Statement> {
        let (kind, forms) = self.one_of(&[
            (Construct::Arithmetic, forms::ARITHMETIC),
            (Construct::Subscript, forms::SUBSCRIPT),
            (Construct::Builtin, forms::BUILTIN),
        ]);
        if self.rules[kind] > 0 && self.percent(80) {
            self.scope.is_reckless = true;
            let value = self.complete_any(forms, 0, Aim::Value)?;
            self.scope.is_reckless = false;
            if let Some(value) = value {
                let target = Fragment::atom(self.new_variable());
                return Ok(assign(target, value.tagged(kind)));
            }
        }
        let form = format!("raise {}($)", self.one_of(&EXCEPTIONS));
        Ok(Statement::simple(Fragment::new(
            form,
            [self.expression(1)?],
        )))
    }
}
