//! What is drawn for one cell.

use strum::VariantArray;

use super::axes::XAxis;
use super::canvas::{Anchor, Canvas};
use super::symbols::{Colour, DEEP_BLUE, LEMON, MUTED, ORANGE, PURPLE, SKY, Symbol, VERMILION};
use super::theme::Theme;
use crate::analysis::FateShares;
use crate::record::Fate;
use crate::stats::{Estimate, quartiles};

/// In the order of [`Fate`]. The valid ones are blue, or the darkest.
pub(super) fn fate_colours(theme: &Theme) -> [Colour; Fate::VARIANTS.len()] {
    match theme.greyscale {
        true => [235, 170, 205, 140, 222, 90, 20].map(Colour::grey),
        false => [
            Colour::grey(200),
            PURPLE,
            ORANGE,
            LEMON,
            VERMILION,
            SKY,
            DEEP_BLUE,
        ],
    }
}

const HALF_BAR: i32 = 11;

#[derive(PartialEq)]
pub(super) enum Mark {
    /// Why there is no value. Nothing is drawn that could be read as zero.
    Absent(&'static str),
    Interval(Estimate),
    Box(BoxPlot),
    /// The share of each fate.
    Stack(FateShares),
}

impl Mark {
    /// The values that the axis must reach.
    pub(super) fn extent(&self) -> Vec<f64> {
        match self {
            Self::Absent(_) | Self::Stack(_) => Vec::new(),
            Self::Interval(Estimate { value, interval }) => {
                let (low, high) = interval.unwrap_or((*value, *value));
                vec![low, *value, high]
            }
            Self::Box(plot) => [&plot.whiskers[..], &plot.outliers].concat(),
        }
    }

    pub(super) fn draw(
        &self,
        canvas: &mut Canvas,
        theme: &Theme,
        axis: &XAxis,
        y: i32,
        symbol: Symbol,
    ) {
        let at = |value: f64| (axis.place(value), y);
        let bar = |from, to| [(at(from).0, y - HALF_BAR), (at(to).0, y + HALF_BAR)];
        let range = |canvas: &mut Canvas, low: f64, high: f64| {
            canvas.path(&[at(low), at(high)], symbol.colour, 3);
            for (x, y) in [at(low), at(high)] {
                canvas.path(&[(x, y - 6), (x, y + 6)], symbol.colour, 3);
            }
        };
        match self {
            Self::Absent(reason) => {
                canvas.text(reason, (axis.ends.0 + 10, y), Anchor::Start, MUTED)
            }
            Self::Interval(estimate) => {
                if let Some((low, high)) = estimate.interval {
                    range(canvas, low, high);
                }
                canvas.symbol(at(estimate.value), symbol);
            }
            Self::Box(BoxPlot {
                quartiles: [low, median, high],
                whiskers,
                outliers,
            }) => {
                canvas.rectangle(bar(*low, *high), symbol.colour.tint(0.35));
                range(canvas, whiskers[0], *low);
                range(canvas, *high, whiskers[1]);
                let mut places: Vec<_> = outliers.iter().map(|&value| at(value)).collect();
                places.dedup();
                places
                    .into_iter()
                    .for_each(|place| canvas.ring(place, 5, symbol.colour));
                canvas.symbol(at(*median), symbol);
            }
            Self::Stack(shares) => {
                let mut start = 0.0;
                for (share, colour) in shares.iter().zip(fate_colours(theme)) {
                    canvas.rectangle(bar(start, start + share), colour);
                    start += share;
                }
            }
        }
    }
}

/// Tukey's box plot: each whisker ends at the furthest value within 1.5 boxes of the box.
#[derive(Debug, PartialEq)]
pub(super) struct BoxPlot {
    pub(super) quartiles: [f64; 3],
    pub(super) whiskers: [f64; 2],
    pub(super) outliers: Vec<f64>,
}

impl BoxPlot {
    pub(super) fn new(mut values: Vec<f64>) -> Option<Self> {
        let quartiles @ [low, _, high] = quartiles(&values)?;
        let fences = low - 1.5 * (high - low)..=high + 1.5 * (high - low);
        values.sort_by(f64::total_cmp);
        let (inside, outliers): (Vec<f64>, _) =
            values.into_iter().partition(|value| fences.contains(value));
        Some(Self {
            quartiles,
            whiskers: [inside.first()?.min(low), inside.last()?.max(high)],
            outliers,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::BoxPlot;

    #[test]
    fn whiskers_end_at_values_and_leave_the_outliers_beyond() {
        let plot = BoxPlot::new(vec![500.0, 1.0, 2.0, 10.0, 30.0, 31.0, 60.0, 3.0, 20.0]);
        let expected = BoxPlot {
            quartiles: [3.0, 20.0, 31.0],
            whiskers: [1.0, 60.0],
            outliers: vec![500.0],
        };
        assert_eq!(plot, Some(expected));
    }
}
