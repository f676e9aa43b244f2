//! One version of a file, and what each of its lines is. Lines count from 0 here.

use std::collections::BTreeSet;
use std::ops::Range;
use std::slice;

use regraft_core::source::{SourceFile, Statement, StatementKind, Structure};
use regraft_core::text::endings::indentation;
use regraft_core::text::line_spans;

pub(super) struct Text {
    pub file: SourceFile,
    pub structure: Option<Structure>,
    spans: Vec<Range<usize>>,
}

impl Text {
    pub(super) fn new(file: SourceFile) -> Self {
        Self {
            structure: file.structure(),
            spans: line_spans(&file.bytes).collect(),
            file,
        }
    }

    pub(super) fn all(&self) -> Range<usize> {
        0..self.spans.len()
    }

    pub(super) fn line(&self, line: usize) -> &[u8] {
        &self.file.bytes[self.spans[line].clone()]
    }

    pub(super) fn is_unparsed(&self) -> bool {
        self.structure.is_none() && self.file.language().has_statements()
    }

    /// The innermost one that has this line.
    pub(super) fn statement(&self, line: usize) -> Option<&Statement> {
        let structure = self.structure.as_ref()?;
        Some(&structure.statements()[structure.at(line as u32 + 1)?])
    }

    /// Those of the lines that are not blank, comments or docstrings.
    pub(super) fn code(&self, lines: &Range<usize>) -> impl Iterator<Item = usize> {
        lines.clone().filter(|&line| {
            self.file.language().has_code(self.line(line))
                && (self.statement(line)).is_none_or(|it| it.kind != StatementKind::Text)
        })
    }

    /// The qualified name of the outermost function that has this line.
    pub(super) fn function_at(&self, line: usize) -> Option<String> {
        let structure = self.structure.as_ref()?;
        let around = structure.definitions(structure.at(line as u32 + 1)?);
        let is_function = |&it: &usize| structure.statements()[it].kind == StatementKind::Function;
        Some(structure.qualified_name(around.filter(is_function).last()?))
    }

    /// The lines from the first function of this name to the last, as from a getter to its setter.
    pub(super) fn function(&self, name: &str) -> Option<Range<usize>> {
        let lines = self.functions(name).map(|(it, _)| &it.lines);
        let lines = lines.map(|it| *it.start() as usize - 1..*it.end() as usize);
        lines.reduce(|first, last| first.start..last.end)
    }

    /// Those of its variables that the header of a function names.
    pub(super) fn parameters(&self, function: &str) -> BTreeSet<&str> {
        let named = self.functions(function).flat_map(|(it, header)| {
            let header = self.file.language().tokens(&self.file.bytes[header]);
            (it.names.iter()).filter(move |name| header.contains(&name.as_bytes()))
        });
        named.map(String::as_str).collect()
    }

    /// Each with the bytes of its header.
    fn functions(&self, name: &str) -> impl Iterator<Item = (&Statement, Range<usize>)> {
        self.structure.iter().flat_map(move |structure| {
            let named = (structure.statements().iter().enumerate()).filter(move |(number, it)| {
                it.kind == StatementKind::Function
                    && name.ends_with(&it.name)
                    && structure.qualified_name(*number) == name
            });
            named.map(|(number, it)| (it, structure.own_span(number)))
        })
    }

    /// The names of its functions, classes and methods, and of its module's variables.
    pub(super) fn declared(&self) -> impl Iterator<Item = &[u8]> {
        let all = self.structure.iter().flat_map(Structure::statements);
        let names = all.flat_map(|it| match it.kind {
            kind if kind.is_definition() && it.function.is_none() => slice::from_ref(&it.name),
            StatementKind::Assign if it.parent.is_none() => &it.names,
            _ => &[],
        });
        names.map(String::as_bytes)
    }

    /// The names that its module binds.
    pub(super) fn globals(&self) -> BTreeSet<&[u8]> {
        let mut names = BTreeSet::new();
        for structure in self.structure.iter() {
            for it in structure.statements() {
                if it
                    .parent
                    .is_none_or(|parent| structure.definitions(parent).next().is_none())
                {
                    names.extend(match it.kind.is_definition() {
                        true => slice::from_ref(&it.name),
                        false => &it.names,
                    });
                }
            }
        }
        names.into_iter().map(String::as_bytes).collect()
    }

    pub(super) fn tokens(&self, line: usize) -> Vec<&[u8]> {
        self.file.language().tokens(self.line(line))
    }

    /// What stays of a line when a formatter or a comment changes it.
    pub(super) fn gist(&self, line: usize) -> Vec<u8> {
        let line = self.line(line);
        [indentation(line), &self.gist_of(line)].concat()
    }

    /// The same for any code of this file, whatever its indentation.
    pub(super) fn gist_of(&self, code: &[u8]) -> Vec<u8> {
        let mut gist = self.file.language().tokens(code).join(&b' ');
        (gist.iter_mut().filter(|it| **it == b'\'')).for_each(|it| *it = b'"');
        gist
    }
}
