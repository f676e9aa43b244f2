//! One more entry in a table, made of the failing tests' words in the style of the others.

use regraft_core::text::words;

use super::prelude::*;
use crate::tokens::content;

inventory::submit!(Family::new("entry", &[Rule::Statement(370, propose)]));

/// The most tables of one statement, and the most keys and values for one.
const TABLES: usize = 6;
const KEYS: usize = 30;
const VALUES: usize = 8;

fn propose(site: &Site, out: &mut Drafts) {
    let is_table = |it: &&Expression| {
        matches!(it.kind, Kind::List | Kind::Tuple | Kind::Set | Kind::Dict)
            && !matches!(it.role, Role::Target | Role::Caught)
            && !it.children.is_empty()
    };
    for table in site.statement.nodes().filter(is_table).take(TABLES) {
        let is_dict = table.kind == Kind::Dict;
        let keys = Vec::from_iter(
            table
                .children
                .iter()
                .filter(|it| !is_dict || it.role == Role::Key),
        );
        // A pair that is only built and passed on is seldom a table.
        let share = factor(keys.len() < 3 && table.role != Role::Operand, 0.4);
        for (key, score) in shortlist(others_like(site, &keys), KEYS) {
            if !is_dict {
                add(site, table, &key, 2, share * score, out);
                continue;
            }
            for (value, fit) in values_for(site, table, &key) {
                add(site, table, &format!("{key}: {value}"), 2, score * fit, out);
            }
        }
    }
}

/// New literals or names that resemble those of a table.
fn others_like(site: &Site, known: &[&Expression]) -> Vec<(String, f32)> {
    let Some(&model) = known.iter().rfind(|it| it.is_literal() || it.is_place()) else {
        return Vec::new();
    };
    let name = site
        .statement
        .assignment()
        .map_or("", |(target, _)| target.name());
    let odd = site
        .sightings
        .only_in_failing_tests(name)
        .map(|it| (it, 1.0));
    let literals = odd.chain(site.hints.literals.iter().map(|it| (it.as_str(), 0.7)));
    let terms = site.hints.terms.iter().map(|it| (it.as_str(), 0.4));
    let cores = Vec::from_iter(
        known
            .iter()
            .filter(|it| it.kind == model.kind)
            .map(|it| core(it)),
    );
    let like = |(text, score): (&str, f32)| Some((recased(text, &cores)?, score));
    let mut all: Vec<(String, f32)> = match model.kind {
        Kind::Number => {
            let numbers = literals.filter(|it| it.0.parse::<f64>().is_ok());
            numbers.map(|(text, score)| (text.into(), score)).collect()
        }
        Kind::String | Kind::Bytes => {
            let strings = literals.filter(|it| it.0.ends_with(['\'', '"']));
            let texts = strings.filter_map(|(it, score)| {
                Some((str::from_utf8(content(it.as_bytes())).ok()?, score))
            });
            let characters = site.hints.marks.iter().map(|it| (it.as_str(), 0.5));
            let (open, close) = model.text().split_once(core(model)).unwrap_or_default();
            let fitting = texts.chain(terms).chain(characters).filter_map(like);
            let fitting = fitting.filter(|it| !close.is_empty() && !it.0.contains(close));
            fitting
                .map(|(text, score)| (format!("{open}{text}{close}"), score))
                .collect()
        }
        Kind::Attribute => {
            let owner = model.children[0].text();
            let members = site.members(owner, "").into_keys().map(|it| (it, 0.15));
            let names = terms.chain(members).filter_map(like);
            names
                .map(|(name, score)| (format!("{owner}.{name}"), score))
                .collect()
        }
        _ => terms
            .filter_map(like)
            .filter(|it| site.has_name(&it.0))
            .collect(),
    };
    all.retain(|(text, _)| known.iter().all(|it| it.text() != text));
    all
}

/// The content of a string, or the last word of a name.
fn core(node: &Expression) -> &str {
    match node.is_place() {
        true => node.name(),
        false => str::from_utf8(content(node.text().as_bytes())).unwrap_or_default(),
    }
}

