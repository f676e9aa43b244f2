//! Making a program small while a difference persists.
//!
//! Every smaller program must first pass the live interpreter's checks. Otherwise shrinking would
//! drift to one that loops, or that prints an address and so differs everywhere.

use std::collections::HashSet;

use regraft_core::Result;

use crate::fragment::{Fragment, Hole, Mode, holes};
use crate::live::{Live, Outcome};
use crate::render;
use crate::syntax::Statement;

/// A value with a longer literal is clearer as the expression that made it.
const LONGEST_LITERAL: usize = 100;

pub(super) fn shrink(
    program: Vec<Statement>,
    live: &mut Live,
    steps: usize,
    persists: impl FnMut(&str) -> Result<bool>,
) -> Result<Vec<Statement>> {
    let mut shrinker = Shrinker {
        seen: HashSet::from([render::program(&program)]),
        program,
        live,
        steps,
        persists,
    };
    loop {
        let before = shrinker.program.clone();
        shrinker.delete_statements()?;
        shrinker.open_blocks()?;
        shrinker.simplify_expressions()?;
        if shrinker.program == before {
            shrinker.print_plainly()?;
            return Ok(shrinker.program);
        }
    }
}

struct Shrinker<'a, Persists> {
    program: Vec<Statement>,
    /// The text of every program tried. None is tried twice, so shrinking ends.
    seen: HashSet<String>,
    live: &'a mut Live,
    steps: usize,
    persists: Persists,
}

impl<Persists: FnMut(&str) -> Result<bool>> Shrinker<'_, Persists> {
    fn run_checked(&mut self, program: &[Statement]) -> Result<Outcome> {
        (self.live).afresh(&render::block(program, Mode::Checked), self.steps)
    }

    /// Keeps a change if the program stays sound and the difference persists.
    fn try_change(&mut self, change: impl FnOnce(&mut Vec<Statement>)) -> Result<bool> {
        let mut changed = self.program.clone();
        change(&mut changed);
        let source = render::program(&changed);
        let is_better = self.seen.insert(source.clone())
            && self.run_checked(&changed)?.failure.is_none()
            && self.live.afresh(&source, 0)?.failure.is_none()
            && (self.persists)(&source)?;
        if is_better {
            self.program = changed;
        }
        Ok(is_better)
    }

    /// From the end of each block, as later statements need earlier ones: halves first, then less.
    fn delete_statements(&mut self) -> Result<()> {
        for number in 0.. {
            let Some(mut run) = block(&mut self.program, number).map(|it| it.len()) else {
                break;
            };
            while run > 0 {
                let mut end = block(&mut self.program, number).map_or(0, |it| it.len());
                while end > 0 {
                    let start = end.saturating_sub(run);
                    self.change_block(number, |block| drop(block.drain(start..end)))?;
                    end = start;
                }
                run /= 2;
            }
        }
        Ok(())
    }

    /// Puts one of a statement's blocks in its place, or takes a clause from it.
    fn open_blocks(&mut self) -> Result<()> {
        for number in 0.. {
            let Some(statements) = block(&mut self.program, number).cloned() else {
                break;
            };
            for (position, statement) in statements.into_iter().enumerate().rev() {
                for (index, clause) in statement.clauses.into_iter().enumerate().rev() {
                    let open =
                        |block: &mut Vec<_>| drop(block.splice(position..=position, clause.body));
                    if self.change_block(number, open)? {
                        break;
                    }
                    if index > 0 {
                        self.change_block(number, |it| drop(it[position].clauses.remove(index)))?;
                    }
                }
            }
        }
        Ok(())
    }

    fn change_block(
        &mut self,
        number: usize,
        change: impl FnOnce(&mut Vec<Statement>),
    ) -> Result<bool> {
        self.try_change(|program| change(block(program, number).expect("it was just seen")))
    }

    /// Tries each expression as the whole program, then its value or an operand in its place.
    fn simplify_expressions(&mut self) -> Result<()> {
        let mut number = 0;
        while let Some(expression) = operand(&mut self.program, number).cloned() {
            let alone = vec![Statement::showing("value", expression.clone())];
            let is_shorter = |program: &[Statement]| {
                let length = |it| render::block(it, Mode::Plain).len();
                length(&alone) < length(program)
            };
            if is_shorter(&self.program) && self.try_change(|program| *program = alone)? {
                number = 0;
                continue;
            }
            let literal = self.value_of(number, &expression)?;
            for simpler in expression.operands.into_iter().chain(literal) {
                if self.try_change(|program| replace(program, number, simpler))? {
                    break;
                }
            }
            number += 1;
        }
        Ok(())
    }

    /// A literal for the first value that an expression takes, which frees it from what made that.
    fn value_of(&mut self, number: usize, expression: &Fragment) -> Result<Option<Fragment>> {
        let mut noting = self.program.clone();
        let noted = Fragment::new("_note($)", [expression.clone()]);
        replace(&mut noting, number, noted);
        let first = self.run_checked(&noting)?.notes.into_iter().next();
        Ok((first.filter(|it| it.len() <= LONGEST_LITERAL)).map(Fragment::atom))
    }

    /// Without the printer, a small program is small indeed.
    fn print_plainly(&mut self) -> Result<bool> {
        self.try_change(|program| {
            for number in 0.. {
                let Some(block) = block(program, number) else {
                    break;
                };
                let heads = block.iter_mut().map(|it| &mut it.clauses[0].head);
                for head in heads.filter(|head| head.form.starts_with("_show(")) {
                    head.form = "print($plain)".to_owned();
                }
            }
        })
    }
}

/// The block of this number, counting the program as 0 and going down the page.
fn block(program: &mut Vec<Statement>, number: usize) -> Option<&mut Vec<Statement>> {
    let mut waiting = vec![program];
    for _ in 0..number {
        let clauses = waiting.pop()?.iter_mut().flat_map(|it| &mut it.clauses);
        let bodies = clauses.map(|clause| &mut clause.body);
        waiting.extend(bodies.filter(|body| !body.is_empty()).rev());
    }
    waiting.pop()
}

/// The operand of this number, each counted before those in it. Targets are not operands.
fn operand(program: &mut [Statement], number: usize) -> Option<&mut Fragment> {
    fn within(fragment: &mut Fragment) -> impl DoubleEndedIterator<Item = &mut Fragment> {
        let first = holes(&fragment.form).0.first().map(|&(_, hole)| hole);
        let has_target = matches!(first, Some(Hole::Target | Hole::Changed));
        fragment.operands.iter_mut().skip(usize::from(has_target))
    }
    let (mut blocks, mut waiting) = (vec![program], Vec::new());
    while let Some(block) = blocks.pop() {
        for clause in block.iter_mut().flat_map(|it| &mut it.clauses) {
            waiting.extend(within(&mut clause.head));
            blocks.push(&mut clause.body);
        }
    }
    for _ in 0..number {
        let next = waiting.pop()?;
        waiting.extend(within(next).rev());
    }
    waiting.pop()
}

fn replace(program: &mut [Statement], number: usize, replacement: Fragment) {
    *operand(program, number).expect("it was just seen") = replacement;
}
