//! The settings that a strategy declares for itself. Matrices and commands take them by name.

use std::collections::BTreeMap;
use std::fmt::{Debug, Display};
use std::ops::RangeInclusive;
use std::str::FromStr;

use regraft_core::{Error, Result};

/// One setting of a strategy. Strategies that share a name share the setting.
#[derive(Clone, Debug)]
pub struct Parameter {
    /// The key in a matrix, and the flag of a command.
    pub name: &'static str,
    /// What `--help` says.
    pub help: &'static str,
    /// Its value when none is given, as a matrix would spell it.
    pub default: &'static str,
    /// What it may be.
    pub values: Values,
}

/// What a [`Parameter`] may be.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Values {
    /// A whole number in this range.
    Count(RangeInclusive<usize>),
    /// Any number in this range.
    Number(RangeInclusive<f64>),
    /// One of the names that this gives, in any letter case.
    Name(fn() -> Vec<&'static str>),
}

impl Parameter {
    /// The usual spelling of a value.
    fn read(&self, text: &str) -> Result<String> {
        let (name, text) = (self.name, text.trim());
        let refusal = |what: &str| Error::Input(format!("`{name}` must be {what}, not `{text}`"));
        match &self.values {
            Values::Count(range) => {
                let count = text.parse().map_err(|_| refusal("a whole number"))?;
                check_range(name, count, range.clone()).map(|()| count.to_string())
            }
            Values::Number(range) => {
                let number = text.parse().map_err(|_| refusal("a number"))?;
                check_range(name, number, range.clone()).map(|()| number.to_string())
            }
            Values::Name(names) => {
                let mut names = names();
                names.sort_unstable();
                let known = names.iter().find(|it| it.eq_ignore_ascii_case(text));
                known
                    .map(ToString::to_string)
                    .ok_or_else(|| refusal(&format!("one of {}", names.join(", "))))
            }
        }
    }
}

/// The values that have been given to parameters.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options(BTreeMap<&'static str, String>);

impl Options {
    /// Gives a parameter a value.
    ///
    /// # Errors
    ///
    /// If the parameter cannot have it.
    pub fn set(&mut self, parameter: &Parameter, text: &str) -> Result<()> {
        self.0.insert(parameter.name, parameter.read(text)?);
        Ok(())
    }

    /// A parameter's value, or its default.
    ///
    /// # Panics
    ///
    /// If its [`Values`] cannot be read as a `T`.
    pub fn get<T: FromStr<Err: Debug>>(&self, parameter: &Parameter) -> T {
        let text = self
            .0
            .get(parameter.name)
            .map_or(parameter.default, String::as_str);
        text.parse().expect("the type fits the parameter's values")
    }

    /// The names of the parameters that have been given a value.
    pub fn given(&self) -> impl Iterator<Item = &'static str> {
        self.0.keys().copied()
    }
}

pub(crate) fn check_range<T: PartialOrd + Display>(
    name: &str,
    value: T,
    range: RangeInclusive<T>,
) -> Result<()> {
    if range.contains(&value) {
        return Ok(());
    }
    let (least, most) = range.into_inner();
    Err(Error::Input(format!(
        "`{name}` must be from {least} to {most}, not {value}"
    )))
}
