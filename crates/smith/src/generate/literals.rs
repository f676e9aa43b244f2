//! Literals, rich in the values at which interpreters and programs tend to go wrong.

use super::prelude::*;

/// The widths around which an integer's representation changes.
const WIDTHS: [usize; 8] = [7, 8, 15, 30, 31, 32, 53, 63];
#[rustfmt::skip]
const FLOATS: [&str; 12] = [
    "0.1", "0.2", "0.5", "1.5", "2.5", "-0.0", "1.0", "-3.75", "2.675", "1e-07", "1e+16", "99.99",
];
/// Few enough that a key which is looked up is often there.
const KEYS: [&str; 5] = ["a", "b", "key", "ab", "1"];
#[rustfmt::skip]
const WORDS: [&str; 20] = [
    "", " ", ",", "a,b", "graft", "Root Stock", " bud ", "banana", "42", "-7", "3.5", "%s", "%d%%",
    "x\\ty", "one\\ntwo", "it\\'s", "caf\\xe9", "\\xdf", "\\u0130", "\\U0001f331",
];
const BYTES: [&str; 5] = ["", "a", "sap", "a b", "\\x00\\xff"];

/// The shape of a literal. It is kept only to write more literals like it.
#[derive(Clone)]
pub(super) enum Shape {
    Integer,
    Float,
    Constant,
    String,
    Bytes,
    Collection(Construct, Box<Shape>),
}

impl Generator<'_> {
    pub(super) fn literal(&mut self) -> Fragment {
        let shape = self.shape(2, true);
        self.literal_of(&shape)
    }

    pub(super) fn literal_for(&mut self, hole: Hole) -> Fragment {
        match hole {
            Hole::Text if self.rules[Construct::String] > 0 => self.string(80),
            Hole::Index | Hole::Checked("small") => self.index(),
            Hole::Checked("scalar") => self.integer(),
            _ => {
                let is_iterated = matches!(hole, Hole::Checked(check) if check != "plain");
                let depth = usize::from(is_iterated || self.percent(25));
                let shape = self.shape(depth, true);
                self.literal_of(&shape)
            }
        }
    }

    /// A shape with collections up to `depth` deep.
    pub(super) fn shape(&mut self, depth: usize, may_be_mutable: bool) -> Shape {
        let collections = match (depth, may_be_mutable) {
            (0, _) => &[][..],
            (_, true) => &COLLECTIONS,
            (_, false) => &COLLECTIONS[..1],
        };
        let kind = self.draw(&[&SCALARS, collections].concat());
        self.shape_of(kind.unwrap_or(Construct::Number), depth, may_be_mutable)
    }

    pub(super) fn shape_of(&mut self, kind: Construct, depth: usize, mutable: bool) -> Shape {
        match kind {
            Construct::Number if self.percent(20) => Shape::Float,
            Construct::Number => Shape::Integer,
            Construct::Constant => Shape::Constant,
            Construct::String => Shape::String,
            Construct::Bytes => Shape::Bytes,
            _ => {
                let depth = if self.percent(40) { depth - 1 } else { 0 };
                let items = self.shape(depth, mutable && kind != Construct::Set);
                Shape::Collection(kind, Box::new(items))
            }
        }
    }

    pub(super) fn literal_of(&mut self, shape: &Shape) -> Fragment {
        match shape {
            Shape::Integer => self.integer(),
            Shape::Float => Fragment::atom(self.one_of(&FLOATS)).tagged(Construct::Number),
            Shape::Constant => {
                Fragment::atom(self.one_of(&["None", "True", "False"])).tagged(Construct::Constant)
            }
            Shape::String => self.string(25),
            Shape::Bytes => {
                Fragment::atom(format!("b'{}'", self.one_of(&BYTES))).tagged(Construct::Bytes)
            }
            Shape::Collection(kind, items) => self.collection(*kind, items).tagged(*kind),
        }
    }

    fn collection(&mut self, kind: Construct, shape: &Shape) -> Fragment {
        let is_empty = kind != Construct::Set && self.percent(4);
        let length = usize::from(!is_empty) * self.up_to(Size::Literal);
        let items = Vec::from_iter((0..length).map(|_| self.literal_of(shape)));
        match kind {
            Construct::Tuple => Fragment::listing("(", items, ")"),
            Construct::List => Fragment::listing("[", items, "]"),
            Construct::Set => Fragment::listing("{", items, "}"),
            _ => {
                let keys = self.one_of(&[Hole::Text, Hole::Text, Hole::Index]);
                // Any literal would stand in for a string, even a dict with keys of its own.
                let has_strings = self.rules[Construct::String] > 0;
                let keys = if has_strings { keys } else { Hole::Index };
                let pairs = (items.into_iter()).flat_map(|item| [self.literal_for(keys), item]);
                let form = format!("{{{}}}", vec!["$: $"; length].join(", "));
                Fragment::new(form, Vec::from_iter(pairs))
            }
        }
    }

    fn integer(&mut self) -> Fragment {
        let width = self.one_of(&WIDTHS).min(self.rules[Size::IntegerBits] - 1);
        let number: i128 = match self.rng.random_range(0..100) {
            0..70 => self.rng.random_range(0..=9),
            70..92 => self.rng.random_range(-20..=100),
            _ => ((1 << width) + self.rng.random_range(-1..=1)) * self.one_of(&[1, 1, -1]),
        };
        Fragment::atom(number.to_string()).tagged(Construct::Number)
    }

    fn index(&mut self) -> Fragment {
        let index = self.one_of(&["0", "1", "1", "2", "2", "3", "5", "-1", "-2"]);
        Fragment::atom(index).tagged(Construct::Number)
    }

    fn string(&mut self, chance_of_key: u32) -> Fragment {
        let text = match self.percent(chance_of_key) {
            true => self.one_of(&KEYS),
            false => self.one_of(&WORDS),
        };
        Fragment::atom(format!("'{text}'")).tagged(Construct::String)
    }
}
