//! The folder that `import` fills. Each file appears whole or not at all, so any run can be resumed.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regraft_subject::import::{Bug, Draft};
use regraft_subject::project::AddedFile;
use serde::{Deserialize, Serialize};

use super::verdict::{Cause, Imported};
use crate::fault_files::{MATRIX, first_matrix, refuse_occupied};
use crate::whole_files::Writer;

/// The subfolder of verdicts, and of the drafts that have not been seen to reproduce.
const OWN: &str = "import";
const PROGRAMS: &str = "programs";

pub(crate) struct Folder {
    dir: PathBuf,
    writer: Writer,
}

/// A verdict, with a hash of what it was reached on.
#[derive(Serialize, Deserialize)]
struct Note {
    key: String,
    imported: Imported,
}

impl Folder {
    /// One that holds no faults, or those of an earlier `import`.
    pub(crate) fn open(dir: &Path) -> Result<Self> {
        let verdicts = dir.join(OWN).join("verdicts");
        fs_err::create_dir_all(dir)?;
        if !verdicts.exists() {
            refuse_occupied(dir)?;
        }
        fs_err::create_dir_all(&verdicts)?;
        Ok(Self {
            dir: dir.to_owned(),
            writer: Writer::new(dir.join(OWN)),
        })
    }

    pub(super) fn fault(&self, stem: &str) -> PathBuf {
        self.dir.join(format!("fault-{stem}.yaml"))
    }

    fn draft(&self, stem: &str) -> PathBuf {
        self.dir.join(OWN).join(format!("{stem}.yaml"))
    }

    fn verdict_file(&self, stem: &str, extension: &str) -> PathBuf {
        self.dir
            .join(OWN)
            .join(format!("verdicts/{stem}.{extension}"))
    }

    /// The bug as an earlier run kept it. Fails if that run read another bug under its name.
    pub(super) fn kept(&self, stem: &str, bug: &Bug, draft: &Draft) -> Result<Option<Imported>> {
        let path = self.fault(stem);
        if !path.exists() {
            return Ok(None);
        }
        let written = fs_err::read_to_string(self.verdict_file(stem, "written"));
        let is_as_written = |(file, content): (PathBuf, &AddedFile)| {
            fs_err::read(self.programs(stem).join(file)).is_ok_and(|it| it == content.bytes)
        };
        ensure!(
            written.map_or(true, |it| it == self.text(stem, bug, draft))
                && draft.files().all(is_as_written),
            "{} was imported from other files or with other options; delete it, or choose another \
             folder with --out",
            path.display()
        );
        let verdict = self.noted(stem).map(|it| it.imported.verdict);
        Ok(Some(Imported {
            bug: bug.id(),
            path: Some(path),
            verdict: verdict.filter(|it| it.cause.is_none()).unwrap_or_default(),
        }))
    }

    /// What an earlier run held against the same draft, unless that is quickly found again.
    pub(super) fn refused(&self, stem: &str, key: &str) -> Option<Imported> {
        let imported = self.noted(stem).filter(|it| it.key == key)?.imported;
        let path = Some(self.draft(stem));
        (imported.verdict.cause > Some(Cause::NoInterpreter))
            .then_some(Imported { path, ..imported })
    }

    fn noted(&self, stem: &str) -> Option<Note> {
        serde_json::from_slice(&fs_err::read(self.verdict_file(stem, "json")).ok()?).ok()
    }

    pub(super) fn note(&self, stem: &str, imported: &Imported, key: &str) -> Result<()> {
        let (key, imported) = (key.to_owned(), imported.clone());
        let note = serde_json::to_string(&Note { key, imported })?;
        self.writer.replace(&self.verdict_file(stem, "json"), note)
    }

    fn programs(&self, stem: &str) -> PathBuf {
        self.dir.join(PROGRAMS).join(stem)
    }

    fn text(&self, stem: &str, bug: &Bug, draft: &Draft) -> String {
        draft.text(
            &bug.id(),
            &bug.project,
            &Path::new("..").join(PROGRAMS).join(stem),
        )
    }

