//! The classes that a statement could name, as its file spells them.

use regraft_core::syntax::{Expression, Kind, Role};

use super::knowledge::Knowledge;
use crate::code::{Code, Spelling};

/// A class by its own name, if that is bound here, or as the file writes it: `errors.TooLong`.
pub(crate) fn spelling(site: &Knowledge, class: &str) -> Option<Code> {
    let is_it = |it: &&Expression| it.kind == Kind::Attribute && it.symbol() == class;
    let mut uses = site.files[0].nodes_near(class).filter(is_it);
    match site.has_name(class) {
        true => Some(Code::atom(class)),
        false => uses.find(|it| site.has_names_of(it)).map(Spelling::code),
    }
}

/// Those that the file tests for with `isinstance`, scored by nearness and by the tests' words.
pub(crate) fn tested(site: &Knowledge) -> Vec<(Code, f32)> {
    let classes = |node: &'_ Expression| match node.arguments() {
        [_, class] if node.name() == "isinstance" && class.kind == Kind::Tuple => {
            Vec::from_iter(std::iter::once(class).chain(&class.children).cloned())
        }
        [_, class] if node.name() == "isinstance" => vec![class.clone()],
        _ => Vec::new(),
    };
    let mut found = near(
        site,
        site.files[0].mentions("isinstance").iter().copied(),
        classes,
    );
    let hinted = site.hints.terms.iter().filter(|it| is_class_name(it));
    found.extend(hinted.filter_map(|it| Some((spelling(site, it)?, 0.6))));
    distinct(found)
}

/// The exceptions that the failing tests raise or expect, and those that the file catches or raises.
pub(crate) fn exceptions(site: &Knowledge, hinted: &[String]) -> Vec<(Code, f32)> {
    let classes = |node: &'_ Expression| {
        let is_named = |it: &&Expression| it.is_place() && is_class_name(it.name());
        let is_error = node.role == Role::Callee
            && ["Error", "Exception"]
                .iter()
                .any(|it| node.name().ends_with(it));
        let own =
            (node.role == Role::Caught || is_error).then(|| node.walk().filter(is_named).cloned());
        Vec::from_iter(own.into_iter().flatten())
    };
    let mut found = near(site, 0..site.module.statements.len(), classes);
    found.iter_mut().for_each(|it| it.1 *= 0.4);
    found.extend(
        hinted
            .iter()
            .filter_map(|it| Some((spelling(site, it)?, 1.0))),
    );
    distinct(found)
}

fn is_class_name(name: &str) -> bool {
    name.starts_with(char::is_uppercase) && name.contains(char::is_lowercase)
}

/// What `pick` finds in those of some statements that are nearest to the site.
fn near(
    site: &Knowledge,
    statements: impl Iterator<Item = usize>,
    pick: impl Fn(&Expression) -> Vec<Expression>,
) -> Vec<(Code, f32)> {
    const REACH: usize = 300;
    let statements = statements.filter(|it| it.abs_diff(site.index) < REACH);
    let found = statements.flat_map(|index| {
        let picked = site.module.statements[index].nodes().flat_map(&pick);
        let usable = picked.filter(|it| it.is_one_line() && site.has_names_of(it));
        let nearness = 0.25 + 0.5 / (1.0 + index.abs_diff(site.index) as f32 / 10.0);
        usable.map(move |it| {
            let is_hinted = site.hints.has(it.name().as_bytes());
            (
                Code::atom(it.text()),
                nearness * if is_hinted { 1.3 } else { 1.0 },
            )
        })
    });
    found.collect()
}

/// The best first, and each once.
fn distinct(mut found: Vec<(Code, f32)>) -> Vec<(Code, f32)> {
    found.sort_by(|one, other| {
        one.0
            .text
            .cmp(&other.0.text)
            .then(other.1.total_cmp(&one.1))
    });
    found.dedup_by(|one, other| one.0 == other.0);
    found.sort_by(|one, other| other.1.total_cmp(&one.1));
    found
}
