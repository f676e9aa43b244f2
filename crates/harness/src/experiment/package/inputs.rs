//! Puts a matrix, its faults and all the files that they name into a package.
//!
//! The documents are read twice: first for the files that they name, which decide the layout, and
//! then to be written with the paths that hold there.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regraft_subject::folders::{relative, resolved};
use regraft_subject::yaml::{self, Node};
use regraft_technique::Technique;

use super::copy::Copier;
use super::document::{Change, edited, scalar};
use super::layout::{Layout, MATRIX, REQUIREMENTS, fits_beside_matrix};
use super::pins;
use super::references::{self, Reference};
use super::request::Request;
use crate::experiment::applied::Applied;

/// A file of YAML.
struct Document<'a> {
    node: Node,
    /// Its canonical folder, and its name there.
    path: PathBuf,
    /// A fault that was read from it; none for the matrix.
    applied: Option<&'a Applied<'a>>,
}

struct Packer<'a> {
    package: &'a Path,
    layout: Layout,
    /// Of the fault files, in the package.
    faults: Vec<String>,
    /// The files of every row of patches.
    patches: Vec<PathBuf>,
    /// The place of what stands for each interpreter's packages, or for each repository.
    made: BTreeMap<PathBuf, PathBuf>,
}

pub(super) fn write(request: &Request, applied: &[Applied], package: &Path) -> Result<()> {
    let mut files = BTreeMap::from([(located(request.file)?, None)]);
    for it in applied {
        for file in it.fault.files() {
            files.insert(located(file)?, Some(it));
        }
    }
    let documents = files.into_iter().map(|(path, applied)| {
        Ok(Document {
            node: yaml::read(&path)?,
            path,
            applied,
        })
    });
    let documents: Vec<_> = documents.collect::<Result<_>>()?;
    let rows = request
        .matrix
        .rows
        .iter()
        .filter(|it| matches!(it.technique, Technique::Patches(_)));
    let patches = Vec::from_iter(rows.flat_map(|row| {
        applied
            .iter()
            .flat_map(|it| row.technique.answers(it.fault.id()))
    }));

    let (mut roots, mut beside, mut placed) = (BTreeSet::new(), Vec::new(), Vec::new());
    for document in &documents {
        roots.extend(document.applied.map(|_| document.folder().to_owned()));
        edited(&document.node, &mut |keys, node| {
            if let Some(reference) = document.reference(keys, node, &patches)? {
                let files: Vec<_> = reference
                    .files
                    .iter()
                    .map(|it| located(it))
                    .collect::<Result<_>>()?;
                if document.keeps(&reference) {
                    let (written, real) = (
                        document.folder().join(&reference.path),
                        located(&reference.target)?,
                    );
                    beside.extend(
                        files
                            .into_iter()
                            .map(|it| (resolved_name(&written, &real, &it, document.folder()), it)),
                    );
                } else {
                    roots.insert(document.root_of(&reference, &files)?);
                    placed.extend(files);
                }
            }
            Ok(Change::Keep)
        })?;
    }
    let folder = located(request.file)?.with_file_name("");
    for extra in request.extras {
        let extra = located(extra)?;
        // A test finds it from its subject, and a row from the matrix.
        let near = roots
            .iter()
            .filter(|it: &&PathBuf| it.parent().is_some())
            .find_map(|it: &PathBuf| it.ancestors().take(2).find(|it| extra.starts_with(it)));
        let root = near.or(extra.parent()).unwrap_or(&extra).to_owned();
        let own = extra
            .strip_prefix(&folder)
            .ok()
            .filter(|it| fits_beside_matrix(it));
        beside.extend(own.map(|it| (it.to_owned(), extra.clone())));
        roots.insert(root);
        placed.push(extra);
    }

    let mut packer = Packer {
        package,
        layout: Layout::new(&roots),
        faults: Vec::new(),
        patches,
        made: BTreeMap::new(),
    };
    for it in applied {
        let place = packer.place(&located(&it.fault.files()[0])?)?;
        packer.faults.push(place.display().to_string());
    }
    let mut copier = Copier::new(package);
    for (place, file) in beside {
        copier.copy(&file, &place)?;
    }
    for file in placed {
        copier.copy(&file, &packer.place(&file)?)?;
    }
    documents.iter().try_for_each(|it| packer.write(it))
}

