//! Choosing the files that patches may edit.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Component, Path, PathBuf};

use glob::{MatchOptions, Pattern};
use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};

use crate::beyond::OutwardLink;
use crate::folders::own_files;
use crate::test_files::{is_test_file, may_be_test_file};

const MAX_TARGET_BYTES: u64 = 16 << 20;

/// The files under `root` that `pattern` names: a file, a glob, or a folder of Python files.
///
/// Test files are never targets, since a patch could otherwise pass by editing its tests.
pub fn find_targets(root: &Path, pattern: &str) -> Result<Vec<SourceFile>> {
    let refuse = |why: &str| Error::Input(format!("the target `{pattern}` {why}"));
    let root = fs_err::canonicalize(root)?;
    let outside = || refuse(&format!("is outside {}", root.display()));
    let linked = |real| match inside(pattern) {
        Some(path) => Error::Input(OutwardLink { path, real }.explain(&root)),
        None => outside(),
    };
    let paths = match root.join(pattern).canonicalize() {
        Ok(found) => {
            let path = (found.strip_prefix(&root)).map_err(|_| linked(found.clone()))?;
            if found.is_dir() {
                let folder = Pattern::escape(&path.to_string_lossy());
                matching(&root, &Path::new(&folder).join("**/*.py"))?
            } else if is_test_file(path) {
                return Err(refuse("is a test file, and tests are never edited"));
            } else if found.is_file() {
                BTreeSet::from([path.to_owned()])
            } else {
                return Err(refuse("is not an ordinary file"));
            }
        }
        Err(_) => matching(&root, &inside(pattern).ok_or_else(outside)?)?,
    };
    if paths.is_empty() {
        let root = root.display();
        return Err(refuse(&format!("matches no file in {root}, tests apart")));
    }
    paths.iter().map(|path| read(&root, path)).collect()
}

pub(crate) fn named_sources(root: &Path, patterns: &[String]) -> Result<Vec<SourceFile>> {
    let mut files = BTreeMap::new();
    for pattern in patterns {
        let found = find_targets(root, pattern)?;
        files.extend(found.into_iter().map(|file| (file.path.clone(), file)));
    }
    Ok(files.into_values().collect())
}

/// `path` without any `./`, unless it could lead out of the folder that it is relative to.
pub(super) fn inside(path: &str) -> Option<PathBuf> {
    Path::new(path)
        .components()
        .filter(|part| *part != Component::CurDir)
        .map(|part| matches!(part, Component::Normal(_)).then_some(part))
        .collect()
}

fn matching(root: &Path, pattern: &Path) -> Result<BTreeSet<PathBuf>> {
    let text = pattern.to_string_lossy();
    let glob = Pattern::new(&text).map_err(|error| {
        Error::Input(format!("the target `{text}` is not a glob: {}", error.msg))
    })?;
    let options = MatchOptions {
        require_literal_separator: true,
        require_literal_leading_dot: true,
        ..MatchOptions::new()
    };
    let depth = if text.contains("**") {
        usize::MAX
    } else {
        pattern.components().count()
    };
    Ok(own_files(root, depth)
        .filter(|path| glob.matches_path_with(path, options))
        .filter(|path| !is_test_file(path) && !may_be_test_file(path))
        .collect())
}

fn read(root: &Path, path: &Path) -> Result<SourceFile> {
    let refuse = |why| Error::Input(format!("the target {} {why}", path.display()));
    let file = root.join(path);
    if fs_err::metadata(&file)?.len() > MAX_TARGET_BYTES {
        return Err(refuse("is larger than the limit of 16 MiB"));
    }
    let path = path
        .to_str()
        .ok_or_else(|| refuse("needs a name in UTF-8"))?;
    Ok(SourceFile {
        path: path.to_owned(),
        bytes: fs_err::read(file)?,
    })
}
