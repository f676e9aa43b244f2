//! The faults whose true location is known, and how well it is found.

use crate::analysis::groups::{Group, Score, groups, undo_levels};
use crate::analysis::{Analysis, Measures};
use crate::record::{Localisation, Rank, Seeding};
use crate::stats::{mean, median};
use crate::table::format::{BLANK, percent, tenths};
use crate::table::{Builder, Table};

const TOPS: [u32; 4] = [1, 3, 5, 10];

const RANK_NOTE: &str = "A fault's rank is that of its best true line. Tied lines share the mean of \
    their positions, and lines that no failing test executes tie last. For omitted code, the true \
    lines are the statements on either side of the gap.";

pub(super) fn list(analysis: &Analysis) -> Table {
    let all = Group::of_all(analysis);
    let mut rows = all.faults.clone();
    rows.retain(|cell| seeding(cell).is_some() || known(cell).is_some());
    let mut table = Builder::new("faults", "The faults and their ranks", &rows);
    table.fault(|cell| cell);
    let texts: [(&str, &str, Text); 5] = [
        ("operator", "Operator", |cell| {
            Some(seeding(cell)?.operator.clone())
        }),
        ("family", "Family", |cell| seeding(cell)?.family.clone()),
        ("needs", "Needs", |cell| Some(seeding(cell)?.needs.clone())),
        ("undo", "Undone at", undo_levels),
        ("location", "Location", |cell| known(cell).map(location)),
    ];
    for (name, heading, text) in texts {
        table
            .field(name, |cell| text(cell))
            .words(heading, |cell| text(cell).unwrap_or_default());
    }
    table
        .count("failing_tests", "Failing", |cell| {
            Some(cell.cell.failing_tests as u64)
        })
        .count("executable", "Lines", |cell| Some(known(cell)?.executable))
        .group("Rank");
    for Score { formula, .. } in all.scores() {
        table
            .field(&format!("{formula}_rank"), |cell| {
                Some(rank(cell, formula)?.average())
            })
            .field(&format!("{formula}_rank_min"), |cell| {
                Some(rank(cell, formula)?.min)
            })
            .field(&format!("{formula}_rank_max"), |cell| {
                Some(rank(cell, formula)?.max)
            })
            .digits(formula, |cell| {
                rank(cell, formula).map_or(BLANK.to_owned(), |it| tenths(it.average()))
            });
    }
    table.notes([RANK_NOTE]);
    table.finish()
}

pub(super) fn localisation(analysis: &Analysis) -> Table {
    let rows = Group::of_all(analysis).scores();
    let mut table = Builder::new("localisation", "Localisation by formula", &rows);
    table.scores(|score| score);
    table.finish()
}

pub(super) fn localisation_by_group(analysis: &Analysis) -> Table {
    let groups = groups(analysis);
    let scores =
        (groups.iter()).flat_map(|it| it.scores().into_iter().map(move |score| (it, score)));
    let rows = Vec::from_iter(scores);
    let mut table = Builder::new(
        "localisation_groups",
        "Localisation by group of faults",
        &rows,
    );
    table
        .name_group(|(group, _)| group)
        .scores(|(_, score)| score);
    table.finish()
}

impl<'a, R> Builder<'a, R> {
    fn scores(&mut self, score: impl Fn(&'a R) -> &'a Score<'a>) -> &mut Self {
        self.field("formula", |row| score(row).formula)
            .words("Formula", |row| score(row).formula)
            .count(
                "faults",
                "Faults",
                |row| Some(score(row).ranks.len() as u64),
            )
            .group("Faults in the top");
        for top in TOPS {
            self.count(&format!("top_{top}"), &top.to_string(), |row| {
                Some(score(row).within(top))
            });
        }
        self.group("")
            .number("median_rank", "Median rank", tenths, |row| {
                median(&score(row).ranks)
            })
            .group("EXAM %")
            .number("mean_exam", "mean", percent, |row| {
                mean(score(row).exams.iter().copied())
            })
            .number("median_exam", "median", percent, |row| {
                median(&score(row).exams)
            })
            .notes([
                RANK_NOTE,
                "EXAM is the rank as a share of the targets' executable lines.",
            ])
    }
}

type Text = fn(&Measures) -> Option<String>;

fn seeding<'a>(cell: &Measures<'a>) -> Option<&'a Seeding> {
    cell.fault.seeding.as_ref()
}

fn known<'a>(cell: &Measures<'a>) -> Option<&'a Localisation> {
    cell.fault.localisation.as_ref()
}

fn rank<'a>(cell: &Measures<'a>, formula: &str) -> Option<&'a Rank> {
    known(cell)?.ranks.iter().find(|it| it.formula == formula)
}

/// As `a.py:3,4 b.py:10`.
fn location(known: &Localisation) -> String {
    let files = known.lines.chunk_by(|a, b| a.0 == b.0).map(|lines| {
        let numbers = Vec::from_iter(lines.iter().map(|(_, line)| line.to_string()));
        format!("{}:{}", lines[0].0, numbers.join(","))
    });
    Vec::from_iter(files).join(" ")
}
