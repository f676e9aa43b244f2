//! The success rate of each row, best first.

use super::axes::Legend;
use super::bands::{self, Band, Row};
use super::figure::Figure;
use super::marks::Mark;
use super::pooled::{RATE_TITLE, caption, success, warnings};
use super::scale::Scale;
use super::theme::Theme;
use crate::analysis::pool::{MOST_ROWS, Pool};
use crate::format::percent;
use crate::table::TableBuilder;

pub(super) fn figure(pool: &Pool, theme: &Theme) -> Option<Figure> {
    let rows = Some(pool.ranked()).filter(|it| (2..=MOST_ROWS).contains(&it.len()))?;
    let bands = Vec::from_iter(rows.iter().map(|row| Band {
        rows: vec![Row {
            label: theme.wrap(&row.marked, theme.width * 2 / 5),
            mark: Mark::Interval(row.rate),
            symbol: theme.symbol(row.place),
            remark: Some(percent(row.rate.value)),
        }],
        ..Band::default()
    }));
    let most = bands
        .iter()
        .flat_map(|it| it.rows[0].mark.extent())
        .fold(0.0, f64::max);
    let legend = Legend::new(theme, &warnings(pool), &[], false);
    let pages = bands::pages(theme, &legend, &bands, Scale::percent(most), RATE_TITLE);
    let data = TableBuilder::new("", &rows)
        .field("rank", |row| row.rank)
        .row_fields(pool, |row| row)
        .estimate_fields("success_rate", |row| Some(row.rate))
        .finish();
    Figure::new(
        "ranking",
        &caption(pool, &format!("{}, with 95% intervals.", success(pool))),
        pages,
        data,
    )
}
