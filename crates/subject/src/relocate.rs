//! A subject's file, written again for another folder.

use std::path::Path;

use regraft_core::Result;

use crate::folders::relative;
use crate::requires::Requires;
use crate::yaml::{self, Node, quoted};

/// The text of the subject in `file`, with its paths starting from the canonical `folder`. A
/// `commit` takes the place of its `rev`.
pub fn relocate(file: &Path, folder: &Path, commit: Option<&str>) -> Result<String> {
    let (subject, moved) = (yaml::read(file)?, Moved { folder, commit });
    let line = |node: &Node| Ok(format!("{}: {}\n", node.key(), moved.spell("", node)?));
    subject.entries()?.iter().map(line).collect()
}

struct Moved<'a> {
    folder: &'a Path,
    commit: Option<&'a str>,
}

impl Moved<'_> {
    /// `node` stands in the map that has the key `parent`.
    fn spell(&self, parent: &str, node: &Node) -> Result<String> {
        if node.is_map() {
            let entry = |it: &Node| Ok(format!("{}: {}", key(it), self.spell(node.key(), it)?));
            let entries = node.entries()?.iter().map(entry);
            let entries = entries.collect::<Result<Vec<_>>>()?;
            return Ok(format!("{{{}}}", entries.join(", ")));
        }
        if node.is_list() {
            let items = node.each(|it| self.spell(parent, it))?;
            return Ok(format!("[{}]", items.join(", ")));
        }
        let text = node.text()?;
        let is_remote = text.split('/').next().is_some_and(|it| it.contains(':'));
        let listed = Requires::file_beside(node);
        Ok(quoted(&match (parent, node.key(), listed) {
            ("source", "rev", _) => self.commit.unwrap_or(text).to_owned(),
            ("source", "git", _) if is_remote => text.to_owned(),
            ("source", "path" | "git", _) | ("weights", "csv", _) => self.route(&node.path()?)?,
            ("", "python", _) if text.contains('/') => node.program()?,
            ("", "requires", Some(list)) => format!("-r {}", self.route(&list)?),
            _ => text.to_owned(),
        }))
    }

    fn route(&self, path: &Path) -> Result<String> {
        let route = relative(&fs_err::canonicalize(path)?, self.folder);
        Ok(route.display().to_string())
    }
}

fn key(node: &Node) -> String {
    match node.key().chars().all(regraft_core::text::is_in_word) {
        true => node.key().to_owned(),
        false => quoted(node.key()),
    }
}
