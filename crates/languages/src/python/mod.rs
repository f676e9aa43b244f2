//! Python, as Ruff parses it: statements and their edits, what a change can affect, and the probes
//! by which tests are watched.

mod blocks;
pub mod common_lines;
mod encoding;
mod functions;
pub mod holes;
mod identity;
pub mod impact;
mod layout;
mod lower;
mod nesting;
mod parse;
pub mod probes;
pub mod purity;
pub mod regions;
mod reindent;
mod roots;
mod scope;
pub mod sharing;
mod splice;
pub mod stand_in;
mod statement_edits;
pub mod terms;
mod tidy;
mod tree;
pub mod value_probes;
mod walk;

use regraft_core::source::plan::Plan;
use regraft_core::source::{Ingredient, Language, Parsed, ParsedFile, SourceFile, Structure, Tree};
use regraft_core::syntax::{ExpressionSyntax, Module, Role};
use regraft_core::text::Lines;

use self::parse::ParseFailure;
use self::tree::PythonTree;

struct Python;

inventory::submit!(&Python as &dyn Language);

impl Language for Python {
    fn name(&self) -> &'static str {
        "Python"
    }

    fn claims(&self, file: &SourceFile) -> bool {
        file.is_python()
    }

    fn parse(&self, SourceFile { path, bytes }: &SourceFile, lines: &Lines) -> Parsed {
        match PythonTree::new(bytes, lines) {
            Ok(tree) => Ok(Box::new(tree)),
            Err(ParseFailure::Syntax { offset, message }) => {
                let line = lines.number_at(offset);
                Err(format!(
                    "{path}:{line}: invalid Python: {message}; correct it, or"
                ))
            }
            Err(ParseFailure::BeyondLimits(reason)) => Err(format!("{path}: {reason};")),
        }
    }

    fn identity(&self, bytes: &[u8]) -> blake3::Hash {
        identity::identity(bytes)
    }

    fn has_code(&self, line: &[u8]) -> bool {
        line.trim_ascii()
            .first()
            .is_some_and(|&first| first != b'#')
    }

    fn has_probes(&self) -> bool {
        true
    }

    fn is_interpreted(&self) -> bool {
        true
    }

    fn heeds_indentation(&self) -> bool {
        true
    }

    fn empty_statement(&self) -> Option<&'static str> {
        Some("pass")
    }

    fn tokens<'a>(&self, code: &'a [u8]) -> Vec<&'a [u8]> {
        identity::tokens(code)
    }

    fn executable_lines(&self, file: &SourceFile) -> Vec<u32> {
        probes::instrument(file, 0, 0, false).1.executable
    }

    fn expressions(&self) -> Option<&'static dyn ExpressionSyntax> {
        Some(&Python)
    }
}

impl ExpressionSyntax for Python {
    fn read(&self, bytes: &[u8], structure: &Structure) -> Option<Module> {
        lower::module(bytes, structure)
    }

    fn import_name<'a>(&self, path: &'a str) -> &'a str {
        let path = path.trim_end_matches(".py").trim_end_matches("/__init__");
        path.rsplit('/').next().unwrap_or(path)
    }

    fn embed(&self, expression: &str, role: Role) -> String {
        match role {
            Role::Test => format!("if {expression}: pass"),
            Role::Target => format!("for {expression} in _: pass"),
            _ => format!("[{expression}]"),
        }
    }

    fn tree_hash(&self, statements: &str) -> Option<blake3::Hash> {
        identity::exact(statements)
    }
}

impl Tree for PythonTree {
    fn structure(&self) -> &Structure {
        &self.structure
    }

    fn apply(&self, file: ParsedFile, plan: Plan<Ingredient>) -> Vec<u8> {
        statement_edits::apply(file, plan)
    }

    fn tidy(&self, old: &[u8], new: &[u8]) -> Vec<u8> {
        tidy::tidy(old, new)
    }
}
