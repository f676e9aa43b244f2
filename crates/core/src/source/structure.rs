//! How a file's statements nest, in terms that fit any language.

use std::ops::{Range, RangeInclusive};

/// What a statement is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StatementKind {
    /// A function's definition, with its name.
    Function(String),
    /// A class's definition, with its name.
    Class(String),
    /// A string alone, such as a docstring.
    Text,
    /// An `import`.
    Import,
    /// `return`, `raise`, `break` or `continue`.
    Jump,
    /// An `elif` and the clauses after it.
    Elif,
    /// Any other statement.
    Other,
}

/// One statement.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What it is.
    pub kind: StatementKind,
    /// Its lines, with all that is nested in it.
    pub lines: RangeInclusive<u32>,
    /// Its bytes, likewise.
    pub span: Range<usize>,
    /// The statement directly around it.
    pub parent: Option<usize>,
    /// The innermost function around it.
    pub function: Option<usize>,
    /// The first statement of its block.
    pub block: usize,
    /// The first statement after it that is not nested in it.
    pub end: usize,
    /// Whether it is in a clause that handles an exception.
    pub in_handler: bool,
    /// The names that a simple statement binds, or a function's parameters and local variables.
    pub names: Vec<String>,
}

/// A file's statements, numbered from 0 in the order in which they begin.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    statements: Vec<Statement>,
    examples: Vec<(String, Vec<u8>)>,
}

impl Structure {
    /// Takes the statements in the order in which they begin, and the [examples](Self::examples)
    /// by the statement that holds each.
    pub fn new(statements: Vec<Statement>, examples: Vec<(usize, Vec<u8>)>) -> Self {
        let mut structure = Self {
            statements,
            examples: Vec::new(),
        };
        let named = examples
            .into_iter()
            .map(|(at, text)| (structure.qualified_name(at), text));
        structure.examples = named.collect();
        structure
    }

    /// The statements, in the order in which they begin.
    pub fn statements(&self) -> &[Statement] {
        &self.statements
    }

    /// The strings that hold doctests, each with the name of the definition that it is in.
    pub fn examples(&self) -> &[(String, Vec<u8>)] {
        &self.examples
    }

    /// The innermost statement that has this line.
    pub fn at(&self, line: u32) -> Option<usize> {
        let last = (self.statements).partition_point(|it| *it.lines.start() <= line);
        (self.outwards(last.checked_sub(1)?)).find(|&it| self.statements[it].lines.contains(&line))
    }

    /// The statements that begin on this line, as both do in `if x: y`; or else the one at it.
    pub fn all_at(&self, line: u32) -> Range<usize> {
        let [first, past] = [line, line + 1].map(|line| {
            self.statements
                .partition_point(|it| *it.lines.start() < line)
        });
        match self.at(line) {
            Some(around) if first == past => around..around + 1,
            _ => first..past,
        }
    }

    /// The line that stands for this one in coverage: the first of its statement or clause.
    pub fn first_line_at(&self, line: u32) -> u32 {
        let statement = self
            .at(line)
            .filter(|&it| self.own_lines(it).contains(&line));
        statement.map_or(line, |it| *self.statements[it].lines.start())
    }

    /// A statement's lines, up to the first statement in it.
    pub fn own_lines(&self, number: usize) -> RangeInclusive<u32> {
        let Statement { lines, end, .. } = &self.statements[number];
        match self.statements[number + 1..*end].first() {
            Some(inner) => *lines.start()..=(inner.lines.start() - 1).max(*lines.start()),
            None => lines.clone(),
        }
    }

    /// A statement's bytes, up to the first statement in it.
    pub fn own_span(&self, number: usize) -> Range<usize> {
        let Statement { span, end, .. } = &self.statements[number];
        let inner = self.statements[number + 1..*end].first();
        span.start..inner.map_or(span.end, |inner| inner.span.start)
    }

    /// The names of a statement's definitions, from the outermost to itself, as in `Shop.total`.
    pub fn qualified_name(&self, number: usize) -> String {
        let names = self
            .outwards(number)
            .filter_map(|it| match &self.statements[it].kind {
                StatementKind::Function(name) | StatementKind::Class(name) => Some(name.as_str()),
                _ => None,
            });
        let mut names = Vec::from_iter(names);
        names.reverse();
        names.join(".")
    }

    /// A statement and those around it.
    fn outwards(&self, number: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(number), |&it| self.statements[it].parent)
    }
}
