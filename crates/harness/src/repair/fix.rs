//! Edits of any levels, as replacements of bytes in the project's own text.

use std::ops::Range;

use regraft_core::coverage::Location;
use regraft_core::patch::Variant;
use regraft_core::source::Level;
use regraft_core::source::SourceFile;

/// One edit.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    /// The first line of the statement at which it was made.
    pub location: Location,
    /// Its level.
    pub level: Level,
    /// Its kind, such as `delete` or `operator`.
    pub family: String,
    /// Whether it takes code away, and so may pass only because no test wants that code.
    pub(super) drops_behaviour: bool,
    pub(super) chance: f64,
    pub(super) splices: Vec<Splice>,
}

#[derive(Clone, Debug)]
pub(super) struct Splice {
    file: usize,
    range: Range<usize>,
    text: Vec<u8>,
}

impl Splice {
    /// For each file of the variant, the shortest replacement that makes it.
    pub(super) fn making(variant: &Variant, files: &[SourceFile]) -> Vec<Self> {
        let splices = variant.changed().iter().map(|&(file, ref new)| {
            let old = &files[file].bytes;
            let is_same = |(old, new): &(&u8, &u8)| old == new;
            let start = old.iter().zip(new).take_while(is_same).count();
            let [old_rest, new_rest] = [old, new].map(|it| it[start..].iter().rev());
            let kept = old_rest.zip(new_rest).take_while(is_same).count();
            Self {
                file,
                range: start..old.len() - kept,
                text: new[start..new.len() - kept].to_vec(),
            }
        });
        splices.collect()
    }
}

/// Edits whose replacements do not overlap.
#[derive(Clone, Debug, Default)]
pub(crate) struct Fix {
    steps: Vec<Step>,
}

impl Fix {
    /// Its edits, in the order in which they were found.
    pub(crate) fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// What it makes of the project's `files`.
    pub(crate) fn variant(&self, files: &[SourceFile]) -> Variant {
        let splices = self.splices();
        let changed = splices.chunk_by(|one, other| one.file == other.file);
        Variant::new(
            files,
            changed.map(|splices| {
                let mut bytes = files[splices[0].file].bytes.clone();
                for splice in splices.iter().rev() {
                    bytes.splice(splice.range.clone(), splice.text.iter().copied());
                }
                (splices[0].file, bytes)
            }),
        )
    }

    pub(super) fn drops_behaviour(&self) -> bool {
        self.steps.iter().any(|step| step.drops_behaviour)
    }

    pub(super) fn chance(&self) -> f64 {
        self.steps.iter().map(|step| step.chance).product()
    }

    /// The lines of `files` that it changes, and those at which its edits were made.
    pub(super) fn lines(&self, files: &[SourceFile]) -> impl Iterator<Item = Location> {
        let changed = self.splices().into_iter().flat_map(
            |&Splice {
                 file, ref range, ..
             }| {
                let [first, last] =
                    [range.start, range.end].map(|it| line_at(&files[file].bytes[..it]));
                (first..=last).map(move |line| Location { file, line })
            },
        );
        changed.chain(self.steps.iter().map(|step| step.location))
    }

    /// Adds an edit that addresses this fix's variant of `files`.
    pub(super) fn then(&self, step: Step, files: &[SourceFile]) -> Self {
        let mut fix = self.clone();
        let traced = self.trace_back(step.clone(), files).unwrap_or_else(|| {
            // It edits new text again, so it takes over the earlier edits' replacements.
            let mut edited = files.to_vec();
            for variant_of in [
                self,
                &Self {
                    steps: vec![step.clone()],
                },
            ] {
                for (file, bytes) in variant_of.variant(&edited).changed() {
                    edited[*file].bytes.clone_from(bytes);
                }
            }
            let variant = Variant::new(files, edited.into_iter().map(|it| it.bytes).enumerate());
            fix.steps.iter_mut().for_each(|it| it.splices.clear());
            Step {
                splices: Splice::making(&variant, files),
                ..step
            }
        });
        fix.steps.push(traced);
        fix
    }

    /// The step as an edit of `files`. None if it touches this fix's new text.
    fn trace_back(&self, mut step: Step, files: &[SourceFile]) -> Option<Step> {
        for earlier in self.splices() {
            let added = earlier.range.start..earlier.range.start + earlier.text.len();
            for Splice { file, range, .. } in &mut step.splices {
                if *file != earlier.file || range.end < added.start {
                    continue;
                } else if range.start <= added.end {
                    return None;
                }
                let back = |offset| offset - added.end + earlier.range.end;
                *range = back(range.start)..back(range.end);
                if step.location.file == *file {
                    let removed = line_at(&files[*file].bytes[earlier.range.clone()]);
                    let line = step.location.line + removed;
                    step.location.line = line.saturating_sub(line_at(&earlier.text));
                }
            }
        }
        Some(step)
    }

    /// None if a later edit has taken that one over.
    pub(super) fn without(&self, step: usize) -> Option<Self> {
        let mut smaller = self.clone();
        (!smaller.steps.remove(step).splices.is_empty()).then_some(smaller)
    }

    fn splices(&self) -> Vec<&Splice> {
        let mut splices = Vec::from_iter(self.steps.iter().flat_map(|step| &step.splices));
        splices.sort_by_key(|splice| (splice.file, splice.range.start));
        splices
    }
}

/// The number of the line on which `text` ends.
fn line_at(text: &[u8]) -> u32 {
    text.split(|&byte| byte == b'\n').count() as u32
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> [SourceFile; 1] {
        let (path, bytes) = ("m.py".into(), text.into());
        [SourceFile { path, bytes }]
    }

    fn step(line: u32, old: &str, new: &str) -> Step {
        let variant = Variant::new(&file(old), [(0, new.into())]);
        Step {
            location: Location { file: 0, line },
            level: Level::Line,
            family: String::new(),
            drops_behaviour: false,
            chance: 1.0,
            splices: Splice::making(&variant, &file(old)),
        }
    }

    #[test]
    fn a_later_edit_is_traced_back_to_the_original() {
        let texts = [
            "a\nb = 1\nc = 1\n",
            "x\ny\na\nb = 1\nc = 1\n",
            "x\ny\na\nb = 1\nc = 22\n",
        ];
        let files = file(texts[0]);
        let first = Fix::default().then(step(1, texts[0], texts[1]), &files);
        let both = first.then(step(5, texts[1], texts[2]), &files);
        assert_eq!(both.variant(&files).changed()[0].1, texts[2].as_bytes());
        assert_eq!(both.steps()[1].location.line, 3);
        let second = both.without(0).unwrap().variant(&files);
        assert_eq!(second.changed()[0].1, b"a\nb = 1\nc = 22\n");
        let last = "x\nz\na\nb = 1\nc = 1\n";
        let merged = first.then(step(2, texts[1], last), &files);
        assert_eq!(merged.variant(&files).changed()[0].1, last.as_bytes());
        assert!(merged.without(0).is_none());
    }
}
