//! A worker's folder: its copy of the project, and everything else that its tests may write to.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Write};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

use super::stamp::Stamp;
use super::template::{Template, copy_file};
use crate::patch::Variant;
use crate::project::SourceFile;
use crate::runner::machine::scratch::{OwnedFolder, Scratch, remove};

const OUTPUT_KEPT: u64 = 64 << 10;
const OUTPUT: &str = "output";
/// The agent's `probes.py` looks for this name.
const PROBES: &str = "regraft-probes";
const PEAK_MEMORY: &str = "peak-memory";
const BYTECODE: &str = "__pycache__";

#[derive(Debug)]
pub(crate) struct Folder {
    owned: OwnedFolder,
    /// The project's root in this folder.
    pub copy: PathBuf,
    /// The project's root, as the tests know it.
    pub root: PathBuf,
    template: Arc<Template>,
    output: File,
    /// The state to which `clean` returns.
    stamps: HashMap<PathBuf, Stamp>,
    /// The targets that may not hold their base text.
    edited: Vec<usize>,
}

impl Folder {
    /// A copy named `name`, in which the targets hold `base`.
    pub(crate) fn new(
        scratch: &Scratch,
        template: &Arc<Template>,
        name: &Path,
        base: &[SourceFile],
    ) -> io::Result<Self> {
        let owned = scratch.folder()?;
        let copy = owned.0.join("copy").join(name);
        template.copy_to(&copy)?;
        // No real home or temporary folder is empty, and tests that list one rely on that.
        for part in ["tmp/home/.cache", "tmp/home/.config", "shm"] {
            fs_err::create_dir_all(owned.0.join(part))?;
        }
        for file in base {
            let path = copy.join(&file.path);
            // Writing through a link to the outside would change the user's file.
            let parent = fs_err::canonicalize(path.parent().unwrap_or(&copy))?;
            if !parent.starts_with(&copy) {
                let problem = format!("{} is behind a link that leaves the project", file.path);
                return Err(io::Error::other(problem));
            }
            if !path
                .canonicalize()
                .is_ok_and(|real| real.starts_with(&copy))
            {
                fs_err::remove_file(&path)?;
            }
            let mut target = fs_err::File::create(&path)?;
            target.write_all(&file.bytes)?;
            target.file().set_modified(date_of_edit(template))?;
            remove_bytecode(&fs_err::canonicalize(&path)?)?;
            remove_bytecode(&path)?;
        }
        let mut appending = File::options();
        let output = (appending.read(true).append(true).create(true)).open(owned.0.join(OUTPUT))?;
        let mut folder = Self {
            owned,
            root: copy.clone(),
            copy,
            template: Arc::clone(template),
            output,
            stamps: HashMap::new(),
            edited: Vec::new(),
        };
        folder.remember()?;
        Ok(folder)
    }

    pub(crate) fn path(&self) -> &Path {
        &self.owned.0
    }

    /// Where the agent may keep files, as the tests know it.
    pub(crate) fn writable(&self) -> &Path {
        &self.owned.0
    }

    /// Takes the present state as the clean one. Bytecode is left alone, as a user's would be.
    pub(crate) fn remember(&mut self) -> io::Result<()> {
        self.stamps.clear();
        let walk = WalkDir::new(&self.owned.0).into_iter();
        for entry in walk.filter_entry(|entry| !is_untracked(&self.owned.0, entry.path())) {
            let entry = entry?;
            let stamp = match entry.file_type().is_dir() {
                true => Stamp::of_folder(entry.path())?,
                false => Stamp::new(&entry.metadata()?),
            };
            self.stamps.insert(entry.into_path(), stamp);
        }
        Ok(())
    }

    /// Lets later copies start with what was compiled here, unless another has done so.
    pub(crate) fn share_bytecode(&self) {
        self.template.bytecode.get_or_init(|| {
            let files = WalkDir::new(&self.copy).into_iter().flatten();
            let files = files.filter(|it| it.file_type().is_file());
            let compiled = files.filter_map(|file| {
                let path = file.path().strip_prefix(&self.copy).ok()?;
                path.parent().filter(|it| it.ends_with(BYTECODE))?;
                Some((path.to_owned(), std::fs::read(file.path()).ok()?))
            });
            compiled.collect()
        });
    }

    /// Makes the targets hold `variant`, and `base` where that leaves them alone.
    pub(crate) fn install(&mut self, base: &[SourceFile], variant: &Variant) -> io::Result<()> {
        let changed = variant.changed();
        let now_edited = changed.iter().map(|&(file, _)| file).collect();
        for file in std::mem::replace(&mut self.edited, now_edited) {
            if !self.edited.contains(&file) {
                self.write(&base[file].path, &base[file].bytes)?;
            }
        }
        (changed.iter()).try_for_each(|(file, bytes)| self.write(&base[*file].path, bytes))
    }

    fn write(&mut self, target: &str, bytes: &[u8]) -> io::Result<()> {
        let path = fs_err::canonicalize(self.copy.join(target))?;
        if !path.starts_with(&self.copy) {
            return Err(io::Error::other(format!(
                "{target} now leads out of its copy"
            )));
        }
        // Not truncated first, since ext4 would then flush the file to the disk on closing it.
        let mut file = fs_err::File::options().write(true).open(&path)?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.file().set_modified(date_of_edit(&self.template))?;
        remove_bytecode(&path)?;
        remove_bytecode(&self.copy.join(target))?;
        self.stamps.insert(path, Stamp::new(&file.metadata()?));
        Ok(())
    }

