//! What the families have in common: the syntax that they read, the site, and where drafts go.

pub(super) use regraft_core::patch::Side;
pub(super) use regraft_core::source::StatementKind;
pub(super) use regraft_core::syntax::{
    Binding, Expression, Kind, Parameter, ParsedStatement, Precedence, Role,
};

pub(super) use crate::candidate::Usage;
pub(super) use crate::code::{Code, Spelling};
pub(super) use crate::context::names::similarity;
pub(super) use crate::context::types::*;
pub(super) use crate::context::{
    Component, FileIndex, Origin, Site, Slot, best, factor, library, nearest, negation, shortlist,
};
pub(super) use crate::drafts::Drafts;
pub(super) use crate::family::{Family, Rule};
