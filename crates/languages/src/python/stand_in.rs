//! New statements that behave as a simpler one would, so that one run can decide many edits.
//!
//! Most copied statements begin by reading a name that does not exist where they land. All such
//! copies at one place raise the same type of error before they have any effect, so one statement
//! can stand in for them all. Likewise `pass` stands in for those that do nothing noticeable.
//!
//! A stand-in's verdict is taken for the candidate's, so it is offered only when the two cannot
//! differ. A name counts as absent only if no real run saw it and nothing in the module may bind it.
//! At the first thing that is not understood, there is no stand-in.

use std::collections::{BTreeSet, HashSet};

use regraft_core::text::{has_word, words};
use ruff_python_ast::{Expr, ExprContext, Stmt};

use super::blocks::blocks;
use super::scope::Names;

/// Stands for every name that does not exist.
pub const NO_SUCH_NAME: &str = "_regraft_unbound_";

/// Ways for a function to see its own variables without naming them.
const INTROSPECTION: [&str; 9] = [
    "locals",
    "vars(",
    "dir(",
    "eval(",
    "exec(",
    "f_locals",
    "_getframe",
    "currentframe",
    "co_varnames",
];

/// What may be put in the place of a region's new statements.
#[derive(Debug, PartialEq, Eq)]
pub enum StandIn {
    /// They do nothing that the program can notice.
    Pass,
    /// Before any effect, they read a name or a module's attribute that does not exist.
    Doomed {
        /// Raises the same type of error, about [`NO_SUCH_NAME`].
        any_name: String,
        /// Raises the very same error. None outside a function, where a metaclass may supply names.
        same_name: Option<String>,
    },
}

/// A name, and any attributes taken from it in turn.
#[derive(Debug)]
pub(super) struct Read<'a> {
    pub path: Vec<&'a str>,
    /// A function or class around it may bind the name.
    pub local: bool,
}

/// The names that may exist when a module runs. For a global that always holds a plain module, it
/// also has `name.` and each `name.attribute`; `name.*` withdraws that.
#[derive(Debug)]
pub(super) struct Globals(HashSet<String>);

impl Globals {
    /// None if the module was not seen in a real run, or tells an unbound local from a global.
    pub(super) fn of_module(
        text: &str,
        body: &[Stmt],
        seen: &BTreeSet<String>,
        ran: &dyn Fn(&Stmt) -> bool,
    ) -> Option<Self> {
        if seen.is_empty() || text.contains("UnboundLocalError") {
            return None;
        }
        let names = Names::of(body);
        let mut possible = HashSet::<&str>::from_iter(seen.iter().map(String::as_str));
        possible.extend(names.declared.iter().map(|(name, _)| name));
        // A branch that no process took, such as the one for running as a script, binds nothing.
        let mut taken = Vec::from_iter(body);
        while let Some(statement) = taken.pop() {
            match statement {
                Stmt::If(_) => {
                    taken.extend(blocks(statement).into_iter().flatten().filter(|it| ran(it)))
                }
                _ => possible.extend(Names::of(std::slice::from_ref(statement)).bound),
            }
        }
        let mut unseen = Vec::from_iter(body);
        while let Some(statement) = unseen.pop() {
            let Stmt::FunctionDef(function) = statement else {
                unseen.extend(blocks(statement).into_iter().flatten());
                continue;
            };
            // A global that a function relies on may exist only for a while, as a mock does.
            for name in Names::of_function(function, Default::default()).free() {
                possible.insert(name);
                if name == "NameError" {
                    // Its handler may look for a name in the message.
                    possible.extend(words(&text[function.range]));
                }
            }
        }
        Some(Self(possible.into_iter().map(String::from).collect()))
    }

    /// `context` is the original code around the reads. It is None if attributes are not to be
    /// judged, and an attribute that it names is not, since a test may supply one for a while.
    pub(super) fn doom(
        &self,
        reads: &[Read],
        context: Option<&str>,
        certain: bool,
    ) -> Option<StandIn> {
        let mut done = Vec::new();
        for read in reads {
            let mut prefix = String::new();
            for (depth, name) in read.path.iter().enumerate() {
                let path = format!("{prefix}{name}");
                // A name that starts with two underscores may be mangled, or given by the compiler.
                let is_known = !read.local && !name.starts_with("__");
                let is_closed = self.0.contains(&prefix) && !self.0.contains(&format!("{prefix}*"));
                if depth > 0 && !(is_known && is_closed) {
                    return None;
                }
                if is_known && !self.0.contains(&path) {
                    if depth > 0 && context.is_none_or(|code| has_word(code, name)) {
                        return None;
                    }
                    done.push(path);
                    return Some(StandIn::Doomed {
                        any_name: prefix + NO_SUCH_NAME,
                        same_name: certain.then(|| done.join(", ")),
                    });
                }
                prefix = path + ".";
            }
            done.push(read.path.join("."));
        }
        None
    }
}

