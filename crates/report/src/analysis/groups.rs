//! Faults that have something in common, and what was measured of them together.

use std::collections::{BTreeMap, HashSet};

use super::compare::{AcrossFaults, Comparison, SUCCESS_RATE, across_faults, adjust};
use super::{Analysis, Measures, grouped};

/// A fault's value of a property, after the place of that value among the others.
type Property = fn(&Measures) -> Option<(usize, String)>;

const PROPERTIES: [(&str, Property); 7] = [
    ("folder", |cell| named(cell.fault.id.split_once('/')?.0)),
    ("operator", |cell| {
        named(&cell.fault.seeding.as_ref()?.operator)
    }),
    ("family", |cell| {
        named(cell.fault.seeding.as_ref()?.family.as_ref()?)
    }),
    ("needs", |cell| named(&cell.fault.seeding.as_ref()?.needs)),
    ("undo", |cell| named(&undo_levels(cell)?)),
    ("failing_tests", |cell| {
        let (place, range) = match cell.cell.failing_tests {
            ..=1 => (0, "1"),
            2..=5 => (1, "2 to 5"),
            6..=20 => (2, "6 to 20"),
            _ => (3, "over 20"),
        };
        Some((place, range.to_owned()))
    }),
    ("file", |cell| {
        named(&cell.fault.localisation.as_ref()?.lines.first()?.0)
    }),
];

fn named(value: &str) -> Option<(usize, String)> {
    Some((0, value.to_owned()))
}

/// The levels at which a seeded fault can be undone, as `line+statement` or `none`.
pub(crate) fn undo_levels(cell: &Measures) -> Option<String> {
    Some(match &cell.fault.seeding.as_ref()?.undo[..] {
        [] => "none".to_owned(),
        levels => levels.join("+"),
    })
}

/// The faults that have one value of one property.
#[derive(Clone)]
pub(crate) struct Group<'a> {
    pub(crate) property: &'static str,
    pub(crate) value: String,
    /// The first cell of each fault.
    pub(crate) faults: Vec<&'a Measures<'a>>,
}

impl<'a> Group<'a> {
    pub(crate) fn of_all(analysis: &'a Analysis<'a>) -> Self {
        let faults = grouped(&analysis.cells, |cell| &cell.fault.id);
        Self {
            property: "all",
            value: String::new(),
            faults: faults.into_iter().map(|(_, cells)| cells[0]).collect(),
        }
    }

    /// Tells the cells of its faults from the others.
    pub(crate) fn membership(&self) -> impl Fn(&Measures) -> bool + use<'a> {
        let ids: HashSet<&'a String> = self.faults.iter().map(|it| &it.fault.id).collect();
        move |cell| ids.contains(&cell.fault.id)
    }

    /// The formulas by which its faults were ranked, each with the ranks.
    pub(crate) fn scores(&self) -> Vec<Score<'a>> {
        let known = self.faults.iter().flat_map(|it| &it.fault.localisation);
        let ranks = known.flat_map(|it| it.ranks.iter().map(move |rank| (rank, it.executable)));
        let by_formula = grouped(ranks, |(rank, _)| rank.formula.as_str()).into_iter();
        by_formula
            .map(|(formula, ranks)| Score {
                formula,
                exams: (ranks.iter().map(|(it, lines)| it.average() / *lines as f64)).collect(),
                ranks: ranks.iter().map(|(rank, _)| rank.average()).collect(),
            })
            .collect()
    }
}

/// The groups by each property that tells some faults from others. There are none for one
/// subject's faults that `seed` did not make: those are few, and the tables show them one by one.
pub(crate) fn groups<'a>(analysis: &'a Analysis<'a>) -> Vec<Group<'a>> {
    let all = Group::of_all(analysis).faults;
    let mut groups = Vec::new();
    for (property, value_of) in PROPERTIES {
        let mut by_value = BTreeMap::<_, Vec<_>>::new();
        for &fault in &all {
            if let Some(value) = value_of(fault) {
                by_value.entry(value).or_default().push(fault);
            }
        }
        by_value.retain(|_, faults| faults.len() < all.len());
        groups.extend(by_value.into_iter().map(|((_, value), faults)| Group {
            property,
            value,
            faults,
        }));
    }
    let is_batch = all.iter().any(|it| it.fault.seeding.is_some())
        || groups
            .iter()
            .any(|it| it.property == "folder" && it.faults.len() > 1);
    if is_batch { groups } else { Vec::new() }
}

/// The comparisons of success rates within each group. Holm's family is one property.
pub(crate) fn differences<'a>(
    analysis: &'a Analysis<'a>,
    pairs: &'a [Comparison<'a>],
) -> Vec<(Group<'a>, AcrossFaults<'a>)> {
    let mut rows = Vec::new();
    for group in groups(analysis) {
        let holds = group.membership();
        let asked = across_faults(analysis, pairs.iter().filter(|pair| holds(pair.a)));
        let differs = |it: &AcrossFaults| it.test.is_some_and(|it| it.positive + it.negative > 0);
        let tested = (asked.into_iter()).filter(|it| it.measure == SUCCESS_RATE && differs(it));
        rows.extend(tested.map(|it| (group.clone(), it)));
    }
    adjust(
        &mut rows,
        |(group, _)| group.property,
        |(_, it)| Some((it.test?.p, &mut it.holm)),
    );
    rows
}

/// How well one formula ranks some faults.
pub(crate) struct Score<'a> {
    pub(crate) formula: &'a str,
    pub(crate) ranks: Vec<f64>,
    /// Each rank as a share of the executable lines.
    pub(crate) exams: Vec<f64>,
}

impl Score<'_> {
    pub(crate) fn within(&self, top: u32) -> u64 {
        self.ranks
            .iter()
            .filter(|&&rank| rank <= top.into())
            .count() as u64
    }
}
