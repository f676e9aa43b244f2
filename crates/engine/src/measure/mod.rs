//! Measuring how the tests behave before any patch, and which of them can be trusted.
//!
//! Every verdict compares a candidate with a [`Baseline`](crate::Baseline), and every shortcut
//! relies on its coverage. So a test that disagrees with itself is left out, and one that behaves
//! otherwise with probes, in a fork or alone is marked for the shortcuts to keep away from.

mod c_coverage;
mod cache;
mod cases;
mod checks;
mod command;
mod company;
mod derive;
mod evidence;
mod import_check;
mod introspection;
mod loading;
mod narrowing;
mod ordering;
mod proof;
mod quick;
mod sharing;
mod slow;
mod sources;
mod test_name;
mod thorough;
mod trust;

pub use self::cache::{cached_baseline, cached_reference, unfaulted};
pub use self::derive::with_fault;
pub use self::narrowing::check_names;
pub use self::ordering::check_order;
pub use self::quick::QuickSurvey;
pub use self::thorough::{baseline, reference};
