//! What the function around a site does.

use super::types::{BOOL, INT, LIST, STR, Type};
use super::{Site, factor, shortlist};
use crate::syntax::{Code, Form, Kind, Node};
use regraft_core::patch::Side;

impl Site<'_> {
    /// Whether every name that an expression from elsewhere uses has a value here.
    pub(crate) fn has_names_of(&self, node: &Node) -> bool {
        let inner = node.inner_names();
        let mut names = node
            .walk()
            .filter(|it| it.kind == Kind::Name)
            .map(Node::text);
        names.all(|name| inner.contains(&name) || self.has_name(name))
    }

    /// Whether a statement of this form is valid here.
    pub(crate) fn allows(&self, form: Form) -> bool {
        match form {
            Form::Return => self.scope().is_function,
            Form::Break | Form::Continue => self.statement.enclosing_loop.is_some(),
            _ => true,
        }
    }

    pub(crate) fn is_in_generator(&self) -> bool {
        let mut roots = self.nearby().flat_map(|(statement, _)| &statement.roots);
        roots.any(|root| root.kind == Kind::Other && root.text().starts_with("yield"))
    }

    /// Whether changing a variable here could matter. Only a local one is known not to be read.
    pub(crate) fn is_read_later(&self, variable: &str) -> bool {
        if !self.scope().is_function || !self.scope().bindings.contains_key(variable) {
            return true;
        }
        let statements = &self.module.statements;
        let next = if self.side == Side::Before {
            self.index
        } else {
            self.statement.nested.end
        };
        let loops = std::iter::successors(self.statement.enclosing_loop, |&it| {
            statements[it].enclosing_loop
        });
        // A loop runs its body again, but evaluates its iterable only once.
        let first = loops.last().map_or(next, |it| {
            it + usize::from(statements[it].form == Form::For)
        });
        let mentions = self.files[0].mentions(variable);
        let later = mentions.get(mentions.partition_point(|&it| it < first));
        later.is_some_and(|&it| it < self.scope().statements.end)
    }

    /// Whether the code nearby looks for `key` in `container`.
    pub(crate) fn is_key_of(&self, key: &str, container: &str) -> bool {
        let is_lookup = |node: &Node| match (node.kind, node.symbol(), &node.children[..]) {
            (Kind::Compare, "in" | "not in", [item, whole])
            | (Kind::Subscript, _, [whole, item]) => {
                item.text() == key && whole.text() == container
            }
            _ => false,
        };
        self.nearby()
            .any(|(statement, _)| statement.nodes().any(is_lookup))
    }

    /// What the function might return early, judging by what it returns. Empty if it gives nothing.
    pub(crate) fn returned_values(&self) -> Vec<(Code, f32)> {
        let statements = &self.module.statements[self.scope().statements.clone()];
        let returns = statements
            .iter()
            .filter(|it| it.form == Form::Return && it.scope == self.statement.scope);
        let returned = Vec::from_iter(returns.flat_map(|it| &it.roots).take(20));
        let Some(kind) = returned.iter().map(|it| self.type_of(it)).reduce(Type::or) else {
            return Vec::new();
        };
        let usable = returned
            .iter()
            .filter(|it| it.is_one_line() && self.has_names_of(it));
        let mut all =
            Vec::from_iter(usable.map(|it| (it.code(), 0.8 * factor(it.walk().count() > 3, 0.2))));
        all.extend(kind.blanks().map(|blank| (self.literal(blank), 1.0)));
        all.push((Code::atom("None"), 0.6));
        if self.scope().name.ends_with("__") && self.scope().signature().len() == 1 {
            all.push((Code::atom("NotImplemented"), 0.9));
        }
        for (text, own) in [
            ("True", BOOL),
            ("0", INT),
            ("1", INT),
            ("-1", INT),
            ("[]", LIST),
            ("''", STR),
            ("False", BOOL),
        ] {
            all.push((
                self.literal(text),
                kind.chance(own)
                    * if text == "True" { 0.9 } else { 0.5 }
                    * factor(text == "-1", 0.4),
            ));
        }
        let variables = self.variables().filter(|it| it.text() != "self");
        all.extend(variables.map(|it| {
            (
                it.code.clone(),
                0.6 * it.nearness.min(1.0) * it.kind.chance(kind),
            )
        }));
        all.sort_by(|one, other| {
            one.0
                .text
                .cmp(&other.0.text)
                .then(other.1.total_cmp(&one.1))
        });
        all.dedup_by(|one, other| one.0 == other.0);
        shortlist(all, 8)
    }
}
