//! C, C++, Java and JavaScript, as tree-sitter parses them. It reads on past an error, so a file
//! always has statements.

mod edits;
mod grammar;
mod probes;
mod tree;

use std::path::Path;

use regraft_core::diff::differing;
use regraft_core::source::{Language, Parsed, SourceFile};
use regraft_core::text::{Lines, line_spans};

use self::grammar::{C, CPP, Grammar, JAVA, JAVASCRIPT};
pub use self::probes::probed;
use self::tree::{BracesTree, is_comment, preorder};

struct Braces(Grammar);

inventory::submit!(&Braces(C) as &dyn Language);
inventory::submit!(&Braces(CPP) as &dyn Language);
inventory::submit!(&Braces(JAVA) as &dyn Language);
inventory::submit!(&Braces(JAVASCRIPT) as &dyn Language);

impl Language for Braces {
    fn name(&self) -> &'static str {
        self.0.name
    }

    fn claims(&self, file: &SourceFile) -> bool {
        let extension = Path::new(&file.path).extension();
        extension.is_some_and(|own| self.0.extensions.iter().any(|it| own == *it))
    }

    fn parse(&self, file: &SourceFile, lines: &Lines) -> Parsed {
        Ok(Box::new(BracesTree::new(&self.0, &file.bytes, lines)))
    }

    fn identity(&self, bytes: &[u8]) -> blake3::Hash {
        let (tree, mut hasher) = (self.0.tree(bytes), blake3::Hasher::new());
        for (node, _, depth) in preorder(&tree).filter(|it| !is_comment(it.0)) {
            hasher.update(&node.kind_id().to_le_bytes());
            hasher.update(&depth.to_le_bytes());
            // An error's children need not hold all its text.
            if node.child_count() == 0 || node.is_error() {
                let text = &bytes[node.byte_range()];
                hasher.update(&text.len().to_le_bytes()).update(text);
            }
        }
        hasher.finalize()
    }

    fn has_code(&self, line: &[u8]) -> bool {
        match line.trim_ascii() {
            [] | [b'/', b'/', ..] => false,
            [b'/', b'*', rest @ ..] => {
                let end = rest.windows(2).position(|it| it == b"*/");
                end.is_some_and(|end| end + 2 < rest.len())
            }
            _ => true,
        }
    }

    /// A file that the grammar misreads proves nothing, and nor does code that a preprocessor may
    /// leave out.
    fn breaks_syntax(&self, old: &[u8], new: &[u8]) -> bool {
        let has_error = |bytes| self.0.tree(bytes).root_node().has_error();
        let may_be_left_out = || {
            let (removed, added) = differing(old, new);
            let begun = directives(&old[..removed.start], b"if");
            begun > directives(&old[..removed.start], b"endif")
                || [&old[removed], &new[added]]
                    .iter()
                    .any(|it| it.contains(&b'#'))
        };
        !(self.0.is_preprocessed && may_be_left_out()) && has_error(new) && !has_error(old)
    }
}

/// How many lines are directives that begin with `word`.
fn directives(bytes: &[u8], word: &[u8]) -> usize {
    let lines = line_spans(bytes).filter_map(|it| bytes[it].trim_ascii().strip_prefix(b"#"));
    lines.filter(|it| it.trim_ascii().starts_with(word)).count()
}
