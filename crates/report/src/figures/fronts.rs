//! Pareto fronts: the first objective against each of the others.

use std::path::Path;

use super::axes::{Legend, Plot};
use super::canvas::Canvas;
use super::export::Drawing;
use super::figure::Figure;
use super::scale::Scale;
use super::symbols::{MUTED, Symbol};
use super::theme::{LINE, Theme};
use crate::analysis::Analysis;
use crate::error::Error;
use crate::findings::{Front, Member};
use crate::format;
use crate::style::Style;
use crate::tables::findings;

/// The fronts of one cell, with one objective across.
struct Panel<'a> {
    legend: Legend,
    fronts: Vec<(Symbol, &'a Front)>,
    across: usize,
}

pub(super) fn figure(analysis: &Analysis, theme: &Theme) -> Option<Figure> {
    let mut panels = Vec::new();
    for cell in &analysis.cells {
        let trials = cell.searched.iter().map(|run| run.trial);
        let fronts = trials
            .filter_map(|it| Some((format!("seed {}", it.seed), it.findings.front.as_ref()?)));
        let title = format!(
            "{}: {}",
            cell.title(),
            cell.describe(&analysis.dimensions())
        );
        panels.extend(Panel::all(theme, &[title], &Vec::from_iter(fronts)));
    }
    let a_page = (theme.max_height / (theme.plot_height() + 7 * LINE)).max(1);
    let pages = panels.chunks(a_page as usize).map(|it| page(theme, it));
    let caption = "The Pareto front of each NSGA-II trial. Lower is better, and a ring marks the unpatched program.";
    Figure::new(
        "pareto",
        caption,
        pages.collect(),
        findings::fronts(analysis),
    )
}

/// Draws a front into a file: PNG or PDF if the name ends so, and otherwise SVG.
pub fn plot_front(front: &Front, path: &Path) -> Result<(), Error> {
    let style = Style::default();
    let theme = Theme::new(&style)?;
    let svg = page(
        &theme,
        &Panel::all(&theme, &[], &[("Pareto front".to_owned(), front)]),
    );
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    let bytes = match extension.to_str() {
        Some("png") => Drawing::new(&svg, &theme)?.to_png()?,
        Some("pdf") => Drawing::new(&svg, &theme)?.to_pdf()?,
        _ => svg.into_bytes(),
    };
    Ok(fs_err::write(path, bytes)?)
}

fn page(theme: &Theme, panels: &[Panel]) -> String {
    let mut canvas = Canvas::default();
    let height = panels
        .iter()
        .fold(0, |top, panel| panel.draw(&mut canvas, theme, top));
    canvas.finish(theme, height)
}

impl<'a> Panel<'a> {
    /// With more fronts than symbols, all look the same.
    fn all(theme: &Theme, title: &[String], named: &[(String, &'a Front)]) -> Vec<Self> {
        let are_few = named.len() <= Symbol::COUNT;
        let symbol = |index: usize| theme.symbol(if are_few { index } else { 0 });
        let entries = match are_few {
            true => (named.iter().enumerate())
                .map(|(at, it)| (symbol(at), it.0.clone()))
                .collect(),
            false => vec![(symbol(0), format!("{} seeds", named.len()))],
        };
        let objectives = named.first().map_or(0, |it| it.1.objectives.len());
        let panel = |across| Self {
            legend: Legend::new(theme, title, &entries, false),
            fronts: (named.iter().enumerate().map(|(at, it)| (symbol(at), it.1))).collect(),
            across,
        };
        (1..objectives).map(panel).collect()
    }

    /// Returns where it ends.
    fn draw(&self, canvas: &mut Canvas, theme: &Theme, top: i32) -> i32 {
        let members = || self.fronts.iter().flat_map(|(_, front)| &front.members);
        let value =
            |member: &Member, index: usize| member.values.get(index).copied().unwrap_or(0.0);
        let scale = |index| Scale::linear_around(members().map(|it| value(it, index)));
        let title = |index: usize| format::fitness(&self.fronts[0].1.objectives[index]);
        self.legend.draw(canvas, top);
        let top = top + self.legend.height;
        let plot = Plot::draw(
            canvas,
            theme,
            top,
            (scale(self.across), &title(self.across)),
            (scale(0), &title(0)),
        );
        let place = |member: &Member| plot.place(value(member, self.across), value(member, 0));
        for &(symbol, front) in &self.fronts {
            let mut points = Vec::from_iter(front.members.iter().map(place));
            points.sort_unstable();
            // The edge of what is dominated. With more objectives it is no line.
            for pair in points.windows(2).filter(|_| front.objectives.len() == 2) {
                canvas.path(
                    &[pair[0], (pair[1].0, pair[0].1), pair[1]],
                    symbol.colour,
                    2,
                );
            }
            points.iter().for_each(|&at| canvas.symbol(at, symbol));
        }
        members()
            .filter(|it| it.patch.is_empty())
            .for_each(|it| canvas.ring(place(it), 17, MUTED));
        plot.bottom()
    }
}
