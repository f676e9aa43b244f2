//! One of a fault's `edits`, as its file spells it.

use std::ops::RangeInclusive;

use regraft_core::Result;
use regraft_core::source::SourceFile;
use regraft_core::text::line_spans;

use crate::history::Excerpt;
use crate::line_edit::{self, Action, LineEdit, NewLines};
use crate::targets::inside;
use crate::yaml::Node;

const ACTIONS: [&str; 5] = [
    "replace",
    "delete",
    "insert_before",
    "insert_after",
    "repeat",
];

#[derive(Clone, Debug)]
pub(crate) struct WrittenEdit {
    pub(crate) file: String,
    pub(crate) node: Node,
    edit: LineEdit,
    named: NamedLines,
    /// What fills in its new lines, if they come from another version.
    excerpt: Option<Excerpt>,
}

impl WrittenEdit {
    pub(crate) fn read(node: &Node) -> Result<Self> {
        node.check_keys(&[&["file", "line", "to", "find"][..], &ACTIONS].concat())?;
        let file = node.require("file", "module.py")?;
        let file = inside(file.word()?).ok_or_else(|| file.expected("a path inside the source"))?;
        let mut named = NamedLines::default();
        let (lines, action) = (named.range(node)?, read_action(node, &mut named)?);
        if let Some(to) = node.get("to")
            && !matches!(action, Action::Delete | Action::Replace(_))
        {
            return Err(to.error("`to` goes only with `delete`, or `replace` without `find`"));
        }
        let mut actions = ACTIONS.iter().filter_map(|key| node.get(key));
        let excerpt = actions.find(|it| it.get("from").is_some());
        let excerpt = excerpt.map(|it| Excerpt::read(it, NamedLines::default().range(it)?));
        Ok(Self {
            excerpt: excerpt.transpose()?,
            file: file.display().to_string(),
            node: node.clone(),
            edit: LineEdit { lines, action },
            named,
        })
    }

    /// The bytes of `file` after `edits`, all of which address it.
    pub(crate) fn apply(edits: &[&Self], file: &SourceFile) -> Result<Vec<u8>> {
        let (path, count) = (&file.path, line_spans(&file.bytes).count());
        let mut named = edits.iter().flat_map(|it| &it.named.0);
        if let Some((line, node)) = named.find(|(line, _)| *line as usize > count) {
            return Err(node.error(format!("there is no line {line}: {path} has {count}")));
        }
        let whole = edits.iter().map(|it| it.with_excerpt());
        line_edit::apply(&whole.collect::<Result<Vec<_>>>()?, file)
            .map_err(|misfit| edits[misfit.edit].node.error(misfit))
    }

    fn with_excerpt(&self) -> Result<LineEdit> {
        let mut edit = self.edit.clone();
        if let Some(excerpt) = &self.excerpt
            && let Action::Replace(new) | Action::InsertBefore(new) | Action::InsertAfter(new) =
                &mut edit.action
        {
            *new = NewLines::Fetched(excerpt.fetch()?);
        }
        Ok(edit)
    }
}

/// The line numbers in an edit, which can be checked only once the source is fetched.
#[derive(Clone, Debug, Default)]
struct NamedLines(Vec<(u32, Node)>);

impl NamedLines {
    fn single(&mut self, node: &Node) -> Result<u32> {
        let line = node.parse_if("a line number, counting from 1", |&line| line > 0)?;
        self.0.push((line, node.clone()));
        Ok(line)
    }

    /// From `line` to `to`.
    fn range(&mut self, node: &Node) -> Result<RangeInclusive<u32>> {
        let first = self.single(node.require("line", "12")?)?;
        let Some(to) = node.get("to") else {
            return Ok(first..=first);
        };
        let what = format!("a line number, {first} or later");
        let last = to.parse_if(&what, |&last| last >= first)?;
        self.0.push((last, to.clone()));
        Ok(first..=last)
    }
}

fn read_action(edit: &Node, named: &mut NamedLines) -> Result<Action> {
    let given = Vec::from_iter(ACTIONS.iter().filter_map(|key| edit.get(key)));
    let [node] = given[..] else {
        let actions = ACTIONS.join(", ");
        return Err(edit.error(format!("an edit takes exactly one of {actions}")));
    };
    Ok(match (node.key(), edit.get("find")) {
        ("replace", None) => Action::Replace(read_new_lines(node, named)?),
        ("replace", Some(find)) => {
            find.word()?;
            Action::Substitute {
                find: find.text()?.to_owned(),
                replace: node.text()?.to_owned(),
            }
        }
        (_, Some(find)) => return Err(find.error("`find` goes only with `replace`")),
        ("insert_before", None) => Action::InsertBefore(read_new_lines(node, named)?),
        ("insert_after", None) => Action::InsertAfter(read_new_lines(node, named)?),
        _ if !node.flag()? => return Err(node.expected("true; or leave the edit out")),
        ("delete", None) => Action::Delete,
        _ => Action::Repeat,
    })
}

fn read_new_lines(node: &Node, named: &mut NamedLines) -> Result<NewLines> {
    if node.get("from").is_some() {
        return Ok(NewLines::Fetched(Vec::new()));
    }
    // Unquoted code in braces is a map too, and is told to take quotes.
    if node.get("line").is_none() {
        return Ok(NewLines::Written(node.text()?.to_owned()));
    }
    node.check_keys(&["line", "to", "indent_as"])?;
    Ok(NewLines::Copied {
        lines: named.range(node)?,
        indent_as: node
            .get("indent_as")
            .map(|it| named.single(it))
            .transpose()?,
    })
}
