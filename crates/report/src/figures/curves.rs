//! Success against budget: the share of runs that had succeeded by each evaluation.

use plotters::style::text_anchor::HPos;

use super::axes::{Legend, Scale, XAxis};
use super::canvas::{Canvas, GRID, INK, LINE, MARGIN, Point, Symbol, WIDTH};
use super::series::Series;
use crate::analysis::{Analysis, MeasuredCell};
use crate::error::Error;
use crate::grouping::group_by;

const PLOT_HEIGHT: i32 = 520;
const LEFT: i32 = 112;

/// The SVG of each page, which holds at most as many curves as there are symbols.
pub(super) fn pages(analysis: &Analysis) -> Result<Vec<String>, Error> {
    let series = Series::new(analysis);
    let budgets = analysis.cells.iter().map(|cell| cell.planned.budget as f64);
    let axis = XAxis {
        scale: Scale::log_around(budgets.chain([1.0])),
        title: "Budget (evaluations, log scale)",
        ends: (LEFT, WIDTH - 5 * MARGIN),
    };
    let page = |members: &[(String, Vec<&MeasuredCell>)]| {
        let entries: Vec<_> = Symbol::SERIES
            .into_iter()
            .zip(members.iter().map(legend_entry))
            .collect();
        let warnings = Vec::from_iter(analysis.partial().into_iter().chain(pooling(members)));
        let legend = Legend::new(&warnings, &entries);
        let top = legend.height + LINE / 2;
        let bottom = top + PLOT_HEIGHT;
        let height_of = |share| Scale::Percent.place(share, (bottom, top));
        Canvas::svg(bottom + XAxis::HEIGHT, |canvas| {
            legend.draw(canvas)?;
            for (share, label) in Scale::Percent.ticks() {
                let y = height_of(share);
                canvas.path(&[(LEFT, y), (axis.ends.1, y)], GRID, 2)?;
                canvas.text(&label, (LEFT - MARGIN, y), HPos::Right, INK)?;
            }
            canvas.upright_text(
                "Successful runs (%)",
                (MARGIN + LINE / 2, top.midpoint(bottom)),
            )?;
            axis.draw(canvas, top, bottom)?;
            for (index, ((_, cells), symbol)) in members.iter().zip(Symbol::SERIES).enumerate() {
                let corners = steps(cells)
                    .into_iter()
                    .map(|(spent, share)| (axis.place(spent), height_of(share)));
                let mut corners: Vec<Point> = corners.collect();
                corners.dedup();
                canvas.path(&corners, symbol.colour, 4)?;
                // Staggered, so that curves which coincide still show their symbols.
                for x in (LEFT + 20 + 28 * index as i32..axis.ends.1).step_by(168) {
                    if let Some(&(_, y)) = corners.iter().find(|corner| corner.0 >= x) {
                        canvas.symbol((x, y), symbol)?;
                    }
                }
            }
            Ok(())
        })
    };
    let pages = series.members.len().div_ceil(Symbol::SERIES.len());
    series
        .members
        .chunks(series.members.len().div_ceil(pages.max(1)).max(1))
        .map(page)
        .collect()
}

fn searched<'a>(cells: &[&'a MeasuredCell<'a>]) -> Vec<&'a MeasuredCell<'a>> {
    Vec::from_iter(cells.iter().copied().filter(|it| it.absence().is_none()))
}

fn legend_entry((name, cells): &(String, Vec<&MeasuredCell>)) -> String {
    match searched(cells).len() {
        0 => format!("{name} (not searched)"),
        searched if searched < cells.len() => {
            format!("{name} ({searched} of {} faults searched)", cells.len())
        }
        _ => name.clone(),
    }
}

/// Names the labels of the faults that the curves pool.
fn pooling(members: &[(String, Vec<&MeasuredCell>)]) -> Option<String> {
    let searched = members.iter().flat_map(|(_, cells)| searched(cells));
    let faults = group_by(searched, |cell| [&cell.fault.id]);
    let labels = faults
        .iter()
        .filter_map(|cells| cells[0].fault.label.as_ref());
    let counts: Vec<String> = group_by(labels, |label| [label])
        .iter()
        .map(|same| format!("{} {}", same.len(), same[0]))
        .collect();
    (!counts.is_empty()).then(|| {
        format!(
            "Faults pooled: {}, including {}.",
            faults.len(),
            counts.join(", ")
        )
    })
}

/// The corners of the curve, as evaluations and shares. Each searched fault weighs the same.
fn steps(cells: &[&MeasuredCell]) -> Vec<(f64, f64)> {
    let searched = searched(cells);
    let Some(budget) = searched.iter().map(|cell| cell.planned.budget).max() else {
        return Vec::new();
    };
    let mut rises = Vec::new();
    for cell in &searched {
        let weight = 1.0 / (cell.searched.len() * searched.len()) as f64;
        let successful = cell.searched.iter().filter(|trial| trial.succeeded());
        rises.extend(successful.map(|trial| (trial.evaluations, weight)));
    }
    rises.sort_by_key(|&(evaluations, _)| evaluations);
    let mut share = 0.0;
    let mut corners = vec![(1.0, share)];
    for (evaluations, weight) in rises {
        corners.push((evaluations as f64, share));
        share += weight;
        corners.push((evaluations as f64, share));
    }
    corners.push((budget as f64, share));
    corners
}
