//! Finds the regions where two versions of a syntax tree differ, and what must run to reach each.
//!
//! A test that never executes a region's line must behave the same in both versions, since the
//! engine will not run it. Usually that line is the region's own. But some changes are felt without
//! being executed: a new assignment makes a name local throughout its function, a `yield` makes the
//! function a generator, and a docstring can be read by anything.
//!
//! So a region begins with its own line, and is widened as the comparison leaves each scope around
//! it: to the function's first statement, to the class's definition, or to no line at all, which
//! means every test. Nothing ever narrows it again.

use std::ops::Range;

use regraft_core::diff::hunks;
use regraft_core::text::Lines;
use ruff_python_ast::comparable::ComparableStmt;
use ruff_python_ast::{Stmt, StmtClassDef, StmtFunctionDef};
use ruff_text_size::{Ranged, TextRange};

use super::blocks::{blocks, is_bare_string, is_future_import, same_header};
use super::holes::RewrittenExpression;
use super::identity::digest;
use super::scope::Names;
use super::splice::shifted;
use super::stand_in::{Globals, Read, StandIn, is_inert, leading_reads, may_introspect};

/// A run of statements that stands in the place of another, possibly empty, run.
#[derive(Debug)]
pub struct ChangedRegion {
    /// Equal for the same statements in the same place, however they are laid out.
    pub identity: blake3::Hash,
    /// A line of the original. A run that never executes it cannot notice this region.
    pub reached_through: Option<u32>,
    /// A line of the original. If importing does not execute it, a process that has imported the
    /// original becomes the variant by swapping the outermost function's code.
    pub swap_unless_run: Option<u32>,
    /// The bytes of the new statements in the variant, and what may take their place.
    pub stand_in: Option<(Range<usize>, StandIn)>,
    /// Set where the agent can read the region's variables without the program noticing.
    pub rewriting: Option<RewrittenExpression>,
    /// It lies in a function that is inside another.
    pub in_closure: bool,
}

/// A region while the scopes around it are still being examined.
struct Pending<'a> {
    region: ChangedRegion,
    added: TextRange,
    statements: &'a [Stmt],
    /// What the new statements read first.
    reads: Vec<Read<'a>>,
    /// The text of its function before and after it.
    around: Option<[&'a str; 2]>,
    /// The original text of the innermost function around it, or of the file.
    context: &'a str,
    in_function: bool,
}

type FunctionPair<'a> = (&'a StmtFunctionDef, &'a StmtFunctionDef);

pub(super) struct Comparison<'a> {
    old_text: &'a str,
    old_lines: &'a Lines,
    new_text: &'a str,
    pending: Vec<Pending<'a>>,
    function_depth: usize,
    outermost: Vec<FunctionPair<'a>>,
    confined: bool,
    /// Some new statement may create a global.
    new_globals: bool,
}

impl<'a> Comparison<'a> {
    pub(super) fn new(old_text: &'a str, old_lines: &'a Lines, new_text: &'a str) -> Self {
        Self {
            old_text,
            old_lines,
            new_text,
            pending: Vec::new(),
            function_depth: 0,
            outermost: Vec::new(),
            confined: true,
            new_globals: false,
        }
    }

    /// The regions, the outermost functions whose text differs, and whether nothing else does.
    /// `shift` turns an offset in the new text into one in the variant.
    pub(super) fn finish(
        self,
        globals: Option<&Globals>,
        shift: isize,
    ) -> (Vec<ChangedRegion>, Vec<FunctionPair<'a>>, bool) {
        // One region could bind the name that another reads.
        let alone = self.pending.len() == 1;
        let globals = globals.filter(|_| alone || self.confined && !self.new_globals);
        let regions = self.pending.into_iter().map(|pending| {
            let context = alone.then_some(pending.context);
            let is_idle = |around| is_inert(pending.statements, self.new_text, around, globals);
            let stand_in = match pending.region.reached_through.and(pending.around) {
                Some(around) if is_idle(around) => Some(StandIn::Pass),
                _ => globals.and_then(|it| it.doom(&pending.reads, context, pending.in_function)),
            };
            let added = shifted(pending.added.to_std_range(), shift);
            let texts = [pending.context, &self.new_text[pending.added]];
            let rewriting = pending
                .region
                .rewriting
                .filter(|_| !texts.into_iter().any(may_introspect));
            ChangedRegion {
                stand_in: stand_in.map(|stand_in| (added, stand_in)),
                rewriting: rewriting.map(|it| it.shifted(shift)),
                ..pending.region
            }
        });
        (regions.collect(), self.outermost, self.confined)
    }

    fn line(&self, statement: &Stmt) -> u32 {
        self.old_lines.number_at(statement.start().to_usize())
    }

    /// Compares the bodies of a module, class or function.
    pub(super) fn scope(&mut self, old: &'a [Stmt], new: &'a [Stmt]) {
        let docstring = |body: &'a [Stmt]| body.first().filter(|it| is_bare_string(it));
        let (old_docstring, new_docstring) = (docstring(old), docstring(new));
        let first = self.pending.len();
        self.block(old, new, old_docstring.is_some());
        if old_docstring.map(ComparableStmt::from) != new_docstring.map(ComparableStmt::from) {
            self.widen(first, None);
        }
    }

