//! Guards: the generator offers operands for an operation, and the interpreter says which fit.

use super::prelude::*;

/// What an operation must do for its operands to fit.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    /// Give a value.
    Value,
    /// Give one that is true, so that programs do not dwindle to zeros and empty lists.
    Truth,
    /// Run, as a statement.
    Effect,
    /// Take a first turn, as the head of a loop.
    Turn,
}

/// The operands on offer for one hole, best first.
pub(super) struct Offer {
    pub operands: Vec<Fragment>,
    /// If given, an operand's value must resemble this one's.
    pub example: Option<Fragment>,
}

impl From<Vec<Fragment>> for Offer {
    fn from(operands: Vec<Fragment>) -> Self {
        Self {
            operands,
            example: None,
        }
    }
}

impl Generator<'_> {
    pub(super) fn is_guarded(&self) -> bool {
        self.rules.guards && !self.scope.is_reckless
    }

    /// `form` with the first operands that fit it. Without guards, the first are taken unseen.
    pub(super) fn fit(
        &mut self,
        form: &str,
        offers: Vec<Offer>,
        aim: Aim,
    ) -> Result<Option<Fragment>> {
        if offers.iter().any(|offer| offer.operands.is_empty()) {
            return Ok(None);
        }
        let mut positions = vec![0; offers.len()];
        if self.is_guarded() {
            let source = |operand: &Fragment| operand.source(Mode::Checked);
            let sources = offers.iter().map(|offer| {
                let operands = offer.operands.iter().map(source);
                (offer.example.as_ref().map(source), operands.collect())
            });
            let operation = operation(form, offers.len(), aim);
            // A name nearly always fits with itself, but `x < x` is seldom of interest.
            let distinct = self.percent(90);
            positions = (self.live).fit(&operation, &Vec::from_iter(sources), distinct)?;
            self.summary.questions += 1;
            if positions.is_empty() {
                self.summary.questions_without_fit += 1;
                return Ok(None);
            }
        }
        let chosen = (offers.into_iter().zip(positions))
            .map(|(mut offer, position)| offer.operands.swap_remove(position));
        Ok(Some(Fragment::new(form, Vec::from_iter(chosen))))
    }

    /// Fills a form from the scope, with operations up to `depth` deep among the operands.
    pub(super) fn complete(
        &mut self,
        form: &str,
        depth: usize,
        aim: Aim,
    ) -> Result<Option<Fragment>> {
        let mut offers = Vec::new();
        for (position, (_, hole)) in holes(form).0.into_iter().enumerate() {
            let mut operands = match hole {
                Hole::Changed if form.starts_with("$changed ") => self.assignable(),
                Hole::Changed => self.changeable(),
                _ => self.operands(hole, position == 0, depth)?,
            };
            if form.starts_with("f\"") {
                // Before Python 3.12, none of these may stand in the braces of an f-string.
                operands.retain(|it| !it.source(Mode::Plain).contains(['"', '\\', '#', '{']));
            }
            offers.push(operands.into());
        }
        self.fit(form, offers, aim)
    }

    /// Some names, a literal, and at times an operation.
    fn operands(&mut self, hole: Hole, is_first: bool, depth: usize) -> Result<Vec<Fragment>> {
        let mut operands = self.some_reads(if is_first { 7 } else { 4 });
        if hole == Hole::Name || self.scope.is_reckless {
            return Ok(operands);
        }
        // An operation on literals alone would not depend on the program's state.
        let earliest = if is_first { operands.len() } else { 0 };
        let position = self.rng.random_range(earliest..=operands.len());
        operands.insert(position, self.literal_for(hole));
        if depth > 0 && self.percent(30) {
            operands.insert(0, self.expression(depth)?);
        }
        Ok(operands)
    }
}

/// A function of the operands that raises unless they fit.
fn operation(form: &str, operands: usize, aim: Aim) -> String {
    let parameters = Vec::from_iter((0..operands).map(|number| format!("_{number}")));
    let fragment = Fragment::new(form, Vec::from_iter(parameters.iter().map(Fragment::atom)));
    let body = match aim {
        Aim::Value => fragment.source(Mode::Checked),
        Aim::Truth => format!("_truthy({})", fragment.source(Mode::Checked)),
        Aim::Effect => fragment.line(Mode::Checked),
        Aim::Turn => format!("_truthy([0 {}])", fragment.line(Mode::Checked)),
    };
    format!("def _({}): {body}", parameters.join(", "))
}
