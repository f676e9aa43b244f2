//! Libraries, and tests recorded from what their functions do.

use std::collections::HashSet;

use super::prelude::*;
use crate::live::Callee;
use crate::render;

const CONSTANTS: usize = 3;
/// The calls that are tried for each function and class.
const CALLS: usize = 10;
/// The tests that a function or method gets even if they reach no new line.
const USUAL_TESTS: usize = 3;

/// Statements that bind `result`, and its text when they were run.
pub(crate) struct RecordedTest {
    /// The function or method, as part of an identifier.
    pub subject: String,
    pub statements: Vec<Statement>,
    pub expected: String,
}

impl Generator<'_> {
    /// A module's statements, the names that it binds, and its tests.
    pub(crate) fn library(mut self) -> Result<(Vec<Statement>, Vec<String>, Vec<RecordedTest>)> {
        let statements = self.top_level(Self::library_statement)?;
        let (mut tests, mut reached) = (Vec::<RecordedTest>::new(), HashSet::new());
        for callee in self.callees()? {
            for _ in 0..CALLS {
                for (subject, statements) in self.trials(&callee)? {
                    let source = render::block(&statements, Mode::Checked);
                    let Some(seen) = self.live.observe(&source)? else {
                        continue;
                    };
                    let siblings = Vec::from_iter(tests.iter().filter(|it| it.subject == subject));
                    let is_needed = siblings.len() < USUAL_TESTS
                        && siblings.iter().all(|it| it.expected != seen.text);
                    let known = reached.len();
                    reached.extend(seen.lines);
                    if is_needed || reached.len() > known {
                        tests.push(RecordedTest {
                            subject,
                            statements,
                            expected: seen.text,
                        });
                    }
                }
            }
        }
        Ok((statements, self.scope.final_names(), tests))
    }

    fn library_statement(&mut self, block: &mut Block) -> Result<()> {
        if block.statements.len() < CONSTANTS.min(self.rules.statements / 10) {
            return self.add(block, |this| Ok(Some(this.constant())));
        }
        // A class is several times the size of a function.
        let kinds = [Construct::Function, Construct::Function, Construct::Class];
        let kinds = Vec::from_iter(kinds.into_iter().filter(|&kind| self.suits(kind)));
        let kind = self.draw(&kinds).unwrap_or(Construct::Function);
        self.add(block, |this| this.statement(kind))
    }

    /// One call, and a call of each method or closure that its result offers.
    fn trials(&mut self, callee: &Callee) -> Result<Vec<(String, Vec<Statement>)>> {
        let Some(call) = self.call(callee, 0)? else {
            return Ok(Vec::new());
        };
        let binding = |form: &str, value| Statement::simple(Fragment::new(form, [value]));
        let mut trials = vec![(
            callee.path.clone(),
            vec![binding("result = $", call.clone())],
        )];
        let made = binding("it = $", call);
        self.aside(|this| {
            this.run(&made)?;
            for member in this.callees()? {
                if let Some(name) = member.path.strip_prefix("it")
                    && let Some(call) = this.call(&member, 0)?
                {
                    let name = name.trim_matches(['.', '_']);
                    let name = if name.is_empty() { "call" } else { name };
                    let statements = vec![made.clone(), binding("result = $, it", call)];
                    trials.push((format!("{}_{name}", callee.path), statements));
                }
            }
            Ok(trials)
        })
    }
}
