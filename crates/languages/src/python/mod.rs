//! Python, as Ruff parses it: statements and their edits, what a change can affect, and the probes
//! by which tests are watched.

mod blocks;
pub mod common_lines;
pub mod encoding;
pub mod holes;
pub mod identity;
pub mod impact;
mod layout;
mod nesting;
pub mod parse;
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
mod statements;
pub mod terms;
mod tidy;
pub mod value_probes;

use std::any::Any;

use regraft_core::patch::plan::Plan;
use regraft_core::source::{Language, Parsed, Program, SourceFile, Structure, Tree};
use regraft_core::text::Lines;

use self::parse::ParseFailure;
use self::statements::Outline;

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
        match Outline::new(bytes, lines) {
            Ok(outline) => Ok(Box::new(outline)),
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
}

impl Tree for Outline {
    fn structure(&self) -> &Structure {
        &self.structure
    }

    fn apply(&self, program: &Program, file: usize, plan: Plan) -> Vec<u8> {
        statement_edits::apply(program, file, plan)
    }

    fn tidy(&self, old: &[u8], new: &[u8]) -> Vec<u8> {
        tidy::tidy(old, new)
    }
}

/// The tree of a file of which a statement is edited or copied.
fn outline(program: &Program, file: usize) -> &Outline {
    let tree = program
        .tree(file)
        .and_then(|tree| (tree as &dyn Any).downcast_ref());
    tree.expect("statements are copied only within their language")
}
