//! Figures with a band for each fault and, within it, a row for each cell.
//!
//! Faults run down the page, so that their names stay horizontal and any number of them fits one
//! column. What does not fit a page continues on another, on the same scale.

use plotters::style::text_anchor::HPos;
use strum::VariantArray;

use super::axes::{Legend, Scale, XAxis};
use super::canvas::{Canvas, Drawn, LINE, MARGIN, MUTED, STRIPE, Symbol, WIDTH, widest, wrap};
use super::marks::{FATE_COLOURS, Mark};
use super::series::Series;
use crate::analysis::{Analysis, MeasuredCell};
use crate::error::Error;
use crate::record::Fate;

/// Eight and a half inches, which leaves a page room for a caption.
const MAX_HEIGHT: i32 = 2448;
/// A fault with more cells gets several bands, so that each fits a page.
const MAX_ROWS: usize = 16;
const PADDING: i32 = 5;
/// Between the plot and the text on either side.
const GAP: i32 = 22;
/// For marks that no series' colour applies to.
const NO_SERIES: Symbol = Symbol::swatch(MUTED);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Rate,
    /// A positive amount, measured on the successful runs, whose number is shown.
    Cost,
    Fates,
}

struct Row {
    label: Vec<String>,
    mark: Mark,
    symbol: Symbol,
    count: Option<String>,
}

struct Band {
    /// The fault's name above the rows, if they have labels of their own.
    heading: Vec<String>,
    /// Otherwise, its name beside them.
    label: Vec<String>,
    rows: Vec<Row>,
}

/// The SVG of each page. `mark` is called only for cells that were searched.
pub(super) fn pages(
    analysis: &Analysis,
    quantity: Quantity,
    title: &str,
    mark: fn(&MeasuredCell) -> Mark,
) -> Result<Vec<String>, Error> {
    let series = &Series::new(analysis);
    let labelled = quantity == Quantity::Fates || series.members.len() > Symbol::SERIES.len();
    let bands = bands(analysis, series, quantity, mark, labelled);
    let rows = || bands.iter().flat_map(|band| &band.rows);
    let labels = bands
        .iter()
        .flat_map(|band| &band.label)
        .chain(rows().flat_map(|row| &row.label));
    let axis = XAxis {
        scale: match quantity {
            Quantity::Cost => Scale::log_around(rows().flat_map(|row| row.mark.extent())),
            Quantity::Rate | Quantity::Fates => Scale::Percent,
        },
        title,
        ends: (
            MARGIN + widest(labels) + GAP,
            WIDTH - MARGIN - GAP - widest(rows().filter_map(|row| row.count.as_ref())).max(GAP),
        ),
    };
    let entries = match quantity {
        Quantity::Fates => FATE_COLOURS
            .into_iter()
            .zip(Fate::VARIANTS)
            .map(|(colour, fate)| (Symbol::swatch(colour), fate.in_words()))
            .collect(),
        _ if labelled => Vec::new(),
        _ => Symbol::SERIES
            .into_iter()
            .zip(series.members.iter().map(|(name, _)| name.clone()))
            .collect(),
    };
    let legend = Legend::new(analysis.partial().as_slice(), &entries);
    let pages = paginate(&bands, MAX_HEIGHT - legend.height - XAxis::HEIGHT);
    pages
        .into_iter()
        .map(|bands| page(bands, &legend, &axis))
        .collect()
}

