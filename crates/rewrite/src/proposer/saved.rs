//! A new variable and its use: a value is saved before it changes, and the statement gets that.

use std::ops::Range;

use regraft_core::patch::{Edit, Place, Rewrite, Side};
use regraft_core::source::{Level, PointId, StatementKind};
use regraft_core::syntax::{Binding, Expression, Kind, ParsedStatement, Role};

use super::{InFile, Proposal, Proposer, REACH};
use crate::context::Site;
use crate::features::Features;
use crate::rewrites::Rewrites;

/// Those of saving a value before its last change, and before the one before that.
const WEIGHTS: [f64; 2] = [0.003, 0.0015];

struct Saved;

inventory::submit!(&Saved as &dyn Proposer);

impl Proposer for Saved {
    fn name(&self) -> &'static str {
        "saved"
    }

    fn best_case(&self) -> Features {
        Features {
            weight: WEIGHTS[0],
            cost: 3,
            invents_name: true,
            ..Features::new("saved", Level::Expression)
        }
    }

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
        let (Some(file), Some(site)) = (
            InFile::new(rewrites.program(), target),
            rewrites.site(target, Side::Before),
        ) else {
            return Vec::new();
        };
        let earlier = earlier(&site);
        let reads = site.slots.iter().filter(|it| {
            it.is_data && it.inner_names.is_empty() && it.quotes.is_empty() && it.node.is_one_line()
        });
        let mut proposals = Vec::new();
        for node in reads.map(|it| it.node) {
            let Some(name) = new_name(&site, node) else {
                continue;
            };
            let changing = earlier
                .iter()
                .filter(|&&it| changes(&site, it, node) && has_value(&site, it, node));
            for (weight, &number) in WEIGHTS.into_iter().zip(changing) {
                let edits = pair(&site, [file.points[number], Some(target)], node, &name);
                proposals.extend(edits.map(|edits| Proposal {
                    features: Features {
                        weight,
                        ..self.best_case()
                    },
                    ..Proposal::new(Level::Expression, "saved", 1, edits)
                }));
            }
        }
        proposals
    }
}

fn pair(
    site: &Site,
    [saving, using]: [Option<PointId>; 2],
    node: &Expression,
    name: &str,
) -> Option<[Edit; 2]> {
    let Range { start, end } = site.module.bytes_within(site.statement, &node.span);
    let edit = |target: Option<PointId>, place, text: &str| {
        let text = site.module.encode(text)?;
        Some(Edit::Rewrite {
            target: target?,
            rewrite: Rewrite { place, text },
        })
    };
    let assignment = format!("{name} = {}", node.text());
    Some([
        edit(saving, Place::Beside(Side::Before), &assignment)?,
        edit(using, Place::Part { start, end }, name)?,
    ])
}

/// The statements of its function that are sure to have begun before it does, the nearest first.
fn earlier(site: &Site) -> Vec<usize> {
    let all = &site.module.statements;
    let before = |&it: &usize| all[it].previous.or(all[it].parent);
    let chain = std::iter::successors(Some(site.index), before).skip(1);
    let chain = chain.take_while(|&it| Some(it) != site.statement.function);
    let chain = chain.filter(|&it| all[it].kind != StatementKind::Elif);
    Vec::from_iter(chain.take(REACH * usize::from(site.scope().is_function)))
}

/// None unless the node reads a variable, a part of one, or its length.
fn new_name(site: &Site, node: &Expression) -> Option<String> {
    let word = match (node.kind, &node.children[..]) {
        (Kind::Name | Kind::Attribute, _) => node.name(),
        (Kind::Subscript, _) => "item",
        (Kind::Call, [callee, _]) if callee.text() == "len" => "length",
        _ => return None,
    };
    let has_effect = |it: &Expression| {
        it.kind == Kind::Other || it.kind == Kind::Call && it.children[0].text() != "len"
    };
    let name = format!("original_{}", word.trim_start_matches('_'));
    (!node.walk().any(has_effect) && site.binding(&name).is_none()).then_some(name)
}

/// Whether a statement, or what it holds before the site, may give the node another value.
fn changes(site: &Site, number: usize, node: &Expression) -> bool {
    let all = &site.module.statements;
    let holds_site = all[number].nested.contains(&site.index);
    // What comes before the site in an `if` around it has its own turn. A loop comes round again.
    let end = match holds_site && !all[number].kind.is_loop() {
        true => number + 1,
        false => all[number].end,
    };
    // A name that is saved sees a change within its object all the same.
    let is_read = |it: &Expression| node.walk().any(|part| part.text() == it.text());
    let is_held = |it: &Expression| node.walk().skip(1).any(|part| part.text() == it.text());
    let is_changing = |statement: &ParsedStatement| {
        statement.nodes().any(|it| match (it.role, it.kind) {
            (Role::Target, Kind::Subscript) => is_read(it) || is_held(&it.children[0]),
            (Role::Target, _) => is_read(it),
            (Role::Discarded, _) => it.receiver().is_some_and(is_held),
            _ => false,
        })
    };
    let own = all[number..end].iter();
    own.filter(|it| it.scope == site.statement.scope && !it.is_table())
        .any(is_changing)
}

/// Whether each of the node's variables is assigned before a statement.
fn has_value(site: &Site, number: usize, node: &Expression) -> bool {
    let mut names = node.walk().filter(|it| it.kind == Kind::Name);
    names.all(
        |it| match site.module.resolve(it.text(), site.statement.scope) {
            Some((scope, Binding::Variable(first))) => {
                scope != site.statement.scope || first < number
            }
            _ => true,
        },
    )
}