/// The canonical path of a folder. A file that is a link keeps its own name and folder.
fn located(path: &Path) -> Result<PathBuf> {
    Ok(match (path.is_dir(), path.parent(), path.file_name()) {
        (false, Some(folder), Some(name)) => resolved(&Path::new(".").join(folder))?.join(name),
        _ => resolved(path)?,
    })
}

/// The way from `folder` to `file` by way of `written`, which may lead to `real` through a link.
fn resolved_name(written: &Path, real: &Path, file: &Path, folder: &Path) -> PathBuf {
    let (written, real) = match real.is_dir() {
        true => (written, real),
        false => (
            written.parent().unwrap_or(written),
            real.parent().unwrap_or(real),
        ),
    };
    PathBuf::from_iter(
        relative(written, folder)
            .iter()
            .chain(&relative(file, real)),
    )
}

impl Document<'_> {
    fn folder(&self) -> &Path {
        self.path.parent().unwrap_or(&self.path)
    }

    fn reference(
        &self,
        keys: &[&str],
        node: &Node,
        patches: &[PathBuf],
    ) -> Result<Option<Reference>> {
        match self.applied {
            Some(_) => Ok(references::in_fault(keys, node)),
            None => references::in_matrix(keys, node, patches),
        }
    }

    /// Whether it is a path from the matrix that stays as it is, so that its row's hash does too.
    fn keeps(&self, reference: &Reference) -> bool {
        self.applied.is_none()
            && fits_beside_matrix(format!("{}{}", reference.path, reference.suffix).as_ref())
    }

    /// The folder that must be kept together for a reference and its files.
    fn root_of(&self, reference: &Reference, files: &[PathBuf]) -> Result<PathBuf> {
        let target = located(&reference.target)?;
        let is_relative = self.applied.is_some() && !reference.path.starts_with(['/', '~']);
        let holds_all = |it: &&Path| {
            it.is_dir()
                && files.iter().all(|file| file.starts_with(it))
                && (!is_relative || self.folder().starts_with(it))
        };
        Ok(target
            .ancestors()
            .find(holds_all)
            .unwrap_or(&target)
            .to_owned())
    }
}

