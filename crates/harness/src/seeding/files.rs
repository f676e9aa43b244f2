//! A batch as a folder of fault files and a matrix.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::{Component, Path, PathBuf};

use anyhow::{Result, bail};
use fs_err::File;
use regraft_core::source::SourceFile;
use regraft_subject::checksum;
use regraft_subject::line_edit::{Action, LineEdit, NewLines};

use super::batch::Seeded;
use super::mix::Operator;

const MATRIX: &str = "matrix.yaml";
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
        for entry in fs_err::read_dir(dir)? {
            let name = entry?.file_name().display().to_string();
            if name == MATRIX || name.starts_with("fault-") && name.ends_with(".yaml") {
                bail!(
                    "{} already holds {name}; choose another folder with --out, or delete its faults and matrix",
                    dir.display()
                );
            }
        }
        // The subject's own paths start from where it was named, even if it is a link.
        let subject = std::path::absolute(subject)?;
        let home = fs_err::canonicalize(subject.parent().unwrap_or(&subject))?;
        let folder = fs_err::canonicalize(dir)?;
        let route = relative(&home, &folder);
        let subject = route.join(subject.file_name().unwrap_or_default());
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
            let (subject, edits) = (quoted(&self.subject), edits(fault, &targets[fault.file]));
            let record = record(fault, &targets[fault.file]).join("\n  ");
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
        let name = self
            .name
            .replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "-");
        let name = String::from_iter(name.chars().take(40));
        let levels = match targets.iter().all(|it| it.structure().is_some()) {
            true => "line, statement, expression",
            false => "line",
        };
        let mut lines = vec![
            "# A first experiment on this batch, written by `regraft seed`.".to_owned(),
            format!("name: seeded-{name}"),
            "faults: [fault-*.yaml]".to_owned(),
            format!("levels: [{levels}]"),
        ];
        if faults.iter().any(|it| it.operator == Operator::Move) {
            lines.push("operators: [delete, replace, insert, move]".to_owned());
        }
        lines.extend(["seeds: 5", "budget: 500", "sample: 2"].map(String::from));
        if let Some(python) = python {
            let python = match python.contains('/') {
                true => std::path::absolute(python)?.display().to_string(),
                false => python.to_owned(),
            };
            lines.push(format!("python: {}", quoted(&python)));
        }
        let path = self.dir.join(MATRIX);
        File::create_new(&path)?.write_all((lines.join("\n") + "\n").as_bytes())?;
        Ok(path)
    }
}

/// The items under `edits`, a line each.
fn edits(fault: &Seeded, file: &SourceFile) -> String {
    let range = |lines: &RangeInclusive<u32>| match lines.clone().into_inner() {
        (first, last) if first == last => format!("line: {first}"),
        (first, last) => format!("line: {first}, to: {last}"),
    };
    let new = |lines: &NewLines| match lines {
        NewLines::Written(text) => quoted(text),
        NewLines::Copied { lines, indent_as } => {
            let indent_as = indent_as.map(|line| format!(", indent_as: {line}"));
            format!("{{{}{}}}", range(lines), indent_as.unwrap_or_default())
        }
    };
    let item = |LineEdit { lines, action }: &LineEdit| {
        let action = match action {
            Action::Delete => "delete: true".to_owned(),
            Action::Repeat => "repeat: true".to_owned(),
            Action::Replace(lines) => format!("replace: {}", new(lines)),
            Action::InsertBefore(lines) => format!("insert_before: {}", new(lines)),
            Action::InsertAfter(lines) => format!("insert_after: {}", new(lines)),
            Action::Substitute { find, replace } => {
                format!("find: {}, replace: {}", quoted(find), quoted(replace))
            }
        };
        let (path, lines) = (quoted(&file.path), range(lines));
        format!("  - {{file: {path}, {lines}, {action}}}\n")
    };
    fault.edits.iter().map(item).collect()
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

/// The way from the folder `from` to `to`. Both are canonical.
fn relative(to: &Path, from: &Path) -> PathBuf {
    let shared = to.iter().zip(from).take_while(|(a, b)| a == b).count();
    let up = from.components().skip(shared).map(|_| Component::ParentDir);
    up.chain(to.components().skip(shared)).collect()
}

/// A YAML scalar on one line, whatever the text holds.
fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|it| match it {
        '"' | '\\' => format!("\\{it}"),
        _ if it.is_control() || "\u{2028}\u{2029}\u{feff}\u{fffe}\u{ffff}".contains(it) => {
            format!("\\u{:04x}", u32::from(it))
        }
        _ => it.to_string(),
    });
    format!("\"{}\"", String::from_iter(escaped))
}
