//! The chance that each statement is the one to mend, from the spectrum, tracebacks and structure.

use std::collections::{BTreeMap, HashMap};

use regraft_core::coverage::{LineSet, Location};
use regraft_core::source::{Level, Program, SourceFile, StatementKind, Structure};
use regraft_core::text::identifiers;
use regraft_core::weights::Weights;

use crate::Ranking;

/// What is left of a statement's chance if it runs only at import, where no test tells against it.
const AT_IMPORT: f64 = 0.2;
/// The least that a statement gets of the chance of: one that it controls; one that uses a name
/// which it defines at import; and the likeliest in its function.
const OF_CONTROLLED: f64 = 0.7;
const OF_USER: f64 = 0.2;
const OF_NEIGHBOUR: f64 = 0.15;
/// What tracebacks add, where the spectrum gives 1 in all: to the statement that raised, to those
/// that ran in its function, and to the calls that led there.
const RAISED: f64 = 0.4;
const NEAR_RAISE: f64 = 0.3;
const CALLS: f64 = 0.2;

/// The chances, by file and statement or, in a file without a structure, by file and line.
type Chances = BTreeMap<(usize, usize), f64>;

/// The chance that an edit at each point mends the failing tests, or None if none has any. Each
/// line of a statement has its chance. `ranking` has Ochiai's scores.
pub(crate) fn suspects(
    program: &Program,
    ranking: &Ranking,
    at_import: &LineSet,
    tracebacks: &[&[Location]],
) -> Option<Weights> {
    // A file that has no point holds no suspect.
    let nothing = Structure::default();
    let has_points = |file| {
        [Level::Statement, Level::Line]
            .iter()
            .any(|&it| !program.points_of(file, it).is_empty())
    };
    let structure = |file| {
        if has_points(file) {
            program.structure(file)
        } else {
            Some(&nothing)
        }
    };
    let structures = &Vec::from_iter((0..program.files().len()).map(structure));
    let code = Code {
        files: program.files(),
        structures,
    };
    let mut chances = code.spectral(ranking, at_import);
    code.spread_in_functions(&mut chances);
    normalise(&mut chances);
    for frames in tracebacks {
        code.blame(&mut chances, frames, 1.0 / tracebacks.len() as f64);
    }
    code.spread_to_definitions(&mut chances);
    normalise(&mut chances);
    let mut by_line = Chances::new();
    for (&(file, number), chance) in &chances {
        let lines =
            structures[file].map_or(number as u32..=number as u32, |it| it.own_lines(number));
        for line in lines {
            *by_line.entry((file, line as usize)).or_default() += chance;
        }
    }
    let weights = program.points().iter().map(|point| match point.statement {
        Some(statement) => chances.get(&(point.file, statement)),
        None => by_line.get(&(point.file, point.first_line as usize)),
    });
    Weights::new(weights.map(|it| it.copied().unwrap_or(0.0)).collect()).ok()
}

fn normalise(chances: &mut Chances) {
    let total: f64 = chances.values().sum();
    chances.values_mut().for_each(|chance| *chance /= total);
}

fn raise(chances: &mut Chances, place: (usize, usize), least: f64) {
    chances.entry(place).and_modify(|it| *it = it.max(least));
}

struct Code<'a> {
    files: &'a [SourceFile],
    structures: &'a [Option<&'a Structure>],
}

