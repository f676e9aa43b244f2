//! Describes a proposal by its cues: short facts such as `shape < → <=`, each with a value.
//!
//! The learned ranker has a weight for each cue, so a change here needs a new training.

use std::ops::Range;

use regraft_core::diff::differing;
use regraft_core::patch::Edit;
use regraft_core::source::{PointId, Program, Statement, StatementKind};

use super::change::{Change, Token, shape};
use crate::context::names::similarity;
use crate::hints::Hints;
use crate::proposer::Proposal;
use crate::rewrites::Rewrites;
use crate::tokens::{Class, content};
use crate::usage::{FileUsage, LONGEST_RUN, hash};

/// Longer shapes are too rare to be learnt.
const LONGEST_SHAPE: usize = 12;
/// The most names and literals that are described on each side of a change.
const MOST_WORDS: usize = 5;
/// What a test may have that calls for some kinds of edit.
const TELLING: [&str; 5] = ["None", "''", "raises", "assertRaises", "0"];

/// One statement or line, with all that its proposals' cues have in common.
pub struct Surroundings<'a> {
    program: &'a Program,
    target: PointId,
    bytes: &'a [u8],
    usage: &'a FileUsage,
    hints: &'a Hints,
    statements: &'a [Statement],
    statement: &'a Statement,
    /// Those of [`TELLING`] that the tests have.
    told: Vec<Token<'a>>,
    /// The positions of the tokens of: the statement, without those in it; the one before it; its
    /// function or else the file; and that function's head.
    own: Range<usize>,
    previous: Range<usize>,
    function: Range<usize>,
    head: Range<usize>,
}

impl<'a> Surroundings<'a> {
    /// None unless the target is a statement of Python, or a line of one.
    pub fn new(rewrites: &'a Rewrites, target: PointId) -> Option<Self> {
        let (program, hints) = (&**rewrites.program(), rewrites.hints());
        let point = program.point(target);
        program.files()[point.file].language().expressions()?;
        let (structure, usage) = (program.structure(point.file)?, rewrites.usage(point.file));
        let number = point.statement.or(structure.at(point.first_line))?;
        let (statements, bytes) = (structure.statements(), &program.files()[point.file].bytes);
        let statement = &statements[number];
        let own =
            |number: Option<usize>| number.map_or(0..0, |it| usage.within(&structure.own_span(it)));
        let function =
            (statement.function).map_or(0..bytes.len(), |it| statements[it].span.clone());
        let told = TELLING.iter().map(|it| it.as_bytes());
        Some(Self {
            told: told.filter(|it| hints.has(it)).collect(),
            own: own(Some(number)),
            previous: own(statement.previous.or(statement.parent)),
            function: usage.within(&function),
            head: own(statement.function),
            program,
            target,
            bytes,
            usage,
            hints,
            statements,
            statement,
        })
    }

    /// Gives `take` each cue of a proposal that was made here. Its last edit stands for them all.
    pub fn describe(&self, proposal: &Proposal, take: &mut dyn FnMut(&[u8], f32)) {
        let mut out = Writer {
            cue: Vec::new(),
            take,
        };
        let features = &proposal.features;
        let rule = format!("{} {}", features.level, features.rule);
        let rule = rule.as_bytes();
        out.note(&[b"rule", rule]);
        self.describe_place(rule, &mut out);
        out.note(&[b"distance", rule, size(features.distance as usize)]);
        if features.cost > 0 {
            // Near its logarithm on every platform, and about 0 for a middling rewrite.
            let exponent = (features.weight as f32).to_bits() as f32 / (1 << 23) as f32 - 127.0;
            let weight = (exponent + 10.0) / 3.0;
            out.measure(&[b"weight"], weight);
            out.measure(&[b"weight", rule], weight);
            out.note(&[b"cost", rule, size(features.cost as usize)]);
        }
        if features.empties_block {
            out.note(&[b"empties", rule]);
        }
        let edits = proposal.patch.edits();
        out.note(&[b"edits", rule, size(edits.len())]);
        if matches!(features.rule, "move" | "swap") {
            return self.describe_move(rule, edits, &mut out);
        }
        if let Some(edit) = edits.last() {
            let change = Change::of(edit, self.program);
            let group: Token = match (edit, &change.old[..], &change.new[..]) {
                (Edit::Rewrite { .. }, [], _) => b"new",
                (Edit::Rewrite { .. }, ..) => b"part",
                (_, [], _) => b"insertion",
                (_, _, []) => b"deletion",
                _ => b"replacement",
            };
            let difference = change.difference();
            self.describe_shape([rule, group], &change, &difference, &mut out);
            self.describe_words([rule, group], &change, &difference, &mut out);
            self.describe_runs([rule, group], &change, &mut out);
        }
    }

