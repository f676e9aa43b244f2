//! A critical-difference diagram: the rows' mean ranks, with a bar over those that the data does
//! not tell apart.
//!
//! The bars come from tests of pairs, and not from Nemenyi's one distance, under which the verdict
//! on two rows would depend on which others are in the matrix.

use std::ops::RangeInclusive;

use super::axes::Legend;
use super::canvas::{Anchor, Canvas};
use super::figure::Figure;
use super::pooled::{caption, warnings};
use super::symbols::{INK, MUTED};
use super::theme::{LINE, MARGIN, Theme};
use crate::analysis::effects::{self, Effect};
use crate::analysis::pool::{Pool, Row};
use crate::format::{counted, hundredths, p_is};
use crate::stats::SIGNIFICANT;
use crate::table::TableBuilder;

const BAR_PITCH: i32 = 18;

pub(super) fn figure(pool: &Pool, theme: &Theme) -> Option<Figure> {
    let test = pool.friedman()?;
    let mut rows = Vec::from_iter(pool.rows.iter().zip(test.mean_ranks.iter().copied()));
    rows.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut clear = if test.p < SIGNIFICANT {
        effects::all(pool)
    } else {
        Vec::new()
    };
    clear.retain(Effect::is_clear);
    let differ = |a: &Row, b: &Row| {
        clear
            .iter()
            .filter_map(|it| it.seen_from(a))
            .any(|it| it.b.place == b.place)
    };
    let cliques = cliques(rows.len(), |a, b| differ(rows[a].0, rows[b].0));

    let labels = Vec::from_iter(
        rows.iter()
            .map(|(row, _)| theme.wrap(&row.marked, theme.width * 9 / 32)),
    );
    let (count, half) = (rows.len(), rows.len().div_ceil(2));
    let [left, right] =
        [&labels[..half], &labels[half..]].map(|it| 2 * MARGIN + theme.widest(it.iter().flatten()));
    // The mean ranks are written over the lines, between the names and the axis.
    let lead = theme.text_width(&hundredths(count as f64)) + 2 * MARGIN;
    let ends = (left + lead, theme.width - right - lead);
    let low = rows[0].1.floor().min(count as f64 - 1.0) as usize;
    let high = (rows[count - 1].1.ceil() as usize).max(low + 1);
    let place = |rank: f64| {
        ends.0
            + ((rank - low as f64) / (high - low) as f64 * f64::from(ends.1 - ends.0)).round()
                as i32
    };

    let (legend, mut canvas) = (
        Legend::new(theme, &warnings(pool), &[], false),
        Canvas::default(),
    );
    legend.draw(&mut canvas, 0);
    let axis = legend.height + LINE * 9 / 4;
    canvas.text(
        "Mean rank",
        (ends.0.midpoint(ends.1), legend.height + LINE / 2),
        Anchor::Middle,
        INK,
    );
    canvas.path(&[(ends.0, axis), (ends.1, axis)], INK, 2);
    let every = ((high - low) as u32 * 44).div_ceil((ends.1 - ends.0).max(1) as u32) as usize;
    for rank in low..=high {
        let x = place(rank as f64);
        canvas.path(&[(x, axis - 8), (x, axis)], INK, 2);
        if (rank - low).is_multiple_of(every) {
            canvas.text(
                &rank.to_string(),
                (x, axis - LINE * 3 / 4),
                Anchor::Middle,
                INK,
            );
        }
    }
    let (first, mut bottom) = (axis + LINE / 2 + BAR_PITCH * cliques.len() as i32, 0);
    let sides = [
        (
            Vec::from_iter(0..half),
            left,
            -MARGIN,
            Anchor::End,
            Anchor::Start,
        ),
        (
            Vec::from_iter((half..count).rev()),
            theme.width - right,
            MARGIN,
            Anchor::Start,
            Anchor::End,
        ),
    ];
    for (members, edge, outward, of_name, of_rank) in sides {
        let mut top = first;
        for member in members {
            let ((row, rank), label) = (rows[member], &labels[member]);
            let height = LINE * label.len() as i32 + LINE / 2;
            let (x, y, colour) = (
                place(rank),
                top + height / 2 + LINE / 4,
                theme.symbol(row.place).colour,
            );
            canvas.path(
                &[(x, axis), (x, y), (edge, y)],
                if theme.greyscale { MUTED } else { colour },
                3,
            );
            canvas.block(label, (edge + outward, y), of_name);
            canvas.text(
                &hundredths(rank),
                (edge - outward / 2, y - LINE / 2),
                of_rank,
                MUTED,
            );
            top += height;
        }
        bottom = bottom.max(top);
    }
    for (clique, index) in cliques.iter().zip(1..) {
        let (y, [start, end]) = (
            axis + index * BAR_PITCH,
            [clique.start(), clique.end()].map(|&it| place(rows[it].1)),
        );
        canvas.path(&[(start - 7, y), (end + 7, y)], INK, 8);
    }

    let meaning = match test.p < SIGNIFICANT {
        true => {
            "A bar joins techniques of which no two differ clearly, by paired permutation tests with Holm's adjustment."
        }
        false => "As that test finds no difference, one bar joins all techniques.",
    };
    let text = format!(
        "Mean ranks by success rate on {}, where 1 is best (Friedman's test: {}). {meaning}",
        counted(pool.faults().len(), "fault"),
        p_is(test.p)
    );
    let bars = |member: usize| {
        let over = cliques
            .iter()
            .zip(1..)
            .filter(|(it, _)| it.contains(&member));
        Vec::from_iter(over.map(|(_, number)| format!("{number}"))).join(" ")
    };
    let data = TableBuilder::new("", &Vec::from_iter(0..count))
        .row_fields(pool, |&it| rows[it].0)
        .field("mean_rank", |&it| rows[it].1)
        .field("bars", |&it| bars(it))
        .field("friedman_chi_squared", |_| test.chi_squared)
        .field("friedman_p", |_| test.p)
        .finish();
    Figure::new(
        "critical_difference",
        &caption(pool, &text),
        vec![canvas.finish(theme, bottom + MARGIN)],
        data,
    )
}

/// The longest runs of neighbours in which no two differ.
fn cliques(count: usize, differ: impl Fn(usize, usize) -> bool) -> Vec<RangeInclusive<usize>> {
    let (mut cliques, mut reached) = (Vec::new(), 0);
    for start in 0..count {
        let joins = |&next: &usize| (start..next).all(|member| !differ(member, next));
        if let Some(end) = (start + 1..count)
            .take_while(joins)
            .last()
            .filter(|&it| it > reached)
        {
            cliques.push(start..=end);
            reached = end;
        }
    }
    cliques
}

#[cfg(test)]
mod tests {
    use super::cliques;

    #[test]
    fn bars_overlap_and_none_lies_inside_another() {
        let differ = |a: usize, b: usize| b - a > 2 || b == 5;
        assert_eq!(cliques(6, differ), [0..=2, 1..=3, 2..=4]);
        assert_eq!(cliques(3, |_, _| false), [0..=2]);
        assert_eq!(cliques(3, |_, _| true), []);
    }
}
