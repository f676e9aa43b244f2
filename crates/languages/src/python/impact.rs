//! How a variant of a Python file differs from the original, in terms of what can run differently.
//!
//! The engine rejects candidates on the strength of this, so it may overstate a difference and must
//! never understate one. Whenever the parser might not see the file as the interpreter does (another
//! encoding, an escaped surrogate, a limit reached), the answer is [`Analysis::Unknown`], and the
//! candidate is simply run.
//!
//! It compares syntax trees and never looks at edits, so it holds for any level and any operator.
//! An edit within one function is analysed by parsing that function alone, which must give what
//! parsing the whole file would.

use std::collections::BTreeSet;

use regraft_core::source::SourceFile;
use regraft_core::text::Lines;
use ruff_python_ast::{ModModule, Stmt};
use ruff_text_size::Ranged;

use super::blocks::{blocks, is_future_import};
use super::encoding::foreign_encoding;
pub use super::functions::Outline;
use super::functions::{Outermost, Parsed};
use super::identity::may_escape_surrogate;
use super::parse::{ParseFailure, parse};
use super::regions::{ChangedRegion, Comparison};
use super::stand_in::Globals;

/// What is known of a variant without running it.
#[derive(Debug)]
pub enum Analysis {
    /// The grammar rejects it.
    BadSyntax,
    /// Nothing: only the interpreter can say.
    Unknown,
    Changed(Impact),
}

#[derive(Debug)]
pub struct Impact {
    /// Where the trees differ. There are none if only comments and layout do.
    pub regions: Vec<ChangedRegion>,
    /// The outermost functions whose text differs.
    pub functions: Vec<EditedFunction>,
    /// No code outside those functions differs, so the file compiles if they do.
    pub confined: bool,
}

/// A function as a module of its own, which compiles to the code that the whole file would give.
#[derive(Debug, serde::Serialize)]
pub struct EditedFunction {
    pub name: String,
    pub old_line: u32,
    new_line: u32,
    pub source: String,
}

/// A parsed target file.
#[derive(Debug)]
pub struct Original {
    text: String,
    module: ModModule,
    lines: Lines,
    functions: Vec<Outermost>,
    /// Reading any other global name raises `NameError`, whose wording the module ignores.
    globals: Option<Globals>,
    /// The interpreter's.
    version: (u32, u32),
}

impl Original {
    /// None if the file is not Python in UTF-8 that parses.
    pub fn new(
        file: &SourceFile,
        seen_globals: &BTreeSet<String>,
        executed: &dyn Fn(u32) -> bool,
        version: (u32, u32),
    ) -> Option<Self> {
        let text = String::from_utf8(file.bytes.clone()).ok()?;
        if !file.is_python() || foreign_encoding(&file.bytes).is_some() {
            return None;
        }
        let module = parse(&file.bytes).ok()?.into_syntax();
        let lines = Lines::new(&file.bytes);
        let ran = |statement: &Stmt| executed(lines.number_at(statement.start().to_usize()));
        let globals = Globals::of_module(&text, &module.body, seen_globals, &ran);
        let mut original = Self {
            lines,
            functions: Vec::new(),
            globals,
            version,
            text,
            module,
        };
        original.functions = original.parsed().functions();
        Some(original)
    }

