//! How a file's statements nest, in terms that fit any language.
//!
//! This is the one model of statements. Points, localisation, seeding and rewrites all number them
//! as it does, and a language keeps whatever else it knows of a statement under the same number.

use std::ops::{Range, RangeInclusive};

use crate::text::Lines;

/// What a statement is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum StatementKind {
    Assign,
    /// An assignment with an operator, such as `+=`.
    Augmented,
    /// An expression alone, such as a call.
    Expression,
    Return,
    Raise,
    Break,
    Continue,
    Pass,
    /// Such as `assert` and `del`.
    OtherSimple,
    If,
    /// An `elif` and the clauses after it: an `if` that is alone in an `else`.
    Elif,
    While,
    For,
    /// Such as `with`, `try` and `match`.
    OtherCompound,
    Function,
    Class,
    /// A string alone, such as a docstring.
    Text,
    Import,
    /// It says to which scope a name belongs, as `global` does.
    Declaration,
    /// Any other that computes nothing, such as an annotation alone.
    OtherInert,
}

impl StatementKind {
    /// Whether the next statement of its block is never reached.
    pub fn is_jump(self) -> bool {
        use StatementKind::{Break, Continue, Raise, Return};
        matches!(self, Return | Raise | Break | Continue)
    }

    pub fn is_loop(self) -> bool {
        matches!(self, Self::While | Self::For)
    }

    pub fn is_definition(self) -> bool {
        matches!(self, Self::Function | Self::Class)
    }

    /// Whether it has blocks.
    pub fn is_compound(self) -> bool {
        use StatementKind::{Elif, If, OtherCompound};
        self.is_loop() || self.is_definition() || matches!(self, If | Elif | OtherCompound)
    }

    /// Whether it computes nothing, and so is never rewritten.
    pub fn is_inert(self) -> bool {
        use StatementKind::{Declaration, Import, OtherInert, Text};
        matches!(self, Text | Import | Declaration | OtherInert)
    }

    /// Whether it is neither compound nor inert.
    pub fn is_simple(self) -> bool {
        !self.is_compound() && !self.is_inert()
    }
}

/// One statement. It names others by their numbers.
#[derive(Clone, Debug)]
pub struct Statement {
    pub kind: StatementKind,
    /// That of a function or class; otherwise nothing.
    pub name: String,
    /// Its lines, with all that is nested in it.
    pub lines: RangeInclusive<u32>,
    /// Its bytes, likewise.
    pub span: Range<usize>,
    /// The statement directly around it.
    pub parent: Option<usize>,
    /// The innermost function around it.
    pub function: Option<usize>,
    /// The innermost loop that a `break` in its place would leave.
    pub enclosing_loop: Option<usize>,
    /// The first statement of its block.
    pub block: usize,
    /// Its neighbours in its block.
    pub previous: Option<usize>,
    pub next: Option<usize>,
    /// The first statement after it that is not nested in it.
    pub end: usize,
    /// Whether it is in a clause that handles an exception.
    pub in_handler: bool,
    /// Whether it is an `if` or `elif` whose chain ends in `else`.
    pub has_else: bool,
    /// The names that a simple statement binds, or a function's parameters and local variables.
    pub names: Vec<String>,
}

impl Statement {
    /// One with no name and no place among others.
    pub fn new(kind: StatementKind, span: Range<usize>, lines: &Lines) -> Self {
        Self {
            kind,
            name: String::new(),
            lines: lines.number_at(span.start)..=lines.number_at(span.end),
            span,
            parent: None,
            function: None,
            enclosing_loop: None,
            block: 0,
            previous: None,
            next: None,
            end: 0,
            in_handler: false,
            has_else: false,
            names: Vec::new(),
        }
    }
}

/// A file's statements, numbered from 0 in the order in which they begin.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    statements: Vec<Statement>,
    examples: Vec<(String, Vec<u8>)>,
}

impl Structure {
    /// Takes the statements in the order in which they begin, and the [examples](Self::examples)
    /// by the statement that holds each. It fills in `function`, `block`, `next` and `end`, which
    /// follow from `parent` and `previous`.
    pub fn new(mut statements: Vec<Statement>, examples: Vec<(usize, Vec<u8>)>) -> Self {
        for number in 0..statements.len() {
            let (earlier, rest) = statements.split_at_mut(number);
            let own = &mut rest[0];
            own.function = own.parent.and_then(|parent| match earlier[parent].kind {
                StatementKind::Function => Some(parent),
                _ => earlier[parent].function,
            });
            (own.block, own.end) = (number, number + 1);
            if let Some(previous) = own.previous {
                (own.block, earlier[previous].next) = (earlier[previous].block, Some(number));
            }
        }
        for number in (0..statements.len()).rev() {
            if let Some(parent) = statements[number].parent {
                statements[parent].end = statements[parent].end.max(statements[number].end);
            }
        }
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
            .definitions(number)
            .map(|it| &*self.statements[it].name);
        let mut names = Vec::from_iter(names);
        names.reverse();
        names.join(".")
    }

    /// The functions and classes that a statement is or is in, the innermost first.
    pub fn definitions(&self, number: usize) -> impl Iterator<Item = usize> {
        (self.outwards(number)).filter(|&it| self.statements[it].kind.is_definition())
    }

    /// A statement and those around it.
    fn outwards(&self, number: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(number), |&it| self.statements[it].parent)
    }
}
