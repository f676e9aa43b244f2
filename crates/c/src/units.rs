//! A program's C files, each of which libclang reads when it is first asked for.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use regraft_core::Result;
use regraft_core::source::SourceFile;
use regraft_core::text::lossy_text;

use crate::compilations::Compilations;
use crate::reading::check_libclang;
use crate::unit::Unit;

/// Of the failing tests' outputs, so many lines of up to so many bytes are ingredients.
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 200;

pub struct Units {
    compilations: Arc<Compilations>,
    expected: Arc<[String]>,
    /// None for a file in another language.
    files: Vec<Option<(SourceFile, OnceLock<Option<Unit>>)>>,
}

impl Units {
    /// `outputs` are what the failing tests expect. Fails if libclang is missing.
    pub fn new(
        files: &[SourceFile],
        compilations: Arc<Compilations>,
        outputs: &[Vec<u8>],
    ) -> Result<Self> {
        check_libclang()?;
        let mut expected = BTreeSet::new();
        for output in outputs.iter().map(|it| lossy_text(it)) {
            let lines = output
                .lines()
                .map(str::trim_end)
                .filter(|it| (1..=LONGEST_LINE).contains(&it.len()));
            expected.extend(
                lines
                    .take(MOST_LINES.div_ceil(outputs.len()))
                    .map(String::from),
            );
        }
        Ok(Self {
            compilations,
            expected: expected.into_iter().collect(),
            files: files.iter().map(unread).collect(),
        })
    }

    /// The same for other texts of the project's files.
    #[must_use]
    pub fn of(&self, files: &[SourceFile]) -> Self {
        Self {
            compilations: self.compilations.clone(),
            expected: self.expected.clone(),
            files: files.iter().map(unread).collect(),
        }
    }

    /// None unless the file is C that libclang can read.
    pub fn get(&self, file: usize) -> Option<&Unit> {
        let (file, unit) = self.files.get(file)?.as_ref()?;
        let read = || {
            let unit = Unit::read(file, &self.compilations, self.expected.clone());
            if let Some(why) = unit
                .as_ref()
                .map_or_else(Some, |it| it.model.error.as_ref())
            {
                tracing::warn!(
                    "libclang cannot read all of {}, so some expressions are not rewritten: {why}",
                    file.path
                );
            }
            unit.ok()
        };
        unit.get_or_init(read).as_ref()
    }
}

fn unread(file: &SourceFile) -> Option<(SourceFile, OnceLock<Option<Unit>>)> {
    file.is_c().then(|| (file.clone(), OnceLock::new()))
}
