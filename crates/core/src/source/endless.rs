//! Loops that an edit has left without a way out.

use std::ops::Range;

use ruff_python_ast::{Expr, Number, Stmt, StmtFunctionDef, StmtWhile};
use ruff_text_size::Ranged;

use super::blocks::blocks;

/// Stands for `while True`. After so many rounds it sleeps before each, so that the wait for the
/// time limit leaves the processor to other candidates. Tests often replace `time.sleep`.
pub(crate) const SLOWING_HEADER: &str = "for _regraft_round_ in __import__('itertools').chain(\
    b' ' * 20000, __import__('builtins').iter(lambda: __import__('select').select((), (), (), 1), 0))";

/// The `while True` of each loop in `new` that only an unforeseen exception could end. There are
/// none if `old` has such a loop too, since its author then counts on that exception.
pub(super) fn sealed_headers(
    old: &StmtFunctionDef,
    new: &StmtFunctionDef,
    new_text: &str,
) -> Vec<Range<usize>> {
    let suspends = |it: &StmtWhile| new.is_async || new_text[it.range].contains("yield");
    let mut sealed = sealed_loops(&new.body);
    sealed.retain(|it| !suspends(it) && sealed_loops(&old.body).is_empty());
    let header = |it: &StmtWhile| it.start().to_usize()..it.test.end().to_usize();
    sealed.into_iter().map(header).collect()
}

/// In order, without those in inner functions and classes.
fn sealed_loops(block: &[Stmt]) -> Vec<&StmtWhile> {
    let mut found = Vec::new();
    for statement in block.iter().filter(|it| !is_definition(it)) {
        let is_sealed = |it: &&StmtWhile| is_always_true(&it.test) && !has_exit(&it.body, true);
        found.extend(statement.as_while_stmt().filter(is_sealed));
        found.extend(blocks(statement).into_iter().flat_map(sealed_loops));
    }
    found
}

fn is_definition(statement: &Stmt) -> bool {
    matches!(statement, Stmt::FunctionDef(_) | Stmt::ClassDef(_))
}

fn is_always_true(test: &Expr) -> bool {
    match test {
        Expr::BooleanLiteral(it) => it.value,
        Expr::NumberLiteral(it) => matches!(&it.value, Number::Int(number) if *number == 1),
        _ => false,
    }
}

/// `break_counts` is false within an inner loop.
fn has_exit(block: &[Stmt], break_counts: bool) -> bool {
    let mut reached = block.iter().take_while(|it| !it.is_continue_stmt());
    reached.any(|statement| match statement {
        Stmt::Return(_) | Stmt::Raise(_) | Stmt::Assert(_) => true,
        Stmt::Break(_) => break_counts,
        Stmt::For(it) => has_exit(&it.body, false) || has_exit(&it.orelse, break_counts),
        Stmt::While(it) => has_exit(&it.body, false) || has_exit(&it.orelse, break_counts),
        _ if is_definition(statement) => false,
        _ => (blocks(statement).into_iter()).any(|inner| has_exit(inner, break_counts)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::parse::parse;

    fn count(old: &str, new: &str) -> usize {
        let texts = [old, new].map(|body| format!("def f():\n while True:\n  {body}\n"));
        let [old, new] = texts.each_ref().map(|it| parse(it.as_bytes()).unwrap());
        let [old, new] = [&old, &new].map(|it| it.suite()[0].as_function_def_stmt().unwrap());
        sealed_headers(old, new, &texts[1]).len()
    }

    #[test]
    fn only_a_loop_that_has_lost_every_exit_is_sealed() {
        for sealed in [
            "a()",
            "continue\n  break",
            "for a in b: break",
            "def g(): return",
        ] {
            assert_eq!(count("break", sealed), 1, "{sealed}");
            assert_eq!(count("next(a)", sealed), 0, "{sealed}");
        }
        for open in [
            "if a: continue\n  break",
            "for a in b: return",
            "for a in b: pass\n  else: break",
            "try: a()\n  except E: raise",
            "assert a",
            "b = yield",
        ] {
            assert_eq!(count("break", open), 0, "{open}");
        }
    }
}
