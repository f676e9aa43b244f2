//! Describes an ordinary Python project that has no subject file.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::{Command, Stdio};

use super::pyggi::Config;
use super::{find_python, find_targets};
use crate::project::{Project, Tests};
use crate::{Error, Result};

/// Folders in which people keep a project's virtual environment.
const ENVIRONMENTS: [&str; 3] = [".venv", "venv", "env"];

/// Finds whatever is not given: the project's own environment or else `python3`, pytest if that
/// has it or else unittest, and every Python file that is not a test.
pub fn discover(
    root: &Path,
    targets: &[String],
    python: Option<&str>,
    test_args: &[String],
) -> Result<Project> {
    let root = fs_err::canonicalize(root)?;
    if !root.is_dir() {
        let root = root.display();
        return Err(Error::Input(format!(
            "{root} is not a folder; name the project's root"
        )));
    }
    let own = ENVIRONMENTS
        .iter()
        .map(|name| root.join(name).join("bin/python"));
    let own = own.into_iter().find(|python| python.exists());
    let python = python.or(own.as_deref().and_then(Path::to_str));
    if let Some(config) = Config::find(&root)? {
        return config.project(&root, targets, python, test_args);
    }
    let python = find_python(python.unwrap_or("python3"))?;
    let has_pytest = Command::new(&python)
        .args(["-B", "-m", "pytest", "--version"])
        .current_dir("/")
        .stdin(Stdio::null())
        .output()?;
    let mut files = BTreeMap::new();
    for pattern in targets
        .iter()
        .map(String::as_str)
        .chain(targets.is_empty().then_some("."))
    {
        let found = find_targets(&root, pattern)?;
        files.extend(found.into_iter().map(|file| (file.path.clone(), file)));
    }
    let tests = match has_pytest.status.success() {
        true => Tests::Pytest(test_args.to_vec()),
        false if test_args.is_empty() => Tests::Unittest(unittest_args(&root)),
        false => Tests::Unittest(test_args.to_vec()),
    };
    Ok(Project::new(
        root,
        files.into_values().collect(),
        tests,
        python,
    ))
}

/// Discovery does not enter a folder that is not a package unless it starts there.
fn unittest_args(root: &Path) -> Vec<String> {
    let is_plain =
        |name: &&str| root.join(name).is_dir() && !root.join(name).join("__init__.py").exists();
    let start = ["tests", "test"].into_iter().find(is_plain);
    ["discover", "-s", start.unwrap_or(".")]
        .map(String::from)
        .to_vec()
}
