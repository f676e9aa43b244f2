//! The kinds of change, one to a module. Each registers a [`Family`](crate::family::Family), so a
//! new one needs only its file and a line here. `docs/reference/expressions.md` has examples.

mod argument;
mod assignment;
mod attribute;
mod borrowed;
mod callee;
mod conditional;
mod conditions;
mod constant;
mod converters;
mod copy;
mod early_exit;
mod element;
mod entry;
mod form;
mod grouping;
mod handler;
mod method_call;
mod negation;
mod normalisation;
mod off_by_one;
mod operand;
mod operator;
mod pattern;
mod prelude;
mod presence;
mod simplify;
mod slice;
mod strings;
mod swap;
mod variable;
mod wrap;
