//! Unified diffs as other tools write them: in colour, amid a log, and with their own names for files.
//!
//! A patch that is lost in the reading would be reported as a failure of somebody's tool. So each
//! file's part is found by itself, and is matched to the project's file that its name ends with.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::bytes::{Captures, Regex};
use regraft_core::diff::{Refusal, UnifiedDiff};
use regraft_core::patch::Variant;
use regraft_core::source::Program;
use regraft_core::text::{endings, without_mark};

static COLOUR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b\[[0-9;]*m").expect("it is valid"));
static HUNK: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@").expect("it is valid"));
/// What stands between the files of one patch.
static BETWEEN: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(\s*$|diff |index |Index: |=====|(old|new) mode |Only in )").expect("it is valid")
});
const NO_FILE: &str = "/dev/null";

/// The changes to one file.
struct Part {
    old: String,
    new: String,
    hunks: Vec<u8>,
    /// Other text stands between it and the part before.
    is_apart: bool,
}

/// What a text that is all one patch makes of the targets. `files` are the project's.
pub(crate) fn read_patch(
    text: &[u8],
    program: &Program,
    files: &[PathBuf],
) -> Result<Variant, Refusal> {
    let parts = parts(text)?;
    let named = parts.iter().map(|part| {
        let file = part.file(program, files)?;
        Ok((
            file.ok_or_else(|| Refusal::NoTarget(part.new.clone()))?,
            part,
        ))
    });
    apply(&named.collect::<Result<Vec<_>, _>>()?, program)
}

/// The patches that a program's output may stand for, the likelier first.
///
/// A failing test may print a diff of two values, and a search one of each candidate, so the last
/// diff of the project's files is the patch. But a tool may also print a heading above each file of
/// one patch, so the other reading has the last part for each file.
pub(crate) fn read_output(
    text: &[u8],
    program: &Program,
    files: &[PathBuf],
) -> Result<Vec<Variant>, Refusal> {
    let parts = parts(text)?;
    let (mut last, mut all, mut is_apart) = (Vec::new(), Vec::new(), false);
    for part in &parts {
        is_apart |= part.is_apart;
        let Some(file) = part.file(program, files)? else {
            continue;
        };
        if std::mem::take(&mut is_apart) {
            last.clear();
        }
        for reading in [&mut last, &mut all] {
            reading.retain(|(other, _)| *other != file);
            reading.push((file, part));
        }
    }
    if all.is_empty() {
        return Ok(Vec::new());
    }
    let last = apply(&last, program)?;
    let all = match apply(&all, program) {
        Err(refusal @ Refusal::NoTarget(_)) => return Err(refusal),
        all => all.ok().filter(|it| *it != last),
    };
    Ok(Vec::from_iter([last].into_iter().chain(all)))
}