impl Code<'_> {
    fn place(&self, Location { file, line }: Location) -> Option<(usize, usize)> {
        match self.structures.get(file)? {
            Some(structure) => Some((file, structure.at(line)?)),
            None => Some((file, line as usize)),
        }
    }

    /// A squared score is the share of a line's tests that fail, if all the failing ones run it.
    fn spectral(&self, ranking: &Ranking, at_import: &LineSet) -> Chances {
        let mut chances = Chances::new();
        for entry in ranking.entries() {
            let discount = if at_import.contains(entry.location) {
                AT_IMPORT
            } else {
                1.0
            };
            let Location { file, line } = entry.location;
            let numbers = match &self.structures[file] {
                Some(structure) => structure.all_at(line),
                None => line as usize..line as usize + 1,
            };
            for number in numbers {
                let chance = chances.entry((file, number)).or_default();
                *chance = chance.max(entry.score * entry.score * discount);
            }
        }
        chances
    }

    /// A branch that only failing tests take is as often taken wrongly as it is wrong.
    fn spread_in_functions(&self, chances: &mut Chances) {
        let mut likeliest = Chances::new();
        let places = Vec::from_iter(chances.keys().copied());
        let nodes = places.iter().filter_map(|&(file, number)| {
            let nodes = self.structures[file]?.statements();
            Some((file, number, nodes[number].parent?, nodes[number].function?))
        });
        for (file, number, parent, function) in nodes.clone().rev() {
            let chance = chances[&(file, number)];
            let best = likeliest.entry((file, function)).or_default();
            *best = best.max(chance);
            // The parent may be the `def`, whose defaults and decorators can be wrong.
            let share = if parent == function {
                OF_USER
            } else {
                OF_CONTROLLED
            };
            raise(chances, (file, parent), share * chance);
        }
        for (file, number, _, function) in nodes {
            raise(
                chances,
                (file, number),
                OF_NEIGHBOUR * likeliest[&(file, function)],
            );
        }
    }

    fn blame(&self, chances: &mut Chances, frames: &[Location], share: f64) {
        let frames = Vec::from_iter(frames.iter().filter_map(|&frame| self.place(frame)));
        let Some((&(file, raised), calls)) = frames.split_first() else {
            return;
        };
        *chances.entry((file, raised)).or_default() += share * RAISED;
        let calls = Vec::from_iter(calls.iter().copied().zip(1..));
        let near = match &self.structures[file] {
            Some(structure) => {
                let function = |number: usize| structure.statements()[number].function;
                let ran = chances.range((file, 0)..(file + 1, 0)).map(|(it, _)| it.1);
                Vec::from_iter(ran.filter(|&it| function(it) == function(raised)))
            }
            // Python finds bad syntax at the fault or some lines after it.
            None => Vec::from_iter(1..=self.files[file].bytes.split(|&it| it == b'\n').count()),
        };
        let near = Vec::from_iter(
            near.into_iter()
                .map(|it| ((file, it), 1 + it.abs_diff(raised))),
        );
        for (places, mass) in [(calls, CALLS), (near, NEAR_RAISE)] {
            let total: f64 = places.iter().map(|&(_, far)| 1.0 / far as f64).sum();
            for (place, far) in places {
                *chances.entry(place).or_default() += share * mass / (far as f64 * total);
            }
        }
    }

    /// Every test runs a module's constants, so they can only be judged by the code that uses them.
    fn spread_to_definitions(&self, chances: &mut Chances) {
        let mut users: HashMap<&[u8], f64> = HashMap::new();
        let mut definitions = Vec::new();
        for (file, structure) in self.structures.iter().enumerate() {
            let Some(structure) = structure else { continue };
            for (&(_, number), &chance) in chances.range((file, 0)..(file + 1, 0)) {
                let node = &structure.statements()[number];
                for (name, _) in identifiers(&self.files[file].bytes[structure.own_span(number)]) {
                    let best = users.entry(name).or_default();
                    *best = best.max(chance);
                }
                let is_named = node.kind.is_definition() || node.kind == StatementKind::Import;
                if node.function.is_none() && !is_named && !node.kind.is_jump() {
                    definitions.extend(node.names.iter().map(|name| ((file, number), name)));
                }
            }
        }
        for (place, name) in definitions {
            let user = users.get(name.as_bytes()).copied().unwrap_or(0.0);
            raise(chances, place, OF_USER * user);
        }
    }
}