    fn block(&mut self, old: &'a [Stmt], new: &'a [Stmt], has_docstring: bool) {
        let texts = |block: &[Stmt], text: &'a str| -> Vec<&'a str> {
            block.iter().map(|it| &text[it.range()]).collect()
        };
        let (old_texts, new_texts) = (texts(old, self.old_text), texts(new, self.new_text));
        for hunk in hunks(&old_texts, &new_texts) {
            let (removed, added) = (hunk.old, hunk.new);
            if removed.len() != added.len() {
                self.add_region(old, removed, &new[added], has_docstring);
                continue;
            }
            for (was, now) in removed.zip(added) {
                if !self.statements(&old[was], &new[now]) {
                    self.confined &= self.function_depth > 0;
                    if ComparableStmt::from(&old[was]) != ComparableStmt::from(&new[now]) {
                        self.add_region(old, was..was + 1, &new[now..=now], has_docstring);
                    }
                }
            }
        }
    }

    /// Compares two statements block by block. False if their headers differ or they have none.
    pub(super) fn statements(&mut self, old: &'a Stmt, new: &'a Stmt) -> bool {
        if !same_header(old, new) {
            return false;
        }
        let first = self.pending.len();
        match (old, new) {
            (Stmt::FunctionDef(was), Stmt::FunctionDef(now)) => {
                self.function_depth += 1;
                self.scope(&was.body, &now.body);
                self.function_depth -= 1;
                self.leave_function(first, was, now);
                if self.function_depth == 0 {
                    self.outermost.push((was, now));
                } else {
                    // Closures that exist already keep their old code.
                    let definition = self.line(old);
                    for pending in &mut self.pending[first..] {
                        pending.region.swap_unless_run =
                            pending.region.swap_unless_run.map(|_| definition);
                        pending.region.in_closure = true;
                    }
                }
            }
            (Stmt::ClassDef(was), Stmt::ClassDef(now)) => {
                self.scope(&was.body, &now.body);
                self.leave_class(first, self.line(old), now);
            }
            _ => {
                for (was, now) in blocks(old).into_iter().zip(blocks(new)) {
                    self.block(was, now, false);
                }
            }
        }
        true
    }

    /// A class's body runs when the class is defined, and sees the names that it binds itself.
    fn leave_class(&mut self, first: usize, definition: u32, class: &'a StmtClassDef) {
        let is_generic = class.type_params.is_some();
        let pending = self.pending[first..].iter_mut();
        for pending in pending.filter(|pending| !pending.in_function || is_generic) {
            pending.widen(Some(definition));
            pending.region.rewriting = None;
            if is_generic || self.function_depth > 0 {
                // What a class binds is seen from outside it.
                pending.statements = &[];
                pending.reads.clear();
            } else if !pending.reads.is_empty() {
                pending.allow_for(&Names::of(&class.body));
            }
        }
    }

    /// Takes account of what the function's regions do to the meaning of its names.
    fn leave_function(&mut self, first: usize, old: &'a StmtFunctionDef, new: &'a StmtFunctionDef) {
        if first == self.pending.len() {
            return;
        }
        let [was, now] = [old, new].map(|it| Names::of_function(it, TextRange::default()));
        if was.yields != now.yields {
            self.widen(first, None);
        } else if !was.resolves_like(&now) {
            let skipped = usize::from(is_bare_string(&old.body[0]));
            self.widen(first, old.body.get(skipped).map(|it| self.line(it)));
        }
        for pending in &mut self.pending[first..] {
            if !std::mem::replace(&mut pending.in_function, true) && !pending.statements.is_empty()
            {
                pending.context = &self.old_text[old.range];
                let before = TextRange::new(new.range.start(), pending.added.start());
                let after = TextRange::new(pending.added.end(), new.range.end());
                pending.around = Some([before, after].map(|range| &self.new_text[range]));
                let rest = Names::of_function(new, pending.added);
                if rest.yields != now.yields || !rest.resolves_like(&now) {
                    pending.reads.clear();
                }
            }
            pending.allow_for(&now);
        }
    }

    fn widen(&mut self, first: usize, line: Option<u32>) {
        (self.pending[first..].iter_mut()).for_each(|pending| pending.widen(line));
    }

    fn add_region(&mut self, old: &[Stmt], removed: Range<usize>, added: &'a [Stmt], doc: bool) {
        let trees = Vec::from_iter(added.iter().map(ComparableStmt::from));
        let identity = digest((old.first().map(Ranged::start), &removed, trees));
        // What follows a block's last statement is reached through that statement.
        let position = removed.start.min(old.len().saturating_sub(1));
        let has_probe = |it: &&Stmt| !(doc && position == 0 || is_future_import(it));
        let line = old.get(position).filter(has_probe).map(|it| self.line(it));
        self.confined &= self.function_depth > 0;
        self.new_globals |= !Names::of(added).declared.is_empty();
        let extent = added.first().zip(added.last());
        self.pending.push(Pending {
            region: ChangedRegion {
                identity,
                reached_through: line,
                swap_unless_run: line,
                stand_in: None,
                in_closure: false,
                rewriting: match (&old[removed], added) {
                    ([was], [now]) => {
                        RewrittenExpression::between(was, self.old_text, now, self.new_text)
                    }
                    _ => None,
                },
            },
            added: extent
                .map(|(a, z)| a.range().cover(z.range()))
                .unwrap_or_default(),
            statements: added,
            reads: added.first().map(leading_reads).unwrap_or_default(),
            around: None,
            context: self.old_text,
            in_function: false,
        });
    }
}

impl Pending<'_> {
    fn allow_for(&mut self, scope: &Names) {
        for read in &mut self.reads {
            read.local |= scope.bound.contains(read.path[0]);
        }
    }

    /// The region can be noticed as soon as `line` runs or, without one, by any test.
    fn widen(&mut self, line: Option<u32>) {
        self.region.reached_through = self.region.reached_through.and(line);
        self.region.swap_unless_run = self.region.swap_unless_run.and(line);
    }
}
