//! Where a subject's files come from: a folder, a PyPI source archive or a git revision.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use regraft_core::{Error, Result};
use sha2::{Digest, Sha256};

use crate::cache::{Entry, cache_dir};
use crate::python::pip;
use crate::yaml::Node;

const MAX_UNPACKED_BYTES: u64 = 2 << 30;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Origin {
    Folder(PathBuf),
    Pypi {
        name: String,
        version: String,
        sha256: String,
    },
    Git {
        url: String,
        rev: String,
    },
}

impl Origin {
    pub(super) fn read(node: &Node) -> Result<Self> {
        if !node.is_map() {
            return Err(node.expected("{path: …}, {pypi: …, sha256: …} or {git: …, rev: …}"));
        }
        node.check_keys(&["path", "pypi", "sha256", "git", "rev"])?;
        let (origin, keys) = match ["path", "pypi", "git"].map(|key| node.get(key)) {
            [Some(path), None, None] => (Self::folder(path)?, 1),
            [None, Some(release), None] => (Self::pypi(node, release)?, 2),
            [None, None, Some(url)] => (Self::git(node, url)?, 2),
            _ => return Err(node.error("`source` takes exactly one of `path`, `pypi` and `git`")),
        };
        if node.entries()?.len() > keys {
            return Err(node.error("`sha256` goes only with `pypi`, and `rev` only with `git`"));
        }
        Ok(origin)
    }

    fn folder(node: &Node) -> Result<Self> {
        let path = node.path()?;
        match path.canonicalize() {
            Ok(folder) if folder.is_dir() => Ok(Self::Folder(folder)),
            _ => Err(node.error(format!(
                "{} is not a folder; paths are relative to this file",
                path.display()
            ))),
        }
    }

    fn pypi(source: &Node, release: &Node) -> Result<Self> {
        // Both parts go into a requirements file, where anything else could be an option.
        let plain = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric())
                && part
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "._-+!".contains(c))
        };
        let (name, version) = release
            .word()?
            .split_once("==")
            .map(|(name, version)| (name.trim().to_owned(), version.trim().to_owned()))
            .filter(|(name, version)| plain(name) && plain(version))
            .ok_or_else(|| release.expected("one release, as in name==1.0"))?;
        let sha256 = source
            .require("sha256", "<the hash that PyPI lists for the .tar.gz>")?
            .parse_if("64 hexadecimal digits", |hash: &String| {
                hash.len() == 64 && is_hex(hash)
            })?;
        Ok(Self::Pypi {
            name,
            version,
            sha256,
        })
    }

    fn git(source: &Node, location: &Node) -> Result<Self> {
        let revision = source.require("rev", "<a commit's hash>")?;
        for node in [location, revision] {
            if node.word()?.starts_with('-') {
                return Err(node.expected("something that does not begin with a dash"));
            }
        }
        // As in git, a colon before any slash marks a remote.
        let url = location.word()?;
        let url = if url.split('/').next().is_some_and(|head| head.contains(':')) {
            url.to_owned()
        } else {
            std::path::absolute(location.path()?)?.display().to_string()
        };
        let rev = revision.word()?.to_owned();
        Ok(Self::Git { url, rev })
    }

    /// Another revision of the same repository, if it is one.
    pub(super) fn at_revision(&self, revision: &Node) -> Result<Option<Self>> {
        let rev = revision.word()?.to_owned();
        if rev.starts_with('-') {
            return Err(revision.expected("something that does not begin with a dash"));
        }
        let url = match self {
            Self::Git { url, .. } => url.clone(),
            Self::Folder(folder) if folder.join(".git").exists() => folder.display().to_string(),
            _ => return Ok(None),
        };
        Ok(Some(Self::Git { url, rev }))
    }

    /// The repository on this machine that it is a revision of.
    pub(super) fn local_repository(&self) -> Option<PathBuf> {
        let Self::Git { url, .. } = self else {
            return None;
        };
        let path = Path::new(url.strip_prefix("file://").unwrap_or(url));
        path.canonicalize().ok().filter(|_| path.is_absolute())
    }

    /// That of its package or repository.
    pub(super) fn name(&self) -> Option<&str> {
        match self {
            Self::Folder(_) => None,
            Self::Pypi { name, .. } => Some(name),
            Self::Git { url, .. } => {
                let url = url.trim_end_matches('/').trim_end_matches(".git");
                url.rsplit(['/', ':'])
                    .find(|it| !["", ".", ".."].contains(it))
            }
        }
    }

    /// The folder that holds the files. `python_with_pip` is called only for a download.
    pub(super) fn fetch(
        &self,
        python_with_pip: impl FnOnce() -> Result<PathBuf>,
    ) -> Result<PathBuf> {
        let shelf = || cache_dir().map(|cache| cache.join("sources"));
        let entry = match self {
            Self::Folder(folder) => return Ok(folder.clone()),
            Self::Pypi {
                name,
                version,
                sha256,
            } => Entry::obtain(&shelf()?, &["pypi", name, version, sha256], |entry| {
                let archive = download(entry, &python_with_pip()?, name, version, sha256)?;
                unpack(&archive, sha256, &entry.folder)
            })?,
            Self::Git { url, rev } => {
                let entry = Entry::obtain(&shelf()?, &["git", url, rev], |entry| {
                    check_out(entry, url, rev)
                })?;
                if !is_hex(rev) {
                    let commit = fs_err::read_to_string(entry.join("commit"))?;
                    tracing::warn!(
                        "`{rev}` may move, and the cached copy will not; pin it with `rev: {commit}`"
                    );
                }
                entry
            }
        };
        Ok(entry.join("tree"))
    }
}

