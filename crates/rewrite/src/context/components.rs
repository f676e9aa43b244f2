//! The variables, constants and small expressions that can be used at a site.

use std::collections::BTreeMap;

use regraft_core::patch::Side;
use regraft_core::syntax::{Binding, Expression, Kind, Role};

use super::facts::MAX_PHRASE_BYTES;
use super::knowledge::{Knowledge, is_constant_name};
use super::scores::{best, factor};
use super::slots::Slot;
use super::types::{BOOL, FLOAT, INT, NONE, STR, Type};
use super::{library, members};
use crate::code::{Code, Spelling};

/// Calls that change nothing, and so can be repeated.
const PURE: &str = "len abs min max int str type get lower upper strip";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Origin {
    /// A variable of this scope or of a function around it.
    Local,
    /// An attribute of `self`.
    Field,
    Global,
    /// A larger expression that the code nearby uses.
    Phrase,
    Constant,
    /// Or a class.
    Function,
}

impl Origin {
    /// The nearest so many are kept.
    fn most_kept(self) -> usize {
        if self == Self::Phrase { 30 } else { 200 }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Component {
    pub(crate) code: Code,
    pub(crate) origin: Origin,
    pub(crate) kind: Type,
    /// How likely it is to be wanted here: 1 if the statement has it already.
    pub(crate) nearness: f32,
}

impl Component {
    pub(crate) fn text(&self) -> &str {
        &self.code.text
    }

    pub(crate) fn scored(&self, score: f32) -> (Code, f32) {
        (self.code.clone(), score)
    }

    /// The cost of writing it, beyond that of a name.
    pub(crate) fn extra_cost(&self) -> u32 {
        u32::from(self.origin == Origin::Phrase)
    }
}

/// Those of one site, the nearest first.
pub(crate) struct Components(Vec<Component>);

impl Components {
    pub(crate) fn iter(&self) -> std::slice::Iter<'_, Component> {
        self.0.iter()
    }

    /// The components that are not functions.
    pub(crate) fn values_and_constants(&self) -> impl Iterator<Item = &Component> + Clone {
        self.iter().filter(|it| it.origin != Origin::Function)
    }

    /// The components that are not literals or functions.
    pub(crate) fn values(&self) -> impl Iterator<Item = &Component> + Clone {
        self.iter()
            .filter(|it| !matches!(it.origin, Origin::Constant | Origin::Function))
    }

    /// Local variables and attributes of `self`.
    pub(crate) fn variables(&self) -> impl Iterator<Item = &Component> + Clone {
        self.iter()
            .filter(|it| matches!(it.origin, Origin::Local | Origin::Field))
    }

    pub(crate) fn values_but(&self, text: &str) -> impl Iterator<Item = &Component> {
        self.values().filter(move |it| it.text() != text)
    }

    pub(crate) fn variables_but(&self, text: &str) -> impl Iterator<Item = &Component> {
        self.variables().filter(move |it| it.text() != text)
    }

    pub(crate) fn constants_but(&self, text: &str) -> impl Iterator<Item = &Component> {
        self.of(Origin::Constant)
            .filter(move |it| it.text() != text)
    }

    /// Any value or constant that could stand in the place of `text`.
    pub(crate) fn other_than(&self, text: &str) -> impl Iterator<Item = &Component> {
        self.values_and_constants()
            .filter(move |it| it.text() != text)
    }

    pub(crate) fn of(&self, origin: Origin) -> impl Iterator<Item = &Component> + Clone {
        self.iter().filter(move |it| it.origin == origin)
    }
}

/// The best `count` by their nearness alone.
pub(crate) fn nearest<'a>(
    choices: impl Iterator<Item = &'a Component>,
    count: usize,
) -> Vec<(&'a Component, f32)> {
    best(choices, count, |it| it.nearness)
}

pub(super) fn at(site: &Knowledge, slots: &[Slot]) -> Components {
    let mut finder = Finder {
        site,
        mentions: BTreeMap::new(),
        found: BTreeMap::new(),
    };
    for (statement, distance) in site.nearby() {
        let small = statement
            .nodes()
            .filter(|it| it.span.len() <= MAX_PHRASE_BYTES && it.is_one_line());
        for node in small {
            let nearest = finder
                .mentions
                .entry(node.text())
                .or_insert((node, distance));
            if distance < nearest.1 {
                *nearest = (node, distance);
            }
        }
    }
    finder.add_names();
    finder.add_fields();
    finder.add_phrases_and_literals();
    finder.add_seen_values(slots);

    let mut components = Vec::from_iter(finder.found.into_values());
    components.sort_by(|one, other| other.nearness.total_cmp(&one.nearness));
    let mut counts = BTreeMap::<Origin, usize>::new();
    components.retain(|it| {
        let count = counts.entry(it.origin).or_default();
        *count += 1;
        *count <= it.origin.most_kept()
    });
    Components(components)
}

struct Finder<'s, 'a> {
    site: &'s Knowledge<'a>,
    /// The nearest use of each small expression, and its distance in statements.
    mentions: BTreeMap<&'a str, (&'a Expression, usize)>,
    found: BTreeMap<String, Component>,
}

impl Finder<'_, '_> {
    fn add(&mut self, code: Code, origin: Origin, kind: Type, nearness: f32) {
        let entry = self.found.entry(code.text.clone());
        let known = entry.or_insert(Component {
            code,
            origin,
            kind,
            nearness,
        });
        known.nearness = known.nearness.max(nearness);
    }