impl Packer<'_> {
    fn place(&self, path: &Path) -> Result<PathBuf> {
        self.layout
            .place(path)
            .with_context(|| format!("{} has no place in the package", path.display()))
    }

    fn write(&mut self, document: &Document) -> Result<()> {
        let place = match document.applied {
            Some(_) => self.place(&document.path)?,
            None => MATRIX.into(),
        };
        let folder = place.parent().unwrap_or(&place);
        let (text, has_changed) = edited(&document.node, &mut |keys, node| {
            self.change(document, folder, keys, node)
        })?;
        // Results of the first release drew their streams by the fault's name, as an `id` does.
        let id = document
            .applied
            .filter(|it| !it.fault.has_own_id() && it.identity.stream == it.fault.id());
        let id =
            id.filter(|it| located(&it.fault.files()[0]).is_ok_and(|file| file == document.path));
        let bytes = match id {
            Some(it) => format!("id: {}\n{text}", scalar(it.fault.id())).into(),
            None if has_changed => text.into(),
            // With its comments.
            None => fs_err::read(&document.path)?,
        };
        let path = self.package.join(&place);
        fs_err::create_dir_all(self.package.join(folder))?;
        // Its copy may be read-only, or a link.
        if path.symlink_metadata().is_ok() {
            fs_err::remove_file(&path)?;
        }
        Ok(fs_err::write(path, bytes)?)
    }

    /// `folder` is that of the document in the package.
    fn change(
        &mut self,
        document: &Document,
        folder: &Path,
        keys: &[&str],
        node: &Node,
    ) -> Result<Change> {
        let way = |place: &Path| {
            Some(relative(place, folder).display().to_string())
                .filter(|it| !it.is_empty())
                .unwrap_or(".".into())
        };
        if let Some(reference) = document.reference(keys, node, &self.patches)? {
            if document.keeps(&reference) {
                return Ok(Change::Keep);
            }
            let path = way(&self.place(&located(&reference.target)?)?);
            let is_same = Path::new(".")
                .join(&path)
                .components()
                .eq(Path::new(".").join(&reference.path).components());
            return Ok(if is_same {
                Change::Keep
            } else {
                Change::Text(path + &reference.suffix)
            });
        }
        let word = node.word().unwrap_or_default();
        Ok(match (keys, document.applied) {
            (["faults"], None) => Change::List(self.faults.clone()),
            (["algorithms", "model", "replay"], None) => Change::Remove,
            (["algorithms", "model", "url"], None) if word.contains('@') => {
                Change::Text(pins::without_password(word))
            }
            // Its licence may forbid passing it on.
            (["report", "font"], None) if node.path()?.is_file() => Change::Remove,
            (["python"] | ["subject", "python"], _) if word.contains('/') => {
                let name = word
                    .rsplit('/')
                    .next()
                    .filter(|it| it.starts_with("python3"));
                Change::Text(name.unwrap_or("python3").to_owned())
            }
            (["hide"], Some(_)) if !node.is_list() && word.starts_with(['/', '~']) => self
                .layout
                .place(&located(&node.path()?)?)
                .map_or(Change::Remove, |it| Change::Text(way(&it))),
            (["requires"] | ["subject", "requires"], Some(applied)) if !node.list()?.is_empty() => {
                let python = &applied.project.python;
                let place = self.make(
                    python,
                    REQUIREMENTS,
                    &format!("{}.txt", applied.fault.project()),
                    |to| Ok(fs_err::write(to, pins::freeze(python)?)?),
                )?;
                let written = Vec::from_iter(node.list()?.iter().filter_map(|it| it.word().ok()));
                match pins::are_pinned(
                    &written,
                    &fs_err::read_to_string(self.package.join(&place))?,
                ) {
                    // So that the rerun's fingerprint is the same.
                    true => Change::KeepWhole,
                    false => Change::List(vec![format!("-r {}", way(&place))]),
                }
            }
            ([.., "source" | "fix", "git"], Some(_)) if pins::is_remote(word) => {
                match pins::without_password(word) {
                    url if url == word => Change::Keep,
                    url => Change::Text(url),
                }
            }
            ([.., "source" | "fix", "git"], Some(applied)) => {
                let repository = resolved(
                    &word
                        .strip_prefix("file://")
                        .map_or_else(|| node.path(), |it| Ok(it.into()))?,
                )?;
                let parent = keys[..keys.len() - 1]
                    .iter()
                    .try_fold(&document.node, |node, key| node.get(key));
                let revision = parent
                    .and_then(|it| it.get("rev")?.word().ok())
                    .unwrap_or("HEAD");
                let name = format!("{}.git", applied.fault.project());
                Change::Text(match pins::origin_of(&repository, revision) {
                    Some(url) => url,
                    None => way(&self.make(&repository, "inputs/repositories", &name, |to| {
                        pins::clone_bare(&repository, to)
                    })?),
                })
            }
            _ => Change::Keep,
        })
    }

    /// The place of what stands for `original`, which `write` makes the first time.
    fn make(
        &mut self,
        original: &Path,
        folder: &str,
        name: &str,
        write: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        if let Some(place) = self.made.get(original) {
            return Ok(place.clone());
        }
        let name = name.replace(
            |it: char| !it.is_ascii_alphanumeric() && !".-_".contains(it),
            "_",
        );
        let mut place = Path::new(folder).join(&name);
        if self.package.join(&place).exists() {
            place.set_file_name(format!("{}-{name}", self.made.len()));
        }
        fs_err::create_dir_all(self.package.join(folder))?;
        write(&self.package.join(&place))?;
        self.made.insert(original.to_owned(), place.clone());
        Ok(place)
    }
}
