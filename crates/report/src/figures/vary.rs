//! The effect of each axis of a matrix on success.

use super::axes::Legend;
use super::bands::{self, Band};
use super::figure::Figure;
use super::marks::Mark;
use super::pooled::{RATE_TITLE, caption, plot_of_rates, success, warnings};
use super::scale::Scale;
use super::symbols::Symbol;
use super::theme::{MARGIN, Theme};
use crate::analysis::pool::{Pool, Row};
use crate::format::percent;
use crate::grouping::group_by;
use crate::table::TableBuilder;

/// Values that span this factor get a logarithmic axis.
const WIDE_SPAN: f64 = 10.0;

/// The name of the rows that differ only in the axis, and those rows.
type Series<'a> = (String, Vec<&'a Row<'a>>);

/// The stem of the files for an axis.
pub(crate) fn name(axis: &str) -> String {
    format!(
        "vary_{}",
        axis.replace(|it: char| !it.is_ascii_alphanumeric(), "_")
    )
}

pub(super) fn figure(pool: &Pool, theme: &Theme, axis: &str) -> Option<Figure> {
    let analysis = pool.analysis;
    let rows = Vec::from_iter(pool.rows.iter().filter(|row| !row.head().ignores(axis)));
    let (others, mut named_by) = (analysis.dimensions_but(axis), analysis.row_dimensions());
    named_by.retain(|&it| it != axis);
    let series = group_by(rows.iter().copied(), |row| row.head().values(&others)).into_iter();
    let series = Vec::from_iter(series.map(|rows| {
        let head = rows[0].head();
        let mark = rows[0]
            .marked
            .strip_prefix(&rows[0].name)
            .unwrap_or_default();
        (
            head.describe(if named_by.is_empty() {
                &["algorithm"]
            } else {
                &named_by
            }) + mark,
            rows,
        )
    }));
    series.iter().find(|(_, rows)| rows.len() > 1)?;
    let up = Scale::percent(
        rows.iter()
            .filter_map(|it| it.rate.interval)
            .fold(0.0, |most, it| it.1.max(most)),
    );
    let values: Option<Vec<_>> = rows.iter().map(|row| number(row, axis)).collect();
    let pages = match values {
        Some(values) => curves(pool, theme, axis, &series, values, &up),
        None => dots(pool, theme, axis, &series, up),
    };
    let data = TableBuilder::new("", &rows)
        .row_fields(pool, |row| row)
        .estimate_fields("success_rate", |row| Some(row.rate))
        .finish();
    let text = format!(
        "{}, for each value of {axis}, with 95% intervals.",
        success(pool)
    );
    Figure::new(&name(axis), &caption(pool, &text), pages, data)
}

fn number(row: &Row, axis: &str) -> Option<f64> {
    row.head()
        .value(axis)
        .parse()
        .ok()
        .filter(|it: &f64| it.is_finite())
}

fn curves(
    pool: &Pool,
    theme: &Theme,
    axis: &str,
    series: &[Series],
    mut values: Vec<f64>,
    up: &Scale,
) -> Vec<String> {
    values.sort_by(f64::total_cmp);
    values.dedup();
    let is_log =
        !theme.linear && values[0] > 0.0 && values[values.len() - 1] / values[0] >= WIDE_SPAN;
    let across = Scale::at_values(&values, is_log);
    let page = |series: &[Series]| {
        let entries = Vec::from_iter(
            series
                .iter()
                .enumerate()
                .map(|(at, it)| (theme.symbol(at), it.0.clone())),
        );
        let (mut canvas, plot) =
            plot_of_rates(pool, theme, &entries, (across.clone(), axis), up.clone());
        for (index, (_, rows)) in series.iter().enumerate() {
            // Shifted a little, so that the intervals at one value do not hide each other.
            let (symbol, shift) = (
                theme.symbol(index),
                (2 * index as i32 + 1 - series.len() as i32) * 5,
            );
            let mut points = Vec::new();
            for row in rows {
                let place = |rate: f64| {
                    let (x, y) = plot.place(number(row, axis).unwrap_or_default(), rate);
                    (x + shift, y)
                };
                canvas.path(
                    &Vec::from_iter(
                        row.rate
                            .interval
                            .iter()
                            .flat_map(|it| [place(it.0), place(it.1)]),
                    ),
                    symbol.colour,
                    2,
                );
                points.push(place(row.rate.value));
            }
            points.sort_unstable();
            canvas.curve(&points, symbol);
            points.into_iter().for_each(|at| canvas.symbol(at, symbol));
        }
        canvas.finish(theme, plot.bottom())
    };
    series
        .chunks(series.len().div_ceil(series.len().div_ceil(Symbol::COUNT)))
        .map(page)
        .collect()
}

fn dots(pool: &Pool, theme: &Theme, axis: &str, series: &[Series], scale: Scale) -> Vec<String> {
    let values = pool.analysis.values(axis);
    let bands = Vec::from_iter(series.iter().map(|(name, rows)| Band {
        heading: theme.wrap(name, theme.width - 2 * MARGIN),
        label: Vec::new(),
        rows: Vec::from_iter(rows.iter().map(|row| {
            let value = row.head().value(axis);
            bands::Row {
                label: theme.wrap(&row.head().describe(&[axis]), theme.width * 2 / 5),
                mark: Mark::Interval(row.rate),
                symbol: theme.symbol(values.iter().take_while(|&&it| it != value).count()),
                remark: Some(percent(row.rate.value)),
            }
        })),
    }));
    bands::pages(
        theme,
        &Legend::new(theme, &warnings(pool), &[], false),
        &bands,
        scale,
        RATE_TITLE,
    )
}
