//! One release or commit of a subject.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regraft_core::Result;
use regraft_core::source::SourceFile;

use super::release::Release;
use super::repository::Repository;
use crate::folders::{own_files, relative};
use crate::test_files::{is_test_file, may_be_test_file};
use crate::yaml::quoted;

const SHORT_HASH: usize = 12;

pub struct Version {
    /// A release's number, or the start of a commit's hash.
    pub name: String,
    /// The path of each file, with an id that files share only if they have the same content.
    pub files: BTreeMap<String, String>,
    place: Place,
}

enum Place {
    Release(Release, PathBuf),
    Commit(Arc<Repository>, String),
}

impl Version {
    pub(super) fn of_release(release: Release) -> Result<Self> {
        let (tree, mut files) = (release.tree()?, BTreeMap::new());
        for path in own_files(&tree, usize::MAX) {
            let mut hasher = blake3::Hasher::new();
            hasher.update_reader(fs_err::File::open(tree.join(&path))?)?;
            files.extend((path.to_str()).map(|it| (it.to_owned(), hasher.finalize().to_string())));
        }
        Ok(Self {
            name: release.version.clone(),
            files,
            place: Place::Release(release, tree),
        })
    }

    pub(super) fn of_commit(repository: &Arc<Repository>, id: &str) -> Result<Self> {
        Ok(Self {
            name: id.chars().take(SHORT_HASH).collect(),
            files: repository.files(id)?,
            place: Place::Commit(Arc::clone(repository), id.to_owned()),
        })
    }

    /// Whether a file is named as tests are, or lies among them.
    pub fn is_among_tests(path: &str) -> bool {
        is_test_file(path.as_ref()) || may_be_test_file(path.as_ref())
    }

    /// # Panics
    ///
    /// If it has no such file.
    pub fn read(&self, path: &str) -> Result<SourceFile> {
        let bytes = match &self.place {
            Place::Release(_, tree) => fs_err::read(tree.join(path))?,
            Place::Commit(repository, _) => repository.content(&self.files[path])?,
        };
        let path = path.to_owned();
        Ok(SourceFile { path, bytes })
    }

    /// How an edit names some of its lines, in a fault that lies in the canonical `folder`.
    pub fn position(&self, path: &str, lines: RangeInclusive<u32>, folder: &Path) -> String {
        let (source, prefix) = match &self.place {
            Place::Release(it, _) => {
                let release = quoted(&format!("{}=={}", it.name, it.version));
                (format!("pypi: {release}, sha256: {}", it.sha256), "")
            }
            Place::Commit(repository, id) => {
                let url = match Path::new(&repository.url).canonicalize() {
                    Ok(local) => relative(&local, folder).display().to_string(),
                    Err(_) => repository.url.clone(),
                };
                let source = format!("git: {}, rev: {id}", quoted(&url));
                (source, &*repository.prefix)
            }
        };
        let (file, (first, last)) = (quoted(&format!("{prefix}{path}")), lines.into_inner());
        format!("{{from: {{{source}}}, file: {file}, line: {first}, to: {last}}}")
    }
}
