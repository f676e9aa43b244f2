//! New conditions, built from the components of a site.

use std::collections::BTreeSet;

use regraft_core::source::Seen;
use regraft_core::syntax::{Expression, Kind, Role};
use regraft_core::text::{has_word, words};

use super::components::{Component, Components, Origin};
use super::index::FileIndex;
use super::knowledge::Knowledge;
use super::names::similarity;
use super::scores::{factor, shortlist};
use super::slots::Slot;
use super::types::*;
use super::{classes, library, members};
use crate::code::{Code, Spelling};

const FALSY: &str = "None False 0 0.0 '' b'' [] () {} set()";
const MAX_CONDITIONS: usize = 180;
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

pub(super) fn at<'a>(
    site: &Knowledge<'a>,
    slots: &[Slot<'a>],
    components: &Components,
) -> Vec<Condition> {
    let mut builder = Builder {
        site,
        slots,
        components,
        found: Vec::new(),
    };
    let subjects = Vec::from_iter(components.values_but("self").take(SUBJECTS));
    for (rank, subject) in subjects.iter().enumerate() {
        builder.test_alone(subject);
        builder.test_class(subject);
        builder.test_against_constants(subject);
        for other in subjects.iter().take(PAIRED).skip(rank + 1) {
            builder.compare(subject, other);
        }
    }
    let classes = classes::tested(site);
    for subject in subjects.iter().take(PAIRED) {
        builder.test_files_classes(subject, &classes);
        builder.test_members(subject);
    }
    builder.test_bounds_and_membership(&subjects);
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
    let &[one, other] = PAIRS.iter().find(|pair| pair.contains(&operator))?;
    Some(if operator == one { other } else { one })
}

/// The negation of a condition, as people write it.
pub(crate) fn negation(node: &Expression) -> Code {
    let flipped = || Some(node.edited([(node.symbols[0].clone(), opposite(node.infix()?.1)?)]));
    match node.kind {
        Kind::Compare => flipped(),
        _ => node.negated().map(Expression::code),
    }
    .unwrap_or_else(|| node.code().not())
}

