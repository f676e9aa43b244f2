//! Source from trees: as the user gets it, or with the live interpreter's checks written in.

use crate::construct::Constructs;
use crate::fragment::Mode;
use crate::live::PRINTER;
use crate::syntax::{Clause, Role, Statement};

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