fn bands(
    analysis: &Analysis,
    series: &Series,
    quantity: Quantity,
    mark: fn(&MeasuredCell) -> Mark,
    labelled: bool,
) -> Vec<Band> {
    let labelled = labelled && series.members.len() > 1;
    let row = |cell: &&MeasuredCell| Row {
        label: if labelled {
            wrap(&cell.describe(&series.dimensions), WIDTH / 2)
        } else {
            Vec::new()
        },
        mark: cell.absence().map_or_else(|| mark(cell), Mark::Absent),
        symbol: if quantity == Quantity::Fates {
            NO_SERIES
        } else {
            series.symbol(cell)
        },
        count: (quantity == Quantity::Cost && cell.successes > 0)
            .then(|| format!("n={}", cell.successes)),
    };
    let mut bands = Vec::new();
    for cells in analysis.by_fault() {
        let fault = cells[0].fault;
        let name = |width| match (wrap(&fault.title(), width), &fault.label) {
            // Wrapped apart, so that a long id cannot crowd the label out.
            (lines, Some(label)) if lines.len() != 1 => {
                [wrap(&fault.id, width), wrap(&format!("({label})"), width)].concat()
            }
            (lines, _) => lines,
        };
        for cells in cells.chunks(MAX_ROWS) {
            let (heading, label) = match labelled {
                true => (name(WIDTH - 2 * MARGIN), Vec::new()),
                false => (Vec::new(), name(WIDTH * 3 / 10)),
            };
            let rows = cells.iter().map(row).collect();
            bands.push(Band {
                heading,
                label,
                rows,
            });
        }
    }
    bands
}

/// Splits the bands into pages of about equal height.
fn paginate(bands: &[Band], room: i32) -> Vec<&[Band]> {
    let total: i32 = bands.iter().map(Band::height).sum();
    let tallest = bands.iter().map(Band::height).max().unwrap_or(0);
    let target = room.min(total / ((total - 1) / room + 1) + tallest);
    let (mut pages, mut start, mut used) = (Vec::new(), 0, 0);
    for (index, band) in bands.iter().enumerate() {
        if used > 0 && used + band.height() > target {
            pages.push(&bands[start..index]);
            (start, used) = (index, 0);
        }
        used += band.height();
    }
    pages.extend((start < bands.len()).then_some(&bands[start..]));
    pages
}

fn page(bands: &[Band], legend: &Legend, axis: &XAxis) -> Result<String, Error> {
    let mut bottom = legend.height;
    let mut placed = Vec::new();
    for band in bands {
        placed.push((band, bottom));
        bottom += band.height();
    }
    Canvas::svg(bottom + XAxis::HEIGHT, |canvas| {
        legend.draw(canvas)?;
        for (band, top) in placed.iter().step_by(2) {
            canvas.rectangle([(0, *top), (WIDTH, top + band.height())], STRIPE)?;
        }
        axis.draw(canvas, legend.height, bottom)?;
        placed
            .iter()
            .try_for_each(|(band, top)| band.draw(canvas, axis, *top))
    })
}

impl Row {
    fn height(&self) -> i32 {
        LINE * self.label.len().max(1) as i32
    }
}

impl Band {
    fn rows_height(&self) -> i32 {
        self.rows.iter().map(Row::height).sum()
    }

    fn height(&self) -> i32 {
        let beside = self.rows_height().max(LINE * self.label.len() as i32);
        LINE * self.heading.len() as i32 + beside + 2 * PADDING
    }

    fn draw(&self, canvas: &Canvas, axis: &XAxis, top: i32) -> Drawn {
        let heading = LINE * self.heading.len() as i32;
        let middle = top + (heading + self.height()) / 2;
        canvas.block(
            &self.heading,
            (MARGIN, top + PADDING + heading / 2),
            HPos::Left,
        )?;
        canvas.block(&self.label, (MARGIN, middle), HPos::Left)?;
        let first = &self.rows[0];
        let one_reason = matches!(first.mark, Mark::Absent(_))
            && self
                .rows
                .iter()
                .all(|row| row.mark == first.mark && row.label.is_empty() && row.count.is_none());
        if one_reason {
            return first.mark.draw(canvas, axis, middle, NO_SERIES);
        }
        let mut row_top = middle - self.rows_height() / 2;
        for row in &self.rows {
            let y = row_top + row.height() / 2;
            canvas.block(&row.label, (axis.ends.0 - GAP, y), HPos::Right)?;
            row.mark.draw(canvas, axis, y, row.symbol)?;
            if let Some(count) = &row.count {
                canvas.text(count, (WIDTH - MARGIN, y), HPos::Right, MUTED)?;
            }
            row_top += row.height();
        }
        Ok(())
    }
}
