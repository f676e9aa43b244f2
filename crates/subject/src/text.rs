//! The lines that a fault's edit addresses, and the text that it puts there.

use std::borrow::Cow;

use crate::yaml::Node;
use regraft_core::Result;
use regraft_core::text::endings::{Line, indentation};

/// The lines from `line` to `to`, counting from 1.
#[derive(Clone, Debug)]
pub(super) struct Span {
    node: Node,
    pub(super) first: usize,
    pub(super) last: usize,
}

impl Span {
    pub(super) fn read(node: &Node) -> Result<Self> {
        let line = Self::single(node.require("line", "12")?)?;
        let Some(to) = node.get("to") else {
            return Ok(line);
        };
        let what = format!("a line number, {} or later", line.first);
        Ok(Self {
            node: to.clone(),
            last: to.parse_if(&what, |&last| last >= line.first)?,
            ..line
        })
    }

    fn single(node: &Node) -> Result<Self> {
        let line = node.parse_if("a line number, counting from 1", |&line| line > 0)?;
        Ok(Self {
            node: node.clone(),
            first: line,
            last: line,
        })
    }

    /// Its lines, of which there is at least one.
    pub(super) fn within<'a, 'b>(
        &self,
        file: &'a [Line<'b>],
        path: &str,
    ) -> Result<&'a [Line<'b>]> {
        let (last, count) = (self.last, file.len());
        file.get(self.first - 1..last).ok_or_else(|| {
            (self.node).error(format!("there is no line {last}: {path} has {count}"))
        })
    }
}

/// New lines.
#[derive(Clone, Debug)]
pub(super) enum Text {
    Written(String),
    /// Lines of the same file, so that a fault need not quote them.
    Copied {
        lines: Span,
        indent_as: Option<Span>,
    },
}

impl Text {
    pub(super) fn read(node: &Node) -> Result<Self> {
        // Unquoted code in braces is a map too, and is told to take quotes.
        if node.get("line").is_none() {
            return Ok(Self::Written(node.text()?.to_owned()));
        }
        node.check_keys(&["line", "to", "indent_as"])?;
        Ok(Self::Copied {
            lines: Span::read(node)?,
            indent_as: node.get("indent_as").map(Span::single).transpose()?,
        })
    }

    /// The lines for an edit to the line `edited` of `file`. Empty text is one blank line.
    pub(super) fn lines<'a>(
        &'a self,
        edited: &'a [u8],
        file: &[Line<'a>],
        path: &str,
    ) -> Result<Vec<Cow<'a, [u8]>>> {
        let (copied, model) = match self {
            Self::Written(text) => {
                let lines = text.lines().chain(text.is_empty().then_some(""));
                return Ok(lines.map(|line| line.as_bytes().into()).collect());
            }
            Self::Copied { lines, indent_as } => (lines.within(file, path)?, indent_as),
        };
        let old = indentation(copied[0].text);
        let new = indentation(match model {
            Some(line) => line.within(file, path)?[0].text,
            None => edited,
        });
        let shifted = copied.iter().map(|line| match line.text.strip_prefix(old) {
            Some(rest) if !rest.is_empty() => [new, rest].concat().into(),
            _ => line.text.into(),
        });
        Ok(shifted.collect())
    }
}
