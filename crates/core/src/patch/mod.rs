//! Edits to a program, and the variants that they make.
//!
//! Every edit addresses the original source, so no edit moves another's target:
//!
//! - Of the deletions and replacements of one target, the last wins.
//! - Insertions at one side of a target keep the patch's order, and stay if the target is
//!   deleted or replaced.
//! - Of the rewrites of parts that overlap, the last wins. Guards nest, the first outermost.
//! - An edit inside a deleted or replaced statement is void, whichever comes first.
//! - An ingredient is always copied as the original has it.
//! - Edits of statements, edits of lines and splices are three kinds. Where two kinds change the
//!   same bytes of a file, the kind with the later last edit wins.

mod apply;
mod edit;
mod line_edits;
mod splice;
mod text;
mod variant;

pub use edit::{Edit, Place, Rewrite, Side};
pub use splice::Splice;
pub use variant::Variant;

use crate::diff::UnifiedDiff;
use crate::source::Program;
use crate::{Error, Result};

/// A list of edits to one [`Program`].
///
/// ```
/// use regraft_core::patch::Patch;
/// use regraft_core::source::{Level, PointOptions, Program, SourceFile};
///
/// let file = SourceFile { path: "list.txt".into(), bytes: b"one\ntwo\n".into() };
/// let program = Program::new(vec![file], Level::Line, PointOptions::default())?;
/// let patch = Patch::parse("insert list.txt#1 before list.txt#0", &program)?;
/// assert_eq!(patch.apply(&program).changed()[0].1, b"two\none\ntwo\n");
/// # Ok::<(), regraft_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Patch {
    edits: Vec<Edit>,
}

impl Patch {
    /// The edits, in order.
    pub fn edits(&self) -> &[Edit] {
        &self.edits
    }

    /// Adds an edit at the end.
    pub fn push(&mut self, edit: Edit) {
        self.edits.push(edit);
    }

    /// Takes out one edit. The others keep their targets.
    ///
    /// # Panics
    ///
    /// If `index` is out of bounds.
    pub fn remove(&mut self, index: usize) -> Edit {
        self.edits.remove(index)
    }

    /// The number of edits.
    pub fn len(&self) -> usize {
        self.edits.len()
    }

    /// Whether there are no edits.
    pub fn is_empty(&self) -> bool {
        self.edits.is_empty()
    }

    /// Makes the edits in a copy of the source.
    ///
    /// # Panics
    ///
    /// If an edit names a point that `program` does not have. It may also if a
    /// [`Place::Part`] is not within its statement or a [`Splice`] within its file, which [`Self::parse`] refuses.
    pub fn apply(&self, program: &Program) -> Variant {
        apply::variant(&self.edits, program, false)
    }

    /// As [`Self::apply`], without what deletions leave behind and a person would not: a blank
    /// line, or a needless `pass`.
    pub fn apply_tidily(&self, program: &Program) -> Variant {
        apply::variant(&self.edits, program, true)
    }

    /// The splices that make `variant` of `program`.
    pub fn from_variant(variant: &Variant, program: &Program) -> Self {
        let changed = variant.changed().iter();
        let splices = changed
            .flat_map(|(file, new)| Splice::between(*file, &program.files()[*file].bytes, new));
        splices
            .map(|splice| Edit::splicing(splice, program))
            .collect()
    }

    /// The splices that a unified diff of `program`'s files stands for.
    ///
    /// # Errors
    ///
    /// If the diff is malformed, does not apply, or concerns any other file.
    pub fn from_diff(diff: &[u8], program: &Program) -> Result<Self> {
        let mut files = program.files().to_vec();
        let applied = UnifiedDiff::new(diff).and_then(|diff| diff.apply(&mut files));
        applied.map_err(|refusal| Error::Input(refusal.to_string()))?;
        let contents = files.into_iter().map(|file| file.bytes).enumerate();
        Ok(Self::from_variant(
            &Variant::new(program.files(), contents),
            program,
        ))
    }

    /// A unified diff to be read. [`Variant::diff`] also keeps bytes that are not UTF-8.
    pub fn to_diff(&self, program: &Program) -> String {
        String::from_utf8_lossy(&self.apply(program).diff(program.files())).into_owned()
    }

    /// One line, such as `replace m.py#3 with m.py#7; delete m.py#9`, that [`Self::parse`] reads.
    ///
    /// # Panics
    ///
    /// If an edit names a point that `program` does not have.
    pub fn to_text(&self, program: &Program) -> String {
        text::write(&self.edits, program)
    }

    /// Reads what [`Self::to_text`] writes.
    ///
    /// # Errors
    ///
    /// If the text is malformed, or names a file or point that `program` does not have.
    pub fn parse(text: &str, program: &Program) -> Result<Self> {
        text::read(text, program).map(|edits| Self { edits })
    }
}

impl FromIterator<Edit> for Patch {
    fn from_iter<I: IntoIterator<Item = Edit>>(edits: I) -> Self {
        let edits = edits.into_iter().collect();
        Self { edits }
    }
}

impl Extend<Edit> for Patch {
    fn extend<I: IntoIterator<Item = Edit>>(&mut self, edits: I) {
        self.edits.extend(edits);
    }
}
