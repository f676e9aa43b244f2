//! An edit as the tokens that go and come, and the shape that those have.

use std::ops::Range;

use regraft_core::diff::differing;
use regraft_core::patch::{Edit, Place, Side};
use regraft_core::source::Program;

use crate::tokens::{Class, content, tokens};

pub(super) type Token<'a> = &'a [u8];

/// Stands for the old tokens among new ones that enclose them, or the reverse.
const KEPT: Token = b"_";

/// What one edit does to the tokens of its file.
pub struct Change<'a> {
    /// The bytes that it replaces.
    pub(super) span: Range<usize>,
    pub old: Vec<Token<'a>>,
    pub new: Vec<Token<'a>>,
}

impl<'a> Change<'a> {
    pub fn of(edit: &'a Edit, program: &'a Program) -> Self {
        let point = program.point(edit.target());
        let whole = point.span.clone();
        let beside = |side| match side {
            Side::Before => whole.start..whole.start,
            Side::After => whole.end..whole.end,
        };
        let copied = edit.ingredient().map_or(&[][..], |it| program.text(it));
        let (span, new): (_, &[&[u8]]) = match edit {
            Edit::Insert { side, .. } => (beside(*side), &[copied]),
            Edit::Splice { splice, .. } => (splice.start..splice.end, &[&splice.text]),
            Edit::Rewrite { rewrite, .. } => match rewrite.place {
                Place::Part { start, end } => {
                    (whole.start + start..whole.start + end, &[&rewrite.text])
                }
                Place::Beside(side) => (beside(side), &[&rewrite.text]),
                _ => (beside(Side::Before), &[b"if", &rewrite.text, b":"]),
            },
            _ => (whole.clone(), &[copied]),
        };
        Self {
            old: tokens(&program.files()[point.file].bytes[span.clone()]).collect(),
            new: new.iter().flat_map(|it| tokens(it)).collect(),
            span,
        }
    }

    /// The tokens that are removed and those that are added, with a mark for any that one side
    /// keeps in its midst.
    pub(super) fn difference(&self) -> [Vec<Token<'a>>; 2] {
        let (old, new) = differing(&self.old, &self.new);
        let (old, new) = (&self.old[old], &self.new[new]);
        match (around(new, old), around(old, new)) {
            (Some(added), _) => [vec![KEPT], added],
            (_, Some(removed)) => [removed, vec![KEPT]],
            _ => [old.to_vec(), new.to_vec()],
        }
    }
}

fn around<'a>(outer: &[Token<'a>], inner: &[Token]) -> Option<Vec<Token<'a>>> {
    let mut runs = outer.windows(inner.len().max(1));
    let start = runs.position(|it| it == inner)?;
    Some([&outer[..start], &[KEPT], &outer[start + inner.len()..]].concat())
}

/// The tokens with `v` for each variable or attribute, `s` for a string and `n` for a number above
/// two. What is called keeps its name if `names_callees`, and is otherwise `f`.
pub(super) fn shape<'a>(tokens: &[Token<'a>], names_callees: bool) -> Vec<Token<'a>> {
    let mut shape: Vec<Token> = Vec::with_capacity(tokens.len());
    for (at, &token) in tokens.iter().enumerate() {
        let is_called = tokens.get(at + 1) == Some(&&b"("[..]);
        let symbol: Token = match Class::of(token) {
            _ if token == KEPT => token,
            Class::Name if is_called && names_callees => token,
            Class::Name if is_called => b"f",
            Class::Name if shape.ends_with(&[b"v", b"."]) => {
                shape.pop();
                continue;
            }
            Class::Name => b"v",
            Class::String if content(token).is_empty() => b"''",
            Class::String => b"s",
            Class::Number if !matches!(token, b"0" | b"1" | b"2") => b"n",
            _ => token,
        };
        shape.push(symbol);
    }
    shape
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shape_keeps_what_is_common_to_projects() {
        for (old, new, expected) in [
            ("a.b < 10", "a.b <= 10", "< → <="),
            ("g(x)", "max(g(x), self.low)", "_ → max ( _ ) , v"),
            ("x", "x and y.z.get('k') > 7", " → and v . get ( s ) > n"),
        ] {
            let [old, new] = [old, new].map(|it| Vec::from_iter(tokens(it.as_bytes())));
            let change = Change {
                span: 0..0,
                old,
                new,
            };
            let [old, new] = change.difference().map(|it| shape(&it, true).join(&b' '));
            let [old, new] = [old, new].map(|it| String::from_utf8(it).unwrap());
            assert_eq!(format!("{old} → {new}"), expected);
        }
    }
}
