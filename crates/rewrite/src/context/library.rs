//! What Python's built-in functions and types offer. Lists of names are separated by spaces.

use super::types::*;

/// Functions by what they return, besides those that are named after a type.
const RESULTS: [(Type, &str); 5] = [
    (
        INT,
        "len ord hash id floor ceil bisect bisect_left bisect_right",
    ),
    (NUMBER, "abs sum round pow sqrt"),
    (STR, "repr chr format hex bin oct ascii"),
    (BOOL, "isinstance issubclass hasattr callable any all"),
    (LIST, "sorted"),
];

const OTHER_BUILTINS: &str = "min max next iter print open getattr setattr delattr super divmod vars \
    dir slice property staticmethod classmethod input locals globals NotImplemented StopIteration \
    Exception BaseException KeyboardInterrupt SystemExit GeneratorExit";

/// The functions whose first argument is of a type, and how often each is missing around one.
pub(crate) const WRAPPERS: [(Type, f32, &str); 10] = [
    (NUMBER, 0.8, "abs int"),
    (NUMBER, 0.4, "float round str"),
    (STR, 0.4, "int"),
    (STR, 0.15, "float repr ord list"),
    (SIZED, 0.5, "len"),
    (COLLECTION, 0.8, "list"),
    (COLLECTION, 0.5, "sorted tuple set reversed"),
    (
        COLLECTION,
        0.12,
        "enumerate iter dict sum max min any all next",
    ),
    (INT, 0.12, "range chr"),
    (OBJECT.or(NONE), 0.4, "str bool repr type"),
];

/// Likewise in the standard library, the commonest first.
pub(crate) const MODULE_WRAPPERS: [(Type, &str); 5] = [
    (
        STR,
        "re.escape glob.escape shlex.quote html.escape textwrap.dedent",
    ),
    (
        STR.or(OBJECT),
        "os.fspath os.path.abspath os.path.normpath os.path.expanduser os.path.realpath",
    ),
    (STR, "os.path.basename os.path.dirname"),
    (FLOAT, "math.floor math.ceil floor ceil"),
    (NUMBER, "math.sqrt sqrt"),
];

/// Names that are mistaken for each other.
const ALTERNATIVES: [&str; 44] = [
    "min max",
    "any all",
    "int float round abs",
    "floor ceil round trunc",
    "str repr",
    "str bytes",
    "list tuple set sorted reversed",
    "set frozenset",
    "sum len max min",
    "map filter",
    "isinstance issubclass",
    "getattr hasattr",
    "ord chr",
    "range enumerate",
    "copy deepcopy",
    "zip zip_longest",
    "append extend add insert appendleft",
    "add update",
    "pop popleft",
    "remove discard pop",
    "get pop setdefault",
    "keys values items",
    "strip lstrip rstrip",
    "find rfind index rindex",
    "split rsplit splitlines",
    "partition rpartition",
    "startswith endswith",
    "lower upper casefold title capitalize",
    "encode decode",
    "match search fullmatch",
    "findall finditer",
    "bisect bisect_left bisect_right",
    "load loads",
    "abspath realpath normpath relpath",
    "exists isfile isdir lexists",
    "basename dirname",
    "mkdir makedirs",
    "now utcnow today",
    "isdigit isdecimal isnumeric isalnum isalpha",
    "ljust rjust center zfill",
    "__name__ __qualname__",
    "dump dumps",
    "union intersection difference symmetric_difference",
    "classmethod staticmethod property",
];

pub(crate) const EXCEPTIONS: &str = "ValueError TypeError KeyError IndexError AttributeError Exception \
    OSError RuntimeError NotImplementedError StopIteration ImportError OverflowError ZeroDivisionError";

/// Arguments that are often left out of calls to these functions and methods.
pub(crate) const OPTIONAL_ARGUMENTS: [(&str, &str); 12] = [
    ("sorted sort", "reverse=True key=len"),
    ("min max", "default=0 default=None key=len"),
    ("enumerate round", "1"),
    ("split rsplit replace", "1"),
    ("splitlines", "True"),
    ("pop", "0 None"),
    ("get getattr next", "None 0 '' [] False"),
    ("range", "-1 2"),
    ("makedirs mkdir", "exist_ok=True"),
    (
        "compile match search fullmatch findall",
        "re.IGNORECASE re.MULTILINE re.DOTALL",
    ),
    ("open", "encoding='utf-8'"),
    ("encode decode", "'utf-8' errors='replace'"),
];

