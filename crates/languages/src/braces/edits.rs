//! Edits statements in place. No other byte changes, but for braces that a body comes to need.

use std::any::Any;
use std::iter::Peekable;
use std::ops::Range;

use regraft_core::source::plan::{Addition, AtPoint, Fate, Part, Plan};
use regraft_core::source::{Ingredient, ParsedFile, Structure, Tree};
use regraft_core::text::endings::indentation;
use regraft_core::text::line_spans;

use super::tree::BracesTree;

impl Tree for BracesTree {
    fn structure(&self) -> &Structure {
        &self.structure
    }

    fn apply(&self, file: ParsedFile, plan: Plan<Ingredient>) -> Vec<u8> {
        let mut writer = Writer {
            file,
            out: Vec::with_capacity(file.bytes.len() + 64),
            copied: 0,
            parts: plan.parts.into_iter().peekable(),
            pending: Vec::new(),
        };
        for (number, change) in plan.changes {
            writer.change(self, number, change);
        }
        writer.advance(file.bytes.len());
        writer.out
    }

    /// A deletion leaves nothing behind.
    fn tidy(&self, _: &[u8], new: &[u8]) -> Vec<u8> {
        new.to_vec()
    }
}

struct Writer<'a> {
    file: ParsedFile<'a>,
    out: Vec<u8>,
    /// How much of the file has been copied or passed over.
    copied: usize,
    parts: Peekable<std::vec::IntoIter<Part<'a>>>,
    /// What follows the statements that are being copied, and where. The innermost is last.
    pending: Vec<(usize, Vec<u8>)>,
}

impl Writer<'_> {
    fn change(&mut self, tree: &BracesTree, number: usize, change: AtPoint<Ingredient>) {
        let (statements, setting, file) = (
            tree.structure.statements(),
            tree.settings[number],
            self.file,
        );
        let (span, margin) = (
            statements[number].span.clone(),
            margin_at(file, statements[number].span.start),
        );
        let text = |it: &Addition<Ingredient>| written(*it, file, margin);
        let mut before = Vec::from_iter(change.before.iter().map(text));
        let mut after = Vec::from_iter(change.after.iter().map(text));
        let replacement = match change.fate {
            Fate::Kept => None,
            Fate::Replaced(it) => Some(text(&Addition::Copy(it))),
            Fate::Deleted if !after.is_empty() => Some(after.remove(0)),
            Fate::Deleted if !before.is_empty() => before.pop(),
            Fate::Deleted if setting.is_sole => Some(b"{}".to_vec()),
            Fate::Deleted => return self.replace(with_its_lines(file, span), b""),
        };
        let guards = match change.fate {
            Fate::Deleted => &[],
            _ => &change.guards[..],
        };
        // An `if` in a body would take the `else` that follows it.
        let may_take_else = !guards.is_empty()
            || change.additions().any(|it| match it {
                Addition::Copy((source, at)) => {
                    source.tree.structure().statements()[at].kind.is_compound()
                }
                Addition::New(_) => true,
            });
        let needs_braces = setting.is_sole && (may_take_else || before.len() + after.len() > 0);
        let begins_line =
            file.lines.index_at(setting.lead.saturating_sub(1)) < file.lines.index_at(span.start);
        let new_line = |margin: &[u8]| [file.lines.newline(), margin].concat();
        let is_ended = matches!(file.bytes[span.end - 1], b';' | b'}');
        let is_inline = needs_braces && !begins_line && is_ended;
        let gap = if is_inline {
            b" ".to_vec()
        } else {
            new_line(margin)
        };
        if span.start < self.copied {
            return;
        }
        if needs_braces {
            self.replace(setting.lead..setting.lead, b" {");
        }
        let mut head = Vec::from_iter(before.iter().flat_map(|it| it.iter().chain(&gap).copied()));
        head.extend(guards.iter().flat_map(|it| [b"if (", *it, b") "].concat()));
        self.replace(span.start..span.start, &head);
        if let Some(text) = replacement {
            self.replace(span.clone(), &text);
        }
        let mut tail = Vec::from_iter(after.iter().flat_map(|it| gap.iter().chain(it).copied()));
        if needs_braces {
            let outer = new_line(margin_at(file, setting.lead.saturating_sub(1)));
            tail.extend(if is_inline { gap } else { outer });
            tail.push(b'}');
        }
        self.pending.push((setting.tail, tail));
    }

    /// It is void within what has been replaced already.
    fn replace(&mut self, span: Range<usize>, text: &[u8]) {
        self.advance(span.start);
        if self.copied == span.start {
            self.out.extend(text);
            self.copied = span.end;
        }
    }

    fn advance(&mut self, to: usize) {
        while let Some((end, text)) = self.pending.pop_if(|it| it.0 <= to) {
            self.copy(end);
            self.out.extend(text);
        }
        self.copy(to);
    }

    fn copy(&mut self, to: usize) {
        while let Some(Part { span, text }) = self.parts.next_if(|it| it.span.start < to) {
            if span.start >= self.copied {
                self.out.extend(&self.file.bytes[self.copied..span.start]);
                self.out.extend(text);
                self.copied = span.end;
            }
        }
        self.out
            .extend(self.file.bytes.get(self.copied..to).unwrap_or_default());
        self.copied = self.copied.max(to);
    }
}

fn margin_at(file: ParsedFile<'_>, offset: usize) -> &[u8] {
    indentation(&file.bytes[file.lines.spans()[file.lines.index_at(offset)].clone()])
}

/// The whole lines of a statement that has them to itself.
fn with_its_lines(file: ParsedFile, span: Range<usize>) -> Range<usize> {
    let (lines, is_blank) = (file.lines.spans(), |it: &[u8]| it.trim_ascii().is_empty());
    let [first, last] = [span.start, span.end - 1].map(|it| file.lines.index_at(it));
    let rest = file
        .bytes
        .get(span.end..lines[last].end)
        .unwrap_or_default();
    match is_blank(&file.bytes[lines[first].start..span.start]) && is_blank(rest) {
        true => lines[first].start..lines.get(last + 1).map_or(file.bytes.len(), |it| it.start),
        false => span,
    }
}

/// An addition to `file`, whose later lines get `margin`.
fn written(addition: Addition<Ingredient>, file: ParsedFile, margin: &[u8]) -> Vec<u8> {
    let (text, old_margin, is_rigid) = match addition {
        Addition::New(text) => (text, &b""[..], false),
        Addition::Copy((source, number)) => {
            let tree: &BracesTree = (source.tree as &dyn Any)
                .downcast_ref()
                .expect("statements are copied only within their language");
            let span = tree.structure.statements()[number].span.clone();
            let old_margin = margin_at(source, span.start);
            (
                &source.bytes[span],
                old_margin,
                tree.settings[number].has_long_literal,
            )
        }
    };
    let mut out = Vec::new();
    for (index, line) in line_spans(text).map(|it| &text[it]).enumerate() {
        if index > 0 {
            out.extend(file.lines.newline());
        }
        match line.strip_prefix(old_margin) {
            Some(rest) if index > 0 && !is_rigid && !rest.is_empty() => {
                out.extend(margin.iter().chain(rest))
            }
            _ => out.extend(line),
        }
    }
    // JavaScript may leave it out, and what follows could then continue the statement.
    if !matches!(out.last(), Some(b';' | b'}')) {
        out.push(b';');
    }
    out
}
