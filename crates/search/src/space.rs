//! The edits from which a search may choose.

use std::sync::Arc;

use rand::RngExt;
use regraft_core::patch::{Edit, Side};
use regraft_core::source::{PointId, Program};
use regraft_core::weights::Weights;
use regraft_core::{Error, Result};

use crate::{Operator, Sides, Stream};

/// A user's own operator, composed of atomic edits.
pub trait CustomOperator: Send + Sync {
    /// The edits of one application at `target`, which was chosen by weight.
    fn edits(&self, program: &Program, target: PointId, stream: &mut Stream) -> Vec<Edit>;
}

/// Operators, all equally likely, on targets chosen by weight, with ingredients chosen uniformly
/// from the unpatched program.
#[derive(Clone)]
pub struct Space {
    program: Arc<Program>,
    weights: Weights,
    operators: Vec<Operator>,
    custom: Vec<Arc<dyn CustomOperator>>,
    sides: &'static [Side],
}

impl Space {
    /// Fails if the program has no modification point.
    pub fn new(
        program: Arc<Program>,
        weights: Weights,
        operators: &[Operator],
        sides: Sides,
    ) -> Result<Self> {
        let points = program.points().len();
        if weights.targets().is_empty() || weights.targets().iter().any(|it| it.index() >= points) {
            let level = program.level();
            return Err(Error::Input(format!(
                "there is no {level} to edit in the targets; check `targets` and the weights"
            )));
        }
        Ok(Self {
            program,
            weights,
            operators: operators.to_vec(),
            custom: Vec::new(),
            sides: match sides {
                Sides::Before => &[Side::Before],
                Sides::After => &[Side::After],
                Sides::Both => &[Side::Before, Side::After],
            },
        })
    }

    /// Adds an operator, as likely as each of the others.
    #[must_use]
    pub fn with_operator(mut self, operator: impl CustomOperator + 'static) -> Self {
        self.custom.push(Arc::new(operator));
        self
    }

    /// The program whose points the edits address.
    pub fn program(&self) -> &Program {
        &self.program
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
            None => (self.custom.get(choice - self.operators.len()))
                .map_or_else(Vec::new, |it| it.edits(&self.program, target, stream)),
        }
    }

    /// Every application of a built-in operator, with the probability of drawing it.
    pub fn applications(&self) -> impl Iterator<Item = (Vec<Edit>, f64)> {
        self.operators.iter().flat_map(move |&operator| {
            let ways = self.ways(operator);
            self.weights.targets().iter().flat_map(move |&target| {
                let chance =
                    self.weights.probability(target) / (ways * self.operator_count()) as f64;
                (0..ways).map(move |way| (self.apply(operator, target, way), chance))
            })
        })
    }

    /// The number of [`Self::applications`].
    pub fn size(&self) -> usize {
        let ways: usize = self.operators.iter().map(|&it| self.ways(it)).sum();
        ways.saturating_mul(self.weights.targets().len())
    }

    /// Whether [`Self::applications`] gives all that can be drawn.
    pub(crate) fn is_enumerable(&self) -> bool {
        self.custom.is_empty()
    }

    fn operator_count(&self) -> usize {
        self.operators.len() + self.custom.len()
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
