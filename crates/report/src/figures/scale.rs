//! From values to places on an axis.

#[derive(Clone)]
pub(super) struct Scale {
    low: f64,
    high: f64,
    is_log: bool,
    pub(super) ticks: Vec<(f64, String)>,
}

impl Scale {
    /// Shares from 0 to a round one that holds `most`, shown as percentages.
    pub(super) fn percent(most: f64) -> Self {
        let step = [1, 2, 5, 10, 15, 20]
            .into_iter()
            .find(|&it| f64::from(4 * it) / 100.0 >= most)
            .unwrap_or(25);
        let ticks = (0..=4).map(|it| (f64::from(it * step) / 100.0, (it * step).to_string()));
        Self {
            low: 0.0,
            high: f64::from(4 * step) / 100.0,
            is_log: false,
            ticks: ticks.collect(),
        }
    }

    /// For amounts such as evaluations and seconds.
    pub(super) fn of_amounts(values: impl Iterator<Item = f64>, linear: bool) -> Self {
        match linear {
            true => Self::linear_around(values.chain([0.0])),
            false => Self::log_around(values),
        }
    }

    /// Holds all the positive values, between two such numbers as 1, 2, 5 and 10.
    fn log_around(values: impl Iterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values.filter(|it| *it > 0.0 && it.is_finite()));
        let least = values
            .iter()
            .copied()
            .reduce(f64::min)
            .unwrap_or(1.0)
            .clamp(1e-9, 1e15);
        let most = values
            .iter()
            .copied()
            .fold(least, f64::max)
            .clamp(least * 5.0, 1e16);
        let round = Vec::from_iter((-10..=17).flat_map(|power| {
            [1, 2, 5].map(|digit| (f64::from(digit) * 10_f64.powi(power), digit))
        }));
        let first = round.partition_point(|it| it.0 <= least * 1.000_001) - 1;
        let round = &round[first..=round.partition_point(|it| it.0 < most * 0.999_999)];
        let mut ticks = Vec::from_iter(
            round
                .iter()
                .filter(|it| round.len() <= 6 || it.1 == 1)
                .map(|it| it.0),
        );
        ticks = Vec::from_iter(ticks.iter().copied().step_by(ticks.len().div_ceil(6)));
        Self {
            low: round[0].0,
            high: round[round.len() - 1].0,
            is_log: true,
            ticks: ticks.into_iter().map(|it| (it, label(it))).collect(),
        }
    }

    /// A few round steps that hold all the values. Whole numbers get whole steps.
    pub(super) fn linear_around(values: impl Iterator<Item = f64>) -> Self {
        let values = Vec::from_iter(values.filter(|it| it.is_finite()));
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
        let ticks = (0..=(last - first) as u32).map(|index| (first + f64::from(index)) * step);
        Self {
            low: first * step,
            high: last * step,
            is_log: false,
            ticks: ticks.map(|it| (it, label(it))).collect(),
        }
    }

    /// Has a tick at each of the values, which rise, and a little room beyond them.
    pub(super) fn at_values(values: &[f64], is_log: bool) -> Self {
        let (low, high) = (values[0], values[values.len() - 1]);
        let (room, factor) = ((high - low) / 12.0, (high / low).powf(1.0 / 12.0));
        let (low, high) = if is_log {
            (low / factor, high * factor)
        } else {
            (low - room, high + room)
        };
        Self {
            low,
            high,
            is_log,
            ticks: values.iter().map(|&it| (it, label(it))).collect(),
        }
    }

    /// What to add to the title of its axis.
    pub(super) fn remark(&self) -> &'static str {
        if self.is_log { " (log scale)" } else { "" }
    }

    /// Where `value` lies between the two ends of an axis.
    pub(super) fn place(&self, value: f64, (start, end): (i32, i32)) -> i32 {
        let share = match self.is_log {
            true => (value.max(self.low) / self.low).ln() / (self.high / self.low).ln(),
            false => (value - self.low) / (self.high - self.low),
        };
        start + (share.clamp(0.0, 1.0) * f64::from(end - start)).round() as i32
    }
}

fn label(value: f64) -> String {
    let (unit, suffix) = match value.abs() {
        0.0 => return "0".to_owned(),
        1e9.. => (1e9, "G"),
        1e6.. => (1e6, "M"),
        1e4.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    let digits = format!("{:.9}", value / unit);
    format!(
        "{}{suffix}",
        digits.trim_end_matches('0').trim_end_matches('.')
    )
}
