//! A source file, and the language that reads it.
//!
//! This crate has no parser, yet `Program::new` must find one from a file's name alone. So a
//! language registers itself, with `inventory::submit!(&MyLanguage as &dyn Language)`, and is known
//! in every program that links its crate.

use std::any::Any;
use std::fmt::Debug;

use super::plan::Plan;
use crate::structure::Structure;
use crate::syntax::ExpressionSyntax;
use crate::text::{Lines, line_spans, words_and_marks};

/// The size of the largest file that is parsed or edited.
const MAX_FILE_MIB: usize = 16;

/// One target file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SourceFile {
    /// Relative to the project's root, with `/` between components.
    pub path: String,
    /// The content, in whatever encoding it was saved.
    pub bytes: Vec<u8>,
}

impl SourceFile {
    /// The language that claims it, or else plain lines.
    #[doc(hidden)]
    pub fn language(&self) -> &'static dyn Language {
        languages()
            .find(|it| it.claims(self))
            .unwrap_or(&PlainLines)
    }

    /// Whether the name marks this file as Python source.
    pub fn is_python(&self) -> bool {
        self.path.ends_with(".py")
    }

    /// Whether the name marks this file as C source, and not as a header.
    #[doc(hidden)]
    pub fn is_c(&self) -> bool {
        self.path.ends_with(".c")
    }

    /// Its statements. None if it does not parse, or its language has none.
    #[doc(hidden)]
    pub fn structure(&self) -> Option<Structure> {
        let tree = self.language().parse(self, &Lines::new(&self.bytes)).ok()?;
        Some(tree.structure().clone())
    }

    /// The same file with another content.
    #[must_use]
    #[doc(hidden)]
    pub fn with_bytes(&self, bytes: &[u8]) -> Self {
        let (path, bytes) = (self.path.clone(), bytes.to_vec());
        Self { path, bytes }
    }
}

/// A file's tree, or why it has none: the start of a message that goes on with a remedy.
pub type Parsed = Result<Box<dyn Tree>, String>;

/// All that depends on the language in which a file is written.
pub trait Language: Sync {
    fn name(&self) -> &'static str;

    fn claims(&self, file: &SourceFile) -> bool;

    /// Whether [`Self::parse`] takes any file.
    fn has_statements(&self) -> bool {
        true
    }

    fn parse(&self, file: &SourceFile, lines: &Lines) -> Parsed;

    /// A hash that two texts share when they are the same program, whatever their layout.
    fn identity(&self, bytes: &[u8]) -> blake3::Hash;

    /// Whether a line is neither blank nor a comment.
    fn has_code(&self, line: &[u8]) -> bool;

    /// Whether `new` is sure not to compile where `old` does, as far as the parser alone can tell.
    fn breaks_syntax(&self, _old: &[u8], _new: &[u8]) -> bool {
        false
    }

    /// Whether the lines that a test executes in such a file can be recorded by probes.
    fn has_probes(&self) -> bool {
        false
    }

    /// Whether the project's own interpreter compiles and imports such a file.
    fn is_interpreted(&self) -> bool {
        false
    }

    /// Whether a line's indentation decides what it means.
    fn heeds_indentation(&self) -> bool {
        false
    }

    /// What a block that would be empty must hold, if it must hold anything.
    fn empty_statement(&self) -> Option<&'static str> {
        None
    }

    /// The words and marks of any piece of code, without those by which two spellings of one
    /// program may differ.
    fn tokens<'a>(&self, code: &'a [u8]) -> Vec<&'a [u8]> {
        (line_spans(code).flat_map(|line| words_and_marks(&code[line]))).collect()
    }

    /// The lines that coverage tells apart, in order. None are listed if it is not measured.
    fn executable_lines(&self, _file: &SourceFile) -> Vec<u32> {
        Vec::new()
    }

    /// None if its expressions are not rewritten.
    fn expressions(&self) -> Option<&'static dyn ExpressionSyntax> {
        None
    }
}

/// A parsed file. Its language may keep more in it than the structure, and get that back by type.
pub trait Tree: Any + Debug + Send + Sync {
    fn structure(&self) -> &Structure;

    /// The text of `file`, whose tree this is, with its statements edited.
    fn apply(&self, file: ParsedFile, plan: Plan<Ingredient>) -> Vec<u8>;

    /// `new`, which [`Self::apply`] made of `old`, without the needless remains of deletions.
    fn tidy(&self, old: &[u8], new: &[u8]) -> Vec<u8>;
}

/// A file's text with its tree.
#[derive(Clone, Copy)]
pub struct ParsedFile<'a> {
    pub bytes: &'a [u8],
    pub lines: &'a Lines,
    pub tree: &'a dyn Tree,
}

/// A statement that is copied: its file, and its position in that file's structure.
pub type Ingredient<'a> = (ParsedFile<'a>, usize);

inventory::collect!(&'static dyn Language);

fn languages() -> impl Iterator<Item = &'static dyn Language> {
    inventory::iter::<&dyn Language>().copied()
}

/// A hash that two files share when they are the same program: see [`Language::identity`].
pub fn tree_identity(file: &SourceFile) -> String {
    file.language().identity(&file.bytes).to_string()
}

/// Refuses a file that is too large, with the reason.
pub fn check_size(bytes: &[u8]) -> Result<(), String> {
    if bytes.len() > MAX_FILE_MIB << 20 {
        return Err(format!("the file is larger than {MAX_FILE_MIB} MiB"));
    }
    Ok(())
}

/// The language of every file that no other claims.
struct PlainLines;

impl Language for PlainLines {
    fn name(&self) -> &'static str {
        "lines"
    }

    fn claims(&self, _: &SourceFile) -> bool {
        true
    }

    fn has_statements(&self) -> bool {
        false
    }

    fn parse(&self, file: &SourceFile, _: &Lines) -> Parsed {
        let known = Vec::from_iter(languages().map(Language::name)).join(", ");
        Err(format!(
            "{}: only files in {known} have statements;",
            file.path
        ))
    }

    /// The blank lines that a deletion leaves do not count.
    fn identity(&self, bytes: &[u8]) -> blake3::Hash {
        let lines = line_spans(bytes).map(|span| &bytes[span]);
        let lines = Vec::from_iter(lines.filter(|line| self.has_code(line)));
        blake3::hash(&lines.join(&b'\n'))
    }

    fn has_code(&self, line: &[u8]) -> bool {
        !line.trim_ascii().is_empty()
    }
}
