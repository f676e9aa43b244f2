//! How a project's build compiles its files: what libclang needs to read them alike.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use regraft_core::text::lossy_text;
use regraft_core::{Error, Result};
use serde::Deserialize;

const DATABASES: [&str; 2] = ["compile_commands.json", "build/compile_commands.json"];
/// The options that change what a file means, and that take a value.
const WITH_PATH: [&str; 5] = ["-I", "-isystem", "-iquote", "-idirafter", "-include"];
const WITH_WORD: [&str; 2] = ["-D", "-U"];
/// And how the others begin.
const ALONE: [&str; 8] = [
    "-std=",
    "-ansi",
    "-m32",
    "-fsigned-char",
    "-funsigned-char",
    "-fshort-enums",
    "-fpack-struct",
    "-pthread",
];

#[derive(Clone, Debug, Default)]
pub struct Compilations {
    pub(crate) root: PathBuf,
    /// By the absolute path of each source.
    flags: BTreeMap<PathBuf, Vec<String>>,
    /// The headers that the build writes, by their absolute paths.
    pub(crate) generated: Vec<(PathBuf, String)>,
}

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    #[serde(default)]
    arguments: Vec<String>,
    #[serde(default)]
    command: String,
}

impl Compilations {
    /// With no flags for any file.
    pub fn new(root: &Path) -> Self {
        Self {
            root: normal(&std::path::absolute(root).unwrap_or_default()),
            ..Self::default()
        }
    }

    /// Those of the project's `compile_commands.json`, if it has one.
    pub fn of_database(root: &Path) -> Result<Option<Self>> {
        let Some(path) = DATABASES
            .iter()
            .map(|it| root.join(it))
            .find(|it| it.is_file())
        else {
            return Ok(None);
        };
        let entries: Vec<Entry> = serde_json::from_str(&lossy_text(&std::fs::read(&path)?))
            .map_err(|error| {
                Error::at_line(
                    &path,
                    error.line(),
                    format!("{error}; write the file again, or delete it"),
                )
            })?;
        let mut all = Self::new(root);
        for mut entry in entries {
            entry
                .arguments
                .extend(shlex::split(&entry.command).unwrap_or_default());
            entry.arguments.push(entry.file.display().to_string());
            all.add(&entry.directory, &entry.arguments);
        }
        Ok(Some(all))
    }

    /// Notes one run of a compiler. The first that names a source counts for it.
    pub fn add(&mut self, folder: &Path, arguments: &[String]) {
        let folder = self.root.join(folder);
        let (mut flags, mut sources, mut words) = (Vec::new(), Vec::new(), arguments.iter());
        while let Some(word) = words.next() {
            let option = WITH_PATH
                .iter()
                .chain(&WITH_WORD)
                .find(|it| word.starts_with(**it));
            if let Some(option) = option {
                let value = match &word[option.len()..] {
                    "" => words.next().map_or("", String::as_str),
                    value => value,
                };
                let is_path = WITH_PATH.contains(option)
                    && (*option != "-include" || folder.join(value).exists());
                let value = if is_path {
                    normal(&folder.join(value)).display().to_string()
                } else {
                    value.into()
                };
                flags.extend([option.to_string(), value]);
            } else if ALONE.iter().any(|it| word.starts_with(it)) {
                flags.push(word.clone());
            } else if word.ends_with(".c") {
                sources.push(normal(&folder.join(word)));
            }
        }
        for source in sources {
            self.flags.entry(source).or_insert_with(|| flags.clone());
        }
    }

    /// Notes a header that the build writes, by its path from the root.
    pub fn add_header(&mut self, path: &Path, bytes: &[u8]) {
        self.generated
            .push((self.root.join(path), lossy_text(bytes).replace('\0', " ")));
    }

    /// Whether a file is compiled, by its path from the root.
    pub fn has(&self, path: &str) -> bool {
        self.flags.contains_key(&self.path(path))
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        normal(&self.root.join(path))
    }

    /// A file that is only included gets those of any other.
    pub(crate) fn flags(&self, path: &str) -> &[String] {
        let own = self.flags.get(&self.path(path));
        own.or(self.flags.values().next())
            .map_or(&[], Vec::as_slice)
    }
}

/// Without `.` and `..`. The folders need not exist.
fn normal(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, part| {
        match part {
            Component::ParentDir => drop(path.pop()),
            Component::CurDir => {}
            _ => path.push(part),
        }
        path
    })
}
