//! How likely each point is to be the target of an edit.

use crate::source::PointId;
use crate::{Error, Result};

/// A probability for each point of a program.
#[derive(Clone, Debug, PartialEq)]
pub struct Weights {
    targets: Vec<PointId>,
    /// The weight of each target, scaled so that the greatest is 1 and the sum cannot overflow.
    weights: Vec<f64>,
    /// The running total of `weights`.
    wheel: Vec<f64>,
}

impl Weights {
    /// The same weight for each of `points` points.
    pub fn uniform(points: usize) -> Self {
        Self::of_targets((0..points).map(PointId::new).collect(), vec![1.0; points])
    }

    /// Takes one weight for each point, in order. Only their ratios matter.
    ///
    /// # Errors
    ///
    /// If a weight is negative or not finite, or none is positive.
    pub fn new(weights: Vec<f64>) -> Result<Self> {
        if let Some(point) = weights.iter().position(|it| !it.is_finite() || *it < 0.0) {
            return Err(Error::Input(format!(
                "point {point} has the weight {}; weights must be finite and not negative",
                weights[point]
            )));
        }
        let greatest = weights.iter().copied().fold(0.0, f64::max);
        if greatest == 0.0 {
            return Err(Error::Input(
                "no point can be edited; give at least one a positive weight".to_owned(),
            ));
        }
        let positive = weights.into_iter().enumerate().filter(|(_, it)| *it > 0.0);
        let (targets, weights) = positive
            .map(|(point, weight)| (PointId::new(point), weight / greatest))
            .unzip();
        Ok(Self::of_targets(targets, weights))
    }

    /// The weights of some points alone. None if they have none.
    #[doc(hidden)]
    pub fn within(&self, points: std::ops::Range<usize>) -> Option<Self> {
        let [first, past] =
            [points.start, points.end].map(|at| self.targets.partition_point(|it| it.index() < at));
        let (targets, weights) = (&self.targets[first..past], &self.weights[first..past]);
        (first < past).then(|| Self::of_targets(targets.to_vec(), weights.to_vec()))
    }

    /// The points that have a weight, the likeliest first.
    pub fn heaviest(&self) -> impl Iterator<Item = PointId> + use<> {
        let mut all = Vec::from_iter(
            self.weights
                .iter()
                .copied()
                .zip(self.targets.iter().copied()),
        );
        all.sort_by(|one, other| other.0.total_cmp(&one.0));
        all.into_iter().map(|(_, point)| point)
    }

    fn of_targets(targets: Vec<PointId>, weights: Vec<f64>) -> Self {
        let wheel = weights.iter().scan(0.0, |total, weight| {
            *total += weight;
            Some(*total)
        });
        Self {
            targets,
            wheel: wheel.collect(),
            weights,
        }
    }

    /// Draws a target by roulette. It takes exactly one 64-bit word from `rng`.
    ///
    /// # Panics
    ///
    /// If there is no target, as with `Weights::uniform(0)`.
    pub fn choose(&self, rng: &mut impl rand::Rng) -> PointId {
        // Spelt out so that no release of `rand` can change a seeded search.
        let fraction = (rng.next_u64() >> 11) as f64 / (1_u64 << 53) as f64;
        let (total, bounds) = self.wheel.split_last().expect("there is a point to edit");
        self.targets[bounds.partition_point(|&bound| bound <= fraction * total)]
    }

    /// The points whose weight is positive, in order.
    pub fn targets(&self) -> &[PointId] {
        &self.targets
    }

    /// The chance that [`Self::choose`] gives `point`.
    pub fn probability(&self, point: PointId) -> f64 {
        match (self.targets.binary_search(&point), self.wheel.last()) {
            (Ok(target), Some(total)) => self.weights[target] / total,
            _ => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn points_are_drawn_in_proportion_to_their_weights() {
        let weights = Weights::new(vec![0.0, 1.0, 0.0, 3.0, 4.0, 0.0]).unwrap();
        assert_eq!(weights.targets(), [1, 3, 4].map(PointId::new));
        let mut rng = ChaCha8Rng::seed_from_u64(0);
        let mut draws = [0.0_f64; 6];
        for _ in 0..8000 {
            draws[weights.choose(&mut rng).index()] += 1.0;
        }
        for (point, expected) in [0.0, 0.125, 0.0, 0.375, 0.5, 0.0].into_iter().enumerate() {
            assert_eq!(weights.probability(PointId::new(point)), expected);
            let mean = 8000.0 * expected;
            assert!(
                (draws[point] - mean).abs() <= 4.0 * mean.sqrt(),
                "{draws:?}"
            );
        }
    }

    #[test]
    fn only_ratios_matter() {
        let huge = Weights::new(vec![f64::MAX; 3]).unwrap();
        assert_eq!(huge, Weights::uniform(3));
    }

    #[test]
    fn unusable_weights_are_refused() {
        for bad in [-1.0, f64::NAN, f64::INFINITY] {
            let error = Weights::new(vec![1.0, bad]).unwrap_err().to_string();
            assert!(error.starts_with("point 1 has the weight"), "{error}");
        }
        assert!(Weights::new(vec![0.0, 0.0]).is_err());
        assert!(Weights::new(Vec::new()).is_err());
    }
}