    /// Removes the copies of files that have changed in the collection, unless the user has edited
    /// them. One that stayed might be a test that is now held out.
    fn remove_outdated(&self, stem: &str, draft: &Draft) -> Result<()> {
        let hash = |bytes: &[u8]| blake3::hash(bytes).to_string();
        let now = (draft.files()).map(|(file, it)| (file.display().to_string(), hash(&it.bytes)));
        let (now, list) = (BTreeMap::from_iter(now), self.verdict_file(stem, "copied"));
        let before = fs_err::read(&list).unwrap_or_default();
        let before: BTreeMap<String, String> = serde_json::from_slice(&before).unwrap_or_default();
        for (file, copied) in before
            .iter()
            .filter(|(file, it)| now.get(*file) != Some(it))
        {
            let path = self.programs(stem).join(file);
            if fs_err::read(&path).is_ok_and(|it| hash(&it) == *copied) {
                fs_err::remove_file(path)?;
            }
        }
        self.writer.replace(&list, serde_json::to_string(&now)?)
    }

    /// Returns its path. A draft that the user has edited stays, and is the one to be checked.
    pub(super) fn write_draft(&self, stem: &str, bug: &Bug, draft: &Draft) -> Result<PathBuf> {
        self.remove_outdated(stem, draft)?;
        for (file, content) in draft.files() {
            let path = self.programs(stem).join(file);
            fs_err::create_dir_all(path.parent().unwrap_or(&path))?;
            self.writer.add_with_mode(
                &path,
                &content.bytes,
                if content.is_executable { 0o777 } else { 0o666 },
            )?;
            ensure!(
                fs_err::read(&path)? == content.bytes,
                "{} differs from the collection; delete {}, or choose another folder with --out",
                path.display(),
                self.programs(stem).display()
            );
        }
        let (path, written) = (self.draft(stem), self.verdict_file(stem, "written"));
        let text = self.text(stem, bug, draft);
        let now = fs_err::read(&path).ok();
        if now.is_none() || now == fs_err::read(&written).ok() {
            self.writer.replace(&path, &text)?;
        }
        self.writer.replace(&written, &text)?;
        Ok(path)
    }

    /// Makes a fault of a draft.
    pub(super) fn promote(&self, stem: &str) -> Result<()> {
        let text = fs_err::read_to_string(self.draft(stem))?;
        let text = text.replace(
            &format!("../{PROGRAMS}/{stem}/"),
            &format!("{PROGRAMS}/{stem}/"),
        );
        self.writer.add(&self.fault(stem), text)?;
        Ok(fs_err::remove_file(self.draft(stem))?)
    }

    /// Lists every bug that any run here found not to reproduce. Returns the list's path.
    pub(crate) fn write_unreproduced(&self) -> Result<PathBuf> {
        let files = fs_err::read_dir(self.dir.join(OWN).join("verdicts"))?.flatten();
        let names = files.map(|it| it.file_name().to_string_lossy().into_owned());
        let notes = names.filter_map(|name| self.noted(name.strip_suffix(".json")?));
        let mut bugs = Vec::from_iter(
            notes
                .map(|it| it.imported)
                .filter(|it| it.verdict.cause.is_some()),
        );
        bugs.sort_by(|one, other| one.bug.cmp(&other.bug));
        let lines = bugs.iter().map(|Imported { bug, verdict, .. }| {
            let line =
                serde_json::json!({"bug": bug, "cause": verdict.cause, "detail": verdict.detail});
            format!("{line}\n")
        });
        let path = self.dir.join(OWN).join("not-reproduced.jsonl");
        self.writer.replace(&path, String::from_iter(lines))?;
        Ok(path)
    }

    /// Returns its path. One that is there may have been edited, and stays.
    pub(crate) fn write_matrix(&self, levels: usize, python: Option<&str>) -> Result<PathBuf> {
        let folder = fs_err::canonicalize(&self.dir)?;
        let name = format!(
            "imported-{}",
            folder.file_name().unwrap_or_default().display()
        );
        let path = self.dir.join(MATRIX);
        self.writer
            .add(&path, first_matrix("import", &name, levels, None, python)?)?;
        Ok(path)
    }
}
