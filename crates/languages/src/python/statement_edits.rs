//! Applies edits to statements, in one pass over the file's bytes.
//!
//! The result parses to the tree that the same edits make of CPython's `ast`. Two layouts cannot
//! hold every statement, and are rewritten when they must: a shared line (`a; b`, `if x: y`) is
//! split to make room for a compound statement, and `elif` is spelt out as `else:` and `if`.

use std::collections::BTreeMap;

use regraft_core::patch::plan::{Addition, AtPoint, Fate, Part, Plan};
use regraft_core::source::{PointId, Program};

use super::outline;
use super::reindent::Shift;
use super::statements::{Lead, Outline, Setting, Shape};

/// What `elif` has more than `if`.
const EL: &[u8] = b"el";

pub(super) fn apply(program: &Program, file: usize, plan: Plan) -> Vec<u8> {
    let Plan { mut changes, parts } = plan;
    let bytes = &program.files()[file].bytes;
    let outline = outline(program, file);
    let split = lines_to_split(program, outline, &changes);
    for &number in split.keys() {
        changes.entry(number).or_default();
    }
    let mut writer = Writer {
        program,
        file,
        outline,
        out: Vec::with_capacity(bytes.len() + 1024),
        consumed: 0,
        open: Vec::new(),
        shifts: Vec::new(),
        parts: &parts,
    };
    for (number, change) in &changes {
        let target = &outline.settings[*number];
        writer.close_up_to(target.span.start);
        writer.write_parts_before(target.span.start);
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
fn lines_to_split(
    program: &Program,
    outline: &Outline,
    changes: &BTreeMap<usize, AtPoint>,
) -> BTreeMap<usize, Lead> {
    let mut split = BTreeMap::new();
    for (&number, change) in changes {
        let is_compound = |addition| match addition {
            Addition::Copy(point) => statement(program, point).shape != Shape::Simple,
            Addition::New(text) => text.contains(&b'\n'),
        };
        if shares_line(&outline.settings[number])
            && !split.contains_key(&number)
            && (!change.guards.is_empty() || change.additions().any(is_compound))
        {
            let mates = outline.line_mates(number);
            let lead = outline.settings[mates.start].lead;
            split.extend(mates.map(|mate| (mate, lead)));
        }
    }
    split
}

fn shares_line(statement: &Setting) -> bool {
    statement.lead != Lead::Nothing || statement.line_end.is_none()
}

fn statement(program: &Program, point: PointId) -> &Setting {
    let point = program.point(point);
    &outline(program, point.file).settings[point
        .statement
        .expect("a plan copies statements to statements")]
}

/// How the statements that end up at a target are set out.
#[derive(Clone)]
struct Placement {
    indentation: Vec<u8>,
    /// They are joined by semicolons, not by line breaks.
    inline: bool,
}

/// A target whose end has not been reached.
struct Open<'a> {
    target: &'a Setting,
    after: &'a [Addition<'a>],
    place: Placement,
    /// The length of [`Writer::shifts`] before it was opened.
    outer_shifts: usize,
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
    /// One for each enclosing guard and spelt-out `elif`. The last accounts for them all.
    shifts: Vec<Shift>,
    /// Those that are still ahead.
    parts: &'a [Part<'a>],
}

impl<'a> Writer<'a> {
    /// Writes all that precedes the target, and the target too unless it is kept.
    fn open(&mut self, target: &'a Setting, change: &'a AtPoint, split: Option<Lead>) {
        let mut place = Placement {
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
        let outer_shifts = self.shifts.len();
        if spell_out {
            self.begin_block(b"else:", target, &place);
        } else if target.shape == Shape::Elif {
            self.out.extend_from_slice(EL);
        }
        for &addition in &change.before {
            self.write_addition(addition, &place);
            self.separate(&place);
        }
        let mut guarded = place.clone();
        for &condition in &change.guards {
            guarded.indentation.extend(self.outline.layout.step());
            self.begin_block(&[b"if ", condition, b":"].concat(), target, &guarded);
        }
        self.consumed = target.span.end;
        match change.fate {
            Fate::Kept => self.consumed = start_as_if(target),
            Fate::Deleted => self.out.extend_from_slice(b"pass"),
            Fate::Replaced(ingredient) => self.write_ingredient(ingredient, &guarded),
        }
        self.open.push(Open {
            target,
            after: &change.after,
            place,
            outer_shifts,
        });
    }

    /// Writes `header`, and moves what follows of the target to the block that it begins.
    fn begin_block(&mut self, header: &[u8], target: &Setting, block: &Placement) {
        self.out.extend_from_slice(header);
        self.separate(block);
        self.shifts.push(Shift {
            file: self.file,
            block: target.block,
            to: block.indentation.clone(),
        });
    }

    /// Finishes the open targets that end by `offset`, innermost first.
    fn close_up_to(&mut self, offset: usize) {
        while let Some(open) = self.open.pop_if(|open| open.target.span.end <= offset) {
            // A comment at the end of the line stays with the code that it describes.
            let line_end = open.target.line_end.filter(|_| !open.place.inline);
            self.copy_up_to(line_end.unwrap_or(open.target.span.end));
            for &addition in open.after {
                self.separate(&open.place);
                self.write_addition(addition, &open.place);
            }
            self.shifts.truncate(open.outer_shifts);
        }
    }

    fn leaves_a_lone_if(&self, change: &AtPoint) -> bool {
        let is_if = |point| {
            matches!(
                statement(self.program, point).shape,
                Shape::If | Shape::Elif
            )
        };
        change.before.is_empty()
            && change.after.is_empty()
            && change.guards.is_empty()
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

    fn separate(&mut self, place: &Placement) {
        if place.inline {
            self.out.extend_from_slice(b"; ");
        } else {
            self.out.extend_from_slice(self.newline());
            self.out.extend_from_slice(&place.indentation);
        }
    }

    fn write_addition(&mut self, addition: Addition, place: &Placement) {
        let text = match addition {
            Addition::Copy(point) => return self.write_ingredient(point, place),
            Addition::New(text) => text,
        };
        for (index, line) in text.split(|&byte| byte == b'\n').enumerate() {
            if index > 0 {
                self.separate(place);
            }
            let depth = line.iter().take_while(|&&byte| byte == b'\t').count();
            self.out.extend(self.outline.layout.step().repeat(depth));
            self.out.extend_from_slice(&line[depth..]);
        }
    }

    fn write_ingredient(&mut self, point: PointId, place: &Placement) {
        let ingredient = statement(self.program, point);
        let shift = Shift {
            file: self.program.point(point).file,
            block: ingredient.block,
            to: place.indentation.clone(),
        };
        let span = start_as_if(ingredient)..ingredient.span.end;
        shift.copy(self.program, span, self.newline(), &mut self.out);
    }

    fn write_parts_before(&mut self, offset: usize) {
        while let [part, rest @ ..] = self.parts
            && part.span.start < offset
        {
            self.parts = rest;
            let is_void = part.span.start < self.consumed;
            if !is_void {
                self.copy_unchanged_up_to(part.span.start);
                self.out.extend_from_slice(part.text);
                self.consumed = part.span.end;
            }
        }
    }

    fn copy_up_to(&mut self, offset: usize) {
        self.write_parts_before(offset);
        self.copy_unchanged_up_to(offset);
    }

    fn copy_unchanged_up_to(&mut self, offset: usize) {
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
fn start_as_if(statement: &Setting) -> usize {
    match statement.shape {
        Shape::Elif => statement.span.start + EL.len(),
        _ => statement.span.start,
    }
}
