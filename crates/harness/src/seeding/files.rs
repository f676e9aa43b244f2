//! A batch as a folder of fault files and a matrix.

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use fs_err::File;
use regraft_core::source::SourceFile;
use regraft_subject::checksum;
use regraft_subject::folders::relative;
use regraft_subject::yaml::quoted;

use super::batch::Seeded;
use super::mix::Operator;
use crate::fault_files::{MATRIX, edit, first_matrix, levels_of, refuse_occupied};

/// Of the names of failing tests, so that a fault stays within the limit of a YAML file.
const MOST_LISTED_BYTES: usize = 512 << 10;

/// A folder that holds no batch yet.
pub(crate) struct Folder {
    dir: PathBuf,
    /// Its own name, which starts the id of each fault.
    name: String,
    /// The subject's file, relative to the folder so that the two can move together.
    subject: String,
}

impl Folder {
    pub(crate) fn new(dir: &Path, subject: &Path) -> Result<Self> {
        fs_err::create_dir_all(dir)?;
        refuse_occupied(dir)?;
        // The subject's own paths start from where it was named, even if it is a link.
        let subject = std::path::absolute(subject)?;
        let home = fs_err::canonicalize(subject.parent().unwrap_or(&subject))?;
        let folder = fs_err::canonicalize(dir)?;
        let subject = relative(&home.join(subject.file_name().unwrap_or_default()), &folder);
        Ok(Self {
            dir: dir.to_owned(),
            name: folder.file_name().unwrap_or_default().display().to_string(),
            subject: subject.display().to_string(),
        })
    }

    /// Returns the path of each fault.
    pub(crate) fn write_faults(
        &self,
        faults: &[Seeded],
        targets: &[SourceFile],
        seed: u64,
    ) -> Result<Vec<PathBuf>> {
        let width = faults.len().to_string().len().max(3);
        let write = |(number, fault): (usize, &Seeded)| {
            let stem = format!("fault-{number:0width$}");
            let path = self.dir.join(format!("{stem}.yaml"));
            let id = quoted(&format!("{}/{stem}", self.name).replace(char::is_control, " "));
            let (subject, file) = (quoted(&self.subject), &targets[fault.file]);
            let edits = String::from_iter(fault.edits.iter().map(|it| edit(&file.path, it, None)));
            let record = record(fault, file).join("\n  ");
            let text = format!(
                "# Written by `regraft seed` with seed {seed}.\nid: {id}\nsubject: {subject}\nedits:\n{edits}seeded:\n  {record}\n"
            );
            File::create_new(&path)?.write_all(text.as_bytes())?;
            Ok(path)
        };
        (1..).zip(faults).map(write).collect()
    }

    /// Returns its path.
    pub(crate) fn write_matrix(
        &self,
        faults: &[Seeded],
        targets: &[SourceFile],
        python: Option<&str>,
    ) -> Result<PathBuf> {
        let has_move = faults.iter().any(|it| it.operator == Operator::Move);
        let operators = has_move.then_some("operators: [delete, replace, insert, move]");
        let name = format!("seeded-{}", self.name);
        let text = first_matrix("seed", &name, levels_of(targets), operators, python)?;
        let path = self.dir.join(MATRIX);
        File::create_new(&path)?.write_all(text.as_bytes())?;
        Ok(path)
    }
}

/// The lines under `seeded`.
fn record(fault: &Seeded, file: &SourceFile) -> Vec<String> {
    let mut lines = vec![format!("operator: {}", fault.operator)];
    lines.extend(fault.family.iter().map(|it| format!("family: {it}")));
    lines.push(format!(
        "location: {{file: {}, lines: {:?}}}",
        quoted(&file.path),
        fault.lines
    ));
    lines.push(format!("needs: {}", fault.needs()));
    let empty = if fault.undos.is_empty() { " {}" } else { "" };
    lines.push(format!("undo:{empty}"));
    for undo in &fault.undos {
        lines.push(format!("  {}: {}", undo.level, quoted(&undo.patch)));
    }
    lines.push(format!("checksum: {}", quoted(&checksum(file))));
    lines.push("failing:".to_owned());
    let mut size = 0;
    for (index, test) in fault.failing.iter().enumerate() {
        let item = format!("  - {}", quoted(test));
        size += item.len() + 3;
        if size > MOST_LISTED_BYTES {
            lines.push(format!("  # and {} more", fault.failing.len() - index));
            break;
        }
        lines.push(item);
    }
    lines
}