    fn describe_place(&self, rule: Token, out: &mut Writer) {
        let statement = self.statement;
        let previous = statement.previous.map(|it| self.statements[it].kind);
        out.note(&[b"at", rule, kind(Some(statement.kind))]);
        out.note(&[b"after", rule, kind(previous)]);
        let parent = statement.parent.map(|it| self.statements[it].kind);
        out.note(&[b"within", rule, kind(parent)]);
        out.note(&[b"length", rule, size(self.own.len() / 4)]);
        if !self.hints.is_empty() {
            out.note(&[b"tested", rule]);
        }
        for word in &self.told {
            out.note(&[b"test has", word, rule]);
        }
    }

    fn describe_move(&self, rule: Token, edits: &[Edit], out: &mut Writer) {
        let Some(other) = edits.iter().map(Edit::target).find(|&it| it != self.target) else {
            return;
        };
        let way: Token = if other < self.target { b"up" } else { b"down" };
        let point = self.program.point(other);
        let there = point.statement.map(|it| &self.statements[it]);
        let holds = |outer: &Statement, inner: &Statement| {
            let around = outer.parent.map(|it| &self.statements[it].span);
            around.is_none_or(|it| it.contains(&inner.span.start))
        };
        let block: Token = match there {
            None => b"line",
            Some(there) if there.block == self.statement.block => b"same block",
            Some(there) if holds(there, self.statement) => b"outwards",
            Some(there) if holds(self.statement, there) => b"inwards",
            Some(_) => b"across",
        };
        out.note(&[b"move", rule, way, block]);
        out.note(&[b"move to", rule, way, kind(there.map(|it| it.kind))]);
        let theirs = self.usage.within(&point.span);
        let is_shared = |it: &Token| {
            Class::of(it) == Class::Name && *it != b"self" && self.usage.count_in(it, &theirs) > 0
        };
        let shared = self.tokens(self.own.clone()).filter(is_shared).count();
        out.note(&[b"move shares", rule, size(shared)]);
    }

    fn describe_shape(
        &self,
        [rule, group]: [Token; 2],
        change: &Change,
        [removed, added]: &[Vec<Token>; 2],
        out: &mut Writer,
    ) {
        out.note(&[b"removes", group, size(removed.len())]);
        out.note(&[b"adds", group, size(added.len())]);
        for (label, names_callees) in [(&b"shape"[..], false), (b"named shape", true)] {
            let [old, new] = [removed, added].map(|it| shape(it, names_callees));
            if old.len() + new.len() <= LONGEST_SHAPE {
                out.note(&[&[label, group], &old[..], &[b"=>"], &new].concat());
            }
            // The head and the body of a new block vary apart.
            if let (Some(colon), b"new") = (new.iter().position(|it| it == b":"), group) {
                for part in [&new[..colon], &new[colon..]] {
                    out.note(&[&[label, rule], &part[..part.len().min(LONGEST_SHAPE)]].concat());
                }
            }
        }
        let window = self.window(change, &change.old);
        let (old, _) = differing(&change.old, &change.new);
        let (before, after) = (LONGEST_RUN - 1 + old.start, LONGEST_RUN - 1 + old.end);
        for (side, tokens) in [
            (b"left ", &window[before - 2..before]),
            (b"right", &window[after..after + 2]),
        ] {
            out.note(&[&[&side[..], rule], &shape(tokens, true)[..]].concat());
            let next = if side == b"right" {
                &tokens[..1]
            } else {
                &tokens[1..]
            };
            out.note(&[&[&side[..], rule], &shape(next, false)[..], &[b"alone"]].concat());
        }
        for (label, tokens) in [(b"-", removed), (b"+", added)] {
            let tokens = &tokens[..tokens.len().min(LONGEST_SHAPE)];
            for token in tokens.iter().filter(|it| it.len() <= 20) {
                out.note(&[label, group, token]);
            }
            for pair in shape(tokens, true).windows(2) {
                out.note(&[label, group, pair[0], pair[1]]);
            }
        }
    }

