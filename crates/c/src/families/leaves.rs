//! Rewrites that put another variable, member or constant in the place of one.

use super::drafts::Drafts;
use crate::expression::{Expression, Kind, Node, POSTFIX};
use crate::model::Want;
use crate::sites::Slot;
use crate::types::{INT, Type};

/// How many of the file's other named constants are tried, the most alike first.
const MOST_NAMED: usize = 12;

pub(super) fn propose(slot: &Slot, out: &mut Drafts) {
    let (node, ingredients) = (&slot.node, &out.context.ingredients[slot.root]);
    let is_constant = matches!(node.kind, Kind::Constant(_));
    // A 0 may be a null pointer.
    let ty = if node.converted.pointee().is_some() {
        node.converted
    } else {
        node.ty
    };
    let is_target = slot.want == Want::Object && node.ty.is_number();
    if slot.want == Want::Nothing || node.kind == Kind::Text {
        return;
    }
    let share = match node.kind {
        Kind::Variable(_) => 0.7,
        _ if node.is_place() => 0.4,
        Kind::Constant(_) => 0.25,
        _ if node.is_pure() && !node.is_truth() => 0.04,
        _ => return,
    };
    for (value, near) in &ingredients.values {
        let fit = ty.fit(value.ty).max(
            node.ty
                .pointee()
                .map_or(0.5 * node.converted.fit(value.ty), |_| {
                    node.ty.fit(value.ty)
                }),
        );
        let is_assignable = !matches!(value.ty, Type::Array(_)) || slot.site.is_some();
        let likelihood =
            share * near * fit * (0.6 + 0.4 * alike(node, value)) * f32::from(is_assignable);
        out.replace(slot, value.clone(), ("variable", 1, likelihood));
    }
    if let (Kind::Member(_), [base]) = (node.kind, &node.children[..]) {
        let layout = base.ty.layout();
        for field in layout
            .into_iter()
            .flat_map(|it| &out.context.model.fields[it as usize])
        {
            let new = Expression::member(base, field);
            let likelihood = node.ty.fit(field.ty) * (0.05 + 0.45 * alike(node, &new).powi(2));
            out.replace(slot, new, ("attribute", 1, likelihood));
        }
    }
    if is_target || !ty.is_number() {
        return;
    }
    let share = if is_constant { 1.0 } else { 0.4 * share };
    for (constant, near) in &ingredients.constants {
        let is_same_sort = sort(constant) == sort(node) || !is_constant;
        let likelihood =
            share * near * node.ty.fit(constant.ty) * if is_same_sort { 0.4 } else { 0.1 };
        out.replace(slot, constant.clone(), ("constant", 1, likelihood));
    }
    for (value, likelihood) in [(0, 0.4), (1, 0.4), (-1, 0.15), (2, 0.15)] {
        let is_new =
            node.value() != Some(value.into()) && (value >= 0 || !node.converted.is_unsigned());
        out.replace(
            slot,
            Expression::integer(value),
            ("constant", 1, share * likelihood * f32::from(is_new)),
        );
    }
    match sort(node) {
        Sort::Name if is_constant => named(slot, out),
        Sort::Character => characters(slot, out),
        Sort::Number if is_constant => numbers(slot, out),
        _ => {}
    }
}

#[derive(PartialEq)]
enum Sort {
    Name,
    Character,
    Number,
}

fn sort(node: &Expression) -> Sort {
    match node.text.as_bytes()[0] {
        b'\'' => Sort::Character,
        b'0'..=b'9' | b'-' | b'.' => Sort::Number,
        _ => Sort::Name,
    }
}

fn alike(one: &Expression, other: &Expression) -> f32 {
    strsim::normalized_levenshtein(&one.text, &other.text) as f32
}

fn named(slot: &Slot, out: &mut Drafts) {
    let roots = out
        .context
        .model
        .statements
        .values()
        .flat_map(|it| &it.roots);
    let all = roots.flat_map(|it| it.node.nodes());
    let is_peer = |it: &&Node| {
        it.value().is_some()
            && sort(it) == Sort::Name
            && !it.text.contains('(')
            && it.span.start < slot.node.span.start
    };
    let mut peers = Vec::from_iter(all.filter(is_peer));
    peers.sort_by_key(|it| &it.text);
    peers.dedup_by_key(|it| &it.text);
    let mut peers = Vec::from_iter(peers.into_iter().map(|it| (it, alike(&slot.node, it))));
    peers.sort_by(|one, other| other.1.total_cmp(&one.1));
    for (peer, alike) in peers.into_iter().take(MOST_NAMED) {
        out.replace(slot, peer.clone(), ("constant", 1, 0.5 * alike * alike));
    }
}

fn characters(slot: &Slot, out: &mut Drafts) {
    let Some(own) = slot.node.value().and_then(|it| u8::try_from(it).ok()) else {
        return;
    };
    let other_case = if own.is_ascii_alphabetic() {
        own ^ 32
    } else {
        own
    };
    let near = [
        (other_case, 0.5),
        (own.wrapping_add(1), 0.2),
        (own.wrapping_sub(1), 0.2),
    ];
    for (new, likelihood) in near.into_iter().chain(b"\0\n 0".map(|it| (it, 0.15))) {
        let text = match new {
            0 => "'\\0'".into(),
            _ => format!("'{}'", new.escape_ascii()),
        };
        let constant = Expression::new(Kind::Constant(new.into()), INT, &text, POSTFIX, &[]);
        out.replace(
            slot,
            (new == 0 || new == b'\n' || (b' '..=b'~').contains(&new)).then_some(constant),
            ("constant", 1, likelihood),
        );
    }
}

fn numbers(slot: &Slot, out: &mut Drafts) {
    let Some(own) = slot.node.value() else {
        return;
    };
    let near = [
        (own.checked_add(1), 0.7),
        (own.checked_sub(1), 0.7),
        (own.checked_mul(10), 0.2),
        (Some(own / 10), 0.1),
        (own.checked_neg(), 0.1),
        (own.checked_mul(2), 0.1),
        (Some(own / 2), 0.1),
    ];
    let small = (3..=10).map(|it| (Some(it), 0.03));
    for (value, likelihood) in near.into_iter().chain(small) {
        let Some(value) = value
            .and_then(|it| i32::try_from(it).ok())
            .filter(|&it| i64::from(it) != own && it > i32::MIN)
        else {
            continue;
        };
        let new = match slot.node.text.starts_with("0x") && value >= 0 {
            true => Expression::new(
                Kind::Constant(value as u64),
                INT,
                &format!("{value:#x}"),
                POSTFIX,
                &[],
            ),
            false => Expression::integer(value),
        };
        out.replace(slot, new, ("constant", 1, likelihood));
    }
}
