//! A pytest for a project whose tests need one, and whose environment has none.

use std::path::PathBuf;

use regraft_core::Result;

use crate::cache::{Entry, cache_dir};
use crate::python::{Interpreter, installed, pip, site_packages};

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