/// A diff with the true counts in the headers of its hunks, which a model often gets wrong.
pub(crate) fn recounted(diff: &str) -> String {
    let lines = Vec::from_iter(diff.trim_end().lines());
    let recount = |(index, line): (usize, &&str)| {
        let Some(header) = line.strip_prefix("@@") else {
            return format!("{line}\n");
        };
        let mut numbers = header.split(|it: char| !it.is_ascii_digit());
        let start = numbers.find_map(|it| it.parse::<u32>().ok()).unwrap_or(1);
        let body = lines[index + 1..].iter().take_while(|it| {
            it.is_empty() || it.starts_with([' ', '-', '+']) && !it.starts_with("--- ")
        });
        let [old, new] =
            ['+', '-'].map(|other| body.clone().filter(|it| !it.starts_with(other)).count());
        format!("@@ -{start},{old} +{start},{new} @@\n")
    };
    lines.iter().enumerate().map(recount).collect()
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
    let (mut parts, mut rest, mut is_apart) = (Vec::new(), &lines[..], false);
    while let [first, second, after @ ..] = rest {
        // A logger puts its own words before the first line of a message.
        let start = || first.windows(4).position(|it| it == b"--- ");
        match second
            .strip_prefix(b"+++ ")
            .and_then(|new| Some([&first[start()? + 4..], new]))
        {
            Some(names) => {
                let hunks;
                (hunks, rest) = after.split_at(length_of_hunks(after));
                let ([old, new], hunks) = (names.map(name), [hunks, &[b""]].concat().join(&b'\n'));
                is_apart |= !first.starts_with(b"--- ");
                parts.push(Part {
                    old,
                    new,
                    hunks,
                    is_apart: std::mem::take(&mut is_apart),
                });
            }
            None => (rest, is_apart) = (&rest[1..], is_apart || !BETWEEN.is_match(first)),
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
    // Git writes the bytes of other letters than English ones in octal.
    static OCTAL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\([23][0-7]{2})").expect("it is valid"));
    let header = OCTAL.replace_all(header, |it: &Captures| {
        [it[1]
            .iter()
            .fold(0, |byte, digit| byte * 8 + (digit - b'0'))]
    });
    let header = String::from_utf8_lossy(&header);
    let name = header.split('\t').next().unwrap_or_default();
    let name = name.split_once(": ").map_or(name, |it| it.1);
    name.trim().trim_matches('"').to_owned()
}

impl Part {
    fn file<'a>(
        &self,
        program: &'a Program,
        files: &'a [PathBuf],
    ) -> Result<Option<&'a Path>, Refusal> {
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
        // Names such as `original` and `patched` say nothing, and leave it to the content.
        let by_content = || {
            let targets = program.files().iter().map(|it| Path::new(&it.path));
            let mut fitting = targets.filter(|it| apply(&[(it, self)], program).is_ok());
            let has_no_name = !self.new.contains('.') && !self.hunks.is_empty();
            has_no_name.then(|| fitting.next().filter(|_| fitting.next().is_none()))?
        };
        Ok(matches.next().map(PathBuf::as_path).or_else(by_content))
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
        let files = ["src/m n.py", "tests/src/m n.py", "é.py"].map(PathBuf::from);
        let variant =
            read_output(text.as_bytes(), &program, &files).map_err(|it| it.to_string())?;
        Ok(variant
            .first()
            .map(|it| String::from_utf8_lossy(&it.changed()[0].1).into_owned()))
    }

    #[test]
    fn a_patch_is_found_as_tools_print_it() {
        let plain = format!("--- a/src/m n.py\n+++ b/src/m n.py\n{HUNK}");
        for text in [
            format!("\u{feff}{}", plain.replace('\n', "\r\n")),
            format!("--- start ---\n{plain}--- end ---\n+ done\n"),
            plain.replace("\n \n", "\n\n"),
            format!("WARNING:root:{plain}"),
            format!("--- original\n+++ patched\n{HUNK}"),
            recounted(&plain.replace("-1,2 +1,2", "-3,9 +3,7")),
            format!(
                "\x1b[1m--- before: src/m n.py\x1b[0m\n\x1b[1m+++ after: src/m n.py\x1b[0m\n\x1b[36m{HUNK}"
            ),
            format!(
                "--- /tmp/x/src/m n.py.orig\t2026-01-01 10:00\n+++ /tmp/x/src/m n.py\t2026-01-01 10:01\n{HUNK}"
            ),
            format!(
                "{}{plain}--- expected\n+++ actual\n@@ -1 +1 @@\n-5\n+6\n",
                plain.replace("= 2", "= 3")
            ),
        ] {
            assert_eq!(read(&text), Ok(Some("a = 2\n\n".into())), "{text}");
        }
        assert_eq!(
            read("--- expected\n+++ actual\n@@ -1 +1 @@\n-5\n+6\n"),
            Ok(None)
        );
        for (text, why) in [
            (
                plain.replace("src", "tests/src") + &plain,
                "tests/src/m n.py is not a target",
            ),
            (plain.replace("a/src/m n.py", NO_FILE), "adds or removes"),
            (
                format!("--- \"a/\\303\\251.py\"\n+++ \"b/\\303\\251.py\"\n{HUNK}"),
                "é.py is not",
            ),
            (plain.replace("-a = 1", "-b"), "does not apply"),
            (
                "*** src/m n.py\n--- src/m n.py\n***************\n".into(),
                "a context diff",
            ),
        ] {
            assert!(read(&text).unwrap_err().contains(why), "{text}");
        }
    }

    #[test]
    fn diffs_with_text_between_them_have_two_readings() {
        let file = |path: &str| SourceFile {
            path: path.into(),
            bytes: "a = 1\n\n".into(),
        };
        let program = Program::new(
            vec![file("m.py"), file("n.py")],
            Level::Line,
            PointOptions::default(),
        )
        .unwrap();
        let files_changed = |between: &str| {
            let text = format!("--- m.py\n+++ m.py\n{HUNK}{between}--- n.py\n+++ n.py\n{HUNK}");
            let readings = read_output(text.as_bytes(), &program, &["m.py".into(), "n.py".into()]);
            Vec::from_iter(readings.unwrap().iter().map(|it| it.changed().len()))
        };
        assert_eq!(files_changed("diff --git a/n.py b/n.py\nindex 1..2\n"), [2]);
        assert_eq!(files_changed("That fails. Next:\n"), [1, 2]);
    }
}
