//! The figures with a band for each fault and, within it, a row for each cell.

use strum::VariantArray;

use super::axes::Legend;
use super::bands::{self, Band, Row};
use super::figure::Figure;
use super::marks::{BoxPlot, Mark, fate_colours};
use super::scale::Scale;
use super::symbols::Symbol;
use super::theme::{MARGIN, Theme};
use crate::analysis::{Analysis, MeasuredCell};
use crate::record::{Cell, Fate};
use crate::table::{Table, TableBuilder};

/// With more rows, each is named where it stands, and a symbol stands for a level.
const MOST_IN_LEGEND: usize = 6;
/// A fault with more cells gets several bands, so that each fits a page.
const MAX_ROWS: usize = 16;

const NO_SAMPLE: Mark = Mark::Absent("no sample");
const NO_SUCCESS: Mark = Mark::Absent("no success");

#[derive(Clone, Copy, PartialEq)]
enum Quantity {
    Rate,
    /// A positive amount, measured on the successful runs, whose number is shown.
    Cost,
    Fates,
}

/// What a figure shows of each cell that was searched.
struct Subject<'a> {
    name: &'a str,
    /// Of its data.
    column: &'a str,
    quantity: Quantity,
    title: &'a str,
    caption: &'a str,
    /// Rows of which it is not measured are left out.
    is_measured: fn(&Cell) -> bool,
    mark: fn(&MeasuredCell) -> Mark,
}

pub(super) fn successes(analysis: &Analysis, theme: &Theme) -> Option<Figure> {
    let subject = Subject {
        name: "successes",
        column: "success_rate",
        quantity: Quantity::Rate,
        title: "Successful runs (%), 95% interval",
        caption: "Runs that found a plausible patch, with 95% Wilson intervals.",
        is_measured: |_| true,
        mark: |cell| cell.success().estimate().map_or(NO_SUCCESS, Mark::Interval),
    };
    subject.figure(analysis, theme)
}

pub(super) fn evaluations(analysis: &Analysis, theme: &Theme) -> Option<Figure> {
    let subject = Subject {
        name: "evaluations",
        column: "evaluations",
        quantity: Quantity::Cost,
        title: "Evaluations of successful runs",
        caption: "Evaluations of the n successful runs: the median, a box between the quartiles, \
            whiskers to the furthest run within 1.5 boxes, and rings for the rest.",
        is_measured: Cell::counts_evaluations,
        mark: |cell| {
            let successful = cell.searched.iter().filter(|it| it.trial.repaired());
            let plot = BoxPlot::new(successful.map(|it| it.trial.evaluations as f64).collect());
            plot.map_or(NO_SUCCESS, Mark::Box)
        },
    };
    subject.figure(analysis, theme)
}

pub(super) fn time(analysis: &Analysis, theme: &Theme) -> Option<Figure> {
    let subject = Subject {
        name: "time",
        column: "seconds",
        quantity: Quantity::Cost,
        title: &format!("{} of a successful run", analysis.notes.seconds()),
        caption: &format!(
            "Mean time of the n successful runs, with 95% intervals over seeds where n is at least 3. {}",
            analysis.notes.time()
        ),
        is_measured: Cell::is_timed,
        mark: |cell| match cell.seconds {
            Some(seconds) => Mark::Interval(seconds),
            None if cell.successes == 0 => NO_SUCCESS,
            None => NO_SAMPLE,
        },
    };
    subject.figure(analysis, theme)
}

pub(super) fn valid_rates(analysis: &Analysis, theme: &Theme) -> Option<Figure> {
    let subject = Subject {
        name: "valid_rates",
        column: "valid_rate",
        quantity: Quantity::Rate,
        title: "Valid candidates (%), 95% interval",
        caption: "Candidates that compile and whose tests halt, with 95% intervals for the error of sampling.",
        is_measured: Cell::counts_evaluations,
        mark: |cell| cell.valid_rate.map_or(NO_SAMPLE, Mark::Interval),
    };
    subject.figure(analysis, theme)
}

pub(super) fn fates(analysis: &Analysis, theme: &Theme) -> Option<Figure> {
    let subject = Subject {
        name: "fates",
        column: "rate",
        quantity: Quantity::Fates,
        title: "Candidates (%)",
        caption: "What became of the candidates, estimated from the sample of full runs. Those that \
            failed or passed the tests are valid.",
        is_measured: Cell::counts_evaluations,
        mark: |cell| cell.fates.map_or(NO_SAMPLE, Mark::Stack),
    };
    subject.figure(analysis, theme)
}

