//! A subject's `setup`: a command that runs once, in a cached copy of the source.
//!
//! It may write anywhere in the source, and install packages. So it gets its own copy and its own
//! virtual environment, and the user's folder, their interpreter and other subjects stay as they are.

use std::collections::{BTreeMap, BTreeSet};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use regraft_core::Result;

use crate::cache::{Entry, cache_dir};
use crate::folders::{kept_files, link_target};
use crate::python::Interpreter;
use crate::requires::Requires;

pub(crate) struct Setup<'a> {
    /// Empty if only `requires` needs the copy.
    pub command: &'a [String],
    pub env: &'a BTreeMap<String, String>,
    pub interpreter: &'a Interpreter,
    pub requires: &'a Requires,
    /// Whether the subject has any use for a virtual environment.
    pub uses_python: bool,
}

/// A source in which the command has run.
pub(crate) struct SetUp {
    pub root: PathBuf,
    pub python: PathBuf,
    /// The files that it made, from the root.
    pub products: BTreeSet<PathBuf>,
}

impl Setup<'_> {
    /// Runs it in a copy of `source`, unless the cache has the result.
    pub(crate) fn run(&self, source: &Path) -> Result<SetUp> {
        let source = fs_err::canonicalize(source)?;
        let files = kept_files(&source)?;
        let key = format!(
            "{:?}",
            (
                (self.command, self.env, self.uses_python),
                (self.interpreter.identity(), self.requires.lines()),
                digest(&source, &files)?,
            )
        );
        // The root may itself be a package, whose name matters.
        let tree = Path::new("copy").join(source.file_name().unwrap_or("root".as_ref()));
        let folder = Entry::obtain(
            &cache_dir()?.join("setups"),
            &[&key, &tree.to_string_lossy()],
            |entry| {
                let root = entry.folder.join(&tree);
                copy(&source, &files, &root)?;
                if self.uses_python {
                    self.interpreter.install(entry, self.requires, &root)?;
                    if self.requires.is_empty() {
                        self.interpreter.share_packages(entry)?;
                    }
                }
                if self.command.is_empty() {
                    return Ok(());
                }
                tracing::info!("running the subject's `setup`");
                let mut command = self.command_in(&root, &self.python(&entry.folder))?;
                entry.run(&mut command, "run the subject's `setup`")?;
                Ok(())
            },
        )?;
        let root = fs_err::canonicalize(folder.join(tree))?;
        Ok(SetUp {
            products: &kept_files(&root)? - &files,
            python: self.python(&folder),
            root,
        })
    }

    fn python(&self, entry: &Path) -> PathBuf {
        match self.uses_python {
            true => entry.join("env/bin/python"),
            false => self.interpreter.path.clone(),
        }
    }

    fn command_in(&self, root: &Path, python: &Path) -> Result<Command> {
        let inherited = std::env::var_os("PATH").unwrap_or_default();
        let beside = python.parent().map(Path::to_owned);
        let programs = beside.into_iter().chain(std::env::split_paths(&inherited));
        let programs = std::env::join_paths(programs).map_err(std::io::Error::other)?;
        let mut command = match &self.command[0] {
            path if path.contains('/') => Command::new(root.join(path)),
            name => Command::new(name),
        };
        command.args(&self.command[1..]).current_dir(root);
        command.env("PATH", programs).env("PWD", root);
        command.env("PIP_USER", "0").envs(self.env);
        for name in ["PIP_TARGET", "PIP_PREFIX", "VIRTUAL_ENV"] {
            command.env_remove(name);
        }
        Ok(command)
    }
}

fn digest(root: &Path, files: &BTreeSet<PathBuf>) -> Result<blake3::Hash> {
    let mut hasher = blake3::Hasher::new();
    for file in files {
        let path = root.join(file);
        let mut content = blake3::Hasher::new();
        match path.is_symlink() {
            true => content.update(link_target(root, file)?.as_os_str().as_bytes()),
            false => content.update_reader(fs_err::File::open(path)?)?,
        };
        hasher.update(file.as_os_str().as_bytes()).update(b"\0");
        hasher.update(content.finalize().as_bytes());
    }
    Ok(hasher.finalize())
}

fn copy(source: &Path, files: &BTreeSet<PathBuf>, root: &Path) -> Result<()> {
    for file in files {
        let (from, to) = (source.join(file), root.join(file));
        fs_err::create_dir_all(to.parent().unwrap_or(root))?;
        if from.is_symlink() {
            fs_err::os::unix::fs::symlink(link_target(source, file)?, to)?;
        } else {
            fs_err::copy(&from, &to)?;
            // A build tells by these times what it must make again.
            std::fs::File::open(to)?.set_modified(from.metadata()?.modified()?)?;
        }
    }
    Ok(())
}
