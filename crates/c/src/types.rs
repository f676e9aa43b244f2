//! C's types, as far as its conversions and a rewrite's choice of ingredients depend on them.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Bool,
    Integer {
        bytes: u8,
        is_signed: bool,
    },
    Float,
    Double,
    Pointer(Pointee),
    /// Its value is its address, as a record's is.
    Array(Pointee),
    /// By its number among the file's layouts.
    Record(u32),
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pointee {
    /// Its number among the file's layouts.
    pub layout: u32,
    /// 0 if it is unknown or varies.
    pub bytes: u32,
}

/// A member of a record that is no bit-field.
#[derive(Debug)]
pub(crate) struct Field {
    pub name: String,
    pub offset: u64,
    pub ty: Type,
}

pub(crate) const INT: Type = Type::Integer {
    bytes: 4,
    is_signed: true,
};
pub(crate) const LONG: Type = Type::Integer {
    bytes: 8,
    is_signed: true,
};
pub(crate) const ADDRESS: Type = Type::Integer {
    bytes: 8,
    is_signed: false,
};

impl Type {
    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::Bool | Self::Integer { .. })
    }

    pub(crate) fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    pub(crate) fn is_number(self) -> bool {
        self.is_integer() || self.is_floating()
    }

    pub(crate) fn is_unsigned(self) -> bool {
        matches!(
            self,
            Self::Bool
                | Self::Integer {
                    is_signed: false,
                    ..
                }
        )
    }

    pub(crate) fn pointee(self) -> Option<Pointee> {
        match self {
            Self::Pointer(it) | Self::Array(it) => Some(it),
            _ => None,
        }
    }

    /// The layout whose members `.` or `->` reaches.
    pub(crate) fn layout(self) -> Option<u32> {
        match self {
            Self::Record(layout) => Some(layout),
            other => other.pointee().map(|it| it.layout),
        }
    }

    pub(crate) fn is_scalar(self) -> bool {
        self.is_number() || self.pointee().is_some()
    }

    /// What a value of this type is as an operand.
    pub(crate) fn promoted(self) -> Self {
        match self {
            Self::Bool | Self::Integer { bytes: ..4, .. } => INT,
            Self::Array(it) => Self::Pointer(it),
            _ => self,
        }
    }

    /// The usual arithmetic conversions.
    pub(crate) fn common(self, other: Self) -> Option<Self> {
        let rank = |it: &Self| match *it {
            Self::Integer { bytes, is_signed } => 2 * bytes + u8::from(!is_signed),
            Self::Float => 30,
            _ => 31,
        };
        let both = [self.promoted(), other.promoted()];
        both.into_iter()
            .max_by_key(rank)
            .filter(|_| self.is_number() && other.is_number())
    }

    /// That of a binary operator's result, if it takes such operands.
    pub(crate) fn of_binary(operator: &str, left: Self, right: Self) -> Option<Self> {
        let are = |is: fn(Self) -> bool| is(left) && is(right);
        let steps = |it: Self| it.pointee().is_some_and(|it| it.bytes > 0);
        match operator {
            "&&" | "||" | "==" | "!=" | "<" | "<=" | ">" | ">=" => {
                are(Self::is_scalar).then_some(INT)
            }
            "+" | "-" if steps(left) && right.is_integer() => Some(left.promoted()),
            "-" if steps(left) && left.pointee() == right.pointee() => Some(LONG),
            "+" | "-" | "*" | "/" => left.common(right),
            "<<" | ">>" => are(Self::is_integer).then(|| left.promoted()),
            "%" | "&" | "|" | "^" => left.common(right).filter(|it| it.is_integer()),
            _ => None,
        }
    }

    /// How well a value of `other` stands in for one of this type, from 0 to 1.
    pub(crate) fn fit(self, other: Self) -> f32 {
        match (self.pointee(), other.pointee()) {
            _ if self == other && self != Self::Other => 1.0,
            (Some(own), Some(theirs)) => f32::from(own == theirs),
            _ if self.is_integer() && other.is_integer() => 0.6,
            _ if self.is_floating() && other.is_floating() => 0.8,
            _ if self.is_number() && other.is_number() => 0.3,
            _ => 0.0,
        }
    }

    /// A name for it that needs no header. Every pointer gets the same.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Bool => "_Bool",
            Self::Integer { bytes, is_signed } => {
                let names = match is_signed {
                    true => ["signed char", "short", "int", "long long"],
                    false => [
                        "unsigned char",
                        "unsigned short",
                        "unsigned",
                        "unsigned long long",
                    ],
                };
                names[bytes.ilog2() as usize]
            }
            Self::Float => "float",
            Self::Double => "double",
            Self::Pointer(_) | Self::Array(_) => "void *",
            Self::Record(_) => "struct",
            Self::Other => "other",
        }
    }
}
