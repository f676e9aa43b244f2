//! Small changes to a regular expression: a class, a quantifier, an anchor or an alternative.

use std::ops::Range;

use super::entry::recased;
use super::prelude::*;
use crate::tokens::{Class, content, token_spans};

inventory::submit!(Family::new("pattern", &[Rule::Slot(380, propose)]));

/// What only a pattern is likely to hold.
const SIGNS: [&str; 9] = ["\\d", "\\w", "\\s", "(?", "]+", "]*", ".*", ".+", "a-z"];
/// A piece, and what may have been meant.
const SLIPS: [(&str, &[&str]); 11] = [
    ("*", &["+", "*?", "?"]),
    ("+", &["*", "+?", ""]),
    ("*?", &["*"]),
    ("+?", &["+", "*?"]),
    ("?", &["", "*"]),
    (".", &["\\.", "\\S", "[^\\n]"]),
    ("$", &["", "\\Z"]),
    ("^", &[""]),
    (" ", &["\\s", "\\s*", "\\s+"]),
    ("\\b", &[""]),
    ("\\w", &["\\S", "[\\w-]", "[\\w.]"]),
];
const MEMBERS: [&str; 9] = ["_", "\\-", ".", "0-9", "A-Z", "a-z", "\\s", "\\n", "\\\\"];
const MOST_ATOMS: usize = 120;

fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let (node, text) = (slot.node, slot.node.text());
    let is_given = slot.parent.is_some_and(|it| {
        it.text().starts_with("re.")
            && it
                .arguments()
                .first()
                .is_some_and(|it| it.span == node.span)
    });
    let is_pattern = is_given || text.starts_with('r') || SIGNS.iter().any(|it| text.contains(it));
    if !matches!(node.kind, Kind::String | Kind::Bytes | Kind::Formatted) || !is_pattern {
        return;
    }
    let pieces = token_spans(text.as_bytes())
        .filter(|it| Class::of(text[it.clone()].as_bytes()) == Class::String);
    let mut changes = Vec::new();
    for piece in pieces {
        let quoted = &text[piece.clone()];
        let inner = content(quoted.as_bytes()).len();
        let prefix = quoted.find(['\'', '"']).unwrap_or(0);
        let start = piece.start + prefix + (quoted.len() - prefix - inner) / 2;
        let is_raw = quoted[..prefix].contains(['r', 'R']);
        for (span, new, likelihood) in variations(site, &text[start..start + inner]) {
            let new = if is_raw {
                new
            } else {
                new.replace('\\', "\\\\")
            };
            let offset = node.span.start + start;
            if !new.ends_with(&quoted[quoted.len() - 1..]) {
                changes.push(((offset + span.start..offset + span.end, new), likelihood));
            }
        }
    }
    let crowd = 1.0 + changes.len() as f32 / 60.0;
    for (change, likelihood) in changes {
        out.replace(slot, node.edited([change]), 1, likelihood / crowd);
    }
}

fn variations(site: &Site, pattern: &str) -> Vec<(Range<usize>, String, f32)> {
    let (atoms, end) = (atoms(pattern), pattern.len());
    let mut all = vec![(0..0, "^".into(), 0.1), (0..0, "\\b".into(), 0.05)];
    all.extend([("$", 0.2), ("\\b", 0.08)].map(|(anchor, it)| (end..end, anchor.into(), it)));
    let mut alternatives = Vec::new();
    for (at, span) in atoms.iter().enumerate().take(MOST_ATOMS) {
        let (atom, after) = (&pattern[span.clone()], span.end..span.end);
        let meant = SLIPS.iter().filter(|it| it.0 == atom).flat_map(|it| it.1);
        all.extend(meant.map(|&it| (span.clone(), it.into(), 0.15)));
        let next = atoms.get(at + 1).map_or("", |it| &pattern[it.clone()]);
        if atom.starts_with(['\\', '[', ')']) && !next.starts_with(['*', '+', '?', '{']) {
            all.extend(
                [("?", 0.15), ("+", 0.1), ("*", 0.06)]
                    .map(|(it, share)| (after.clone(), it.into(), share)),
            );
        }
        if atom.starts_with('[') && atom.len() > 2 && atom.ends_with(']') {
            all.extend(change_class(site, atom).map(|(it, share)| (span.clone(), it, share)));
        }
        if atom == "|" {
            alternatives.extend(pattern[span.end..].split(['|', ')']).next());
        }
        let is_last = at + 1 == atoms.len();
        if (atom == ")" || is_last) && !alternatives.is_empty() {
            let offset = if atom == ")" { span.start } else { end };
            let terms = site
                .hints
                .terms
                .iter()
                .filter_map(|it| recased(it, &alternatives));
            all.extend(terms.map(|it| (offset..offset, format!("|{it}"), 0.1)));
            alternatives.clear();
        }
    }
    all
}

/// With one member more or fewer.
fn change_class<'a>(site: &'a Site, class: &'a str) -> impl Iterator<Item = (String, f32)> {
    let start = if class.starts_with("[^") { 2 } else { 1 };
    // A dash at the end must stay there.
    let end = class.len() - 1 - usize::from(class.ends_with("-]") && !class.ends_with("\\-]"));
    let marks = site
        .hints
        .marks
        .iter()
        .filter(|it| !"-\\[]^ ".contains(*it));
    let members = marks
        .map(|it| (it.as_str(), 0.2))
        .chain(MEMBERS.map(|it| (it, 0.1)));
    let members = members.filter(|it| !class.contains(it.0));
    let added =
        members.map(move |(it, share)| ([&class[..end], it, &class[end..]].concat(), share));
    let own = atoms(&class[start..class.len() - 1]).into_iter();
    let own = own.map(move |it| start + it.start..start + it.end);
    let is_single = |it: &Range<usize>| {
        it.len() == 2 || !class[it.clone()].contains(|it: char| it.is_alphanumeric() || it == '-')
    };
    let single = own.filter(is_single);
    added.chain(single.map(|it| ([&class[..it.start], &class[it.end..]].concat(), 0.06)))
}

/// Each character, escape, class, opening of a group and quantifier.
fn atoms(pattern: &str) -> Vec<Range<usize>> {
    let (mut all, mut at) = (Vec::new(), 0);
    while let Some(first) = pattern[at..].chars().next() {
        let rest = &pattern[at + first.len_utf8()..];
        let is_end = |&(at, _): &(usize, &str)| {
            at > 0 && !rest[..at].ends_with('\\') || rest[..at].ends_with("\\\\")
        };
        let more = match first {
            '\\' => rest.chars().next().map_or(0, char::len_utf8),
            '[' => rest
                .match_indices(']')
                .find(is_end)
                .map_or(0, |it| it.0 + 1),
            '(' | '*' | '+' => usize::from(rest.starts_with('?')),
            _ => 0,
        };
        all.push(at..at + first.len_utf8() + more);
        at += first.len_utf8() + more;
    }
    all
}
