//! Applies edits to statements, in one pass over the file's bytes.
//!
//! The result must parse to the tree that the same edits make of CPython's `ast`, and every byte
//! that no edit concerns must stay: comments, line endings, and the value of each string. Otherwise
//! a diff would hold changes that nobody asked for, and verdicts would depend on layout.
//!
//! Two layouts cannot hold every statement, and are rewritten when they must: a shared line
//! (`a; b`, `if x: y`) is split to make room for a compound statement, and `elif` is spelt out as
//! `else:` and `if`.

use std::collections::BTreeMap;

use regraft_core::source::StatementKind::{Elif, If};
use regraft_core::source::plan::{self, Fate, Part, Plan};
use regraft_core::source::{Ingredient, ParsedFile, Statement};

use super::reindent::Shift;
use super::tree::{Lead, PythonTree, Setting};

type Addition<'a> = plan::Addition<'a, Ingredient<'a>>;
type AtPoint<'a> = plan::AtPoint<'a, Ingredient<'a>>;

/// What `elif` has more than `if`.
const EL: &[u8] = b"el";

pub(super) fn apply(file: ParsedFile, plan: Plan<Ingredient>) -> Vec<u8> {
    let Plan { mut changes, parts } = plan;
    let bytes = file.bytes;
    let tree = PythonTree::of(file);
    let split = lines_to_split(tree, &changes);
    for &number in split.keys() {
        changes.entry(number).or_default();
    }
    let mut writer = Writer {
        file,
        tree,
        out: Vec::with_capacity(bytes.len() + 1024),
        consumed: 0,
        open: Vec::new(),
        shifts: Vec::new(),
        parts: &parts,
    };
    for (number, change) in &changes {
        let target = Written::new(tree, *number);
        writer.close_up_to(target.statement.span.start);
        writer.write_parts_before(target.statement.span.start);
        let is_void = target.statement.span.start < writer.consumed;
        if !is_void {
            writer.open(target, change, split.get(number).copied());
        }
    }
    writer.close_up_to(bytes.len());
    writer.copy_up_to(bytes.len());
    writer.out
}

/// The statements that must get a line of their own, each with what leads their present line.
fn lines_to_split(tree: &PythonTree, changes: &BTreeMap<usize, AtPoint>) -> BTreeMap<usize, Lead> {
    let mut split = BTreeMap::new();
    for (&number, change) in changes {
        let is_compound = |addition| match addition {
            Addition::Copy(copied) => Written::at(copied).statement.kind.is_compound(),
            Addition::New(text) => text.contains(&b'\n'),
        };
        if shares_line(&tree.settings[number])
            && !split.contains_key(&number)
            && (!change.guards.is_empty() || change.additions().any(is_compound))
        {
            let mates = tree.line_mates(number);
            let lead = tree.settings[mates.start].lead;
            split.extend(mates.map(|mate| (mate, lead)));
        }
    }
    split
}

fn shares_line(statement: &Setting) -> bool {
    statement.lead != Lead::Nothing || statement.line_end.is_none()
}

/// A statement of the original, and how it is set.
#[derive(Clone, Copy)]
struct Written<'a> {
    statement: &'a Statement,
    setting: &'a Setting,
}

impl<'a> Written<'a> {
    fn new(tree: &'a PythonTree, number: usize) -> Self {
        Self {
            statement: &tree.structure.statements()[number],
            setting: &tree.settings[number],
        }
    }

    fn at((file, number): Ingredient<'a>) -> Self {
        Self::new(PythonTree::of(file), number)
    }

    /// Where its text begins if an `elif` is to read `if`.
    fn start_as_if(self) -> usize {
        match self.statement.kind {
            Elif => self.statement.span.start + EL.len(),
            _ => self.statement.span.start,
        }
    }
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
    target: Written<'a>,
    after: &'a [Addition<'a>],
    place: Placement,
    /// The length of [`Writer::shifts`] before it was opened.
    outer_shifts: usize,
}

struct Writer<'a> {
    file: ParsedFile<'a>,
    tree: &'a PythonTree,
    out: Vec<u8>,
    /// The original has been copied or skipped up to this offset.
    consumed: usize,
    /// Innermost last.
    open: Vec<Open<'a>>,
    /// One for each enclosing guard and spelt-out `elif`. The last accounts for them all.
    shifts: Vec<Shift<'a>>,
    /// Those that are still ahead.
    parts: &'a [Part<'a>],
}

