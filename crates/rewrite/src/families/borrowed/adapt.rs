//! Renames a donor's variables to those of the site.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::families::prelude::*;

/// The largest piece that is borrowed.
pub(super) const MAX_NODES: usize = 30;

/// So many renamings of one piece are kept.
const BEAM: usize = 6;

/// A statement that resembles one at the site.
pub(super) struct Donor<'a> {
    site: &'a Site<'a>,
    pub(super) file: &'a FileIndex,
    pub(super) statement: &'a ParsedStatement,
    /// What the site's statement has in the place of each of the donor's variables.
    counterparts: BTreeMap<&'a str, &'a Expression>,
}

/// A new text for each variable.
type Renaming<'a> = Vec<(&'a str, Code)>;

impl<'a> Donor<'a> {
    pub(super) fn new(
        site: &'a Site<'a>,
        file: &'a FileIndex,
        statement: &'a ParsedStatement,
        model: &'a ParsedStatement,
    ) -> Self {
        let mut counterparts = BTreeMap::new();
        let mut pairs = Vec::from_iter(statement.roots.iter().zip(&model.roots));
        while let Some((theirs, ours)) = pairs.pop() {
            if theirs.is_variable() && ours.is_one_line() && ours.is_place() {
                counterparts.insert(theirs.text(), ours);
            } else if theirs.kind == ours.kind {
                pairs.extend(theirs.children.iter().zip(&ours.children));
            }
        }
        Self {
            site,
            file,
            statement,
            counterparts,
        }
    }

    /// The best ways to write an expression of the donor's scope here.
    pub(super) fn adapt(&self, node: &'a Expression) -> Vec<(Code, f32)> {
        let renamed = self.renamings(&[node], &[&node.span], |[text]| text);
        renamed
            .into_iter()
            .map(|(text, fit)| (Code::new(text, node.precedence), fit))
            .collect()
    }

    /// The same for a simple statement, or an `if` with one simple statement in it.
    pub(super) fn adapt_statement(&self, statement: &'a ParsedStatement) -> Vec<(String, f32)> {
        let Range { start, end } = statement.nested;
        let mut roots = Vec::from_iter(&statement.roots);
        match (statement.kind, &self.file.module.statements[start..end]) {
            (StatementKind::Pass, _) => Vec::new(),
            (kind, _) if kind.is_simple() => self.renamings(&roots, &[&statement.span], |[it]| it),
            (StatementKind::If, [body]) if body.kind.is_simple() && self.site.allows(body.kind) => {
                roots.extend(&body.roots);
                self.renamings(&roots, &[&roots[0].span, &body.span], |[test, body]| {
                    format!("if {test}:\n\t{body}")
                })
            }
            _ => Vec::new(),
        }
    }

    /// Renames the variables of `roots` alike in each of some spans, and joins the results.
    fn renamings<const N: usize>(
        &self,
        roots: &[&'a Expression],
        spans: &[&Range<usize>; N],
        join: impl Fn([String; N]) -> String,
    ) -> Vec<(String, f32)> {
        let is_portable = |span: &&Range<usize>| {
            let text = self.file.module.text(span);
            let is_same_encoding = std::ptr::eq(self.file, self.site.files[0])
                || (self.file.module.is_utf8 && self.site.module.is_utf8);
            !text.contains(['\n', '\r']) && (text.is_ascii() || is_same_encoding)
        };
        let nodes = || roots.iter().flat_map(|root| root.walk());
        // These would change what kind of function the site is in.
        let suspends = |node: &Expression| {
            node.kind == Kind::Other
                && (node.text().starts_with("await")
                    || (node.text().starts_with("yield") && !self.site.is_in_generator()))
        };
        if !spans.iter().all(is_portable)
            || nodes().nth(MAX_NODES).is_some()
            || nodes().any(suspends)
        {
            return Vec::new();
        }
        let uses = self.variables(roots);
        let mut beam: Vec<(Renaming, f32)> = vec![(Vec::new(), 1.0)];
        for (index, variable) in uses.iter().enumerate() {
            if uses[..index]
                .iter()
                .all(|earlier| earlier.text() != variable.text())
            {
                beam = extended(&beam, variable.text(), &self.choices(variable));
            }
        }
        let write = |span: &Range<usize>, renaming: &Renaming| {
            let (mut text, mut copied) = (String::new(), span.start);
            for variable in uses.iter().filter(|it| span.contains(&it.span.start)) {
                let new = renaming.iter().find(|(old, _)| *old == variable.text());
                text += self.file.module.text(&(copied..variable.span.start));
                text += new.map_or(variable.text(), |(_, new)| &new.text);
                copied = variable.span.end;
            }
            text + self.file.module.text(&(copied..span.end))
        };
        let written = beam
            .iter()
            .map(|(renaming, fit)| (join(spans.map(|span| write(span, renaming))), *fit));
        written.collect()
    }

    /// The uses of variables, in order, except those that the code binds for itself.
    fn variables(&self, roots: &[&'a Expression]) -> Vec<&'a Expression> {
        let inner = Vec::from_iter(roots.iter().flat_map(|root| root.inner_names()));
        let (mut found, mut pending) = (Vec::new(), Vec::from_iter(roots.iter().rev().copied()));
        while let Some(node) = pending.pop() {
            if !node.is_variable() {
                pending.extend(node.children.iter().rev());
            } else if !inner.contains(&node.text()) {
                found.push(node);
            }
        }
        found
    }

    /// What one variable may become here.
    fn choices(&self, variable: &Expression) -> Vec<(Code, f32)> {
        let (site, name) = (self.site, variable.text());
        let is_known = match variable.kind {
            Kind::Name => site.has_name(name),
            _ => site.has_name("self") && site.members("self", "").contains_key(variable.symbol()),
        };
        let mut choices = Vec::from_iter(is_known.then(|| (variable.code(), 1.0)));
        let is_data = match self.file.module.resolve(name, self.statement.scope) {
            Some((scope, binding)) => {
                scope > 0
                    && name != "self"
                    && matches!(binding, Binding::Parameter | Binding::Variable(_))
            }
            None => variable.kind == Kind::Attribute && variable.role != Role::Callee,
        };
        if is_data {
            choices.extend(
                self.counterparts
                    .get(name)
                    .filter(|it| {
                        it.text() != name && (it.role == Role::Target || site.has_names_of(it))
                    })
                    .map(|it| (it.code(), 1.0)),
            );
            let others = site.components.variables_but(name).map(|it| {
                let alike = similarity(name, it.text());
                it.scored((0.3 * it.nearness.min(1.0) + 0.7 * alike) * factor(is_known, 0.6))
            });
            choices.extend(shortlist(others, 3));
        }
        choices
    }
}

/// The best renamings that also rename `old`. No two variables get the same name.
fn extended<'a>(
    beam: &[(Renaming<'a>, f32)],
    old: &'a str,
    choices: &[(Code, f32)],
) -> Vec<(Renaming<'a>, f32)> {
    let mut all = Vec::new();
    for (renaming, fit) in beam {
        for (new, score) in choices
            .iter()
            .filter(|(new, _)| renaming.iter().all(|(_, taken)| taken != new))
        {
            all.push(([&renaming[..], &[(old, new.clone())]].concat(), fit * score));
        }
    }
    all.sort_by(|one, other| other.1.total_cmp(&one.1));
    all.truncate(BEAM);
    all
}
