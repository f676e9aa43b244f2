//! The strict YAML reader behind matrices, subjects and faults.
//!
//! Every scalar is kept as it was typed, so `3.10` and `0012e4` are never rounded into numbers,
//! and every [`Node`] can name its file and line in an error.

mod node;
mod parse;
#[cfg(test)]
mod tests;

use std::path::Path;

pub use node::Node;
use node::Value;
pub(crate) use node::nearest;
use regraft_core::Result;
use regraft_core::diff::UnifiedDiff;
use regraft_core::file::{read_at_most, read_text};

/// The size of the largest configuration file.
pub(crate) const MAX_BYTES: u64 = 1 << 20;

/// Reads a file that holds one YAML document.
pub fn read(path: &Path) -> Result<Node> {
    parse::document(Node::empty(path), &read_text(path, MAX_BYTES)?)
}

/// The diff in the file that `node` names.
pub(crate) fn read_diff(node: &Node) -> Result<UnifiedDiff> {
    if node.word()?.contains('\n') {
        return Err(node.expected("the path of a file that holds the diff"));
    }
    let bytes = node.locate(read_at_most(&node.path()?, MAX_BYTES))?;
    UnifiedDiff::new(&bytes).map_err(|why| node.error(why))
}

/// A map of settings that were given outside any file. Each value is spelt as in a file: `dstar`,
/// `20` or `[a, b]`.
pub fn settings<'a>(pairs: impl IntoIterator<Item = (&'a str, &'a str)>) -> Result<Node> {
    let top = Node::empty("settings".as_ref());
    let entries = pairs
        .into_iter()
        .map(|(key, text)| parse::document(top.child(key.into(), None), text));
    let value = Value::Map(entries.collect::<Result<_>>()?);
    Ok(Node { value, ..top })
}

/// A YAML scalar on one line, whatever the text holds.
pub fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|it| match it {
        '"' | '\\' => format!("\\{it}"),
        '\n' => "\\n".to_owned(),
        _ if it.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(it) => {
            format!("\\u{:04x}", u32::from(it))
        }
        _ => it.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}
