//! How a Python file's statements nest, and the names that they bind.

use std::ops::{Range, RangeInclusive};

use ruff_python_ast::{Stmt, StmtIf};
use ruff_text_size::{Ranged, TextRange};

use super::blocks::{blocks, is_bare_string};
use super::lines::Lines;
use super::parse::parse;
use super::scope::Names;
use crate::project::SourceFile;

/// What a statement is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// A `def`, with its name.
    Function(String),
    /// A `class`, with its name.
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
#[non_exhaustive]
pub struct Node {
    /// What it is.
    pub kind: Kind,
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
    /// The names that a simple statement binds, or a function's parameters and local variables.
    pub names: Vec<String>,
}

/// A file's statements, numbered as its points are at statement level by default.
#[derive(Clone, Debug, Default)]
pub struct Structure {
    nodes: Vec<Node>,
    examples: Vec<(String, Vec<u8>)>,
}

impl Structure {
    /// None unless the file is Python that the statement level takes.
    pub fn new(file: &SourceFile) -> Option<Self> {
        let parsed = file.is_python().then(|| parse(&file.bytes).ok())??;
        let mut builder = Builder {
            bytes: &file.bytes,
            lines: Lines::new(&file.bytes),
            structure: Self::default(),
        };
        builder.block(parsed.suite(), None);
        Some(builder.structure)
    }

    /// The statements, in the order in which they begin.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The strings that hold doctests, each with the name of the definition that it is in.
    pub fn examples(&self) -> &[(String, Vec<u8>)] {
        &self.examples
    }

    /// The innermost statement that has this line.
    pub fn at(&self, line: u32) -> Option<usize> {
        let last = (self.nodes).partition_point(|node| *node.lines.start() <= line);
        (self.outwards(last.checked_sub(1)?)).find(|&it| self.nodes[it].lines.contains(&line))
    }

    /// The statements that begin on this line, as both do in `if x: y`; or else the one at it.
    pub fn all_at(&self, line: u32) -> Range<usize> {
        let [first, past] =
            [line, line + 1].map(|line| self.nodes.partition_point(|it| *it.lines.start() < line));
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
        statement.map_or(line, |it| *self.nodes[it].lines.start())
    }

    /// A statement's lines, up to the first statement in it.
    pub fn own_lines(&self, number: usize) -> RangeInclusive<u32> {
        let Node { lines, end, .. } = &self.nodes[number];
        match self.nodes[number + 1..*end].first() {
            Some(inner) => *lines.start()..=(inner.lines.start() - 1).max(*lines.start()),
            None => lines.clone(),
        }
    }

    /// A statement's bytes, up to the first statement in it.
    pub fn own_span(&self, number: usize) -> Range<usize> {
        let Node { span, end, .. } = &self.nodes[number];
        let inner = self.nodes[number + 1..*end].first();
        span.start..inner.map_or(span.end, |inner| inner.span.start)
    }

    /// The names of a statement's definitions, from the outermost to itself, as in `Shop.total`.
    pub fn qualified_name(&self, number: usize) -> String {
        let names = self
            .outwards(number)
            .filter_map(|it| match &self.nodes[it].kind {
                Kind::Function(name) | Kind::Class(name) => Some(name.as_str()),
                _ => None,
            });
        let mut names = Vec::from_iter(names);
        names.reverse();
        names.join(".")
    }

    /// A statement and those around it.
    fn outwards(&self, number: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(number), |&it| self.nodes[it].parent)
    }
}

struct Builder<'a> {
    bytes: &'a [u8],
    lines: Lines,
    structure: Structure,
}

