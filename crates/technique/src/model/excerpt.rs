//! The piece of a target that a model is shown, and the putting back of its reply.

use std::ops::RangeInclusive;

use regraft_core::patch::Variant;
use regraft_core::source::{Program, SourceFile, Statement, StatementKind};
use regraft_core::text::endings::{self, Line, indentation};
use regraft_core::text::{has_word, words};
use regraft_search::Task;

use crate::diffs::{read_output, recounted};

/// Lines on each side of a suspicious one, in a file that has no statements.
const AROUND: u32 = 20;

/// A function, or else a statement or some lines.
pub(super) struct Excerpt {
    pub file: usize,
    lines: RangeInclusive<u32>,
    /// That of the function, or nothing.
    name: String,
    /// The first line of the outermost statement around it.
    outermost: u32,
    pub text: String,
    /// Its most suspicious line.
    pub line: String,
}

impl Excerpt {
    pub(super) fn most_suspicious(task: &Task, count: usize) -> Vec<Self> {
        let (program, mut found) = (task.program(), Vec::<Self>::new());
        for point in task.focus().weights.heaviest().map(|it| program.point(it)) {
            let (file, line) = (point.file, point.first_line);
            if found.len() == count {
                break;
            } else if !found
                .iter()
                .any(|it| it.file == file && it.lines.contains(&line))
            {
                found.push(Self::around(program, file, line));
            }
        }
        found
    }

    fn around(program: &Program, file: usize, line: u32) -> Self {
        let bytes = &program.files()[file].bytes;
        let last = program.lines(file).spans().len() as u32;
        let mut lines = line.saturating_sub(AROUND).max(1)..=(line + AROUND).min(last);
        let (mut name, mut outermost) = (String::new(), 1);
        if let Some(structure) = program.structure(file)
            && let Some(at) = structure.at(line)
        {
            let all = structure.statements();
            let outwards = std::iter::successors(Some(&all[at]), |it| Some(&all[it.parent?]));
            let mut functions = outwards
                .clone()
                .filter(|it| it.kind == StatementKind::Function);
            let in_class =
                |it: &&Statement| it.parent.is_none_or(|it| all[it].kind.is_definition());
            let statement = functions
                .next()
                .or(outwards.clone().find(in_class))
                .unwrap_or(&all[at]);
            (lines, name) = (statement.lines.clone(), statement.name.clone());
            outermost = outwards.last().map_or(1, |it| *it.lines.start());
        }
        Self {
            text: lines_of(bytes, &lines),
            line: lines_of(bytes, &(line..=line)).trim().to_owned(),
            file,
            lines,
            name,
            outermost,
        }
    }

    /// The program as a reply would have it. None if the reply holds no patch, or changes nothing.
    pub(super) fn variant(&self, reply: &str, program: &Program) -> Option<Variant> {
        // A model that reasons aloud quotes the faulty code on its way.
        let answer = reply.rsplit("</think>").next()?;
        let blocks = code_blocks(answer);
        let files = Vec::from_iter(program.files().iter().map(|it| it.path.clone().into()));
        let variants = blocks.iter().rev().filter_map(|block| {
            let diff = read_output(recounted(block).as_bytes(), program, &files)
                .ok()?
                .pop();
            diff.or_else(|| self.replaced_by(block, answer.contains("```"), program))
        });
        variants.into_iter().find(|it| !it.changed().is_empty())
    }

