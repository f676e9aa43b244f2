//! The weights and sizes that shape programs, and their YAML file.

use std::fmt;
use std::ops::{Index, RangeInclusive};
use std::path::Path;

use regraft_core::Result;
use regraft_subject::yaml::{self, Node};
use strum::{EnumIter, EnumString, IntoEnumIterator, IntoStaticStr};

use crate::construct::{Category, Construct};

const MOST_WEIGHT: u32 = 1_000_000;

/// What becomes of a statement that raises.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Errors {
    /// It is undone and left out.
    Drop,
    /// It stays, in a `try` that prints the exception's name, so that the program goes on.
    Keep,
}

#[derive(Clone, Copy, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Size {
    Block,
    Nesting,
    Expression,
    Literal,
    Parameters,
    Iterations,
    Variables,
    Functions,
    Classes,
    IntegerBits,
    Value,
    Steps,
}

impl Size {
    /// Its default, the values that it may have, and what it bounds.
    fn facts(self) -> (usize, RangeInclusive<usize>, &'static str) {
        match self {
            Self::Block => (3, 1..=100, "statements drawn for one block"),
            Self::Nesting => (3, 0..=8, "blocks within each other"),
            Self::Expression => (3, 1..=6, "operations within each other"),
            Self::Literal => (4, 1..=50, "items of a literal"),
            Self::Parameters => (3, 0..=10, "named parameters of a function"),
            Self::Iterations => (6, 1..=1000, "turns of a while loop"),
            Self::Variables => (16, 2..=500, "variables of one scope"),
            Self::Functions => (8, 1..=500, "names for functions, which are then used again"),
            Self::Classes => (6, 1..=500, "names for classes, likewise"),
            Self::IntegerBits => (128, 8..=512, "bits of any number"),
            Self::Value => (200, 10..=10_000, "items and characters in any value"),
            Self::Steps => (1000, 10..=100_000, "iterations and calls of one statement"),
        }
    }
}

/// How programs are made. Its text is a rules file that holds every setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rules {
    /// The statements of a program, nested ones included; at most [`Self::MOST_STATEMENTS`].
    pub statements: usize,
    /// What becomes of a statement that raises.
    pub errors: Errors,
    /// Whether to ask the interpreter which operands fit.
    pub guards: bool,
    sizes: Vec<usize>,
    weights: Vec<u32>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            statements: 100,
            errors: Errors::Drop,
            guards: true,
            sizes: Size::iter().map(|it| it.facts().0).collect(),
            weights: Construct::iter().map(|it| it.facts().1).collect(),
        }
    }
}

impl Rules {
    /// The size of the largest program or subject.
    pub const MOST_STATEMENTS: usize = 100_000;

    /// Reads a rules file. What it leaves out keeps its default.
    pub fn load(path: &Path) -> Result<Self> {
        let file = yaml::read(path)?;
        file.check_keys(&[
            "statements",
            "errors",
            "guards",
            "sizes",
            "weights",
            "chances",
        ])?;
        let mut rules = Self::default();
        for node in file.entries()? {
            match node.key() {
                "statements" => rules.statements = number(node, 1..=Self::MOST_STATEMENTS)?,
                "errors" => rules.errors = node.parse("drop or keep")?,
                "guards" => rules.guards = node.flag()?,
                "sizes" => {
                    for (size, node) in settings(node, Size::iter())? {
                        rules.sizes[size as usize] = number(node, size.facts().1)?;
                    }
                }
                "weights" => {
                    let categories = [Category::Statement, Category::Expression];
                    let weighed = categories.into_iter().flat_map(Construct::all_in);
                    rules.read_weights(node, weighed, MOST_WEIGHT)?;
                    if Construct::all_in(Category::Statement).all(|it| rules[it] == 0) {
                        return Err(node.error("every statement has the weight 0; raise one"));
                    }
                }
                _ => rules.read_weights(node, Construct::all_in(Category::Chance), 100)?,
            }
        }
        Ok(rules)
    }

    fn read_weights(
        &mut self,
        section: &Node,
        constructs: impl Iterator<Item = Construct>,
        most: u32,
    ) -> Result<()> {
        for (construct, node) in settings(section, constructs)? {
            self.weights[construct as usize] = number(node, 0..=most)?;
        }
        Ok(())
    }

    pub(crate) fn without(mut self, construct: Construct) -> Self {
        self.weights[construct as usize] = 0;
        self
    }
}

/// The `known` settings that a section has, which may have no others.
fn settings<Key: Copy + Into<&'static str>>(
    section: &Node,
    known: impl Iterator<Item = Key>,
) -> Result<Vec<(Key, &Node)>> {
    let known = Vec::from_iter(known);
    section.check_keys(&Vec::from_iter(known.iter().map(|&key| key.into())))?;
    let given = |key: Key| Some((key, section.get(key.into())?));
    Ok(known.into_iter().filter_map(given).collect())
}

fn number<T>(node: &Node, allowed: RangeInclusive<T>) -> Result<T>
where
    T: std::str::FromStr + PartialOrd + fmt::Display,
{
    let (least, most) = (allowed.start(), allowed.end());
    let what = format!("a whole number from {least} to {most}");
    node.parse_if(&what, |number| allowed.contains(number))
}

impl Index<Size> for Rules {
    type Output = usize;

    fn index(&self, size: Size) -> &usize {
        &self.sizes[size as usize]
    }
}

impl Index<Construct> for Rules {
    type Output = u32;

    fn index(&self, construct: Construct) -> &u32 {
        &self.weights[construct as usize]
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |setting: String, meaning: &str| format!("{setting:<28} # {meaning}\n");
        let errors: &str = self.errors.into();
        let statements = self.statements;
        let mut text = line(format!("statements: {statements}"), "nested ones included");
        text += &line(format!("errors: {errors}"), "drop or keep what raises");
        text += &line(format!("guards: {}", self.guards), "ask which operands fit");
        text += "\n# The most of each.\nsizes:\n";
        for size in Size::iter() {
            let (name, (_, allowed, meaning)): (&str, _) = (size.into(), size.facts());
            let meaning = format!("{meaning} ({} to {})", allowed.start(), allowed.end());
            text += &line(format!("  {name}: {}", self[size]), &meaning);
        }
        for (category, heading) in [
            (
                Category::Statement,
                "\nweights:\n  # Among the statements.\n",
            ),
            (Category::Expression, "  # Among the expressions.\n"),
            (Category::Chance, "\n# In percent.\nchances:\n"),
        ] {
            text += heading;
            for construct in Construct::all_in(category) {
                let setting = format!("  {}: {}", construct.name(), self[construct]);
                text += &line(setting, construct.facts().2);
            }
        }
        out.write_str(text.trim_end())
    }
}
