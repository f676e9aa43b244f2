//! Which expressions need parentheses where.

/// How tightly an expression binds, the loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// `yield x` and `x := y`.
    Loose,
    /// A generator that borrows the parentheses of a call.
    Generator,
    Tuple,
    Lambda,
    Conditional,
    Or,
    And,
    Not,
    Compare,
    BitOr,
    BitXor,
    BitAnd,
    Shift,
    Sum,
    Product,
    Sign,
    Power,
    Await,
    Atom,
}

impl Precedence {
    /// That of an infix operator, and the least that its left and right operands may have.
    pub fn of_infix(operator: &str) -> [Self; 3] {
        use Precedence::*;
        match operator {
            "or" => [Or, Or, Or],
            "and" => [And, And, And],
            "|" => [BitOr, BitOr, BitXor],
            "^" => [BitXor, BitXor, BitAnd],
            "&" => [BitAnd, BitAnd, Shift],
            "<<" | ">>" => [Shift, Shift, Sum],
            "+" | "-" => [Sum, Sum, Product],
            "*" | "/" | "//" | "%" | "@" => [Product, Product, Sign],
            "**" => [Power, Await, Sign],
            _ => [Compare, BitOr, BitOr],
        }
    }
}
