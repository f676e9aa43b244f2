//! Pareto fronts: the first objective against each of the others.

use std::path::Path;

use plotters::style::text_anchor::HPos;

use super::axes::{Legend, Scale, XAxis};
use super::canvas::{Canvas, Drawn, GRID, INK, LINE, MARGIN, MUTED, Symbol, WIDTH, widest, wrap};
use super::export::Drawing;
use crate::analysis::Analysis;
use crate::error::Error;
use crate::findings::{Front, Member};
use crate::format;

const PLOT_HEIGHT: i32 = 440;
const PANELS_A_PAGE: usize = 3;

/// The fronts of one cell, with one objective across.
struct Panel<'a> {
    legend: Legend,
    fronts: Vec<(Symbol, &'a Front)>,
    across: usize,
}

pub(super) fn pages(analysis: &Analysis) -> Result<Vec<String>, Error> {
    let mut panels = Vec::new();
    for cell in &analysis.cells {
        let trials = cell.searched.iter();
        let fronts = trials.filter_map(|it| Some((it.seed, it.findings.front.as_ref()?)));
        let fronts = fronts.map(|(seed, front)| (format!("seed {seed}"), front));
        let title = format!(
            "{}: {}",
            cell.fault.title(),
            cell.describe(&analysis.dimensions())
        );
        panels.extend(Panel::all(&[title], &Vec::from_iter(fronts)));
    }
    panels.chunks(PANELS_A_PAGE).map(page).collect()
}

/// Draws a front into a file: PNG or PDF if the name ends so, and otherwise SVG.
pub fn plot_front(front: &Front, path: &Path) -> Result<(), Error> {
    let svg = page(&Panel::all(&[], &[("Pareto front".to_owned(), front)]))?;
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let bytes = match extension.to_str() {
        Some("png") => Drawing::new(&svg)?.to_png()?,
        Some("pdf") => Drawing::new(&svg)?.to_pdf()?,
        _ => svg.into_bytes(),
    };
    Ok(fs_err::write(path, bytes)?)
}

fn page(panels: &[Panel]) -> Result<String, Error> {
    Canvas::svg(panels.iter().map(Panel::height).sum(), |canvas| {
        let mut top = 0;
        for panel in panels {
            panel.draw(&canvas.below(top))?;
            top += panel.height();
        }
        Ok(())
    })
}

impl<'a> Panel<'a> {
    /// With more fronts than symbols, all look the same.
    fn all(title: &[String], named: &[(String, &'a Front)]) -> Vec<Self> {
        let are_few = named.len() <= Symbol::SERIES.len();
        let symbol = |index: usize| Symbol::SERIES[if are_few { index } else { 0 }];
        let entries = match are_few {
            true => (named.iter().enumerate())
                .map(|(at, it)| (symbol(at), it.0.clone()))
                .collect(),
            false => vec![(symbol(0), format!("{} seeds", named.len()))],
        };
        let objectives = named.first().map_or(0, |it| it.1.objectives.len());
        let panel = |across| Self {
            legend: Legend::new(title, &entries),
            fronts: (named.iter().enumerate().map(|(at, it)| (symbol(at), it.1))).collect(),
            across,
        };
        (1..objectives).map(panel).collect()
    }

    fn height(&self) -> i32 {
        self.legend.height + LINE / 2 + PLOT_HEIGHT + XAxis::HEIGHT
    }

    fn draw(&self, canvas: &Canvas) -> Drawn {
        let members = || self.fronts.iter().flat_map(|(_, front)| &front.members);
        let value =
            |member: &Member, index: usize| member.values.get(index).copied().unwrap_or(0.0);
        let scale = |index| Scale::linear_around(members().map(|it| value(it, index)));
        let title = |index: usize, room| {
            let lines = wrap(&format::fitness(&self.fronts[0].1.objectives[index]), room);
            lines.into_iter().next().unwrap_or_default()
        };
        let (top, upward) = (self.legend.height + LINE / 2, scale(0));
        let (bottom, ticks) = (top + PLOT_HEIGHT, upward.ticks());
        let left = 4 * MARGIN + LINE + widest(ticks.iter().map(|(_, text)| text));
        let axis = XAxis {
            scale: scale(self.across),
            title: &title(self.across, WIDTH - left),
            ends: (left, WIDTH - 6 * MARGIN),
        };
        self.legend.draw(canvas)?;
        for (at, text) in ticks {
            let y = upward.place(at, (bottom, top));
            canvas.path(&[(left, y), (axis.ends.1, y)], GRID, 2)?;
            canvas.text(&text, (left - 2 * MARGIN, y), HPos::Right, INK)?;
        }
        let middle = (MARGIN + LINE / 2, top.midpoint(bottom));
        canvas.upright_text(&title(0, PLOT_HEIGHT), middle)?;
        axis.draw(canvas, top, bottom)?;

        let place = |member: &Member| {
            let height = upward.place(value(member, 0), (bottom, top));
            (axis.place(value(member, self.across)), height)
        };
        for &(symbol, front) in &self.fronts {
            let mut points = Vec::from_iter(front.members.iter().map(place));
            points.sort_unstable();
            // The edge of what is dominated. With more objectives it is no line.
            for pair in points.windows(2).filter(|_| front.objectives.len() == 2) {
                canvas.path(
                    &[pair[0], (pair[1].0, pair[0].1), pair[1]],
                    symbol.colour,
                    2,
                )?;
            }
            points
                .iter()
                .try_for_each(|&at| canvas.symbol(at, symbol))?;
        }
        let mut originals = members().filter(|it| it.patch.is_empty());
        originals.try_for_each(|it| canvas.ring(place(it), 17, MUTED))
    }
}