/// Methods of built-in types that have the same receivers, numbers of arguments and result.
pub(crate) struct Methods {
    pub(crate) receiver: Type,
    pub(crate) arguments: [usize; 2],
    /// `NONE` for those that change their receiver.
    pub(crate) result: Type,
    /// The commonest first.
    pub(crate) names: &'static str,
}

const fn methods(
    receiver: Type,
    arguments: [usize; 2],
    result: Type,
    names: &'static str,
) -> Methods {
    Methods {
        receiver,
        arguments,
        result,
        names,
    }
}

pub(crate) const METHODS: [Methods; 25] = [
    methods(TEXT, [0, 1], STR, "strip rstrip lstrip"),
    methods(TEXT, [0, 0], STR, "lower upper title capitalize casefold"),
    methods(TEXT, [1, 2], STR, "join ljust rjust center zfill format"),
    methods(TEXT, [2, 3], STR, "replace"),
    methods(TEXT, [0, 2], LIST, "split splitlines rsplit"),
    methods(TEXT, [1, 1], TUPLE, "partition rpartition"),
    methods(TEXT, [1, 2], BOOL, "startswith endswith"),
    methods(
        TEXT,
        [0, 0],
        BOOL,
        "isdigit isalpha isalnum isspace isupper islower isdecimal",
    ),
    methods(TEXT, [1, 3], INT, "find rfind rindex"),
    methods(SEQUENCE, [1, 3], INT, "index count"),
    methods(STR, [0, 2], BYTES, "encode"),
    methods(BYTES, [0, 2], STR, "decode"),
    methods(LIST.or(DEQUE), [1, 1], NONE, "append extend remove"),
    methods(LIST.or(DEQUE), [2, 2], NONE, "insert"),
    methods(LIST, [0, 0], NONE, "sort reverse"),
    methods(DEQUE, [1, 1], NONE, "appendleft extendleft"),
    methods(DEQUE, [0, 0], UNKNOWN, "popleft"),
    methods(SET, [1, 1], NONE, "add discard remove update"),
    methods(
        SET,
        [1, 1],
        SET,
        "union intersection difference symmetric_difference",
    ),
    methods(SET, [1, 1], BOOL, "issubset issuperset isdisjoint"),
    methods(DICT, [0, 0], ITERATOR, "items values keys"),
    methods(DICT, [1, 2], UNKNOWN, "get setdefault"),
    methods(DICT, [1, 1], NONE, "update"),
    methods(MUTABLE, [0, 2], UNKNOWN, "pop"),
    methods(MUTABLE, [0, 0], NONE, "clear"),
];

impl Methods {
    pub(crate) fn take(&self, arguments: usize) -> bool {
        (self.arguments[0]..=self.arguments[1]).contains(&arguments)
    }
}

pub(crate) fn lists(names: &str, name: &str) -> bool {
    names.contains(name) && names.split(' ').any(|listed| listed == name)
}

pub(crate) fn methods_named(name: &str) -> impl Iterator<Item = &'static Methods> {
    METHODS.iter().filter(move |it| lists(it.names, name))
}

/// The names that `name` is often written for.
pub(crate) fn alternatives(name: &str) -> impl Iterator<Item = &'static str> {
    let groups = ALTERNATIVES.iter().filter(move |group| lists(group, name));
    groups
        .flat_map(|group| group.split(' '))
        .filter(move |&it| it != name)
}

pub(crate) fn is_builtin(name: &str) -> bool {
    const FROM_MODULES: &str = "floor ceil sqrt bisect bisect_left bisect_right deque defaultdict chain partial function method generator iterator";
    let is_listed = lists(OTHER_BUILTINS, name)
        || (name.starts_with(char::is_lowercase) && result(name, false) != UNKNOWN);
    (is_listed && !lists(FROM_MODULES, name))
        || name == "type"
        || ["Error", "Warning", "__"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// What the built-in function or method of this name returns.
pub(crate) fn result(name: &str, is_method: bool) -> Type {
    let of_method = methods_named(name).next().filter(|_| is_method);
    let listed = || RESULTS.iter().find(|(_, names)| lists(names, name));
    (of_method.map(|it| it.result))
        .or_else(|| listed().map(|it| it.0))
        .or_else(|| Type::named(name))
        .unwrap_or(UNKNOWN)
}
