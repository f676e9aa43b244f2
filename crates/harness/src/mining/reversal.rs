//! An old hunk, turned round and placed in the subject as it now stands.

use std::collections::HashSet;
use std::ops::Range;

use regraft_core::diff::hunks;
use regraft_subject::line_edit::{Action, LineEdit, NewLines};

use super::change::Part;
use super::text::Text;

pub(super) struct Reversal {
    pub target: usize,
    /// The lines of the target that the fix wrote, from 0.
    pub lines: Range<usize>,
    /// The lines of their function, if they are in one.
    pub function: Option<Range<usize>>,
    /// What stood in their place, and where that is in the version before the fix.
    pub old: Vec<Vec<u8>>,
    pub old_path: String,
    pub old_lines: Range<usize>,
}

impl Reversal {
    /// None if the hunk's lines have changed again. `now` is its target.
    pub(super) fn new(part: &Part, now: &Text) -> Option<Self> {
        let (then, fix) = (&part.pair.after, &part.hunk.new);
        let function = match &part.function {
            Some(name) => Some((then.function(name)?, now.function(name)?)),
            None => None,
        };
        let (scope, current) = match &function {
            // A hunk may take in blank lines and comments around its function.
            Some((scope, current)) => {
                let above = scope.start.saturating_sub(fix.start);
                let below = fix.end.saturating_sub(scope.end);
                let end = now.all().end.min(current.end + below);
                let current = current.start.saturating_sub(above)..end;
                (scope.start - above..scope.end + below, current)
            }
            None => (then.all(), now.all()),
        };
        let current_gists = Vec::from_iter(current.clone().map(|it| now.gist(it)));
        // Far quicker than comparing two whole files.
        let present = HashSet::<_>::from_iter(&current_gists);
        if !fix.clone().all(|it| present.contains(&then.gist(it))) {
            return None;
        }
        let gists = Vec::from_iter(scope.clone().map(|it| then.gist(it)));
        let within = fix.start - scope.start..fix.end - scope.start;
        let start = current.start + follow(&within, &gists, &current_gists)?;
        let (before, old_lines) = (&part.pair.before, part.hunk.old.clone());
        Some(Self {
            target: part.pair.target,
            lines: start..start + fix.len(),
            function: function.map(|(_, current)| current),
            old: Vec::from_iter(old_lines.clone().map(|it| before.line(it).to_vec())),
            old_path: before.file.path.clone(),
            old_lines,
        })
    }

    pub(super) fn edit(&self) -> LineEdit {
        let (above, last) = (self.lines.start as u32, self.lines.end as u32);
        let old = NewLines::Fetched(self.old.clone());
        let (lines, action) = match (self.lines.is_empty(), self.old.is_empty()) {
            (false, true) => (above + 1..=last, Action::Delete),
            (false, false) => (above + 1..=last, Action::Replace(old)),
            (true, _) if above == 0 => (1..=1, Action::InsertBefore(old)),
            (true, _) => (above..=above, Action::InsertAfter(old)),
        };
        LineEdit { lines, action }
    }
}

/// Where `lines` of `then` begin in `now`, if they are unchanged. A gap must keep its neighbours.
fn follow(lines: &Range<usize>, then: &[Vec<u8>], now: &[Vec<u8>]) -> Option<usize> {
    let mut start = lines.start;
    for later in hunks(then, now) {
        let meets = match lines.is_empty() {
            true => later.old.start <= lines.start && lines.start <= later.old.end,
            false => later.old.start < lines.end && lines.start < later.old.end,
        };
        if meets {
            return None;
        } else if later.old.end <= lines.start {
            start = later.new.end + (lines.start - later.old.end);
        }
    }
    (!now.is_empty()).then_some(start)
}
