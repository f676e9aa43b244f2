//! The expressions and scopes of one file.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};
use std::sync::Arc;

use super::{Expression, Role};
use crate::structure::{Statement, StatementKind};

/// A statement of the file's structure, with its expressions.
#[derive(Debug)]
pub struct ParsedStatement {
    pub statement: Statement,
    /// Its text in [`Module::source`]. This hides the statement's own, which counts bytes.
    pub span: Range<usize>,
    /// Its own outermost expressions, without those of the statements nested in it. An assignment
    /// has its targets and then its value, and a function its decorators and defaults.
    pub roots: Vec<Expression>,
    /// The `=` or `+=` of a plain assignment to one target.
    pub operator: Option<Range<usize>>,
    pub scope: usize,
    /// The statements within it.
    pub nested: Range<usize>,
}

impl Deref for ParsedStatement {
    type Target = Statement;

    fn deref(&self) -> &Statement {
        &self.statement
    }
}

impl ParsedStatement {
    pub fn nodes(&self) -> impl Iterator<Item = &Expression> {
        self.roots.iter().flat_map(Expression::walk)
    }

    /// The length of its own expressions.
    pub fn bytes(&self) -> usize {
        self.roots.iter().map(|root| root.span.len()).sum()
    }

    /// Whether it is too long to be searched for ingredients again and again.
    pub fn is_table(&self) -> bool {
        self.bytes() > 2 << 10
    }

    /// The target and value of an assignment that has one target.
    pub fn assignment(&self) -> Option<(&Expression, &Expression)> {
        match (self.kind, &self.roots[..]) {
            (StatementKind::Assign | StatementKind::Augmented, [target, value]) => {
                Some((target, value))
            }
            _ => None,
        }
    }

    /// The condition of an `if`, `elif`, `while` or `assert`.
    pub fn test(&self) -> Option<&Expression> {
        self.roots.first().filter(|root| root.role == Role::Test)
    }
}

/// What first gives a name its meaning in a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Parameter,
    /// By this statement.
    Variable(usize),
    /// A function or class, with this scope.
    Definition(usize),
    Import,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: String,
    pub annotation: Option<Expression>,
    pub default: Option<Expression>,
    pub is_keyword_only: bool,
}

/// The module, a class or a function.
#[derive(Debug, Default)]
pub struct Scope {
    pub name: String,
    pub is_function: bool,
    pub is_property: bool,
    /// Whether it has a `return` with a value, or is a class.
    pub gives_value: bool,
    /// Whether its first parameter is the object that it is called on.
    pub has_receiver: bool,
    pub parent: Option<usize>,
    /// With those of the scopes within it.
    pub statements: Range<usize>,
    pub bindings: BTreeMap<String, Binding>,
    /// Without `*args` and `**kwargs`.
    pub parameters: Vec<Parameter>,
    /// `*args` and `**kwargs`, with their stars.
    pub variadics: Vec<String>,
    /// The last word of each of a class's bases.
    pub bases: Vec<String>,
}

impl Scope {
    pub fn is_class(&self) -> bool {
        !self.is_function && self.parent.is_some()
    }

    /// The parameters for which a caller gives arguments.
    pub fn signature(&self) -> &[Parameter] {
        &self.parameters[usize::from(self.has_receiver)..]
    }

    /// Whether a function can be called with so many arguments.
    pub fn takes(&self, arguments: usize) -> bool {
        let required = self.signature().iter().filter(|it| it.default.is_none());
        arguments >= required.count()
            && (arguments <= self.signature().len() || !self.variadics.is_empty())
    }
}

/// Spans are offsets into [`Self::source`].
#[derive(Debug, Default)]
pub struct Module {
    /// The file as text. If it is not UTF-8, it has one character for each byte.
    pub source: Arc<str>,
    pub is_utf8: bool,
    /// The quote that most of its strings have.
    pub quote: char,
    /// By their numbers in the structure.
    pub statements: Vec<ParsedStatement>,
    /// In preorder, so the module's own is first.
    pub scopes: Vec<Scope>,
    /// Each word of what it imports.
    pub imported: Vec<String>,
}

impl Module {
    /// In a file that is not UTF-8, a byte's character has its value, or that much above this if
    /// it might otherwise read as ASCII. These are letters with no case and no other form.
    pub const DISGUISED: u32 = 0xa000;

    pub fn text(&self, span: &Range<usize>) -> &str {
        &self.source[span.clone()]
    }

    /// How many of the file's bytes a span stands for.
    pub fn width(&self, span: Range<usize>) -> usize {
        match self.is_utf8 {
            true => span.len(),
            false => self.source[span].chars().count(),
        }
    }

    /// The bytes that a span within a statement stands for, counted from the statement's start.
    pub fn bytes_within(&self, statement: &ParsedStatement, span: &Range<usize>) -> Range<usize> {
        let start = self.width(statement.span.start..span.start);
        start..start + self.width(span.clone())
    }

    /// Text as the file would hold it.
    pub fn encode(&self, text: &str) -> Option<Arc<[u8]>> {
        let byte = |code: u32| u8::try_from(code.checked_sub(Self::DISGUISED).unwrap_or(code)).ok();
        match self.is_utf8 {
            true => Some(text.as_bytes().into()),
            false => text.chars().map(u32::from).map(byte).collect(),
        }
    }

    /// A scope and those around it, the innermost first.
    pub fn enclosing(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The scopes whose names code in `scope` can use: a class's are hidden from its methods.
    pub fn visible(&self, scope: usize) -> impl Iterator<Item = usize> {
        (self.enclosing(scope)).filter(move |&it| it == scope || !self.scopes[it].is_class())
    }

    /// The scope that a name belongs to when it is used in `scope`, and what it is there.
    pub fn resolve(&self, name: &str, scope: usize) -> Option<(usize, Binding)> {
        (self.visible(scope)).find_map(|it| Some((it, *self.scopes[it].bindings.get(name)?)))
    }
}
