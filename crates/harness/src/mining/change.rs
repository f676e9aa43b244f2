//! The changes that one step made to the targets, and what their text alone says of them.

use std::collections::BTreeSet;
use std::ops::Range;

use regraft_core::diff::{Hunk, hunks};
use regraft_core::source::{Statement, StatementKind};
use regraft_core::text::identifiers;

use super::reason::Reason;
use super::text::Text;

/// A target on both sides of a step.
pub(super) struct Pair {
    pub target: usize,
    pub before: Text,
    pub after: Text,
}

/// A hunk that changes code.
pub(super) struct Part<'a> {
    pub pair: &'a Pair,
    pub hunk: Hunk,
    /// The function that it is in.
    pub function: Option<String>,
}

/// Hunks that are reversed together. There is at least one.
pub(super) struct Change<'a>(pub Vec<Part<'a>>);

impl Pair {
    fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        let [old, new] = [&self.before, &self.after]
            .map(|text| Vec::from_iter(text.all().map(|it| text.line(it).trim_ascii_end())));
        hunks(&old, &new).into_iter().filter_map(|hunk| {
            let (text, line) = [(&self.after, &hunk.new), (&self.before, &hunk.old)]
                .iter()
                .find_map(|&(text, lines)| Some((text, text.code(lines).next()?)))?;
            Some(Part {
                pair: self,
                function: text.function_at(line),
                hunk,
            })
        })
    }
}

/// The functions, classes and constants that a step adds to the targets.
pub(super) fn added_names(pairs: &[Pair]) -> BTreeSet<&[u8]> {
    let old = BTreeSet::from_iter(pairs.iter().flat_map(|it| it.before.declared()));
    let new = pairs.iter().flat_map(|it| it.after.declared());
    new.filter(|it| !old.contains(it)).collect()
}

impl Part<'_> {
    /// Outside any function.
    pub(super) fn only_imports(&self) -> bool {
        let imports = |text: &Text, lines| {
            let mut statements = text.code(lines).map(|it| text.statement(it));
            statements.all(|it| it.is_some_and(|it| it.kind == StatementKind::Import))
        };
        self.function.is_none()
            && imports(&self.pair.before, &self.hunk.old)
            && imports(&self.pair.after, &self.hunk.new)
    }

    fn changes_parameters(&self) -> bool {
        let (before, after) = (&self.pair.before, &self.pair.after);
        (self.function.iter()).any(|it| before.parameters(it) != after.parameters(it))
    }
}

impl<'a> Change<'a> {
    /// A commit is one change, if it changes code.
    pub(super) fn of_commit(pairs: &'a [Pair]) -> Vec<Self> {
        let parts = Vec::from_iter(pairs.iter().flat_map(Pair::parts));
        Vec::from_iter((!parts.is_empty()).then_some(Self(parts)))
    }

    /// A release makes many. The hunks of one function stay together: reversing only some would
    /// give a function that never was.
    pub(super) fn of_release(pairs: &'a [Pair]) -> Vec<Self> {
        let mut changes = Vec::<Self>::new();
        for part in pairs.iter().flat_map(Pair::parts) {
            match changes.last_mut() {
                Some(Self(parts))
                    if part.function.is_some()
                        && part.function == parts[0].function
                        && part.pair.target == parts[0].pair.target =>
                {
                    parts.push(part);
                }
                _ => changes.push(Self(vec![part])),
            }
        }
        changes
    }

    /// Refuses what reads as a feature, a rename or a new wording, and what is too large.
    /// `added` are the names that other changes of its step define.
    pub(super) fn check(&self, added: &BTreeSet<&[u8]>, most_lines: usize) -> Result<(), Reason> {
        let pairs = self.0.iter().map(|it| it.pair);
        if (pairs.flat_map(|it| [&it.before, &it.after])).any(Text::is_unparsed) {
            return Err(Reason::Unparsed);
        }
        let old = self.side(|it| (&it.pair.before, &it.hunk.old));
        let new = self.side(|it| (&it.pair.after, &it.hunk.new));
        let is_in_no_function =
            (self.0.iter()).all(|it| it.function.is_none() && it.pair.after.structure.is_some());
        let only_imports = self.0.iter().all(Part::only_imports);
        let mut names = new.iter().flat_map(|&(text, line)| text.tokens(line));
        if defined(&old) != defined(&new)
            || self.0.iter().any(Part::changes_parameters)
            || names.any(|it| added.contains(it))
            || is_in_no_function && (old.is_empty() || new.is_empty() || only_imports)
        {
            Err(Reason::Declares)
        } else if old.len() + new.len() > most_lines {
            Err(Reason::TooLarge)
        } else if messages(&old).is_some_and(|it| Some(it) == messages(&new)) {
            Err(Reason::Rewords)
        } else {
            Ok(())
        }
    }

    /// Whether its old lines use a global that their module had, and has lost since. `now` gives a
    /// target as it stands. Such code may catch its own `NameError`, so a run need not show it.
    pub(super) fn needs_lost_name<'t>(&self, now: impl Fn(usize) -> &'t Text) -> bool {
        let (mut used, mut restored) = (BTreeSet::new(), BTreeSet::new());
        for Part {
            pair,
            hunk,
            function,
        } in &self.0
        {
            let (then, now) = (pair.before.globals(), now(pair.target).globals());
            for line in pair.before.code(&hunk.old) {
                let words = identifiers(pair.before.line(line)).filter(|(_, dotted)| !dotted);
                used.extend(
                    words
                        .map(|it| it.0)
                        .filter(|it| then.contains(it) && !now.contains(it)),
                );
                let statement = pair.before.statement(line).filter(|_| function.is_none());
                restored.extend(
                    statement
                        .iter()
                        .flat_map(|it| &it.names)
                        .map(String::as_bytes),
                );
            }
        }
        !used.is_subset(&restored)
    }

    fn side<'s>(
        &'s self,
        pick: impl Fn(&'s Part<'a>) -> (&'s Text, &'s Range<usize>),
    ) -> Vec<CodeLine<'s>> {
        let sides = self.0.iter().map(pick);
        Vec::from_iter(sides.flat_map(|(text, lines)| text.code(lines).map(move |it| (text, it))))
    }
}

type CodeLine<'a> = (&'a Text, usize);

fn statements<'a>(lines: &[CodeLine<'a>]) -> impl Iterator<Item = (&'a Text, &'a Statement)> {
    (lines.iter()).filter_map(|&(text, line)| Some((text, text.statement(line)?)))
}

/// The functions and classes whose headers are among the lines.
fn defined<'a>(lines: &[CodeLine<'a>]) -> BTreeSet<&'a str> {
    let definitions = statements(lines).filter(|(_, it)| it.kind.is_definition());
    definitions.map(|(_, it)| &*it.name).collect()
}

/// What the lines raise, or call to warn. None if one of them does anything else.
fn messages<'a>(lines: &[CodeLine<'a>]) -> Option<BTreeSet<&'a [u8]>> {
    const WARNINGS: [&[u8]; 2] = [b"warn", b"warning"];
    let message = |&(text, line): &CodeLine<'a>| {
        let statement = text.statement(line)?;
        let code = &text.file.bytes[statement.span.clone()];
        let called = code.split(|&it| it == b'(').next()?;
        let warns = statement.kind == StatementKind::Expression
            && WARNINGS.iter().any(|it| called.ends_with(it));
        (warns || statement.kind == StatementKind::Raise).then_some(called)
    };
    lines.iter().map(message).collect()
}
