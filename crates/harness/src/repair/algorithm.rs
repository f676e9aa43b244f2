//! Runs one of the experiments' search algorithms in place of the ordered search.

use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::patch::{Edit, Patch};
use regraft_core::source::{Level, PointOptions, Program};
use regraft_core::weights::Weights;
use regraft_search::{Algorithm, Evaluator, Operator, Sides, Space, minimise, stream_for};

use super::code::points_of;
use super::fix::{Fix, Splice, Step};
use super::lane::Lane;
use super::ranking::consider;
use super::{Context, End, Event, Report};

const OPERATORS: [Operator; 5] = [
    Operator::Delete,
    Operator::Replace,
    Operator::Insert,
    Operator::Move,
    Operator::Swap,
];
/// The levels take turns, each from its start with twice its last budget. The engine remembers its
/// verdicts, so a search soon is where it stopped.
const FIRST_BUDGET: usize = 128;

/// The search of one level.
struct Turn {
    level: Level,
    space: Space,
    /// Each repair starts it again with another random stream.
    restarts: usize,
    /// The evaluations of the present stream that the report has counted.
    counted: usize,
}

pub(super) fn run(
    context: Context,
    algorithm: Algorithm,
    lane: &Lane,
    report: &mut Report,
) -> Result<End> {
    let levels = [Level::Expression, Level::Statement, Level::Line].into_iter();
    let levels = levels.filter(|&level| context.options.has(level));
    let mut searches = Vec::from_iter(levels.filter_map(|level| {
        Some(Turn {
            level,
            space: space(lane, level)?,
            restarts: 0,
            counted: 0,
        })
    }));
    let (engine, mut budget) = (&lane.judge.final_engine()?, FIRST_BUDGET);
    while !searches.is_empty() {
        let mut unfinished = Vec::new();
        for mut turn in searches {
            let (level, restarts, space) = (turn.level, turn.restarts, &turn.space);
            let program = space.program();
            let mut evaluator = Evaluator::new(engine, program, budget);
            let identity = format!("{level}\n{algorithm}\n{}\n{restarts}", context.options.seed);
            let (parameters, mut stream) = (&context.options.parameters, stream_for(&identity));
            let found = algorithm.search(parameters, space, &mut stream, &mut evaluator);
            let log = evaluator.log();
            let fresh = log.get(turn.counted..).unwrap_or_default();
            for edit in fresh.iter().filter_map(|it| it.patch.edits().last()) {
                let Location { file, line } = location(program, edit);
                (context.on_event)(Event::Trying(&program.files()[file].path, line));
            }
            *(report.tried.entry((level, algorithm.to_string()))).or_default() += fresh.len();
            turn.counted += fresh.len();
            let found = found?;
            if let Some(step) = found.steps.last().filter(|step| step.failing == 0) {
                let patch = minimise(&step.patch, program, engine)?;
                if let Some(fix) = tidy_fix(lane, &patch, level, algorithm, program)? {
                    consider(context, lane, fix, report)?;
                }
                if report.repairs.len() >= context.options.patches() {
                    return Ok(End::Settled);
                }
                (turn.restarts, turn.counted) = (restarts + 1, 0);
            }
            let is_complete = algorithm == Algorithm::Exhaustive && log.len() < budget;
            if found.end != regraft_search::End::Exhausted && !is_complete {
                unfinished.push(turn);
            }
        }
        (searches, budget) = (unfinished, budget.saturating_mul(2));
    }
    Ok(End::Exhausted)
}

/// None if no suspect has a point at this level.
fn space(lane: &Lane, level: Level) -> Option<Space> {
    let files = lane.code.program(level).files().to_vec();
    let program = Program::new(files, level, PointOptions::default()).ok()?;
    let mut weights = vec![0.0; program.points().len()];
    for suspect in &lane.agenda.suspects {
        let points = points_of(&program, suspect.file);
        let numbers = match level {
            Level::Line => Vec::from_iter(suspect.lines.clone().map(|line| line as usize - 1)),
            _ => Vec::from_iter(suspect.statement),
        };
        for point in numbers.iter().filter_map(|&number| points.get(number)) {
            weights[point.index()] = suspect.chance / numbers.len() as f64;
        }
    }
    let weights = Weights::new(weights).ok()?;
    let space = Space::new(program.into(), weights, &OPERATORS, Sides::Both).ok()?;
    Some(space.with_observations(lane.code.observations.clone()))
}

fn location(program: &Program, edit: &Edit) -> Location {
    let point = &program.points()[edit.target().index()];
    Location {
        file: point.file,
        line: point.first_line,
    }
}

/// A repair as one step, tidied if it still passes then.
fn tidy_fix(
    lane: &Lane,
    patch: &Patch,
    level: Level,
    algorithm: Algorithm,
    program: &Program,
) -> Result<Option<Fix>> {
    let (files, untidy) = (lane.judge.bench.targets(), patch.apply(program));
    let tidy = patch.apply_tidily(program);
    let passes = lane.judge.passes(tidy.clone())?;
    let edits = patch.edits();
    let is_lost = |edit: &Edit| {
        matches!(edit, Edit::Delete { .. } | Edit::Replace { .. })
            && !edits
                .iter()
                .any(|it| it.ingredient() == Some(edit.target()))
    };
    let step = edits.first().map(|first| Step {
        location: location(program, first),
        level,
        family: algorithm.to_string(),
        drops_behaviour: edits.iter().any(is_lost),
        chance: 1.0 / edits.len() as f64,
        splices: Splice::making(if passes { &tidy } else { &untidy }, files),
    });
    Ok(step.map(|step| Fix::default().then(step, files)))
}
