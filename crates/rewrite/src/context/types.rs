//! Rough types, which make candidates more or less likely and never decide a verdict.

/// The kinds of value that an expression may have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Type(u16);

pub(crate) const NONE: Type = Type(1);
pub(crate) const BOOL: Type = Type(1 << 1);
pub(crate) const INT: Type = Type(1 << 2);
pub(crate) const FLOAT: Type = Type(1 << 3);
pub(crate) const STR: Type = Type(1 << 4);
pub(crate) const BYTES: Type = Type(1 << 5);
pub(crate) const LIST: Type = Type(1 << 6);
pub(crate) const TUPLE: Type = Type(1 << 7);
pub(crate) const SET: Type = Type(1 << 8);
pub(crate) const DICT: Type = Type(1 << 9);
pub(crate) const DEQUE: Type = Type(1 << 10);
pub(crate) const ITERATOR: Type = Type(1 << 11);
pub(crate) const CALLABLE: Type = Type(1 << 12);
/// An instance of any other class.
pub(crate) const OBJECT: Type = Type(1 << 13);
pub(crate) const UNKNOWN: Type = Type(1 << 14);
/// That of no value.
pub(super) const NEVER: Type = Type(0);

pub(crate) const NUMBER: Type = INT.or(FLOAT);
pub(crate) const TEXT: Type = STR.or(BYTES);
pub(crate) const SEQUENCE: Type = TEXT.or(LIST).or(TUPLE);
pub(crate) const MUTABLE: Type = LIST.or(SET).or(DICT).or(DEQUE);
pub(crate) const SIZED: Type = SEQUENCE.or(MUTABLE);
pub(crate) const ITERABLE: Type = SIZED.or(ITERATOR);
/// What can be iterated over, except text.
pub(crate) const COLLECTION: Type = MUTABLE.or(TUPLE).or(ITERATOR);

/// Each kind's own name, then others that annotations and observations use.
const NAMES: [(Type, &str); 14] = [
    (NONE, "None NoneType"),
    (BOOL, "bool"),
    (INT, "int"),
    (FLOAT, "float Decimal Fraction complex"),
    (STR, "str"),
    (BYTES, "bytes bytearray"),
    (LIST, "list List Sequence"),
    (TUPLE, "tuple Tuple"),
    (SET, "set Set frozenset"),
    (
        DICT,
        "dict Dict Mapping defaultdict OrderedDict Counter mappingproxy",
    ),
    (DEQUE, "deque"),
    (
        ITERATOR,
        "iterator Iterator Iterable generator range map filter zip enumerate chain reversed",
    ),
    (
        CALLABLE,
        "callable Callable function method builtin_function_or_method partial type",
    ),
    (OBJECT, "object"),
];

impl Type {
    pub(crate) const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(crate) fn may_be(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether something is known of it besides that it may be `None`.
    pub(crate) fn is_known(self) -> bool {
        self.without(NONE.or(UNKNOWN)).0 != 0
    }

    pub(crate) fn known_or(self, other: Self) -> Self {
        if self.is_known() { self } else { other }
    }

    /// How likely a value of this type is to serve where one of `wanted` does.
    pub(crate) fn chance(self, wanted: Self) -> f32 {
        let own = if self == NONE {
            self
        } else {
            self.without(NONE)
        };
        let shared = own.and(wanted).without(UNKNOWN).0.count_ones();
        let are_both = |family| own.may_be(family) && wanted.may_be(family);
        if shared > 0 {
            0.4 + 0.6 * shared as f32 / own.0.count_ones() as f32
        } else if own.or(wanted).may_be(UNKNOWN) {
            0.35
        } else if are_both(NUMBER) || are_both(COLLECTION) {
            0.15
        } else if own == OBJECT || wanted == OBJECT {
            // A class may imitate any built-in type.
            0.04
        } else {
            0.005
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let found = NAMES
            .iter()
            .find(|(_, names)| names.split(' ').any(|it| it == name));
        found.map(|&(kind, _)| kind)
    }

    /// The type of an object whose class has this name.
    pub(crate) fn of_class(name: &str) -> Self {
        let is_iterator = name.ends_with("iterator") || name.starts_with("dict_");
        Self::named(name).unwrap_or(if is_iterator { ITERATOR } else { OBJECT })
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        let kinds = NAMES.iter().filter(move |(kind, _)| self.may_be(*kind));
        kinds.filter_map(|(_, names)| names.split(' ').next())
    }

    /// Its empty or zero values. A string is in single quotes.
    pub(crate) fn blanks(self) -> impl Iterator<Item = &'static str> {
        let all = [
            (BOOL, "False"),
            (NUMBER, "0"),
            (STR, "''"),
            (BYTES, "b''"),
            (LIST, "[]"),
            (TUPLE, "()"),
            (DICT, "{}"),
            (SET, "set()"),
        ];
        all.into_iter()
            .filter(move |(kind, _)| self.may_be(*kind))
            .map(|(_, blank)| blank)
    }
}
