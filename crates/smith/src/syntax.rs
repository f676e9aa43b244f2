//! Programs as trees of source fragments. They say nothing of types.

use crate::construct::{Construct, Constructs};

/// A piece of one line: an expression, a simple statement or the head of a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fragment {
    /// Source with a [`Hole`] for each operand. Without operands, it is source as it stands.
    pub form: String,
    pub operands: Vec<Fragment>,
    pub constructs: Constructs,
}

/// The place of an operand: `$`, or `$` and a word that says what goes there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hole<'a> {
    Any,
    /// `$text`: anything, but a literal offered for it is a string.
    Text,
    /// `$index`: anything, but a literal offered for it is a small integer.
    Index,
    /// `$name`: no literal, at which the compiler would warn.
    Name,
    /// `$target`: a name or attribute that the statement binds.
    Target,
    /// `$changed`: a name or attribute whose value the statement changes, and may make larger.
    Changed,
    /// `$each`: evaluated at each turn of a comprehension or call of a lambda.
    Each,
    /// Any other word names the method of `smith_checks.py` that the operand must pass.
    Checked(&'a str),
}

/// The text before each hole of a form, with that hole; and the text after the last.
pub(crate) fn holes(form: &str) -> (Vec<(&str, Hole<'_>)>, &str) {
    let (mut found, mut rest) = (Vec::new(), form);
    while let Some((before, after)) = rest.split_once('$') {
        let length = after.bytes().take_while(u8::is_ascii_lowercase).count();
        let hole = match &after[..length] {
            "" => Hole::Any,
            "text" => Hole::Text,
            "index" => Hole::Index,
            "name" => Hole::Name,
            "target" => Hole::Target,
            "changed" => Hole::Changed,
            "each" => Hole::Each,
            check => Hole::Checked(check),
        };
        found.push((before, hole));
        rest = &after[length..];
    }
    (found, rest)
}

impl Fragment {
    pub(crate) fn new(form: impl Into<String>, operands: impl Into<Vec<Self>>) -> Self {
        Self {
            form: form.into(),
            operands: operands.into(),
            constructs: Constructs::default(),
        }
    }

    pub(crate) fn atom(text: impl Into<String>) -> Self {
        Self::new(text, [])
    }

    /// `items` with commas between them, inside the brackets `open` and `close`.
    pub(crate) fn listing(open: &str, items: Vec<Self>, close: &str) -> Self {
        let inside = vec!["$"; items.len()].join(", ");
        let lone = if open == "(" && items.len() == 1 {
            ","
        } else {
            ""
        };
        Self::new(format!("{open}{inside}{lone}{close}"), items)
    }

    /// A call of the printer.
    pub(crate) fn showing(label: &str, value: Self) -> Self {
        Self::new(format!("_show('{label}', $)"), [value])
    }

    pub(crate) fn tagged(mut self, construct: Construct) -> Self {
        self.constructs = self.constructs.with(construct);
        self
    }

    pub(crate) fn all_constructs(&self) -> Constructs {
        let inner = self.operands.iter().map(Self::all_constructs);
        inner.fold(self.constructs, Constructs::union)
    }
}

/// What a clause does to the flow of control.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Simple,
    Return,
    /// `break` or `continue`.
    Jump,
    /// Any head whose block runs at most once.
    Block,
    Loop,
    /// The `def` of this number.
    Function(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Clause {
    pub role: Role,
    pub head: Fragment,
    pub body: Vec<Statement>,
}

impl Clause {
    pub(crate) fn new(role: Role, head: Fragment, body: Vec<Statement>) -> Self {
        Self { role, head, body }
    }

    pub(crate) fn block(head: &str, body: Vec<Statement>) -> Self {
        Self::new(Role::Block, Fragment::atom(head), body)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    pub clauses: Vec<Clause>,
    /// Scaffolding, such as a loop's counter, cannot fail and is in no count.
    pub is_scaffolding: bool,
}

impl Statement {
    pub(crate) fn compound(clauses: impl Into<Vec<Clause>>) -> Self {
        Self {
            clauses: clauses.into(),
            is_scaffolding: false,
        }
    }

    pub(crate) fn line(role: Role, head: Fragment) -> Self {
        Self::compound([Clause::new(role, head, Vec::new())])
    }

    pub(crate) fn simple(head: Fragment) -> Self {
        Self::line(Role::Simple, head)
    }

    pub(crate) fn showing(label: &str, value: Fragment) -> Self {
        Self::simple(Fragment::showing(label, value))
    }

    pub(crate) fn scaffolding(mut self) -> Self {
        self.is_scaffolding = true;
        self
    }

    pub(crate) fn last_body(&mut self) -> &mut Vec<Self> {
        let clause = self.clauses.last_mut();
        &mut clause.expect("a statement has a clause").body
    }

    /// The constructs of its own lines, without those of the statements in it.
    pub(crate) fn constructs(&self) -> Constructs {
        let heads = self.clauses.iter().map(|it| it.head.all_constructs());
        heads.fold(Constructs::default(), Constructs::union)
    }

    /// Visits itself and every statement in it, scaffolding apart.
    pub(crate) fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        if !self.is_scaffolding {
            visitor(self);
        }
        for inner in self.clauses.iter().flat_map(|clause| &clause.body) {
            inner.visit(visitor);
        }
    }

    pub(crate) fn size(&self) -> usize {
        let mut size = 0;
        self.visit(&mut |_| size += 1);
        size
    }
}
