//! What surrounds a plot: the legend above it and the axis below.

use plotters::style::text_anchor::HPos;

use super::canvas::{
    Canvas, Drawn, GRID, INK, LINE, MARGIN, Symbol, WIDTH, text_width, widest, wrap,
};

/// The room for a symbol before its name, and after that name.
const SYMBOL_ROOM: i32 = 32;

/// Warnings and named symbols, laid out in lines.
pub(super) struct Legend {
    /// Each line of text, with its symbol if it has one, and where it starts.
    items: Vec<(Option<Symbol>, String, (i32, i32))>,
    pub(super) height: i32,
}

impl Legend {
    pub(super) fn new(warnings: &[String], entries: &[(Symbol, String)]) -> Self {
        let mut items = Vec::new();
        let mut y = MARGIN + LINE / 2;
        for line in warnings
            .iter()
            .flat_map(|warning| wrap(warning, WIDTH - 2 * MARGIN))
        {
            items.push((None, line, (MARGIN, y)));
            y += LINE;
        }
        let mut x = MARGIN;
        for (symbol, name) in entries {
            let lines = wrap(name, WIDTH - 2 * MARGIN - SYMBOL_ROOM);
            let width = if lines.len() > 1 {
                WIDTH
            } else {
                SYMBOL_ROOM + widest(&lines)
            };
            if x > MARGIN && x + width > WIDTH - MARGIN {
                (x, y) = (MARGIN, y + LINE);
            }
            for (index, line) in lines.into_iter().enumerate() {
                y += if index > 0 { LINE } else { 0 };
                items.push(((index == 0).then_some(*symbol), line, (x + SYMBOL_ROOM, y)));
            }
            x += width + SYMBOL_ROOM / 2;
        }
        let height = items.last().map_or(MARGIN, |(_, _, (_, y))| y + LINE);
        Self { items, height }
    }

    pub(super) fn draw(&self, canvas: &Canvas) -> Drawn {
        for (symbol, text, (x, y)) in &self.items {
            if let Some(symbol) = symbol {
                canvas.symbol((x - SYMBOL_ROOM * 5 / 8, *y), *symbol)?;
            }
            canvas.text(text, (*x, *y), HPos::Left, INK)?;
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Scale {
    /// Shares from 0 to 1, shown as percentages.
    Percent,
    /// From one power of ten to another.
    Log(i32, i32),
    /// From one multiple of a step to another.
    Linear { step: f64, first: f64, last: f64 },
}

impl Scale {
    /// The whole decades that hold all the positive values.
    pub(super) fn log_around(values: impl Iterator<Item = f64>) -> Self {
        let powers = Vec::from_iter(values.map(f64::log10).filter(|power| power.is_finite()));
        let low = powers.iter().map(|it| it.floor() as i32).min().unwrap_or(0);
        let high = powers.iter().map(|it| it.ceil() as i32).max().unwrap_or(3);
        Self::Log(low, high.max(low + 1))
    }

    /// A few round steps that hold all the values. Whole numbers get whole steps.
    pub(super) fn linear_around(values: impl Iterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values);
        let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0);
        let high = values.iter().copied().fold(low, f64::max);
        let extent = [high - low, high.abs(), 1.0]
            .into_iter()
            .find(|&it| it > 0.0);
        let mut least = extent.unwrap_or(1.0) / 4.0;
        if values.iter().all(|value| value.fract() == 0.0) {
            least = least.max(1.0);
        }
        let decade = 10_f64.powi(least.log10().floor() as i32);
        let mut steps = [1.0, 2.0, 5.0].into_iter().map(|it| it * decade);
        let step = steps.find(|&it| it >= least).unwrap_or(10.0 * decade);
        let first = (low / step).floor();
        let last = (high / step).ceil().max(first + 1.0);
        Self::Linear { step, first, last }
    }

    /// Where `value` lies between the two ends of an axis.
    pub(super) fn place(self, value: f64, (start, end): (i32, i32)) -> i32 {
        let share = match self {
            Self::Percent => value,
            Self::Log(low, high) => (value.log10() - f64::from(low)) / f64::from(high - low),
            Self::Linear { step, first, last } => (value / step - first) / (last - first),
        };
        start + (share.clamp(0.0, 1.0) * f64::from(end - start)).round() as i32
    }

    pub(super) fn ticks(self) -> Vec<(f64, String)> {
        match self {
            Self::Percent => (0..=4)
                .map(|step| (f64::from(step) / 4.0, (step * 25).to_string()))
                .collect(),
            Self::Linear { step, first, last } => {
                let (unit, suffix) = match step {
                    1e9.. => (1e9, "G"),
                    1e6.. => (1e6, "M"),
                    1e3.. => (1e3, "k"),
                    _ => (1.0, ""),
                };
                let decimals = (-step.log10()).ceil().clamp(0.0, 12.0) as usize;
                let tick = |index: u32| match (first + f64::from(index)) * step {
                    0.0 => (0.0, "0".to_owned()),
                    value => (value, format!("{:.decimals$}{suffix}", value / unit)),
                };
                (0..=(last - first) as u32).map(tick).collect()
            }
            Self::Log(low, high) => {
                let label = |power: i32| match power {
                    -3..=3 => format!("{:.*}", (-power).max(0) as usize, 10_f64.powi(power)),
                    4 | 5 => format!("{}k", 10_i32.pow(power as u32 - 3)),
                    _ => format!("1e{power}"),
                };
                let step = ((high - low) as usize).div_ceil(5);
                (low..=high)
                    .step_by(step)
                    .map(|power| (10_f64.powi(power), label(power)))
                    .collect()
            }
        }
    }
}

/// A horizontal axis.
pub(super) struct XAxis<'a> {
    pub(super) scale: Scale,
    pub(super) title: &'a str,
    pub(super) ends: (i32, i32),
}

impl XAxis<'_> {
    /// The room that the ticks and the title take under the plot.
    pub(super) const HEIGHT: i32 = 3 * LINE;

    pub(super) fn place(&self, value: f64) -> i32 {
        self.scale.place(value, self.ends)
    }

    /// Draws the axis at `bottom`, with grid lines up to `top`.
    pub(super) fn draw(&self, canvas: &Canvas, top: i32, bottom: i32) -> Drawn {
        for (value, label) in self.scale.ticks() {
            let x = self.place(value);
            canvas.path(&[(x, top), (x, bottom)], GRID, 2)?;
            canvas.path(&[(x, bottom), (x, bottom + 8)], INK, 2)?;
            canvas.text(&label, (x, bottom + LINE * 7 / 8), HPos::Center, INK)?;
        }
        let (left, right) = self.ends;
        canvas.path(&[(left, bottom), (right, bottom)], INK, 2)?;
        let centre = left
            .midpoint(right)
            .min(WIDTH - MARGIN - text_width(self.title) / 2);
        canvas.text(
            self.title,
            (centre, bottom + LINE * 17 / 8),
            HPos::Center,
            INK,
        )
    }
}
