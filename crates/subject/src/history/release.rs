//! Source archives that are only read. Nothing in them is run, not even a build script.

use std::path::PathBuf;
use std::process::Command;

use regraft_core::Result;
use sha2::{Digest, Sha256};

use crate::cache::{Entry, cache_dir};
use crate::origin::unpack;
use crate::python::Interpreter;
use crate::requires::Requires;

pub(super) struct Release {
    pub name: String,
    pub version: String,
    pub sha256: String,
    /// Where it is, if it has been downloaded with others.
    pub archive: Option<PathBuf>,
}

impl Release {
    /// The `count` newest that are no later than `last`, the newest first.
    pub(super) fn up_to(name: &str, last: &str, count: usize) -> Result<Vec<Self>> {
        let key = [name, last, &count.to_string()];
        let folder = Entry::obtain(&cache_dir()?.join("releases"), &key, |entry| {
            tracing::info!("downloading the earlier releases of {name}");
            let versions = download(entry, name, last, count)?;
            Ok(fs_err::write(entry.folder.join("versions"), versions)?)
        })?;
        let release = |version: &str| {
            let archive = folder.join(format!("{version}.tar.gz"));
            Ok(Self {
                name: name.to_owned(),
                version: version.to_owned(),
                sha256: hex::encode(Sha256::digest(fs_err::read(&archive)?)),
                archive: Some(archive),
            })
        };
        let versions = fs_err::read_to_string(folder.join("versions"))?;
        versions.lines().map(release).collect()
    }

    /// The folder that holds its files, which a subject with the same source shares.
    pub(super) fn tree(&self) -> Result<PathBuf> {
        let key = ["pypi", &self.name, &self.version, &self.sha256];
        let folder = Entry::obtain(&cache_dir()?.join("sources"), &key, |entry| {
            let archive = match &self.archive {
                Some(archive) => archive.clone(),
                None => {
                    tracing::info!("downloading {} {}", self.name, self.version);
                    let version = download(entry, &self.name, &self.version, 1)?;
                    entry.folder.join(format!("{}.tar.gz", version.trim()))
                }
            };
            unpack(&archive, &self.sha256, &entry.folder)
        })?;
        Ok(folder.join("tree"))
    }
}

/// Returns the versions that it saved, a line each.
fn download(entry: &Entry, name: &str, last: &str, count: usize) -> Result<String> {
    // The subject's own interpreter may be too old for its pip to serve.
    let python = Interpreter::find("python3")?.environment(&Requires::default())?;
    entry.run(
        Command::new(python)
            .args(["-I", "-c", include_str!("download.py")])
            .args([name, last, &count.to_string()]),
        &format!("download the source of {name} {last}"),
    )
}
