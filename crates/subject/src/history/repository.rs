//! A git repository that is only read.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use regraft_core::{Error, Result, last_lines};

use crate::cache::{Entry, cache_dir};
use crate::origin::git;

pub(super) struct Repository {
    /// Where git runs. Paths start from here.
    folder: PathBuf,
    /// What a `source` would call it: a remote, or an absolute path.
    pub url: String,
    /// The way from its top to the folder, empty or ending in a slash.
    pub prefix: String,
    pub head: String,
}

impl Repository {
    /// The one in whose work tree a folder lies.
    pub(super) fn around(folder: &Path) -> Result<Self> {
        let facts = [
            "rev-parse",
            "--show-toplevel",
            "--show-prefix",
            "HEAD",
            "--is-shallow-repository",
        ];
        let said = ask(folder, &facts).map_err(|why| {
            Error::Input(format!(
                "{} has no git history to mine; give a `source` that is a repository or a PyPI release. {why}",
                folder.display()
            ))
        })?;
        let said = String::from_utf8_lossy(&said);
        let mut lines = said.lines();
        let [url, prefix, head] = [(); 3].map(|()| lines.next().unwrap_or_default().to_owned());
        if lines.next() == Some("true") {
            tracing::warn!(
                "{url} is a shallow clone; `git fetch --unshallow` gets the rest of its history"
            );
        }
        Ok(Self {
            folder: folder.to_owned(),
            url,
            prefix,
            head,
        })
    }

    /// A cached clone that holds `commit`.
    pub(super) fn clone_of(url: &str, commit: &str) -> Result<Self> {
        let folder = Entry::obtain(&cache_dir()?.join("histories"), &[url, commit], |entry| {
            tracing::info!("fetching the history of {commit}");
            let clone = ["clone", "--quiet", "--bare", "--", url, "repository"];
            entry.run(git().args(clone), "clone the subject")?;
            // A clone has only what branches and tags lead to.
            let fetch = ["--git-dir=repository", "fetch", "--quiet", "origin", commit];
            (entry.run(git().args(fetch), "fetch the subject's commit")).map(drop)
        })?;
        Ok(Self {
            folder: folder.join("repository"),
            url: url.to_owned(),
            prefix: String::new(),
            head: commit.to_owned(),
        })
    }

    /// The newest commits, each with its first parent. A merge thus stands for its whole branch,
    /// where a fix and its test may be two commits.
    pub(super) fn commits(&self, count: usize) -> Result<Vec<(String, String)>> {
        let count = format!("--max-count={count}");
        let list = ["rev-list", "--parents", "--date-order", &count, &self.head];
        let listed = ask(&self.folder, &list)?;
        let pair = |line: &str| {
            let mut ids = line.split(' ').map(str::to_owned);
            ids.next().zip(ids.next())
        };
        let listed = String::from_utf8_lossy(&listed);
        Ok(listed.lines().filter_map(pair).collect())
    }

    /// The ordinary files of a commit, each with the id of its content.
    pub(super) fn files(&self, commit: &str) -> Result<BTreeMap<String, String>> {
        let listed = ask(&self.folder, &["ls-tree", "-r", "-z", commit])?;
        let file = |entry: &[u8]| {
            let (about, path) = str::from_utf8(entry).ok()?.split_once('\t')?;
            let id = about.strip_prefix("100")?.rsplit(' ').next()?;
            Some((path.to_owned(), id.to_owned()))
        };
        Ok(listed.split(|&it| it == 0).filter_map(file).collect())
    }

    pub(super) fn content(&self, id: &str) -> Result<Vec<u8>> {
        ask(&self.folder, &["cat-file", "blob", id])
    }
}

fn ask(folder: &Path, args: &[&str]) -> Result<Vec<u8>> {
    let mut command = git();
    command.current_dir(folder).args(args).stdin(Stdio::null());
    let output =
        (command.output()).map_err(|why| Error::Input(format!("cannot start git: {why}")))?;
    if !output.status.success() {
        let said = last_lines(&String::from_utf8_lossy(&output.stderr));
        return Err(Error::Input(format!("`git {}` failed:\n  {said}", args[0])));
    }
    Ok(output.stdout)
}