    fn parsed(&self) -> Parsed<'_> {
        Parsed {
            text: &self.text,
            lines: &self.lines,
            body: &self.module.body,
        }
    }

    fn line_start(&self, offset: usize) -> usize {
        self.parsed().line_start(offset)
    }

    /// For a variant that [`Self::analyse`] has found to be changed.
    pub fn outline(&self, variant: &[u8]) -> Option<Outline> {
        let module = parse(variant).ok()?;
        let parsed = Parsed {
            text: str::from_utf8(variant).ok()?,
            lines: &Lines::new(variant),
            body: module.suite(),
        };
        Some(parsed.outline(self.parsed(), &self.functions, self.version))
    }

    pub fn analyse(&self, variant: &[u8]) -> Analysis {
        let Ok(text) = str::from_utf8(variant) else {
            return Analysis::Unknown;
        };
        if coding_lines(text) != coding_lines(&self.text) || self.touches_surrogate(variant) {
            return Analysis::Unknown;
        }
        if let Some(impact) = self.within_one_function(text) {
            return Analysis::Changed(impact);
        }
        match parse(variant) {
            Ok(parsed) => Analysis::Changed(self.across_the_file(text, parsed.suite())),
            Err(ParseFailure::Syntax { offset, .. }) => {
                let lines = Lines::new(variant);
                let line = lines.spans().get(lines.index_at(offset));
                let line = line.map_or("", |span| &text[span.clone()]);
                // Before 3.7 these are names too, which the parser does not allow.
                match self.version < (3, 7) && (line.contains("async") || line.contains("await")) {
                    true => Analysis::Unknown,
                    false => Analysis::BadSyntax,
                }
            }
            Err(ParseFailure::BeyondLimits(_)) => Analysis::Unknown,
        }
    }

    /// Whether the lines that differ hold a string whose value the parser does not keep.
    fn touches_surrogate(&self, new: &[u8]) -> bool {
        let old = self.text.as_bytes();
        let first = self.line_start(common_prefix(old, new));
        let (old, new) = (&old[first.min(old.len())..], &new[first.min(new.len())..]);
        if !may_escape_surrogate(old) && !may_escape_surrogate(new) {
            return false;
        }
        let [old, new] = [old, new].map(|it| Vec::from_iter(it.split(|&byte| byte == b'\n')));
        let pairs = old.iter().rev().zip(new.iter().rev());
        let same = pairs.take_while(|(a, b)| a == b).count();
        let [old, new] = [&old, &new].map(|lines| &lines[..lines.len() - same]);
        old.iter().chain(new).any(|line| may_escape_surrogate(line))
    }

    /// Most edits lie in one function, and parsing that alone is many times quicker.
    fn within_one_function(&self, text: &str) -> Option<Impact> {
        let (old, new) = (self.text.as_bytes(), text.as_bytes());
        let first = self.line_start(common_prefix(old, new));
        let begun = self.functions.partition_point(|it| it.start < first);
        let function = &self.functions[begun.checked_sub(1)?];
        let tail = &old[function.lines.end..];
        let own = text.get(function.lines.start..new.strip_suffix(tail)?.len())?;
        if !tail.is_empty() && !own.ends_with(['\n', '\r']) {
            return None;
        }
        let line = self.lines.number_at(function.start);
        let source = function.module(line, own);
        let parsed = parse(source.as_bytes()).ok()?;
        let has_future = parsed.suite().first().is_some_and(is_future_import);
        let mut edited = &parsed.suite()[usize::from(has_future)..];
        let mut statement = &self.module.body[function.path[0].1];
        for &(block, position) in &function.path[1..] {
            let [wrapper] = edited else { return None };
            let inner = blocks(wrapper);
            if inner.len() != 1 {
                return None;
            }
            (edited, statement) = (inner[0], &blocks(statement)[block][position]);
        }
        let [edited] = edited else { return None };
        let mut comparison = Comparison::new(&self.text, &self.lines, &source);
        if !comparison.statements(statement, edited) {
            return None;
        }
        let shift = function.lines.start as isize - (source.len() - own.len()) as isize;
        let regions = comparison.finish(self.globals.as_ref(), shift).0;
        let old = statement.as_function_def_stmt()?;
        Some(Impact {
            regions,
            functions: vec![EditedFunction {
                name: old.name.to_string(),
                old_line: line,
                new_line: line,
                source,
            }],
            confined: true,
        })
    }

    fn across_the_file(&self, text: &str, body: &[Stmt]) -> Impact {
        let mut comparison = Comparison::new(&self.text, &self.lines, text);
        comparison.scope(&self.module.body, body);
        let (mut regions, pairs, mut confined) = comparison.finish(self.globals.as_ref(), 0);
        let lines = Lines::new(text.as_bytes());
        let mut functions = Vec::new();
        for (old, new) in pairs {
            let (old_start, start) = (old.start().to_usize(), new.start().to_usize());
            let known = self
                .functions
                .binary_search_by_key(&old_start, |it| it.start);
            let own = &text[lines.spans()[lines.index_at(start)].start..new.end().to_usize()];
            let indent = &self.text[self.line_start(old_start)..old_start];
            match known {
                Ok(index) if own.len() - new.range.len().to_usize() == indent.len() => {
                    functions.push(EditedFunction {
                        name: old.name.to_string(),
                        old_line: self.lines.number_at(old_start),
                        new_line: lines.number_at(start),
                        source: self.functions[index].module(lines.number_at(start), own) + "\n",
                    });
                }
                _ => confined = false,
            }
        }
        if !confined {
            regions
                .iter_mut()
                .for_each(|region| region.swap_unless_run = None);
        }
        Impact {
            regions,
            functions,
            confined,
        }
    }
}

/// The comments that may declare the file's encoding, and whatever stands before them.
fn coding_lines(text: &str) -> Vec<&str> {
    let mut first: Vec<_> = text.lines().take(2).collect();
    while first.last().is_some_and(|it| !it.contains("coding")) {
        first.pop();
    }
    first
}

fn common_prefix(one: &[u8], other: &[u8]) -> usize {
    const CHUNK: usize = 256;
    let chunks = one.chunks_exact(CHUNK).zip(other.chunks_exact(CHUNK));
    let whole = chunks.take_while(|(a, b)| a == b).count() * CHUNK;
    let rest = one[whole..].iter().zip(&other[whole..]);
    whole + rest.take_while(|(a, b)| a == b).count()
}
