//! A patch, with the reason for each of its parts.

use regraft_core::coverage::{LineSet, Location};
use regraft_core::patch::{Edit, Patch, Splice, Variant};
use regraft_core::source::{Level, Program};

/// One proposal that went into an [`Attempt`].
#[derive(Clone, Debug)]
pub struct Reason {
    /// The first line of the statement at which it was made.
    pub location: Location,
    pub level: Level,
    /// Its kind, such as `delete` or `operator`.
    pub rule: &'static str,
    /// Whether it takes code away, and so may pass only because no test wants that code.
    pub(crate) drops_behaviour: bool,
    pub(crate) chance: f64,
}

/// A patch that was built of one proposal after another.
#[derive(Clone, Debug, Default)]
pub struct Attempt {
    pub(crate) patch: Patch,
    /// Each with the splices that it added. A later one may have edited those again.
    parts: Vec<(Reason, Vec<Edit>)>,
}

impl Attempt {
    /// Adds a proposal that makes `variant` of the program with this attempt in it. `patch` is the
    /// proposal's own, which stays if it says the same of the original `program`.
    pub(crate) fn then(
        &self,
        mut reason: Reason,
        patch: &Patch,
        variant: &Variant,
        program: &Program,
    ) -> Self {
        let whole = self.under(variant, program);
        let (earlier, all) = (self.splices(program), Patch::from_variant(&whole, program));
        reason.location = original_location(reason.location, &earlier, program);
        let added = all
            .edits()
            .iter()
            .filter(|it| !earlier.edits().contains(it));
        let mut parts = self.parts.clone();
        parts.push((reason, added.cloned().collect()));
        let patch = self.patch_for(patch, variant, program);
        Self { patch, parts }
    }

    /// The patch that [`Self::then`] would have.
    pub(crate) fn patch_for(&self, patch: &Patch, variant: &Variant, program: &Program) -> Patch {
        match self.patch.is_empty() && patch.apply(program) == *variant {
            true => patch.clone(),
            false => Patch::from_variant(&self.under(variant, program), program),
        }
    }

    /// A variant of the program with this attempt in it, as one of the original.
    fn under(&self, variant: &Variant, program: &Program) -> Variant {
        let own = self.variant(program);
        Variant::new(
            program.files(),
            own.changed().iter().chain(variant.changed()).cloned(),
        )
    }

    fn splices(&self, program: &Program) -> Patch {
        Patch::from_variant(&self.variant(program), program)
    }

    /// What it makes of the task's program.
    pub fn variant(&self, program: &Program) -> Variant {
        self.patch.apply(program)
    }

    /// In the order in which they were found.
    pub fn reasons(&self) -> impl ExactSizeIterator<Item = &Reason> {
        self.parts.iter().map(|(reason, _)| reason)
    }

    pub(crate) fn drops_behaviour(&self) -> bool {
        self.reasons().any(|it| it.drops_behaviour)
    }

    pub(crate) fn chance(&self) -> f64 {
        self.reasons().map(|it| it.chance).product()
    }

    /// The attempt less one of several parts. None if a later part has edited that one again.
    pub(crate) fn without(&self, part: usize) -> Option<Self> {
        let mut parts = self.parts.clone();
        let ((_, dropped), edits) = (parts.remove(part), self.patch.edits());
        let patch = edits
            .iter()
            .filter(|it| !dropped.contains(it))
            .cloned()
            .collect();
        (dropped.iter().all(|it| edits.contains(it))).then_some(Self { patch, parts })
    }

    /// The first lines of the statements that it changes, or at which its proposals were made.
    pub(crate) fn lines(&self, program: &Program) -> LineSet {
        let splices = self.splices(program);
        let changed = splices_of(&splices).flat_map(
            |&Splice {
                 file, start, end, ..
             }| {
                let [first, last] = [start, end].map(|it| program.lines(file).number_at(it));
                (first..=last).map(move |line| program.statement_line(Location { file, line }))
            },
        );
        changed
            .chain(self.reasons().map(|it| it.location))
            .collect()
    }
}

fn splices_of(patch: &Patch) -> impl Iterator<Item = &Splice> {
    patch.edits().iter().filter_map(Edit::splice)
}

/// Where a line of the program with these splices in it stands in the original.
fn original_location(mut location: Location, splices: &Patch, program: &Program) -> Location {
    let breaks = |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count() as u32;
    for splice in splices_of(splices).filter(|it| it.file == location.file) {
        let first = program.lines(splice.file).number_at(splice.start);
        if first <= location.line {
            let removed = breaks(&program.files()[splice.file].bytes[splice.start..splice.end]);
            location.line = (location.line + removed)
                .saturating_sub(breaks(&splice.text))
                .max(first);
        }
    }
    location
}

#[cfg(test)]
mod tests {
    use regraft_core::source::{PointOptions, SourceFile};

    use super::*;

    #[test]
    fn a_later_edit_is_traced_back_to_the_original() {
        let (path, bytes) = ("m.txt".into(), "a\nb = 1\nc = 1\n".into());
        let program = Program::new(
            vec![SourceFile { path, bytes }],
            Level::Line,
            PointOptions::default(),
        );
        let program = &program.unwrap();
        let then = |attempt: &Attempt, line, text: &str| {
            let reason = Reason {
                location: Location { file: 0, line },
                level: Level::Line,
                rule: "replace",
                drops_behaviour: false,
                chance: 1.0,
            };
            let variant = Variant::new(program.files(), [(0, text.into())]);
            let longer = attempt.then(reason, &Patch::default(), &variant, program);
            assert_eq!(longer.variant(program), variant);
            longer
        };
        let first = then(&Attempt::default(), 1, "x\ny\na\nb = 1\nc = 1\n");
        let both = then(&first, 5, "x\ny\na\nb = 1\nc = 22\n");
        assert_eq!(both.reasons().last().unwrap().location.line, 3);
        let second = both.without(0).unwrap().variant(program);
        assert_eq!(second.changed()[0].1, b"a\nb = 1\nc = 22\n");
        assert!(
            then(&first, 2, "x\nz\na\nb = 1\nc = 1\n")
                .without(0)
                .is_none()
        );
    }
}
