//! How far a variant changes the way in which the passing tests execute.

use std::collections::{BTreeMap, HashMap};

use crate::Result;
use crate::coverage::{LineSet, Location};
use crate::outcome::TestStatus;
use crate::patch::Variant;
use crate::runner::baseline::probed::ProbedRuns;
use crate::runner::baseline::survey::order;
use crate::runner::baseline::{Baseline, tolerant};
use crate::runner::suite::test_files;
use crate::runner::workbench::Workbench;
use crate::runner::worker::pool::{Pool, Recipe};
use crate::source::lines::Lines;

/// Seconds of tests that are compared. The quickest are chosen.
const COMPARED_SECONDS: f64 = 1.0;

/// A comparison of the lines that passing tests execute with and without a patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drift {
    /// The tests that were compared.
    pub compared: usize,
    /// Those that execute other lines than before, the edited ones apart.
    pub changed: usize,
}

impl Baseline {
    /// Compares the passing tests that execute any of `edited`, lines of the original. Each gets
    /// `patience` seconds.
    #[doc(hidden)]
    pub fn drift(
        &self,
        bench: &Workbench,
        variant: &Variant,
        edited: &LineSet,
        patience: f64,
    ) -> Result<Drift> {
        let at_import = self.coverage.at_import.intersects(edited);
        let mut tests = Vec::from_iter(self.tests.iter().enumerate().filter(|(_, test)| {
            let lines = self.coverage.tests.get(&test.id);
            test.status == TestStatus::Passed
                && (at_import || lines.is_some_and(|lines| lines.intersects(edited)))
        }));
        tests.sort_by(|one, other| one.1.seconds.total_cmp(&other.1.seconds));
        let mut seconds = 0.0;
        tests.retain(|(_, test)| {
            let before = seconds;
            seconds += test.seconds;
            before < COMPARED_SECONDS
        });
        tests.sort_by_key(|&(position, _)| position);
        if tests.is_empty() || !bench.has_agent() {
            return Ok(Drift::default());
        }
        let cases = Vec::from_iter(tests.iter().map(|(_, test)| tolerant(&test.id, patience)));
        let cases = Vec::from_iter(&cases);
        // The original runs again, since what a test executes depends on the tests before it.
        let benches = [bench.clone(), bench.with_variant(variant)];
        let runs = bench.machine.each(&benches, |bench, permit| {
            let probed = ProbedRuns::new(bench);
            let recipe = Recipe {
                files: test_files(bench, cases.iter().map(|case| &case.id)),
                ..probed.recipe.clone()
            };
            Ok(probed.by_test(Pool::new(recipe, None).run(order(Some(&cases)), permit)?))
        })?;

        let twins = BTreeMap::from_iter(
            variant
                .changed()
                .iter()
                .map(|(file, bytes)| (*file, twin_lines(&bench.targets()[*file].bytes, bytes))),
        );
        let common = |lines: &LineSet, side: usize| -> LineSet {
            let lines = lines.iter().filter_map(|Location { file, line }| {
                let twin = |twins: &Twins| twins[side].get(&line).copied();
                let line = twins.get(&file).map_or(Some(line), twin)?;
                Some(Location { file, line })
            });
            lines.collect()
        };
        let changed = runs[0].iter().filter(|(id, before)| {
            let after = runs[1].get(*id);
            after.is_none_or(|after| common(&before.lines, 0) != common(&after.lines, 1))
        });
        Ok(Drift {
            compared: cases.len(),
            changed: changed.count(),
        })
    }
}

/// For the old text and the new, the number in the old of each line that both have.
type Twins = [HashMap<u32, u32>; 2];

/// Lines are matched by their text, so that those which were moved or indented still are.
fn twin_lines(old: &[u8], new: &[u8]) -> Twins {
    let mut numbers: HashMap<&[u8], [Vec<u32>; 2]> = HashMap::new();
    for (side, bytes) in [old, new].into_iter().enumerate() {
        for (line, span) in (1..).zip(Lines::new(bytes).spans()) {
            numbers.entry(bytes[span.clone()].trim_ascii()).or_default()[side].push(line);
        }
    }
    let mut twins = Twins::default();
    for [old, new] in numbers
        .into_values()
        .filter(|it| it[0].len() == it[1].len())
    {
        twins[0].extend(old.iter().map(|&line| (line, line)));
        twins[1].extend(new.into_iter().zip(old));
    }
    twins
}
