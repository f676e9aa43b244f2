//! The edits from which a search may choose.

use std::sync::Arc;

use rand::RngExt;
use regraft_core::patch::{Edit, Side};
use regraft_core::source::{Level, Observations, PointId, Program};
use regraft_core::weights::Weights;
use regraft_core::{Error, Result};
use regraft_rewrite::Rewrites;

use crate::rewriting::Rewriting;
use crate::{Operator, Sides, Stream};

/// A user's own operator, composed of atomic edits.
pub trait CustomOperator: Send + Sync {
    /// The edits of one application at `target`, which was chosen by weight.
    fn edits(&self, program: &Program, target: PointId, stream: &mut Stream) -> Vec<Edit>;
}

/// Operators, all equally likely, on targets chosen by weight, with ingredients chosen uniformly
/// from the unpatched program.
///
/// At expression level the only built-in operator rewrites the target, and chooses among its
/// candidates by their weights.
#[derive(Clone)]
pub struct Space {
    program: Arc<Program>,
    weights: Weights,
    operators: Vec<Operator>,
    rewriting: Option<Rewriting>,
    custom: Vec<Arc<dyn CustomOperator>>,
    sides: &'static [Side],
}

impl Space {
    /// Fails if the program has no modification point.
    #[doc(hidden)]
    pub fn new(
        program: Arc<Program>,
        weights: Weights,
        operators: &[Operator],
        sides: Sides,
    ) -> Result<Self> {
        let rewriting = (program.level() == Level::Expression)
            .then(|| Rewriting::new(Rewrites::new(Arc::clone(&program))));
        let space = Self {
            program,
            weights,
            operators: if rewriting.is_some() {
                Vec::new()
            } else {
                operators.to_vec()
            },
            rewriting,
            custom: Vec::new(),
            sides: match sides {
                Sides::Before => &[Side::Before],
                Sides::After => &[Side::After],
                Sides::Both => &[Side::Before, Side::After],
            },
        };
        space.checked()
    }

    /// The same operators on targets chosen by other weights. Fails as [`Self::new`] does.
    #[doc(hidden)]
    pub fn with_weights(mut self, weights: Weights) -> Result<Self> {
        self.weights = weights;
        self.rewriting = (self.rewriting).map(|it| Rewriting::new(it.rewrites));
        self.checked()
    }

    fn checked(self) -> Result<Self> {
        let (targets, points) = (self.weights.targets(), self.program.points().len());
        let is_editable =
            |&target: &PointId| (self.rewriting.as_ref()).is_none_or(|it| it.count(target) > 0);
        if targets.iter().any(|it| it.index() >= points) || !targets.iter().any(is_editable) {
            let level = self.program.level();
            return Err(Error::Input(format!(
                "there is no {level} to edit in the targets; check `targets` and the weights"
            )));
        }
        Ok(self)
    }

    /// Adds an operator, as likely as each of the others.
    #[must_use]
    #[doc(hidden)]
    pub fn with_operator(mut self, operator: impl CustomOperator + 'static) -> Self {
        self.custom.push(Arc::new(operator));
        self
    }

    /// At expression level, chooses ingredients by what the tests showed.
    #[must_use]
    #[doc(hidden)]
    pub fn with_observations(mut self, observations: Observations) -> Self {
        let rewrites = || Rewrites::new(Arc::clone(&self.program)).with_observations(observations);
        self.rewriting = self.rewriting.is_some().then(rewrites).map(Rewriting::new);
        self
    }

    /// The candidates from which it draws at expression level.
    #[doc(hidden)]
    pub fn rewrites(&self) -> Option<&Arc<Rewrites>> {
        self.rewriting.as_ref().map(|it| &it.rewrites)
    }

    /// The program whose points the edits address.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The chance of each point being a target.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// The edits of one random application of one operator; none if there is no operator.
    pub fn draw(&self, stream: &mut Stream) -> Vec<Edit> {
        let choice = stream.random_range(0..self.operator_count().max(1));
        let target = self.weights.choose(stream);
        match self.operators.get(choice) {
            Some(&operator) => {
                let way = stream.random_range(0..self.ways(operator));
                self.apply(operator, target, way)
            }
            None => match (
                self.custom.get(choice - self.operators.len()),
                &self.rewriting,
            ) {
                (Some(custom), _) => custom.edits(&self.program, target, stream),
                (None, Some(rewriting)) => {
                    Vec::from_iter(rewriting.draw(target, &self.weights, stream))
                }
                (None, None) => Vec::new(),
            },
        }
    }

    /// Every application of a built-in operator, with the probability of drawing it.
    #[doc(hidden)]
    pub fn applications(&self) -> impl Iterator<Item = (Vec<Edit>, f64)> {
        let rewrites = self.rewriting.iter().flat_map(|it| it.all(&self.weights));
        let rewrites =
            rewrites.map(|(edit, chance)| (vec![edit], chance / self.operator_count() as f64));
        let others = self.operators.iter().flat_map(move |&operator| {
            let ways = self.ways(operator);
            self.weights.targets().iter().flat_map(move |&target| {
                let chance =
                    self.weights.probability(target) / (ways * self.operator_count()) as f64;
                (0..ways).map(move |way| (self.apply(operator, target, way), chance))
            })
        });
        others.chain(rewrites)
    }

    /// In how many ways a built-in operator can be applied to a target.
    pub fn size(&self) -> usize {
        self.sizes().fold(0, usize::saturating_add)
    }

    /// Whether [`Self::size`] is above `limit`. It generates no more candidates than that takes.
    #[doc(hidden)]
    pub fn exceeds(&self, limit: usize) -> bool {
        let mut sizes = self.sizes();
        sizes.try_fold(limit, usize::checked_sub).is_none()
    }

    /// The number of applications at each target.
    fn sizes(&self) -> impl Iterator<Item = usize> {
        let ways: usize = self.operators.iter().map(|&it| self.ways(it)).sum();
        let rewrites = |target| self.rewriting.as_ref().map_or(0, |it| it.count(target));
        (self.weights.targets().iter()).map(move |&target| ways + rewrites(target))
    }

    /// Whether [`Self::applications`] gives all that can be drawn.
    pub(crate) fn is_enumerable(&self) -> bool {
        self.custom.is_empty()
    }

    fn operator_count(&self) -> usize {
        self.operators.len() + self.custom.len() + usize::from(self.rewriting.is_some())
    }

    /// In how many ways the operator applies to one target.
    fn ways(&self, operator: Operator) -> usize {
        let points = self.program.points().len();
        match operator {
            Operator::Delete => 1,
            Operator::Replace | Operator::Swap => points,
            Operator::Insert | Operator::Move => points * self.sides.len(),
        }
    }

    fn apply(&self, operator: Operator, target: PointId, way: usize) -> Vec<Edit> {
        let points = self.program.points().len();
        let (ingredient, side) = (PointId::new(way % points), self.sides[way / points]);
        match operator {
            Operator::Delete => vec![Edit::Delete { target }],
            Operator::Replace => vec![Edit::Replace { target, ingredient }],
            Operator::Insert => vec![Edit::Insert {
                target,
                ingredient,
                side,
            }],
            Operator::Move => Edit::moving(target, ingredient, side).to_vec(),
            Operator::Swap => Edit::swapping(target, ingredient).to_vec(),
        }
    }
}
