//! Target files and their modification points.

use std::collections::BTreeSet;
use std::ops::Range;

use super::lines::Lines;
use super::parse::ParseFailure;
use super::statements::Outline;
use super::{Level, check_size};
use crate::project::SourceFile;
use crate::{Error, Result};

/// A position in [`Program::points`], over all the files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointId(usize);

impl PointId {
    /// The point at this position.
    pub fn new(index: usize) -> Self {
        Self(index)
    }

    /// The position in [`Program::points`].
    pub fn index(self) -> usize {
        self.0
    }
}

/// A piece of source that an edit can change or copy.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Point {
    /// The position of its file in [`Program::files`].
    pub file: usize,
    /// Its position within the file, from 0.
    pub number: usize,
    /// The line on which it begins, from 1: for a definition, that of its first decorator.
    pub first_line: u32,
    /// The line on which it ends, with all that is nested in it.
    pub last_line: u32,
    /// Its bytes within the file.
    pub(crate) span: Range<usize>,
}

/// Which statements are points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PointOptions {
    /// Whether those in `except` clauses are. They are by default; in PyGGI they are not.
    pub except_bodies: bool,
}

impl PointOptions {
    /// The same, with or without the statements in `except` clauses.
    #[must_use]
    pub fn with_except_bodies(mut self, except_bodies: bool) -> Self {
        self.except_bodies = except_bodies;
        self
    }
}

impl Default for PointOptions {
    fn default() -> Self {
        Self {
            except_bodies: true,
        }
    }
}

/// One or many files, divided into points at one level. It never changes.
#[derive(Clone, Debug)]
pub struct Program {
    files: Vec<SourceFile>,
    level: Level,
    points: Vec<Point>,
    lines: Vec<Lines>,
    /// One for each file, but none at line level.
    outlines: Vec<Outline>,
}

impl Program {
    /// Finds the points of `files`.
    ///
    /// # Errors
    ///
    /// If a file is listed twice or is too large or, except at line level, is not valid Python.
    pub fn new(files: Vec<SourceFile>, level: Level, options: PointOptions) -> Result<Self> {
        check_files(&files)?;
        let lines: Vec<_> = files.iter().map(|file| Lines::new(&file.bytes)).collect();
        let (mut points, mut outlines) = (Vec::new(), Vec::new());
        for (file, lines) in lines.iter().enumerate() {
            let spans = match level {
                Level::Line => lines.spans().to_vec(),
                Level::Statement | Level::Expression => {
                    let outline = outline(&files[file], lines, level, options)?;
                    let statements = outline.statements.iter();
                    let spans = statements.map(|statement| statement.span.clone()).collect();
                    outlines.push(outline);
                    spans
                }
            };
            points.extend(spans.into_iter().enumerate().map(|(number, span)| Point {
                file,
                number,
                first_line: lines.number_at(span.start),
                last_line: lines.number_at(span.end),
                span,
            }));
        }
        Ok(Self {
            files,
            level,
            points,
            lines,
            outlines,
        })
    }

    /// The original files.
    pub fn files(&self) -> &[SourceFile] {
        &self.files
    }

    /// What one point is.
    pub fn level(&self) -> Level {
        self.level
    }

    /// All the points, file by file, in the order in which they begin.
    pub fn points(&self) -> &[Point] {
        &self.points
    }

    /// A point's source: a line without its ending, or a statement from its first token to its last.
    ///
    /// # Panics
    ///
    /// If the program has no such point.
    pub fn text(&self, point: PointId) -> &[u8] {
        let point = self.point(point);
        &self.files[point.file].bytes[point.span.clone()]
    }

    pub(crate) fn point(&self, point: PointId) -> &Point {
        &self.points[point.0]
    }

    /// The positions in [`Self::points`] of one file's points.
    pub(crate) fn points_of(&self, file: usize) -> Range<usize> {
        let before = |file| self.points.partition_point(|point| point.file < file);
        before(file)..before(file + 1)
    }

    pub(crate) fn lines(&self, file: usize) -> &Lines {
        &self.lines[file]
    }

    /// Not at line level.
    pub(crate) fn outline(&self, file: usize) -> &Outline {
        &self.outlines[file]
    }
}

fn check_files(files: &[SourceFile]) -> Result<()> {
    let mut paths = BTreeSet::new();
    for SourceFile { path, bytes } in files {
        if !paths.insert(path) {
            return Err(Error::Input(format!(
                "{path} is a target twice; list it once"
            )));
        }
        check_size(bytes).map_err(|reason| {
            Error::Input(format!("{path}: {reason}; leave it out of the targets"))
        })?;
    }
    Ok(())
}

fn outline(
    file: &SourceFile,
    lines: &Lines,
    level: Level,
    options: PointOptions,
) -> Result<Outline> {
    let path = &file.path;
    if !file.is_python() {
        return Err(Error::Input(format!(
            "{path}: the {level} level needs a .py file; use the line level"
        )));
    }
    Outline::new(&file.bytes, lines, options).map_err(|failure| {
        Error::Input(match failure {
            ParseFailure::Syntax { offset, message } => format!(
                "{path}:{}: invalid Python: {message}; correct it, or use the line level",
                lines.number_at(offset)
            ),
            ParseFailure::BeyondLimits(reason) => format!("{path}: {reason}; use the line level"),
        })
    })
}
