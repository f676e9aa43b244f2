//! Programs as trees of source fragments. They say nothing of types.

use crate::construct::Constructs;
use crate::fragment::Fragment;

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

    pub(crate) fn headed(role: Role, head: Fragment, body: Vec<Self>) -> Self {
        Self::compound([Clause::new(role, head, body)])
    }

    pub(crate) fn line(role: Role, head: Fragment) -> Self {
        Self::headed(role, head, Vec::new())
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
