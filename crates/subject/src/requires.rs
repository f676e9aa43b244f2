//! The packages that a subject's tests need.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use regraft_core::file::read_at_most;
use regraft_core::text::lossy_text;
use regraft_core::{Error, Result};

use crate::targets::inside;
use crate::yaml::{self, Node};

/// How deep files of requirements may include each other.
const MOST_NESTED: usize = 8;
/// For a list that is complete, and whose pins pip might find in conflict.
pub(crate) const NO_DEPENDENCIES: &str = "--no-deps";
const REQUIREMENT: [&str; 2] = ["--requirement", "-r"];
const EDITABLE: [&str; 2] = ["--editable", "-e"];
const CONSTRAINT: [&str; 2] = ["--constraint", "-c"];

/// The value of `requires`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Requires {
    packages: Vec<String>,
    /// Absolute, or else relative to the source's root, which may not be fetched yet.
    files: Vec<PathBuf>,
    /// The packages and options, and the lines of the files that are absolute.
    lines: Vec<String>,
}

impl Requires {
    pub(crate) fn read(node: &Node) -> Result<Self> {
        let mut requires = Self::default();
        for item in node.list()? {
            let word = item.word()?;
            if let Some(name) = value_of(word, REQUIREMENT) {
                let beside = std::path::absolute(item.folder().join(name))?;
                if beside.is_file() {
                    requires.lines.extend(item.locate(lines_of(&beside, 0))?);
                    requires.files.push(beside);
                } else {
                    let absent = || item.error(format!("{} is not a file", beside.display()));
                    requires.files.push(inside(name).ok_or_else(absent)?);
                }
            } else if word == NO_DEPENDENCIES {
                requires.lines.push(word.to_owned());
            } else if word.starts_with(|c: char| c.is_ascii_alphanumeric()) {
                requires.packages.push(word.to_owned());
                requires.lines.push(word.to_owned());
            } else {
                return Err(item.expected(
                    "`-r FILE` or a package such as pytest==9.0.2, not an option or a path",
                ));
            }
        }
        Ok(requires)
    }

    /// The file that an item names, if that lies beside the subject's.
    pub(crate) fn file_beside(item: &Node) -> Option<PathBuf> {
        let name = value_of(item.word().ok()?, REQUIREMENT)?;
        Some(item.folder().join(name)).filter(|it| it.is_file())
    }

    /// The same, with the files that lie in the source looked up under `root`.
    pub(crate) fn within(&self, root: &Path) -> Result<Self> {
        let mut found = self.clone();
        for file in found.files.iter_mut().filter(|it| it.is_relative()) {
            if !root.join(&file).is_file() {
                return Err(Error::Input(format!(
                    "`requires` has `-r {}`, but that file is neither beside the subject's file \
                     nor in its source",
                    file.display()
                )));
            }
            *file = root.join(&file);
            found.lines.extend(lines_of(file, 0)?);
        }
        Ok(found)
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.packages.is_empty() && self.files.is_empty()
    }

    pub(crate) fn has_files(&self) -> bool {
        !self.files.is_empty()
    }

    /// Whether a line, such as `-e .`, installs something by its path from the source's root.
    pub(crate) fn needs_source(&self) -> bool {
        let is_local = |line: &String| value_of(line, EDITABLE).unwrap_or(line).starts_with('.');
        self.lines.iter().any(is_local)
    }

    /// What is asked for, wherever its files lie and however they were saved.
    pub(crate) fn lines(&self) -> &[String] {
        &self.lines
    }

    /// The arguments of `pip install`.
    pub(crate) fn arguments(&self) -> Vec<OsString> {
        let files = self.files.iter().flat_map(|it| ["-r".into(), it.into()]);
        let packages = self.packages.iter().map(OsString::from);
        let options = self
            .lines
            .iter()
            .filter(|it| *it == NO_DEPENDENCIES)
            .map(OsString::from);
        options
            .chain(files)
            .chain(["--".into()])
            .chain(packages)
            .collect()
    }
}

fn value_of<'a>(line: &'a str, spellings: [&str; 2]) -> Option<&'a str> {
    let rest = spellings.iter().find_map(|it| line.strip_prefix(it))?;
    Some(rest.trim_start_matches([' ', '\t', '=']))
}

/// The lines of a file of requirements, each followed by those of any file that it includes.
fn lines_of(path: &Path, depth: usize) -> Result<Vec<String>> {
    if depth > MOST_NESTED {
        let path = path.display();
        return Err(Error::Input(format!("{path} includes itself")));
    }
    let mut lines = Vec::new();
    for line in requirement_lines(path)? {
        let included = value_of(&line, REQUIREMENT).or(value_of(&line, CONSTRAINT));
        let included = included.filter(|name| !name.contains("://"));
        let included = included.map(|name| lines_of(&path.with_file_name(name), depth + 1));
        lines.push(line);
        lines.extend(included.transpose()?.into_iter().flatten());
    }
    Ok(lines)
}

/// The lines of one file of requirements, without comments and blank ones.
pub(crate) fn requirement_lines(path: &Path) -> Result<Vec<String>> {
    let bytes = read_at_most(path, yaml::MAX_BYTES)?;
    let wide = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(
            rest.as_chunks().0.iter().map(|it| unit(*it)),
        ))
    };
    // `pip freeze >` writes UTF-16 in PowerShell, and pip reads that.
    let text = match &bytes[..] {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes),
        _ => lossy_text(&bytes).into_owned(),
    };
    let lines = text.trim_start_matches('\u{feff}').split(['\r', '\n']);
    let lines = lines.map(|line| line.split(" #").next().unwrap_or_default().trim());
    let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#'));
    Ok(lines.map(String::from).collect())
}
