//! A target file as the pieces that a fault can delete, copy or move.

use std::ops::RangeInclusive;
use std::sync::Arc;

use regraft_core::Result;
use regraft_core::source::{
    Level, PointId, PointOptions, Program, SourceFile, Statement, StatementKind, Structure,
};
use regraft_rewrite::{Rewrites, Units};

/// Mistakes are small, so a longer statement is not deleted, copied or moved.
const MOST_LINES: u32 = 6;

/// A statement or, in a file that has none, a line.
pub(super) struct Piece {
    pub point: PointId,
    pub first: u32,
    pub last: u32,
    /// The same for the pieces of one function or class.
    pub scope: Option<usize>,
    /// It can stand anywhere, and shares no line with other code.
    pub is_whole: bool,
    /// Its block would be empty without it.
    pub is_alone: bool,
}

impl Piece {
    pub(super) fn lines(&self) -> RangeInclusive<u32> {
        self.first..=self.last
    }

    pub(super) fn is_movable(&self) -> bool {
        self.is_whole && self.last - self.first < MOST_LINES
    }
}

pub(super) struct Target {
    pub rewrites: Rewrites,
    pub pieces: Vec<Piece>,
}

impl Target {
    /// `units` are those of its project, if that has C.
    pub(super) fn new(file: &SourceFile, units: Option<&Units>) -> Result<Self> {
        let program = Program::new(vec![file.clone()], Level::All, PointOptions::default())?;
        let pieces = match program.structure(0) {
            Some(structure) => statements(&program, structure),
            None => code_lines(&program),
        };
        let units = units.map(|it| it.of(program.files()).into());
        let rewrites = Rewrites::new(Arc::new(program)).with_units(units);
        Ok(Self { rewrites, pieces })
    }

    pub(super) fn file(&self) -> &SourceFile {
        &self.rewrites.program().files()[0]
    }

    pub(super) fn line(&self, number: u32) -> &[u8] {
        let lines = self.rewrites.program().lines(0).spans();
        &self.file().bytes[lines[number as usize - 1].clone()]
    }
}

/// Each line that is not indented begins a scope.
fn code_lines(program: &Program) -> Vec<Piece> {
    let (mut scope, mut pieces) = (None, Vec::new());
    for (index, it) in program.points().iter().enumerate() {
        let point = PointId::new(index);
        let line = program.text(point);
        if line.iter().any(u8::is_ascii_alphanumeric) {
            if !line[0].is_ascii_whitespace() {
                scope = Some(index);
            }
            pieces.push(Piece {
                point,
                first: it.first_line,
                last: it.last_line,
                scope,
                is_whole: true,
                is_alone: false,
            });
        }
    }
    pieces
}

fn statements(program: &Program, structure: &Structure) -> Vec<Piece> {
    let (file, lines) = (&program.files()[0], program.lines(0));
    let fills_its_lines = |Statement { span, .. }: &Statement| {
        let [first, last] = [span.start, span.end].map(|at| &lines.spans()[lines.index_at(at)]);
        file.bytes[first.start..span.start].trim_ascii().is_empty()
            && !file.language().has_code(&file.bytes[span.end..last.end])
    };
    let all = structure.statements().iter().enumerate();
    let logic = all.filter(|(_, it)| is_logic(it.kind, &file.bytes[it.span.clone()]));
    Vec::from_iter(logic.map(|(number, it)| Piece {
        point: PointId::new(number),
        first: *it.lines.start(),
        last: *it.lines.end(),
        scope: structure.definitions(number).next(),
        is_whole: it.kind != StatementKind::Elif && fills_its_lines(it),
        is_alone: it.previous.is_none() && it.next.is_none(),
    }))
}

/// The others declare, or do nothing. Their loss is a missing name, and no mistake of logic.
fn is_logic(kind: StatementKind, text: &[u8]) -> bool {
    use StatementKind::{Class, Declaration, Function, Import, Pass};
    // Strings are told by their quotes and not by their kind, or a seed would give another batch.
    let unprefixed = text.strip_prefix(b"r").unwrap_or(text);
    !matches!(kind, Function | Class | Import | Declaration | Pass)
        && !matches!(unprefixed, [b'"' | b'\'', .., b'"' | b'\''])
}
