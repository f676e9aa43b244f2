//! New conditions, built from the components of a site.

mod alone;
mod paired;

use std::collections::BTreeSet;

use super::{Site, factor, shortlist};

use crate::syntax::{Code, Kind, Node, Role};

const MAX_CONDITIONS: usize = 120;
/// So many of the nearest components are tested alone, and so many in pairs.
const SUBJECTS: usize = 20;
const PAIRED: usize = 10;

/// A test, written both ways.
#[derive(Clone, Debug)]
pub(crate) struct Condition {
    /// True in the ordinary case, as `x is not None` is.
    pub(crate) usual: Code,
    /// Its negation.
    pub(crate) unusual: Code,
    pub(crate) likelihood: f32,
}

impl Condition {
    /// Both ways, for a place that more often wants the usual one, or else the unusual one.
    pub(crate) fn ways(&self, wants_usual: bool) -> [(&Code, f32); 2] {
        [
            (&self.usual, self.likelihood * factor(!wants_usual, 0.5)),
            (&self.unusual, self.likelihood * factor(wants_usual, 0.5)),
        ]
    }
}

pub(super) fn at(site: &Site) -> Vec<Condition> {
    let mut builder = Builder {
        site,
        found: Vec::new(),
    };
    let subjects = Vec::from_iter(
        site.values()
            .filter(|it| it.text() != "self")
            .take(SUBJECTS),
    );
    for (rank, subject) in subjects.iter().enumerate() {
        builder.test_alone(subject);
        builder.test_class(subject);
        builder.test_against_constants(subject);
        for other in subjects.iter().take(PAIRED).skip(rank + 1) {
            builder.compare(subject, other);
        }
    }
    builder.test_bounds_and_membership();
    builder.borrow();

    let mut found = builder.found;
    found.sort_by(|one, other| other.1.total_cmp(&one.1));
    let mut seen = BTreeSet::new();
    found.retain(|([usual, unusual], _)| seen.insert(usual.text.clone().min(unusual.text.clone())));
    let best = shortlist(found, MAX_CONDITIONS).into_iter();
    best.map(|([usual, unusual], likelihood)| Condition {
        usual,
        unusual,
        likelihood: likelihood.min(1.0),
    })
    .collect()
}

/// The comparison that is true when this one is false.
fn opposite(operator: &str) -> Option<&'static str> {
    const PAIRS: [[&str; 2]; 5] = [
        ["==", "!="],
        ["<", ">="],
        [">", "<="],
        ["is", "is not"],
        ["in", "not in"],
    ];
    PAIRS.iter().find_map(|&[a, b]| {
        (operator == a)
            .then_some(b)
            .or((operator == b).then_some(a))
    })
}

/// The negation of a condition, as people write it.
pub(crate) fn negation(node: &Node) -> Code {
    let flipped = || Some(node.edited([(node.symbols[0].clone(), opposite(node.infix()?.1)?)]));
    match node.kind {
        Kind::Compare => flipped(),
        _ => node.negated().map(Node::code),
    }
    .unwrap_or_else(|| node.code().not())
}

struct Builder<'s, 'a> {
    site: &'s Site<'a>,
    found: Vec<([Code; 2], f32)>,
}

impl Builder<'_, '_> {
    fn add(&mut self, usual: Code, likelihood: f32) {
        let unusual = usual.not();
        self.found.push(([usual, unusual], likelihood));
    }

    fn add_comparison(&mut self, left: &Code, usual: &str, right: &Code, likelihood: f32) {
        let ways =
            [usual, opposite(usual).unwrap_or(usual)].map(|operator| left.infix(operator, right));
        self.found.push((ways, likelihood));
    }

    /// The tests that the code nearby makes, where their names are known here.
    fn borrow(&mut self) {
        let site = self.site;
        for (statement, distance) in site.nearby().filter(|(_, distance)| *distance > 0) {
            let tests = statement
                .nodes()
                .filter(|it| it.role == Role::Test || it.kind == Kind::Compare);
            for test in tests.filter(|it| it.is_one_line() && !it.is_literal()) {
                if site.has_names_of(test) {
                    self.found.push((
                        [test.code(), negation(test)],
                        0.1 + 0.3 / (1.0 + distance as f32 / 3.0),
                    ));
                }
            }
        }
    }
}
