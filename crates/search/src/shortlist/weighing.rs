//! Compares all the patches that a quick search has found, and gives each its confidence.

use regraft_core::diff::hunks;
use regraft_core::source::Program;
use regraft_core::text::identifiers;
use regraft_core::{Error, Result};
use regraft_engine::both;
use regraft_engine::inquiry::{self, Call};
use regraft_rewrite::controls;

use super::signs::{Differences, Field};
use super::{Repair, Shortlist};

/// The most patches whose calls are repeated.
const MOST_CALLED: usize = 8;
/// About how many patches a fault has, if it has any.
const USUAL_PATCHES: usize = 3;

/// How a patch stands to the others that pass.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Standing {
    /// The chance that it is right.
    pub confidence: f64,
    /// How many failing tests it mends.
    pub mended: usize,
    /// How many others pass, counting as one those that behave alike.
    pub others: usize,
    /// A function, and a value with which one of those behaves otherwise, as in `n == 0`.
    pub parting: Option<(String, String)>,
}

impl Shortlist<'_> {
    /// Orders the repairs by all that the time lets it learn. A rival that comes out best is checked
    /// as they were, and joins them.
    pub(crate) fn weigh(&mut self) -> Result<()> {
        let mut all = std::mem::take(&mut self.repairs);
        if all.is_empty() {
            return Ok(());
        }
        all.append(&mut self.rivals);
        let mut calls = Vec::new();
        match self.examine(&mut all, &mut calls) {
            Err(Error::Interrupted) if self.is_late() => {}
            other => other?,
        }
        all.sort_by(Repair::compare);
        // Of those that behave alike the likeliest stays.
        let mut kept: Vec<Repair> = Vec::new();
        for repair in all {
            let twin = kept.iter().find(|it| behave_alike(it, &repair, &calls));
            if twin.is_none_or(|twin| repair.is_confirmed && !twin.is_confirmed) {
                kept.push(repair);
            }
        }
        let failing = self.task.suite()?.failing();
        let mut field = Field::of(kept.iter().map(|it| &it.signs), failing);
        if !self.seeks_rivals && self.wanted == 1 {
            field.count = field.count.max(USUAL_PATCHES);
        }
        let standings = Vec::from_iter(kept.iter().map(|it| standing(it, &kept, field, &calls)));
        (kept.iter_mut().zip(standings)).for_each(|(it, standing)| it.standing = standing);
        (self.repairs, self.rivals) = kept.into_iter().partition(|it| it.is_confirmed);
        Ok(())
    }

    fn examine(&self, all: &mut Vec<Repair>, calls: &mut Vec<Call>) -> Result<()> {
        let task = self.task;
        if task.baseline().load_error().is_some() {
            return Ok(());
        }
        all.sort_by(Repair::compare);
        let variants = Vec::from_iter(all.iter().take(MOST_CALLED).map(|it| &it.variant));
        *calls = inquiry::calls(task.baseline(), task.project(), task.program(), &variants)?;
        for (position, repair) in all.iter_mut().take(MOST_CALLED).enumerate() {
            [repair.signs.calls, repair.signs.variations] = [false, true].map(|is_varied| {
                let is_wanted =
                    |it: &&Call| it.is_of_passing_test && it.variation.is_some() == is_varied;
                Differences::of(calls.iter().filter(is_wanted), position)
            });
            repair.position = Some(position);
        }
        favour_the_simplest(all, calls, task.program());
        // A sign that has not been looked for would count for its patch.
        loop {
            all.sort_by(Repair::compare);
            let Some(repair) = all.iter_mut().take(self.wanted).find(|it| !it.is_probed) else {
                break;
            };
            self.probe(repair)?;
        }
        all.sort_by(Repair::compare);
        while let Some(best) = all.first_mut().filter(|it| !it.is_confirmed) {
            best.is_confirmed = self.check(best, true)?;
            if !best.is_confirmed {
                all.remove(0);
            }
        }
        Ok(())
    }

    /// Measures the signs for which tests must run.
    fn probe(&self, repair: &mut Repair) -> Result<()> {
        let is_unpinned = || -> Result<bool> {
            let controls = controls(&repair.variant, self.task.program());
            let engine = self.task.rung(0)?.map_or_else(|| self.task.engine(), Ok)?;
            let verdicts = engine.judge_until_below(controls, 1)?;
            Ok(verdicts
                .iter()
                .any(|it| it.awaits_plain() || it.is_below(1)))
        };
        let drift = || (repair.signs.drift).map_or_else(|| self.drift(repair), |it| Ok(Some(it)));
        (repair.signs.drift, repair.signs.is_unpinned) = both(drift, is_unpinned)?;
        repair.is_probed = true;
        Ok(())
    }
}

/// Of the patches that behave alike, the one with the fewest new words gets the chance of them all.
fn favour_the_simplest(all: &mut [Repair], calls: &[Call], program: &Program) {
    let new_words = |repair: &Repair| {
        let each = repair.variant.changed().iter().map(|(file, new)| {
            let old = &program.files()[*file].bytes;
            let changes = hunks(
                &Vec::from_iter(identifiers(old)),
                &Vec::from_iter(identifiers(new)),
            );
            changes.iter().map(|it| it.new.len()).sum::<usize>()
        });
        each.sum::<usize>()
    };
    let mut is_placed = vec![false; all.len()];
    for first in 0..all.len() {
        let alike = (first..all.len())
            .filter(|&it| !is_placed[it] && behave_alike(&all[first], &all[it], calls));
        let alike = Vec::from_iter(alike);
        if let Some(&simplest) = alike.iter().min_by_key(|&&it| new_words(&all[it])) {
            all[simplest].signs.chance = alike.iter().map(|&it| all[it].signs.chance).sum();
        }
        alike.into_iter().for_each(|it| is_placed[it] = true);
    }
}

/// Whether both change what some call does, and no call tells them apart.
fn behave_alike(one: &Repair, other: &Repair, calls: &[Call]) -> bool {
    one.position
        .zip(other.position)
        .is_some_and(|(one, other)| {
            calls
                .iter()
                .all(|it| it.variants[one] == it.variants[other])
                && calls.iter().any(|it| it.variants[one] != it.original)
                && calls.iter().any(|it| it.variation.is_some())
        })
}

fn standing(repair: &Repair, all: &[Repair], field: Field, calls: &[Call]) -> Standing {
    let is_other = |it: &&Repair| it.trees != repair.trees && !behave_alike(it, repair, calls);
    let others = Vec::from_iter(all.iter().filter(is_other));
    let (own, theirs) = (
        repair.signs.odds(field),
        others.iter().map(|it| it.signs.odds(field)),
    );
    let parting = others.iter().find_map(|other| {
        let (own, other) = repair.position.zip(other.position)?;
        let mut parted = calls
            .iter()
            .filter(|it| it.variants[own] != it.variants[other]);
        parted.find_map(|it| {
            Some((
                it.function.clone(),
                it.variation.clone().filter(|it| !it.is_empty())?,
            ))
        })
    });
    Standing {
        confidence: own / (1.0 + own + theirs.sum::<f64>()),
        mended: field.failing,
        others: others.len(),
        parting,
    }
}
