//! What the tables have in common: their inputs, the builder, and the formats of numbers.

pub(super) use super::{Section, TableSpec, has_census, has_several_faults};
pub(super) use crate::analysis::{Analysis, Inputs, MeasuredCell};
pub(super) use crate::format::{
    self, BLANK, amount, hundredths, p_value, percent, significant, tenths,
};
pub(super) use crate::record::{Fate, Localisation, Rank, RepairClass, Sampled, Seeding, Trial};
pub(super) use crate::stats::{Estimate, mean, median, quartiles};
pub(super) use crate::style::{Cost, Criterion};
pub(super) use crate::table::{Table, TableBuilder};
