//! The faults, trials and patches, as the JSON from which `trials.js` makes its tables.
//!
//! Markup for every trial would make a large page slow to open. Records are arrays, to stay small.

use std::collections::HashMap;

use serde::Serialize;

use crate::analysis::{Analysis, MeasuredCell, Run};
use crate::error::Error;
use crate::format::{self, amount};
use crate::labels::patch_id;
use crate::record::Status;

/// The bytes of diffs that a page may hold. Each fault's strongest patches come first.
const DIFF_BYTES: usize = 2 << 20;
/// With more trials, the page has no patch of one that failed.
const FEW_TRIALS: usize = 5000;

#[derive(Serialize)]
struct Records<'a> {
    rows: Vec<String>,
    faults: Vec<Fault<'a>>,
    /// Statuses and notes, which trials give by their index.
    texts: Vec<String>,
}

#[derive(Serialize)]
struct Fault<'a> {
    title: String,
    facts: [&'a str; 2],
    /// For each row, its successes in words and its trials; none if the row lacks this fault.
    cells: Vec<Option<(String, Vec<Trial>)>>,
    patches: Vec<Patch<'a>>,
}

/// Its seed, status, evaluations, seconds, patch and note. A seed may be too large for JavaScript.
#[derive(Serialize)]
struct Trial(String, usize, Option<u64>, String, Option<usize>, usize);

#[derive(Serialize)]
struct Patch<'a> {
    /// Empty unless it is plausible.
    id: String,
    evidence: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    held_out: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<&'a str>,
    number: Option<usize>,
    edits: &'a str,
    diff: &'a str,
}

pub(super) fn json(analysis: &Analysis, quote_source: bool) -> Result<String, Error> {
    let (dimensions, named_by) = (analysis.dimensions(), analysis.row_dimensions());
    let places: HashMap<_, usize> = analysis
        .row_heads()
        .map(|it| it.values(&dimensions))
        .zip(0..)
        .collect();
    let mut texts = Vec::<String>::new();
    let mut indices = HashMap::new();
    let mut text = |text: &str| match indices.get(text) {
        Some(&index) => index,
        None => {
            indices.insert(text.to_owned(), texts.len());
            texts.push(text.to_owned());
            texts.len() - 1
        }
    };
    let mut faults = Vec::new();
    for cells in analysis.by_fault() {
        let (title, facts) = (
            cells[0].title(),
            [&*cells[0].fault.interpreter, &*cells[0].fault.fingerprint],
        );
        let mut fault = Fault {
            title,
            facts,
            cells: Vec::new(),
            patches: Vec::new(),
        };
        fault.cells.resize_with(places.len(), || None);
        for cell in cells {
            let trials = Vec::from_iter(cell.searched.iter().map(|run| {
                let trial = run.trial;
                let is_shown = trial.succeeded() || analysis.trials.len() <= FEW_TRIALS;
                Trial(
                    trial.seed.to_string(),
                    text(&trial.status.to_string().replace('_', " ")),
                    cell.planned
                        .counts_evaluations()
                        .then_some(trial.evaluations),
                    format::optional(run.seconds, amount),
                    is_shown.then(|| fault.add_patch(cell, run)).flatten(),
                    text(&trial.note),
                )
            }));
            fault.cells[places[&cell.values(&dimensions)]] =
                Some((cell.successes_in_words(), trials));
        }
        faults.push(fault);
    }
    let mut patches = Vec::from_iter(faults.iter_mut().flat_map(|it| &mut it.patches));
    patches.sort_by_key(|it| it.number.unwrap_or(usize::MAX));
    let mut room = if quote_source { DIFF_BYTES } else { 0 };
    for patch in patches {
        match room.checked_sub(patch.diff.len()) {
            Some(left) => room = left,
            None => patch.diff = "",
        }
    }
    let rows = analysis
        .row_heads()
        .map(|it| analysis.marked_row_name(it, &named_by))
        .collect();
    let json = serde_json::to_string(&Records {
        rows,
        faults,
        texts,
    })
    .map_err(Error::render)?;
    // So that no text can end the script that holds it.
    Ok(json.replace('<', "\\u003c"))
}

impl<'a> Fault<'a> {
    /// The index of the run's patch, if it has one.
    fn add_patch(&mut self, cell: &MeasuredCell, run: &Run<'a>) -> Option<usize> {
        let trial = run.trial;
        let number = run.patch.map(|it| it.number);
        let evidence = match (run.patch, trial.status) {
            (Some(patch), _) => patch.class.description(),
            _ if trial.patch.is_empty() && trial.diff.is_empty() => return None,
            (_, Status::Improved) => "a gain that passes the whole suite",
            _ if cell.planned.is_improvement() => "no gain when measured again",
            _ => "not a repair",
        };
        let is_same = |it: &Patch| {
            it.number == number
                && (number.is_some()
                    || (it.evidence, it.edits, it.diff) == (evidence, &trial.patch, &trial.diff))
        };
        self.patches.iter().position(is_same).or_else(|| {
            self.patches.push(Patch {
                id: run.patch.map(|it| patch_id(it.repair)).unwrap_or_default(),
                evidence,
                held_out: run.patch.and_then(|it| it.held_out_word()),
                label: run.patch.and_then(|it| it.label_word()),
                number,
                edits: run.patch.map_or(&trial.patch, |it| &it.repair.patch),
                diff: run.patch.map_or(&trial.diff, |it| &it.repair.diff),
            });
            Some(self.patches.len() - 1)
        })
    }
}
