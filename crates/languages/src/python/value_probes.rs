//! Rewrites Python source so that chosen statements first show the agent their variables.

use std::collections::HashMap;

use regraft_core::patch::Variant;
use regraft_core::source::{PointId, Program};
use regraft_core::text::Lines;
use ruff_python_ast::{Expr, Stmt};
use ruff_text_size::Ranged;

use super::blocks::{blocks, is_bare_string, is_future_import};
use super::encoding::parser_text;
use super::parse::parse;
use super::roots::{descendants, roots};
use super::splice::inserted;
use super::terms::{TermId, Terms};

/// The most parts of one statement whose values are recorded, the outer first.
const MOST_PARTS: usize = 48;

/// A program with a probe before each chosen statement.
#[derive(Debug)]
pub struct ValueProbes {
    pub variant: Variant,
    pub terms: Terms,
    /// For each chosen statement, the text and term of its parts.
    pub parts: Vec<Vec<(String, TermId)>>,
}

impl ValueProbes {
    /// A statement's probe has its position in `points` for a number.
    pub fn new(program: &Program, points: &[PointId]) -> Self {
        let mut chosen = vec![HashMap::new(); program.files().len()];
        for (number, &point) in points.iter().enumerate() {
            let point = program.point(point);
            chosen[point.file].insert(point.span.start, number);
        }
        let mut probes = Self {
            variant: Variant::default(),
            terms: Terms::default(),
            parts: vec![Vec::new(); points.len()],
        };
        let files = program.files().iter().zip(&chosen).enumerate();
        let files = files.filter(|(_, (_, chosen))| !chosen.is_empty());
        let files = files.filter_map(|(index, (file, chosen))| {
            Some((index, probes.insert(&file.bytes, chosen)?))
        });
        probes.variant = Variant::new(program.files(), Vec::from_iter(files));
        probes
    }

    fn insert(&mut self, bytes: &[u8], chosen: &HashMap<usize, usize>) -> Option<Vec<u8>> {
        let (parsed, text) = (parse(bytes).ok()?, parser_text(bytes));
        let runs = |it: &&Stmt| !is_bare_string(it) && !is_future_import(it);
        let first = parsed.suite().iter().find(runs)?;
        let newline = str::from_utf8(Lines::new(bytes).newline()).ok()?;
        let separator = if blocks(first).is_empty() {
            "; "
        } else {
            newline
        };
        // In a process without the agent, no probe is ever due.
        let preamble = format!(
            "__import__('builtins').__dict__.setdefault('__regraft_due__', bytes({})){separator}",
            self.parts.len()
        );
        let mut insertions = vec![(first.start().to_usize(), preamble)];
        let call = |number| format!("__regraft_due__[{number}] and __regraft_watch__({number})");
        let mut unseen = Vec::from_iter(parsed.suite());
        while let Some(statement) = unseen.pop() {
            let (start, inner) = (statement.start().to_usize(), blocks(statement));
            if let Some(&number) = chosen
                .get(&start)
                .filter(|_| inner.is_empty() && runs(&statement))
            {
                insertions.push((start, call(number) + "; "));
            }
            let mut previous = None;
            for root in roots(statement) {
                let Some(&number) = chosen.get(&root.statement) else {
                    continue;
                };
                self.add_parts(number, root.expression, &text, bytes);
                // In a header, so that it is passed before each test of a `while` or an `elif`.
                if !inner.is_empty() && previous.replace(number) != Some(number) {
                    let range = root.expression.range().to_std_range();
                    insertions.push((range.start, format!("({} or (", call(number))));
                    insertions.push((range.end, "))".into()));
                }
            }
            unseen.extend(inner.into_iter().flatten());
        }
        Some(inserted(bytes, insertions))
    }

    fn add_parts(&mut self, number: usize, root: &Expr, text: &str, bytes: &[u8]) {
        use Expr::{DictComp, Generator, Lambda, ListComp, SetComp};
        // Within these, a name may mean another variable.
        let shares_scope = |it: &Expr| {
            !matches!(
                it,
                Lambda(_) | Generator(_) | ListComp(_) | SetComp(_) | DictComp(_)
            )
        };
        for part in descendants(root, shares_scope) {
            let spelling = &text[part.range()];
            let parts = &mut self.parts[number];
            if parts.len() < MOST_PARTS
                && !part.is_literal_expr()
                && spelling.as_bytes() == &bytes[part.range().to_std_range()]
                && let Some(term) = self.terms.add(part, text)
            {
                parts.push((spelling.to_owned(), term));
            }
        }
    }
}