fn is_hex(text: &str) -> bool {
    text.chars().all(|c| c.is_ascii_hexdigit())
}

fn download(
    entry: &Entry,
    python: &Path,
    name: &str,
    version: &str,
    sha256: &str,
) -> Result<PathBuf> {
    tracing::info!("downloading {name} {version}");
    // pip runs an archive's build script to read its metadata, so it must check the hash first.
    let pinned = format!("{name}=={version} --hash=sha256:{sha256}\n");
    fs_err::write(entry.folder.join("pinned.txt"), pinned)?;
    entry.run(
        pip(python, "download")
            .args(["--no-deps", "--no-binary", name])
            .args(["--dest", "archive", "--requirement", "pinned.txt"]),
        &format!("download the source archive of {name} {version}"),
    )?;
    fs_err::read_dir(entry.folder.join("archive"))?
        .flatten()
        .map(|file| file.path())
        .find(|file| file.extension().is_some_and(|extension| extension == "gz"))
        .ok_or_else(|| {
            Error::Input(format!(
                "{name} {version} is not published as a .tar.gz; unpack it and use `path`"
            ))
        })
}

/// Unpacks the archive's top folder as `tree` in `folder`.
pub(crate) fn unpack(archive: &Path, sha256: &str, folder: &Path) -> Result<()> {
    let refuse = |why: String| Error::Input(format!("{} {why}", archive.display()));
    let bytes = fs_err::read(archive)?;
    let found = hex::encode(Sha256::digest(&bytes));
    if found != sha256 {
        return Err(refuse(format!("has the SHA-256 {found}, not {sha256}")));
    }
    let unpacked = folder.join("unpacked");
    let mut content = flate2::read::GzDecoder::new(&bytes[..]).take(MAX_UNPACKED_BYTES);
    let outcome = tar::Archive::new(&mut content).unpack(&unpacked);
    if content.limit() == 0 {
        return Err(refuse("unpacks to more than the limit of 2 GiB".into()));
    }
    outcome.map_err(|error| refuse(format!("cannot be unpacked: {error}")))?;
    match &fs_err::read_dir(&unpacked)?.collect::<Result<Vec<_>, _>>()?[..] {
        [top] if top.file_type()?.is_dir() => Ok(fs_err::rename(top.path(), folder.join("tree"))?),
        _ => Err(refuse(
            "does not hold one top folder, as a source archive must".into(),
        )),
    }
}

/// Git, which asks no questions and converts no line endings.
pub(crate) fn git() -> Command {
    let mut command = Command::new("git");
    // A git hook that runs Regraft sets these for its own repository.
    for name in [
        "GIT_DIR",
        "GIT_WORK_TREE",
        "GIT_INDEX_FILE",
        "GIT_OBJECT_DIRECTORY",
    ] {
        command.env_remove(name);
    }
    command.env("GIT_TERMINAL_PROMPT", "0");
    command.args(["-c", "core.autocrlf=false"]);
    command
}

