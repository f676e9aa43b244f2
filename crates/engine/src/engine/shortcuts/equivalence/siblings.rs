//! The candidates that an engine may expect, and so evaluates on the side of one another.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use parking_lot::Mutex;
use regraft_core::patch::Place;
use regraft_core::source::{Level, PointId};
use regraft_languages::python::holes::RewrittenExpression;
use regraft_rewrite::{RewriteCandidate, Rewrites};

use super::family::SiblingFamily;

/// A way of editing one statement. The text is in the file's encoding.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sibling {
    /// These bytes of the file become this text.
    Replacement(Range<usize>, Vec<u8>),
    /// The statement goes under an `if` with this condition.
    Guard(Vec<u8>),
}

/// Says which candidates a search may ask about. It is only a hint: a wrong or missing sibling
/// costs time, and changes no verdict.
pub trait Siblings: Send + Sync {
    /// The edits of the statement, or `elif`, that begins at byte `start` of the target `file`.
    fn of_statement(&self, file: usize, start: usize) -> Vec<Sibling>;
}

impl Siblings for Rewrites {
    fn of_statement(&self, file: usize, start: usize) -> Vec<Sibling> {
        let program = self.program();
        let points = &program.points()[program.points_at(Level::Statement)];
        let Ok(index) = points.binary_search_by_key(&(file, start), |it| (it.file, it.span.start))
        else {
            return Vec::new();
        };
        let sibling = |it: &RewriteCandidate| match it.place() {
            Place::Part { .. } => Some(Sibling::Replacement(it.span.clone(), it.text().into())),
            Place::Guard => Some(Sibling::Guard(it.text().into())),
            _ => None,
        };
        self.peek(PointId::new(index))
            .iter()
            .filter_map(sibling)
            .collect()
    }
}

/// A file, a statement in it, and one of its expressions or else its guard.
type Root = (usize, usize, Option<Range<usize>>);

/// Seconds that it takes to parse a sibling and evaluate it on the side, until its class is found.
const SECONDS_EACH: f64 = 100e-6;

/// A family, and what is known before it is made.
#[derive(Default)]
struct Slot {
    size: OnceLock<usize>,
    asked: AtomicUsize,
    family: OnceLock<Arc<SiblingFamily>>,
}

/// The families of siblings. A random search asks about few members of each, so one is made only when
/// its members' own runs have cost as much as sharing one does.
#[derive(Default)]
pub(crate) struct Families {
    pub source: OnceLock<Arc<dyn Siblings>>,
    made: Mutex<HashMap<Root, Arc<Slot>>>,
}

impl std::fmt::Debug for Families {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Families").finish_non_exhaustive()
    }
}

impl Families {
    /// Those that rewrite what `rewriting` does, in the target `file` whose text is `bytes`.
    /// A run of its own would take about `seconds`.
    pub(crate) fn of(
        &self,
        file: usize,
        bytes: &[u8],
        rewriting: &RewrittenExpression,
        seconds: f64,
    ) -> Option<Arc<SiblingFamily>> {
        let (source, old) = (self.source.get()?, &rewriting.old);
        // A statement without a guard has one that always holds.
        let old_text = (old.clone()).map_or(Ok("True"), |it| str::from_utf8(&bytes[it]));
        let old_text = old_text.ok()?;
        let new_text = |sibling| match (sibling, old) {
            (Sibling::Guard(condition), None) => String::from_utf8(condition).ok(),
            // The span may take in brackets around the expression.
            (Sibling::Replacement(span, text), Some(old))
                if span.start <= old.end && old.start <= span.end =>
            {
                let before = &bytes[old.start.min(span.start)..span.start];
                let after = &bytes[span.end.min(old.end)..old.end];
                String::from_utf8([before, &text, after].concat()).ok()
            }
            _ => None,
        };
        let root = (file, rewriting.statement, old.clone());
        let slot = Arc::clone(self.made.lock().entry(root).or_default());
        let texts =
            || (source.of_statement(file, rewriting.statement).into_iter()).filter_map(new_text);
        let size = *slot.size.get_or_init(|| texts().count());
        let asked = slot.asked.fetch_add(1, Ordering::Relaxed) + 1;
        if asked as f64 * seconds < size as f64 * SECONDS_EACH {
            return None;
        }
        let family = (slot.family).get_or_init(|| {
            Arc::new(SiblingFamily::new(
                old_text,
                texts(),
                rewriting.is_condition,
            ))
        });
        Some(Arc::clone(family))
    }
}
