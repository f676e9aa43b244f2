//! The text that the commands which make faults write: edits, and a first matrix.

use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Result, bail};
use regraft_core::source::SourceFile;
use regraft_subject::line_edit::{Action, LineEdit, NewLines};
use regraft_subject::yaml::quoted;

pub(crate) const MATRIX: &str = "matrix.yaml";
const LEVELS: [&str; 3] = ["line", "statement", "expression"];
const LONGEST_NAME: usize = 47;

/// Refuses a folder that has faults or a matrix already.
pub(crate) fn refuse_occupied(dir: &Path) -> Result<()> {
    for entry in fs_err::read_dir(dir)? {
        let name = entry?.file_name().display().to_string();
        if name == MATRIX || name.starts_with("fault-") && name.ends_with(".yaml") {
            bail!(
                "{} already holds {name}; choose another folder with --out, or delete its faults and matrix",
                dir.display()
            );
        }
    }
    Ok(())
}

/// An item under `edits`. A `position` in another version stands in place of its new lines.
pub(crate) fn edit(path: &str, edit: &LineEdit, position: Option<&str>) -> String {
    let new = |lines| position.map_or_else(|| new_lines(lines), str::to_owned);
    let action = match &edit.action {
        Action::Delete => "delete: true".to_owned(),
        Action::Repeat => "repeat: true".to_owned(),
        Action::Replace(lines) => format!("replace: {}", new(lines)),
        Action::InsertBefore(lines) => format!("insert_before: {}", new(lines)),
        Action::InsertAfter(lines) => format!("insert_after: {}", new(lines)),
        Action::Substitute { find, replace } => {
            format!("find: {}, replace: {}", quoted(find), quoted(replace))
        }
    };
    let (path, lines) = (quoted(path), range(&edit.lines));
    format!("  - {{file: {path}, {lines}, {action}}}\n")
}

fn new_lines(lines: &NewLines) -> String {
    match lines {
        NewLines::Written(text) => quoted(text),
        NewLines::Fetched(lines) => {
            // A last line that is blank counts only with its ending.
            let ending = lines.last().filter(|it| it.is_empty()).map_or("", |_| "\n");
            quoted(&(String::from_utf8_lossy(&lines.join(&b'\n')) + ending))
        }
        NewLines::Copied { lines, indent_as } => {
            let indent_as = indent_as.map(|line| format!(", indent_as: {line}"));
            format!("{{{}{}}}", range(lines), indent_as.unwrap_or_default())
        }
    }
}

fn range(lines: &RangeInclusive<u32>) -> String {
    match lines.clone().into_inner() {
        (first, last) if first == last => format!("line: {first}"),
        (first, last) => format!("line: {first}, to: {last}"),
    }
}

/// How many of [`LEVELS`] every target can be edited at.
pub(crate) fn levels_of(targets: &[SourceFile]) -> usize {
    let own = |it: &SourceFile| match it.structure() {
        None => 1,
        Some(_) => 2 + usize::from(it.is_python() || it.is_c()),
    };
    targets.iter().map(own).min().unwrap_or(1)
}

/// A matrix of the `fault-*.yaml` beside it, at each level that the targets allow.
pub(crate) fn first_matrix(
    command: &str,
    name: &str,
    levels: usize,
    more: Option<&str>,
    python: Option<&str>,
) -> Result<String> {
    let name = name.replace(|it: char| !it.is_alphanumeric() && !"-_".contains(it), "-");
    let name = String::from_iter(name.chars().take(LONGEST_NAME));
    let levels = LEVELS[..levels.clamp(1, LEVELS.len())].join(", ");
    let mut lines = vec![
        format!("# A first experiment on this batch, written by `regraft {command}`."),
        format!("name: {name}"),
        "faults: [fault-*.yaml]".to_owned(),
        format!("levels: [{levels}]"),
    ];
    lines.extend(more.map(String::from));
    lines.extend(["seeds: 5", "budget: 500", "sample: 2"].map(String::from));
    if let Some(python) = python {
        let python = match python.contains('/') {
            true => std::path::absolute(python)?.display().to_string(),
            false => python.to_owned(),
        };
        lines.push(format!("python: {}", quoted(&python)));
    }
    Ok(lines.join("\n") + "\n")
}
