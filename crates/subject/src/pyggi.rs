//! Projects that are set up for PyGGI.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use regraft_core::file::read_text;
use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};
use serde_json::Value;

use crate::project::{Project, Tests};
use crate::results::Pyggi;
use crate::targets::named_sources;
use crate::yaml;

const NAMES: [&str; 2] = ["PYGGI_CONFIG", ".pyggi.config"];

/// A project's configuration. As in PyGGI, keys other than these two are passed over.
#[derive(Debug)]
pub(super) struct Config {
    path: PathBuf,
    target_files: Vec<String>,
    test_command: Vec<String>,
}

impl Config {
    /// None if the project has none.
    pub(super) fn find(root: &Path) -> Result<Option<Self>> {
        let paths = NAMES.iter().map(|name| root.join(name));
        let mut found = paths.filter(|it| it.is_file()).map(Self::read);
        match (found.next().transpose()?, found.next().transpose()?) {
            (Some(one), Some(other))
                if one.target_files != other.target_files
                    || one.test_command != other.test_command =>
            {
                Err(error(
                    &one.path,
                    &format!("{} differs from it; keep one", NAMES[1]),
                ))
            }
            (config, _) => Ok(config),
        }
    }

    fn read(path: PathBuf) -> Result<Self> {
        let json: Value = serde_json::from_str(&read_text(&path, yaml::MAX_BYTES)?)
            .map_err(|why| Error::at_line(&path, why.line(), format!("it is not JSON: {why}")))?;
        let lacks = |key: &str, what: &str| error(&path, &format!("`{key}` must be {what}"));
        let target_files = serde_json::from_value::<Vec<String>>(json["target_files"].clone()).ok();
        let test_command = json["test_command"].as_str().and_then(shlex::split);
        Ok(Self {
            target_files: (target_files.filter(|files| !files.is_empty())).ok_or_else(|| {
                lacks("target_files", "a list of files, such as [\"triangle.py\"]")
            })?,
            test_command: test_command
                .filter(|words| !words.is_empty())
                .ok_or_else(|| {
                    lacks(
                        "test_command",
                        "a command with its quotes closed, such as \"./run.sh\"",
                    )
                })?,
            path,
        })
    }

    pub(super) fn targets(&self, root: &Path) -> Result<Vec<SourceFile>> {
        named_sources(root, &self.target_files).map_err(|why| error(&self.path, &why.to_string()))
    }

    /// Has the project tested by its command, with `test_args` after the command's own.
    pub(super) fn configure(&self, project: &mut Project, test_args: &[String]) {
        tracing::info!("using {}", self.path.display());
        if let Some(args) = self.pytest_args() {
            project.tests = Tests::Pytest([args, test_args].concat());
        } else {
            project.tests = Tests::Command([&self.test_command, test_args].concat());
            project.results = Some(Arc::new(Pyggi));
        }
    }

    /// The interpreter under which PyGGI would run plain pytest, where that can be told.
    pub(super) fn python(&self, root: &Path) -> Option<PathBuf> {
        self.pytest_args()?;
        let program = &self.test_command[0];
        let found = which::which_in(program, std::env::var_os("PATH"), root).ok()?;
        if is_interpreter(program) {
            return Some(found);
        }
        // A link, as pipx makes, leads to the environment that holds pytest.
        let beside = found.canonicalize().ok()?.with_file_name("python3");
        beside.exists().then_some(beside)
    }

    /// None unless the command is plain pytest.
    fn pytest_args(&self) -> Option<&[String]> {
        match &self.test_command[..] {
            [program, args @ ..] if is_pytest(program) => Some(args),
            [program, flag, module, args @ ..]
                if is_interpreter(program) && flag == "-m" && module == "pytest" =>
            {
                Some(args)
            }
            _ => None,
        }
    }
}

/// The program's name without its folder or a version, as in `python3.12` and `pytest-3`.
fn bare_name(program: &str) -> &str {
    let name = program.rsplit('/').next().unwrap_or_default();
    name.trim_end_matches(|it: char| it.is_ascii_digit() || it == '.' || it == '-')
}

fn is_pytest(program: &str) -> bool {
    ["pytest", "py.test"].contains(&bare_name(program))
}

fn is_interpreter(program: &str) -> bool {
    bare_name(program) == "python"
}

fn error(path: &Path, why: &str) -> Error {
    Error::Input(format!("{}: {why}", path.display()))
}
