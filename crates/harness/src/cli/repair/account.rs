//! What a repair found, in words, diffs and JSON.

use std::collections::BTreeMap;

use regraft_core::source::SourceFile;
use regraft_engine::Baseline;
use serde_json::{Value, json};

use crate::cli::localise::source_line;
use crate::cli::output;
use crate::repair::{End, Fix, Repair, Report};

const SHOWN_SUSPECTS: usize = 10;

pub(super) struct Account<'a> {
    pub report: &'a Report,
    pub files: &'a [SourceFile],
    pub seconds: f64,
}

impl Account<'_> {
    /// With `titled`, each has a comment line before it, which `patch` and `git apply` pass over.
    pub(super) fn diffs(&self, titled: bool) -> Vec<u8> {
        let mut text = Vec::new();
        for (rank, repair) in (1..).zip(&self.report.repairs) {
            if titled {
                let title = format!("{}{}", edits(&repair.fix, self.files), doubts(repair));
                text.extend(
                    format!("# Patch {rank}: {}\n", title.replace(char::is_control, " ")).bytes(),
                );
            }
            text.extend(repair.variant.diff(self.files));
        }
        text
    }

    pub(super) fn success(&self) -> String {
        let patches = match &self.report.repairs[..] {
            [only] => format!("The patch, {}, passes", edits(&only.fix, self.files)),
            all => format!("{} patches pass", all.len()),
        };
        let unchecked = match self.report.baseline.as_ref().map(Baseline::unchecked) {
            None | Some(0) => String::new(),
            Some(tests) => format!(
                ", apart from {} left out and no worse than before",
                count(tests, "test")
            ),
        };
        format!(
            "{patches} the whole suite in a fresh process{unchecked}. Tried {}.",
            self.effort()
        )
    }

    pub(super) fn failure(&self) -> String {
        let report = self.report;
        if report.suspects.is_empty() && report.end == End::OutOfTime {
            return "No patch: the time ran out while the tests were being measured; raise \
                    --max-time, or choose fewer tests after `--`."
                .into();
        } else if report.suspects.is_empty() {
            return "No patch: the failing tests run no line that may be edited; check --target."
                .into();
        }
        let why = match report.end {
            End::Exhausted => "the space of edits is exhausted",
            _ => "the time ran out (see --max-time)",
        };
        let mut text = format!("No patch: {why}. Tried {}.", self.effort());
        let mut levels: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for ((level, family), count) in &report.tried {
            levels.entry(level).or_default().push((count, family));
        }
        for (level, mut families) in levels.into_iter().rev() {
            families.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
            let families = families
                .iter()
                .map(|(count, family)| format!("{count} {family}"));
            text += &format!("\n  {level}: {}", Vec::from_iter(families).join(", "));
        }
        if let Some((fix, failing)) = &report.partial {
            let diff = fix.variant(self.files).diff(self.files);
            let (tests, diff) = (count(*failing, "test"), String::from_utf8_lossy(&diff));
            text += &format!(
                "\n\nThe best attempt leaves {tests} failing:\n{}",
                diff.trim_end()
            );
        }
        let rows = report.suspects.iter().take(SHOWN_SUSPECTS).map(|suspect| {
            let (file, line) = (&self.files[suspect.file], *suspect.lines.start());
            let share = format!("{:.1}%", 100.0 * suspect.chance);
            [
                share,
                format!("{}:{line}", file.path),
                source_line(file, line),
            ]
        });
        let table = output::table(["suspicion", "line", "source"], rows);
        format!("{text}\n\nThe most suspicious lines:\n{table}")
    }

    pub(super) fn json(&self) -> Value {
        let (report, path) = (self.report, |file: usize| &self.files[file].path);
        let patches = report.repairs.iter().map(|repair| {
            let edits = repair.fix.steps().iter().map(|step| {
                let (file, line) = (path(step.location.file), step.location.line);
                json!({"file": file, "line": line, "level": step.level, "family": step.family})
            });
            json!({
                "diff": String::from_utf8_lossy(&repair.variant.diff(self.files)),
                "edits": Vec::from_iter(edits),
                "drops_behaviour": repair.drops_behaviour,
                "changed_tests": repair.drift.map(|drift| drift.changed),
                "candidate": repair.candidate,
            })
        });
        let tried = report.tried.iter().map(|((level, family), count)| {
            json!({"level": level, "family": family, "candidates": count})
        });
        let suspects = report.suspects.iter().take(SHOWN_SUSPECTS).map(
            |it| json!({"file": path(it.file), "line": it.lines.start(), "suspicion": it.chance}),
        );
        json!({
            "end": match report.end {
                End::Exhausted => "exhausted",
                End::OutOfTime => "out_of_time",
                _ => "settled",
            },
            "failing": report.baseline.as_ref().map(|baseline| baseline.failing()),
            "patches": Vec::from_iter(patches),
            "candidates": report.candidates(),
            "seconds": self.seconds,
            "tried": Vec::from_iter(tried),
            "suspects": Vec::from_iter(suspects),
        })
    }

    fn effort(&self) -> String {
        let candidates = count(self.report.candidates(), "candidate");
        format!("{candidates} in {:.1} s", self.seconds)
    }
}

/// As in `operator at m.py:3 and delete at m.py:9`.
pub(super) fn edits(fix: &Fix, files: &[SourceFile]) -> String {
    let steps = fix.steps().iter().map(|step| {
        let (path, line) = (&files[step.location.file].path, step.location.line);
        format!("`{}` at {path}:{line}", step.family)
    });
    Vec::from_iter(steps).join(" and ")
}

/// The signs of overfitting, in brackets after a space, or nothing.
pub(super) fn doubts(repair: &Repair) -> String {
    let mut doubts = Vec::from_iter(repair.drops_behaviour.then(|| "removes behaviour".into()));
    match repair.drift {
        None => doubts.push("not compared on the passing tests".to_owned()),
        Some(drift) if drift.changed > 0 => doubts.push(format!(
            "changes the lines run by {} of {}",
            drift.changed,
            count(drift.compared, "passing test")
        )),
        Some(_) => {}
    }
    match doubts.is_empty() {
        true => String::new(),
        false => format!(" ({})", doubts.join("; ")),
    }
}

pub(super) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
