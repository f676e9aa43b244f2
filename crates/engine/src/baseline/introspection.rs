//! Code that looks at frames or lifetimes, which some shortcuts do not preserve.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::sources::{Sources, mentions};

const LOCALS: &[&str] = &["f_locals", "getargvalues", "capture_locals"];
const LIFETIMES: &[&str] = &["weakref", "gc", "__del__", "getrefcount", "__closure__"];
/// The runner reads variables only to show them.
const RUNNER: [&str; 3] = ["_pytest", "pluggy", "exceptiongroup"];

/// What a project's code may notice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Introspection {
    /// A variable that its function binds and never reads.
    pub locals: bool,
    /// Which variables a closure holds.
    pub closures: bool,
}

impl Introspection {
    /// `modules` are the files that loading the tests imports.
    pub(super) fn of(sources: &Sources, modules: &[PathBuf]) -> Self {
        let has_folder = |path: &Path, names: &[&str]| {
            (path.iter()).any(|folder| names.iter().any(|name| folder == *name))
        };
        let installed = modules.iter().filter(|path| {
            path.extension().is_some_and(|it| it == "py")
                && has_folder(path, &["site-packages", "dist-packages"])
                && !has_folder(path, &RUNNER)
        });
        let mut installed = installed.flat_map(fs_err::read);
        let in_project = |words| sources.texts().any(|text| mentions(text, words));
        let locals = in_project(LOCALS) || installed.any(|text| mentions(&text, LOCALS));
        Self {
            locals,
            closures: locals || in_project(LIFETIMES),
        }
    }
}
