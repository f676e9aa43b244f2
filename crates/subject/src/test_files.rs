//! Telling a project's tests from its source.

use std::path::{Path, PathBuf};

use regraft_core::text::lossy_text;

use crate::folders::own_files;

/// The files from which pytest reads its settings.
pub const PYTEST_SETTINGS: [&str; 7] = [
    "pytest.toml",
    ".pytest.toml",
    "pytest.ini",
    ".pytest.ini",
    "pyproject.toml",
    "tox.ini",
    "setup.cfg",
];

pub(crate) fn test_files(root: &Path) -> Vec<PathBuf> {
    let files = own_files(root, usize::MAX);
    files.filter(|path| may_hold_tests(path)).collect()
}

/// Whether the file imports pytest, or has tests that are not in a `TestCase`.
pub(crate) fn needs_pytest(path: &Path) -> bool {
    text_needs_pytest(&fs_err::read(path).unwrap_or_default())
}

pub(crate) fn text_needs_pytest(bytes: &[u8]) -> bool {
    let text = lossy_text(bytes);
    let has_line = |starts: &[&str]| {
        let mut lines = text.lines();
        lines.any(|line| starts.iter().any(|start| line.starts_with(start)))
    };
    let has_bare_class = text
        .lines()
        .any(|it| it.starts_with("class Test") && !it.contains('('));
    has_line(&["import pytest", "from pytest"])
        || (has_line(&["def test", "async def test"]) || has_bare_class)
            && !text.contains("TestCase")
}

pub(crate) fn text_of(path: &Path) -> String {
    lossy_text(&fs_err::read(path).unwrap_or_default()).into_owned()
}

/// Whether a Python file is named as tests are, or lies among them.
pub(crate) fn may_hold_tests(path: &Path) -> bool {
    path.extension().is_some_and(|it| it == "py") && (is_test_file(path) || may_be_test_file(path))
}

pub(crate) fn is_test_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let by_name = name.strip_suffix(".py").is_some_and(|stem| {
        stem.starts_with("test_") || stem.ends_with("_test") || stem == "conftest"
    });
    by_name || path.iter().any(|part| part == "tests")
}

/// These usually hold tests, but some libraries ship code under such names. Globs skip them, and
/// a user who knows better can name them.
pub(crate) fn may_be_test_file(path: &Path) -> bool {
    let is_named = |name| path.file_stem().is_some_and(|stem| stem == name);
    path.iter().any(|part| part == "test")
        || is_named("test")
        || is_named("tests")
        || is_test_in_another_language(path)
}

/// Whether it is, or lies in, a module that a library ships for tests to use, as `numpy.testing` is.
pub(crate) fn supports_tests(path: &Path) -> bool {
    const ENDINGS: [&str; 7] = [
        "ing", "util", "utils", "helper", "helpers", "support", "lib",
    ];
    path.with_extension("").iter().any(|part| {
        let name = part.to_string_lossy().replace('_', "");
        name.strip_prefix("test")
            .is_some_and(|it| ENDINGS.contains(&it))
    })
}

/// Such as `test_a.c`, `a_test.go`, `a.spec.ts` and `ATest.java`.
fn is_test_in_another_language(path: &Path) -> bool {
    const ENDINGS: [&str; 7] = [
        "_test", "_tests", "_spec", ".test", ".spec", "Test", "Tests",
    ];
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    path.extension().is_some_and(|it| it != "py")
        && (stem.starts_with("test_") || ENDINGS.iter().any(|it| stem.ends_with(it)))
}