    fn replaced_by(&self, block: &str, is_fenced: bool, program: &Program) -> Option<Variant> {
        let file = &program.files()[self.file];
        let (mut needed, mut code) = (String::new(), shifted(block, b""));
        if !self.name.is_empty() {
            let reply = file.with_bytes(code.as_bytes());
            match reply.structure() {
                Some(structure) => {
                    let all = structure.statements();
                    let own = all
                        .iter()
                        .find(|it| it.kind.is_definition() && it.name == self.name)?;
                    code = lines_of(&reply.bytes, &own.lines);
                    needed = needed_by(&code, all, &reply, program, self.file);
                }
                // It is a candidate that does not compile, or one whose strings defeat a shift.
                None if is_fenced && code.contains(&format!(" {}", self.name)) => {}
                None => return None,
            }
        } else if !is_fenced {
            return None;
        }
        let code = self.with_decorators(shifted(&code, indentation(self.text.as_bytes())));
        let mut lines = endings::split(&file.bytes);
        let replaced = *self.lines.start() as usize - 1..*self.lines.end() as usize;
        lines.splice(replaced, code.lines().map(|it| Line::new(it.as_bytes())));
        let before = self.outermost as usize - 1;
        lines.splice(
            before..before,
            needed.lines().map(|it| Line::new(it.as_bytes())),
        );
        let bytes = endings::join(&lines, &file.bytes);
        Some(Variant::new(program.files(), [(self.file, bytes)]))
    }

    /// A reply that begins at `def` has left the decorators out, and has not removed them.
    fn with_decorators(&self, code: String) -> String {
        let is_header = |line: &str| {
            let line = line.trim_start().trim_start_matches("async ");
            line.starts_with("def ") || line.starts_with("class ")
        };
        let above = self
            .text
            .split_inclusive('\n')
            .take_while(|it| !is_header(it));
        match !self.name.is_empty() && code.lines().next().is_some_and(is_header) {
            true => String::from_iter(above) + &code,
            false => code,
        }
    }
}

pub(super) fn lines_of(bytes: &[u8], numbers: &RangeInclusive<u32>) -> String {
    let lines = (1..)
        .zip(endings::split(bytes))
        .filter(|it| numbers.contains(&it.0));
    Vec::from_iter(lines.map(|it| String::from_utf8_lossy(it.1.text))).join("\n")
}

/// The imports, helpers and constants of a reply that `code` uses, and the target lacks. The others
/// may be the reply's own tests, or copies.
fn needed_by(
    code: &str,
    all: &[Statement],
    reply: &SourceFile,
    program: &Program,
    file: usize,
) -> String {
    let bound = |statement: &Statement, bytes: &[u8]| match statement.kind {
        StatementKind::Import => {
            let text = lines_of(bytes, &statement.lines);
            let names = words(&text).skip_while(|it| *it != "import").skip(1);
            names.filter(|it| *it != "as").map(String::from).collect()
        }
        kind if kind.is_definition() => vec![statement.name.clone()],
        _ => statement.names.clone(),
    };
    let (own, bytes) = (program.structure(file), &program.files()[file].bytes);
    let own = own.map_or(&[][..], |it| it.statements()).iter();
    let own = own.filter(|it| it.parent.is_none() || it.kind.is_definition());
    let known = Vec::from_iter(own.flat_map(|it| bound(it, bytes)));
    let (mut needed, mut users) = (Vec::new(), code.to_owned());
    let mut rest = Vec::from_iter(all.iter().filter(|it| it.parent.is_none()));
    let is_needed = |it: &Statement, users: &str| {
        bound(it, &reply.bytes)
            .iter()
            .any(|name| has_word(users, name) && !known.contains(name))
    };
    while let Some(position) = rest.iter().position(|it| is_needed(it, &users)) {
        let lines = &rest.remove(position).lines;
        let text = lines_of(&reply.bytes, lines) + "\n";
        users.extend(["\n", &text]);
        needed.push((lines.start(), text));
    }
    needed.sort();
    needed.into_iter().map(|it| it.1).collect()
}

/// What stands between fences, or else all of it. A block that was cut short is none.
fn code_blocks(reply: &str) -> Vec<String> {
    if !reply.contains("```") {
        return vec![reply.to_owned()];
    }
    let (mut blocks, mut open) = (Vec::new(), None::<String>);
    for line in reply.lines() {
        match (line.trim_start().starts_with("```"), &mut open) {
            (true, None) => open = Some(String::new()),
            (true, Some(_)) => blocks.extend(open.take()),
            (false, Some(block)) => block.extend([line, "\n"]),
            (false, None) => {}
        }
    }
    blocks
}

