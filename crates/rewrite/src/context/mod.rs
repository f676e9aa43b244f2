//! What is known at a statement, and the ingredients that the families can use there.

pub(super) mod classes;
mod components;
mod conditions;
mod facts;
mod index;
mod inference;
mod knowledge;
pub(super) mod library;
mod members;
pub(super) mod names;
mod scores;
mod sightings;
mod site;
mod slots;
pub(super) mod types;

pub(super) use components::{Component, Origin, nearest};
pub(super) use conditions::negation;
pub(super) use index::{FileIndex, ProgramIndex};
pub(super) use knowledge::Knowledge;
pub(super) use scores::{best, factor, shortlist};
pub(super) use sightings::Sightings;
pub(super) use site::Site;
pub(super) use slots::Slot;
