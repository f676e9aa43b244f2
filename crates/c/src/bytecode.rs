//! Compiles an expression for the stack machine of `runtime.h`, by C's rules for conversions.

use std::sync::Arc;

use crate::expression::{COMPARISONS, Expression, Kind, Node};
use crate::model::Want;
use crate::types::{ADDRESS, INT, LONG, Type};

/// The longest program. It also bounds the depth of the stack.
pub(crate) const MOST_BYTES: usize = 250;

/// In the order of their numbers in `runtime.h`.
#[derive(Clone, Copy)]
enum Operation {
    End,
    Argument,
    Small,
    Constant,
    Load,
    Convert,
    Binary,
    SkipIfZero,
    Skip,
}
const OPERATORS: [&str; 16] = [
    "==", "!=", "<", "<=", ">", ">=", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>",
];

#[derive(Clone, Copy)]
pub(crate) enum Refusal {
    /// It has another type than the code around it was written for.
    Mistyped,
    NeedsBuild,
}

/// What a site passes to the runtime: its opaque operands, and then its variables.
#[derive(Clone, Copy)]
pub(crate) struct Arguments<'a> {
    pub operands: &'a [Node],
    pub variables: &'a [usize],
}

/// The program of `root`, with the second of `exchange` in the place of the first.
pub(crate) fn compile(
    root: &Node,
    exchange: Option<[&Node; 2]>,
    want: Want,
    arguments: Arguments,
) -> Result<Box<[u8]>, Refusal> {
    let mut compiler = Compiler {
        code: Vec::with_capacity(64),
        exchange,
        arguments,
        used: 0,
        is_optional: false,
        refusal: Refusal::NeedsBuild,
    };
    let ty = compiler.value(root).ok_or(compiler.refusal)?;
    match want {
        Want::Exact(Type::Double) if ty.is_floating() => {}
        Want::Exact(wanted) if ty.promoted() != wanted.promoted() => return Err(Refusal::Mistyped),
        Want::Index if !ty.is_integer() => return Err(Refusal::Mistyped),
        Want::Within(wanted) if wanted.is_integer() && ty.is_floating() => {
            return Err(Refusal::Mistyped);
        }
        Want::Within(wanted) if wanted.common(ty).is_some_and(|it| it != wanted.promoted()) => {
            return Err(Refusal::NeedsBuild);
        }
        _ => {}
    }
    compiler.convert(ty, want.result());
    compiler.code.push(Operation::End as u8);
    match compiler.used == arguments.operands.len() && compiler.code.len() <= MOST_BYTES {
        true => Ok(compiler.code.into()),
        false => Err(Refusal::NeedsBuild),
    }
}

struct Compiler<'a> {
    code: Vec<u8>,
    exchange: Option<[&'a Node; 2]>,
    arguments: Arguments<'a>,
    /// How many operands have been used. Each must be, once and in order.
    used: usize,
    /// What is being compiled may be skipped.
    is_optional: bool,
    /// Why, if it gives up.
    refusal: Refusal,
}