    /// Undoes what a candidate did. On failure the folder must be thrown away.
    pub(crate) fn clean(&mut self) -> io::Result<()> {
        let changed: Vec<_> = (self.stamps.iter())
            .filter(|&(path, stamp)| Stamp::of(path) != Some(*stamp))
            .map(|(path, stamp)| (path.clone(), *stamp))
            .collect();
        let beyond_repair = |path: &Path| io::Error::other(format!("{} changed", path.display()));
        let (folders, files): (Vec<_>, Vec<_>) = changed.iter().partition(|it| it.1.is_folder());
        for (path, stamp) in &folders {
            if Stamp::of(path).map(|now| now.mode) != Some(stamp.mode) {
                return Err(beyond_repair(path));
            }
        }
        for (path, stamp) in files {
            let original = path.strip_prefix(&self.copy);
            let original = original.map(|inside| self.template.path().join(inside));
            match original {
                Ok(original) if stamp.is_copy_of(&original) => {
                    let _ = remove(path);
                    copy_file(&original, path)?;
                    remove_bytecode(path)?;
                    self.stamps
                        .insert(path.clone(), Stamp::new(&path.metadata()?));
                }
                _ => return Err(beyond_repair(path)),
            }
        }
        for (path, _) in folders {
            for entry in path.read_dir()? {
                let entry = entry?.path();
                if !self.stamps.contains_key(&entry) && !is_untracked(self.path(), &entry) {
                    remove(&entry)?;
                    remove_bytecode(&entry)?;
                }
            }
            self.stamps.insert(path.clone(), Stamp::of_folder(path)?);
        }
        self.clear_output()
    }

    /// The files of the copy, from its root and in order, that were written since it was clean.
    pub(crate) fn written(&self) -> Vec<PathBuf> {
        let entries = WalkDir::new(&self.copy).sort_by_file_name().into_iter();
        let paths = entries.flatten().filter(|it| it.file_type().is_file());
        let paths = paths.map(walkdir::DirEntry::into_path);
        (paths.filter(|path| self.stamps.get(path).copied() != Stamp::of(path)))
            .filter_map(|path| Some(path.strip_prefix(&self.copy).ok()?.to_owned()))
            .collect()
    }

    /// Where the agent's `peak_memory.py` leaves its count of bytes.
    pub(crate) fn peak_memory_file(&self) -> PathBuf {
        self.path().join(PEAK_MEMORY)
    }

    pub(crate) fn peak_memory(&self) -> Option<u64> {
        std::fs::read_to_string(self.peak_memory_file())
            .ok()?
            .parse()
            .ok()
    }

    pub(crate) fn clear_output(&self) -> io::Result<()> {
        if self.output_bytes() > 0 {
            self.output.set_len(0)?;
        }
        Ok(())
    }

    /// Bytes written here since the folder was clean.
    pub(crate) fn growth(&self) -> u64 {
        let entries = WalkDir::new(self.path()).into_iter().flatten();
        let sizes = entries.filter_map(|entry| Some(entry.metadata().ok()?.size().max(4096)));
        let clean = self.stamps.values().map(|stamp| stamp.size.max(4096));
        sizes.sum::<u64>().saturating_sub(clean.sum())
    }

    /// The file that takes standard output and error.
    pub(crate) fn output(&self) -> io::Result<File> {
        self.output.try_clone()
    }

    pub(crate) fn output_bytes(&self) -> u64 {
        self.output.metadata().map_or(0, |metadata| metadata.len())
    }

    pub(crate) fn output_tail(&self) -> io::Result<Vec<u8>> {
        self.last_output(OUTPUT_KEPT)
    }

    /// Only for a run that kept within the limit on output.
    pub(crate) fn whole_output(&self) -> io::Result<Vec<u8>> {
        self.last_output(u64::MAX)
    }

    fn last_output(&self, bytes: u64) -> io::Result<Vec<u8>> {
        let length = self.output_bytes();
        let mut tail = vec![0; length.min(bytes) as usize];
        (self.output).read_exact_at(&mut tail, length.saturating_sub(bytes))?;
        Ok(tail)
    }

    /// Returns what the probes have recorded, and clears them in place, where they are mapped.
    pub(crate) fn take_probes(&self, count: usize) -> io::Result<Vec<u8>> {
        let mut options = fs_err::File::options();
        let mut file =
            (options.read(true).write(true).create(true)).open(self.path().join(PROBES))?;
        let mut hits = Vec::new();
        io::Read::read_to_end(&mut file, &mut hits)?;
        file.file().write_all_at(&vec![0; count], 0)?;
        hits.resize(count, 0);
        Ok(hits)
    }
}

/// Later than every build product in the project, even one from a clock that runs ahead, and by
/// enough for tools that count in whole seconds.
fn date_of_edit(template: &Template) -> SystemTime {
    SystemTime::now().max(template.newest + Duration::from_secs(1))
}

/// Bytecode records only the size and the second of its source, which edits often share.
fn remove_bytecode(source: &Path) -> io::Result<()> {
    let prefix = format!("{}.", source.file_stem().unwrap_or_default().display());
    let cached = source.with_file_name(BYTECODE).read_dir();
    for entry in cached.into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(&prefix) {
            remove(&entry.path())?;
        }
    }
    Ok(())
}

fn is_untracked(root: &Path, path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    name == BYTECODE || (name == OUTPUT || name == PROBES) && path.parent() == Some(root)
}
