//! A fault's `edits`: changes to numbered lines of the original files.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::targets::inside;
use super::text::{Span, Text};
use crate::yaml::Node;
use regraft_core::Result;
use regraft_core::source::SourceFile;
use regraft_core::text::endings::{self, Line};

const ACTIONS: [&str; 5] = [
    "replace",
    "delete",
    "insert_before",
    "insert_after",
    "repeat",
];

#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub(super) file: String,
    pub(super) node: Node,
    lines: Span,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Replace(Text),
    Substitute { find: String, replace: String },
    Delete,
    InsertBefore(Text),
    InsertAfter(Text),
    Repeat,
}

/// What the edits do at one line.
#[derive(Default)]
struct AtLine<'a> {
    before: Vec<Cow<'a, [u8]>>,
    /// What stands in the line's place, if it is changed: nothing, or lines of text.
    instead: Option<Vec<Cow<'a, [u8]>>>,
    after: Vec<Cow<'a, [u8]>>,
}

impl Edit {
    pub(super) fn read(node: &Node) -> Result<Self> {
        node.check_keys(&[&["file", "line", "to", "find"][..], &ACTIONS].concat())?;
        let file = node.require("file", "module.py")?;
        let file = inside(file.word()?).ok_or_else(|| file.expected("a path inside the source"))?;
        let (lines, action) = (Span::read(node)?, Action::read(node)?);
        if let Some(to) = node.get("to")
            && !matches!(action, Action::Delete | Action::Replace(_))
        {
            return Err(to.error("`to` goes only with `delete`, or `replace` without `find`"));
        }
        Ok(Self {
            file: file.display().to_string(),
            node: node.clone(),
            lines,
            action,
        })
    }

    fn record<'a>(
        &'a self,
        original: &[Line<'a>],
        at_lines: &mut BTreeMap<usize, AtLine<'a>>,
    ) -> Result<()> {
        let line = self.lines.within(original, &self.file)?[0].text;
        let lines_of = |text: &'a Text| text.lines(line, original, &self.file);
        let at_line = at_lines.entry(self.lines.first).or_default();
        let mut instead = match &self.action {
            Action::InsertBefore(text) => {
                at_line.before.extend(lines_of(text)?);
                return Ok(());
            }
            Action::InsertAfter(text) => {
                at_line.after.extend(lines_of(text)?);
                return Ok(());
            }
            Action::Repeat => {
                at_line.after.push(line.into());
                return Ok(());
            }
            Action::Delete => Vec::new(),
            Action::Replace(text) => lines_of(text)?,
            Action::Substitute { find, replace } => {
                let changed = self.substitute(line, find, replace)?;
                let parts = changed.split(|&byte| byte == b'\n');
                parts.map(|part| part.to_vec().into()).collect()
            }
        };
        for number in self.lines.first..=self.lines.last {
            let at_line = at_lines.entry(number).or_default();
            if at_line
                .instead
                .replace(std::mem::take(&mut instead))
                .is_some()
            {
                return Err(self.node.error(format!(
                    "line {number} of {} is already replaced or deleted; join the two edits",
                    self.file
                )));
            }
        }
        Ok(())
    }

    fn substitute(&self, line: &[u8], find: &str, replace: &str) -> Result<Vec<u8>> {
        let starts: Vec<_> = (0..line.len())
            .filter(|&start| line[start..].starts_with(find.as_bytes()))
            .collect();
        let [start] = starts[..] else {
            return Err(self.node.error(format!(
                "`{find}` must occur once in line {} of {}, but occurs {} times in `{}`",
                self.lines.first,
                self.file,
                starts.len(),
                String::from_utf8_lossy(line).trim()
            )));
        };
        Ok([
            &line[..start],
            replace.as_bytes(),
            &line[start + find.len()..],
        ]
        .concat())
    }
}

impl Action {
    fn read(edit: &Node) -> Result<Self> {
        let given: Vec<_> = ACTIONS.iter().filter_map(|key| edit.get(key)).collect();
        let [node] = given[..] else {
            return Err(edit.error(format!(
                "an edit takes exactly one of {}",
                ACTIONS.join(", ")
            )));
        };
        let text = || Text::read(node);
        Ok(match (node.key(), edit.get("find")) {
            ("replace", None) => Self::Replace(text()?),
            ("replace", Some(find)) => {
                find.word()?;
                Self::Substitute {
                    find: find.text()?.to_owned(),
                    replace: node.text()?.to_owned(),
                }
            }
            (_, Some(find)) => return Err(find.error("`find` goes only with `replace`")),
            ("insert_before", None) => Self::InsertBefore(text()?),
            ("insert_after", None) => Self::InsertAfter(text()?),
            _ if !node.flag()? => return Err(node.expected("true; or leave the edit out")),
            ("delete", None) => Self::Delete,
            _ => Self::Repeat,
        })
    }

    fn writes_only_ascii(&self) -> bool {
        match self {
            Self::Replace(Text::Written(text))
            | Self::Substitute { replace: text, .. }
            | Self::InsertBefore(Text::Written(text))
            | Self::InsertAfter(Text::Written(text)) => text.is_ascii(),
            _ => true,
        }
    }
}

/// The bytes of `file` after `edits`, all of which address it.
pub(super) fn apply(edits: &[&Edit], file: &SourceFile) -> Result<Vec<u8>> {
    let original = endings::split(&file.bytes);
    let is_utf8 = str::from_utf8(&file.bytes).is_ok();
    let mut at_lines = BTreeMap::<usize, AtLine<'_>>::new();
    for edit in edits {
        if !is_utf8 && !edit.action.writes_only_ascii() {
            let path = &file.path;
            return Err(edit.node.error(format!(
                "{path} is not UTF-8, so the new text must be ASCII"
            )));
        }
        edit.record(&original, &mut at_lines)?;
    }
    let mut edited = Vec::with_capacity(original.len());
    let untouched = AtLine::default();
    for (number, line) in (1..).zip(&original) {
        let at_line = at_lines.get(&number).unwrap_or(&untouched);
        edited.extend(at_line.before.iter().map(|text| Line::new(text)));
        match &at_line.instead {
            Some(texts) => edited.extend(texts.iter().map(|text| Line::new(text))),
            None => edited.push(*line),
        }
        edited.extend(at_line.after.iter().map(|text| Line::new(text)));
    }
    Ok(endings::join(&edited, &file.bytes))
}
