//! Applies edits at statement level, in one pass over the file's bytes.
//!
//! The result parses to the tree that the same edits make of CPython's `ast`. Two layouts cannot
//! hold every statement, and are rewritten when they must: a shared line (`a; b`, `if x: y`) is
//! split to make room for a compound statement, and `elif` is spelt out as `else:` and `if`.

use std::collections::BTreeMap;

use super::plan::{Change, Fate, Plan};
use super::reindent::Shift;
use crate::source::statements::{Lead, Outline, Shape, Statement};
use crate::source::{PointId, Program};

/// What `elif` has more than `if`.
const EL: &[u8] = b"el";

pub(super) fn apply(program: &Program, file: usize, mut plan: Plan) -> Vec<u8> {
    let bytes = &program.files()[file].bytes;
    let outline = program.outline(file);
    let split = lines_to_split(program, outline, &plan);
    for &number in split.keys() {
        plan.entry(number).or_default();
    }
    let mut writer = Writer {
        program,
        file,
        outline,
        out: Vec::with_capacity(bytes.len() + 1024),
        consumed: 0,
        open: Vec::new(),
        shifts: Vec::new(),
    };
    for (number, change) in &plan {
        let target = &outline.statements[*number];
        writer.close_up_to(target.span.start);
        let is_void = target.span.start < writer.consumed;
        if !is_void {
            writer.open(target, change, split.get(number).copied());
        }
    }
    writer.close_up_to(bytes.len());
    writer.copy_up_to(bytes.len());
    writer.out
}

/// The statements that must get a line of their own, each with what leads their present line.
fn lines_to_split(program: &Program, outline: &Outline, plan: &Plan) -> BTreeMap<usize, Lead> {
    let mut split = BTreeMap::new();
    for (&number, change) in plan {
        let is_compound = |point| statement(program, point).shape != Shape::Simple;
        if shares_line(&outline.statements[number])
            && !split.contains_key(&number)
            && change.ingredients().any(is_compound)
        {
            let mates = outline.line_mates(number);
            let lead = outline.statements[mates.start].lead;
            split.extend(mates.map(|mate| (mate, lead)));
        }
    }
    split
}

fn shares_line(statement: &Statement) -> bool {
    statement.lead != Lead::Nothing || statement.line_end.is_none()
}

fn statement(program: &Program, point: PointId) -> &Statement {
    let point = program.point(point);
    &program.outline(point.file).statements[point.number]
}

/// How the statements that end up at a target are set out.
struct Place {
    indentation: Vec<u8>,
    /// They are joined by semicolons, not by line breaks.
    inline: bool,
}

/// A target whose end has not been reached.
struct Open<'a> {
    target: &'a Statement,
    after: &'a [PointId],
    place: Place,
    /// Whether it put an entry on [`Writer::shifts`].
    shifted: bool,
}

struct Writer<'a> {
    program: &'a Program,
    file: usize,
    outline: &'a Outline,
    out: Vec<u8>,
    /// The original has been copied or skipped up to this offset.
    consumed: usize,
    /// Innermost last.
    open: Vec<Open<'a>>,
    /// One for each enclosing `elif` that was spelt out. The last accounts for them all.
    shifts: Vec<Shift>,
}

impl<'a> Writer<'a> {
    /// Writes all that precedes the target, and the target too unless it is kept.
    fn open(&mut self, target: &'a Statement, change: &'a Change, split: Option<Lead>) {
        let mut place = Place {
            indentation: self.indentation(target.block),
            inline: split.is_none() && shares_line(target),
        };
        let spell_out = target.shape == Shape::Elif && !self.leaves_a_lone_if(change);
        if spell_out || matches!(split, Some(Lead::Header(_))) {
            place.indentation.extend(self.outline.layout.step());
        }
        match (split, target.lead) {
            (Some(_), Lead::Header(end) | Lead::Sibling(end)) => {
                self.copy_up_to(end);
                self.separate(&place);
            }
            _ => self.copy_up_to(target.span.start),
        }
        if spell_out {
            self.out.extend_from_slice(b"else:");
            self.separate(&place);
            self.shifts.push(Shift {
                file: self.file,
                block: target.block,
                to: place.indentation.clone(),
            });
        } else if target.shape == Shape::Elif {
            self.out.extend_from_slice(EL);
        }
        for &ingredient in &change.before {
            self.write_ingredient(ingredient, &place);
            self.separate(&place);
        }
        self.consumed = target.span.end;
        match change.fate {
            Fate::Kept => self.consumed = start_as_if(target),
            Fate::Deleted => self.out.extend_from_slice(b"pass"),
            Fate::Replaced(ingredient) => self.write_ingredient(ingredient, &place),
        }
        self.open.push(Open {
            target,
            after: &change.after,
            place,
            shifted: spell_out,
        });
    }

    /// Finishes the open targets that end by `offset`, innermost first.
    fn close_up_to(&mut self, offset: usize) {
        while let Some(open) = self.open.pop_if(|open| open.target.span.end <= offset) {
            // A comment at the end of the line stays with the code that it describes.
            let line_end = open.target.line_end.filter(|_| !open.place.inline);
            self.copy_up_to(line_end.unwrap_or(open.target.span.end));
            for &ingredient in open.after {
                self.separate(&open.place);
                self.write_ingredient(ingredient, &open.place);
            }
            if open.shifted {
                self.shifts.pop();
            }
        }
    }

    fn leaves_a_lone_if(&self, change: &Change) -> bool {
        let is_if = |point| {
            matches!(
                statement(self.program, point).shape,
                Shape::If | Shape::Elif
            )
        };
        change.before.is_empty()
            && change.after.is_empty()
            && matches!(change.fate, Fate::Replaced(ingredient) if is_if(ingredient))
    }

    fn indentation(&self, block: usize) -> Vec<u8> {
        let layout = &self.outline.layout;
        match self.shifts.last() {
            Some(shift) => shift.indentation(layout, block),
            None => layout.blocks[block].written.clone(),
        }
    }

    fn newline(&self) -> &'static [u8] {
        self.program.lines(self.file).newline()
    }

    fn separate(&mut self, place: &Place) {
        if place.inline {
            self.out.extend_from_slice(b"; ");
        } else {
            self.out.extend_from_slice(self.newline());
            self.out.extend_from_slice(&place.indentation);
        }
    }

    fn write_ingredient(&mut self, point: PointId, place: &Place) {
        let ingredient = statement(self.program, point);
        let shift = Shift {
            file: self.program.point(point).file,
            block: ingredient.block,
            to: place.indentation.clone(),
        };
        let span = start_as_if(ingredient)..ingredient.span.end;
        shift.copy(self.program, span, self.newline(), &mut self.out);
    }

    fn copy_up_to(&mut self, offset: usize) {
        if offset <= self.consumed {
            return;
        }
        let span = std::mem::replace(&mut self.consumed, offset)..offset;
        let bytes = &self.program.files()[self.file].bytes;
        match self.shifts.last() {
            Some(shift) => shift.copy(self.program, span, self.newline(), &mut self.out),
            None => self.out.extend_from_slice(&bytes[span]),
        }
    }
}

/// Where a statement's text begins if an `elif` is to read `if`.
fn start_as_if(statement: &Statement) -> usize {
    match statement.shape {
        Shape::Elif => statement.span.start + EL.len(),
        _ => statement.span.start,
    }
}
