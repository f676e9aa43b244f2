//! NSGA-II, which keeps a Pareto front of the objectives.

use std::cmp::Reverse;

use regraft_core::Result;

use super::Strategy;
use super::genetic::{BREEDING, evolve, is_idle};
use crate::evaluator::Evaluator;
use crate::options::Options;
use crate::options::Parameter;
use crate::step::{SearchResult, Step, compare, covers, dominates};
use crate::stream::Stream;
use crate::task::Task;

/// Breeds as genetic programming does, and keeps the least crowded of the best fronts.
struct Nsga2;

inventory::submit!(&Nsga2 as &dyn Strategy);

impl Strategy for Nsga2 {
    fn name(&self) -> &'static str {
        "nsga2"
    }

    fn parameters(&self) -> &'static [Parameter] {
        BREEDING
    }

    fn ignores(&self, setting: &str, options: &Options) -> bool {
        is_idle(setting, options)
    }

    fn search(
        &self,
        _: &Task,
        options: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult> {
        let (found, viable) = evolve(options, rank, evaluator, stream)?;
        Ok(SearchResult {
            front: front(viable),
            ..found
        })
    }
}

/// The undominated steps, with the shortest and earliest of those that tie.
fn front(mut steps: Vec<Step>) -> Vec<Step> {
    steps.sort_by_key(|step| (step.patch.len(), step.evaluation));
    let mut points = Vec::from_iter(steps.into_iter().map(|step| (step.objectives(), step)));
    points.sort_by(|a, b| compare(&a.0, &b.0));
    let mut front: Vec<(Vec<f64>, Step)> = Vec::new();
    for (point, step) in points {
        if !front.iter().any(|(kept, _)| covers(kept, &point)) {
            front.push((point, step));
        }
    }
    front.into_iter().map(|(_, step)| step).collect()
}

/// Orders by front and, within one, from the least crowded. Of equals, the shorter and newer lead.
fn rank(population: &mut Vec<Step>) {
    population.sort_by_key(|step| (step.patch.len(), Reverse(step.evaluation)));
    let points = Vec::from_iter(population.iter().map(Step::objectives));
    *population = Vec::from_iter(order(&points).into_iter().map(|at| population[at].clone()));
}

fn order(points: &[Vec<f64>]) -> Vec<usize> {
    let ordered = fronts(points).into_iter().flat_map(|front| {
        let mut spaced = Vec::from_iter(crowding(points, &front).into_iter().zip(front));
        spaced.sort_by(|a, b| b.0.total_cmp(&a.0).then(a.1.cmp(&b.1)));
        spaced.into_iter().map(|(_, at)| at)
    });
    ordered.collect()
}

/// In sorted order a point can be dominated only by one before it, so each is placed at once.
fn fronts(points: &[Vec<f64>]) -> Vec<Vec<usize>> {
    let mut sorted = Vec::from_iter(0..points.len());
    sorted.sort_by(|&a, &b| compare(&points[a], &points[b]));
    let mut fronts: Vec<Vec<usize>> = Vec::new();
    for at in sorted {
        let beats = |&other: &usize| dominates(&points[other], &points[at]);
        match fronts.iter_mut().find(|front| !front.iter().any(beats)) {
            Some(front) => front.push(at),
            None => fronts.push(vec![at]),
        }
    }
    fronts
}

/// For each member of a front, the gaps between its neighbours as shares of the front's extent.
fn crowding(points: &[Vec<f64>], front: &[usize]) -> Vec<f64> {
    let mut distances = vec![0.0; front.len()];
    let column = |axis: usize| front.iter().map(move |&at| points[at][axis]);
    for values in (0..points[front[0]].len()).map(column) {
        let mut along = Vec::from_iter(values.zip(0..));
        along.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (first, last) = (along[0], along[along.len() - 1]);
        if first.0 == last.0 {
            continue;
        }
        for three in along.windows(3).filter(|_| last.0.is_finite()) {
            distances[three[1].1] += (three[2].0 - three[0].0) / (last.0 - first.0);
        }
        (distances[first.1], distances[last.1]) = (f64::INFINITY, f64::INFINITY);
    }
    distances
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::stream::stream_for;

    #[test]
    fn each_front_is_what_is_undominated_once_the_earlier_ones_have_gone() {
        let mut stream = stream_for("fronts");
        for size in 1..40 {
            let mut point = |_| Vec::from([(); 3].map(|()| f64::from(stream.random_range(0..4))));
            let points = Vec::from_iter((0..size).map(&mut point));
            let mut left = Vec::from_iter(0..size);
            for mut front in fronts(&points) {
                let is_beaten =
                    |at: &usize| left.iter().any(|&it| dominates(&points[it], &points[*at]));
                let (beaten, unbeaten): (Vec<_>, Vec<_>) =
                    left.iter().copied().partition(is_beaten);
                front.sort_unstable();
                assert_eq!(front, unbeaten);
                left = beaten;
            }
            assert!(left.is_empty());
        }
    }

    #[test]
    fn the_ends_of_a_front_lead_and_its_most_crowded_point_comes_last() {
        let points = [[5, 6], [1, 9], [0, 10], [2, 8], [10, 0], [5, 5]];
        let points = points.map(|point| Vec::from(point.map(f64::from)));
        assert_eq!(order(&points), [2, 4, 5, 3, 1, 0]);
    }
}
