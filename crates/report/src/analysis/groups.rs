//! Faults that have something in common, and what was measured of them together.

use std::collections::BTreeSet;

use super::compare::{AcrossFaults, Comparison, across_faults, adjust, questions};
use super::{Analysis, MeasuredCell};
use crate::grouping::group_by;

const MANY_FAULTS: usize = 200;

/// A fault's value of a property, after the place of that value among the others.
type Property = fn(&MeasuredCell) -> Option<(usize, String)>;

const PROPERTIES: [(&str, Property); 7] = [
    ("folder", |cell| named(cell.fault.id.split_once('/')?.0)),
    ("operator", |cell| {
        named(&cell.fault.seeding.as_ref()?.operator)
    }),
    ("family", |cell| {
        named(cell.fault.seeding.as_ref()?.family.as_ref()?)
    }),
    ("needs", |cell| named(&cell.fault.seeding.as_ref()?.needs)),
    ("undo", |cell| {
        named(&cell.fault.seeding.as_ref()?.undo_levels())
    }),
    ("failing_tests", |cell| {
        let (place, range) = match cell.planned.failing_tests {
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

/// The faults that have one value of one property.
#[derive(Clone)]
pub(crate) struct FaultGroup<'a> {
    pub(crate) property: &'static str,
    pub(crate) value: String,
    /// The first cell of each fault.
    pub(crate) faults: Vec<&'a MeasuredCell<'a>>,
}

impl<'a> FaultGroup<'a> {
    pub(crate) fn of_all(analysis: &'a Analysis<'a>) -> Self {
        Self {
            property: "all",
            value: String::new(),
            faults: analysis.by_fault().iter().map(|cells| cells[0]).collect(),
        }
    }

    /// Tells the cells of its faults from the others.
    pub(crate) fn membership(&self) -> impl Fn(&MeasuredCell) -> bool + use<'a> {
        // By address, as it is asked of every cell for every group.
        let address = |cell: &MeasuredCell| std::ptr::from_ref(cell.fault).addr();
        let faults = BTreeSet::from_iter(self.faults.iter().map(|it| address(it)));
        move |cell| faults.contains(&address(cell))
    }

    /// The formulas by which its faults were ranked, each with the ranks.
    pub(crate) fn ranks(&self) -> Vec<FormulaRanks<'a>> {
        let known = self.faults.iter().flat_map(|it| &it.fault.localisation);
        let ranks = known.flat_map(|it| it.ranks.iter().map(move |rank| (rank, it.executable)));
        group_by(ranks, |(rank, _)| [&rank.formula])
            .into_iter()
            .map(|ranks| FormulaRanks {
                formula: &ranks[0].0.formula,
                exams: (ranks.iter().map(|(it, lines)| it.average() / *lines as f64)).collect(),
                ranks: ranks.iter().map(|(rank, _)| rank.average()).collect(),
            })
            .collect()
    }
}

/// The groups by each property that tells some faults from others. There are none for one
/// subject's faults that `seed` did not make: those are few, and the tables show them one by one.
pub(crate) fn groups<'a>(analysis: &'a Analysis<'a>) -> Vec<FaultGroup<'a>> {
    let all = FaultGroup::of_all(analysis).faults;
    let mut groups = Vec::new();
    for (property, value_of) in PROPERTIES {
        let mut valued = Vec::from_iter(all.iter().filter_map(|&it| Some((value_of(it)?, it))));
        valued.sort_by(|a, b| a.0.cmp(&b.0));
        for faults in valued.chunk_by(|a, b| a.0 == b.0) {
            // Among very many faults, one for each file or folder would repeat the single faults.
            if faults.len() < all.len() && (faults.len() > 1 || all.len() <= MANY_FAULTS) {
                groups.push(FaultGroup {
                    property,
                    value: faults[0].0.1.clone(),
                    faults: faults.iter().map(|(_, fault)| *fault).collect(),
                });
            }
        }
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
) -> Vec<(FaultGroup<'a>, AcrossFaults<'a>)> {
    let (mut rows, questions) = (Vec::new(), questions(analysis, pairs));
    for group in groups(analysis) {
        let asked = across_faults(&questions, group.membership(), true);
        let differs = |it: &AcrossFaults| it.test.is_some_and(|it| it.positive + it.negative > 0);
        let tested = asked.into_iter().filter(differs);
        rows.extend(tested.map(|it| (group.clone(), it)));
    }
    adjust(
        &mut rows,
        |(group, _)| [group.property],
        |(_, it)| Some((it.test?.p, &mut it.holm)),
    );
    rows
}

/// How well one formula ranks some faults.
pub(crate) struct FormulaRanks<'a> {
    pub(crate) formula: &'a str,
    pub(crate) ranks: Vec<f64>,
    /// Each rank as a share of the executable lines.
    pub(crate) exams: Vec<f64>,
}