impl Subject<'_> {
    fn figure(&self, analysis: &Analysis, theme: &Theme) -> Option<Figure> {
        let (dimensions, heads) = (
            analysis.row_dimensions(),
            Vec::from_iter(analysis.row_heads()),
        );
        let names = Vec::from_iter(
            heads
                .iter()
                .map(|it| analysis.marked_row_name(it, &dimensions)),
        );
        let (levels, are_many) = (analysis.levels(), heads.len() > MOST_IN_LEGEND);
        let are_labelled = heads.len() > 1 && (are_many || self.quantity == Quantity::Fates);
        let row = |cell: &&MeasuredCell| {
            let series = match are_many {
                true => levels
                    .iter()
                    .take_while(|&&it| it != cell.value("level"))
                    .count(),
                false => heads
                    .iter()
                    .take_while(|it| it.values(&dimensions) != cell.values(&dimensions))
                    .count(),
            };
            let (mark, name) = (
                self.mark_of(cell),
                analysis.marked_row_name(cell, &dimensions),
            );
            let is_counted = self.quantity == Quantity::Cost && !matches!(mark, Mark::Absent(_));
            Row {
                label: if are_labelled {
                    theme.wrap(&name, theme.width * 9 / 20)
                } else {
                    Vec::new()
                },
                symbol: theme.symbol(series),
                remark: is_counted.then(|| format!("n={}", cell.successes)),
                mark,
            }
        };
        let mut bands = Vec::new();
        let mut faults = analysis.by_fault();
        faults
            .iter_mut()
            .for_each(|cells| cells.retain(|it| (self.is_measured)(it.planned)));
        for cells in faults.iter().flat_map(|it| it.chunks(MAX_ROWS)) {
            let (heading, label) = match are_labelled {
                true => (
                    fault_name(theme, cells[0], theme.width - 2 * MARGIN),
                    Vec::new(),
                ),
                false => (
                    Vec::new(),
                    fault_name(theme, cells[0], theme.width * 3 / 10),
                ),
            };
            bands.push(Band {
                heading,
                label,
                rows: cells.iter().map(row).collect(),
            });
        }
        let entries = match self.quantity {
            Quantity::Fates => {
                let fates = fate_colours(theme).into_iter().zip(Fate::VARIANTS);
                fates
                    .map(|(colour, fate)| (Symbol::swatch(colour), fate.in_words()))
                    .collect()
            }
            _ if are_labelled => Vec::new(),
            _ => {
                let measured = (0..heads.len()).filter(|&it| (self.is_measured)(heads[it].planned));
                measured
                    .map(|it| (theme.symbol(it), names[it].clone()))
                    .collect()
            }
        };
        let extent = bands
            .iter()
            .flat_map(|band| &band.rows)
            .flat_map(|row| row.mark.extent());
        let scale = match self.quantity {
            Quantity::Cost => Scale::of_amounts(extent, theme.linear),
            Quantity::Rate | Quantity::Fates => Scale::percent(1.0),
        };
        let legend = Legend::new(theme, analysis.notes.partial.as_slice(), &entries, false);
        let caption = format!(
            "{} {}",
            self.caption,
            analysis.notes.inexact.as_deref().unwrap_or_default()
        );
        let pages = bands::pages(theme, &legend, &bands, scale, self.title);
        Figure::new(self.name, &caption, pages, self.data(analysis))
    }

    fn mark_of(&self, cell: &MeasuredCell) -> Mark {
        cell.absence()
            .map_or_else(|| (self.mark)(cell), Mark::Absent)
    }

    fn data(&self, analysis: &Analysis) -> Table {
        let rows = Vec::from_iter(analysis.cells.iter().map(|cell| (cell, self.mark_of(cell))));
        let mut table = TableBuilder::new("", &rows);
        table
            .fault_fields("label", |row| row.0)
            .dimension_fields(analysis, |row| row.0)
            .field("searched", |row| row.0.searched.len())
            .field("successes", |row| row.0.successes);
        if self.quantity == Quantity::Fates {
            for (index, fate) in Fate::VARIANTS.iter().enumerate() {
                table.field(&format!("{fate}_{}", self.column), |row| {
                    Some(row.0.fates?[index])
                });
            }
        } else if self.name == "evaluations" {
            for (index, name) in ["low_whisker", "q1", "median", "q3", "high_whisker"]
                .iter()
                .enumerate()
            {
                table.field(name, |row| {
                    let BoxPlot {
                        quartiles: [q1, median, q3],
                        whiskers: [low, high],
                        ..
                    } = box_of(&row.1)?;
                    Some(*[low, q1, median, q3, high][index])
                });
            }
            table.field("outliers", |row| {
                Some(Vec::from_iter(box_of(&row.1)?.outliers.iter().map(f64::to_string)).join(" "))
            });
        } else {
            table.estimate_fields(self.column, |row| match row.1 {
                Mark::Interval(estimate) => Some(estimate),
                _ => None,
            });
        }
        table.finish()
    }
}

fn box_of(mark: &Mark) -> Option<&BoxPlot> {
    match mark {
        Mark::Box(plot) => Some(plot),
        _ => None,
    }
}

/// A label is wrapped apart, so that a long id cannot crowd it out.
fn fault_name(theme: &Theme, cell: &MeasuredCell, width: i32) -> Vec<String> {
    let title = cell.title();
    match (theme.wrap(&title, width), &cell.fault.label) {
        (lines, Some(label)) if lines.len() != 1 => {
            let (name, label) = title.split_at(title.len() - label.len() - "()".len());
            [theme.wrap(name, width), theme.wrap(label, width)].concat()
        }
        (lines, _) => lines,
    }
}