impl<'a> Writer<'a> {
    /// Writes all that precedes the target, and the target too unless it is kept.
    fn open(&mut self, target: Written<'a>, change: &'a AtPoint, split: Option<Lead>) {
        let mut place = Placement {
            indentation: self.indentation(target.setting.block),
            inline: split.is_none() && shares_line(target.setting),
        };
        let spell_out = target.statement.kind == Elif && !self.leaves_a_lone_if(change);
        if spell_out || matches!(split, Some(Lead::Header(_))) {
            place.indentation.extend(self.tree.layout.step());
        }
        match (split, target.setting.lead) {
            (Some(_), Lead::Header(end) | Lead::Sibling(end)) => {
                self.copy_up_to(end);
                self.separate(&place);
            }
            _ => self.copy_up_to(target.statement.span.start),
        }
        let outer_shifts = self.shifts.len();
        if spell_out {
            self.begin_block(b"else:", target, &place);
        } else if target.statement.kind == Elif {
            self.out.extend_from_slice(EL);
        }
        for &addition in &change.before {
            self.write_addition(addition, &place);
            self.separate(&place);
        }
        let mut guarded = place.clone();
        for &condition in &change.guards {
            guarded.indentation.extend(self.tree.layout.step());
            self.begin_block(&[b"if ", condition, b":"].concat(), target, &guarded);
        }
        self.consumed = target.statement.span.end;
        match change.fate {
            Fate::Kept => self.consumed = target.start_as_if(),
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
    fn begin_block(&mut self, header: &[u8], target: Written, block: &Placement) {
        self.out.extend_from_slice(header);
        self.separate(block);
        self.shifts.push(Shift {
            file: self.file,
            block: target.setting.block,
            to: block.indentation.clone(),
        });
    }

    /// Finishes the open targets that end by `offset`, innermost first.
    fn close_up_to(&mut self, offset: usize) {
        while let Some(open) = self
            .open
            .pop_if(|open| open.target.statement.span.end <= offset)
        {
            // A comment at the end of the line stays with the code that it describes.
            let line_end = open.target.setting.line_end.filter(|_| !open.place.inline);
            self.copy_up_to(line_end.unwrap_or(open.target.statement.span.end));
            for &addition in open.after {
                self.separate(&open.place);
                self.write_addition(addition, &open.place);
            }
            self.shifts.truncate(open.outer_shifts);
        }
    }

    fn leaves_a_lone_if(&self, change: &AtPoint) -> bool {
        let is_if = |copied| matches!(Written::at(copied).statement.kind, If | Elif);
        change.before.is_empty()
            && change.after.is_empty()
            && change.guards.is_empty()
            && matches!(change.fate, Fate::Replaced(ingredient) if is_if(ingredient))
    }

    fn indentation(&self, block: usize) -> Vec<u8> {
        let layout = &self.tree.layout;
        match self.shifts.last() {
            Some(shift) => shift.indentation(layout, block),
            None => layout.blocks[block].written.clone(),
        }
    }

    fn separate(&mut self, place: &Placement) {
        if place.inline {
            self.out.extend_from_slice(b"; ");
        } else {
            self.out.extend_from_slice(self.file.lines.newline());
            self.out.extend_from_slice(&place.indentation);
        }
    }

    fn write_addition(&mut self, addition: Addition, place: &Placement) {
        let text = match addition {
            Addition::Copy(copied) => return self.write_ingredient(copied, place),
            Addition::New(text) => text,
        };
        for (index, line) in text.split(|&byte| byte == b'\n').enumerate() {
            if index > 0 {
                self.separate(place);
            }
            let depth = line.iter().take_while(|&&byte| byte == b'\t').count();
            self.out.extend(self.tree.layout.step().repeat(depth));
            self.out.extend_from_slice(&line[depth..]);
        }
    }

    fn write_ingredient(&mut self, copied: Ingredient, place: &Placement) {
        let ingredient = Written::at(copied);
        let shift = Shift {
            file: copied.0,
            block: ingredient.setting.block,
            to: place.indentation.clone(),
        };
        let span = ingredient.start_as_if()..ingredient.statement.span.end;
        shift.copy(span, self.file.lines.newline(), &mut self.out);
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
        let bytes = self.file.bytes;
        match self.shifts.last() {
            Some(shift) => shift.copy(span, self.file.lines.newline(), &mut self.out),
            None => self.out.extend_from_slice(&bytes[span]),
        }
    }
}
