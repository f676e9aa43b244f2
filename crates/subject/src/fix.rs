//! The known fix of a program that is faulty as it stands, and the files of the fixed version.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use regraft_core::Result;
use regraft_core::diff::{Refusal, UnifiedDiff};
use regraft_core::source::SourceFile;

use crate::origin::Origin;
use crate::project::{AddedFile, Project};
use crate::selection::Selection;
use crate::subject::Subject;
use crate::yaml::{self, Node};

/// The value of `fix`.
#[derive(Clone, Debug)]
pub(crate) struct Fix {
    node: Node,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    /// With its file.
    Diff(UnifiedDiff, PathBuf),
    Version(Origin),
}

/// A fix whose files are at hand.
pub(crate) struct FixedVersion<'a> {
    fix: &'a Fix,
    /// The folder of the fixed version or, for a diff, that of the faulty one.
    root: PathBuf,
}

impl Fix {
    pub(crate) fn read(node: &Node, source: &Origin) -> Result<Self> {
        const FORMS: &str = "the path of a diff or a folder, {rev: …}, {git: …, rev: …} or \
            {pypi: …, sha256: …}";
        let form =
            if let (Some(rev), None) = (node.get("rev"), node.get("git")) {
                node.check_keys(&["rev"])?;
                let other = source.at_revision(rev)?;
                Form::Version(other.ok_or_else(|| {
                    rev.error("the source is no git repository; name one with `git`")
                })?)
            } else if node.is_map() {
                Form::Version(Origin::read(node)?)
            } else if node.is_list() || node.word()?.contains('\n') {
                return Err(node.expected(FORMS));
            } else {
                let path = node.path()?;
                let is_named_as_diff =
                    (path.extension()).is_some_and(|it| it == "diff" || it == "patch");
                if path.is_dir() {
                    Form::Version(Origin::Folder(fs_err::canonicalize(path)?))
                } else if path.exists() || is_named_as_diff {
                    Form::Diff(yaml::read_diff(node)?, fs_err::canonicalize(path)?)
                } else {
                    Form::Version(
                        source
                            .at_revision(node)?
                            .ok_or_else(|| node.expected(FORMS))?,
                    )
                }
            };
        let node = node.clone();
        Ok(Self { node, form })
    }

    /// The user's file or folder that holds it, if one does.
    pub(crate) fn place(&self) -> Option<&Path> {
        match &self.form {
            Form::Diff(_, path) | Form::Version(Origin::Folder(path)) => Some(path),
            Form::Version(_) => None,
        }
    }

    /// The repository on this machine that it is a revision of.
    pub(crate) fn repository(&self) -> Option<PathBuf> {
        match &self.form {
            Form::Version(origin) => origin.local_repository(),
            Form::Diff(..) => None,
        }
    }

    /// `faulty` is the prepared `subject`.
    pub(crate) fn fetch(
        &self,
        subject: &Subject,
        faulty: &Project,
        python: Option<&str>,
    ) -> Result<FixedVersion<'_>> {
        let root = match &self.form {
            Form::Diff(..) => faulty.root.clone(),
            Form::Version(origin) => self.node.locate(subject.fetch(origin, python))?,
        };
        Ok(FixedVersion { fix: self, root })
    }
}

impl FixedVersion<'_> {
    /// Its own folder, unless it is made by a diff.
    pub(crate) fn folder(&self) -> Option<&Path> {
        matches!(self.fix.form, Form::Version(_)).then_some(&self.root)
    }

    /// The `faulty` targets as it has them. One that it lacks stays as it is. `source` is the
    /// canonical folder of the faulty version.
    pub(crate) fn targets(&self, faulty: &[SourceFile], source: &Path) -> Result<Vec<SourceFile>> {
        let mut fixed = faulty.to_vec();
        if let Some(folder) = self.folder() {
            let is_in_it = |it: &&SourceFile| source.join(&it.path).starts_with(folder);
            let inner = faulty.iter().find(is_in_it);
            if let Some(target) = inner.filter(|_| !source.starts_with(folder)) {
                return Err(self.fix.node.error(format!(
                    "the target {} is in the fixed version, so a search could copy the fix; \
                     narrow `targets`, or move that folder out of the source",
                    target.path
                )));
            }
            for file in fixed
                .iter_mut()
                .filter(|it| folder.join(&it.path).is_file())
            {
                let bytes = fs_err::read(folder.join(&file.path))?;
                // What `setup` did to a file is no part of the fault.
                if !std::fs::read(source.join(&file.path)).is_ok_and(|it| it == bytes) {
                    file.bytes = bytes;
                }
            }
        }
        let mut changed =
            self.changed(|path| faulty.iter().any(|it| path == Path::new(&it.path)))?;
        for file in &mut fixed {
            if let Some(bytes) = changed.remove(Path::new(&file.path)) {
                file.bytes = bytes;
            }
        }
        if fixed == faulty {
            return Err(self.fix.node.error(
                "the fix changes no target, so no patch could equal it; add the files that it \
                 changes to the subject's `targets`",
            ));
        }
        Ok(fixed)
    }

    /// Those of its files that `selection` names.
    pub(crate) fn files(&self, selection: &Selection) -> Result<BTreeMap<PathBuf, AddedFile>> {
        let mut files = selection.read_under(&self.root)?;
        for (path, bytes) in self.changed(|path| selection.holds(path))? {
            files.entry(path).or_default().bytes = bytes;
        }
        Ok(files)
    }

    /// The `wanted` files that a diff adds or edits.
    fn changed(&self, wanted: impl Fn(&Path) -> bool) -> Result<BTreeMap<PathBuf, Vec<u8>>> {
        let Form::Diff(diff, _) = &self.fix.form else {
            return Ok(BTreeMap::new());
        };
        let old = |path: &Path| std::fs::read(self.root.join(path)).ok();
        diff.new_files(wanted, old)
            .map_err(|refusal| match refusal {
                Refusal::Mismatch(..) => self.fix.node.error(format!(
                    "{refusal}; it must lead from the subject as it stands to the fixed program"
                )),
                _ => self.fix.node.error(refusal),
            })
    }
}
