//! Pieces of one line of source, with holes for their operands.

use crate::construct::{Construct, Constructs};

/// How source is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Plain,
    /// Every value is measured and every step counted. Part of a function or loop runs on its
    /// own, with the locals as globals.
    Checked,
    /// Plain, but reporting the constructs that are executed.
    Traced,
}

/// A piece of one line: an expression, a simple statement or the head of a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Fragment {
    /// Source with a [`Hole`] for each operand. Without operands, it is source as it stands.
    pub form: String,
    pub operands: Vec<Fragment>,
    pub constructs: Constructs,
}

/// The place of an operand: `$`, or `$` and a word that says what goes there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hole<'a> {
    Any,
    /// `$text`: anything, but a literal offered for it is a string.
    Text,
    /// `$index`: anything, but a literal offered for it is a small integer.
    Index,
    /// `$name`: no literal, at which the compiler would warn.
    Name,
    /// `$target`: a name or attribute that the statement binds.
    Target,
    /// `$changed`: a name or attribute whose value the statement changes, and may make larger.
    Changed,
    /// `$each`: evaluated at each turn of a comprehension or call of a lambda.
    Each,
    /// Any other word names the method of `smith_checks.py` that the operand must pass.
    Checked(&'a str),
}

/// The text before each hole of a form, with that hole; and the text after the last.
pub(crate) fn holes(form: &str) -> (Vec<(&str, Hole<'_>)>, &str) {
    let (mut found, mut rest) = (Vec::new(), form);
    while let Some((before, after)) = rest.split_once('$') {
        let length = after.bytes().take_while(u8::is_ascii_lowercase).count();
        let hole = match &after[..length] {
            "" => Hole::Any,
            "text" => Hole::Text,
            "index" => Hole::Index,
            "name" => Hole::Name,
            "target" => Hole::Target,
            "changed" => Hole::Changed,
            "each" => Hole::Each,
            check => Hole::Checked(check),
        };
        found.push((before, hole));
        rest = &after[length..];
    }
    (found, rest)
}

impl Fragment {
    pub(crate) fn new(form: impl Into<String>, operands: impl Into<Vec<Self>>) -> Self {
        Self {
            form: form.into(),
            operands: operands.into(),
            constructs: Constructs::default(),
        }
    }

    pub(crate) fn atom(text: impl Into<String>) -> Self {
        Self::new(text, [])
    }

    /// `items` with commas between them, inside the brackets `open` and `close`.
    pub(crate) fn listing(open: &str, items: Vec<Self>, close: &str) -> Self {
        let inside = vec!["$"; items.len()].join(", ");
        let lone = if open == "(" && items.len() == 1 {
            ","
        } else {
            ""
        };
        Self::new(format!("{open}{inside}{lone}{close}"), items)
    }

    /// A call of the printer.
    pub(crate) fn showing(label: &str, value: Self) -> Self {
        Self::new(format!("_show('{label}', $)"), [value])
    }

    pub(crate) fn tagged(mut self, construct: Construct) -> Self {
        self.constructs = self.constructs.with(construct);
        self
    }

    pub(crate) fn all_constructs(&self) -> Constructs {
        let inner = self.operands.iter().map(Self::all_constructs);
        inner.fold(self.constructs, Constructs::union)
    }

    /// As an expression.
    pub(crate) fn source(&self, mode: Mode) -> String {
        match mode {
            Mode::Checked if !self.is_literal_or_name() => format!("_bound({})", self.line(mode)),
            Mode::Traced => match self.traced() {
                (Constructs(0), text) => text,
                (Constructs(hit), text) => format!("(_hit({hit}) or ({text}))"),
            },
            _ => self.line(mode),
        }
    }

    /// The constructs that are sure to be executed with it, and a line that reports the others.
    pub(crate) fn traced(&self) -> (Constructs, String) {
        match self.may_skip_operands() {
            true => (self.constructs, self.line(Mode::Traced)),
            false => (self.all_constructs(), self.line(Mode::Plain)),
        }
    }

    fn may_skip_operands(&self) -> bool {
        let is_chain = self.constructs.contains(Construct::Comparison) && self.operands.len() > 2;
        is_chain
            || [" and ", " or ", " if ", " for ", "lambda "]
                .iter()
                .any(|it| self.form.contains(it))
            || self.operands.iter().any(Self::may_skip_operands)
    }

    /// As a statement, or as a head without its colon.
    pub(crate) fn line(&self, mode: Mode) -> String {
        if self.operands.is_empty() {
            return match self.form.strip_prefix("super()") {
                Some(rest) if mode == Mode::Checked => format!("super(__class__, self){rest}"),
                _ => self.form.clone(),
            };
        }
        let (holes, end) = holes(&self.form);
        let (mut text, mut afterwards) = (String::new(), String::new());
        for (position, (&(before, hole), operand)) in holes.iter().zip(&self.operands).enumerate() {
            text += before;
            let after = holes.get(position + 1).map_or(end, |next| next.0);
            let source = operand.source(mode);
            // A checked operation is inside `_bound(...)` already.
            let is_bare = match operand.is_primary() {
                true => !(after.starts_with('.') && operand.is_number()),
                false if mode == Mode::Checked => !operand.is_literal_or_name(),
                false => self.is_delimited(&text, after),
            };
            text += &match hole {
                Hole::Changed if mode == Mode::Checked => {
                    afterwards += &format!("; _bound({})", operand.form);
                    operand.form.clone()
                }
                Hole::Changed | Hole::Target => operand.form.clone(),
                Hole::Each if mode == Mode::Checked => format!("(_step() or {source})"),
                Hole::Checked(check) if mode == Mode::Checked => format!("_{check}({source})"),
                _ if is_bare => source,
                _ => format!("({source})"),
            };
        }
        text + end + &afterwards
    }

    /// Such a value cannot grow by being evaluated, so measuring it would only cost time.
    fn is_literal_or_name(&self) -> bool {
        let is_constant = |item: &Self| item.constructs.has_literal() && item.is_literal_or_name();
        self.operands.is_empty()
            || (self.constructs.has_literal() && self.operands.iter().all(is_constant))
    }

    fn is_number(&self) -> bool {
        self.form.starts_with(|first: char| first.is_ascii_digit())
    }

    fn is_fstring(&self) -> bool {
        self.form.starts_with("f\"")
    }

    /// Whether it binds more tightly than any operator.
    fn is_primary(&self) -> bool {
        let mut depth = 0;
        let mut outside_brackets = self.form.chars().filter(|&character| {
            depth += i32::from("([{".contains(character)) - i32::from(")]}".contains(character));
            depth == 0
        });
        !self.form.starts_with(['-', '+', '~'])
            && (self.operands.is_empty()
                || self.is_fstring()
                || !outside_brackets.any(|character| character == ' '))
    }

    /// Whether any expression can stand between these parts of its form without parentheses.
    fn is_delimited(&self, before: &str, after: &str) -> bool {
        let compares = ["== ", "!= ", "<= ", ">= "].map(|it| before.ends_with(it));
        let opens = ["(", "[", "{", ", ", ": ", "=", "= "].map(|it| before.ends_with(it));
        let opens = opens.contains(&true) || ["", "if ", "elif ", "return "].contains(&before);
        let closes = after.is_empty()
            || after.starts_with([')', ']', '}', ',', ':'])
            || after.starts_with(" for ");
        opens && closes && !compares.contains(&true) && !self.is_fstring()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of<const N: usize>(form: &str, operands: [&str; N]) -> Fragment {
        Fragment::new(form, operands.map(Fragment::atom))
    }

    #[test]
    fn parentheses_stand_only_where_the_meaning_needs_them() {
        let sum = || of("$ + $", ["a", "b"]);
        for (form, operand, expected) in [
            ("$ * 2", sum(), "(a + b) * 2"),
            ("1 <= $", sum(), "1 <= (a + b)"),
            ("x += $", sum(), "x += a + b"),
            ("abs($)", sum(), "abs(a + b)"),
            ("f\"{$plain}\"", sum(), "f\"{(a + b)}\""),
            ("$[0]", of("f($, $)", ["a", "b"]), "f(a, b)[0]"),
            ("$ ** 2", Fragment::atom("-1"), "(-1) ** 2"),
            ("$.real", Fragment::atom("1"), "(1).real"),
        ] {
            assert_eq!(Fragment::new(form, [operand]).line(Mode::Plain), expected);
        }
    }

    #[test]
    fn checks_surround_operands_and_follow_changes() {
        let operands = [Fragment::atom("x"), of("$ * 2", ["y"])];
        assert_eq!(
            Fragment::new("$changed += $ordered", operands).line(Mode::Checked),
            "x += _ordered(_bound(y * 2)); _bound(x)"
        );
    }
}
