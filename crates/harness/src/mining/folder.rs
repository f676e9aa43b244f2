//! The folder that `mine` fills. Each file appears whole or not at all, so any run can be resumed.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regraft_core::source::SourceFile;
use regraft_subject::yaml::quoted;
use regraft_subject::{checksum, relocate};

use super::candidate::{Candidate, Start, Verdict};
use super::reason::Dropped;
use super::spelling;
use crate::fault_files::{MATRIX, first_matrix, levels_of, refuse_occupied};
use crate::whole_files::Writer;

const SUBJECT: &str = "subject.yaml";
/// The subfolder for all but the faults, the subject and the matrix.
const OWN: &str = "mining";
/// In it, what tells the targets that the folder was mined from.
const TARGETS: &str = "targets";

pub(crate) struct Folder {
    /// As the user named it.
    dir: PathBuf,
    canonical: PathBuf,
    writer: Writer,
}

impl Folder {
    /// One that holds no faults, or those of an earlier `mine`.
    pub(crate) fn open(dir: &Path) -> Result<Self> {
        fs_err::create_dir_all(dir)?;
        if !dir.join(OWN).join(TARGETS).exists() {
            refuse_occupied(dir)?;
        }
        Ok(Self {
            dir: dir.to_owned(),
            canonical: fs_err::canonicalize(dir)?,
            writer: Writer::new(dir.join(OWN)),
        })
    }

    /// Whether a canonical path lies in it.
    pub(super) fn holds(&self, path: &Path) -> bool {
        path.starts_with(&self.canonical)
    }

    /// Puts the subject in it, pinned to `commit`, unless it is there already.
    pub(crate) fn adopt(
        &self,
        subject: &Path,
        commit: Option<&str>,
        targets: &[SourceFile],
    ) -> Result<()> {
        let (own, marker) = (self.dir.join(SUBJECT), self.own(TARGETS));
        let spell = |file| relocate(file, &self.canonical, commit);
        let text = spell(subject)?;
        ensure!(
            !own.exists() || spell(&own).is_ok_and(|it| it == text),
            "{} describes another subject; choose another folder with --out",
            own.display()
        );
        let sums = targets
            .iter()
            .map(|it| format!("{} {}\n", checksum(it), it.path));
        let sums = String::from_iter(sums);
        ensure!(
            !marker.exists() || fs_err::read_to_string(&marker)? == sums,
            "the targets have changed since {} was mined; choose another folder with --out",
            self.dir.display()
        );
        fs_err::create_dir_all(self.own("verdicts"))?;
        self.writer.add(&marker, sums)?;
        self.writer.add(&own, text)
    }

    pub(super) fn verdict(&self, key: &str) -> Option<Verdict> {
        serde_json::from_slice(&fs_err::read(self.own("verdicts").join(key)).ok()?).ok()
    }

    pub(super) fn keep_verdict(&self, key: &str, verdict: &Verdict) -> Result<()> {
        self.writer.replace(
            &self.own("verdicts").join(key),
            serde_json::to_string(verdict)?,
        )
    }

    /// Its name follows from its content, so it is the same whatever else is found.
    pub(super) fn write_fault(
        &self,
        Start { step, .. }: &Start,
        Candidate {
            reversals, hash, ..
        }: &Candidate,
        targets: &[SourceFile],
        failing: &[String],
    ) -> Result<PathBuf> {
        let stem = format!("fault-{}-{}", step.after.name, &hash.to_hex()[..6]);
        let id = quoted(&format!("{}/{stem}", self.name()).replace(char::is_control, " "));
        let edits = spelling::edits(reversals, step, targets, &self.canonical);
        let record = spelling::record(reversals, step, targets, failing);
        let text = format!(
            "# Written by `regraft mine`.\nid: {id}\nsubject: {SUBJECT}\nedits:\n{edits}mined:\n{record}"
        );
        let path = self.dir.join(format!("{stem}.yaml"));
        self.writer.add(&path, text)?;
        Ok(path)
    }

    /// Returns its path. One that is there may have been edited, and stays.
    pub(crate) fn write_matrix(
        &self,
        targets: &[SourceFile],
        python: Option<&str>,
    ) -> Result<PathBuf> {
        let (name, path) = (format!("mined-{}", self.name()), self.dir.join(MATRIX));
        self.writer.add(
            &path,
            first_matrix("mine", &name, levels_of(targets), None, python)?,
        )?;
        Ok(path)
    }

    /// Returns its path.
    pub(crate) fn write_dropped(&self, dropped: &[Dropped]) -> Result<PathBuf> {
        let lines = dropped
            .iter()
            .map(|it| Ok(serde_json::to_string(it)? + "\n"));
        let path = self.own("dropped.jsonl");
        self.writer
            .replace(&path, lines.collect::<Result<String>>()?)?;
        Ok(path)
    }

    fn name(&self) -> impl std::fmt::Display {
        self.canonical.file_name().unwrap_or_default().display()
    }

    fn own(&self, name: &str) -> PathBuf {
        self.dir.join(OWN).join(name)
    }
}
