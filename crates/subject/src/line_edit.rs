//! Changes to numbered lines of a file, of which a fault's `edits` consist.
//!
//! Every number, from 1, is that of a line in the original, so no edit moves another's lines.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use regraft_core::source::SourceFile;
use regraft_core::text::endings::{self, Line, indentation};

/// One change to a file.
#[derive(Clone, Debug)]
pub struct LineEdit {
    /// Only a deletion or a replacement has more than one.
    pub lines: RangeInclusive<u32>,
    pub action: Action,
}

#[derive(Clone, Debug)]
pub enum Action {
    Replace(NewLines),
    /// Within the line, where `find` must occur once.
    Substitute {
        find: String,
        replace: String,
    },
    Delete,
    InsertBefore(NewLines),
    InsertAfter(NewLines),
    Repeat,
}

#[derive(Clone, Debug)]
pub enum NewLines {
    /// Empty text is one blank line.
    Written(String),
    /// Lines of the same file, so that a fault need not quote them. They are indented as the edited
    /// line is, unless another is named.
    Copied {
        lines: RangeInclusive<u32>,
        indent_as: Option<u32>,
    },
    /// Lines of another version, as they stand there.
    Fetched(Vec<Vec<u8>>),
}

/// Why an edit cannot be made.
#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub struct Misfit {
    /// Its position among the edits.
    pub(crate) edit: usize,
    why: String,
}

type Texts<'a> = Vec<Cow<'a, [u8]>>;

/// What the edits do at one line.
#[derive(Default)]
struct AtLine<'a> {
    before: Texts<'a>,
    /// What stands in the line's place, if it is changed: nothing, or lines of text.
    instead: Option<Texts<'a>>,
    after: Texts<'a>,
}

/// The bytes of `file` after `edits`.
///
/// # Panics
///
/// If an edit names a line that the file does not have.
pub fn apply<'a>(
    edits: impl IntoIterator<Item = &'a LineEdit>,
    file: &'a SourceFile,
) -> Result<Vec<u8>, Misfit> {
    let (original, path) = (endings::split(&file.bytes), &file.path);
    let is_utf8 = str::from_utf8(&file.bytes).is_ok();
    let mut at_lines = BTreeMap::new();
    for (index, edit) in edits.into_iter().enumerate() {
        match is_utf8 || edit.action.writes_only_ascii() {
            true => edit.record(&original, path, &mut at_lines),
            false => Err(format!(
                "{path} is not UTF-8, so the new text must be ASCII"
            )),
        }
        .map_err(|why| Misfit { edit: index, why })?;
    }
    let (mut edited, untouched) = (Vec::with_capacity(original.len()), AtLine::default());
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

impl LineEdit {
    fn record<'a>(
        &'a self,
        original: &[Line<'a>],
        path: &str,
        at_lines: &mut BTreeMap<u32, AtLine<'a>>,
    ) -> Result<(), String> {
        let first = *self.lines.start();
        let (line, at_line) = (text_of(original, first), at_lines.entry(first).or_default());
        let mut instead = None;
        match &self.action {
            Action::InsertBefore(new) => at_line.before.extend(new.texts(first, original)),
            Action::InsertAfter(new) => at_line.after.extend(new.texts(first, original)),
            Action::Repeat => at_line.after.push(line.into()),
            Action::Delete => instead = Some(Vec::new()),
            Action::Replace(new) => instead = Some(new.texts(first, original)),
            Action::Substitute { find, replace } => {
                let changed = substitute(line, find, replace).map_err(|count| {
                    format!(
                        "`{find}` must occur once in line {first} of {path}, but occurs {count} times in `{}`",
                        String::from_utf8_lossy(line).trim()
                    )
                })?;
                let parts = changed.split(|&byte| byte == b'\n');
                instead = Some(parts.map(|part| part.to_vec().into()).collect());
            }
        }
        let Some(mut instead) = instead else {
            return Ok(());
        };
        for number in self.lines.clone() {
            let known = &mut at_lines.entry(number).or_default().instead;
            if known.replace(std::mem::take(&mut instead)).is_some() {
                return Err(format!(
                    "line {number} of {path} is already replaced or deleted; join the two edits"
                ));
            }
        }
        Ok(())
    }
}

impl Action {
    fn writes_only_ascii(&self) -> bool {
        match self {
            Self::Replace(NewLines::Written(text))
            | Self::Substitute { replace: text, .. }
            | Self::InsertBefore(NewLines::Written(text))
            | Self::InsertAfter(NewLines::Written(text)) => text.is_ascii(),
            _ => true,
        }
    }
}

impl NewLines {
    fn texts<'a>(&'a self, edited: u32, file: &[Line<'a>]) -> Texts<'a> {
        match self {
            Self::Written(text) => {
                let lines = text.lines().chain(text.is_empty().then_some(""));
                lines.map(|line| line.as_bytes().into()).collect()
            }
            Self::Fetched(lines) => lines.iter().map(Cow::from).collect(),
            Self::Copied { lines, indent_as } => {
                let [old, new] = [*lines.start(), indent_as.unwrap_or(edited)]
                    .map(|number| indentation(text_of(file, number)));
                let shift = |line: &'a [u8]| match line.strip_prefix(old) {
                    Some(rest) if !rest.is_empty() => [new, rest].concat().into(),
                    _ => line.into(),
                };
                lines.clone().map(|it| shift(text_of(file, it))).collect()
            }
        }
    }
}

fn text_of<'a>(file: &[Line<'a>], number: u32) -> &'a [u8] {
    file[number as usize - 1].text
}

/// The changed line, or how often `find` occurs if not once.
fn substitute(line: &[u8], find: &str, replace: &str) -> Result<Vec<u8>, usize> {
    let starts = (0..line.len()).filter(|&start| line[start..].starts_with(find.as_bytes()));
    match Vec::from_iter(starts)[..] {
        [start] => {
            let (before, after) = (&line[..start], &line[start + find.len()..]);
            Ok([before, replace.as_bytes(), after].concat())
        }
        ref starts => Err(starts.len()),
    }
}
