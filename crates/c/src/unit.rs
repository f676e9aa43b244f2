//! One C file, with the candidates of each statement. Those are made when they are first asked for.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use regraft_core::diff::differing;
use regraft_core::patch::{Edit, Patch, Place, Rewrite};
use regraft_core::source::{Level, PointId, PointOptions, Program, SourceFile, Structure};
use rustc_hash::FxHashMap;

use crate::bytecode::{Arguments, compile};
use crate::candidate::{Candidate, Change};
use crate::compilations::Compilations;
use crate::expression::Expression;
use crate::families::{self, Context};
use crate::ingredients::Ingredients;
use crate::model::{Model, Statement, Want};
use crate::reading;
use crate::sites::{Shape, Sites};

pub struct Unit {
    /// Of this file alone, at statement level.
    program: Program,
    /// Its text, with `?` for each byte that is not UTF-8.
    source: Arc<str>,
    pub(crate) model: Model,
    expected: Arc<[String]>,
    /// One for each statement.
    parts: Vec<Lazy>,
}

#[derive(Default)]
struct Lazy {
    analysis: OnceLock<Analysis>,
    candidates: OnceLock<Box<[Candidate]>>,
    /// The positions of the hosted candidates, by what each makes of the statement.
    index: OnceLock<FxHashMap<Difference, usize>>,
}

pub(crate) struct Analysis {
    pub sites: Sites,
    /// For each root, and then for a guard.
    pub ingredients: Vec<Ingredients>,
}

/// The bytes of a statement that go, and those that come.
type Difference = (Range<usize>, Box<[u8]>);

impl Unit {
    pub(crate) fn read(
        file: &SourceFile,
        compilations: &Compilations,
        expected: Arc<[String]>,
    ) -> Result<Self, String> {
        let program = Program::new(
            vec![file.clone()],
            Level::Statement,
            PointOptions::default(),
        )
        .map_err(|it| it.to_string())?;
        let chunks = file
            .bytes
            .utf8_chunks()
            .map(|it| it.valid().replace('\0', "?") + &"?".repeat(it.invalid().len()));
        let source = Arc::<str>::from(String::from_iter(chunks));
        let structure = program.structure(0).cloned().unwrap_or_default();
        Ok(Self {
            parts: structure
                .statements()
                .iter()
                .map(|_| Lazy::default())
                .collect(),
            model: reading::read(file, source.clone(), structure, compilations)?,
            program,
            source,
            expected,
        })
    }

    pub(crate) fn file(&self) -> &SourceFile {
        &self.program.files()[0]
    }

    pub fn structure(&self) -> &Structure {
        self.program.structure(0).expect("a C file has statements")
    }

    /// A statement's outermost expressions, each with whether only its truth matters.
    pub fn roots(&self, statement: usize) -> impl Iterator<Item = (&Expression, bool)> {
        let roots = self
            .model
            .statements
            .get(&statement)
            .into_iter()
            .flat_map(|it| &it.roots);
        roots.map(|it| (&*it.node, it.want == Want::Truth))
    }

    /// The values and constants that new code there is made of, the likeliest first.
    pub fn ingredients(&self, statement: usize) -> impl Iterator<Item = &Expression> {
        let first = self.analysis(statement).ingredients.first().into_iter();
        first
            .flat_map(|it| it.values.iter().chain(&it.constants))
            .map(|it| &*it.0)
    }

    pub(crate) fn analysis(&self, number: usize) -> &Analysis {
        self.parts[number].analysis.get_or_init(|| {
            let (structure, nothing) = (self.structure(), Statement::default());
            let statement = self.model.statements.get(&number).unwrap_or(&nothing);
            let roots = statement.roots.iter().map(|it| (&it.scope, Some(&it.node)));
            let scopes = roots.chain(statement.guard_scope.iter().map(|it| (it, None)));
            Analysis {
                sites: Sites::of(statement, &structure.statements()[number].span),
                ingredients: Vec::from_iter(scopes.map(|(scope, own)| {
                    Ingredients::new(&self.model, structure, number, scope, own)
                })),
            }
        })
    }

    /// The likeliest first.
    pub fn candidates(&self, number: usize) -> &[Candidate] {
        self.parts[number].candidates.get_or_init(|| {
            let Analysis { sites, ingredients } = self.analysis(number);
            let mut all = families::candidates(Context {
                source: &self.source,
                structure: self.structure(),
                model: &self.model,
                number,
                sites,
                ingredients,
                expected: &self.expected,
            });
            // New text may repeat the old, in which some bytes had to be replaced.
            all.retain(|it| {
                it.change == Change::Guard
                    || self.source.as_bytes()[it.span.clone()] == self.file().bytes[it.span.clone()]
            });
            all.into()
        })
    }

