//! Code from statements elsewhere that resemble this one, with its names adapted.

mod adapt;

use std::collections::{BTreeMap, BTreeSet};

use adapt::{Donor, MAX_NODES};

use crate::families::prelude::*;

inventory::submit! {
    Family::new("borrowed", &[Rule::Statement(310, replace), Rule::Addition(360, add)])
}

/// A word that more statements of a file have says nothing about any of them.
const MAX_MENTIONS: usize = 300;
const DONORS: usize = 24;

/// Replaces the statement, or a part of it, by the like part of a similar statement.
fn replace(site: &Site, out: &mut Drafts) {
    for (donor, resemblance) in donors(site, site.index) {
        let other = donor.statement;
        if other.kind.is_simple() && site.statement.kind.is_simple() {
            for (text, fit) in donor.adapt_statement(other) {
                let likelihood = 0.4 * resemblance * fit;
                out.restate(site.statement.span.clone(), text, 3, likelihood);
            }
        }
        // The value or condition as a whole.
        let whole = site
            .slots
            .iter()
            .rfind(|it| it.parent.is_none() && it.is_data);
        if let (Some(slot), Some(root)) = (whole, other.roots.last())
            && is_like(other.kind, site.statement.kind)
        {
            for (code, fit) in donor.adapt(root) {
                out.replace(slot, code, 2, resemblance * fit);
            }
        }
        for part in other.nodes().filter(|it| is_worth_borrowing(it)) {
            let slots = site.slots.iter().filter(|it| it.is_data);
            let score = |it: &Slot| overlap(it.node, part) * it.fit(site.type_of(part)).max(0.3);
            let scored = slots.map(|slot| (slot, score(slot)));
            for (slot, score) in shortlist(scored.filter(|(_, score)| *score > 0.15), 2) {
                for (code, fit) in donor.adapt(part) {
                    out.replace(slot, code, 3, resemblance * score * fit);
                }
            }
        }
        // What guards it there.
        let parent = other.parent.map(|it| &donor.file.module.statements[it]);
        let guard = parent.filter(|it| matches!(it.kind, StatementKind::If | StatementKind::Elif));
        if let Some(test) = guard.and_then(ParsedStatement::test) {
            for (code, fit) in donor.adapt(test) {
                let likelihood =
                    0.5 * resemblance * fit * factor(!site.statement.kind.is_simple(), 0.3);
                out.guard(&code, 2, likelihood);
            }
        }
    }
}

/// Adds what goes with a similar statement on this side, or that statement itself.
fn add(site: &Site, out: &mut Drafts) {
    add_companions(site, donors(site, site.index), site.side, out);
    // What follows the previous statement elsewhere goes before this one too.
    if let (Side::Before, Some(previous)) = (site.side, site.statement.previous) {
        add_companions(site, donors(site, previous), Side::After, out);
    }
}

fn add_companions(site: &Site, donors: Vec<(Donor, f32)>, side: Side, out: &mut Drafts) {
    for (donor, resemblance) in donors {
        let statements = &donor.file.module.statements;
        let companion = if side == Side::Before {
            donor.statement.previous
        } else {
            donor.statement.next
        };
        let choices = companion
            .map(|it| (&statements[it], 1.0))
            .into_iter()
            .chain([(donor.statement, 0.2)]);
        for (statement, share) in choices.filter(|(it, _)| site.allows(it.kind)) {
            for (text, fit) in donor.adapt_statement(statement) {
                let is_there = site
                    .nearby()
                    .any(|(it, distance)| distance <= 1 && site.module.text(&it.span) == text);
                out.add(text, 2, share * resemblance * fit * factor(is_there, 0.1));
            }
        }
    }
}

/// The statements that share most words with one of the site's module, rare words above all.
fn donors<'s>(site: &'s Site, index: usize) -> Vec<(Donor<'s>, f32)> {
    let model = &site.module.statements[index];
    let own = words(model.nodes());
    let rarity = |word: &str| {
        1.0 / (site.files[0].mentions(word).len().max(1) as f32)
            .sqrt()
            .sqrt()
    };
    let total: f32 = own.iter().map(|word| rarity(word)).sum();
    let mut shared = BTreeMap::<(usize, usize), f32>::new();
    for word in &own {
        let share = rarity(word) / total;
        for (number, file) in site.files.iter().enumerate() {
            let mentions = Some(file.mentions(word)).filter(|it| it.len() <= MAX_MENTIONS);
            for &statement in mentions.unwrap_or_default() {
                *shared.entry((number, statement)).or_default() += share * factor(number > 0, 0.7);
            }
        }
    }
    shared.remove(&(0, index));
    let scored = shared.into_iter().map(|((number, statement), share)| {
        let file = site.files[number];
        let statement = &file.module.statements[statement];
        // Whatever the names, two assignments to one attribute are about the same thing.
        let attribute =
            |it: &'s ParsedStatement| Some(it.assignment()?.0.symbol()).filter(|it| !it.is_empty());
        let bonus = if attribute(model).is_some() && attribute(statement) == attribute(model) {
            0.3
        } else {
            0.0
        };
        (
            (file, statement),
            (share + bonus) * factor(!is_like(statement.kind, model.kind), 0.5),
        )
    });
    let best = shortlist(scored.filter(|((_, it), _)| !it.is_table()), DONORS).into_iter();
    best.map(|((file, statement), score)| (Donor::new(site, file, statement, model), score))
        .collect()
}

fn is_like(one: StatementKind, other: StatementKind) -> bool {
    let group = |kind| match kind {
        StatementKind::Elif | StatementKind::While => StatementKind::If,
        StatementKind::Class => StatementKind::Function,
        _ if kind.is_inert() => StatementKind::OtherInert,
        _ => kind,
    };
    group(one) == group(other)
}

fn is_worth_borrowing(node: &Expression) -> bool {
    !node.children.is_empty()
        && !matches!(node.role, Role::Target | Role::Callee)
        && !matches!(node.kind, Kind::Keyword | Kind::Starred | Kind::Slice)
        && node.walk().nth(MAX_NODES).is_none()
}

fn words<'a>(nodes: impl Iterator<Item = &'a Expression>) -> BTreeSet<&'a str> {
    nodes.filter_map(FileIndex::word).collect()
}

/// The share of their words that two expressions have in common.
fn overlap(one: &Expression, other: &Expression) -> f32 {
    let (one, other) = (words(one.walk().take(MAX_NODES)), words(other.walk()));
    2.0 * one.intersection(&other).count() as f32 / (one.len() + other.len()).max(1) as f32
}
