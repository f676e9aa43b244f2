//! From libclang's expressions to Regraft's.
//!
//! An operator is read from the text between its operands. So where a macro supplies one, or its
//! expansion is not one whole operand, that text is wrong and the expression is sealed.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use clang::{Entity, EntityKind, EvaluationResult};
use regex::Regex;

use super::layouts::Layouts;
use crate::expression::{
    ASSIGNMENT, CONDITIONAL, Expression, Kind, Node, POSTFIX, PREFIX, binary_operator,
};
use crate::types::{INT, Type};

/// A deeper expression is sealed.
const MOST_DEPTH: usize = 100;

static BLANKS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?s)/\*.*?\*/|//[^\n]*|\s").expect("it is valid"));

pub(super) struct Expressions<'a> {
    pub source: &'a str,
    /// The end of each use of a macro that no other holds, by its start.
    pub macros: BTreeMap<usize, usize>,
    pub layouts: Layouts,
    /// By its first declaration, each variable's position in `variables`.
    numbers: HashMap<Entity<'a>, usize>,
    pub variables: Vec<Node>,
}

impl<'a> Expressions<'a> {
    pub(super) fn new(source: &'a str, top: &[Entity]) -> Self {
        let mut macros = BTreeMap::<usize, usize>::new();
        let uses = top
            .iter()
            .filter(|it| it.get_kind() == EntityKind::MacroExpansion && it.is_in_main_file());
        for range in uses.filter_map(Entity::get_range) {
            let [start, end] = [range.get_start(), range.get_end()]
                .map(|it| it.get_file_location().offset as usize);
            if macros
                .last_key_value()
                .is_none_or(|(_, &last)| last <= start)
            {
                macros.insert(start, end);
            }
        }
        Self {
            source,
            macros,
            layouts: Layouts::default(),
            numbers: HashMap::new(),
            variables: Vec::new(),
        }
    }

    /// Its bytes, with the whole use of any macro that it begins or ends in.
    pub(super) fn span(&self, entity: Entity) -> Option<Range<usize>> {
        let range = entity.get_range()?;
        let [start, end] =
            [range.get_start(), range.get_end()].map(|it| it.get_expansion_location());
        let is_in_argument = range.get_end().get_file_location().offset != end.offset;
        let last = match is_in_argument {
            true => *self.macros.get(&(end.offset as usize))?,
            false => end.offset as usize,
        };
        let (span, file) = (start.offset as usize..last, start.file?);
        let is_own = file.get_offset_location(0).is_in_main_file() && end.file == start.file;
        (is_own && !self.source.get(span.clone())?.is_empty()).then_some(span)
    }

    pub(super) fn variable(&mut self, declaration: Entity<'a>) -> usize {
        let next = self.variables.len();
        let number = *self
            .numbers
            .entry(declaration.get_canonical_entity())
            .or_insert(next);
        if number == next {
            let ty = match self.layouts.of(declaration) {
                Type::Array(it) if declaration.get_kind() == EntityKind::ParmDecl => {
                    Type::Pointer(it)
                }
                ty => ty,
            };
            let name = declaration.get_name().unwrap_or_default();
            self.variables.push(Expression::new(
                Kind::Variable(number),
                ty,
                &name,
                POSTFIX,
                &[],
            ));
        }
        number
    }

