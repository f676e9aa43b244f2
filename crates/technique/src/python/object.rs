//! A name in a Python file, as in `mine.py:Annealing`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;
use regraft_core::Result;
use regraft_subject::yaml::Node;
use serde_json::{Map, Value, json};
use walkdir::WalkDir;

use crate::reading::{Grants, digest, parameters};

static IMPORT: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?m)^\W*(?:from[ \t]+(\w+)|import[ \t]+([\w, \t.]+))").expect("it is valid")
});

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Object {
    /// As the matrix has it.
    pub written: String,
    pub file: PathBuf,
    pub name: String,
    pub parameters: Map<String, Value>,
    pub grants: Grants,
    /// Its file, and the modules beside it that it imports.
    pub sources: Vec<PathBuf>,
    /// Of those, and of its parameters.
    digest: String,
}

impl Object {
    pub(super) fn read(node: &Node, row: &Node) -> Result<Self> {
        let written = node.word()?;
        let (file, name) = (written.rsplit_once(':'))
            .filter(|(_, name)| !name.trim().is_empty())
            .ok_or_else(|| node.expected("a file and a name in it, such as mine.py:Annealing"))?;
        let file = std::path::absolute(node.folder().join(file.trim()))?;
        if !file.is_file() {
            let file = file.display();
            return Err(node.error(format!(
                "{file} is not a file; paths are relative to the matrix"
            )));
        }
        let (parameters, sources) = (parameters(row)?, sources(&file)?);
        Ok(Self {
            digest: digest(&[&json!(parameters).to_string()], &sources)?,
            sources,
            written: written.to_owned(),
            name: name.trim().to_owned(),
            grants: Grants::read(row)?,
            file,
            parameters,
        })
    }

    pub(super) fn fingerprint(&self) -> String {
        format!("python {} ({})", self.name, self.digest)
    }
}

/// The file, and each module or package beside it that an import in any of them names.
pub fn sources(file: &Path) -> Result<Vec<PathBuf>> {
    let (mut found, mut unread) = (BTreeSet::new(), vec![file.to_owned()]);
    while let Some(next) = unread.pop() {
        if !found.insert(next.clone()) {
            continue;
        }
        let text = fs_err::read(&next)?;
        for import in IMPORT.captures_iter(&String::from_utf8_lossy(&text)) {
            let names = import
                .iter()
                .skip(1)
                .flatten()
                .flat_map(|it| it.as_str().split(','));
            for name in names.filter_map(|it| it.trim().split(['.', ' ']).next()) {
                let places = [name.to_owned(), format!("{name}.py")];
                let places = places
                    .iter()
                    .filter(|_| !name.is_empty() && name != "regraft");
                let entries = places.flat_map(|it| WalkDir::new(file.with_file_name(it)));
                let paths = entries.flatten().map(|it| it.into_path());
                unread.extend(
                    paths.filter(|it| it.is_file() && it.extension() == Some("py".as_ref())),
                );
            }
        }
    }
    Ok(Vec::from_iter(found))
}
