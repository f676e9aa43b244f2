//! Code that looks at frames or lifetimes, which some shortcuts do not preserve.

use std::path::{Path, PathBuf};

use super::sources::{Sources, mentions};
use crate::baseline::Introspection;

const LOCALS: &[&str] = &["f_locals", "getargvalues", "capture_locals"];
const LIFETIMES: &[&str] = &["weakref", "gc", "__del__", "getrefcount", "__closure__"];
/// The runner reads variables only to show them.
const RUNNER: [&str; 3] = ["_pytest", "pluggy", "exceptiongroup"];

/// `modules` are the files that loading the tests imports.
pub(super) fn introspection(sources: &Sources, modules: &[PathBuf]) -> Introspection {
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
    Introspection {
        locals,
        closures: locals || in_project(LIFETIMES),
    }
}
