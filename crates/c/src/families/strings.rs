//! Rewrites of a string: its conversions, its ends, and the wording that the tests expect.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::drafts::Drafts;
use crate::expression::Kind;
use crate::sites::Slot;

/// Longer strings are left alone.
const MOST_BYTES: usize = 200;
const MOST_WORDINGS: usize = 4;
const CONVERSIONS: [(&str, &str); 8] = [
    ("%d", "%lld"),
    ("%ld", "%lld"),
    ("%lld", "%d"),
    ("%d", "%f"),
    ("%f", "%lf"),
    ("%lf", "%f"),
    ("%f", "%d"),
    ("%c", " %c"),
];

static CONVERSION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"%[-+ #0]*\d*(?:\.\d+)?([hlLz]*|I64)([a-zA-Z])").expect("it is valid")
});
static NUMBER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"-?\d+(?:\.(\d+))?").expect("it is valid"));

pub(super) fn propose(slot: &Slot, out: &mut Drafts) {
    let (node, context) = (&slot.node, out.context);
    let Some(text) = content(slot).filter(|_| node.kind == Kind::Text) else {
        return;
    };
    let callee = slot
        .parent
        .as_ref()
        .and_then(|it| it.text.split('(').next())
        .unwrap_or_default();
    let mut offer = |new: &str, likelihood: f32| {
        out.add(
            node.span.clone(),
            &format!("\"{new}\""),
            Some(slot),
            None,
            ("constant", 1, likelihood),
        )
    };
    for (old, new) in CONVERSIONS.iter().filter(|it| text.contains(it.0)) {
        offer(&text.replace(old, new), 0.2);
    }
    let (core, ending) = (text.trim_end_matches("\\n"), text.ends_with("\\n"));
    if callee.contains("scanf") {
        return offer(core.trim_end(), 0.5);
    }
    offer(
        &if ending {
            core.into()
        } else {
            format!("{text}\\n")
        },
        0.3,
    );
    offer(
        &if text.ends_with(' ') {
            text.trim_end().into()
        } else {
            format!("{text} ")
        },
        0.25,
    );
    offer(text.trim_start_matches("\\n").trim_start(), 0.3);
    let margin = text.len() - text.trim_start_matches("\\n").len();
    let own = core.get(margin..).unwrap_or_default();
    let mut wordings = Vec::from_iter(
        context
            .expected
            .iter()
            .filter_map(|line| wording(own, line)),
    );
    wordings.sort();
    wordings.dedup();
    let alike = |it: &String| {
        strsim::normalized_levenshtein(&own.to_lowercase(), &it.to_lowercase()) as f32
    };
    wordings.sort_by(|one, other| alike(other).total_cmp(&alike(one)));
    for wording in wordings
        .iter()
        .take(MOST_WORDINGS)
        .filter(|_| !own.is_empty())
    {
        offer(
            &[&text[..margin], wording, &text[core.len().max(margin)..]].concat(),
            0.2 + 0.8 * alike(wording),
        );
    }
}

/// What is between the quotes of one short literal.
fn content(slot: &Slot) -> Option<&str> {
    let text = slot.node.text.strip_prefix('"')?.strip_suffix('"')?;
    (text.len() <= MOST_BYTES && !text.contains(['"', '\n'])).then_some(text)
}

/// The format that prints `line`, with the conversions of `own` in the places of its numbers.
fn wording(own: &str, line: &str) -> Option<String> {
    let conversions = Vec::from_iter(CONVERSION.captures_iter(own));
    let escaped = line
        .replace('\\', "\\\\")
        .replace('"', "\\\"")
        .replace('%', "%%");
    if conversions.is_empty() {
        return Some(escaped);
    }
    let is_numeric = |it: &Captures| !matches!(&it[2], "s" | "c");
    let fits =
        NUMBER.find_iter(line).count() == conversions.len() && conversions.iter().all(is_numeric);
    let mut conversions = conversions.iter();
    let converted = NUMBER.replace_all(&escaped, |number: &Captures| match conversions.next() {
        Some(it) if &it[2] == "f" => {
            format!("%.{}{}f", number.get(1).map_or(0, |it| it.len()), &it[1])
        }
        other => other.map_or(String::new(), |it| it[0].to_owned()),
    });
    fits.then(|| converted.into())
}
