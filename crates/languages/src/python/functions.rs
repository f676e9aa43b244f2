//! The functions of a file that are not inside another, each of which compiles by itself.

use std::collections::HashMap;
use std::ops::Range;

use regraft_core::text::Lines;
use ruff_python_ast::visitor::{Visitor, walk_expr};
use ruff_python_ast::{Expr, ExprContext, Stmt, StmtFunctionDef};
use ruff_text_size::Ranged;

use super::blocks::{blocks, is_future_import};

/// A function that is not inside another.
#[derive(Debug)]
pub(super) struct Outermost {
    /// The block and the position in it, at each depth.
    pub path: Vec<(usize, usize)>,
    pub start: usize,
    end: usize,
    /// Its whole lines, with the blank lines and comments that follow.
    pub lines: Range<usize>,
    /// A line for the `__future__` imports and one for each statement around it. These give it
    /// its indentation, qualified name and private names.
    context: Vec<String>,
}

/// A variant less the bodies of the functions that it leaves alone. It compiles if the variant does,
/// and to the same code once the original's functions are put back.
#[derive(Debug, serde::Serialize)]
pub struct Outline {
    pub source: String,
    /// The name of each of those, and its first line in the original and in the variant.
    kept: Vec<(String, u32, u32)>,
}

/// A parsed text.
#[derive(Clone, Copy)]
pub(super) struct Parsed<'a> {
    pub text: &'a str,
    pub lines: &'a Lines,
    pub body: &'a [Stmt],
}

impl<'a> Parsed<'a> {
    pub(super) fn line_start(self, offset: usize) -> usize {
        let line = self.lines.spans().get(self.lines.index_at(offset));
        line.map_or(0, |line| line.start.min(offset))
    }

    /// In the order of the text.
    pub(super) fn functions(self) -> Vec<Outermost> {
        let features: Vec<_> = (self.body.iter().filter(|it| is_future_import(it)))
            .filter_map(Stmt::as_import_from_stmt)
            .flat_map(|import| &import.names)
            .map(|alias| alias.name.as_str())
            .collect();
        let future = format!("from __future__ import {}", features.join(", "));
        let context = Vec::from_iter((!features.is_empty()).then_some(future));
        let mut found = Vec::new();
        let mut unseen = vec![(self.body, 0, Vec::new(), context)];
        while let Some((block, number, path, context)) = unseen.pop() {
            for (position, statement) in block.iter().enumerate() {
                let start = statement.start().to_usize();
                let path = [&path[..], &[(number, position)]].concat();
                let indent = &self.text[self.line_start(start)..start];
                let header = match statement {
                    Stmt::FunctionDef(_) => {
                        found.push(Outermost {
                            path,
                            start,
                            end: statement.end().to_usize(),
                            lines: self.line_start(start)..self.next_code(statement),
                            context: context.clone(),
                        });
                        continue;
                    }
                    Stmt::ClassDef(class) if class.type_params.is_some() => continue,
                    Stmt::ClassDef(class) => format!("{indent}class {}:", class.name),
                    _ => format!("{indent}if 1:"),
                };
                for (number, inner) in blocks(statement).into_iter().enumerate() {
                    let context = [&context[..], std::slice::from_ref(&header)].concat();
                    unseen.push((inner, number, path.clone(), context));
                }
            }
        }
        found.sort_by_key(|function| function.start);
        found
    }

    /// The start of the first line after `statement` that is neither blank nor a comment.
    fn next_code(self, statement: &Stmt) -> usize {
        let later = &self.lines.spans()[self.lines.index_at(statement.end().to_usize()) + 1..];
        let is_code = |line: &&Range<usize>| {
            let line = self.text[(*line).clone()].trim_start();
            !line.is_empty() && !line.starts_with('#')
        };
        later
            .iter()
            .find(is_code)
            .map_or(self.text.len(), |line| line.start)
    }

    fn definition(self, function: &Outermost) -> Option<&'a StmtFunctionDef> {
        let top = &self.body[function.path[0].1];
        let steps = function.path[1..].iter();
        let found = steps.fold(top, |outer, &(block, at)| &blocks(outer)[block][at]);
        found.as_function_def_stmt()
    }

    /// Of this text as a variant of `original`, whose `functions` are given.
    pub(super) fn outline(
        self,
        original: Self,
        functions: &[Outermost],
        version: (u32, u32),
    ) -> Outline {
        let known = functions.iter().map(|it| (it.key(original.text), it.start));
        let known = HashMap::<_, _>::from_iter(known);
        let (mut source, mut kept, mut copied) = (String::new(), Vec::new(), 0);
        for function in &self.functions() {
            let (Some(&old_start), Some(definition)) = (
                known.get(&function.key(self.text)),
                self.definition(function),
            ) else {
                continue;
            };
            let mut uses = Uses::default();
            uses.visit_body(&definition.body);
            // From 3.13, a class lists the attributes that its methods set.
            if definition.type_params.is_some() || uses.sets_attribute && version >= (3, 13) {
                continue;
            }
            let start = definition.body[0].start().to_usize();
            let breaks = self.lines.index_at(function.end - 1) - self.lines.index_at(start);
            let stub = if uses.names_class { "super" } else { "0" };
            source += &self.text[copied..start];
            source += &format!("({stub}{})", "\n".repeat(breaks));
            copied = function.end;
            kept.push((
                definition.name.to_string(),
                original.lines.number_at(old_start),
                self.lines.number_at(function.start),
            ));
        }
        source += &self.text[copied..];
        Outline { source, kept }
    }
}

impl Outermost {
    /// Equal for functions that compile alike.
    fn key<'a>(&'a self, text: &'a str) -> (&'a [String], &'a str) {
        (&self.context, &text[self.lines.start..self.end])
    }

    /// A module in which `own`, the function's lines, begin at `line`.
    pub(super) fn module(&self, line: u32, own: &str) -> String {
        let mut module: String = self.context.iter().flat_map(|it| [it, "\n"]).collect();
        module += &"\n".repeat((line as usize - 1).saturating_sub(self.context.len()));
        module + own
    }
}

/// What a method's body does to the code of its class.
#[derive(Default)]
struct Uses {
    names_class: bool,
    sets_attribute: bool,
}

impl Visitor<'_> for Uses {
    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::Name(it) => self.names_class |= it.id == "super" || it.id == "__class__",
            Expr::Attribute(it) => self.sets_attribute |= it.ctx == ExprContext::Store,
            _ => {}
        }
        walk_expr(self, expression);
    }
}
