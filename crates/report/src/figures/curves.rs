//! Success against what it costs: the share of runs that had succeeded within each amount.

use rayon::prelude::*;

use super::axes::Plot;
use super::figure::Figure;
use super::pooled::{caption, plot_of_rates, success};
use super::scale::Scale;
use super::symbols::{MUTED, Point, Symbol};
use super::theme::Theme;
use crate::analysis::pool::{Pool, Row};
use crate::format::listed;
use crate::stats::Estimate;
use crate::stats::bootstrap::shares_within;
use crate::style::Cost;
use crate::table::TableBuilder;

/// A curve with more successes rises by several at a time.
const MOST_STEPS: usize = 120;
const FAULTS_FOR_NARROW_BANDS: usize = 80;

struct Curve<'a> {
    row: &'a Row<'a>,
    /// Each amount at which it rises, with the share from there on. The last is where it ends.
    steps: Vec<(f64, Estimate)>,
}

pub(super) fn figure(pool: &Pool, theme: &Theme, cost: Cost) -> Option<Figure> {
    let (name, column, title, noun) = match cost {
        Cost::Evaluations => (
            "success_by_budget",
            "evaluations",
            "Evaluations",
            "number of evaluations",
        ),
        Cost::Time => (
            "success_by_time",
            "seconds",
            pool.analysis.notes.seconds(),
            "time",
        ),
    };
    // For one row on one fault, the estimated times would only repeat the evaluations.
    let repeats = cost == Cost::Time
        && pool.rows.len() * pool.faults().len() == 1
        && pool.analysis.notes.charging.is_none();
    if repeats || !pool.analysis.style.costs.contains(&cost) {
        return None;
    }
    let curves: Vec<_> = pool
        .rows
        .par_iter()
        .filter_map(|row| Curve::new(pool, row, cost))
        .collect();
    let steps = || {
        curves
            .iter()
            .flat_map(|curve| curve.steps.iter().map(move |step| (curve.row, step)))
    };
    let first = (cost == Cost::Evaluations).then_some(1.0);
    let across = Scale::of_amounts(steps().map(|(_, step)| step.0).chain(first), theme.linear);
    let up = Scale::percent(
        steps()
            .filter_map(|(_, step)| step.1.interval)
            .fold(0.0, |most, it| it.1.max(most)),
    );
    let page = |curves: &[Curve]| {
        // Rows keep their symbols from figure to figure, while there are enough.
        let has_own = pool.rows.iter().all(|row| row.place < Symbol::COUNT);
        let symbols = Vec::from_iter(
            curves
                .iter()
                .enumerate()
                .map(|(at, it)| theme.symbol(if has_own { it.row.place } else { at })),
        );
        let entries = Vec::from_iter(
            symbols
                .iter()
                .zip(curves)
                .map(|(&symbol, it)| (symbol, it.row.marked.clone())),
        );
        let (mut canvas, plot) =
            plot_of_rates(pool, theme, &entries, (across.clone(), title), up.clone());
        // Wide bands lie on one another, and would together hide the curves.
        let opacity = match pool.faults().len() {
            ..FAULTS_FOR_NARROW_BANDS => (0.25 / curves.len() as f64).min(0.15),
            _ => 0.12,
        };
        for (curve, symbol) in curves.iter().zip(&symbols) {
            let mut outline = curve.corners(&plot, |it| it.interval.map_or(it.value, |it| it.1));
            outline.extend(
                curve
                    .corners(&plot, |it| it.interval.map_or(it.value, |it| it.0))
                    .iter()
                    .rev(),
            );
            canvas.band(
                &outline,
                if theme.greyscale {
                    MUTED
                } else {
                    symbol.colour
                },
                opacity,
            );
        }
        let lines = Vec::from_iter(
            curves
                .iter()
                .map(|curve| curve.corners(&plot, |it| it.value)),
        );
        lines
            .iter()
            .zip(&symbols)
            .for_each(|(line, &symbol)| canvas.curve(line, symbol));
        // Staggered, so that curves which coincide still show their symbols.
        let period = 28 * lines.len().max(6);
        for ((line, &symbol), index) in lines.iter().zip(&symbols).zip(0..) {
            let start = plot.across.ends.0 + 20 + index * (period / lines.len()) as i32;
            for x in (start..plot.across.ends.1).step_by(period) {
                line.iter()
                    .find(|corner| corner.0 >= x)
                    .into_iter()
                    .for_each(|&(_, y)| canvas.symbol((x, y), symbol));
            }
        }
        canvas.finish(theme, plot.bottom())
    };
    let a_page = curves
        .len()
        .div_ceil(curves.len().div_ceil(Symbol::COUNT).max(1))
        .max(1);
    let pages = curves.chunks(a_page).map(page).collect();

    let data = TableBuilder::new("", &Vec::from_iter(steps()))
        .row_fields(pool, |(row, _)| row)
        .field(column, |(_, step)| step.0)
        .estimate_fields("success_rate", |(_, step)| Some(step.1))
        .finish();
    let mut text = format!(
        "{}, within a given {noun}. Bands are 95% intervals over faults and seeds.",
        success(pool)
    );
    if cost == Cost::Time {
        text += &format!(" {}", pool.analysis.notes.time());
    }
    let missing = pool
        .rows
        .iter()
        .filter(|row| !curves.iter().any(|it| it.row.place == row.place));
    let missing = listed(missing.map(Row::mention));
    if !missing.is_empty() {
        text += &format!(" Not measured: {missing}.");
    }
    Figure::new(name, &caption(pool, &text), pages, data)
}

impl<'a> Curve<'a> {
    fn new(pool: &Pool, row: &'a Row<'a>, cost: Cost) -> Option<Self> {
        let costs = row.costs(cost, pool.criterion)?;
        let mut amounts = costs.concat();
        amounts.retain(|it| it.is_finite());
        amounts.sort_by(f64::total_cmp);
        let limits = row
            .cells
            .iter()
            .map(|cell| cell.limit(cost))
            .filter(|it| it.is_finite());
        let end = (limits.reduce(f64::max))
            .or_else(|| row.runs().filter_map(|it| it.spent(cost)).reduce(f64::max))?;
        let mut distinct = amounts.clone();
        distinct.dedup();
        if distinct.len() > MOST_STEPS {
            let last = amounts.len() - 1;
            distinct =
                Vec::from_iter((0..MOST_STEPS).map(|step| amounts[step * last / (MOST_STEPS - 1)]));
        }
        distinct.insert(0, 0.0);
        distinct.push(amounts.last().map_or(end, |last| last.max(end)));
        distinct.dedup();
        let shares = shares_within(&costs, &distinct);
        Some(Self {
            row,
            steps: distinct.into_iter().zip(shares).collect(),
        })
    }

    fn corners(&self, plot: &Plot, share: impl Fn(Estimate) -> f64) -> Vec<Point> {
        let mut corners = Vec::<Point>::new();
        for &(amount, estimate) in &self.steps {
            let (x, y) = plot.place(amount, share(estimate));
            corners.extend(corners.last().map(|&(_, before)| (x, before)));
            corners.push((x, y));
        }
        corners
    }
}
