//! The types that expressions and annotations show by their shape.

use regraft_core::syntax::{Expression, Kind, Role};

use super::library;
use super::types::*;
use crate::code::Spelling;

pub(super) fn annotated(annotation: &Expression) -> Type {
    let union = |nodes: &[Expression]| nodes.iter().map(annotated).fold(NEVER, Type::or);
    match (annotation.kind, &annotation.children[..]) {
        (Kind::None, _) => NONE,
        (Kind::Binary | Kind::Tuple, members) => union(members),
        (Kind::Subscript, [generic, members]) => match generic.name() {
            "Optional" => annotated(members).or(NONE),
            "Union" => annotated(members),
            _ => annotated(generic),
        },
        _ => Type::named(annotation.name()).unwrap_or(UNKNOWN),
    }
}

/// The type of `node`, given those that are `known` by their text.
pub(super) fn type_of(node: &Expression, known: &dyn Fn(&str) -> Option<Type>) -> Type {
    match (by_shape(node, known), known(node.text())) {
        (shape, Some(known)) if shape.may_be(UNKNOWN) => known,
        (shape, _) => shape,
    }
}

fn by_shape(node: &Expression, known: &dyn Fn(&str) -> Option<Type>) -> Type {
    let child = |index: usize| type_of(&node.children[index], known);
    match node.kind {
        Kind::Number if node.text().contains(['.', 'e']) && !node.text().contains('x') => FLOAT,
        Kind::Number => INT,
        Kind::String | Kind::Formatted => STR,
        Kind::Bytes => BYTES,
        Kind::Bool | Kind::Compare => BOOL,
        Kind::None => NONE,
        Kind::List => LIST,
        Kind::Tuple => TUPLE,
        Kind::Set => SET,
        Kind::Dict => DICT,
        Kind::Lambda => CALLABLE,
        Kind::Comprehension if node.children[0].role == Role::Key => DICT,
        Kind::Comprehension if node.text().starts_with('[') => LIST,
        Kind::Comprehension if node.text().starts_with('{') => SET,
        Kind::Comprehension => ITERATOR,
        Kind::Unary if node.negated().is_some() => BOOL,
        Kind::Unary => NUMBER,
        Kind::Boolean => (0..node.children.len()).map(child).fold(NEVER, Type::or),
        Kind::Conditional => child(0).or(child(2)),
        Kind::Binary => of_operation(child(0), node.symbol(), child(1)),
        Kind::Subscript => match child(0) {
            container if node.children[1].kind == Kind::Slice || container == STR => container,
            _ => UNKNOWN,
        },
        Kind::Call => library::result(node.name(), node.receiver().is_some()),
        _ => UNKNOWN,
    }
}

fn of_operation(left: Type, operator: &str, right: Type) -> Type {
    let either = left.or(right);
    match operator {
        "%" if left.may_be(TEXT) => left,
        "+" | "*" if either.may_be(SEQUENCE) && !left.and(right).may_be(NUMBER) => {
            either.and(SEQUENCE)
        }
        "|" | "&" | "-" | "^" if either.may_be(SET) => SET,
        "/" if !either.may_be(OBJECT) => FLOAT,
        _ if either.may_be(NUMBER) => either.and(NUMBER),
        "-" | "*" | "//" | "%" | "**" | "<<" | ">>" => NUMBER,
        _ => UNKNOWN,
    }
}
