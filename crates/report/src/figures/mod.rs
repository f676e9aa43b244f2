//! What each figure shows.

mod bands;
mod canvas;
mod curves;
mod export;
mod frame;
mod fronts;
mod marks;

use serde::Serialize;

use self::bands::{Kind, Plot};
use self::canvas::Symbol;
pub(crate) use self::export::Drawing;
pub(crate) use self::fronts::figure as pareto;
use self::marks::{BoxPlot, Mark};
use crate::Error;
use crate::analysis::{Analysis, Measures, grouped};

#[derive(Serialize)]
pub(crate) struct Figure {
    name: &'static str,
    caption: &'static str,
    /// SVG, a column wide and at most a page high.
    pages: Vec<String>,
}

impl Figure {
    /// Each page's file stem and SVG.
    pub(crate) fn files(&self) -> impl Iterator<Item = (String, &str)> {
        (self.pages.iter().zip(1..)).map(|(svg, page)| (page_stem(self.name, page), svg.as_str()))
    }
}

/// The file stem of a figure's page, counting from 1.
pub(crate) fn page_stem(name: &str, page: usize) -> String {
    match page {
        1 => name.to_owned(),
        _ => format!("{name}-{page}"),
    }
}

/// The name of every figure that [`all`] gives.
pub(crate) const NAMES: [&str; 6] = [
    "successes",
    "success_by_budget",
    "evaluations",
    "time",
    "valid_rates",
    "fates",
];

pub(crate) fn all(analysis: &Analysis) -> Result<Vec<Figure>, Error> {
    let series = Series::new(analysis);
    let plot = |kind, axis_title, mark| {
        Plot {
            kind,
            axis_title,
            mark,
        }
        .pages(analysis, &series)
    };
    Ok(vec![
        Figure {
            name: "successes",
            caption: "Runs that found a plausible patch, with 95% Wilson intervals.",
            pages: plot(Kind::Rate, "Successful runs (%), 95% interval", successes)?,
        },
        Figure {
            name: "success_by_budget",
            caption: "Runs that had succeeded within a budget: the mean over the searched faults.",
            pages: curves::pages(analysis, &series)?,
        },
        Figure {
            name: "evaluations",
            caption: "Evaluations of the n successful runs: the median, a box between the quartiles, \
                whiskers to the furthest run within 1.5 boxes, and rings for the rest.",
            pages: plot(
                Kind::Cost,
                "Evaluations of successful runs (log scale)",
                evaluations,
            )?,
        },
        Figure {
            name: "time",
            caption: "Estimated mean time of the n successful runs, each alone on the plain engine, \
                with 95% intervals over seeds where n is at least 3.",
            pages: plot(
                Kind::Cost,
                "Estimated seconds of a successful run (log scale)",
                time,
            )?,
        },
        Figure {
            name: "valid_rates",
            caption: "Candidates that compile and whose tests halt, with 95% intervals for the error of sampling.",
            pages: plot(Kind::Rate, "Valid candidates (%), 95% interval", valid_rate)?,
        },
        Figure {
            name: "fates",
            caption: "What became of the candidates, estimated from the sample of full runs. The blue ones are valid.",
            pages: plot(Kind::Fates, "Candidates (%)", fates)?,
        },
    ])
}

const NO_SAMPLE: Mark = Mark::Absent("no sample");
const NO_SUCCESS: Mark = Mark::Absent("no success");

fn successes(cell: &Measures) -> Mark {
    cell.success().estimate().map_or(NO_SUCCESS, Mark::Interval)
}

fn evaluations(cell: &Measures) -> Mark {
    let successful = cell
        .censored_evaluations(u64::MAX)
        .into_iter()
        .filter(|spent| spent.is_finite());
    BoxPlot::new(successful.collect()).map_or(NO_SUCCESS, Mark::Box)
}

fn time(cell: &Measures) -> Mark {
    let absent = if cell.totals.successes == 0 {
        NO_SUCCESS
    } else {
        NO_SAMPLE
    };
    cell.seconds.map_or(absent, Mark::Interval)
}

fn valid_rate(cell: &Measures) -> Mark {
    cell.valid_rate.map_or(NO_SAMPLE, Mark::Interval)
}

fn fates(cell: &Measures) -> Mark {
    cell.fates.map_or(NO_SAMPLE, Mark::Stack)
}

/// The cells that differ only in their fault, and so share a name and a symbol.
struct Series<'a> {
    /// The dimensions that tell them apart.
    dimensions: Vec<&'a str>,
    members: Vec<(String, Vec<&'a Measures<'a>>)>,
    levels: Vec<&'a str>,
}

impl<'a> Series<'a> {
    fn new(analysis: &'a Analysis<'a>) -> Self {
        let mut dimensions = analysis.dimensions();
        dimensions.retain(|&name| name == "level" || analysis.values(name).len() > 1);
        let members = grouped(&analysis.cells, |cell| cell.describe(&dimensions));
        Self {
            dimensions,
            members,
            levels: analysis.values("level"),
        }
    }

    fn name(&self, cell: &Measures) -> String {
        cell.describe(&self.dimensions)
    }

    /// With more series than symbols, a symbol stands for a level.
    fn symbol(&self, cell: &Measures) -> Symbol {
        let index = if self.members.len() > Symbol::SERIES.len() {
            self.levels
                .iter()
                .position(|&level| level == cell.cell.key.level)
        } else {
            self.members
                .iter()
                .position(|(name, _)| *name == self.name(cell))
        };
        Symbol::SERIES[index.unwrap_or(0) % Symbol::SERIES.len()]
    }
}
