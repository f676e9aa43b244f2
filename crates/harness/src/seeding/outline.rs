//! A target file as the pieces that a fault can delete, copy or move.

use std::collections::HashSet;
use std::sync::Arc;

use regraft_core::Result;
use regraft_core::source::SourceFile;
use regraft_core::source::{Level, PointId, PointOptions, Program};
use regraft_rewrite::Rewrites;

/// Mistakes are small, so a longer statement is not deleted, copied or moved.
const MOST_LINES: u32 = 6;

/// Statements that declare, or do nothing. Their loss is a missing name, and no mistake of logic.
const DECLARATIONS: [&[u8]; 7] = [
    b"def",
    b"class",
    b"import",
    b"from",
    b"global",
    b"nonlocal",
    b"pass",
];

/// A statement or, in a file that has none, a line.
pub(super) struct Piece {
    pub point: PointId,
    pub first: u32,
    pub last: u32,
    /// The first line of the function or class that holds it, or 0.
    pub scope: u32,
    /// It can stand anywhere, and shares no line with other code.
    pub is_whole: bool,
    /// Its block would be empty without it.
    pub is_alone: bool,
}

impl Piece {
    pub(super) fn is_movable(&self) -> bool {
        self.is_whole && self.last - self.first < MOST_LINES
    }
}

pub(super) struct Outline {
    lines: Program,
    pub pieces: Vec<Piece>,
    /// None unless the file is Python.
    pub rewrites: Option<Rewrites>,
}

impl Outline {
    pub(super) fn new(file: &SourceFile) -> Result<Self> {
        let mut outline = Self {
            lines: program(file, Level::Line)?,
            pieces: Vec::new(),
            rewrites: None,
        };
        match program(file, Level::Expression) {
            Ok(program) => {
                outline.pieces = outline.statements(&program);
                outline.rewrites = Some(Rewrites::new(Arc::new(program)));
            }
            Err(_) => outline.pieces = outline.code_lines(),
        }
        Ok(outline)
    }

    pub(super) fn file(&self) -> &SourceFile {
        &self.lines.files()[0]
    }

    pub(super) fn line_count(&self) -> u32 {
        self.lines.points().len() as u32
    }

    pub(super) fn line(&self, number: u32) -> &[u8] {
        self.lines.text(PointId::new(number as usize - 1))
    }

    pub(super) fn indentation(&self, number: u32) -> &[u8] {
        let line = self.line(number);
        &line[..line.len() - line.trim_ascii_start().len()]
    }

    fn code_lines(&self) -> Vec<Piece> {
        let mut scope = 0;
        let numbers = 1..=self.line_count();
        let numbers = numbers.filter(|&it| self.line(it).iter().any(u8::is_ascii_alphanumeric));
        let pieces = numbers.map(|number| {
            if self.indentation(number).is_empty() {
                scope = number;
            }
            Piece {
                point: PointId::new(number as usize - 1),
                first: number,
                last: number,
                scope,
                is_whole: true,
                is_alone: false,
            }
        });
        pieces.collect()
    }

    fn statements(&self, program: &Program) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut scopes: Vec<(u32, u32)> = Vec::new();
        let mut later_siblings = HashSet::new();
        for (index, it) in program.points().iter().enumerate() {
            let (point, first, last) = (PointId::new(index), it.first_line, it.last_line);
            let text = program.text(point);
            while scopes.pop_if(|(_, end)| *end < first).is_some() {}
            let next = self
                .next_code(last)
                .filter(|&it| self.indentation(it) == self.indentation(first));
            later_siblings.extend(next);
            let keyword = keyword(text);
            if text.starts_with(b"@") || matches!(keyword, b"def" | b"class") {
                scopes.push((first, last));
            } else if !DECLARATIONS.contains(&keyword) && !is_string(text) {
                pieces.push(Piece {
                    point,
                    first,
                    last,
                    scope: scopes.last().map_or(0, |(start, _)| *start),
                    is_whole: keyword != b"elif" && self.fills_its_lines(text, first, last),
                    is_alone: next.is_none() && !later_siblings.contains(&first),
                });
            }
        }
        pieces
    }

    fn next_code(&self, after: u32) -> Option<u32> {
        (after + 1..=self.line_count()).find(|&it| !is_trivia(self.line(it)))
    }

    fn fills_its_lines(&self, text: &[u8], first: u32, last: u32) -> bool {
        let parts = Vec::from_iter(text.split(|it| matches!(it, b'\n' | b'\r')));
        let rest = |number, part: &[u8]| {
            (self.line(number).trim_ascii_start()).strip_prefix(part.trim_ascii_start())
        };
        rest(first, parts[0]).is_some() && rest(last, parts[parts.len() - 1]).is_some_and(is_trivia)
    }
}

/// One file by itself, at one level.
pub(super) fn program(file: &SourceFile, level: Level) -> Result<Program> {
    Program::new(vec![file.clone()], level, PointOptions::default())
}

pub(super) fn is_word_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii()
}

/// Whether some Python is blank or a comment.
pub(super) fn is_trivia(text: &[u8]) -> bool {
    matches!(text.trim_ascii_start(), [] | [b'#', ..])
}

fn keyword(statement: &[u8]) -> &[u8] {
    let statement = statement.strip_prefix(b"async ").unwrap_or(statement);
    statement
        .split(|it| !is_word_byte(it))
        .next()
        .unwrap_or_default()
}

fn is_string(statement: &[u8]) -> bool {
    let unprefixed = statement.strip_prefix(b"r").unwrap_or(statement);
    matches!(unprefixed, [b'"' | b'\'', .., b'"' | b'\''])
}