    fn nearness(&self, text: &str, unmentioned: f32) -> f32 {
        let by_distance = |&(_, distance): &(_, usize)| 0.3 + 0.7 / (1.0 + distance as f32 / 3.0);
        self.mentions
            .get(text)
            .map_or(0.0, by_distance)
            .max(unmentioned)
    }

    fn add_variable(&mut self, text: &str, origin: Origin, unmentioned: f32) {
        // A value that is given and never used was probably meant to be.
        let is_unread =
            origin == Origin::Local && self.site.scope().is_function && !self.site.is_read(text);
        let nearness = match text {
            "self" | "cls" => 0.15,
            _ if text.trim_matches('_').is_empty() => return,
            _ if is_unread => 1.5,
            _ => self.nearness(text, unmentioned),
        };
        let is_local =
            self.site.scope().bindings.contains_key(text) && self.site.side == Side::Before;
        let nearness = nearness * factor(is_local && self.site.seems_unbound(text), 0.05);
        self.add(
            Code::atom(text),
            origin,
            self.site.type_of_text(text),
            nearness,
        );
    }

    fn add_names(&mut self) {
        let site = self.site;
        for name in site.inner_names() {
            self.add_variable(name, Origin::Local, 1.0);
        }
        for scope in site.module.visible(site.statement.scope) {
            let is_global = scope == 0 && site.statement.scope != 0;
            let bindings = site.module.scopes[scope].bindings.iter();
            for (name, binding) in bindings.filter(|(name, _)| site.has_name(name)) {
                match binding {
                    Binding::Import if is_constant_name(name) => {
                        self.add_variable(name, Origin::Global, 0.1)
                    }
                    Binding::Import | Binding::Definition(_) => {
                        self.add_variable(name, Origin::Function, 0.2)
                    }
                    _ if name.starts_with("__") => {}
                    _ if is_global => self.add_variable(name, Origin::Global, 0.1),
                    Binding::Parameter => self.add_variable(name, Origin::Local, 0.6),
                    _ => self.add_variable(name, Origin::Local, 0.35),
                }
            }
        }
    }

    fn add_fields(&mut self) {
        if self.site.has_name("self") {
            let members = members::of(self.site, "self", "").into_iter();
            for (name, member) in members.filter(|(_, member)| !member.is_method) {
                self.add_variable(
                    &format!("self.{name}"),
                    Origin::Field,
                    0.35 * member.likelihood,
                );
            }
        }
    }

    fn add_phrases_and_literals(&mut self) {
        let site = self.site;
        for (text, (node, _)) in self.mentions.clone() {
            let nearness = self.nearness(text, 0.0);
            let (origin, share) = if node.is_literal() {
                (Origin::Constant, 0.7)
            } else if self.is_phrase(node) {
                let is_large = node.walk().filter(|it| it.text() != "self").count() > 3;
                (Origin::Phrase, 0.85 * factor(is_large, 0.7))
            } else {
                continue;
            };
            self.add(node.code(), origin, site.type_of(node), share * nearness);
        }
        for (text, kind, nearness) in [
            ("0", INT, 0.7),
            ("1", INT, 0.6),
            ("-1", INT, 0.3),
            ("2", INT, 0.2),
            ("None", NONE, 0.5),
            ("True", BOOL, 0.4),
            ("False", BOOL, 0.4),
        ] {
            self.add(Code::atom(text), Origin::Constant, kind, nearness);
        }
    }

    fn is_phrase(&self, node: &Expression) -> bool {
        let is_pure = |part: &Expression| match part.kind {
            Kind::Name => self.found.contains_key(part.text()) || self.site.has_name(part.text()),
            Kind::Call => library::lists(PURE, part.name()),
            Kind::Attribute | Kind::Subscript | Kind::Slice | Kind::Binary | Kind::Tuple => true,
            _ => part.is_literal(),
        };
        let is_class =
            node.name().starts_with(char::is_uppercase) && !is_constant_name(node.name());
        !matches!(node.kind, Kind::Name | Kind::Slice | Kind::Tuple)
            && !matches!(node.role, Role::Callee | Role::Caught)
            && !is_class
            && node.walk().all(is_pure)
    }

    /// The numbers and strings that the statement's own expressions had in the failing tests.
    fn add_seen_values(&mut self, slots: &[Slot]) {
        let site = self.site;
        let values = slots.iter().flat_map(|slot| {
            let [failing, passing] = site.sightings.seen_apart(slot.node.text());
            let is_usual = move |value| passing.is_none_or(|it| it.values.contains(value));
            failing
                .into_iter()
                .flat_map(|it| &it.values)
                .map(move |it| (it, is_usual(it)))
        });
        for (value, is_usual) in values.filter(|(it, _)| it.is_ascii()) {
            let kind = match value.parse::<f64>() {
                Ok(_) if value.parse::<i64>().is_ok() => INT,
                Ok(number) if number.is_finite() => FLOAT,
                _ if value.starts_with(['\'', '"']) => STR,
                _ => continue,
            };
            self.add(
                site.literal(value),
                Origin::Constant,
                kind,
                if is_usual { 0.1 } else { 0.25 },
            );
        }
    }
}