    pub(super) fn read(&mut self, outer: Entity<'a>, depth: usize) -> Option<Node> {
        let (span, mut entity) = (self.span(outer)?, outer);
        // Such are the conversions that C makes by itself.
        while entity.get_kind() == EntityKind::UnexposedExpr
            && let [inner] = entity.get_children()[..]
            && inner.get_range() == entity.get_range()
        {
            entity = inner;
        }
        let mut node = Expression {
            kind: Kind::Sealed,
            ty: self.layouts.of(entity),
            converted: self.layouts.of(outer),
            text: self.source[span.clone()].into(),
            precedence: precedence(entity),
            children: Vec::new(),
            is_opaque: true,
            span,
        };
        let is_macro = self.macros.get(&node.span.start) == Some(&node.span.end);
        let shape = (!is_macro && depth < MOST_DEPTH).then(|| self.shape(entity, &mut node, depth));
        if let Some(kind) = shape.flatten() {
            node.kind = kind;
            node.is_opaque = !can_interpret(&node);
        } else {
            node.children.clear();
            if let Some(bits) = constant(entity, &node) {
                (node.kind, node.is_opaque) = (Kind::Constant(bits), false);
            }
        }
        Some(Arc::new(node))
    }

    /// Gives `node` its children, and says what it is. None if it is a leaf that is no variable.
    fn shape(&mut self, entity: Entity<'a>, node: &mut Expression, depth: usize) -> Option<Kind> {
        let parts = match entity.get_kind() {
            EntityKind::CallExpr => entity.get_arguments()?,
            EntityKind::CStyleCastExpr => Vec::from_iter(entity.get_children().pop()),
            EntityKind::UnaryExpr | EntityKind::StmtExpr | EntityKind::InitListExpr => return None,
            _ => entity.get_children(),
        };
        let (mut gaps, mut end) = (Vec::new(), node.span.start);
        for part in parts {
            let child = self.read(part, depth + 1)?;
            gaps.push(BLANKS.replace_all(self.source.get(end..child.span.start)?, ""));
            end = child.span.end;
            node.children.push(child);
        }
        gaps.push(BLANKS.replace_all(self.source.get(end..node.span.end)?, ""));
        let gaps = Vec::from_iter(gaps.iter().map(|it| &**it));
        let sign = |text: &str| ["+", "-", "!", "~"].into_iter().find(|it| *it == text);
        Some(match (entity.get_kind(), &gaps[..]) {
            (EntityKind::DeclRefExpr, _) => {
                let is_variable = |it: &Entity| {
                    matches!(it.get_kind(), EntityKind::VarDecl | EntityKind::ParmDecl)
                };
                let number = self.variable(entity.get_reference().filter(is_variable)?);
                node.ty = self.variables[number].ty;
                Kind::Variable(number)
            }
            (EntityKind::StringLiteral, _) => Kind::Text,
            (EntityKind::ParenExpr, ["(", ")"]) => {
                node.ty = node.children[0].ty;
                Kind::Parentheses
            }
            (EntityKind::ArraySubscriptExpr, ["", "[", "]"]) => Kind::Index,
            (EntityKind::ConditionalOperator, ["", "?", ":", ""]) => Kind::Conditional,
            (EntityKind::CStyleCastExpr, [head, ""])
                if head.starts_with('(') && head.ends_with(')') =>
            {
                Kind::Cast
            }
            (EntityKind::MemberRefExpr, ["", tail]) => {
                let layout = node.children[0].ty.layout()?;
                let name = tail.strip_prefix("->").or(tail.strip_prefix('.'))?;
                let mut fields = self.layouts.fields[layout as usize].iter();
                Kind::Member(fields.find(|it| it.name == name)?.offset)
            }
            (EntityKind::UnaryOperator, ["*", ""]) => Kind::Dereference,
            (EntityKind::UnaryOperator, ["&", ""]) => Kind::Address,
            (
                EntityKind::UnaryOperator,
                [step @ ("++" | "--"), ""] | ["", step @ ("++" | "--")],
            ) => Kind::Step(sign(&step[1..])?),
            // A negative number is one constant.
            (EntityKind::UnaryOperator, ["-", ""])
                if node.text[1..].parse::<f64>().is_ok() && node.children[0].is_constant() =>
            {
                return None;
            }
            (EntityKind::UnaryOperator, [operator, ""]) => Kind::Unary(sign(operator)?),
            (EntityKind::BinaryOperator, ["", "=", ""]) => Kind::Assignment(""),
            (EntityKind::BinaryOperator, ["", ",", ""]) => Kind::Binary(","),
            (EntityKind::BinaryOperator, ["", operator, ""]) => {
                let (operator, precedence) = binary_operator(operator)?;
                node.precedence = precedence;
                Kind::Binary(operator)
            }
            (EntityKind::CompoundAssignOperator, ["", operator, ""]) => {
                Kind::Assignment(binary_operator(operator.strip_suffix('=')?)?.0)
            }
            (EntityKind::CallExpr, [head, commas @ .., ")"])
                if head.ends_with('(') && commas.iter().all(|it| *it == ",") =>
            {
                let callee = entity.get_child(0)?.get_type()?.get_canonical_type();
                let declared = callee
                    .get_pointee_type()
                    .and_then(|it| it.get_argument_types());
                Kind::Call(declared.map_or(0, |it| it.len()))
            }
            _ => return None,
        })
    }
}