/// A text in the letter case that all of `models` have. None if it is too unlike them.
pub(super) fn recased(text: &str, models: &[&str]) -> Option<String> {
    let all = |holds: &dyn Fn(&str) -> bool| models.iter().all(|it| holds(it));
    let is_word = |it: &str| words(it).eq([it]);
    let is_capitalised =
        |it: &str| it.starts_with(char::is_uppercase) && it.contains(char::is_lowercase);
    let longest = models.iter().map(|it| it.len()).max()?;
    let fits = !text.is_empty()
        && text.len() <= if longest == 1 { 1 } else { 2 * longest + 8 }
        && (is_word(text) || !all(&is_word))
        && (is_capitalised(text) || !all(&is_capitalised));
    let has_letters =
        models.iter().any(|it| it.contains(char::is_alphabetic)) && !text.contains('\\');
    fits.then(|| match has_letters {
        true if all(&|it| !it.contains(char::is_lowercase)) => text.to_uppercase(),
        true if all(&|it| !it.contains(char::is_uppercase)) => text.to_lowercase(),
        _ => text.into(),
    })
}

fn values_for(site: &Site, table: &Expression, key: &str) -> Vec<(String, f32)> {
    let pairs = table
        .children
        .windows(2)
        .filter(|it| it[0].role == Role::Key && it[1].is_one_line());
    let pairs = Vec::from_iter(pairs.map(|it| (&it[0], &it[1])));
    let key_core = words(key).last().unwrap_or(key);
    let mut all: Vec<(String, f32)> = Vec::new();
    let mut offer = |text: String, score: f32| match all.iter_mut().find(|it| it.0 == text) {
        Some(known) => known.1 += score * (1.0 - known.1),
        None => all.push((text, score)),
    };
    for &(other, value) in pairs.iter().rev().take(200) {
        let alike = similarity(core(other), key_core);
        offer(value.text().into(), 0.1 + 0.6 * alike * alike);
        // A value that spells its key, as in `"XML": Token.XML`.
        for recase in [str::to_owned, str::to_uppercase, str::to_lowercase] {
            let spelt = recase(core(other));
            if words(value.text()).any(|it| it == spelt) {
                offer(value.text().replace(&spelt, &recase(key_core)), 0.4);
            }
        }
    }
    let values = Vec::from_iter(pairs.iter().map(|it| it.1).filter(|it| it.is_literal()));
    for (value, score) in others_like(site, &values) {
        offer(value, 0.4 * score);
    }
    shortlist(all, VALUES)
}

/// At the end, on a line of its own if the last entry has one.
fn add(site: &Site, table: &Expression, entry: &str, cost: u32, likelihood: f32, out: &mut Drafts) {
    let (source, parts) = (&site.module.source, &table.children);
    let first = parts
        .iter()
        .rfind(|it| it.role == Role::Key)
        .or(parts.last());
    let Some((first, last)) = first.zip(parts.last()) else {
        return;
    };
    let line = source[..first.outer.start]
        .rfind('\n')
        .map_or(0, |it| it + 1);
    let separator = match source[line..first.outer.start].trim() {
        "" => [",", site.newline(), &source[line..first.outer.start]].concat(),
        _ => ", ".into(),
    };
    // A comment must stay with its entry.
    let rest = source[last.outer.end..].lines().next().unwrap_or_default();
    let (node, text) = match rest.contains('#') && separator.contains('\n') {
        true => (
            first,
            [entry, &separator, table.slice(&first.outer)].concat(),
        ),
        false => (last, [table.slice(&last.outer), &separator, entry].concat()),
    };
    match site.slots.iter().find(|it| it.node.span == table.span) {
        Some(slot) => out.replace(
            slot,
            table.edited([(node.outer.clone(), text)]),
            cost,
            likelihood,
        ),
        None if site.statement.kind.is_simple() => {
            out.restate(node.outer.clone(), text, cost, likelihood)
        }
        None => {}
    }
}
