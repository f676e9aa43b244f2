//! Fits the weights of a patch's signs to labelled patches, and measures what each sign is worth.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use regraft_search::{Field, Signs};
use serde::Deserialize;

const STEPS: usize = 4000;
const RATE: f64 = 0.005;
/// What holds each weight but the constant near 0.
const PENALTY: f64 = 0.3;
const BANDS: [f64; 4] = [0.8, 0.5, 0.2, 0.0];

type Test = fn(&Signs) -> bool;
type Values = [f64; Signs::NAMES.len()];

/// One that `scripts/bench-repair` wrote. Without a chance, its fault has no patch.
#[derive(Deserialize)]
struct Row {
    fault: String,
    failing: Option<usize>,
    right: String,
    /// `repair` would not offer it.
    edits_helper: Option<bool>,
    chance: Option<f64>,
    adds_case: Option<bool>,
    drops_behaviour: Option<bool>,
    changed_tests: Option<usize>,
    changed_calls: Option<usize>,
    broken_calls: Option<usize>,
    broken_variations: Option<usize>,
    unpinned: Option<bool>,
}

impl Row {
    fn signs(&self) -> Option<Signs> {
        let mut signs = Signs::default();
        signs.chance = self.chance?;
        (signs.adds_case, signs.drops_behaviour) = (self.adds_case?, self.drops_behaviour?);
        signs.drift.get_or_insert_default().changed = self.changed_tests.unwrap_or(0);
        (signs.calls.changed, signs.calls.broken) = (self.changed_calls?, self.broken_calls?);
        (signs.variations.broken, signs.is_unpinned) = (self.broken_variations?, self.unpinned?);
        Some(signs)
    }
}

/// The patches of one fault, each with whether it is right.
struct Fault {
    library: String,
    patches: Vec<(Signs, Values, bool)>,
}

impl Fault {
    fn confidences(&self, weights: &Values) -> Vec<f64> {
        let odds = |values: &Values| {
            values
                .iter()
                .zip(weights)
                .map(|(a, b)| a * b)
                .sum::<f64>()
                .exp()
        };
        let all = Vec::from_iter(self.patches.iter().map(|it| odds(&it.1)));
        let total = 1.0 + all.iter().sum::<f64>();
        all.into_iter().map(|it| it / total).collect()
    }

    /// The chance that a patch is right which is drawn from those with the least `key`.
    fn choosing(&self, key: impl Fn(usize) -> f64) -> f64 {
        let least = (0..self.patches.len())
            .map(&key)
            .fold(f64::INFINITY, f64::min);
        let chosen = Vec::from_iter((0..self.patches.len()).filter(|&it| key(it) == least));
        chosen.iter().filter(|&&it| self.patches[it].2).count() as f64 / chosen.len() as f64
    }
}

/// Prints Markdown tables.
pub(crate) fn print(paths: &[PathBuf]) -> Result<()> {
    let mut faults = Vec::new();
    for path in paths {
        faults.extend(read(path).with_context(|| path.display().to_string())?);
    }
    println!("| Term | Weight |\n|---|--:|");
    for (name, weight) in Signs::NAMES.iter().zip(fit(faults.iter())) {
        println!("| {name} | {weight:.2} |");
    }
    let libraries = BTreeSet::from_iter(faults.iter().map(|it| &it.library));
    let without = |library| {
        (
            library,
            fit(faults.iter().filter(|it| &it.library != library)),
        )
    };
    let weights = BTreeMap::from_iter(libraries.into_iter().map(without));
    let confidences = |it: &Fault| it.confidences(&weights[&it.library]);
    print_signs(&faults, &confidences);
    let mut bands = [[0.0; 2]; BANDS.len()];
    for fault in &faults {
        let own = confidences(fault);
        let best = own.iter().copied().fold(0.0, f64::max);
        let [all, right] = &mut bands[BANDS.partition_point(|&it| it > best)];
        (*all, *right) = (*all + 1.0, *right + fault.choosing(|it| -own[it]));
    }
    println!("\n| Confidence, fitted without the library | First patches | Right |\n|---|--:|--:|");
    for (least, [all, right]) in BANDS.iter().zip(bands) {
        println!("| From {least} | {all} | {right:.0} |");
    }
    Ok(())
}