    fn describe_words(
        &self,
        [rule, group]: [Token; 2],
        change: &Change,
        [removed, added]: &[Vec<Token>; 2],
        out: &mut Writer,
    ) {
        let [gone, come] =
            [(removed, added), (added, removed)].map(|(own, other)| words(own, other));
        let at = self.usage.within(&change.span).start;
        let tests_none = added.contains(&&b"None"[..]);
        for &(word, class) in &come {
            let place = self.place_of(word);
            out.note(&[b"adds", class, place, group]);
            out.note(&[b"adds", class, place, rule]);
            let positions = self.usage.positions(word);
            let next = positions.partition_point(|&it| it < at);
            let gap =
                |other: Option<&usize>| other.map_or(&b"never"[..], |it| size(it.abs_diff(at) / 4));
            let last = next.checked_sub(1).map(|it| &positions[it]);
            out.note(&[b"last", class, group, gap(last)]);
            out.note(&[b"next", class, group, gap(positions.get(next))]);
            let uses = size(self.usage.count_in(word, &self.function));
            let is_parameter = self.usage.count_in(word, &self.head) > 0;
            out.note(&[b"uses", class, group, uses, said(is_parameter)]);
            if !self.hints.is_empty() {
                let is_hinted = said(self.hints.has(word));
                out.note(&[b"hinted", class, group, is_hinted]);
                out.note(&[b"hinted", class, rule, is_hinted]);
                out.note(&[b"hinted", class, place, is_hinted]);
            }
            if tests_none {
                let run = [word, b"=", b"None"].map(hash);
                out.note(&[
                    b"given None",
                    class,
                    said(self.usage.count_of_run(&run) > 0),
                ]);
            }
        }
        for &(word, class) in &gone {
            let uses = self.usage.count_in(word, &self.function);
            out.note(&[b"drops", class, group, size(uses)]);
            out.note(&[
                b"drops of file",
                class,
                group,
                size(self.usage.positions(word).len()),
            ]);
            if self.hints.has(word) {
                out.note(&[b"drops hinted", class, group]);
            }
        }
        out.note(&[b"words", rule, size(gone.len()), size(come.len())]);
        if let (&[(old, class)], &[(new, _)]) = (&gone[..], &come[..]) {
            let [old, new] = [old, new].map(|it| String::from_utf8_lossy(content(it)));
            out.note(&[
                b"alike",
                class,
                size((5.0 * similarity(&old, &new)) as usize),
            ]);
        }
    }

    /// Code that the file has elsewhere is likelier to be right than code that it has not.
    fn describe_runs(&self, [rule, group]: [Token; 2], change: &Change, out: &mut Writer) {
        let (old, new) = differing(&change.old, &change.new);
        let sides = [(b"old", &change.old, old, 1), (b"new", &change.new, new, 0)];
        for (label, tokens, changed, own) in sides {
            let hashes = Vec::from_iter(self.window(change, tokens).into_iter().map(hash));
            for length in 2..=LONGEST_RUN {
                let touching =
                    LONGEST_RUN - length + changed.start..LONGEST_RUN - 2 + changed.end + length;
                let runs = hashes[touching].windows(length);
                let all = runs.len();
                let known = runs.filter(|it| self.usage.count_of_run(it) > own).count();
                let unknown = size(all - known);
                out.note(&[b"unknown runs", label, size(length), group, unknown]);
                let share = known as f32 / all.max(1) as f32;
                out.measure(&[b"known runs", label, size(length), rule], share);
            }
        }
    }