impl Builder<'_> {
    fn block(&mut self, body: &[Stmt], parent: Option<usize>) {
        let block = self.structure.nodes.len();
        for statement in body {
            let number = self.open(kind(statement), statement.range(), parent, block);
            let (names, inner) = (names(statement), blocks(statement));
            let text = &self.bytes[statement.start().to_usize()..statement.end().to_usize()];
            let may_test = is_bare_string(statement) || text.starts_with(b"__test__");
            if may_test && text.windows(3).any(|it| it == b">>>") {
                let owner = self.structure.qualified_name(number);
                self.structure.examples.push((owner, text.to_vec()));
            }
            self.structure.nodes[number].names = names;
            match statement {
                Stmt::If(chain) => self.clauses(chain, number),
                _ => (inner.into_iter()).for_each(|body| self.block(body, Some(number))),
            }
            self.structure.nodes[number].end = self.structure.nodes.len();
        }
    }

    fn clauses(&mut self, chain: &StmtIf, first: usize) {
        self.block(&chain.body, Some(first));
        let mut headers = vec![first];
        for clause in &chain.elif_else_clauses {
            if clause.test.is_some() {
                let range = TextRange::new(clause.start(), chain.end());
                let block = self.structure.nodes.len();
                headers.push(self.open(Kind::Elif, range, headers.last().copied(), block));
            }
            self.block(&clause.body, headers.last().copied());
        }
        for header in headers {
            self.structure.nodes[header].end = self.structure.nodes.len();
        }
    }

    fn open(&mut self, kind: Kind, range: TextRange, parent: Option<usize>, block: usize) -> usize {
        let nodes = &mut self.structure.nodes;
        let function = parent.and_then(|parent| match nodes[parent].kind {
            Kind::Function(_) => Some(parent),
            _ => nodes[parent].function,
        });
        let [first, last] = [range.start(), range.end()].map(|it| self.lines.number_at(it.into()));
        nodes.push(Node {
            kind,
            lines: first..=last,
            span: range.into(),
            parent,
            function,
            block,
            end: nodes.len() + 1,
            names: Vec::new(),
        });
        nodes.len() - 1
    }
}

fn kind(statement: &Stmt) -> Kind {
    match statement {
        Stmt::FunctionDef(it) => Kind::Function(it.name.to_string()),
        Stmt::ClassDef(it) => Kind::Class(it.name.to_string()),
        Stmt::Import(_) | Stmt::ImportFrom(_) => Kind::Import,
        Stmt::Return(_) | Stmt::Raise(_) | Stmt::Break(_) | Stmt::Continue(_) => Kind::Jump,
        _ if is_bare_string(statement) => Kind::Text,
        _ => Kind::Other,
    }
}

fn names(statement: &Stmt) -> Vec<String> {
    let names = match statement {
        Stmt::FunctionDef(function) => Names::of_function(function, TextRange::default()),
        _ if blocks(statement).is_empty() => Names::of(std::slice::from_ref(statement)),
        _ => return Vec::new(),
    };
    let mut names = Vec::from_iter(names.bound.into_iter().map(String::from));
    names.sort();
    names
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::{Level, PointOptions, Program};

    #[test]
    fn statements_are_numbered_as_the_points_are() {
        let text = "class A:\n  @d\n  def f(x):\n    '>>> 1'\n    if x: y = 1\n    elif 2:\n      \
                    try: a; b\n      except E: c\n    else:\n      return\nz = 1\n";
        let (path, bytes) = ("m.py".into(), text.into());
        let file = SourceFile { path, bytes };
        let structure = Structure::new(&file).unwrap();
        let program = Program::new(vec![file], Level::Statement, PointOptions::default()).unwrap();
        let lines = program
            .points()
            .iter()
            .map(|it| it.first_line..=it.last_line);
        assert!(lines.eq(structure.nodes().iter().map(|it| it.lines.clone())));
        let last = &structure.nodes()[structure.at(10).unwrap()];
        assert_eq!((last.parent, last.function), (structure.at(6), Some(1)));
        assert_eq!(structure.nodes()[1].names, ["x", "y"]);
        assert_eq!((structure.all_at(5), structure.all_at(3)), (3..5, 1..2));
        assert_eq!(structure.own_lines(1), 2..=3);
        assert_eq!(structure.examples(), [("A.f".into(), "'>>> 1'".into())]);
    }
}
