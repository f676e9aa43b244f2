//! Figures with a band for each fault and, within it, a lane for each cell.
//!
//! Faults run down the page, so that their names stay horizontal and any number of them fits one
//! column. What does not fit a page continues on another, on the same scale.

use plotters::style::text_anchor::HPos;

use super::Series;
use super::canvas::{Canvas, Drawn, LINE, MARGIN, MUTED, STRIPE, Symbol, WIDTH, widest, wrap};
use super::frame::{Axis, Legend, Scale};
use super::marks::{FATE_COLOURS, Mark};
use crate::Error;
use crate::analysis::{Analysis, FATES, Measures, grouped};

/// Eight and a half inches, which leaves a page room for a caption.
const MAX_HEIGHT: i32 = 2448;
/// A fault with more cells gets several bands, so that each fits a page.
const MAX_LANES: usize = 16;
const PADDING: i32 = 5;
/// Between the plot and the text on either side.
const GAP: i32 = 22;
/// For marks that no series' colour applies to.
const NO_SERIES: Symbol = Symbol::swatch(MUTED);

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Rate,
    /// A positive amount, measured on the successful runs, whose number is shown.
    Cost,
    Fates,
}

pub(super) struct Plot {
    pub(super) kind: Kind,
    pub(super) axis_title: &'static str,
    /// Called only for cells that were searched.
    pub(super) mark: fn(&Measures) -> Mark,
}

struct Lane {
    label: Vec<String>,
    mark: Mark,
    symbol: Symbol,
    count: Option<String>,
}

struct Band {
    /// The fault's name above the lanes, if they have labels of their own.
    heading: Vec<String>,
    /// Otherwise, its name beside them.
    label: Vec<String>,
    lanes: Vec<Lane>,
}

impl Plot {
    /// The SVG of each page.
    pub(super) fn pages(&self, analysis: &Analysis, series: &Series) -> Result<Vec<String>, Error> {
        let labelled = self.kind == Kind::Fates || series.members.len() > Symbol::SERIES.len();
        let bands = self.bands(analysis, series, labelled && series.members.len() > 1);
        let lanes = || bands.iter().flat_map(|band| &band.lanes);
        let labels = bands
            .iter()
            .flat_map(|band| &band.label)
            .chain(lanes().flat_map(|lane| &lane.label));
        let axis = Axis {
            scale: match self.kind {
                Kind::Cost => Scale::log_around(lanes().flat_map(|lane| lane.mark.extent())),
                Kind::Rate | Kind::Fates => Scale::Percent,
            },
            title: self.axis_title,
            ends: (
                MARGIN + widest(labels) + GAP,
                WIDTH
                    - MARGIN
                    - GAP
                    - widest(lanes().filter_map(|lane| lane.count.as_ref())).max(GAP),
            ),
        };
        let entries = match self.kind {
            Kind::Fates => FATE_COLOURS
                .into_iter()
                .zip(FATES)
                .map(|(colour, (_, name))| (Symbol::swatch(colour), name.to_owned()))
                .collect(),
            _ if labelled => Vec::new(),
            _ => Symbol::SERIES
                .into_iter()
                .zip(series.members.iter().map(|(name, _)| name.clone()))
                .collect(),
        };
        let legend = Legend::new(analysis.partial().as_slice(), &entries);
        let pages = paginate(&bands, MAX_HEIGHT - legend.height - Axis::HEIGHT);
        pages
            .into_iter()
            .map(|bands| page(bands, &legend, &axis))
            .collect()
    }

    fn bands(&self, analysis: &Analysis, series: &Series, labelled: bool) -> Vec<Band> {
        let lane = |cell: &&Measures| Lane {
            label: if labelled {
                wrap(&series.name(cell), WIDTH / 2)
            } else {
                Vec::new()
            },
            mark: cell
                .absence()
                .map_or_else(|| (self.mark)(cell), Mark::Absent),
            symbol: if self.kind == Kind::Fates {
                NO_SERIES
            } else {
                series.symbol(cell)
            },
            count: (self.kind == Kind::Cost && cell.totals.successes > 0)
                .then(|| format!("n={}", cell.totals.successes)),
        };
        let mut bands = Vec::new();
        for (_, cells) in grouped(&analysis.cells, |cell| &cell.fault.id) {
            let fault = cells[0].fault;
            let name = |width| match wrap(&fault.title(), width) {
                lines if lines.len() == 1 => lines,
                // Wrapped apart, so that a long id cannot crowd the label out.
                _ => [
                    wrap(&fault.id, width),
                    fault
                        .label
                        .iter()
                        .flat_map(|label| wrap(&format!("({label})"), width))
                        .collect(),
                ]
                .concat(),
            };
            for cells in cells.chunks(MAX_LANES) {
                let lanes = cells.iter().map(lane).collect();
                bands.push(if labelled {
                    Band {
                        heading: name(WIDTH - 2 * MARGIN),
                        label: Vec::new(),
                        lanes,
                    }
                } else {
                    Band {
                        heading: Vec::new(),
                        label: name(WIDTH * 3 / 10),
                        lanes,
                    }
                });
            }
        }
        bands
    }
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

fn page(bands: &[Band], legend: &Legend, axis: &Axis) -> Result<String, Error> {
    let mut bottom = legend.height;
    let mut placed = Vec::new();
    for band in bands {
        placed.push((band, bottom));
        bottom += band.height();
    }
    Canvas::svg(bottom + Axis::HEIGHT, |canvas| {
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

impl Lane {
    fn height(&self) -> i32 {
        LINE * self.label.len().max(1) as i32
    }
}

impl Band {
    fn lanes_height(&self) -> i32 {
        self.lanes.iter().map(Lane::height).sum()
    }

    fn height(&self) -> i32 {
        let beside = self.lanes_height().max(LINE * self.label.len() as i32);
        LINE * self.heading.len() as i32 + beside + 2 * PADDING
    }

    fn draw(&self, canvas: &Canvas, axis: &Axis, top: i32) -> Drawn {
        let heading = LINE * self.heading.len() as i32;
        let middle = top + (heading + self.height()) / 2;
        canvas.block(
            &self.heading,
            (MARGIN, top + PADDING + heading / 2),
            HPos::Left,
        )?;
        canvas.block(&self.label, (MARGIN, middle), HPos::Left)?;
        let first = &self.lanes[0];
        let one_reason = matches!(first.mark, Mark::Absent(_))
            && self.lanes.iter().all(|lane| {
                lane.mark == first.mark && lane.label.is_empty() && lane.count.is_none()
            });
        if one_reason {
            return first.mark.draw(canvas, axis, middle, NO_SERIES);
        }
        let mut lane_top = middle - self.lanes_height() / 2;
        for lane in &self.lanes {
            let y = lane_top + lane.height() / 2;
            canvas.block(&lane.label, (axis.ends.0 - GAP, y), HPos::Right)?;
            lane.mark.draw(canvas, axis, y, lane.symbol)?;
            if let Some(count) = &lane.count {
                canvas.text(count, (WIDTH - MARGIN, y), HPos::Right, MUTED)?;
            }
            lane_top += lane.height();
        }
        Ok(())
    }
}
