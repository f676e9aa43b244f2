//! Lines of another version, which an edit names so that its fault need not quote them.

use std::ops::RangeInclusive;

use regraft_core::Result;
use regraft_core::text::endings;

use super::release::Release;
use crate::origin::Origin;
use crate::python::Interpreter;
use crate::requires::Requires;
use crate::targets::inside;
use crate::yaml::Node;

#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    node: Node,
    origin: Origin,
    file: std::path::PathBuf,
    lines: RangeInclusive<u32>,
}

impl Excerpt {
    /// Fetches nothing. `lines` are those that `node` names.
    pub(crate) fn read(node: &Node, lines: RangeInclusive<u32>) -> Result<Self> {
        node.check_keys(&["from", "file", "line", "to"])?;
        let file = node.require("file", "module.py")?;
        Ok(Self {
            node: node.clone(),
            origin: Origin::read(node.require("from", "{pypi: name==1.0, sha256: HASH}")?)?,
            file: inside(file.word()?).ok_or_else(|| file.expected("a path inside the source"))?,
            lines,
        })
    }

    /// The lines, without their endings.
    pub(crate) fn fetch(&self) -> Result<Vec<Vec<u8>>> {
        let tree = self.node.locate(match self.origin.clone() {
            Origin::Pypi {
                name,
                version,
                sha256,
            } => Release {
                name,
                version,
                sha256,
                archive: None,
            }
            .tree(),
            other => {
                other.fetch(|| Interpreter::find("python3")?.environment(&Requires::default()))
            }
        })?;
        let (tree, name) = (fs_err::canonicalize(tree)?, self.file.display());
        let path = tree.join(&self.file).canonicalize().ok();
        let Some(path) = path.filter(|it| it.starts_with(&tree) && it.is_file()) else {
            let why = format!("the version that `from` names has no file {name}");
            return Err(self.node.error(why));
        };
        let bytes = fs_err::read(path)?;
        let (all, (first, last)) = (endings::split(&bytes), self.lines.clone().into_inner());
        let lines = all.get(first as usize - 1..last as usize).ok_or_else(|| {
            self.node.error(format!(
                "there is no line {last}: in the version that `from` names, {name} has {}",
                all.len()
            ))
        })?;
        Ok(lines.iter().map(|line| line.text.to_vec()).collect())
    }
}
