//! A pytest for a project whose tests need one, and whose environment has none.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use regraft_core::{Error, Result};

use crate::cache::{Entry, cache_dir};
use crate::python::{Interpreter, ask, pip};

/// What any version of pytest depends on, spelt as in the names of installed folders.
const DEPENDENCIES: [&str; 17] = [
    "atomicwrites",
    "attrs",
    "colorama",
    "exceptiongroup",
    "importlib_metadata",
    "iniconfig",
    "more_itertools",
    "packaging",
    "pluggy",
    "py",
    "pygments",
    "pyparsing",
    "toml",
    "tomli",
    "typing_extensions",
    "wcwidth",
    "zipp",
];

/// A cached folder with the newest pytest that works with the packages of `python`, and with those
/// of its dependencies that `python` lacks. It belongs last on the import path.
pub(super) fn pytest_for(python: &Interpreter) -> Result<PathBuf> {
    let (folders, versions) = installed(&python.path)?;
    let pin = |name: &&str| Some(format!("{name}=={}", versions.get(*name)?));
    let pins = Vec::from_iter(DEPENDENCIES.iter().filter_map(pin));
    let key = [&["lent pytest".to_owned()], &python.identity()[..], &pins].concat();
    let key = Vec::from_iter(key.iter().map(String::as_str));
    let folder = Entry::obtain(&cache_dir()?.join("environments"), &key, |entry| {
        let lender = python.make_environment(entry)?;
        // pip then takes the pins as met, even by versions that no index has.
        let link = site_packages(&entry.folder)?.join("project.pth");
        fs_err::write(&link, folders.join("\n"))?;
        let mut install = pip(&lender, "install");
        entry.run(install.arg("pytest").args(&pins), "install pytest")?;
        Ok(fs_err::remove_file(link)?)
    })?;
    site_packages(&folder)
}

/// The interpreter's folders of packages, and each package's version.
fn installed(python: &Path) -> Result<(Vec<String>, BTreeMap<String, String>)> {
    let output = ask(python, include_str!("installed.py"), &[])?;
    let printed = String::from_utf8_lossy(&output.stdout);
    serde_json::from_str(printed.lines().last().unwrap_or_default()).map_err(|_| {
        let complaint = String::from_utf8_lossy(&output.stderr);
        Error::Input(format!("its packages cannot be listed: {complaint}"))
    })
}

/// Its parent is `python3.14`, `python3.14t` or `pypy3.11`, by the kind of interpreter.
fn site_packages(entry: &Path) -> Result<PathBuf> {
    let library = entry.join("env/lib");
    let versions = fs_err::read_dir(&library)?.flatten();
    let mut folders = versions.map(|it| it.path().join("site-packages"));
    (folders.find(|folder| folder.is_dir()))
        .ok_or_else(|| Error::Input(format!("{} has no site-packages", library.display())))
}
