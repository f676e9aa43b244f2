//! Small changes to a string, and similar strings of the same file.

use super::prelude::*;

const MAX_BYTES: usize = 200;

/// Slips in formats: a piece, and what may have been meant.
const SLIPS: [(&str, &str); 5] = [
    ("%s", "%r"),
    ("%r", "%s"),
    ("%d", "%s"),
    ("!r}", "}"),
    ("}", "!r}"),
];

pub(super) fn propose(site: &Site, slot: &Slot, out: &mut Drafts) {
    let text = slot.node.text();
    if !matches!(slot.node.kind, Kind::String | Kind::Bytes | Kind::Formatted)
        || text.len() > MAX_BYTES
    {
        return;
    }
    let Some((prefix, quote, content)) = split(text) else {
        return;
    };
    let mut offer = |prefix: &str, content: &str, likelihood| {
        let code = Code::atom(format!("{prefix}{quote}{content}{quote}"));
        out.replace(slot, code, 1, likelihood);
    };
    match prefix {
        "" if content.contains('{') => offer("f", content, 0.5),
        "" if content.contains('\\') => offer("r", content, 0.2),
        "" => offer("b", content, 0.04),
        _ => offer("", content, 0.15),
    }
    for (new, likelihood) in variations(content) {
        offer(prefix, &new, likelihood);
    }
    let strings = site.files[0]
        .words()
        .filter_map(|word| Some((word, split(word)?.2)));
    let alike = strings
        .filter(|(_, it)| *it != content)
        .map(|(word, other)| (word, similarity(content, other)));
    for (other, score) in shortlist(alike.filter(|(_, score)| *score > 0.4), 8) {
        out.replace(slot, Code::atom(other), 1, 0.7 * score * score);
    }
    let literals = site
        .hints
        .literals
        .iter()
        .filter_map(|it| Some(split(it)?.2));
    let hinted = literals.chain(site.hints.terms.iter().map(String::as_str));
    let hinted = hinted
        .filter(|it| !it.contains(quote))
        .map(|it| (it, 0.1 + similarity(content, it)));
    for (other, score) in shortlist(hinted, 10) {
        let code = Code::atom(format!("{prefix}{quote}{other}{quote}"));
        out.replace(slot, code, 1, 0.4 * score);
    }
}

/// The prefix, quote and content of a string that is one piece in plain quotes.
fn split(text: &str) -> Option<(&str, char, &str)> {
    let quote = text.chars().last().filter(|it| matches!(it, '\'' | '"'))?;
    let (prefix, rest) = text.split_once(quote)?;
    let content = rest.strip_suffix(quote).filter(|it| !it.contains(quote))?;
    (prefix.len() <= 2).then_some((prefix, quote, content))
}

fn variations(content: &str) -> Vec<(String, f32)> {
    let mut all = vec![
        (content.trim().to_owned(), 0.3),
        (format!("{content} "), 0.1),
        (format!(" {content}"), 0.06),
        (format!("{content}\\n"), 0.05),
        (content.trim_end_matches("\\n").to_owned(), 0.2),
        (content.replace('_', "-"), 0.08),
        (content.replace('-', "_"), 0.08),
    ];
    if !content.contains(['{', '\\']) {
        all.extend([
            (content.to_lowercase(), 0.1),
            (content.to_uppercase(), 0.04),
        ]);
    }
    let is_mark = |it: char| it.is_ascii_punctuation() && !"{}\\".contains(it);
    let trimmed = [content.strip_prefix(is_mark), content.strip_suffix(is_mark)];
    all.extend(trimmed.into_iter().flatten().map(|it| (it.to_owned(), 0.1)));
    for (old, new) in SLIPS {
        for (start, _) in content.match_indices(old).take(4) {
            let changed = [&content[..start], new, &content[start + old.len()..]].concat();
            all.push((changed, 0.2 * factor(old == "}", 0.3)));
        }
    }
    all
}