struct Builder<'s, 'a> {
    site: &'s Knowledge<'a>,
    slots: &'s [Slot<'a>],
    components: &'s Components,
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

    /// A comparison with a literal.
    fn add_bound(&mut self, left: &Code, usual: &str, bound: &str, likelihood: f32) {
        self.add_comparison(left, usual, &Code::atom(bound), likelihood);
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
        // Further off, only what is about a variable of this statement.
        let variables = self
            .slots
            .iter()
            .map(|it| it.node)
            .filter(|it| it.is_variable());
        for variable in variables.take(PAIRED).filter_map(FileIndex::word) {
            let tests = site.files[0].nodes_near(variable).filter(|it| {
                let is_test = it.role == Role::Test || it.kind == Kind::Compare;
                is_test
                    && it.is_one_line()
                    && has_word(it.text(), variable)
                    && site.has_names_of(it)
            });
            let tests = tests
                .take(SUBJECTS)
                .map(|it| ([it.code(), negation(it)], 0.1));
            self.found.extend(tests);
        }
    }

    /// A factor for testing whether `subject` is in some unusual state, from whether the tests
    /// showed it in that state. `unseen` is the factor if none did.
    fn evidence(
        &self,
        subject: &Component,
        unseen: f32,
        is_unusual: impl Fn(&Seen) -> bool,
    ) -> f32 {
        match self
            .site
            .sightings
            .seen_apart(subject.text())
            .map(|seen| seen.map(&is_unusual))
        {
            [Some(true), Some(false)] => 3.0,
            [Some(true), _] => 1.5,
            [Some(false), Some(true)] => 0.7,
            [Some(false), _] => unseen,
            [None, _] => 1.0,
        }
    }

    /// Whether the statement would raise an exception if the subject were `None` or empty.
    fn is_opened(&self, subject: &Component) -> bool {
        let opens = |node: &Expression| {
            matches!(node.role, Role::Receiver | Role::Container | Role::Iterable)
        };
        (self.slots.iter()).any(|slot| opens(slot.node) && slot.node.text() == subject.text())
    }

    fn test_alone(&mut self, subject: &Component) {
        let Component { code, kind, .. } = subject;
        let near = subject.nearness.min(1.0) * factor(!self.is_opened(subject), 0.7);
        let has_value =
            |seen: &Seen, values| seen.values.iter().any(|it| library::lists(values, it));
        let is_none = |seen: &Seen| seen.types.contains("NoneType");

        let falsy = self.evidence(subject, 0.15, |seen| {
            is_none(seen) || has_value(seen, FALSY)
        });
        self.add(
            code.clone(),
            near * falsy * factor(kind.chance(NUMBER) > 0.9, 0.4),
        );

        let none = self.evidence(subject, 0.06, is_none);
        let is_optional = kind.may_be(NONE.or(OBJECT).or(UNKNOWN));
        // A variable may yet be `None` though its uses say otherwise, but not a sum or a length.
        let none = none * factor(!is_optional && subject.origin == Origin::Phrase, 0.1);
        let likelihood = near * none * factor(!is_optional, 0.15);
        self.add_bound(code, "is not", "None", likelihood);

        let number = near * kind.chance(NUMBER);
        let zero = self.evidence(subject, 0.3, |seen| has_value(seen, "0 0.0"));
        let negative = self.evidence(subject, 0.3, |seen| {
            seen.values.iter().any(|it| it.starts_with('-'))
        });
        let one = self.evidence(subject, 0.3, |seen| has_value(seen, "1"));
        let bounds = [
            ("!=", "0", 0.6 * zero),
            (">", "0", 0.6 * zero.max(negative)),
            (">=", "0", 0.45 * negative),
            (">", "1", 0.2 * one),
            ("!=", "1", 0.15 * one),
            ("!=", "-1", 0.08 * negative),
        ];
        for (operator, bound, likelihood) in bounds {
            self.add_bound(code, operator, bound, number * likelihood);
        }
        let (length, sized) = (code.passed_to("len"), near * kind.chance(SIZED));
        let bounds = [
            (">", "1", 0.25),
            ("!=", "1", 0.15),
            (">=", "2", 0.12),
            ("==", "2", 0.06),
            (">", "2", 0.05),
        ];
        for (operator, bound, likelihood) in bounds {
            self.add_bound(&length, operator, bound, sized * likelihood);
        }
    }

    fn test_class(&mut self, subject: &Component) {
        let site = self.site;
        let seen = BTreeSet::from_iter(site.sightings.seen_classes(subject.text()));
        let classes = match seen.len() {
            0 if subject.kind.is_known() && !subject.kind.may_be(SIZED.or(OBJECT)) => Vec::new(),
            0 => vec![("str", 0.08), ("list", 0.03), ("dict", 0.03), ("int", 0.03)],
            1 => Vec::new(),
            _ => seen.iter().map(|&class| (class, 0.5)).collect(),
        };
        // A binary method is often given an object of another class.
        let own = site.class_scope().filter(|_| subject.text() == "other");
        let own = own.map(|it| (it.name.as_str(), 0.8));
        let classes = classes.into_iter().chain(own);
        for (class, likelihood) in
            classes.filter_map(|it| Some((classes::spelling(site, it.0)?, it.1)))
        {
            let test = Code::atom("isinstance").call(&[&subject.code, &class]);
            self.add(test, subject.nearness * likelihood);
        }
        let attributes = self
            .slots
            .iter()
            .map(|slot| slot.node)
            .filter(|it| it.kind == Kind::Attribute);
        for attribute in attributes.filter(|it| it.children[0].text() == subject.text()) {
            let name = site.literal(&format!("'{}'", attribute.symbol()));
            let likelihood = if seen.len() > 1 { 0.4 } else { 0.06 };
            self.add(
                Code::atom("hasattr").call(&[&subject.code, &name]),
                likelihood,
            );
        }
    }

    fn test_files_classes(&mut self, subject: &Component, classes: &[(Code, f32)]) {
        // A value of one built-in type needs no such test.
        let is_varied = !subject.kind.is_known() || subject.kind.may_be(OBJECT);
        let near = subject.nearness.min(1.0)
            * factor(!is_varied, 0.1)
            * factor(!self.is_opened(subject), 0.6);
        for (class, score) in classes.iter().take(PAIRED) {
            let test = Code::atom("isinstance").call(&[&subject.code, class]);
            self.add(test, 0.3 * near * score);
        }
    }

    /// An object's flags, and how a string begins and ends.
    fn test_members(&mut self, subject: &Component) {
        let (site, near) = (self.site, subject.nearness.min(1.0));
        let members = members::of(site, subject.text(), "").into_iter();
        let flags = members.filter_map(|(name, member)| {
            let likelihood = member.likelihood * factor(!site.hints.has(name.as_bytes()), 0.6);
            match member.is_method {
                false => Some((subject.code.dot(name), likelihood)),
                true => name
                    .starts_with("is")
                    .then(|| (subject.code.method(name, &[]), likelihood)),
            }
        });
        for (flag, score) in shortlist(flags, 5) {
            self.add(flag, 0.25 * near * score);
        }
        let strings = self
            .components
            .of(Origin::Constant)
            .filter(|it| it.kind == STR && it.text().len() > 2);
        for string in strings.take(3) {
            let likelihood = 0.15 * near * string.nearness * subject.kind.chance(STR);
            for method in ["startswith", "endswith"] {
                let test = subject.code.method(method, &[&string.code]);
                self.found.push(([test.not(), test], likelihood));
            }
        }
    }

    fn test_against_constants(&mut self, subject: &Component) {
        let constants = self
            .components
            .of(Origin::Constant)
            .filter(|it| it.kind.may_be(TEXT.or(NUMBER)));
        for constant in constants.take(PAIRED) {
            let is_seen = |seen: &Seen| {
                seen.values
                    .iter()
                    .any(|it| self.site.literal(it) == constant.code)
            };
            let fit = subject.kind.chance(constant.kind) * self.evidence(subject, 0.3, is_seen);
            self.add_comparison(
                &subject.code,
                "!=",
                &constant.code,
                0.25 * fit * subject.nearness * constant.nearness,
            );
        }
    }

    fn compare(&mut self, one: &Component, other: &Component) {
        if are_nested(one, other) {
            return;
        }
        let near = (one.nearness * other.nearness).min(1.0);
        let alike = 1.0 + similarity(one.text(), other.text());
        let equal = one.kind.chance(other.kind);
        let ordered = one.kind.chance(NUMBER).min(other.kind.chance(NUMBER));
        for (operator, fit) in [("!=", equal), ("<", ordered), ("<=", ordered)] {
            self.add_comparison(&one.code, operator, &other.code, 0.2 * near * alike * fit);
        }
    }

    fn test_bounds_and_membership(&mut self, subjects: &[&Component]) {
        let site = self.site;
        // A subscript is evidence that its index belongs to its container.
        for (statement, distance) in site.nearby().filter(|(_, distance)| *distance <= 2) {
            for node in statement.nodes().filter(|it| it.kind == Kind::Subscript) {
                let [container, index] = [0, 1].map(|child| &node.children[child]);
                let is_known =
                    |part: &Expression| self.components.iter().any(|it| it.text() == part.text());
                if is_known(container) && is_known(index) {
                    let (near, kind) = (factor(distance > 0, 0.6), site.type_of(container));
                    let (container, length) = (container.code(), container.code().passed_to("len"));
                    self.add_comparison(&index.code(), "in", &container, near * kind.chance(DICT));
                    let is_position =
                        site.type_of(index).chance(INT) * factor(index.is_literal(), 0.2);
                    self.add_comparison(
                        &index.code(),
                        "<",
                        &length,
                        near * is_position * kind.chance(SEQUENCE),
                    );
                }
            }
        }
        let strings = self
            .components
            .of(Origin::Constant)
            .filter(|it| it.kind == STR)
            .take(4);
        let items = Vec::from_iter(self.components.values().take(PAIRED).chain(strings));
        for container in subjects {
            for item in items.iter().filter(|it| !are_nested(it, container)) {
                // What the statement itself names is the likeliest to be looked for.
                let is_own = self.slots.iter().any(|it| it.node.text() == item.text());
                let near =
                    container.nearness.min(1.0) * if is_own { 1.2 } else { 0.6 * item.nearness };
                let holders = if item.kind == STR { SIZED } else { COLLECTION };
                // A class of the project may be a container too.
                let holds = container
                    .kind
                    .chance(holders)
                    .max(0.3 * container.kind.chance(OBJECT));
                let hashable = factor(item.kind.chance(MUTABLE) > 0.6, 0.1);
                self.add_comparison(
                    &item.code,
                    "not in",
                    &container.code,
                    0.4 * near * holds * hashable,
                );
                let bounded = item.kind.chance(INT) * container.kind.chance(SEQUENCE);
                self.add_comparison(
                    &item.code,
                    "<",
                    &container.code.passed_to("len"),
                    0.2 * near * bounded,
                );
            }
        }
    }
}

/// Whether one is the other or a part of it, as in `xs` and `len(xs)`.
fn are_nested(one: &Component, other: &Component) -> bool {
    let holds = |whole: &Component, part: &Component| {
        let [whole, part] = [whole, part].map(|it| Vec::from_iter(words(it.text())));
        !part.is_empty() && whole.windows(part.len()).any(|run| run == part)
    };
    holds(one, other) || holds(other, one)
}
