//! What the tests showed at a site. They are samples, so what they lack is unlikely, not impossible.

use regraft_core::source::{Level, Observations, Observed, PointId, Program, Seen};
use regraft_core::text::has_word;

use super::types::{DICT, LIST, OBJECT, SET, Type};

/// How many points on each side may say what an expression is, if a site's own do not.
const WINDOW: usize = 8;

pub(crate) struct Sightings<'a> {
    own: Option<&'a Observed>,
    /// At the statements around it, the nearest first.
    near: Vec<&'a Observed>,
    all: &'a Observations,
}

impl<'a> Sightings<'a> {
    pub(crate) fn at(point: PointId, program: &Program, observations: &'a Observations) -> Self {
        let own = point.index();
        let file = program.points_of(program.point(point).file, Level::Statement);
        let window = own.saturating_sub(WINDOW).max(file.start)..(own + WINDOW + 1).min(file.end);
        let mut near = Vec::from_iter(observations.range(window));
        near.sort_by_key(|(index, _)| index.abs_diff(own));
        Self {
            own: observations.get(&own),
            all: observations,
            near: near.into_iter().map(|(_, observed)| observed).collect(),
        }
    }

    /// Each expression that any test saw at this very statement.
    pub(super) fn texts(&self) -> impl Iterator<Item = &'a String> {
        (self.own.into_iter()).flat_map(|it| it.failing.keys().chain(it.passing.keys()))
    }

    /// The values that only failing tests had in scope, at the statements that use a name.
    pub(crate) fn only_in_failing_tests(&self, name: &str) -> impl Iterator<Item = &'a str> {
        let uses = move |it: &&Observed| {
            !name.is_empty() && it.failing.keys().any(|text| has_word(text, name))
        };
        self.all.values().filter(uses).flat_map(|observed| {
            observed.failing.iter().flat_map(|(text, seen)| {
                let usual = observed.passing.get(text);
                let odd = seen
                    .values
                    .iter()
                    .filter(move |it| usual.is_none_or(|usual| !usual.values.contains(*it)));
                odd.map(String::as_str)
            })
        })
    }

    /// What the failing and the passing tests saw of an expression at this very statement.
    pub(super) fn seen_apart(&self, text: &str) -> [Option<&'a Seen>; 2] {
        self.own.map_or([None; 2], |it| apart(it, text))
    }

    /// What any test saw of it here or, unless it is a name that may mean something else there, nearby.
    pub(super) fn seen(&self, text: &str) -> impl Iterator<Item = &'a Seen> + use<'a> {
        let near = self.near.iter().filter(|_| text.contains(['.', '[', '(']));
        let mut all = self.own.iter().chain(near).map(|it| apart(it, text));
        all.find(|it| *it != [None; 2])
            .into_iter()
            .flatten()
            .flatten()
    }

    pub(crate) fn seen_classes(&self, text: &str) -> impl Iterator<Item = &'a str> + use<'a> {
        self.seen(text)
            .flat_map(|seen| &seen.types)
            .map(String::as_str)
    }

    pub(super) fn seen_type(&self, text: &str) -> Option<Type> {
        let kind = self
            .seen_classes(text)
            .map(Type::of_class)
            .reduce(Type::or)?;
        // A class with the methods of a container is used as one.
        let has =
            |method| kind.may_be(OBJECT) && self.seen(text).any(|it| it.methods.contains(method));
        let imitated = [("keys", DICT), ("append", LIST), ("discard", SET)].into_iter();
        Some(
            imitated
                .filter(|(method, _)| has(*method))
                .fold(kind, |all, (_, it)| all.or(it)),
        )
    }
}

fn apart<'a>(observed: &'a Observed, text: &str) -> [Option<&'a Seen>; 2] {
    [observed.failing.get(text), observed.passing.get(text)]
}
