//! What surrounds a plot: the legend above it, and its axes.

use super::canvas::{Anchor, Canvas};
use super::scale::Scale;
use super::symbols::{GRID, INK, Point, Symbol};
use super::theme::{LINE, MARGIN, Theme};

/// Warnings and named symbols, laid out in lines.
pub(super) struct Legend {
    /// Each line of text, with its symbol if it has one, and where it starts.
    items: Vec<(Option<Symbol>, String, Point)>,
    /// Whether each symbol stands on a piece of its curve.
    has_curves: bool,
    pub(super) height: i32,
}

impl Legend {
    pub(super) fn new(
        theme: &Theme,
        warnings: &[String],
        entries: &[(Symbol, String)],
        has_curves: bool,
    ) -> Self {
        let (room, full) = (symbol_room(has_curves), theme.width - 2 * MARGIN);
        let (mut items, mut y) = (Vec::new(), MARGIN + LINE / 2);
        for line in warnings.iter().flat_map(|it| theme.wrap(it, full)) {
            items.push((None, line, (MARGIN, y)));
            y += LINE;
        }
        let names = Vec::from_iter(
            entries
                .iter()
                .map(|(_, name)| theme.wrap(name, full - room)),
        );
        let widths = Vec::from_iter(
            names
                .iter()
                .map(|it| room + theme.widest(it) + LINE * 3 / 4),
        );
        // The most columns that fit, each as wide as its widest entry.
        let columns = |count: usize| {
            Vec::from_iter((0..count).map(|it| {
                widths[it..]
                    .iter()
                    .step_by(count)
                    .copied()
                    .max()
                    .unwrap_or(0)
            }))
        };
        let mut layouts = (2..=entries.len()).rev().map(columns);
        let most = layouts
            .find(|it| it.iter().sum::<i32>() - LINE * 3 / 4 <= full)
            .map_or(1, |it| it.len());
        let even = columns(entries.len().div_ceil(entries.len().div_ceil(most).max(1)));
        let columns = if even.iter().sum::<i32>() - LINE * 3 / 4 <= full {
            even
        } else {
            columns(most)
        };
        let across = columns.len().max(1);
        for (entries, names) in entries.chunks(across).zip(names.chunks(across)) {
            let mut x = MARGIN + room;
            for (((symbol, _), lines), width) in entries.iter().zip(names).zip(&columns) {
                for (line, index) in lines.iter().zip(0..) {
                    items.push((
                        (index == 0).then_some(*symbol),
                        line.clone(),
                        (x, y + index * LINE),
                    ));
                }
                x += width;
            }
            y += LINE * names.iter().map(Vec::len).max().unwrap_or(1) as i32;
        }
        let height = if items.is_empty() { MARGIN } else { y };
        Self {
            items,
            has_curves,
            height,
        }
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, top: i32) {
        let room = symbol_room(self.has_curves);
        for &(symbol, ref text, (x, y)) in &self.items {
            let y = top + y;
            if let Some(symbol) = symbol {
                if self.has_curves {
                    canvas.curve(&[(x - room, y), (x - 8, y)], symbol);
                }
                canvas.symbol((x - room / 2 - 4, y), symbol);
            }
            canvas.text(text, (x, y), Anchor::Start, INK);
        }
    }
}

fn symbol_room(has_curves: bool) -> i32 {
    if has_curves { 76 } else { 34 }
}

/// A horizontal axis.
pub(super) struct XAxis {
    scale: Scale,
    title: Vec<String>,
    centre: i32,
    pub(super) ends: (i32, i32),
}

impl XAxis {
    /// It runs from `left` to `right`, or less far if its last tick needs the room.
    pub(super) fn new(
        theme: &Theme,
        mut scale: Scale,
        title: &str,
        (left, right): (i32, i32),
    ) -> Self {
        let half = |text: &str| theme.text_width(text) / 2;
        let overhang = scale.ticks.last().map_or(0, |(_, text)| half(text));
        let ends = (left, right.min(theme.width - MARGIN - overhang));
        let (ticks, mut free) = (std::mem::take(&mut scale.ticks), i32::MIN);
        for (value, text) in ticks {
            let x = scale.place(value, ends);
            let fits = x - half(&text) >= free;
            free = if fits { x + half(&text) + MARGIN } else { free };
            scale
                .ticks
                .push((value, if fits { text } else { String::new() }));
        }
        let title = theme.wrap(
            &format!("{title}{}", scale.remark()),
            theme.width - 2 * MARGIN,
        );
        let centre = (ends.0.midpoint(ends.1)).min(theme.width - MARGIN - theme.widest(&title) / 2);
        Self {
            scale,
            title,
            centre,
            ends,
        }
    }

    /// The room that the ticks and the title take under the plot.
    pub(super) fn height(&self) -> i32 {
        LINE * 7 / 4 + LINE * self.title.len() as i32
    }

    pub(super) fn place(&self, value: f64) -> i32 {
        self.scale.place(value, self.ends)
    }

    /// Draws the axis at `bottom`, with grid lines up to `top`.
    pub(super) fn draw(&self, canvas: &mut Canvas, top: i32, bottom: i32) {
        for (value, label) in &self.scale.ticks {
            let x = self.place(*value);
            canvas.path(&[(x, top), (x, bottom)], GRID, 2);
            canvas.path(&[(x, bottom), (x, bottom + 8)], INK, 2);
            canvas.text(label, (x, bottom + LINE * 7 / 8), Anchor::Middle, INK);
        }
        canvas.path(&[(self.ends.0, bottom), (self.ends.1, bottom)], INK, 2);
        let middle = bottom + LINE * 3 / 2 + LINE * self.title.len() as i32 / 2;
        canvas.block(&self.title, (self.centre, middle), Anchor::Middle);
    }
}

/// A plot with two axes, which is drawn as it is made.
pub(super) struct Plot {
    pub(super) across: XAxis,
    up: Scale,
    /// Its bottom and top.
    ends: (i32, i32),
}

impl Plot {
    /// Each scale comes with its title.
    pub(super) fn draw(
        canvas: &mut Canvas,
        theme: &Theme,
        top: i32,
        across: (Scale, &str),
        up: (Scale, &str),
    ) -> Self {
        let (top, height) = (top + LINE / 2, theme.plot_height());
        let title = theme.wrap(up.1, height + LINE);
        let ticks = theme.widest(up.0.ticks.iter().map(|(_, text)| text));
        let left = 4 * MARGIN + LINE * title.len() as i32 + ticks;
        let plot = Self {
            across: XAxis::new(theme, across.0, across.1, (left, theme.width - 2 * MARGIN)),
            up: up.0,
            ends: (top + height, top),
        };
        for (value, text) in &plot.up.ticks {
            let y = plot.up.place(*value, plot.ends);
            canvas.path(&[(left, y), (plot.across.ends.1, y)], GRID, 2);
            canvas.text(text, (left - 2 * MARGIN, y), Anchor::End, INK);
        }
        for (line, index) in title.iter().zip(0..) {
            canvas.upright_text(
                line,
                (MARGIN + LINE / 2 + index * LINE, top + height / 2),
                Anchor::Middle,
            );
        }
        plot.across.draw(canvas, top, top + height);
        plot
    }

    pub(super) fn place(&self, x: f64, y: f64) -> Point {
        (self.across.place(x), self.up.place(y, self.ends))
    }

    /// Where its last title ends.
    pub(super) fn bottom(&self) -> i32 {
        self.ends.0 + self.across.height()
    }
}
