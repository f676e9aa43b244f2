//! What the parts of the generator have in common.

pub(super) use rand::RngExt;
pub(super) use rand::seq::{IndexedRandom, SliceRandom};
pub(super) use regraft_core::Result;

pub(super) use super::{Block, FollowUp, Generator, Purpose, forms};
pub(super) use crate::construct::{COLLECTIONS, Category, Construct, SCALARS};
pub(super) use crate::fragment::{Fragment, Hole, Mode, holes};
pub(super) use crate::rules::Size;
pub(super) use crate::syntax::{Clause, Role, Statement};