fn print_signs(faults: &[Fault], confidences: &dyn Fn(&Fault) -> Vec<f64>) {
    let signs: [(&str, Test); 7] = [
        ("None: a random choice", |_| false),
        ("Adds a case", |it| it.adds_case),
        ("Changes the lines run", |it| {
            it.drift.is_some_and(|it| it.changed > 0)
        }),
        ("Changes a call's result", |it| it.calls.differing() > 0),
        ("Breaks a varied call", |it| it.variations.broken > 0),
        ("Is not pinned", |it| it.is_unpinned),
        ("Removes behaviour", |it| it.drops_behaviour),
    ];
    let picks = |key: &dyn Fn(&Fault, usize) -> f64| {
        faults
            .iter()
            .map(|it| it.choosing(|at| key(it, at)))
            .sum::<f64>()
    };
    let patches = || faults.iter().flat_map(|it| &it.patches);
    let right = patches().filter(|it| it.2).count();
    println!(
        "\n{} faults have {} patches, of which {right} are right.",
        faults.len(),
        patches().count()
    );
    println!(
        "\n| Sign | Patches with it | Of those, right | Right first patches by it alone |\n|---|--:|--:|--:|"
    );
    for (name, has) in signs {
        let with = Vec::from_iter(patches().filter(|it| has(&it.0)));
        let (right, picked) = (
            with.iter().filter(|it| it.2).count(),
            picks(&|it, at| has(&it.patches[at].0).into()),
        );
        println!("| {name} | {} | {right} | {picked:.1} |", with.len());
    }
    println!(
        "| Its chance | | | {:.1} |",
        picks(&|it, at| -it.patches[at].0.chance)
    );
    println!(
        "| All together | | | {:.1} |",
        picks(&|it, at| -confidences(it)[at])
    );
}

fn read(path: &Path) -> Result<Vec<Fault>> {
    let mut by_fault = BTreeMap::<_, Vec<_>>::new();
    for row in csv::Reader::from_path(path)?.deserialize::<Row>() {
        let row = row?;
        if let Some(signs) = row.signs().filter(|_| row.edits_helper != Some(true)) {
            let failing = row
                .failing
                .context("a patch has no count of failing tests")?;
            by_fault
                .entry((row.fault, failing))
                .or_default()
                .push((signs, !row.right.is_empty()));
        }
    }
    let fault = |((id, failing), patches): ((String, usize), Vec<(Signs, bool)>)| {
        let field = Field::of(patches.iter().map(|it| &it.0), failing);
        let library = id.trim_start_matches("real/").split(['/', '-']).next();
        Fault {
            library: library.unwrap_or_default().into(),
            patches: patches
                .into_iter()
                .map(|(signs, is_right)| (signs, signs.values(field), is_right))
                .collect(),
        }
    };
    Ok(by_fault.into_iter().map(fault).collect())
}

/// The weights under which the right patches are likeliest, or that none is right where none is.
fn fit<'a>(faults: impl Iterator<Item = &'a Fault> + Clone) -> Values {
    let mut weights = Values::default();
    for _ in 0..STEPS {
        let mut slope = weights.map(|it| PENALTY * it);
        slope[0] = 0.0;
        for fault in faults.clone() {
            let patches = Vec::from_iter(fault.patches.iter().zip(fault.confidences(&weights)));
            let right: f64 = patches.iter().filter(|it| it.0.2).map(|it| it.1).sum();
            for ((_, values, is_right), chance) in patches {
                let excess = chance - if *is_right { chance / right } else { 0.0 };
                (slope.iter_mut().zip(values)).for_each(|(it, value)| *it += excess * value);
            }
        }
        (weights.iter_mut().zip(slope)).for_each(|(it, slope)| *it -= RATE * slope);
    }
    weights
}
