//! The folder of a report, which may also hold the user's own files.
//!
//! `regraft.manifest` lists each file that Regraft wrote there, with its hash. A file that is not
//! listed, or no longer has that hash, is the user's: it is never replaced or removed.

mod unlisted;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use crate::error::Error;

/// The name of the list of a report's files.
pub const MANIFEST: &str = "regraft.manifest";
const SUBFOLDERS: [&str; 2] = ["tables", "figures"];

/// Contents by their path from the folder.
pub(crate) type Files = BTreeMap<String, Vec<u8>>;

/// The hashes that each file may have: two while a report is being replaced, so that a crash
/// leaves no file that seems to be the user's.
type Manifest = BTreeMap<String, BTreeSet<String>>;

pub(crate) struct Folder<'a> {
    dir: &'a Path,
    /// The files that Regraft wrote and that are unchanged since.
    ours: Manifest,
    /// `regraft report` may be writing here while a run ends.
    lock: File,
}

impl<'a> Folder<'a> {
    /// Makes the folder if need be.
    pub(crate) fn open(dir: &'a Path) -> Result<Self, Error> {
        fs_err::create_dir_all(dir)?;
        let lock = fs_err::File::open(dir)?.into_file();
        // Some network file systems cannot lock a folder, and a report there is still wanted.
        let _ = lock.lock();
        let ours = match fs_err::read(dir.join(MANIFEST)) {
            Ok(bytes) => {
                let listed: Manifest =
                    serde_json::from_slice(&bytes).map_err(|_| clash(dir, &[MANIFEST.into()]))?;
                let listed = listed.into_iter().filter(|(name, _)| is_inside(name));
                let unchanged = listed.filter_map(|(name, hashes)| {
                    let hash = hash_of_file(&dir.join(&name)).filter(|it| hashes.contains(it))?;
                    Some((name, [hash].into()))
                });
                unchanged.collect()
            }
            Err(error) if error.kind() == ErrorKind::NotFound => {
                let hashed = |name| Some(([hash_of_file(&dir.join(&name))?].into(), name));
                let files = unlisted::report_files(dir).into_iter().filter_map(hashed);
                files.map(|(hashes, name)| (name, hashes)).collect()
            }
            Err(error) => return Err(error.into()),
        };
        Ok(Self { dir, ours, lock })
    }

    /// Fails if the user has a file under one of `names`, or in place of a subfolder.
    pub(crate) fn check_free(&self, names: impl Iterator<Item = String>) -> Result<(), Error> {
        let exists = |name: &str| self.dir.join(name).symlink_metadata().is_ok();
        let blocked =
            (SUBFOLDERS.into_iter()).filter(|it| exists(it) && !self.dir.join(it).is_dir());
        let taken = names.filter(|name| !self.ours.contains_key(name) && exists(name));
        match &Vec::from_iter(blocked.map(String::from).chain(taken))[..] {
            [] => Ok(()),
            taken => Err(clash(self.dir, taken)),
        }
    }

    /// Puts `files` in place of the earlier report.
    pub(crate) fn replace_report(self, files: &Files) -> Result<(), Error> {
        self.check_free(files.keys().cloned())?;
        let hashed = |(name, bytes): (&String, &Vec<u8>)| (name.clone(), [hash(bytes)].into());
        let new: Manifest = files.iter().map(hashed).collect();
        let mut either = self.ours.clone();
        for (name, hashes) in new.clone() {
            either.entry(name).or_default().extend(hashes);
        }
        self.write_manifest(&either)?;
        for name in self.ours.keys().filter(|it| !files.contains_key(*it)) {
            fs_err::remove_file(self.dir.join(name))?;
        }
        for folder in SUBFOLDERS
            .iter()
            .filter(|it| files.keys().any(|name| name.starts_with(**it)))
        {
            fs_err::create_dir_all(self.dir.join(folder))?;
        }
        for (name, bytes) in files {
            self.write(name, bytes)?;
        }
        self.write_manifest(&new)
    }

    fn write_manifest(&self, manifest: &Manifest) -> Result<(), Error> {
        let text = serde_json::to_string_pretty(manifest).map_err(Error::render)? + "\n";
        self.write(MANIFEST, text.as_bytes())
    }

    /// A file is replaced whole, so a full disk cannot leave one that has neither hash.
    fn write(&self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let path = self.dir.join(name);
        let write = || {
            let folder = path.parent().unwrap_or(self.dir);
            // The umask decides who may read a report, not the private default of temporary files.
            let mut file = tempfile::Builder::new()
                .permissions(Permissions::from_mode(0o666))
                .tempfile_in(folder)?;
            file.write_all(bytes)?;
            file.persist(&path)?;
            Ok(())
        };
        write().map_err(|error: io::Error| {
            let message = format!("cannot write {}: {error}", path.display());
            io::Error::new(error.kind(), message).into()
        })
    }
}

impl Drop for Folder<'_> {
    fn drop(&mut self) {
        // A forked child shares the lock, so closing may not release it.
        let _ = self.lock.unlock();
    }
}

/// A manifest may come with someone else's results, and must not lead out of the folder.
fn is_inside(name: &str) -> bool {
    match name.split_once('/') {
        Some((folder, file)) => SUBFOLDERS.contains(&folder) && !file.contains('/'),
        None => true,
    }
}

/// None unless it is a plain file. A link is the user's, wherever it leads.
fn hash_of_file(path: &Path) -> Option<String> {
    path.symlink_metadata().ok().filter(|it| it.is_file())?;
    Some(hash(&std::fs::read(path).ok()?))
}

fn hash(bytes: &[u8]) -> String {
    blake3::hash(bytes).to_string()
}

fn clash(dir: &Path, names: &[String]) -> Error {
    const SHOWN: usize = 10;
    let mut files = names[..names.len().min(SHOWN)].join(", ");
    if names.len() > SHOWN {
        files += &format!(" and {} more", names.len() - SHOWN);
    }
    let dir = dir.to_owned();
    Error::Clash { dir, files }
}