impl Compiler<'_> {
    /// Emits what leaves the node's value on the stack, and gives its type.
    fn value(&mut self, node: &Node) -> Option<Type> {
        if let Some([_, new]) = self.exchange.take_if(|[old, _]| Arc::ptr_eq(old, node)) {
            return self.value(new);
        } else if node.is_opaque {
            let next = self
                .arguments
                .operands
                .get(self.used)
                .filter(|_| !self.is_optional);
            next.filter(|it| Arc::ptr_eq(it, node))?;
            self.emit(Operation::Argument, &[self.used.try_into().ok()?]);
            self.used += 1;
            return Some(node.ty);
        }
        match (node.kind, &node.children[..]) {
            (Kind::Constant(bits), _) => self.constant(bits),
            (Kind::Variable(number), _) => {
                let position = self
                    .arguments
                    .variables
                    .iter()
                    .position(|&it| it == number)?;
                self.emit(
                    Operation::Argument,
                    &[(self.arguments.operands.len() + position).try_into().ok()?],
                );
            }
            (Kind::Parentheses, [inner]) => return self.value(inner),
            (Kind::Cast, [inner]) => {
                let ty = self.value(inner)?;
                self.convert(ty, node.ty);
            }
            (Kind::Member(offset), [base]) => {
                self.value(base)?;
                self.constant(offset);
                self.operate("+", ADDRESS);
                self.load(node.ty);
            }
            (Kind::Index, [base, index]) => {
                self.binary(base, "+", index)?;
                self.load(node.ty);
            }
            (Kind::Dereference, [pointer]) => {
                self.value(pointer)?;
                self.load(node.ty);
            }
            (Kind::Unary(operator), [operand]) => {
                // Unlike a subtraction, the product keeps the sign of a zero.
                let (operator, other) = match operator {
                    "!" => ("==", 0),
                    "~" => ("^", -1),
                    "-" => ("*", -1),
                    _ => ("*", 1),
                };
                return self.binary(operand, operator, &Expression::integer(other));
            }
            (Kind::Binary(operator @ ("&&" | "||")), [left, right]) => {
                let known = Expression::integer((operator == "||").into());
                let branches = if operator == "||" {
                    [&known, right]
                } else {
                    [right, &known]
                };
                self.choose(left, branches, Some(Type::Bool))?;
                return Some(INT);
            }
            (Kind::Binary(operator), [left, right]) => return self.binary(left, operator, right),
            (Kind::Conditional, [test, one, other]) => {
                return self.choose(test, [one, other], node.ty.pointee().map(|_| node.ty));
            }
            _ => return None,
        }
        Some(node.ty)
    }

    fn binary(&mut self, left: &Node, operator: &str, right: &Node) -> Option<Type> {
        let first = self.value(left)?;
        let (second, later) = self.aside(right)?;
        let Some(result) = Type::of_binary(operator, first, second) else {
            self.refusal = Refusal::Mistyped;
            return None;
        };
        let stride = first.pointee().map(|it| it.bytes);
        let common = match operator {
            "<<" | ">>" => result,
            _ => first.common(second).unwrap_or(ADDRESS),
        };
        self.convert(first, common);
        self.code.extend(later);
        self.convert(second, common);
        let stride = stride.filter(|_| !COMPARISONS.contains(&operator));
        if let Some(stride) = stride.filter(|_| second.is_integer()) {
            self.constant(stride.into());
            self.operate("*", ADDRESS);
        }
        self.operate(operator, common);
        if let Some(stride) = stride.filter(|_| !second.is_integer()) {
            self.constant(stride.into());
            self.operate("/", LONG);
        }
        Some(result)
    }

    /// Both branches are converted to `ty`, or else to their common type.
    fn choose(&mut self, test: &Node, branches: [&Node; 2], ty: Option<Type>) -> Option<Type> {
        let tested = self.value(test)?;
        self.convert(tested, Type::Bool);
        let was_optional = std::mem::replace(&mut self.is_optional, true);
        let [one, other] = [self.aside(branches[0])?, self.aside(branches[1])?];
        self.is_optional = was_optional;
        let ty = ty.or(one.0.common(other.0))?;
        let [one, other] = [one, other].map(|(own, code)| [code, conversion(own, ty)].concat());
        self.emit(Operation::SkipIfZero, &[(one.len() + 2).try_into().ok()?]);
        self.code.extend(one);
        self.emit(Operation::Skip, &[other.len().try_into().ok()?]);
        self.code.extend(other);
        Some(ty)
    }

    /// A node's type and code, for a caller that must know the type before it emits the code.
    fn aside(&mut self, node: &Node) -> Option<(Type, Vec<u8>)> {
        let start = self.code.len();
        Some((self.value(node)?, self.code.split_off(start)))
    }

    fn constant(&mut self, bits: u64) {
        match i8::try_from(bits as i64) {
            Ok(small) => self.emit(Operation::Small, &small.to_ne_bytes()),
            Err(_) => self.emit(Operation::Constant, &bits.to_ne_bytes()),
        }
    }

    /// The value of an array or a record is its address.
    fn load(&mut self, ty: Type) {
        if !matches!(ty, Type::Array(_) | Type::Record(_)) {
            self.emit(Operation::Load, &[number(ty)]);
        }
    }

    fn convert(&mut self, from: Type, to: Type) {
        self.code.extend(conversion(from, to));
    }

    fn operate(&mut self, operator: &str, ty: Type) {
        let position = OPERATORS.iter().position(|it| *it == operator);
        self.emit(
            Operation::Binary,
            &[position.expect("it has a type") as u8, number(ty)],
        );
    }

    fn emit(&mut self, operation: Operation, bytes: &[u8]) {
        self.code.push(operation as u8);
        self.code.extend(bytes);
    }
}

fn conversion(from: Type, to: Type) -> Vec<u8> {
    match [from, to].map(number) {
        [from, to] if from == to => Vec::new(),
        [from, to] => vec![Operation::Convert as u8, from, to],
    }
}

/// As `runtime.h` numbers the types.
fn number(ty: Type) -> u8 {
    match ty {
        Type::Integer { bytes, is_signed } => 2 * bytes.ilog2() as u8 + u8::from(!is_signed),
        Type::Bool => 8,
        Type::Float => 9,
        Type::Double => 10,
        _ => 7,
    }
}
