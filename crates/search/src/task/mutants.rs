//! Makes and runs the mutants by which a fault is localised.

use regraft_core::Result;
use regraft_core::coverage::Location;
use regraft_core::patch::{Edit, Patch};
use regraft_core::source::{Level, PointId, PointOptions, Program};
use regraft_engine::{Engine, Suite};
use regraft_localise::{Mutant, MutationMethod, Ranking, TieBreak};
use regraft_rewrite::{Rewrites, forcings};

use super::Task;

/// Only so many statements are mutated, the most suspicious by the spectrum.
const STATEMENTS: usize = 60;
/// Besides being deleted and forced, each gets its likeliest rewrites.
const REWRITES: usize = 8;

/// Ranks the lines of `prior` anew. The result depends on no clock and on no shortcut.
pub fn rank_by_mutants(
    task: &Task,
    method: MutationMethod,
    prior: &Ranking,
    ties: TieBreak,
) -> Result<Ranking> {
    let (baseline, files) = (task.baseline(), task.program().files().to_vec());
    let is_readable = |program: &Program, file| {
        !baseline.test_holders().contains(&file) && program.structure(file).is_some()
    };
    let rewrites = Rewrites::new(
        Program::of_some(
            files,
            Level::Expression,
            PointOptions::default(),
            is_readable,
        )?
        .into(),
    )
    .with_units(task.units()?);
    let program = rewrites.program();
    let points = prior
        .entries()
        .iter()
        .flat_map(|it| statements_at(program, it.location));
    let edits = points.take(STATEMENTS).flat_map(|(location, target)| {
        let mut edits = forcings(&rewrites, target);
        if method != MutationMethod::Switching {
            edits.push(Edit::Delete { target });
            edits.extend(
                rewrites
                    .candidates(target)
                    .iter()
                    .take(REWRITES)
                    .map(|it| it.edit()),
            );
        }
        edits.into_iter().map(move |edit| (location, edit))
    });
    let (locations, edits): (Vec<_>, Vec<_>) = edits.unzip();
    let of_failing;
    let engine = match method {
        MutationMethod::Switching => {
            let suite = Suite::select(
                task.project(),
                baseline,
                &baseline.failing(),
                &task.protocol.limits,
            )?;
            of_failing = Engine::new(task.project(), baseline, &suite)?;
            &of_failing
        }
        _ => task.bare_engine()?,
    };
    let (suite, variants) = (
        engine.suite(),
        edits
            .into_iter()
            .map(|it| Patch::from_iter([it]).apply(program)),
    );
    let verdicts = engine.count_each(variants, suite.failing() + suite.passing() + 1)?;
    // One that does not load or halt says nothing of single tests.
    let mutants = locations
        .into_iter()
        .zip(&verdicts)
        .filter_map(|(location, verdict)| {
            let broken = suite.broken_by(verdict);
            let mended = (suite.failing() + broken).checked_sub(verdict.count()?)?;
            Some(Mutant {
                location,
                mended,
                broken,
            })
        });
    Ok(method.rank(&Vec::from_iter(mutants), suite.failing(), prior, ties))
}

/// Those that begin on a line, apart from definitions and imports.
fn statements_at(
    program: &Program,
    location: Location,
) -> impl Iterator<Item = (Location, PointId)> {
    let points = program
        .points_of(location.file, Level::Statement)
        .map(PointId::new);
    let kind = move |point| {
        Some(program.structure(location.file)?.statements()[program.point(point).statement?].kind)
    };
    let own = points.filter(move |&it| program.point(it).first_line == location.line);
    let own =
        own.filter(move |&it| kind(it).is_some_and(|it| !it.is_definition() && !it.is_inert()));
    own.map(move |it| (location, it))
}
