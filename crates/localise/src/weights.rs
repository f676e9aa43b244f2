//! From suspicious lines to the weights of a program's points.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use regraft_core::coverage::{LineSet, Location};
use regraft_core::source::{Level, Point, Program};
use regraft_core::weights::Weights;

use crate::{Ranking, TieBreak};

type Scores = BTreeMap<Location, f64>;

/// The chance of each point being edited, which falls with its rank. None if none is ranked.
pub fn weights_from_ranks(program: &Program, ranking: &Ranking) -> Option<Weights> {
    let by_rank = ranking
        .entries()
        .iter()
        .map(|it| (it.location, 1.0 / it.rank));
    weights_from_scores(program, &Ranking::new(by_rank.collect(), TieBreak::Max))
}

/// Equal weights for the points whose first line is in `set`, or `None` if there is none.
pub(crate) fn weights_of_set(program: &Program, set: &[Location]) -> Option<Weights> {
    let set: LineSet = set.iter().copied().collect();
    let points = program.points().iter();
    let weights = points.map(|point| f64::from(set.contains(at(point.file, point.first_line))));
    Weights::new(weights.collect()).ok()
}

/// Equal weights for the statements at `lines` and for their own lines, without what is nested.
pub(crate) fn weights_of_statements(program: &Program, lines: &[Location]) -> Option<Weights> {
    let whole = lines.iter().flat_map(|&Location { file, line }| {
        let own = (program.structure(file)).and_then(|it| Some(it.own_lines(it.at(line)?)));
        let own = own.filter(|it| it.contains(&line));
        own.unwrap_or(line..=line).map(move |it| at(file, it))
    });
    let whole: LineSet = whole.collect();
    // A clause such as `except` begins no statement, and stands for the one that it is in.
    let around = |it: &Location| Some((it.file, program.structure(it.file)?.at(it.line)?));
    let around = Vec::from_iter(lines.iter().filter_map(around));
    let weights = program.points().iter().map(|point| {
        let is_around = (point.statement).is_some_and(|it| around.contains(&(point.file, it)));
        f64::from(is_around || whole.contains(at(point.file, point.first_line)))
    });
    Weights::new(weights.collect()).ok()
}

/// Weights that fall with a point's place in the ranking, or `None` if no point has a place.
///
/// The n-th most suspicious point gets `n^-1.25`, and tied points share their places' weight
/// equally. Of 5,000 points, the first ten get 57% of the draws and the last half 2%. Scores
/// would not do as weights: thousands of low ones outweigh a few high ones, and each formula has
/// its own scale.
///
/// A statement has the best score of its lines, without those of the statements nested in it.
/// At line level, an unranked line of a simple statement has that statement's score.
pub(crate) fn weights_from_scores(program: &Program, ranking: &Ranking) -> Option<Weights> {
    let entries = ranking.entries().iter();
    let mut scores: Scores = entries.map(|it| (it.location, it.score)).collect();
    let mut weights = by_place(
        &program.points()[program.points_at(Level::Statement)],
        &scores,
    );
    let lines = &program.points()[program.points_at(Level::Line)];
    if !lines.is_empty() {
        score_continuation_lines(program, &mut scores);
        weights.extend(by_place(lines, &scores));
    }
    Weights::new(weights).ok()
}

fn by_place(points: &[Point], scores: &Scores) -> Vec<f64> {
    let mut scored: Vec<(usize, f64)> = (own_lines(points).enumerate())
        .filter_map(|(index, (point, lines))| Some((index, best_score(scores, point.file, lines)?)))
        .collect();
    scored.sort_by(|one, other| other.1.total_cmp(&one.1));

    let mut weights = vec![0.0; points.len()];
    let mut places = (1..).map(weight_of_place);
    for tied in scored.chunk_by(|one, other| one.1 == other.1) {
        let share = places.by_ref().take(tied.len()).sum::<f64>() / tied.len() as f64;
        tied.iter().for_each(|&(index, _)| weights[index] = share);
    }
    weights
}

/// Each point's weight is the best score of its own lines, as the user has given it.
pub(crate) fn weights_as_given(program: &Program, given: &[(Location, f64)]) -> Option<Weights> {
    let scores = given.iter().copied().collect();
    let weights = own_lines(program.points())
        .map(|(point, lines)| best_score(&scores, point.file, lines).unwrap_or(0.0));
    Weights::new(weights.collect()).ok()
}

/// Unlike `powf`, square roots round alike on every platform, as a seeded search needs.
fn weight_of_place(place: u32) -> f64 {
    let place = f64::from(place);
    1.0 / (place * place.sqrt().sqrt())
}

fn at(file: usize, line: u32) -> Location {
    Location { file, line }
}

