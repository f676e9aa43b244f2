//! Reads commits and files from a git repository.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, ensure};

/// A commit that is no merge.
pub(crate) struct Commit {
    pub hash: String,
    pub subject: String,
    pub changes: Vec<Change>,
}

/// One file of a commit, with the names of its contents. A missing one is all zeros.
pub(crate) struct Change {
    pub path: String,
    pub old: String,
    pub new: String,
}

/// Those whose message matches an extended regular expression, in any case. The newest is first.
pub(crate) fn commits(repository: &Path, pattern: &str) -> Result<Vec<Commit>> {
    let output = git(repository)
        .args(["log", "--no-merges", "--no-renames", "--no-abbrev", "--raw"])
        .args(["-i", "-E", "--format=%x00%H %s", "--grep", pattern])
        .output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{}", errors.trim());
    let log = String::from_utf8_lossy(&output.stdout);
    Ok(log.split('\0').filter_map(commit).collect())
}

fn commit(entry: &str) -> Option<Commit> {
    let mut lines = entry.lines();
    let (hash, subject) = lines.next()?.split_once(' ')?;
    let change = |line: &str| {
        let (facts, path) = line.split_once('\t')?;
        let mut names = facts.split(' ').skip(2).map(str::to_owned);
        Some(Change {
            path: path.into(),
            old: names.next()?,
            new: names.next()?,
        })
    };
    Some(Commit {
        hash: hash.into(),
        subject: subject.into(),
        changes: lines.filter_map(change).collect(),
    })
}

fn git(repository: &Path) -> Command {
    let mut command = Command::new("git");
    command.arg("-C").arg(repository);
    command
}

/// One process that gives the contents of files.
pub(crate) struct Contents {
    process: Child,
    questions: ChildStdin,
    answers: BufReader<ChildStdout>,
}

impl Contents {
    pub(crate) fn of(repository: &Path) -> Result<Self> {
        let mut process = git(repository)
            .args(["cat-file", "--batch"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        Ok(Self {
            questions: process.stdin.take().context("git has no input")?,
            answers: BufReader::new(process.stdout.take().context("git has no output")?),
            process,
        })
    }

    /// None if it is missing, or is not UTF-8.
    pub(crate) fn text(&mut self, name: &str) -> Result<Option<String>> {
        writeln!(self.questions, "{name}")?;
        let mut header = String::new();
        self.answers.read_line(&mut header)?;
        let Some(size) = header.split_whitespace().nth(2) else {
            return Ok(None);
        };
        let mut bytes = vec![0; size.parse::<usize>()? + 1];
        self.answers.read_exact(&mut bytes)?;
        bytes.pop();
        Ok(String::from_utf8(bytes).ok())
    }
}

impl Drop for Contents {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