/// Whether the statements do no more than bind constants, definitions and loaded modules to
/// names that appear nowhere in `rest`, the other text of their function.
pub(super) fn is_inert(
    statements: &[Stmt],
    text: &str,
    rest: [&str; 2],
    globals: Option<&Globals>,
) -> bool {
    let appears = |word: &str| rest.iter().any(|text| has_word(text, word));
    let is_unused = |name: &str| name.is_ascii() && !appears(name);
    let is_idle = |statement: &Stmt| match statement {
        Stmt::Pass(_) => true,
        Stmt::Expr(it) => is_constant(&it.value),
        Stmt::Import(it) => (it.names.iter()).all(|it| {
            let is_loaded =
                globals.is_some_and(|globals| globals.0.contains(&format!("{}.", it.name)));
            is_loaded && !it.name.contains('.') && is_unused(it.asname.as_ref().unwrap_or(&it.name))
        }),
        Stmt::Assign(it) => {
            let mut names = it.targets.iter().map(Expr::as_name_expr);
            is_constant(&it.value) && names.all(|name| name.is_some_and(|it| is_unused(&it.id)))
        }
        Stmt::FunctionDef(it) => {
            let mut parameters = it.parameters.iter();
            // A function that refers to itself would keep what it captures alive for longer.
            let body = &text[it.parameters.range.end().to_usize()..it.range.end().to_usize()];
            it.decorator_list.is_empty()
                && it.returns.is_none()
                && parameters
                    .all(|it| it.annotation().is_none() && it.default().is_none_or(is_constant))
                && is_unused(&it.name)
                && !has_word(&body.replace(&format!(".{}", it.name), ""), &it.name)
        }
        _ => false,
    };
    !matches!(statements, [] | [Stmt::Pass(_)])
        && statements.iter().all(is_idle)
        && !INTROSPECTION.into_iter().any(appears)
}

pub(super) fn may_introspect(text: &str) -> bool {
    INTROSPECTION.into_iter().any(|way| has_word(text, way))
}

fn is_constant(expression: &Expr) -> bool {
    match expression {
        Expr::Tuple(it) => it.elts.iter().all(is_constant),
        Expr::List(it) => it.elts.iter().all(is_constant),
        Expr::Dict(it) => it.items.is_empty(),
        Expr::UnaryOp(it) => it.op.is_u_sub() && it.operand.is_number_literal_expr(),
        _ => expression.is_literal_expr(),
    }
}

/// What a statement reads, in order, before it does anything else.
pub(super) fn leading_reads(statement: &Stmt) -> Vec<Read<'_>> {
    let mut names = Vec::new();
    let first: Vec<&Expr> = match statement {
        Stmt::Expr(it) => vec![&it.value],
        Stmt::Assign(it) => vec![&it.value, &it.targets[0]],
        Stmt::AugAssign(it) if !it.target.is_name_expr() => vec![&it.target],
        Stmt::AnnAssign(it) => it.value.as_deref().into_iter().collect(),
        Stmt::Return(it) => it.value.as_deref().into_iter().collect(),
        Stmt::Raise(it) => it.exc.as_deref().into_iter().collect(),
        Stmt::Delete(it) => it.targets.iter().take(1).collect(),
        Stmt::If(it) => vec![&it.test],
        Stmt::While(it) => vec![&it.test],
        Stmt::For(it) => vec![&it.iter],
        Stmt::With(it) => it.items.iter().take(1).map(|it| &it.context_expr).collect(),
        Stmt::Match(it) => vec![&it.subject],
        _ => vec![],
    };
    read_all(first, &mut names);
    names
}

fn read_all<'a>(
    expressions: impl IntoIterator<Item = &'a Expr>,
    names: &mut Vec<Read<'a>>,
) -> bool {
    expressions.into_iter().all(|it| read(it, names))
}

/// Adds the names that the expression reads first. True if it does nothing more.
fn read<'a>(expression: &'a Expr, names: &mut Vec<Read<'a>>) -> bool {
    let operands: Vec<&Expr> = match expression {
        _ if let Some(path) = dotted_name(expression) => {
            names.push(Read { path, local: false });
            return true;
        }
        Expr::Tuple(it) if it.ctx == ExprContext::Load => return read_all(&it.elts, names),
        Expr::List(it) if it.ctx == ExprContext::Load => return read_all(&it.elts, names),
        Expr::Dict(it) if it.items.is_empty() => return true,
        _ if expression.is_literal_expr() => return true,
        Expr::Attribute(it) => vec![&it.value],
        Expr::Subscript(it) => vec![&it.value, &it.slice],
        Expr::Starred(it) => vec![&it.value],
        Expr::Await(it) => vec![&it.value],
        Expr::UnaryOp(it) => vec![&it.operand],
        Expr::BinOp(it) => vec![&it.left, &it.right],
        Expr::BoolOp(it) => it.values.iter().take(1).collect(),
        Expr::Compare(it) => [&*it.left]
            .into_iter()
            .chain(it.comparators.first())
            .collect(),
        Expr::If(it) => vec![&it.test],
        Expr::ListComp(it) => it.generators.iter().take(1).map(|it| &it.iter).collect(),
        Expr::Call(it) => {
            let keyword = it.arguments.keywords.first().map(|it| &it.value);
            let arguments = it.arguments.args.iter().chain(keyword);
            [&*it.func].into_iter().chain(arguments).collect()
        }
        _ => vec![],
    };
    read_all(operands, names);
    false
}

fn dotted_name(expression: &Expr) -> Option<Vec<&str>> {
    match expression {
        Expr::Name(it) if it.ctx == ExprContext::Load => Some(vec![&it.id]),
        Expr::Attribute(it) if it.ctx == ExprContext::Load => {
            let mut path = dotted_name(&it.value)?;
            path.push(&it.attr);
            Some(path)
        }
        _ => None,
    }
}
