//! Unified diffs as other tools write them: in colour, amid a log, and with their own names for files.
//!
//! A patch that is lost in the reading would be reported as a failure of somebody's tool. So each
//! file's part is found by itself, and is matched to the project's file that its name ends with.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::Regex;
use regraft_core::diff::{Refusal, UnifiedDiff};
use regraft_core::patch::Variant;
use regraft_core::source::Program;
use regraft_core::text::{endings, without_mark};

static COLOUR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("it is valid"));
static HUNK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@").expect("it is valid"));
const NO_FILE: &str = "/dev/null";

/// The changes to one file.
struct Part {
    old: String,
    new: String,
    hunks: Vec<u8>,
}

/// What a text that is all one patch makes of the targets. `files` are the project's.
pub(crate) fn read_patch(
    text: &[u8],
    program: &Program,
    files: &[PathBuf],
) -> Result<Variant, Refusal> {
    let parts = parts(text)?;
    let named = parts.iter().map(|part| {
        let file = part
            .file(files)?
            .ok_or_else(|| Refusal::NoTarget(part.new.clone()))?;
        Ok((file, part))
    });
    apply(&named.collect::<Result<Vec<_>, _>>()?, program)
}

/// The same for a program's output, if that holds a patch. A failing test may print a diff of two
/// values, and a search one of each candidate. So only the last for each of the project's files counts.
pub(crate) fn read_output(
    text: &[u8],
    program: &Program,
    files: &[PathBuf],
) -> Result<Option<Variant>, Refusal> {
    let (parts, mut named) = (parts(text)?, Vec::new());
    for part in &parts {
        if let Some(file) = part.file(files)? {
            named.retain(|(other, _)| *other != file);
            named.push((file, part));
        }
    }
    (!named.is_empty())
        .then(|| apply(&named, program))
        .transpose()
}

fn apply(parts: &[(&Path, &Part)], program: &Program) -> Result<Variant, Refusal> {
    let (mut files, mut diff) = (program.files().to_vec(), Vec::new());
    for (file, part) in parts {
        let name = file.display().to_string();
        if !files.iter().any(|it| it.path == name) {
            return Err(Refusal::NoTarget(name));
        }
        let name = name.replace('\\', "\\\\").replace('"', "\\\"");
        diff.extend(format!("--- \"a/{name}\"\n+++ \"b/{name}\"\n").bytes());
        diff.extend(&part.hunks);
    }
    UnifiedDiff::new(&diff)?.apply(&mut files)?;
    let contents = files.into_iter().map(|it| it.bytes).enumerate();
    Ok(Variant::new(program.files(), contents))
}

fn parts(text: &[u8]) -> Result<Vec<Part>, Refusal> {
    let text = COLOUR.replace_all(without_mark(text), b"");
    let lines = Vec::from_iter(endings::split(&text).iter().map(|it| it.text));
    let (mut parts, mut rest) = (Vec::new(), &lines[..]);
    while let [first, second, after @ ..] = rest {
        rest = &rest[1..];
        if let Some((old, new)) = first
            .strip_prefix(b"--- ")
            .zip(second.strip_prefix(b"+++ "))
        {
            let hunks;
            (hunks, rest) = after.split_at(length_of_hunks(after));
            let ([old, new], hunks) = ([old, new].map(name), [hunks, &[b""]].concat().join(&b'\n'));
            parts.push(Part { old, new, hunks });
        }
    }
    let is_context = |it: &[&[u8]]| {
        it[0].starts_with(b"*** ") && it[1].starts_with(b"--- ") && it[2].starts_with(b"****")
    };
    match parts.is_empty() && lines.windows(3).any(is_context) {
        true => Err(Refusal::Malformed("it is a context diff".into())),
        false => Ok(parts),
    }
}

