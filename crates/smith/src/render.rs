//! Source from trees: as the user gets it, or with the live interpreter's checks written in.

use crate::construct::{Construct, Constructs};
use crate::live::PRINTER;
use crate::syntax::{Clause, Fragment, Hole, Role, Statement, holes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mode {
    Plain,
    /// Every value is measured and every step counted. Part of a function or loop runs on its
    /// own, with the locals as globals.
    Checked,
    /// Plain, but reporting the constructs that are executed.
    Traced,
}

/// A program that stands alone.
pub(crate) fn program(statements: &[Statement]) -> String {
    let text = block(statements, Mode::Plain);
    match text.contains("_show(") {
        true => format!("{PRINTER}\n\n{text}"),
        false => text,
    }
}

pub(crate) fn block(statements: &[Statement], mode: Mode) -> String {
    let mut text = String::new();
    let top = Place {
        mode,
        indent: 0,
        functions: 0,
        is_in_loop: false,
    };
    top.write_block(statements, &mut text);
    text
}

/// What encloses a statement within the source that is being written.
#[derive(Clone, Copy)]
struct Place {
    mode: Mode,
    indent: usize,
    functions: usize,
    is_in_loop: bool,
}

impl Place {
    fn write_line(self, line: &str, out: &mut String) {
        out.extend([&"    ".repeat(self.indent), line, "\n"]);
    }

    fn write_block(self, statements: &[Statement], out: &mut String) {
        let mut follows_definition = false;
        for (position, statement) in statements.iter().enumerate() {
            let head = &statement.clauses[0].head.form;
            let is_definition = head.starts_with("def ") || head.starts_with("class ");
            if position > 0 && (is_definition || follows_definition) {
                out.push('\n');
            }
            follows_definition = is_definition;
            for clause in &statement.clauses {
                self.write_clause(clause, out);
            }
        }
    }

    fn write_clause(self, clause: &Clause, out: &mut String) {
        let mut inner = Self {
            indent: self.indent + 1,
            ..self
        };
        let opening = match clause.role {
            Role::Simple | Role::Return | Role::Jump => return self.write_simple(clause, out),
            Role::Block => None,
            Role::Loop => {
                inner.is_in_loop = true;
                Some("_step()".to_owned())
            }
            Role::Function(number) => {
                inner.functions += 1;
                inner.is_in_loop = false;
                // The docstring tells the interpreter which definition a function came from.
                Some(format!("'{number}'; _step()"))
            }
        };
        self.write_line(&(clause.head.line(self.mode) + ":"), out);
        if let Some(opening) = opening.filter(|_| self.mode == Mode::Checked) {
            inner.write_line(&opening, out);
        }
        inner.write_hit(clause.head.constructs, out);
        if clause.body.is_empty() {
            inner.write_line("pass", out);
        }
        inner.write_block(&clause.body, out);
    }

    fn write_hit(self, constructs: Constructs, out: &mut String) {
        if self.mode == Mode::Traced && constructs != Constructs::default() {
            self.write_line(&format!("_hit({})", constructs.0), out);
        }
    }

    fn write_simple(self, Clause { role, head, .. }: &Clause, out: &mut String) {
        let (hit, line) = match self.mode {
            Mode::Traced => head.traced(),
            mode => (Constructs::default(), head.line(mode)),
        };
        let line = match role {
            _ if self.mode != Mode::Checked => line,
            Role::Return if self.functions == 0 => format!("_leave({})", &line["return".len()..]),
            Role::Jump if !self.is_in_loop => "_leave()".to_owned(),
            _ if self.functions == 1 && line.starts_with("nonlocal ") => {
                line.replacen("nonlocal", "global", 1)
            }
            _ => line,
        };
        self.write_hit(hit, out);
        self.write_line(&line, out);
    }
}

impl Fragment {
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
    fn traced(&self) -> (Constructs, String) {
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
