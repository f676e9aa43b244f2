//! The edits from which a search may choose.

use std::sync::Arc;

use rand::RngExt;
use regraft_core::patch::{Edit, Side};
use regraft_core::source::{Level, PointId, Program};
use regraft_core::weights::Weights;
use regraft_core::{Error, Result};
use regraft_rewrite::Rewrites;

use crate::operator::{CustomOperator, Operator, Sides};
use crate::rewriting::Rewriting;
use crate::stream::Stream;

/// Operators, all equally likely, on targets chosen by weight, with ingredients chosen uniformly
/// from the unpatched program.
///
/// At expression level the only built-in operator rewrites the target, and chooses among its
/// candidates by their weights. At the level `all`, each draw first picks one of the three levels.
#[derive(Clone)]
pub struct Space {
    program: Arc<Program>,
    weights: Weights,
    operators: Vec<Operator>,
    custom: Vec<Arc<dyn CustomOperator>>,
    sides: &'static [Side],
    rewrites: Arc<Rewrites>,
    levels: Vec<Level>,
    /// One for each of the levels that has something to edit.
    layers: Vec<Layer>,
}

/// The part of a space that is at one single level.
#[derive(Clone)]
struct Layer {
    level: Level,
    weights: Weights,
    /// At expression level.
    rewriting: Option<Rewriting>,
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
        let levels = program.level().parts().to_vec();
        Self::at_levels(levels, Rewrites::new(program), weights, operators, sides)
    }

    /// With only some of the program's levels, and with rewrites that use what the tests showed.
    #[doc(hidden)]
    pub fn at_levels(
        levels: Vec<Level>,
        rewrites: Rewrites,
        weights: Weights,
        operators: &[Operator],
        sides: Sides,
    ) -> Result<Self> {
        let space = Self {
            program: Arc::clone(rewrites.program()),
            rewrites: rewrites.into(),
            weights: weights.clone(),
            operators: operators.to_vec(),
            custom: Vec::new(),
            sides: match sides {
                Sides::Before => &[Side::Before],
                Sides::After => &[Side::After],
                Sides::Both => &[Side::Before, Side::After],
            },
            levels,
            layers: Vec::new(),
        };
        space.with_weights(weights)
    }

    /// The same operators on targets chosen by other weights. Fails as [`Self::new`] does.
    #[doc(hidden)]
    pub fn with_weights(mut self, weights: Weights) -> Result<Self> {
        self.weights = weights;
        let points = self.program.points().len();
        let fits = self.weights.targets().iter().all(|it| it.index() < points);
        let layers = self.levels.iter().filter(|_| fits);
        self.layers = layers.filter_map(|&level| self.layer(level)).collect();
        if self.layers.is_empty() {
            let unit = match self.levels[..] {
                [level] => level.to_string(),
                _ => "code".into(),
            };
            return Err(Error::Input(format!(
                "there is no {unit} to edit in the targets; check `targets` and the weights"
            )));
        }
        Ok(self)
    }

    fn layer(&self, level: Level) -> Option<Layer> {
        let weights = self.weights.within(self.program.points_at(level))?;
        let rewriting = (level == Level::Expression).then(|| Rewriting::new(self.rewrites.clone()));
        let is_editable =
            |&target: &PointId| rewriting.as_ref().is_none_or(|it| it.count(target) > 0);
        let has_target = weights.targets().iter().any(is_editable);
        has_target.then_some(Layer {
            level,
            weights,
            rewriting,
        })
    }

    /// Adds an operator, as likely as each of the others.
    #[must_use]
    #[doc(hidden)]
    pub fn with_operator(mut self, operator: impl CustomOperator + 'static) -> Self {
        self.custom.push(Arc::new(operator));
        self
    }

    /// The candidates from which it draws at expression level.
    #[doc(hidden)]
    pub fn rewrites(&self) -> &Arc<Rewrites> {
        &self.rewrites
    }

    /// The single levels at which it edits.
    pub fn levels(&self) -> &[Level] {
        &self.levels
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
        let layer = match &self.layers[..] {
            [only] => only,
            several => &several[stream.random_range(0..several.len())],
        };
        let choice = stream.random_range(0..self.operator_count(layer).max(1));
        let (target, operators) = (layer.weights.choose(stream), self.operators(layer));
        if let Some(&operator) = operators.get(choice) {
            let way = stream.random_range(0..self.ways(layer, operator));
            return self.apply(layer, operator, target, way);
        }
        match (self.custom.get(choice - operators.len()), &layer.rewriting) {
            (Some(custom), _) => custom.edits(&self.program, target, stream),
            (None, Some(rewriting)) => {
                Vec::from_iter(rewriting.draw(target, &layer.weights, stream))
            }
            (None, None) => Vec::new(),
        }
    }

    /// Every application of a built-in operator, with the probability of drawing it.
    #[doc(hidden)]
    pub fn applications(&self) -> impl Iterator<Item = (Vec<Edit>, f64)> {
        self.applications_by_level().flatten()
    }

    pub(crate) fn applications_by_level(
        &self,
    ) -> impl Iterator<Item = impl Iterator<Item = (Vec<Edit>, f64)>> {
        self.layers.iter().map(move |layer| {
            let choices = self.layers.len() * self.operator_count(layer);
            let rewrites = layer.rewriting.iter().flat_map(|it| it.all(&layer.weights));
            let rewrites =
                rewrites.map(move |(edit, chance)| (vec![edit], chance / choices as f64));
            let others = self.operators(layer).iter().flat_map(move |&operator| {
                let ways = self.ways(layer, operator);
                layer.weights.targets().iter().flat_map(move |&target| {
                    let chance = layer.weights.probability(target) / (ways * choices) as f64;
                    (0..ways).map(move |way| (self.apply(layer, operator, target, way), chance))
                })
            });
            others.chain(rewrites)
        })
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
        self.layers.iter().flat_map(|layer| {
            let ways: usize = self
                .operators(layer)
                .iter()
                .map(|&it| self.ways(layer, it))
                .sum();
            let rewrites = |target| layer.rewriting.as_ref().map_or(0, |it| it.count(target));
            (layer.weights.targets().iter()).map(move |&target| ways + rewrites(target))
        })
    }

    /// Whether [`Self::applications`] gives all that can be drawn.
    pub(crate) fn is_enumerable(&self) -> bool {
        self.custom.is_empty()
    }

    fn operators(&self, layer: &Layer) -> &[Operator] {
        if layer.rewriting.is_some() {
            &[]
        } else {
            &self.operators
        }
    }

    fn operator_count(&self, layer: &Layer) -> usize {
        self.operators(layer).len() + self.custom.len() + usize::from(layer.rewriting.is_some())
    }

    /// In how many ways the operator applies to one target.
    fn ways(&self, layer: &Layer, operator: Operator) -> usize {
        let points = self.program.points_at(layer.level).len();
        match operator {
            Operator::Delete => 1,
            Operator::Replace | Operator::Swap => points,
            Operator::Insert | Operator::Move => points * self.sides.len(),
        }
    }

    fn apply(&self, layer: &Layer, operator: Operator, target: PointId, way: usize) -> Vec<Edit> {
        let points = self.program.points_at(layer.level);
        let ingredient = PointId::new(points.start + way % points.len());
        let side = self.sides[way / points.len()];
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
