//! What the figures of all faults together have in common.

use super::axes::{Legend, Plot};
use super::canvas::Canvas;
use super::scale::Scale;
use super::symbols::Symbol;
use super::theme::Theme;
use crate::analysis::pool::Pool;
use crate::format::counted;
use crate::grouping::group_by;

/// What a figure must say even when it is shown without its caption.
pub(super) fn warnings(pool: &Pool) -> Vec<String> {
    let labels = pool
        .faults()
        .iter()
        .filter_map(|cell| cell.fault.label.as_ref());
    let labels = group_by(labels, |label| [label]);
    let counts = Vec::from_iter(
        labels
            .iter()
            .map(|same| format!("{} {}", same.len(), same[0])),
    );
    // Many labels are notes on single faults, and no warning.
    let labelled = (1..=3).contains(&counts.len()).then(|| {
        format!(
            "Faults pooled: {}, including {}.",
            pool.faults().len(),
            counts.join(", ")
        )
    });
    pool.analysis
        .notes
        .partial
        .iter()
        .cloned()
        .chain(labelled)
        .collect()
}

/// As `Runs that give a plausible patch, on 12 faults`.
pub(super) fn success(pool: &Pool) -> String {
    format!(
        "Runs that give {}, on {}",
        pool.criterion.patch(),
        counted(pool.faults().len(), "fault")
    )
}

/// Adds what the mark on a row means, if any has one.
pub(super) fn caption(pool: &Pool, text: &str) -> String {
    format!(
        "{text} {}",
        pool.analysis.notes.inexact.as_deref().unwrap_or_default()
    )
}

pub(super) const RATE_TITLE: &str = "Successful runs (%)";

/// An empty plot of success rates, under the legend of its curves.
pub(super) fn plot_of_rates(
    pool: &Pool,
    theme: &Theme,
    curves: &[(Symbol, String)],
    across: (Scale, &str),
    up: Scale,
) -> (Canvas, Plot) {
    let (legend, mut canvas) = (
        Legend::new(theme, &warnings(pool), curves, true),
        Canvas::default(),
    );
    legend.draw(&mut canvas, 0);
    let plot = Plot::draw(&mut canvas, theme, legend.height, across, (up, RATE_TITLE));
    (canvas, plot)
}
