//! A fault's `edits`: changes to numbered lines of the original files.

use std::borrow::Cow;
use std::collections::BTreeMap;

use super::lines::{self, Line};
use super::targets::inside;
use crate::Result;
use crate::project::SourceFile;
use crate::yaml::Node;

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
    line: usize,
    action: Action,
}

#[derive(Clone, Debug)]
enum Action {
    Replace(String),
    Substitute { find: String, replace: String },
    Delete,
    InsertBefore(String),
    InsertAfter(String),
    Repeat,
}

/// What the edits do at one line.
#[derive(Default)]
struct Site<'a> {
    before: Vec<&'a [u8]>,
    /// What stands in the line's place, if it is changed: nothing, or lines of text.
    instead: Option<Vec<Cow<'a, [u8]>>>,
    after: Vec<&'a [u8]>,
}

impl Edit {
    pub(super) fn read(node: &Node) -> Result<Self> {
        node.check_keys(&[&["file", "line", "find"][..], &ACTIONS].concat())?;
        let file = node.require("file", "module.py")?;
        let file = inside(file.word()?).ok_or_else(|| file.expected("a path inside the source"))?;
        let line = node.require("line", "12")?;
        Ok(Self {
            file: file.display().to_string(),
            node: node.clone(),
            line: line.parse_if("a line number, counting from 1", |&line| line > 0)?,
            action: Action::read(node)?,
        })
    }

    fn record<'a>(&'a self, line: &'a [u8], site: &mut Site<'a>) -> Result<()> {
        let instead = match &self.action {
            Action::InsertBefore(text) => {
                site.before.extend(text_lines(text));
                return Ok(());
            }
            Action::InsertAfter(text) => {
                site.after.extend(text_lines(text));
                return Ok(());
            }
            Action::Repeat => {
                site.after.push(line);
                return Ok(());
            }
            Action::Delete => Vec::new(),
            Action::Replace(text) => text_lines(text).map(Cow::from).collect(),
            Action::Substitute { find, replace } => {
                let changed = self.substitute(line, find, replace)?;
                let parts = changed.split(|&byte| byte == b'\n');
                parts.map(|part| part.to_vec().into()).collect()
            }
        };
        if site.instead.replace(instead).is_some() {
            return Err(self.node.error(format!(
                "line {} of {} is already replaced or deleted; join the two edits",
                self.line, self.file
            )));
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
                self.line,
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
        let text = || node.text().map(str::to_owned);
        Ok(match (node.key(), edit.get("find")) {
            ("replace", None) => Self::Replace(text()?),
            ("replace", Some(find)) => {
                find.word()?;
                Self::Substitute {
                    find: find.text()?.to_owned(),
                    replace: text()?,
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

    fn text(&self) -> &str {
        match self {
            Self::Replace(text)
            | Self::Substitute { replace: text, .. }
            | Self::InsertBefore(text)
            | Self::InsertAfter(text) => text,
            Self::Delete | Self::Repeat => "",
        }
    }
}

/// The lines of an edit's text. Empty text is one blank line.
fn text_lines(text: &str) -> impl Iterator<Item = &[u8]> {
    text.lines()
        .chain(text.is_empty().then_some(""))
        .map(str::as_bytes)
}

/// The bytes of `file` after `edits`, all of which address it.
pub(super) fn apply(edits: &[&Edit], file: &SourceFile) -> Result<Vec<u8>> {
    let original = lines::split(&file.bytes);
    let is_utf8 = str::from_utf8(&file.bytes).is_ok();
    let mut sites = BTreeMap::<usize, Site<'_>>::new();
    for edit in edits {
        let line = original.get(edit.line - 1).ok_or_else(|| {
            let (path, count) = (&file.path, original.len());
            edit.node.error(format!(
                "there is no line {}: {path} has {count}",
                edit.line
            ))
        })?;
        if !is_utf8 && !edit.action.text().is_ascii() {
            let path = &file.path;
            return Err(edit.node.error(format!(
                "{path} is not UTF-8, so the new text must be ASCII"
            )));
        }
        edit.record(line.text, sites.entry(edit.line - 1).or_default())?;
    }
    let mut edited = Vec::with_capacity(original.len());
    let untouched = Site::default();
    for (index, line) in original.iter().enumerate() {
        let site = sites.get(&index).unwrap_or(&untouched);
        edited.extend(site.before.iter().copied().map(Line::new));
        match &site.instead {
            Some(texts) => edited.extend(texts.iter().map(|text| Line::new(text))),
            None => edited.push(*line),
        }
        edited.extend(site.after.iter().copied().map(Line::new));
    }
    Ok(lines::join(&edited, &file.bytes))
}
