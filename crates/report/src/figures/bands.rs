//! Figures that run down the page in bands, each of which has some rows with a mark.
//!
//! Names stay horizontal, and any number of them fits one column. What does not fit a page
//! continues on another, on the same scale.

use super::axes::{Legend, XAxis};
use super::canvas::{Anchor, Canvas};
use super::marks::Mark;
use super::scale::Scale;
use super::symbols::{MUTED, STRIPE, Symbol};
use super::theme::{LINE, MARGIN, Theme};

const PADDING: i32 = 5;
/// Between the plot and the text on either side.
const GAP: i32 = 22;

pub(super) struct Row {
    pub(super) label: Vec<String>,
    pub(super) mark: Mark,
    pub(super) symbol: Symbol,
    /// Stands to the right of the plot.
    pub(super) remark: Option<String>,
}

#[derive(Default)]
pub(super) struct Band {
    /// Its name above the rows, if they have labels of their own.
    pub(super) heading: Vec<String>,
    /// Otherwise, its name beside them.
    pub(super) label: Vec<String>,
    pub(super) rows: Vec<Row>,
}

/// The SVG of each page.
pub(super) fn pages(
    theme: &Theme,
    legend: &Legend,
    bands: &[Band],
    scale: Scale,
    title: &str,
) -> Vec<String> {
    let rows = || bands.iter().flat_map(|band| &band.rows);
    let labels =
        (bands.iter().flat_map(|band| &band.label)).chain(rows().flat_map(|row| &row.label));
    let remarks = theme.widest(rows().filter_map(|row| row.remark.as_ref()));
    let indent = if bands.iter().any(|it| !it.heading.is_empty()) {
        LINE
    } else {
        0
    };
    let ends = (
        MARGIN + indent + theme.widest(labels) + GAP,
        theme.width - MARGIN - GAP - remarks,
    );
    let axis = XAxis::new(theme, scale, title, ends);
    let room = (theme.max_height - legend.height - axis.height()).max(LINE);
    let page = |bands: &[Band]| {
        let (mut canvas, mut tops) = (Canvas::default(), vec![legend.height]);
        legend.draw(&mut canvas, 0);
        for (index, band) in bands.iter().enumerate() {
            tops.push(tops[index] + band.height());
            if index % 2 == 0 {
                canvas.rectangle([(0, tops[index]), (theme.width, tops[index + 1])], STRIPE);
            }
        }
        let bottom = tops[bands.len()];
        axis.draw(&mut canvas, legend.height, bottom);
        for (band, top) in bands.iter().zip(tops) {
            band.draw(&mut canvas, theme, &axis, top);
        }
        canvas.finish(theme, bottom + axis.height())
    };
    paginate(bands, room).into_iter().map(page).collect()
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

    fn draw(&self, canvas: &mut Canvas, theme: &Theme, axis: &XAxis, top: i32) {
        let heading = LINE * self.heading.len() as i32;
        let middle = top + (heading + self.height()) / 2;
        canvas.block(
            &self.heading,
            (MARGIN, top + PADDING + heading / 2),
            Anchor::Start,
        );
        canvas.block(&self.label, (MARGIN, middle), Anchor::Start);
        let first = &self.rows[0];
        let is_like_first =
            |row: &Row| row.mark == first.mark && row.label.is_empty() && row.remark.is_none();
        if matches!(first.mark, Mark::Absent(_)) && self.rows.iter().all(is_like_first) {
            return first.mark.draw(canvas, theme, axis, middle, first.symbol);
        }
        let mut row_top = middle - self.rows_height() / 2;
        for row in &self.rows {
            let y = row_top + row.height() / 2;
            canvas.block(&row.label, (axis.ends.0 - GAP, y), Anchor::End);
            row.mark.draw(canvas, theme, axis, y, row.symbol);
            if let Some(remark) = &row.remark {
                canvas.text(remark, (theme.width - MARGIN, y), Anchor::End, MUTED);
            }
            row_top += row.height();
        }
    }
}