/// How many of the first lines are hunks, by the counts in their headers.
fn length_of_hunks(lines: &[&[u8]]) -> usize {
    let (mut old, mut new) = (0_usize, 0_usize);
    let inside = lines.iter().take_while(|line| {
        let sign = line.first().copied().unwrap_or(b' ');
        if let Some(header) = HUNK.captures(line) {
            let count = |group| {
                header.get(group).map_or(Some(1), |it| {
                    str::from_utf8(it.as_bytes()).ok()?.parse().ok()
                })
            };
            (old, new) = (count(1).unwrap_or(0), count(2).unwrap_or(0));
            return true;
        }
        let is_due = old > 0 || new > 0;
        old = old.saturating_sub(b" -".contains(&sign).into());
        new = new.saturating_sub(b" +".contains(&sign).into());
        is_due && b" -+".contains(&sign) || sign == b'\\'
    });
    inside.count()
}

/// Without a time after it, or a label such as `before: ` ahead of it.
fn name(header: &[u8]) -> String {
    let header = String::from_utf8_lossy(header);
    let name = header.split('\t').next().unwrap_or_default();
    let name = name.split_once(": ").map_or(name, |it| it.1);
    name.trim().trim_matches('"').to_owned()
}

impl Part {
    fn file<'a>(&self, files: &'a [PathBuf]) -> Result<Option<&'a Path>, Refusal> {
        if self.old == NO_FILE || self.new == NO_FILE {
            return Err(Refusal::AddsOrRemoves);
        }
        // Git's own folders are no part of the name, even where the project has such folders.
        let of_git = self
            .new
            .strip_prefix("b/")
            .filter(|_| self.old.starts_with("a/"));
        let names = of_git.into_iter().chain([&*self.new, &*self.old]);
        let mut matches = names.filter_map(|name| {
            let ends = files.iter().filter(|it| Path::new(name).ends_with(it));
            ends.max_by_key(|it| it.as_os_str().len())
        });
        Ok(matches.next().map(PathBuf::as_path))
    }
}

#[cfg(test)]
mod tests {
    use regraft_core::source::{Level, PointOptions, SourceFile};

    use super::*;

    const HUNK: &str = "@@ -1,2 +1,2 @@\n-a = 1\n+a = 2\n \n";

    fn read(text: &str) -> Result<Option<String>, String> {
        let file = SourceFile {
            path: "src/m n.py".into(),
            bytes: "a = 1\n\n".into(),
        };
        let program = Program::new(vec![file], Level::Line, PointOptions::default()).unwrap();
        let files = ["src/m n.py", "tests/src/m n.py"].map(PathBuf::from);
        let variant =
            read_output(text.as_bytes(), &program, &files).map_err(|it| it.to_string())?;
        Ok(variant.map(|it| String::from_utf8_lossy(&it.changed()[0].1).into_owned()))
    }

    #[test]
    fn a_patch_is_found_as_tools_print_it() {
        let plain = format!("--- a/src/m n.py\n+++ b/src/m n.py\n{HUNK}");
        for text in [
            format!("\u{feff}{}", plain.replace('\n', "\r\n")),
            format!("--- start ---\n{plain}--- end ---\n+ done\n"),
            plain.replace("\n \n", "\n\n"),
            format!(
                "\x1b[1m--- before: src/m n.py\x1b[0m\n\x1b[1m+++ after: src/m n.py\x1b[0m\n\x1b[36m{HUNK}"
            ),
            format!(
                "--- /tmp/x/src/m n.py.orig\t2026-01-01 10:00\n+++ /tmp/x/src/m n.py\t2026-01-01 10:01\n{HUNK}"
            ),
            format!(
                "{}{plain}--- expected\n+++ actual\n{HUNK}",
                plain.replace("= 2", "= 3")
            ),
        ] {
            assert_eq!(read(&text), Ok(Some("a = 2\n\n".into())), "{text}");
        }
        assert_eq!(read(&format!("--- expected\n+++ actual\n{HUNK}")), Ok(None));
        for (text, why) in [
            (
                plain.replace("src", "tests/src") + &plain,
                "tests/src/m n.py is not a target",
            ),
            (plain.replace("a/src/m n.py", NO_FILE), "adds or removes"),
            (plain.replace("-a = 1", "-b"), "does not apply"),
            (
                "*** src/m n.py\n--- src/m n.py\n***************\n".into(),
                "a context diff",
            ),
        ] {
            assert!(read(&text).unwrap_err().contains(why), "{text}");
        }
    }
}