fn check_out(entry: &Entry, url: &str, rev: &str) -> Result<()> {
    let git = |args: &[&str], doing: &str| entry.run(git().args(args), doing);
    // A URL may hold a password, so messages leave it to git, which hides that.
    tracing::info!("fetching revision {rev}");
    // Most servers give one commit without its history, which may be a thousand times larger.
    let alone = || {
        git(
            &["init", "--quiet", "--bare", "repository"],
            "make a repository",
        )?;
        let fetch = [
            "--git-dir=repository",
            "fetch",
            "--quiet",
            "--depth=1",
            "--",
            url,
            rev,
        ];
        git(&fetch, "fetch one commit")
    };
    let whole = || {
        if entry.folder.join("repository").exists() {
            fs_err::remove_dir_all(entry.folder.join("repository"))?;
        }
        git(
            &["clone", "--quiet", "--bare", "--", url, "repository"],
            "clone the subject",
        )
    };
    match rev.len() == 40 && is_hex(rev) && !url.starts_with('/') {
        true => or_else(alone(), whole),
        false => whole(),
    }?;
    let find = |name: &str| {
        git(
            &[
                "--git-dir=repository",
                "rev-parse",
                "--verify",
                &format!("{name}^{{commit}}"),
            ],
            &format!("find the revision `{rev}` in the subject's repository"),
        )
    };
    let fetch = |wanted: &str| {
        git(
            &["--git-dir=repository", "fetch", "--quiet", "origin", wanted],
            &format!("fetch the revision `{rev}`"),
        )
    };
    // A clone has only branches and tags. A pull request's commit can be asked for by its whole
    // hash or its ref; a short hash is found only among all the refs.
    let commit = or_else(find(rev), || fetch(rev).and_then(|_| find("FETCH_HEAD")));
    let commit = or_else(commit, || fetch("+refs/*:refs/*").and_then(|_| find(rev)))?;
    let commit = commit.trim();
    fs_err::create_dir(entry.folder.join("tree"))?;
    git(
        &[
            "--git-dir=repository",
            "--work-tree=tree",
            "read-tree",
            "--reset",
            "-u",
            commit,
        ],
        &format!("check out `{rev}`"),
    )?;
    fs_err::write(entry.folder.join("commit"), commit)?;
    Ok(fs_err::remove_dir_all(entry.folder.join("repository"))?)
}

/// Tries another way, unless the first was interrupted.
fn or_else(first: Result<String>, other: impl FnOnce() -> Result<String>) -> Result<String> {
    match first {
        Err(Error::Input(_)) => other(),
        first => first,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn archive(folder: &Path) -> (PathBuf, String) {
        let gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
        let mut tar = tar::Builder::new(gzip);
        let mut header = tar::Header::new_gnu();
        header.set_size(6);
        header.set_mode(0o644);
        tar.append_data(&mut header, "pkg-1.0/pkg.py", &b"x = 1\n"[..])
            .unwrap();
        let bytes = tar.into_inner().unwrap().finish().unwrap();
        let path = folder.join("pkg-1.0.tar.gz");
        fs_err::write(&path, &bytes).unwrap();
        (path, hex::encode(Sha256::digest(bytes)))
    }

    #[test]
    fn an_archive_is_unpacked_only_if_its_hash_matches() {
        let folder = tempfile::tempdir().unwrap();
        let (archive, sha256) = archive(folder.path());
        let error = unpack(&archive, &"0".repeat(64), folder.path()).unwrap_err();
        assert!(error.to_string().contains(&sha256), "{error}");
        assert!(!folder.path().join("unpacked").exists());
        unpack(&archive, &sha256, folder.path()).unwrap();
        assert_eq!(
            fs_err::read(folder.path().join("tree/pkg.py")).unwrap(),
            b"x = 1\n"
        );
    }

    #[test]
    fn a_git_revision_gives_the_files_as_they_were() {
        let folder = tempfile::tempdir().unwrap();
        let git = |args: &[&str]| {
            let output = Command::new("git")
                .args(["-c", "user.name=a", "-c", "user.email=a@example.org"])
                .args(["-c", "commit.gpgsign=false"])
                .args(args)
                .env_remove("GIT_DIR")
                .env_remove("GIT_INDEX_FILE")
                .current_dir(&folder)
                .output()
                .unwrap();
            assert!(output.status.success());
            String::from_utf8(output.stdout).unwrap()
        };
        git(&["init", "--quiet"]);
        for text in ["old", "new", "proposed"] {
            fs_err::write(folder.path().join("a.py"), text).unwrap();
            git(&["add", "a.py"]);
            git(&["commit", "--quiet", "-m", text]);
        }
        let proposed = git(&["rev-parse", "HEAD"]);
        git(&["update-ref", "refs/pull/1/head", "HEAD"]);
        git(&["reset", "--quiet", "--hard", "HEAD~1"]);
        // From a plain path, git would copy every object.
        let url = format!("file://{}", folder.path().display());
        let shelf = folder.path().join("shelf");
        let fetch = |rev| Entry::obtain(&shelf, &[rev], |entry| check_out(entry, &url, rev));
        for rev in [proposed.trim(), &proposed[..10], "pull/1/head"] {
            let file = fetch(rev).unwrap().join("tree/a.py");
            assert_eq!(fs_err::read(file).unwrap(), b"proposed", "{rev}");
        }
        let tree = fetch("HEAD~1").unwrap().join("tree");
        assert_eq!(fs_err::read(tree.join("a.py")).unwrap(), b"old");
        let error = fetch("absent").unwrap_err();
        assert!(error.to_string().contains("revision `absent`"), "{error}");
    }
}
