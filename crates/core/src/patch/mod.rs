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

mod diff;
mod edit;
mod line_edits;
mod plan;
mod reindent;
mod statement_edits;
mod text;
mod variant;

pub use edit::{Edit, Place, Rewrite, Side};
pub use variant::Variant;

use crate::Result;
use crate::source::{Level, Program};

/// A list of edits to one [`Program`].
///
/// ```
/// use regraft_core::patch::Patch;
/// use regraft_core::project::SourceFile;
/// use regraft_core::source::{Level, PointOptions, Program};
///
/// let file = SourceFile { path: "m.py".into(), bytes: b"if a:\n    b()\nc()\n".into() };
/// let program = Program::new(vec![file], Level::Statement, PointOptions::default())?;
/// let patch = Patch::parse("insert m.py#2 before m.py#1; delete m.py#2", &program)?;
/// assert_eq!(patch.apply(&program).changed()[0].1, b"if a:\n    c()\n    b()\npass\n");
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
    /// [`Place::Part`] is not within its statement, which [`Self::parse`] refuses.
    pub fn apply(&self, program: &Program) -> Variant {
        let plans = plan::by_file(&self.edits, program).into_iter();
        let files = plans.map(|(file, plan)| match program.level() {
            Level::Line => (file, line_edits::apply(program, file, &plan)),
            Level::Statement | Level::Expression => {
                (file, statement_edits::apply(program, file, plan))
            }
        });
        Variant::new(program.files(), files)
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
