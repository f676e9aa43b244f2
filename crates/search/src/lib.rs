//! Search strategies over patches.

mod choices;

pub use choices::{Algorithm, Operator, Sides};