/// Each point with its first line, and its others up to where the next point begins.
fn own_lines(points: &[Point]) -> impl Iterator<Item = (&Point, RangeInclusive<u32>)> {
    points.iter().enumerate().map(move |(index, point)| {
        let next = points
            .get(index + 1)
            .filter(|next| (next.file, next.is_line()) == (point.file, point.is_line()));
        let last = next.map_or(point.last_line, |next| next.first_line - 1);
        let last = last.clamp(point.first_line, point.last_line);
        (point, point.first_line..=last)
    })
}

fn best_score(scores: &Scores, file: usize, lines: RangeInclusive<u32>) -> Option<f64> {
    let scores = scores.range(at(file, *lines.start())..=at(file, *lines.end()));
    scores.map(|(_, score)| *score).reduce(f64::max)
}

/// Coverage marks the line on which a statement begins, but the fault may be on any of its lines.
fn score_continuation_lines(program: &Program, scores: &mut Scores) {
    for file in 0..program.files().len() {
        let is_ranked = best_score(scores, file, 0..=u32::MAX).is_some();
        let Some(structure) = is_ranked.then(|| program.structure(file)).flatten() else {
            continue;
        };
        let statements = structure.statements();
        for (number, statement) in statements.iter().enumerate() {
            let (lines, next) = (statement.lines.clone(), statements.get(number + 1));
            let is_simple = next.is_none_or(|next| next.lines.start() > lines.end());
            if is_simple && let Some(score) = best_score(scores, file, lines.clone()) {
                for line in lines {
                    scores.entry(at(file, line)).or_insert(score);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use regraft_core::source::SourceFile;
    use regraft_core::source::{PointId, PointOptions};
    use regraft_languages as _;

    use super::*;

    const SOURCE: &str = "@d\ndef f():\n    # note\n    g(1,\n      2)\n    a; b\n";

    fn program(text: &str, level: Level) -> Program {
        let file = SourceFile {
            path: "m.py".to_owned(),
            bytes: text.into(),
        };
        Program::new(vec![file], level, PointOptions::default()).unwrap()
    }

    fn ranking(scores: impl IntoIterator<Item = (u32, f64)>) -> Ranking {
        let scores = scores.into_iter().map(|(line, score)| (at(0, line), score));
        Ranking::new(scores.collect(), TieBreak::Max)
    }

    #[test]
    fn a_statement_is_in_a_set_if_its_first_line_is() {
        let program = program(SOURCE, Level::Statement);
        let weights = weights_of_set(&program, &[at(0, 5), at(0, 6)]).unwrap();
        assert_eq!(weights, Weights::new(vec![0.0, 0.0, 1.0, 1.0]).unwrap());
        assert_eq!(weights_of_set(&program, &[at(0, 3), at(1, 1)]), None);
    }

    #[test]
    fn a_known_place_is_its_whole_statement_and_nothing_else() {
        for (level, expected) in [(Level::Line, &[3, 4][..]), (Level::Statement, &[1])] {
            let weights = weights_of_statements(&program(SOURCE, level), &[at(0, 4)]).unwrap();
            let targets = Vec::from_iter(weights.targets().iter().map(|it| it.index()));
            assert_eq!(targets, expected);
        }
    }

    #[test]
    fn a_statement_has_the_best_score_of_its_own_lines() {
        let program = program(SOURCE, Level::Statement);
        let weights = weights_from_scores(&program, &ranking([(2, 0.1), (5, 0.9)])).unwrap();
        assert_eq!(weights.targets(), [0, 1].map(PointId::new));
        let ratio = weights.probability(PointId::new(1)) / weights.probability(PointId::new(0));
        assert!((ratio - 2_f64.powf(1.25)).abs() < 1e-12);
        assert_eq!(weights_from_scores(&program, &ranking([])), None);
    }

    #[test]
    fn continuation_lines_share_their_statements_score() {
        let program = program(SOURCE, Level::Line);
        let weights = weights_from_scores(&program, &ranking([(2, 0.1), (4, 0.9)])).unwrap();
        assert_eq!(weights.targets(), [1, 3, 4].map(PointId::new));
        let [first, second] = [3, 4].map(|point| weights.probability(PointId::new(point)));
        assert_eq!(first, second);
    }

    #[test]
    fn thousands_of_low_scores_do_not_drown_the_top() {
        let program = program(&"x\n".repeat(5000), Level::Line);
        let scores = (1..=5000).map(|line| (line, if line <= 10 { 0.6 } else { 0.3 }));
        let weights = weights_from_scores(&program, &ranking(scores)).unwrap();
        let top = 10.0 * weights.probability(PointId::new(0));
        assert!((top - 0.575).abs() < 0.005, "{top}");
        assert_eq!(weights.targets().len(), 5000);
    }
}