fn precedence(entity: Entity) -> u8 {
    match entity.get_kind() {
        EntityKind::BinaryOperator | EntityKind::CompoundAssignOperator => ASSIGNMENT,
        EntityKind::ConditionalOperator => CONDITIONAL,
        EntityKind::UnaryOperator | EntityKind::CStyleCastExpr | EntityKind::UnaryExpr => PREFIX,
        _ => POSTFIX,
    }
}

/// Its bits, if the compiler knows them and it reads or calls nothing.
fn constant(entity: Entity, node: &Expression) -> Option<u64> {
    if &*node.text == "NULL" {
        return Some(0);
    }
    let mut waiting = vec![entity];
    while let Some(part) = waiting.pop() {
        let is_enumerator = || {
            part.get_reference()
                .is_some_and(|it| it.get_kind() == EntityKind::EnumConstantDecl)
        };
        match part.get_kind() {
            EntityKind::DeclRefExpr if !is_enumerator() => return None,
            // What `sizeof` is given is not evaluated.
            EntityKind::UnaryExpr => {}
            _ => waiting.extend(part.get_children()),
        }
    }
    match node.ty.is_number().then(|| entity.evaluate())?? {
        EvaluationResult::SignedInteger(value) => Some(value as u64),
        EvaluationResult::UnsignedInteger(value) => Some(value),
        EvaluationResult::Float(value) => Some(value.to_bits()),
        _ => None,
    }
}

/// Whether the runtime can evaluate it from the values of its children. Its own rules must give
/// the type that the compiler gave.
fn can_interpret(node: &Expression) -> bool {
    let types = Vec::from_iter(node.children.iter().map(|it| it.ty));
    let has_value =
        |it: &Node| it.ty.is_scalar() || matches!(it.ty, Type::Record(_)) && it.is_pure();
    // Opaque children are evaluated first, and always.
    let is_lazy =
        (node.children.iter().enumerate()).any(|(at, it)| node.may_skip(at) && !it.is_pure());
    let is_typed = match (node.kind, &types[..]) {
        (Kind::Variable(_) | Kind::Member(_) | Kind::Dereference | Kind::Parentheses, _) => true,
        (Kind::Index, [base, index]) => {
            index.is_integer() && base.pointee().is_some_and(|it| it.bytes > 0)
        }
        (Kind::Unary("!"), _) => node.ty == INT,
        (Kind::Unary(_), [operand]) => operand.promoted() == node.ty,
        (Kind::Binary(operator), &[left, right]) => {
            Type::of_binary(operator, left, right) == Some(node.ty)
        }
        (Kind::Conditional, &[_, one, other]) => {
            one.common(other) == Some(node.ty) || node.ty.pointee().is_some()
        }
        (Kind::Cast, _) => node.ty.is_scalar(),
        _ => false,
    };
    is_typed && !is_lazy && node.ty != Type::Other && node.children.iter().all(has_value)
}
