//! How many failing and passing tests cover each line.

use std::ops::Range;

use regraft_core::coverage::{Coverage, LineSet, Location};

use crate::formula::Tally;
use crate::model::Witnesses;
use crate::{CoverageModel, Formula, Ranking, TieBreak};

/// Coverage joined with the tests' verdicts.
#[derive(Clone, Debug)]
pub struct Spectrum<'a> {
    coverage: &'a Coverage,
    model: CoverageModel,
    passing: Vec<String>,
    all: Tally,
    /// The lines that a failing test covers, in order.
    suspects: Vec<(Location, Tally)>,
}

impl<'a> Spectrum<'a> {
    /// Counts the tests that cover each line, in time proportional to the lines they execute.
    ///
    /// Tests in neither list are ignored. One that `coverage` lacks executes no line of its own.
    pub fn new(
        coverage: &'a Coverage,
        failing: &[String],
        passing: &[String],
        model: CoverageModel,
    ) -> Self {
        let all = Tally {
            failing: failing.len() as u32,
            passing: passing.len() as u32,
        };
        let lengths = file_lengths(coverage, failing);
        let reach: Vec<_> = (lengths.iter().enumerate())
            .map(|(file, &length)| model.reach(coverage.files.get(file), length))
            .collect();
        let [failed, passed] = [failing, passing].map(|ids| count(sets(coverage, ids), &reach));

        let locations = (lengths.iter().enumerate())
            .flat_map(|(file, &length)| (1..=length).map(move |line| Location { file, line }));
        let tallies = locations.map(|location| match model.witnesses(coverage, location) {
            Witnesses::NotNeeded => (location, all),
            Witnesses::Either(..) => {
                let [failing, passing] =
                    [&failed, &passed].map(|counts| counts[location.file][location.line as usize]);
                (location, Tally { failing, passing })
            }
        });
        Self {
            coverage,
            model,
            passing: passing.to_vec(),
            all,
            suspects: tallies.filter(|(_, tally)| tally.failing > 0).collect(),
        }
    }

    /// Ranks the lines that some failing test covers, or those to which the subject gives weights.
    pub fn rank(&self, formula: Formula, ties: TieBreak) -> Ranking {
        if !self.coverage.weights.is_empty() {
            return Ranking::new(self.coverage.weights.clone(), ties);
        }
        let suspects = self.suspects.iter();
        let scores = suspects.map(|&(location, tally)| (location, formula.score(tally, self.all)));
        Ranking::new(scores.collect(), ties)
    }

    /// The passing tests that cover any of `locations`, in the order in which they were given.
    pub fn passing_tests_covering(&self, locations: &[Location]) -> Vec<String> {
        let mut witnesses = LineSet::default();
        for &location in locations {
            match self.model.witnesses(self.coverage, location) {
                Witnesses::NotNeeded => return self.passing.clone(),
                Witnesses::Either(one, other) => {
                    witnesses.insert(one);
                    witnesses.insert(other);
                }
            }
        }
        let covers = |id: &&String| {
            let executed = self.coverage.tests.get(*id);
            executed.is_some_and(|executed| executed.intersects(&witnesses))
        };
        self.passing.iter().filter(covers).cloned().collect()
    }
}

fn sets<'a>(coverage: &'a Coverage, ids: &[String]) -> impl Iterator<Item = &'a LineSet> {
    ids.iter().filter_map(|id| coverage.tests.get(id))
}

/// For each file, the last line that a failing test could cover.
fn file_lengths(coverage: &Coverage, failing: &[String]) -> Vec<u32> {
    let files = coverage.files.iter();
    let mut lengths: Vec<u32> = files
        .map(|file| file.statements.iter().copied().fold(file.lines, u32::max))
        .collect();
    let executed = sets(coverage, failing).chain([&coverage.at_import]);
    for Location { file, line } in executed.flat_map(LineSet::iter) {
        if lengths.len() <= file {
            lengths.resize(file + 1, 0);
        }
        lengths[file] = lengths[file].max(line);
    }
    lengths
}

/// For each file and line, how many of `tests` execute a line that reaches it.
fn count<'a>(tests: impl Iterator<Item = &'a LineSet>, reach: &[Vec<Range<u32>>]) -> Vec<Vec<u32>> {
    let mut counts: Vec<_> = reach.iter().map(|lines| vec![0; lines.len()]).collect();
    for executed in tests {
        // The reaches of neighbours overlap, and a test counts once.
        let mut uncounted = Location { file: 0, line: 0 };
        for Location { file, line } in executed.iter() {
            let Some(lines) = reach.get(file).and_then(|lines| lines.get(line as usize)) else {
                continue;
            };
            if file != uncounted.file {
                uncounted = Location { file, line: 0 };
            }
            for line in lines.start.max(uncounted.line)..lines.end {
                counts[file][line as usize] += 1;
            }
            uncounted.line = uncounted.line.max(lines.end);
        }
    }
    counts
}
