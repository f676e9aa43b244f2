//! Each row's success on each fault. Rows run across the page, so any number of faults fits.

use super::axes::Legend;
use super::canvas::{Anchor, Canvas};
use super::figure::Figure;
use super::pooled::{RATE_TITLE, caption, success, warnings};
use super::symbols::{Colour, INK, STRIPE, WHITE};
use super::theme::{FONT_SIZE, LINE, MARGIN, Theme};
use crate::analysis::pool::Pool;
use crate::grouping::group_by;
use crate::stats::mean;
use crate::table::TableBuilder;

/// Narrower columns would not print, so they are merged with their neighbours.
const NARROWEST: i32 = 3;
/// With more projects, their borders would hide the faults.
const MOST_PROJECTS: usize = 24;

pub(super) fn figure(pool: &Pool, theme: &Theme) -> Option<Figure> {
    let (faults, rows) = (pool.faults(), pool.is_grid().then(|| pool.ranked())?);
    let ease = Vec::from_iter(
        (0..faults.len()).map(|fault| rows.iter().map(|it| it.rates[fault]).sum::<f64>()),
    );
    let mut projects = group_by(0..faults.len(), |it| [faults[it].fault.project()]);
    let is_by_project = (2..=MOST_PROJECTS).contains(&projects.len());
    if !is_by_project {
        projects = vec![Vec::from_iter(0..faults.len())];
    }
    projects
        .iter_mut()
        .for_each(|it| it.sort_by(|&a, &b| ease[b].total_cmp(&ease[a])));
    let order = projects.concat();

    let names = Vec::from_iter(
        rows.iter()
            .map(|row| theme.wrap(&row.marked, theme.width * 3 / 10)),
    );
    let left = 2 * MARGIN + theme.widest(names.iter().flatten());
    let width = theme.width - MARGIN - left;
    let edge =
        |position: usize| left + (position as i64 * i64::from(width) / order.len() as i64) as i32;
    let merged = (order.len() as u32 * NARROWEST as u32).div_ceil(width as u32) as usize;
    let are_named = width / order.len() as i32 >= FONT_SIZE;
    let gap = if width / order.len() as i32 >= 12 {
        2
    } else {
        0
    };

    let (legend, mut canvas) = (
        Legend::new(theme, &warnings(pool), &[], false),
        Canvas::default(),
    );
    legend.draw(&mut canvas, 0);
    let top = draw_key(&mut canvas, theme, legend.height);
    let mut bottom = top;
    for (row, name) in rows.iter().zip(&names) {
        let height = LINE * name.len() as i32 + 8;
        canvas.block(name, (left - MARGIN, bottom + height / 2), Anchor::End);
        let (mut position, mut stripes) = (0, Vec::<(i32, i32, Colour)>::new());
        for column in projects.iter().flat_map(|it| it.chunks(merged)) {
            let colour = shade(theme, mean(column.iter().map(|&it| row.rates[it]))?);
            let (start, end) = (edge(position), edge(position + column.len()) - gap);
            match stripes.last_mut() {
                Some(last) if last.1 == start && last.2 == colour => last.1 = end,
                _ => stripes.push((start, end, colour)),
            }
            position += column.len();
        }
        for (start, end, colour) in stripes {
            canvas.rectangle([(start, bottom), (end, bottom + height - 2)], colour);
        }
        bottom += height;
    }

    // The name of each fault if there is room, and otherwise of each project that has room.
    let (mut labels, mut position) = (Vec::new(), 0);
    for project in &projects {
        let (start, end) = (edge(position), edge(position + project.len()));
        if position > 0 {
            canvas.rectangle([(start - 3, top), (start + 2, bottom)], WHITE);
            canvas.path(&[(start - 1, top), (start - 1, bottom + MARGIN)], INK, 1);
        }
        if are_named {
            let centres = (position..).map(|it| edge(it).midpoint(edge(it + 1)));
            labels.extend(
                centres
                    .zip(project.iter().map(|&it| faults[it].title()))
                    .map(|(x, name)| (x, name, 0)),
            );
        } else if is_by_project && end - start >= FONT_SIZE {
            let name = pool.analysis.style.name(faults[project[0]].fault.project());
            labels.push((start.midpoint(end), name.to_owned(), end - start));
        }
        position += project.len();
    }
    let fit_across = labels
        .iter()
        .all(|(_, name, room)| theme.text_width(name) + MARGIN <= *room);
    let mut height = 0;
    for (x, name, _) in &labels {
        let name = theme.shorten(name, 12 * LINE);
        match fit_across {
            true => canvas.text(&name, (*x, bottom + LINE * 3 / 4), Anchor::Middle, INK),
            false => canvas.upright_text(&name, (*x, bottom + MARGIN), Anchor::End),
        }
        height = height.max(if fit_across {
            LINE
        } else {
            theme.text_width(&name)
        });
    }
    let sorting = if is_by_project {
        "by project, and then from easiest to hardest"
    } else {
        "from easiest to hardest"
    };
    if labels.is_empty() {
        canvas.text(
            "Faults, easiest first",
            (left + width / 2, bottom + LINE * 3 / 4),
            Anchor::Middle,
            INK,
        );
        height = LINE;
    }

    let mut text = format!("{}. The faults run {sorting}.", success(pool));
    if merged > 1 {
        text += &format!(" A stripe is the mean of up to {merged} neighbours.");
    }
    let mut data = TableBuilder::new("", &order);
    data.fault_fields("label", |&it| faults[it])
        .field("project", |&it| faults[it].fault.project());
    for row in &rows {
        data.field(&format!("by {}", row.key), |&it| row.rates[it]);
    }
    Figure::new(
        "heat_map",
        &caption(pool, &text),
        vec![canvas.finish(theme, bottom + height + 2 * MARGIN)],
        data.finish(),
    )
}

/// One hue that darkens, so that it also reads in grey. Any success stands out from none.
fn shade(theme: &Theme, rate: f64) -> Colour {
    let darkest = if theme.greyscale {
        INK
    } else {
        Colour([0, 68, 130])
    };
    if rate > 0.0 {
        darkest.tint(0.15 + 0.85 * rate)
    } else {
        STRIPE
    }
}

/// Returns where the key ends.
fn draw_key(canvas: &mut Canvas, theme: &Theme, top: i32) -> i32 {
    const STEPS: i32 = 11;
    const STEP: i32 = 18;
    let y = top + LINE / 2;
    let right = theme.width - MARGIN - theme.text_width("100") - MARGIN;
    let left = right - STEPS * STEP;
    for step in 0..STEPS {
        let x = left + step * STEP;
        canvas.rectangle(
            [(x, y - 11), (x + STEP, y + 11)],
            shade(theme, f64::from(step) / f64::from(STEPS - 1)),
        );
    }
    canvas.text("100", (right + MARGIN, y), Anchor::Start, INK);
    let title = format!("{RATE_TITLE}: 0");
    let fits = theme.text_width(&title) < left - MARGIN;
    canvas.text(
        if fits { &title } else { "%: 0" },
        (left - MARGIN, y),
        Anchor::End,
        INK,
    );
    top + LINE + MARGIN
}
