//! What a fault's file knows and a search must not: the fix, and the held-out tests.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use regraft_core::Result;
use regraft_core::source::SourceFile;

use crate::fix::{Fix, FixedVersion};
use crate::held_out::{HeldOut, HeldOutFiles, Places};
use crate::project::{Alterations, Project};
use crate::selection::Selection;
use crate::subject::Subject;
use crate::yaml::Node;

pub(crate) const KEYS: [&str; 4] = ["fix", "overlay", "held_out", "hide"];

/// The versions of a fault's project.
#[derive(Clone, Debug)]
pub struct Versions {
    /// What a search is given: with the fault and the overlay, and without the held-out files.
    pub faulty: Project,
    /// The targets of the known fix. For a fault made by edits, they are the subject's.
    pub fixed: Option<Vec<SourceFile>>,
    /// The faulty program with the held-out files, and with those tests in place of the others.
    pub held_out: Option<Project>,
    /// A hash of its `fix` and `held_out`, and empty if it has neither.
    pub digest: String,
}

/// The values of [`KEYS`].
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub fix: Option<Fix>,
    overlay: Vec<(Node, Selection)>,
    pub held_out: Option<HeldOut>,
    hide: Vec<PathBuf>,
}

impl Answer {
    pub(crate) fn read(fault: &Node, subject: &Subject, is_seeded: bool) -> Result<Self> {
        match (fault.get("fix"), fault.get("overlay")) {
            (Some(fix), _) if is_seeded => {
                return Err(fix.error(
                    "a fault with `edits` or `diff` has its subject for a fix; remove `fix`",
                ));
            }
            (None, Some(overlay)) if !is_seeded => {
                return Err(overlay
                    .error("`overlay` takes files from the fixed version; name that with `fix`"));
            }
            _ => {}
        }
        let overlaid = |node: &Node| Ok((node.clone(), Selection::read(node)?));
        Ok(Self {
            fix: fault.optional("fix", |it| Fix::read(it, subject.origin()))?,
            overlay: (fault.optional("overlay", |it| it.each(overlaid))?).unwrap_or_default(),
            held_out: fault.optional("held_out", HeldOut::read)?,
            hide: (fault.optional("hide", |it| it.each(Node::path))?).unwrap_or_default(),
        })
    }

    /// `faulty` is the prepared `subject` with the fault in it.
    pub(crate) fn separate(
        &self,
        subject: &Subject,
        mut faulty: Project,
        python: Option<&str>,
    ) -> Result<Versions> {
        let version = self
            .fix
            .as_ref()
            .map(|it| it.fetch(subject, &faulty, python));
        let version = version.transpose()?;
        let source = fs_err::canonicalize(subject.fetch(subject.origin(), python)?)?;
        let fixed = version
            .as_ref()
            .map(|it| it.targets(&faulty.targets, &source));
        let fixed = fixed.transpose()?;
        let mut digest = blake3::Hasher::new();
        for file in fixed.iter().flatten() {
            digest.update(blake3::hash(&file.bytes).as_bytes());
        }
        let mut shown = self.overlaid(&faulty, version.as_ref())?;
        let inner = self
            .places()
            .filter_map(|it| Some(it.strip_prefix(&source).ok()?.to_owned()));
        let is_needed = |path: &Path| {
            faulty
                .targets
                .iter()
                .any(|it| Path::new(&it.path).starts_with(path))
        };
        shown.removed.extend(inner.filter(|it| !is_needed(it)));
        let mut held_out = None;
        if let Some(tests) = &self.held_out {
            let found = tests.find(&Places {
                project: &faulty,
                source: &source,
                fixed: version.as_ref(),
            })?;
            tests.digest(&found, &mut digest);
            let mut whole = shown.clone();
            self.withhold(&found, &faulty.root, &mut shown);
            whole.added.extend(found.files);
            held_out = Some(Project {
                tests: tests.testing.tests.clone(),
                results: tests.testing.results.clone(),
                weights: None,
                alterations: Arc::new(whole),
                ..faulty.clone()
            });
        }
        faulty.alterations = Arc::new(shown);
        Ok(Versions {
            digest: match fixed.is_some() || held_out.is_some() {
                true => digest.finalize().to_string(),
                false => String::new(),
            },
            faulty,
            fixed,
            held_out,
        })
    }

    fn overlaid(&self, faulty: &Project, version: Option<&FixedVersion>) -> Result<Alterations> {
        let mut shown = Alterations::clone(&faulty.alterations);
        for (node, selection) in &self.overlay {
            let files = match version {
                Some(version) => version.files(selection)?,
                None => selection.read_under(&faulty.root)?,
            };
            if files.is_empty() {
                let name = node.word()?;
                return Err(node.error(format!("`{name}` matches no file of the fixed version")));
            }
            if let Some(target) = faulty
                .targets
                .iter()
                .find(|it| selection.holds(it.path.as_ref()))
            {
                return Err(node.error(format!(
                    "the overlay holds the target {}, and so would put the fix in the faulty \
                     program; name only tests and their data",
                    target.path
                )));
            }
            shown.added.extend(files);
        }
        Ok(shown)
    }

    fn withhold(&self, found: &HeldOutFiles, root: &Path, shown: &mut Alterations) {
        shown.removed.extend(found.tops.iter().cloned());
        (shown.added).retain(|path, _| !found.tops.iter().any(|top| path.starts_with(top)));
        let elsewhere = found.elsewhere.iter().cloned().chain(self.places());
        (shown.concealed)
            .extend(elsewhere.filter(|it| !it.starts_with(root) && !root.starts_with(it)));
    }

    /// The user's own files and folders that it names, as canonical paths.
    fn places(&self) -> impl Iterator<Item = PathBuf> {
        let named = self.hide.iter().map(PathBuf::as_path);
        let named = named.chain(self.fix.as_ref().and_then(Fix::place));
        named.filter_map(|it| it.canonicalize().ok())
    }

    /// All that gives it away outside the cache. `versions` are its own.
    pub(crate) fn on_disk(&self, versions: &Versions) -> BTreeSet<PathBuf> {
        let Project {
            root, alterations, ..
        } = &versions.faulty;
        let removed = alterations.removed.iter().map(|it| root.join(it));
        (self
            .places()
            .chain(removed)
            .chain(alterations.concealed.iter().cloned()))
        .chain(self.fix.as_ref().and_then(Fix::repository))
        .collect()
    }
}
