//! The repairs that a search has offered: checked, and ordered against overfitting.

mod signs;
mod weighing;

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use regraft_core::coverage::Location;
use regraft_core::patch::{Edit, Patch, Variant};
use regraft_core::source::Level;
use regraft_core::{Error, Result};
use regraft_engine::{Drift, both};
use regraft_rewrite::nonsense;

use self::signs::adds_case;
pub use self::signs::{Differences, Field, Signs};
pub use self::weighing::Standing;
use crate::attempt::{Attempt, Reason};
use crate::minimise::minimise;
use crate::task::{Judgement, Task, Trees, keeps_doctests, strands_code};

/// What a quick search that has a patch leaves of its time, for weighing it against the others.
const WEIGHING: Duration = Duration::from_secs(4);

/// What happens during a search.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A repair has measured the tests: first as they are, and again if repeating them shows
    /// otherwise or an edit lets them load.
    Measured(&'a Task),
    /// The evaluation with this number has started, of an edit at this line. Those that were
    /// started ahead and not counted have their numbers used again.
    Evaluating(usize, Option<Location>),
    /// An attempt leaves only so many tests failing, and others will be tried on top of it.
    Partial(&'a Attempt, usize),
    /// An attempt passed the trusted tests, and was dropped for this reason.
    Dropped(&'a Attempt, &'a str),
    /// A patch is a repair. A better one may follow.
    Found(&'a Repair),
}

/// An attempt that passes the task's tests and, if the task is quick, its oracle.
#[derive(Clone, Debug)]
pub struct Repair {
    pub attempt: Attempt,
    /// The files that it changes.
    pub variant: Variant,
    pub signs: Signs,
    /// Known once a quick search has ended.
    pub standing: Standing,
    /// How many candidates had been judged when it was found.
    pub candidate: usize,
    trees: Trees,
    /// Whether it has passed in a fresh process, and the oracle has no objection.
    is_confirmed: bool,
    /// Whether the tests have been run to see its signs.
    is_probed: bool,
    /// Its position among the variants whose calls were repeated.
    position: Option<usize>,
}

impl Repair {
    fn compare(&self, other: &Self) -> Ordering {
        (other.signs.chance_to_beat()).total_cmp(&self.signs.chance_to_beat())
    }
}

pub(crate) type Tried = BTreeMap<(Level, &'static str), usize>;

pub(crate) struct Shortlist<'a> {
    task: &'a Task,
    pub(crate) on_event: &'a (dyn Fn(Event) + Sync),
    /// When the work began of which the search is a part.
    pub(crate) started: Instant,
    /// When the search must end. Work that is interrupted after that was out of time.
    pub(crate) deadline: Option<Instant>,
    /// If the task's baseline is a draft, whether it holds, once that is known.
    pub(crate) draft_holds: Option<&'a OnceLock<bool>>,
    /// How many repairs are wanted. With one, later patches are its rivals.
    pub(crate) wanted: usize,
    /// Whether the search goes on after its first patch.
    pub(crate) seeks_rivals: bool,
    /// The best first.
    pub(crate) repairs: Vec<Repair>,
    /// Further patches on which no test failed, and which have not been checked.
    pub(crate) rivals: Vec<Repair>,
    /// The attempt that left the fewest tests failing, and how many, if it left some.
    pub(crate) partial: Option<(Attempt, usize)>,
    /// How many different candidates were judged, by level and rule, if the strategy counts them.
    pub(crate) tried: Tried,
}

impl<'a> Shortlist<'a> {
    pub(crate) fn new(task: &'a Task) -> Self {
        Self {
            task,
            on_event: &|_| {},
            started: Instant::now(),
            deadline: None,
            draft_holds: None,
            wanted: 1,
            seeks_rivals: false,
            repairs: Vec::new(),
            rivals: Vec::new(),
            partial: None,
            tried: Tried::new(),
        }
    }

    /// Whether the search must end.
    pub(crate) fn is_late(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() >= deadline)
            || self.draft_holds.and_then(OnceLock::get) == Some(&false)
    }

    pub(crate) fn candidates(&self) -> usize {
        self.tried.values().sum()
    }

    pub(crate) fn wants_more(&self) -> bool {
        self.repairs.len() < self.wanted
    }

    /// The patch that another must beat, if only one is wanted.
    pub(crate) fn best(&self) -> Option<&Repair> {
        let all = self.repairs.iter().chain(&self.rivals);
        all.min_by(|one, other| one.compare(other))
            .filter(|_| self.wanted == 1)
    }

    /// Takes an attempt that leaves `failing` tests, if none is known that is as good.
    pub(crate) fn offer_partial(&mut self, attempt: Attempt, failing: usize) -> Result<bool> {
        let merit = |attempt: &Attempt, failing| (failing, attempt.drops_behaviour());
        let (known, program) = (self.partial.as_ref(), self.task.program());
        let variant = attempt.variant(program);
        let is_better = known
            .is_none_or(|(best, fewest)| merit(&attempt, failing) < merit(best, *fewest))
            && keeps_doctests(&variant, program)
            && !self.is_nonsense(&variant)?;
        if is_better {
            (self.on_event)(Event::Partial(&attempt, failing));
            self.partial = Some((attempt, failing));
        }
        Ok(is_better)
    }

    /// As [`Self::offer`], for a patch that has no reasons but the name of its strategy. It is
    /// minimised, and tidied if it still passes then.
    pub(crate) fn offer_patch(
        &mut self,
        patch: &Patch,
        rule: &'static str,
        candidate: usize,
    ) -> Result<()> {
        let (task, program) = (self.task, self.task.program());
        let patch = minimise(patch, program, task.engine()?)?;
        let (edits, mut variant) = (patch.edits(), patch.apply_tidily(program));
        // As a rule, the search's own engine has just run it.
        let passes = |variant: &Variant| -> Result<bool> {
            let verdicts = task.engine()?.judge_each([variant.clone()], 1)?;
            Ok(verdicts.iter().all(|it| it.is_below(1)) || task.passes(variant.clone())?)
        };
        if !passes(&variant)? {
            variant = patch.apply(program);
            if !passes(&variant)? {
                return Ok(());
            }
        }
        let is_lost = |edit: &Edit| {
            matches!(edit, Edit::Delete { .. } | Edit::Replace { .. })
                && !edits
                    .iter()
                    .any(|it| it.ingredient() == Some(edit.target()))
        };
        let Some(first) = edits.first() else {
            return Ok(());
        };
        let point = program.point(first.target());
        let reason = Reason {
            location: Location {
                file: point.file,
                line: point.first_line,
            },
            level: first.level(program),
            rule,
            drops_behaviour: edits.iter().any(is_lost),
            chance: 1.0 / edits.len() as f64,
        };
        self.offer(
            Attempt::default().then(reason, &patch, &variant, program),
            false,
            candidate,
            true,
        )
    }

    /// Takes an attempt that passes the tests, unless it proves no repair, is known, or is not
    /// wanted. It `is_compared` on the passing tests where that can decide its rank. If it
    /// `awaits_plain`, that run is made only if it is wanted, and beside the other checks.
    pub(crate) fn offer(
        &mut self,
        attempt: Attempt,
        awaits_plain: bool,
        candidate: usize,
        is_compared: bool,
    ) -> Result<()> {
        // One of several parts is run in being minimised.
        let awaits_plain = awaits_plain && attempt.reasons().len() == 1;
        let Some(attempt) = self.minimised(attempt)? else {
            return Ok(());
        };
        let program = self.task.program();
        let variant = attempt.variant(program);
        if self.is_nonsense(&variant)? {
            return Ok(());
        }
        let mut repair = Repair {
            trees: self.task.oracle()?.trees(&variant),
            signs: Signs {
                chance: attempt.chance(),
                adds_case: adds_case(&variant, program),
                drops_behaviour: attempt.drops_behaviour() || strands_code(&variant, program),
                ..Signs::default()
            },
            standing: Standing::default(),
            variant,
            attempt,
            candidate,
            is_confirmed: false,
            is_probed: false,
            position: None,
        };
        if (self.repairs.iter().chain(&self.rivals)).any(|it| it.trees == repair.trees) {
            return Ok(());
        }
        // One patch is enough until the search ends and all are weighed.
        let is_quick = !self.task.is_repeatable();
        if (self.best()).is_some_and(|best| is_quick || best.compare(&repair).is_le()) {
            self.rivals.push(repair);
            return Ok(());
        }
        let drift = || match is_compared {
            true => self.drift(&repair),
            false => Ok(None),
        };
        (repair.signs.drift, repair.is_confirmed) =
            both(drift, || self.check(&repair, awaits_plain))?;
        if repair.is_confirmed {
            (self.on_event)(Event::Found(&repair));
            if self.repairs.is_empty() && is_quick {
                self.deadline = self.deadline.and_then(|it| it.checked_sub(WEIGHING));
            }
            self.repairs.push(repair);
            self.repairs.sort_by(Repair::compare);
        }
        Ok(())
    }

    /// A trial counts any patch that passes, whatever its strategy.
    fn is_nonsense(&self, variant: &Variant) -> Result<bool> {
        if self.task.is_repeatable() {
            return Ok(false);
        }
        let (files, hints) = (
            self.task.program().files(),
            self.task.space()?.rewrites().hints(),
        );
        let mut changed = variant.changed().iter();
        Ok(changed.any(|(file, new)| {
            nonsense(&files[*file], &files[*file].with_bytes(new), hints).is_some()
        }))
    }

    /// Whether it passes in a fresh process, if it `awaits_plain`, and meets no objection.
    fn check(&self, repair: &Repair, awaits_plain: bool) -> Result<bool> {
        let confirm = || Ok(!awaits_plain || self.task.confirms(&repair.variant)?);
        let (passes, objection) = both(confirm, || self.objection(repair))?;
        if !passes || self.draft_holds.is_some_and(|holds| !holds.wait()) {
            return Ok(false);
        }
        if let Some(objection) = &objection {
            (self.on_event)(Event::Dropped(&repair.attempt, objection));
        }
        Ok(objection.is_none())
    }

    fn objection(&self, Repair { variant, .. }: &Repair) -> Result<Option<String>> {
        let task = self.task;
        if task.is_repeatable() {
            // A trial sees only its own tests, and the oracle classes its patch afterwards.
            Ok(None)
        } else if task.baseline().load_error().is_some() {
            Ok(task
                .with_variant(variant)?
                .is_none()
                .then(|| "it leaves no test to run".into()))
        } else if let Judgement::Fails(why) = task.oracle()?.judge(variant, task.program())? {
            Ok(Some(why))
        } else {
            Ok(None)
        }
    }

    /// None if the time runs out, or the tests are a command's.
    fn drift(&self, repair: &Repair) -> Result<Option<Drift>> {
        if self.task.is_repeatable() {
            // The comparison chooses its tests by their times.
            return Ok(Some(Drift::default()));
        } else if self.task.project().tests.is_command() {
            return Ok(None);
        }
        let edited = repair.attempt.lines(self.task.program());
        match self.task.oracle()?.drift(&repair.variant, &edited) {
            Err(Error::Interrupted) if self.is_late() => Ok(None),
            drift => drift.map(Some),
        }
    }

    /// The attempt without the parts that it does not need. None if its parts were judged on
    /// different programs, and fail together by the tests that the task's own baseline trusts.
    fn minimised(&self, mut attempt: Attempt) -> Result<Option<Attempt>> {
        let parts = attempt.reasons().len();
        let passes = |attempt: &Attempt| self.task.passes(attempt.variant(self.task.program()));
        // The last part is needed, since the others left a test failing.
        for part in (0..parts - 1).rev() {
            if let Some(smaller) = attempt.without(part)
                && passes(&smaller)?
            {
                attempt = smaller;
            }
        }
        Ok((parts == 1 || passes(&attempt)?).then_some(attempt))
    }
}
