//! Rewrites Python source so that it records the lines that it executes.
//!
//! Probes in the text reach every thread and subprocess, and do not compete with a tracer that
//! the tests start themselves.

use std::collections::BTreeSet;

use regraft_core::coverage::FileLines;
use regraft_core::source::SourceFile;
use regraft_core::text::Lines;
use ruff_python_ast::{ExceptHandler, Expr, Stmt};
use ruff_text_size::{Ranged, TextSize};

use super::blocks::{blocks, is_bare_string, is_future_import};
use super::parse::parse;
use super::splice::inserted;

/// Defines `__regraft__`, the array of probes.
const RUNTIME: &[u8] = include_bytes!("probes.py");
/// Lets numba compile functions that hold probes.
const NUMBA_RUNTIME: &[u8] = include_bytes!("numba_probes.py");
/// The probe that compiled code sets. It would be that of line 0 of the first target.
pub const COMPILED: usize = 0;

/// Whether functions of these files, or any that they call, may be compiled by numba.
pub fn may_use_numba(files: &[SourceFile]) -> bool {
    let mentions = |file: &SourceFile| String::from_utf8_lossy(&file.bytes).contains("numba");
    files.iter().filter(|file| file.is_python()).any(mentions)
}

/// The source with its probes, where line `n` sets element `first_probe + n`.
/// A file that is not Python, or cannot be parsed, gets none.
pub fn instrument(
    file: &SourceFile,
    target: usize,
    first_probe: usize,
    with_numba: bool,
) -> (Vec<u8>, FileLines) {
    let mut planter = Planter {
        bytes: &file.bytes,
        lines: Lines::new(&file.bytes),
        first_probe,
        pending: format!(
            "exec(b\"{}\", {{\"arguments\": ({target}, globals())}}); ",
            RUNTIME.escape_ascii()
        ),
        insertions: Vec::new(),
        executable: BTreeSet::new(),
        statements: BTreeSet::new(),
    };
    if with_numba {
        planter.pending += &format!("exec(b\"{}\", {{}}); ", NUMBA_RUNTIME.escape_ascii());
    }
    if file.is_python()
        && let Ok(parsed) = parse(&file.bytes)
    {
        planter.block(parsed.suite(), true);
    }
    let lines = FileLines::new(
        planter.lines.spans().len() as u32,
        planter.statements.into_iter().collect(),
        planter.executable.into_iter().collect(),
    );
    (inserted(&file.bytes, planter.insertions), lines)
}

struct Planter<'a> {
    bytes: &'a [u8],
    lines: Lines,
    first_probe: usize,
    /// Code to go before the next statement's probe.
    pending: String,
    insertions: Vec<(usize, Vec<u8>)>,
    executable: BTreeSet<u32>,
    statements: BTreeSet<u32>,
}

impl Planter<'_> {
    /// The probe for the line that holds `offset`.
    fn probe(&mut self, offset: TextSize, has_code: bool) -> usize {
        let line = self.lines.number_at(offset.to_usize());
        self.executable.insert(line);
        self.statements.extend(has_code.then_some(line));
        self.first_probe + line as usize
    }

    fn block(&mut self, block: &[Stmt], may_have_docstring: bool) {
        for (index, statement) in block.iter().enumerate() {
            let is_docstring = may_have_docstring && index == 0 && is_bare_string(statement);
            if !is_docstring && !is_future_import(statement) {
                self.statement(statement);
            }
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        let start = statement.start();
        let has_code =
            !is_bare_string(statement) && !matches!(statement, Stmt::Global(_) | Stmt::Nonlocal(_));
        let probe = self.probe(start, has_code);
        let pending = std::mem::take(&mut self.pending);
        let mut text = format!("{pending}__regraft__[{probe}] = 1").into_bytes();
        let inner = blocks(statement);
        if inner.is_empty() {
            text.extend_from_slice(b"; ");
        } else {
            let line = &self.lines.spans()[self.lines.index_at(start.to_usize())];
            text.extend_from_slice(self.lines.newline());
            text.extend_from_slice(&self.bytes[line.start..start.to_usize()]);
        }
        self.insertions.push((start.to_usize(), text));
        let opens_scope = matches!(statement, Stmt::FunctionDef(_) | Stmt::ClassDef(_));
        for (index, block) in inner.into_iter().enumerate() {
            match (statement, index.checked_sub(1)) {
                (Stmt::If(it), Some(clause)) => {
                    let clause = &it.elif_else_clauses[clause];
                    (clause.test.iter()).for_each(|test| self.clause(clause.start(), test));
                }
                (Stmt::Try(it), Some(clause)) if clause < it.handlers.len() => {
                    let ExceptHandler::ExceptHandler(handler) = &it.handlers[clause];
                    if let Some(caught) = &handler.type_ {
                        self.clause(handler.start(), caught);
                    } else {
                        let probe = self.probe(handler.start(), true);
                        self.pending = format!("__regraft__[{probe}] = 1; ");
                    }
                }
                _ => {}
            }
            self.block(block, opens_scope);
        }
    }

    /// No statement can stand before `elif` or `except`, so the probe goes in the expression.
    fn clause(&mut self, start: TextSize, expression: &Expr) {
        let probe = self.probe(start, true);
        let before = format!(" __regraft__.__setitem__({probe}, 1) or (");
        let range = expression.range().to_std_range();
        self.insertions.push((range.start, before.into_bytes()));
        self.insertions.push((range.end, b")".to_vec()));
    }
}
