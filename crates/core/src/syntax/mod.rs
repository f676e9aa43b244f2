//! A file as rewrites see it: scopes, and expressions of one shape in every language.
//!
//! It is far larger than the file's structure, and few files are ever rewritten. So it is not part
//! of the file's tree, and is read only when asked for.

mod expression;
mod module;
mod precedence;

pub use expression::{Expression, Kind, Role};
pub use module::{Binding, Module, Parameter, ParsedStatement, Scope};
pub use precedence::Precedence;

use crate::structure::Structure;

/// What the expression level needs of a language.
pub trait ExpressionSyntax: Sync {
    /// The expressions and scopes of the file that has this `structure`.
    fn read(&self, bytes: &[u8], structure: &Structure) -> Option<Module>;

    /// The word by which other files import this one.
    fn import_name<'a>(&self, path: &'a str) -> &'a str;

    /// A statement that parses if `expression` can have this role.
    fn embed(&self, expression: &str, role: Role) -> String;

    /// A hash of the syntax tree of some statements. None if they do not parse.
    fn tree_hash(&self, statements: &str) -> Option<blake3::Hash>;
}
