//! The statements and scopes of one file.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Node, Role};
use regraft_languages::python::encoding::Bytewise;

/// What a statement is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    /// Its roots are the targets and then the value.
    Assign,
    /// Its roots are the target and the value.
    Augmented,
    Expression,
    Return,
    Raise,
    Break,
    Continue,
    Pass,
    /// `assert` and `del`.
    OtherSimple,
    If,
    Elif,
    While,
    For,
    /// `with`, `try` and `match`.
    OtherCompound,
    /// `def`, whose roots are its decorators and defaults, and `class`.
    Definition,
    /// Docstrings, imports and declarations, which are left alone.
    Inert,
}

impl Form {
    pub(crate) fn is_simple(self) -> bool {
        use Form::{Assign, Augmented, Expression, OtherSimple, Pass};
        self.leaves() || matches!(self, Assign | Augmented | Expression | Pass | OtherSimple)
    }

    /// Whether the next statement of its block is never reached.
    pub(crate) fn leaves(self) -> bool {
        matches!(
            self,
            Self::Return | Self::Raise | Self::Break | Self::Continue
        )
    }

    pub(crate) fn is_loop(self) -> bool {
        matches!(self, Self::While | Self::For)
    }
}

/// Other statements and scopes are named by their positions in the [`Module`].
#[derive(Debug)]
pub(crate) struct Statement {
    pub(crate) form: Form,
    pub(crate) span: Range<usize>,
    /// Its own outermost expressions, without those of the statements nested in it.
    pub(crate) roots: Vec<Node>,
    /// The `=` or `+=` of a plain assignment to one target.
    pub(crate) operator: Option<Range<usize>>,
    pub(crate) scope: usize,
    pub(crate) parent: Option<usize>,
    /// The innermost loop that a `break` in its place would leave.
    pub(crate) enclosing_loop: Option<usize>,
    /// Its neighbours in its block.
    pub(crate) previous: Option<usize>,
    pub(crate) next: Option<usize>,
    /// The statements within it.
    pub(crate) nested: Range<usize>,
    /// An `if` or `elif` whose chain ends in `else`.
    pub(crate) has_else: bool,
}

impl Statement {
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &Node> {
        self.roots.iter().flat_map(Node::walk)
    }

    /// The length of its own expressions.
    pub(crate) fn bytes(&self) -> usize {
        self.roots.iter().map(|root| root.span.len()).sum()
    }

    /// Whether it is too long to be searched for ingredients again and again.
    pub(crate) fn is_table(&self) -> bool {
        self.bytes() > 2 << 10
    }

    /// The target and value of an assignment that has one target.
    pub(crate) fn assignment(&self) -> Option<(&Node, &Node)> {
        match (self.form, &self.roots[..]) {
            (Form::Assign | Form::Augmented, [target, value]) => Some((target, value)),
            _ => None,
        }
    }

    /// The condition of an `if`, `elif`, `while` or `assert`.
    pub(crate) fn test(&self) -> Option<&Node> {
        self.roots.first().filter(|root| root.role == Role::Test)
    }
}

/// What first gives a name its meaning in a scope.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Binding {
    Parameter,
    /// By this statement.
    Variable(usize),
    /// A function or class, with this scope.
    Definition(usize),
    Import,
}

#[derive(Debug)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    pub(crate) annotation: Option<Node>,
    pub(crate) default: Option<Node>,
    pub(crate) is_keyword_only: bool,
}

/// The module, a class or a function.
#[derive(Debug, Default)]
pub(crate) struct Scope {
    pub(crate) name: String,
    pub(crate) is_function: bool,
    pub(crate) is_property: bool,
    /// Whether it has a `return` with a value, or is a class.
    pub(crate) gives_value: bool,
    /// The names of its `global` and `nonlocal` statements.
    pub(super) declared: Vec<String>,
    pub(crate) parent: Option<usize>,
    /// With those of the scopes within it.
    pub(crate) statements: Range<usize>,
    pub(crate) bindings: BTreeMap<String, Binding>,
    /// Without `*args` and `**kwargs`.
    pub(crate) parameters: Vec<Parameter>,
    /// `*args` and `**kwargs`, with their stars.
    pub(crate) variadics: Vec<String>,
    /// The last word of each of a class's bases.
    pub(crate) bases: Vec<String>,
}

impl Scope {
    pub(crate) fn is_class(&self) -> bool {
        !self.is_function && self.parent.is_some()
    }

    /// The parameters for which a caller gives arguments.
    pub(crate) fn signature(&self) -> &[Parameter] {
        match self.parameters.split_first() {
            Some((first, rest)) if matches!(first.name.as_str(), "self" | "cls") => rest,
            _ => &self.parameters,
        }
    }

    /// Whether a function can be called with so many arguments.
    pub(crate) fn takes(&self, arguments: usize) -> bool {
        let required = self.signature().iter().filter(|it| it.default.is_none());
        arguments >= required.count()
            && (arguments <= self.signature().len() || !self.variadics.is_empty())
    }
}

/// Spans are offsets into [`Self::source`].
#[derive(Debug, Default)]
pub(crate) struct Module {
    /// The file as text. If it is not UTF-8, it is [`Bytewise`].
    pub(crate) source: Arc<str>,
    pub(crate) is_utf8: bool,
    /// The quote that most of its strings have.
    pub(crate) quote: char,
    /// In preorder.
    pub(crate) statements: Vec<Statement>,
    /// In preorder, so the module's own is first.
    pub(crate) scopes: Vec<Scope>,
    /// Each word of what it imports.
    pub(crate) imported: Vec<String>,
}

impl Module {
    pub(crate) fn text(&self, span: &Range<usize>) -> &str {
        &self.source[span.clone()]
    }

    /// The statement that begins at this byte of the file.
    pub(crate) fn statement_at(&self, byte: usize) -> Option<usize> {
        let offset = match self.is_utf8 {
            true => byte,
            false => self.source.char_indices().nth(byte)?.0,
        };
        (self
            .statements
            .binary_search_by_key(&offset, |it| it.span.start))
        .ok()
    }

    /// How many of the file's bytes a span stands for.
    pub(crate) fn width(&self, span: Range<usize>) -> usize {
        match self.is_utf8 {
            true => span.len(),
            false => self.source[span].chars().count(),
        }
    }

    /// Text as the file would hold it.
    pub(crate) fn encode(&self, text: &str) -> Option<Arc<[u8]>> {
        match self.is_utf8 {
            true => Some(text.as_bytes().into()),
            false => text.chars().map(Bytewise::byte).collect(),
        }
    }

    /// A scope and those around it, the innermost first.
    pub(crate) fn enclosing(&self, scope: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(scope), |&scope| self.scopes[scope].parent)
    }

    /// The scopes whose names code in `scope` can use: a class's are hidden from its methods.
    pub(crate) fn visible(&self, scope: usize) -> impl Iterator<Item = usize> {
        (self.enclosing(scope)).filter(move |&it| it == scope || !self.scopes[it].is_class())
    }

    /// The scope that a name belongs to when it is used in `scope`, and what it is there.
    pub(crate) fn resolve(&self, name: &str, scope: usize) -> Option<(usize, Binding)> {
        (self.visible(scope)).find_map(|it| Some((it, *self.scopes[it].bindings.get(name)?)))
    }
}