/// `code` with its first line at `wanted`, and the lines that are as deep moved alike.
fn shifted(code: &str, wanted: &[u8]) -> String {
    let lines = Vec::from_iter(
        code.trim_end()
            .lines()
            .skip_while(|it| it.trim().is_empty()),
    );
    let own = lines
        .first()
        .map_or("", |it| &it[..indentation(it.as_bytes()).len()]);
    let wanted = String::from_utf8_lossy(wanted);
    let shift = |line: &&str| match line.strip_prefix(own) {
        Some(rest) if !rest.is_empty() => format!("{wanted}{rest}"),
        _ if own == wanted => (*line).to_owned(),
        _ => line.trim_end().to_owned(),
    };
    Vec::from_iter(lines.iter().map(shift)).join("\n")
}

#[cfg(test)]
mod tests {
    use regraft_core::source::{Level, PointOptions};

    use super::*;

    const SOURCE: &str =
        "import os\r\n\r\nclass A:\r\n    @property\r\n    def f(self):\r\n        return 1\r\n";

    /// The lines that a reply adds, if it holds a patch.
    fn added(reply: &str) -> Option<String> {
        let file = SourceFile {
            path: "m.py".into(),
            bytes: SOURCE.into(),
        };
        let program = Program::new(vec![file], Level::Line, PointOptions::default()).unwrap();
        let variant = Excerpt::around(&program, 0, 6).variant(reply, &program)?;
        let text = String::from_utf8(variant.changed()[0].1.clone()).unwrap();
        assert!(
            text.contains("    @property\r\n    def f(self):\r\n"),
            "{text:?}"
        );
        Some(String::from_iter(
            text.split_inclusive('\n').filter(|it| !SOURCE.contains(it)),
        ))
    }

    #[test]
    fn a_reply_is_put_back_in_any_of_the_forms_that_models_use() {
        for reply in [
            "Here:\n```python\n    @property\n    def f(self):\n        return 2\n```\nDone.",
            "```\ndef f(self):\n    return 2\n```\nTest it:\n```\nprint(A().f)\n```",
            "def f(self):\n    return 2\n",
            "```py\nimport os\nclass A:\n  @property\n  def g(self): pass\n  @property\n  def f(self):\n      return 2\n```",
            "<think>```\ndef f(self):\n    return 3\n```</think>```\ndef f(self):\n    return 2\n```",
            "```\ndef f(self):\n    return 2\n```\nIt was:\n```\ndef f(self):\n    return 1\n```",
            "```diff\n--- a/m.py\n+++ b/m.py\n@@ -6 +6 @@\n-        return 1\n+        return 2\n```",
        ] {
            assert_eq!(
                added(reply).as_deref(),
                Some("        return 2\r\n"),
                "{reply}"
            );
        }
        let helped = added("```\nTWO = 2\ndef f(self):\n    return g()\ndef g(): return TWO\n```");
        assert_eq!(
            helped.as_deref(),
            Some("TWO = 2\r\ndef g(): return TWO\r\n        return g()\r\n")
        );
        let importing =
            added("```\nimport re\nimport unittest\ndef f(self):\n    return re.I\n```");
        assert_eq!(
            importing.as_deref(),
            Some("import re\r\n        return re.I\r\n")
        );
    }

    #[test]
    fn prose_a_copy_and_a_block_that_was_cut_short_are_no_patch() {
        for reply in [
            "",
            "I cannot help with f.",
            "```\ndef f(self):\n    return 1\n```",
            "```\ndef f(self):\n    return 2",
            "```\ndef test_f():\n    assert A().f == 1\n```",
        ] {
            assert_eq!(added(reply), None, "{reply}");
        }
    }
}
