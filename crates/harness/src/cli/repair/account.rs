//! What a repair found, in words, diffs and JSON.

use std::collections::BTreeMap;

use regraft_core::source::SourceFile;
use regraft_search::repair::{Answer, Conclusion};
use regraft_search::{Attempt, Repair};
use serde_json::{Value, json};

use super::reasons::{confidence, count, judgement, reasons};
use crate::cli::localise::source_line;
use crate::cli::output;

const SHOWN_SUSPECTS: usize = 10;

pub(crate) struct Account<'a> {
    pub answer: &'a Answer,
    pub files: &'a [SourceFile],
    /// Whether each patch passes the held-out tests; empty if there are none.
    pub held_out: &'a [bool],
    pub seconds: f64,
    /// From the start of the command until the first candidate was handed to the engine.
    pub first_candidate_seconds: Option<f64>,
}

impl Account<'_> {
    /// With `titled`, each has a comment line before it, which `patch` and `git apply` pass over.
    pub(crate) fn diffs(&self, titled: bool) -> Vec<u8> {
        let mut text = Vec::new();
        for (rank, repair) in (1..).zip(&self.answer.repairs) {
            if titled {
                let title = format!(
                    "{}, {}",
                    edits(&repair.attempt, self.files),
                    judgement(repair)
                );
                text.extend(
                    format!("# Patch {rank}: {}\n", title.replace(char::is_control, " ")).bytes(),
                );
            }
            text.extend(repair.variant.diff(self.files));
        }
        text
    }

    pub(crate) fn success(&self) -> String {
        let patches = match &self.answer.repairs[..] {
            [only] => format!("The patch, {}, passes", edits(&only.attempt, self.files)),
            all => format!("{} patches pass", all.len()),
        };
        let unchecked = match self
            .answer
            .task
            .as_ref()
            .map(|it| it.baseline().unchecked())
        {
            None | Some(0) => String::new(),
            Some(tests) => format!(
                ", apart from {} left out and no worse than before",
                count(tests, "test")
            ),
        };
        let held_out = match self.held_out {
            [] => String::new(),
            [true] => " It passes the held-out tests.".into(),
            [false] => " It fails the held-out tests.".into(),
            all => {
                let passing = all.iter().filter(|it| **it).count();
                format!(" The held-out tests pass with {passing} of them.")
            }
        };
        let best = if self.answer.repairs.len() == 1 {
            "It"
        } else {
            "The first"
        };
        format!(
            "{patches} the whole suite in a fresh process{unchecked}.{held_out} Tried {}.\n{best} is {}.",
            self.effort(),
            judgement(&self.answer.repairs[0]),
        )
    }

    pub(crate) fn failure(&self) -> String {
        let answer = self.answer;
        let Some(task) = answer.task.as_ref().filter(|_| !answer.suspects.is_empty()) else {
            return match answer.conclusion {
                Conclusion::OutOfTime => {
                    "No patch: the time ran out while the tests were being measured; raise \
                    --max-time, or choose fewer tests after `--`."
                }
                _ => "No patch: the failing tests run no line that may be edited; check --target.",
            }
            .into();
        };
        let why = match answer.conclusion {
            Conclusion::Exhausted => "the space of edits is exhausted",
            _ => "the time ran out (see --max-time)",
        };
        let mut text = format!("No patch: {why}. Tried {}.", self.effort());
        let mut levels: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((level, family), count) in &answer.tried {
            levels.entry(level).or_default().push((count, family));
        }
        for (level, mut families) in levels.into_iter().rev() {
            families.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
            let families = families
                .iter()
                .map(|(count, family)| format!("{count} {family}"));
            text += &format!("\n  {level}: {}", Vec::from_iter(families).join(", "));
        }
        if let Some((attempt, failing)) = &answer.partial {
            let diff = attempt.variant(task.program()).diff(self.files);
            let (tests, diff) = (count(*failing, "test"), String::from_utf8_lossy(&diff));
            text += &format!(
                "\n\nThe best attempt leaves {tests} failing:\n{}",
                diff.trim_end()
            );
        }
        let rows = answer
            .suspects
            .iter()
            .take(SHOWN_SUSPECTS)
            .map(|&(at, chance)| {
                let (share, path) = (format!("{:.1}%", 100.0 * chance), &self.files[at.file].path);
                [
                    share,
                    format!("{path}:{}", at.line),
                    source_line(task.program(), at),
                ]
            });
        let table = output::table(["suspicion", "line", "source"], rows);
        format!("{text}\n\nThe most suspicious lines:\n{table}")
    }

    pub(crate) fn json(&self) -> Value {
        let (answer, path) = (self.answer, |file: usize| &self.files[file].path);
        let patch = |repair: &Repair, held_out: Option<&bool>| {
            let edits = repair.attempt.reasons().map(|reason| {
                let (file, line) = (path(reason.location.file), reason.location.line);
                json!({"file": file, "line": line, "level": reason.level, "family": reason.rule})
            });
            json!({
                "diff": String::from_utf8_lossy(&repair.variant.diff(self.files)),
                "edits": Vec::from_iter(edits),
                "confidence": confidence(repair),
                "reasons": reasons(repair),
                "chance": repair.signs.chance,
                "adds_case": repair.signs.adds_case,
                "drops_behaviour": repair.signs.drops_behaviour,
                "changed_tests": repair.signs.drift.map(|drift| drift.changed),
                "calls": repair.signs.calls,
                "variations": repair.signs.variations,
                "unpinned": repair.signs.is_unpinned,
                "candidate": repair.candidate,
                "held_out": held_out,
            })
        };
        let ranked = answer.repairs.iter().enumerate();
        let patches = ranked.map(|(rank, repair)| patch(repair, self.held_out.get(rank)));
        let tried = answer.tried.iter().map(|((level, family), count)| {
            json!({"level": level, "family": family, "candidates": count})
        });
        let suspects = answer.suspects.iter().take(SHOWN_SUSPECTS).map(
            |(at, chance)| json!({"file": path(at.file), "line": at.line, "suspicion": chance}),
        );
        json!({
            "end": match answer.conclusion {
                Conclusion::Exhausted => "exhausted",
                Conclusion::OutOfTime => "out_of_time",
                _ => "settled",
            },
            "failing": answer.task.as_ref().map(|it| it.baseline().failing()),
            "patches": Vec::from_iter(patches),
            "rivals": Vec::from_iter(answer.rivals.iter().map(|it| patch(it, None))),
            "candidates": answer.candidates(),
            "seconds": self.seconds,
            "first_candidate_seconds": self.first_candidate_seconds,
            "tried": Vec::from_iter(tried),
            "suspects": Vec::from_iter(suspects),
        })
    }

    fn effort(&self) -> String {
        let candidates = count(self.answer.candidates(), "candidate");
        format!("{candidates} in {:.1} s", self.seconds)
    }
}

/// As in `operator at m.py:3 and delete at m.py:9`.
pub(crate) fn edits(attempt: &Attempt, files: &[SourceFile]) -> String {
    let reasons = attempt.reasons().map(|reason| {
        let (path, line) = (&files[reason.location.file].path, reason.location.line);
        format!("`{}` at {path}:{line}", reason.rule)
    });
    Vec::from_iter(reasons).join(" and ")
}