    /// `tokens`, between as many of the file's on each side of the change as a run can reach.
    fn window<'t>(&'t self, change: &Change, tokens: &[Token<'t>]) -> Vec<Token<'t>> {
        let (reach, at) = (LONGEST_RUN - 1, self.usage.within(&change.span));
        let mut window = vec![&b""[..]; reach.saturating_sub(at.start)];
        window.extend(self.tokens(at.start.saturating_sub(reach)..at.start));
        window.extend(tokens);
        window.extend(self.tokens(at.end..at.end + reach));
        window.resize(2 * reach + tokens.len(), b"");
        window
    }

    fn tokens(&self, at: Range<usize>) -> impl Iterator<Item = Token<'a>> {
        self.usage.tokens(self.bytes, at)
    }

    /// The nearest code that has a word.
    fn place_of(&self, word: Token) -> Token<'static> {
        let places: [(Token, _); 5] = [
            (b"own", &self.own),
            (b"previous", &self.previous),
            (b"head", &self.head),
            (b"function", &self.function),
            (b"file", &(0..usize::MAX)),
        ];
        let nearest = places
            .iter()
            .find(|(_, at)| self.usage.count_in(word, at) > 0);
        nearest.map_or(b"nowhere", |it| it.0)
    }
}

struct Writer<'a> {
    cue: Vec<u8>,
    take: &'a mut dyn FnMut(&[u8], f32),
}

impl Writer<'_> {
    fn note(&mut self, parts: &[Token]) {
        self.measure(parts, 1.0);
    }

    fn measure(&mut self, parts: &[Token], value: f32) {
        self.cue.clear();
        for part in parts {
            self.cue.extend_from_slice(part);
            self.cue.push(b' ');
        }
        (self.take)(self.cue.trim_ascii_end(), value);
    }
}

/// The names and literals of `own` that `other` lacks, each with what it is.
fn words<'a>(own: &[Token<'a>], other: &[Token]) -> Vec<(Token<'a>, Token<'static>)> {
    let mut words: Vec<(Token, Token)> = Vec::new();
    for (at, &token) in own.iter().enumerate() {
        let class: Token = match Class::of(token) {
            _ if words.len() == MOST_WORDS => break,
            _ if token == b"self" || token == b"_" || other.contains(&token) => continue,
            Class::Name if own.get(at + 1).is_some_and(|it| it == b"(") => b"callee",
            Class::Name if own[..at].ends_with(&[b"."]) => b"attribute",
            Class::Name if token[0].is_ascii_uppercase() => b"capital",
            Class::Name => b"name",
            Class::String => b"string",
            Class::Number => b"number",
            Class::Keyword | Class::Mark => continue,
        };
        if words.iter().all(|it| it.0 != token) {
            words.push((token, class));
        }
    }
    words
}

/// A count, more roughly as it grows.
fn size(count: usize) -> Token<'static> {
    const SMALL: [Token; 6] = [b"0", b"1", b"2", b"3", b"4", b"5"];
    match count {
        0..6 => SMALL[count],
        6..9 => b"6-8",
        9..16 => b"9-15",
        16..40 => b"16-39",
        40..120 => b"40-119",
        _ => b"120+",
    }
}

fn said(is_so: bool) -> Token<'static> {
    if is_so { b"yes" } else { b"no" }
}

fn kind(kind: Option<StatementKind>) -> Token<'static> {
    kind.map_or("nothing", <&str>::from).as_bytes()
}