    /// What a candidate of a statement writes, and where.
    pub fn rewrite(&self, number: usize, candidate: &Candidate) -> Rewrite {
        let first = self.structure().statements()[number].span.start;
        let place = match candidate.change {
            Change::Guard => Place::Guard,
            _ => Place::Part {
                start: candidate.span.start - first,
                end: candidate.span.end - first,
            },
        };
        Rewrite {
            place,
            text: candidate.text.clone(),
        }
    }

    /// The site and the program that leave a statement out, if it can be guarded.
    pub fn deletion(&self, number: usize) -> Option<(usize, Box<[u8]>)> {
        let site = self
            .analysis(number)
            .sites
            .sites
            .iter()
            .position(|it| matches!(it.shape, Shape::Guard))?;
        let arguments = Arguments {
            operands: &[],
            variables: &[],
        };
        Some((
            site,
            compile(&Expression::integer(0), None, Want::Truth, arguments).ok()?,
        ))
    }

    /// The statement and the position of the hosted candidate that makes `new` of the file. The
    /// position after the last stands for the statement's [deletion](Self::deletion).
    pub fn find(&self, new: &[u8]) -> Option<(usize, usize)> {
        let (old, all) = (&self.file().bytes, self.structure().statements());
        let (removed, _) = differing(old, new);
        let next = all.partition_point(|it| it.span.start <= removed.start);
        // A guard's braces and a deletion's margin begin before the statement, and the first
        // difference lies after it where the next one begins alike.
        let around = std::iter::successors(next.checked_sub(1), |&it| all[it].parent).take(3);
        let near = around
            .chain([next, next.saturating_sub(2)])
            .filter(|&it| it < all.len());
        let mut near = near.filter(|it| self.model.statements.contains_key(it));
        near.find_map(|number| Some((number, self.find_at(number, new)?)))
    }

    fn find_at(&self, number: usize, new: &[u8]) -> Option<usize> {
        let (old, target) = (&self.file().bytes, PointId::new(number));
        let makes = |edit| {
            Patch::from_iter([edit])
                .apply(&self.program)
                .changed()
                .first()
                .is_some_and(|it| it.1 == new)
        };
        let span = &self.structure().statements()[number].span;
        // It may also have gained braces, which lie in the blanks before it and at its end.
        let start = old[..span.start].trim_ascii_end().len();
        let text = new
            .get(start..(new.len() + span.end).checked_sub(old.len())?)
            .unwrap_or_default();
        let guard = text
            .trim_ascii()
            .strip_prefix(b"{")
            .map_or(text, |it| it.strip_suffix(b"}").unwrap_or(it));
        let guard = guard
            .trim_ascii()
            .strip_prefix(b"if (")
            .and_then(|it| it.strip_suffix(&old[span.clone()])?.strip_suffix(b") "));
        let own = text
            .get(span.start - start..)
            .map(|it| difference(&old[span.clone()], it));
        let keys = own
            .into_iter()
            .chain(guard.map(|it| (usize::MAX..usize::MAX, it.into())));
        let mut found = keys.filter_map(|key| self.index(number).get(&key).copied());
        let rewrite = |at: usize| self.rewrite(number, &self.candidates(number)[at]);
        found
            .find(|&at| {
                makes(Edit::Rewrite {
                    target,
                    rewrite: rewrite(at),
                })
            })
            .or_else(|| {
                let is_deleted =
                    new.len() + span.len() <= old.len() + 2 && makes(Edit::Delete { target });
                (is_deleted && self.deletion(number).is_some())
                    .then(|| self.candidates(number).len())
            })
    }

    fn index(&self, number: usize) -> &FxHashMap<Difference, usize> {
        self.parts[number].index.get_or_init(|| {
            let (old, whole) = (
                &self.file().bytes,
                &self.structure().statements()[number].span,
            );
            let key = |it: &Candidate| match it.change {
                Change::Guard => (usize::MAX..usize::MAX, (*it.text).into()),
                _ => difference(
                    &old[whole.clone()],
                    &[
                        &old[whole.start..it.span.start],
                        &it.text,
                        &old[it.span.end..whole.end],
                    ]
                    .concat(),
                ),
            };
            let hosted = self
                .candidates(number)
                .iter()
                .enumerate()
                .filter(|it| it.1.hosted.is_some());
            hosted.map(|(at, it)| (key(it), at)).collect()
        })
    }
}

fn difference(old: &[u8], new: &[u8]) -> Difference {
    let (removed, added) = differing(old, new);
    (removed, new[added].into())
}
