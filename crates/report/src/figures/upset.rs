//! An UpSet plot: how many faults are mended by exactly each set of rows.

use std::cmp::Reverse;

use super::axes::Legend;
use super::canvas::{Anchor, Canvas};
use super::figure::Figure;
use super::pooled::{caption, warnings};
use super::symbols::{Colour, DEEP_BLUE, GRID, INK, MUTED, STRIPE, Symbol};
use super::theme::{LINE, MARGIN, Theme};
use crate::analysis::pool::Pool;
use crate::format::counted;
use crate::grouping::group_by;
use crate::table::TableBuilder;

const BARS_HEIGHT: i32 = 7 * LINE;

/// The indices of some rows, and the number of faults that they alone mend.
type Combination<'a> = (&'a [usize], usize);

pub(super) fn figure(pool: &Pool, theme: &Theme) -> Option<Figure> {
    let menders = pool.is_grid().then(|| pool.menders())?;
    let groups = group_by(&menders, |rows| [format!("{rows:?}")]);
    let mut all = Vec::from_iter(groups.iter().map(|same| (&same[0][..], same.len())));
    all.sort_by_key(|&(rows, faults)| (rows.is_empty(), Reverse(faults), rows.len(), rows));
    let mending = &all[..all.partition_point(|it| !it.0.is_empty())];
    let most = mending.first()?.1;

    let rows = Vec::from_iter(pool.ranked().into_iter().map(|row| {
        let index = pool
            .rows
            .iter()
            .take_while(|it| it.place != row.place)
            .count();
        let total = row.rates.iter().filter(|&&it| it > 0.0).count();
        (
            index,
            theme.wrap(&row.marked, theme.width * 3 / 10),
            total.to_string(),
        )
    }));
    let names = theme.widest(rows.iter().flat_map(|it| &it.1));
    let totals = theme
        .widest(rows.iter().map(|it| &it.2))
        .max(theme.text_width("total"));
    let left = MARGIN + names + 2 * MARGIN + totals + 2 * MARGIN;
    let room = theme.width - MARGIN - left;
    let narrowest = (theme.text_width(&most.to_string()) + 6).max(LINE);
    let (shown, hidden) = mending.split_at(mending.len().min((room / narrowest).max(1) as usize));
    let pitch = room / shown.len() as i32;
    let centre = |column: usize| left + column as i32 * pitch + pitch / 2;

    let (legend, mut canvas) = (
        Legend::new(theme, &warnings(pool), &[], false),
        Canvas::default(),
    );
    legend.draw(&mut canvas, 0);
    let floor = legend.height + LINE + BARS_HEIGHT;
    let (colour, half) = (
        if theme.greyscale {
            Colour::grey(70)
        } else {
            DEEP_BLUE
        },
        (pitch * 3 / 8).min(30),
    );
    for (column, &(_, faults)) in shown.iter().enumerate() {
        let (x, top) = (
            centre(column),
            floor - (BARS_HEIGHT * faults as i32 / most as i32).max(2),
        );
        canvas.rectangle([(x - half, top), (x + half, floor)], colour);
        canvas.text(
            &faults.to_string(),
            (x, top - LINE / 2),
            Anchor::Middle,
            INK,
        );
    }
    let title = theme.wrap(
        "Faults mended by exactly the marked techniques",
        left - 4 * MARGIN,
    );
    if title.iter().all(|line| !line.starts_with('…')) {
        canvas.block(
            &title,
            (MARGIN, legend.height + BARS_HEIGHT / 2),
            Anchor::Start,
        );
    }
    canvas.text(
        "total",
        (left - 2 * MARGIN, floor - LINE / 4),
        Anchor::End,
        MUTED,
    );
    let (mut top, mut middles) = (floor + MARGIN, Vec::new());
    for (line, (index, name, total)) in rows.iter().enumerate() {
        let height = LINE * name.len() as i32 + 6;
        if line % 2 == 0 {
            canvas.rectangle([(0, top), (theme.width, top + height)], STRIPE);
        }
        canvas.block(name, (MARGIN + names, top + height / 2), Anchor::End);
        canvas.text(
            total,
            (left - 2 * MARGIN, top + height / 2),
            Anchor::End,
            MUTED,
        );
        middles.push((*index, top + height / 2));
        top += height;
    }
    for (column, (members, _)) in shown.iter().enumerate() {
        let (inside, outside): (Vec<_>, Vec<_>) =
            middles.iter().partition(|it| members.contains(&it.0));
        let points =
            |rows: Vec<&(usize, i32)>| Vec::from_iter(rows.iter().map(|it| (centre(column), it.1)));
        points(outside)
            .into_iter()
            .for_each(|at| canvas.symbol(at, Symbol::dot(GRID)));
        let inside = points(inside);
        canvas.path(&inside, INK, 4);
        inside
            .into_iter()
            .for_each(|at| canvas.symbol(at, Symbol::dot(INK)));
    }

    let faults = |combinations: &[Combination]| combinations.iter().map(|it| it.1).sum::<usize>();
    let mut text = format!(
        "Which techniques mend which faults. A bar counts the faults for which exactly the marked \
         techniques give {} in some run. None does for {} of {}.",
        pool.criterion.patch(),
        faults(&all[mending.len()..]),
        counted(menders.len(), "fault"),
    );
    if !hidden.is_empty() {
        text += &format!(
            " Left out: {}, with {}.",
            counted(hidden.len(), "rarer combination"),
            counted(faults(hidden), "fault")
        );
    }
    if pool.has_unequal_runs() {
        text += " The techniques differ in their number of runs.";
    }
    let mut data = TableBuilder::new("", &all);
    data.field("faults", |it| it.1);
    for (index, row) in pool.rows.iter().enumerate() {
        data.field(&format!("by {}", row.key), |it| it.0.contains(&index));
    }
    Figure::new(
        "upset",
        &caption(pool, &text),
        vec![canvas.finish(theme, top + MARGIN)],
        data.finish(),
    )
}
