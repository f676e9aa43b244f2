//! Target files and their modification points.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::{Level, Parsed, ParsedFile, SourceFile, Structure, check_size};
use crate::coverage::Location;
use crate::text::Lines;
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
#[non_exhaustive]
pub struct Point {
    /// The position of its file in [`Program::files`].
    pub file: usize,
    /// Its position among the file's statements, or among its lines, from 0.
    pub number: usize,
    /// The line on which it begins, from 1: for a definition, that of its first decorator.
    pub first_line: u32,
    /// The line on which it ends, with all that is nested in it.
    pub last_line: u32,
    /// Its bytes within the file.
    pub span: Range<usize>,
    /// Its position in the file's structure; None if it is a line.
    #[doc(hidden)]
    pub statement: Option<usize>,
}

impl Point {
    /// Whether it is a line, and not a statement.
    pub fn is_line(&self) -> bool {
        self.statement.is_none()
    }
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
    /// Each file is parsed once, when its tree is first asked for.
    trees: Arc<[OnceLock<Parsed>]>,
}

impl Program {
    /// Finds the points of `files`.
    ///
    /// # Errors
    ///
    /// If a file is listed twice or is too large or, at statement or expression level, does not
    /// parse.
    pub fn new(files: Vec<SourceFile>, level: Level, options: PointOptions) -> Result<Self> {
        Self::of_some(files, level, options, |_, _| true)
    }

    /// As [`Self::new`], with no point in a file unless it `is_editable`.
    #[doc(hidden)]
    pub fn of_some(
        files: Vec<SourceFile>,
        level: Level,
        options: PointOptions,
        is_editable: impl Fn(&Self, usize) -> bool,
    ) -> Result<Self> {
        check_files(&files)?;
        let mut program = Self {
            lines: files.iter().map(|file| Lines::new(&file.bytes)).collect(),
            trees: files.iter().map(|_| OnceLock::new()).collect(),
            points: Vec::new(),
            files,
            level,
        };
        let editable = (0..program.files.len()).filter(|&file| is_editable(&program, file));
        let (editable, mut points) = (Vec::from_iter(editable), Vec::new());
        for &file in editable.iter().filter(|_| level != Level::Line) {
            let statements = match program.parsed(file) {
                Ok(tree) => tree.structure().statements(),
                Err(_) if level == Level::All => &[],
                Err(why) => return Err(Error::Input(format!("{why} use the line level"))),
            };
            let kept = statements.iter().enumerate();
            let kept = kept.filter(|(_, it)| options.except_bodies || !it.in_handler);
            points.extend(program.numbered(file, kept.map(|(at, it)| (Some(at), &it.span))));
        }
        for &file in editable
            .iter()
            .filter(|_| level.parts().contains(&Level::Line))
        {
            let spans = program.lines[file].spans().iter();
            points.extend(program.numbered(file, spans.map(|span| (None, span))));
        }
        program.points = points;
        Ok(program)
    }

    fn numbered<'a>(
        &self,
        file: usize,
        spans: impl Iterator<Item = (Option<usize>, &'a Range<usize>)>,
    ) -> impl Iterator<Item = Point> {
        let lines = &self.lines[file];
        spans
            .enumerate()
            .map(move |(number, (statement, span))| Point {
                file,
                number,
                first_line: lines.number_at(span.start),
                last_line: lines.number_at(span.end),
                span: span.clone(),
                statement,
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

    /// All the points, file by file, in the order in which they begin. At the level `all`, every
    /// statement comes before the first line.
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

    /// One point.
    ///
    /// # Panics
    ///
    /// If the program has no such point.
    pub fn point(&self, point: PointId) -> &Point {
        &self.points[point.0]
    }

    /// The positions in [`Self::points`] of those that one of the single levels edits.
    #[doc(hidden)]
    pub fn points_at(&self, level: Level) -> Range<usize> {
        let first_line = self.points.partition_point(|point| !point.is_line());
        match level {
            Level::Line => first_line..self.points.len(),
            Level::Statement | Level::Expression => 0..first_line,
            Level::All => 0..self.points.len(),
        }
    }

    /// Those of [`Self::points_at`] that are in one file.
    #[doc(hidden)]
    pub fn points_of(&self, file: usize, level: Level) -> Range<usize> {
        let key = |file| (level == Level::Line, file);
        let before = |file| {
            self.points
                .partition_point(|it| (it.is_line(), it.file) < key(file))
        };
        before(file)..before(file + 1)
    }

    #[doc(hidden)]
    pub fn lines(&self, file: usize) -> &Lines {
        &self.lines[file]
    }

    /// A file's statements, at any level. None if it does not parse, or its language has none.
    #[doc(hidden)]
    pub fn structure(&self, file: usize) -> Option<&Structure> {
        Some(self.parsed_file(file)?.tree.structure())
    }

    /// The line that stands for this one in coverage: the first of its statement or clause.
    #[doc(hidden)]
    pub fn statement_line(&self, Location { file, line }: Location) -> Location {
        let line = self
            .structure(file)
            .map_or(line, |it| it.first_line_at(line));
        Location { file, line }
    }

    pub(crate) fn parsed_file(&self, file: usize) -> Option<ParsedFile<'_>> {
        let (bytes, lines) = (&self.files[file].bytes, &self.lines[file]);
        let tree = self.parsed(file).as_deref().ok()?;
        Some(ParsedFile { bytes, lines, tree })
    }

    fn parsed(&self, file: usize) -> &Parsed {
        let source = &self.files[file];
        self.trees[file].get_or_init(|| source.language().parse(source, &self.lines[file]))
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
