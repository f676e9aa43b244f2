//! Calls of generated functions, classes and methods.

use super::guards::{Aim, Offer};
use super::literals::Shape;
use super::prelude::*;
use super::scope::{is_definition, root};
use crate::live::Callee;

/// One argument of the call that a function was written against.
#[derive(Clone)]
pub(super) struct Parameter {
    pub passing: Passing,
    pub sample: Sample,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) enum Passing {
    Required(String),
    Optional(String),
    /// Into `*args`.
    Extra,
    /// Into `**kwargs`.
    Named(&'static str),
}

#[derive(Clone)]
pub(super) struct Sample {
    pub example: Fragment,
    /// None if the example is a global.
    pub shape: Option<Shape>,
}

impl Generator<'_> {
    pub(super) fn another(&mut self, sample: &Sample) -> Fragment {
        match &sample.shape {
            Some(shape) => self.literal_of(shape),
            None => sample.example.clone(),
        }
    }

    /// A call of `name` itself, or of one of its methods.
    pub(super) fn call_of(&mut self, name: &str, depth: usize) -> Result<Option<Fragment>> {
        if self.rules[Construct::Call] == 0 {
            return Ok(None);
        }
        self.call_among(|path| path == name || root(path) == name, depth)
    }

    pub(super) fn call_among(
        &mut self,
        is_wanted: impl Fn(&str) -> bool,
        depth: usize,
    ) -> Result<Option<Fragment>> {
        let mut callees = self.callees()?;
        callees.retain(|callee| is_wanted(&callee.path));
        match callees.choose(&mut self.rng) {
            Some(callee) => self.call(callee, depth),
            None => Ok(None),
        }
    }

    /// Without guards, they are the names that `def` and `class` bound, with a guess at the arity.
    pub(super) fn callees(&mut self) -> Result<Vec<Callee>> {
        if self.is_guarded() {
            let mut callees = self.live.callees()?;
            callees.retain(|callee| self.scope.is_usable(&callee.path));
            return Ok(callees);
        }
        let names = (self.scope.usable()).filter(|it| is_definition(it) && !it.contains('.'));
        let guess = |path: &String| Callee {
            path: path.clone(),
            definition: None,
            arity: self.rng.random_range(0..=self.rules[Size::Parameters]),
        };
        Ok(names.map(guess).collect())
    }

    /// Passes the arguments in a random way or, if none then fit, as the sample call did.
    pub(super) fn call(&mut self, callee: &Callee, depth: usize) -> Result<Option<Fragment>> {
        let called = vec![self.scope.read(&callee.path)];
        let Some(number) = callee.definition else {
            let arguments = vec!["$"; callee.arity].join(", ");
            let mut offers = vec![called.into()];
            for _ in 0..callee.arity {
                let mut operands = self.some_reads(3);
                operands.push(self.literal());
                offers.push(operands.into());
            }
            let call = self.fit(&format!("$({arguments})"), offers, Aim::Value)?;
            return Ok(call.map(|it| it.tagged(Construct::Call)));
        };
        let parameters = self.definitions[number].clone();
        for is_varied in [true, false] {
            let (arguments, passed) = self.arrange(&parameters, is_varied);
            let mut offers = vec![called.clone().into()];
            for sample in passed {
                offers.push(match is_varied {
                    true => self.arguments_like(sample, depth)?,
                    false => vec![sample.example.clone()].into(),
                });
            }
            if let Some(call) = self.fit(&format!("$({arguments})"), offers, Aim::Value)? {
                return Ok(Some(call.tagged(Construct::Call)));
            }
        }
        Ok(None)
    }

    /// The form of an argument list, and the sample for each of its holes.
    fn arrange<'a>(
        &mut self,
        parameters: &'a [Parameter],
        is_varied: bool,
    ) -> (String, Vec<&'a Sample>) {
        let (mut arguments, mut passed, mut by_name) = (Vec::new(), Vec::new(), false);
        for Parameter { passing, sample } in parameters {
            let is_required = matches!(passing, Passing::Required(_));
            let is_left_out = is_varied && !is_required && self.percent(35);
            let is_unusual = is_varied && self.percent(15);
            let argument = match passing {
                Passing::Required(name) | Passing::Optional(name) => {
                    by_name |= is_left_out || is_unusual;
                    if by_name {
                        format!("{name}=$")
                    } else {
                        "$".to_owned()
                    }
                }
                Passing::Extra if by_name => continue,
                Passing::Extra if is_unusual => "*[$]".to_owned(),
                Passing::Extra => "$".to_owned(),
                Passing::Named(key) if is_unusual => format!("**{{'{key}': $}}"),
                Passing::Named(key) => format!("{key}=$"),
            };
            if !is_left_out {
                arguments.push(argument);
                passed.push(sample);
            }
        }
        (arguments.join(", "), passed)
    }

    fn arguments_like(&mut self, sample: &Sample, depth: usize) -> Result<Offer> {
        let mut operands = self.some_reads(5);
        operands.push(self.another(sample));
        if self.percent(30) {
            operands.shuffle(&mut self.rng);
        }
        if depth > 0 && self.percent(15) {
            operands.insert(0, self.expression(depth)?);
        }
        // Now and then a function gets whatever it happens to accept.
        let example = self.percent(90).then(|| sample.example.clone());
        Ok(Offer { operands, example })
    }
}
