//! What a family of rewrites is, and the order in which all are asked.
//!
//! A family drafts every change of its kind that makes sense, with a cost and a likelihood. It need
//! not care for parentheses, duplicates, or the rare draft that does not parse.
//!
//! Each of its rules has a number of its own, and the rules of all families run in that order. Of
//! two drafts with equal merit the earlier comes first, so the numbers decide what a seeded search
//! draws. Give a new rule a number that no other has, and leave the others alone.

use std::sync::LazyLock;

use regraft_core::patch::Side;

use crate::candidate::Schema;
use crate::context::{Site, Slot, factor};
use crate::drafts::{Draft, Drafts};

/// A kind of change, which `inventory::submit!` makes known.
pub(crate) struct Family {
    pub(crate) name: &'static str,
    /// That of its changes to an expression.
    pub(crate) schema: Schema,
    pub(crate) drops_operands: bool,
    combines_components: bool,
    rules: &'static [Rule],
}

/// A function that drafts changes, after its place in the order.
pub(crate) enum Rule {
    /// It changes one expression, and is called for each in the statement.
    Slot(u32, fn(&Site, &Slot, &mut Drafts)),
    /// It changes the statement as a whole.
    Statement(u32, fn(&Site, &mut Drafts)),
    /// It adds a statement on the site's side.
    Addition(u32, fn(&Site, &mut Drafts)),
}

inventory::collect!(Family);

static RULES: LazyLock<Vec<(&Family, &Rule)>> = LazyLock::new(|| {
    let rules_of = |family: &'static Family| family.rules.iter().map(move |rule| (family, rule));
    let mut rules = Vec::from_iter(inventory::iter::<Family>().flat_map(rules_of));
    rules.sort_by_key(|(family, rule)| (rule.place(), family.name));
    rules
});

impl Family {
    pub(crate) const fn new(name: &'static str, rules: &'static [Rule]) -> Self {
        Self {
            name,
            schema: Schema::Expression,
            drops_operands: false,
            combines_components: false,
            rules,
        }
    }

    pub(crate) const fn with_schema(self, schema: Schema) -> Self {
        Self { schema, ..self }
    }

    /// It puts a part of an expression in the place of the whole.
    pub(crate) const fn dropping_operands(mut self) -> Self {
        self.drops_operands = true;
        self
    }

    /// It builds new code from several components, rather than varying what is there. That gives
    /// hundreds of guesses, of which only the best deserve an early turn.
    pub(crate) const fn combining_components(mut self) -> Self {
        self.combines_components = true;
        self
    }
}

impl Rule {
    fn place(&self) -> u32 {
        let (Self::Slot(place, _) | Self::Statement(place, _) | Self::Addition(place, _)) = self;
        *place
    }
}

/// The name of each family of rewrites, in no order.
pub fn family_names() -> impl Iterator<Item = &'static str> {
    inventory::iter::<Family>().map(|family| family.name)
}

/// What all the families draft at a site.
pub(crate) fn drafts_at(site: &Site) -> Vec<(&'static Family, Draft)> {
    let (mut out, mut all) = (Drafts::new(site), Vec::new());
    let is_before = site.side == Side::Before;
    for &(family, rule) in &*RULES {
        match rule {
            Rule::Slot(_, draft) if is_before => {
                (site.slots.iter()).for_each(|slot| draft(site, slot, &mut out));
            }
            Rule::Statement(_, draft) if is_before => draft(site, &mut out),
            Rule::Addition(_, draft) if site.takes_statements() => draft(site, &mut out),
            _ => {}
        }
        for mut draft in out.drain() {
            draft.likelihood *= factor(family.combines_components, draft.likelihood.sqrt().sqrt());
            all.push((family, draft));
        }
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_rules_share_a_place() {
        assert!(!RULES.is_empty());
        assert!(RULES.is_sorted_by(|one, next| one.1.place() < next.1.place()));
    }
}
