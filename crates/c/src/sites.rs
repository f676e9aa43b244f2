//! Divides a statement's expressions into sites, at which the metaprogram evaluates a candidate,
//! and slots, in which a rewrite puts something else.

use std::ops::Range;

use crate::expression::{ASSIGNMENT, Expression, Kind, Node};
use crate::model::{Statement, Want};
use crate::types::{LONG, Type};

#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub shape: Shape,
    pub span: Range<usize>,
    /// Its root's position in the statement, or the one after the last for a guard.
    pub root: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    /// It stands for an expression. The opaque operands in that are evaluated first, once each.
    Value {
        node: Node,
        want: Want,
        operands: Vec<Node>,
    },
    /// It stands for what an assignment that has no other effect stores in its target.
    Store {
        target: Node,
    },
    /// It is a new clause that this operator joins to a condition with effects, before that.
    Before(&'static str),
    Guard,
}

#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub node: Node,
    pub parent: Option<Node>,
    pub want: Want,
    /// The least precedence that needs no parentheses there.
    pub least: u8,
    pub root: usize,
    /// The site that evaluates it.
    pub site: Option<usize>,
    /// Whether it is all of its root, but for parentheses.
    pub is_whole: bool,
}

#[derive(Debug, Default)]
pub(crate) struct Sites {
    /// Of two with the same bytes, the outer comes first.
    pub sites: Vec<Site>,
    pub slots: Vec<Slot>,
}

impl Sites {
    pub(crate) fn of(statement: &Statement, span: &Range<usize>) -> Self {
        let mut all = Self::default();
        if statement.guard_scope.is_some() {
            all.add(
                Shape::Guard,
                &(span.start..span.start),
                statement.roots.len(),
            );
        }
        for (position, root) in statement.roots.iter().enumerate() {
            if root.want == Want::Truth && !root.node.is_pure() && root.node.ty.is_scalar() {
                for operator in ["&&", "||"] {
                    all.add(Shape::Before(operator), &root.node.span, position);
                }
            }
            all.visit(Slot {
                node: root.node.clone(),
                parent: None,
                want: root.want,
                least: ASSIGNMENT,
                root: position,
                site: None,
                is_whole: true,
            });
        }
        all
    }

    pub(crate) fn find(&self, root: usize, is: impl Fn(&Shape) -> bool) -> Option<usize> {
        self.sites
            .iter()
            .position(|it| it.root == root && is(&it.shape))
    }

    fn add(&mut self, shape: Shape, span: &Range<usize>, root: usize) -> usize {
        let span = span.clone();
        self.sites.push(Site { shape, span, root });
        self.sites.len() - 1
    }

    fn visit(&mut self, mut slot: Slot) {
        let node = slot.node.clone();
        if slot.site.is_none() {
            slot.site = shape(&node, slot.want).map(|it| self.add(it, &node.span, slot.root));
        }
        if node.kind != Kind::Parentheses {
            self.slots.push(slot.clone());
        }
        for (position, child) in node.children.iter().enumerate() {
            self.visit(Slot {
                node: child.clone(),
                parent: if node.kind == Kind::Parentheses {
                    slot.parent.clone()
                } else {
                    Some(node.clone())
                },
                want: wanted_of_child(&node, position, slot.want),
                least: node.least_of_child(position),
                root: slot.root,
                site: slot.site.filter(|_| !node.is_opaque),
                is_whole: slot.is_whole && node.kind == Kind::Parentheses,
            });
        }
    }
}

fn shape(node: &Node, want: Want) -> Option<Shape> {
    let is_hosted = match want {
        Want::Nothing => {
            let (target, value) = (node.children.first()?.clone(), stored(node, None)?);
            let is_plain = value.is_pure()
                && target.is_pure()
                && target.ty.is_scalar()
                && !target.text.contains('\n');
            return is_plain.then_some(Shape::Store { target });
        }
        Want::Object => false,
        Want::Truth | Want::Index => true,
        Want::Value(ty) | Want::Within(ty) | Want::Exact(ty) => ty.is_scalar(),
    };
    let (mut operands, mut waiting) = (Vec::new(), vec![node]);
    while let Some(part) = waiting.pop() {
        match part.is_opaque {
            true => operands.push(part.clone()),
            false => waiting.extend(part.children.iter().rev()),
        }
    }
    let is_value = node.ty.is_scalar() && !matches!(node.kind, Kind::Text | Kind::Address);
    let node = node.clone();
    (is_hosted && is_value).then_some(Shape::Value {
        node,
        want,
        operands,
    })
}

/// What an assignment or a step stores, or would with another operator.
pub(crate) fn stored(node: &Expression, other: Option<&str>) -> Option<Node> {
    match (node.kind, &node.children[..]) {
        (Kind::Assignment(own), [target, value]) => match other.unwrap_or(own) {
            "" => Some(value.clone()),
            operator => Expression::binary(target, operator, value),
        },
        (Kind::Step(own), [target]) => {
            Expression::binary(target, other.unwrap_or(own), &Expression::integer(1))
        }
        _ => None,
    }
}

fn wanted_of_child(node: &Node, position: usize, own: Want) -> Want {
    let child = &node.children[position];
    match (node.kind, position) {
        (Kind::Parentheses, _) | (Kind::Binary(","), 1) => own,
        (Kind::Binary(","), _) => Want::Nothing,
        (Kind::Binary("&&" | "||") | Kind::Unary("!"), _) | (Kind::Conditional, 0) => Want::Truth,
        (Kind::Assignment(""), 1) => Want::Value(child.converted),
        (Kind::Call(declared), _) if position < declared => Want::Value(child.converted),
        // One of variable arguments.
        (Kind::Call(_), _) => Want::Exact(child.converted),
        (Kind::Index, 1) if child.ty.is_integer() => Want::Index,
        (Kind::Assignment(_), 1) => Want::Within(child.converted),
        (Kind::Assignment(_) | Kind::Step(_) | Kind::Address | Kind::Member(_), _) => Want::Object,
        _ if child.ty.is_number() => Want::Within(child.converted.promoted()),
        _ => Want::Object,
    }
}

impl Want {
    /// The type of a site's result.
    pub(crate) fn result(self) -> Type {
        match self {
            Self::Value(ty) | Self::Within(ty) | Self::Exact(ty) => ty,
            Self::Index => LONG,
            _ => Type::Bool,
        }
    }
}
