//! What each figure shows.

mod axes;
mod bands;
mod canvas;
mod curves;
mod export;
mod fronts;
mod marks;
mod series;

use self::bands::Quantity;
pub(crate) use self::export::Drawing;
pub use self::fronts::plot_front;
use self::marks::{BoxPlot, Mark};
use crate::analysis::{Inputs, MeasuredCell};
use crate::error::Error;

/// A figure that a report has if it has pages.
pub(crate) struct FigureSpec {
    pub(crate) name: &'static str,
    pub(crate) caption: &'static str,
    /// The SVG of each page, a column wide and at most a page high.
    pub(crate) draw: fn(&Inputs) -> Result<Vec<String>, Error>,
}

pub(crate) const PARETO: &str = "pareto";

/// In the order of the page.
pub(crate) const FIGURES: [FigureSpec; 7] = [
    FigureSpec {
        name: "successes",
        caption: "Runs that found a plausible patch, with 95% Wilson intervals.",
        draw: |it| {
            let title = "Successful runs (%), 95% interval";
            bands::pages(it.searches, Quantity::Rate, title, successes)
        },
    },
    FigureSpec {
        name: "success_by_budget",
        caption: "Runs that had succeeded within a budget: the mean over the searched faults.",
        draw: |it| curves::pages(it.searches),
    },
    FigureSpec {
        name: "evaluations",
        caption: "Evaluations of the n successful runs: the median, a box between the quartiles, \
            whiskers to the furthest run within 1.5 boxes, and rings for the rest.",
        draw: |it| {
            let title = "Evaluations of successful runs (log scale)";
            bands::pages(it.searches, Quantity::Cost, title, evaluations)
        },
    },
    FigureSpec {
        name: "time",
        caption: "Estimated mean time of the n successful runs, each alone on the plain engine, \
            with 95% intervals over seeds where n is at least 3.",
        draw: |it| {
            let title = "Estimated seconds of a successful run (log scale)";
            bands::pages(it.searches, Quantity::Cost, title, time)
        },
    },
    FigureSpec {
        name: "valid_rates",
        caption: "Candidates that compile and whose tests halt, with 95% intervals for the error \
            of sampling.",
        draw: |it| {
            let title = "Valid candidates (%), 95% interval";
            bands::pages(it.searches, Quantity::Rate, title, valid_rate)
        },
    },
    FigureSpec {
        name: "fates",
        caption: "What became of the candidates, estimated from the sample of full runs. The blue \
            ones are valid.",
        draw: |it| bands::pages(it.searches, Quantity::Fates, "Candidates (%)", fates),
    },
    FigureSpec {
        name: PARETO,
        caption: "The Pareto front of each NSGA-II trial. Lower is better, and a ring marks the \
            unpatched program.",
        draw: |it| fronts::pages(it.all),
    },
];

const NO_SAMPLE: Mark = Mark::Absent("no sample");
const NO_SUCCESS: Mark = Mark::Absent("no success");

fn successes(cell: &MeasuredCell) -> Mark {
    cell.success().estimate().map_or(NO_SUCCESS, Mark::Interval)
}

fn evaluations(cell: &MeasuredCell) -> Mark {
    let successful = cell.searched.iter().filter(|it| it.repaired());
    BoxPlot::new(successful.map(|it| it.evaluations as f64).collect()).map_or(NO_SUCCESS, Mark::Box)
}

fn time(cell: &MeasuredCell) -> Mark {
    match cell.seconds {
        Some(seconds) => Mark::Interval(seconds),
        None if cell.successes == 0 => NO_SUCCESS,
        None => NO_SAMPLE,
    }
}

fn valid_rate(cell: &MeasuredCell) -> Mark {
    cell.valid_rate.map_or(NO_SAMPLE, Mark::Interval)
}

fn fates(cell: &MeasuredCell) -> Mark {
    cell.fates.map_or(NO_SAMPLE, Mark::Stack)
}
