//! The user's cache of downloads and environments.

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use regraft_core::{Error, Result, last_lines};

/// `$XDG_CACHE_HOME/regraft`, by default `~/.cache/regraft`. It is created if need be.
pub fn cache_dir() -> Result<PathBuf> {
    let base = std::env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|path| path.is_absolute())
        .or_else(|| Some(std::env::home_dir()?.join(".cache")))
        .ok_or_else(|| Error::Input("there is no home folder; set XDG_CACHE_HOME".into()))?;
    let folder = base.join("regraft");
    fs_err::create_dir_all(&folder).map_err(|error| {
        Error::Input(format!("{error}; set XDG_CACHE_HOME to a writable folder"))
    })?;
    Ok(folder)
}

/// A folder of the cache that is being built, by this thread alone.
pub(crate) struct Entry {
    pub(crate) folder: PathBuf,
    lock: File,
}

impl Entry {
    /// The folder for `key` under `shelf`, which `build` fills unless some run has finished
    /// doing so. It is built in place because a virtual environment cannot be moved.
    pub(crate) fn obtain(
        shelf: &Path,
        key: &[&str],
        build: impl FnOnce(&Entry) -> Result<()>,
    ) -> Result<PathBuf> {
        let name = blake3::hash(key.join("\0").as_bytes()).to_hex();
        let folder = shelf.join(&name[..20]);
        let marker = folder.join("complete");
        if marker.exists() {
            return Ok(folder);
        }
        fs_err::create_dir_all(shelf)?;
        let (lock, _) = fs_err::OpenOptions::new()
            .read(true)
            .append(true)
            .create(true)
            .open(folder.with_extension("lock"))?
            .into_parts();
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => {
                tracing::info!("waiting for another run to finish {}", folder.display());
                lock.lock()?;
            }
            other => other.map_err(std::io::Error::from)?,
        }
        let entry = Entry { folder, lock };
        if !marker.exists() {
            if entry.folder.exists() {
                fs_err::remove_dir_all(&entry.folder)?;
            }
            fs_err::create_dir(&entry.folder)?;
            build(&entry)?;
            fs_err::write(marker, "")?;
        }
        Ok(entry.folder.clone())
    }

    /// Runs a tool, by default in the entry's folder, and returns what it printed. `doing`
    /// completes "could not".
    pub(crate) fn run(&self, command: &mut Command, doing: &str) -> Result<String> {
        use std::os::unix::process::ExitStatusExt;

        tracing::debug!("running {command:?}");
        #[cfg(target_os = "linux")]
        regraft_sandbox::system::end_with_this_thread(command);
        if command.get_current_dir().is_none() {
            command.current_dir(&self.folder);
        }
        // The empty lock file serves as input. Whatever outlives a killed Regraft thereby keeps
        // the lock, and the next run does not build underneath it.
        let output = command
            .stdin(Stdio::from(self.lock.try_clone()?))
            .output()
            .map_err(|error| {
                let program = command.get_program().display();
                Error::Input(format!(
                    "could not {doing}: cannot start {program}: {error}"
                ))
            })?;
        let printed = String::from_utf8_lossy(&output.stdout);
        if output.status.success() {
            return Ok(printed.into_owned());
        }
        if matches!(output.status.signal(), Some(libc::SIGINT | libc::SIGTERM)) {
            return Err(Error::Interrupted);
        }
        let last = last_lines(&(printed + String::from_utf8_lossy(&output.stderr)));
        Err(Error::Input(format!("could not {doing}:\n  {last}")))
    }
}

impl Drop for Entry {
    fn drop(&mut self) {
        // Closing is not enough while a daemon that a tool started still has the file open.
        let _ = self.lock.unlock();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    #[test]
    fn concurrent_askers_share_one_build() {
        let shelf = tempfile::tempdir().unwrap();
        let builds = AtomicUsize::new(0);
        let build = |entry: &Entry| {
            builds.fetch_add(1, Ordering::SeqCst);
            entry
                .run(Command::new("touch").arg("made"), "touch")
                .map(drop)
        };
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| {
                    let folder = Entry::obtain(shelf.path(), &["key"], build).unwrap();
                    assert!(folder.join("made").exists());
                });
            }
        });
        assert_eq!(builds.into_inner(), 1);
    }

    #[test]
    fn an_unfinished_entry_is_built_afresh() {
        let shelf = tempfile::tempdir().unwrap();
        let abandon = |entry: &Entry| {
            fs_err::write(entry.folder.join("half"), "")?;
            Err(Error::Interrupted)
        };
        Entry::obtain(shelf.path(), &["key"], abandon).unwrap_err();
        let finish = |entry: &Entry| Ok(fs_err::write(entry.folder.join("whole"), "")?);
        let folder = Entry::obtain(shelf.path(), &["key"], finish).unwrap();
        assert!(folder.join("whole").exists() && !folder.join("half").exists());
    }
}
