//! The table that repair papers print: plausible and correct, by project and technique.

use super::prelude::*;
use super::ranking::{criterion_note, shown_criteria};
use crate::analysis::pool::{MOST_ROWS, Pool, Tally};
use crate::grouping::group_by;

inventory::submit! {
    TableSpec::new("repairs", Section::Pooled, 10, |it| repairs(it.pool)).only_if(has_several_faults)
}

/// With its totals, the table then fits one float.
const MOST_PROJECTS: usize = 26;
const OTHERS: &str = "other projects";

/// A line for people: its name, its faults, and a text for each row of the pool.
type Line = (String, Option<u64>, Vec<String>);

/// The tally of each row on some faults.
struct Project<'a> {
    /// None for all of them.
    name: Option<&'a str>,
    faults: usize,
    tallies: Vec<Tally>,
}

fn repairs(pool: &Pool) -> Table {
    if pool.faults().len() < 2 || pool.rows.len() > MOST_ROWS {
        return Table::default();
    }
    let (style, shown) = (pool.analysis.style, shown_criteria(pool));
    let is_judged =
        pool.told(Criterion::Correct) > 0 && style.criteria.contains(&Criterion::Correct);
    let pair = |text: &dyn Fn(Criterion) -> String| match is_judged {
        true => format!(
            "{} / {}",
            text(Criterion::Plausible),
            text(Criterion::Correct)
        ),
        false => text(Criterion::Plausible),
    };
    let counts = |tally: &Tally| pair(&|it| format::count(tally.faults(it)));
    let mut projects = projects(pool, MOST_PROJECTS);
    let total = projects.split_off(projects.len() - 1).remove(0);
    let mut lines = Vec::from_iter(projects.iter().map(|it| -> Line {
        let name = style.name(it.name.unwrap_or_default());
        (
            name.to_owned(),
            Some(it.faults as u64),
            it.tallies.iter().map(counts).collect(),
        )
    }));
    let mut add = |name: &str, faults: Option<usize>, text: &dyn Fn(&Tally) -> String| {
        lines.push((
            name.to_owned(),
            faults.map(|it| it as u64),
            total.tallies.iter().map(text).collect(),
        ));
    };
    if projects.len() > 1 {
        add("Total", Some(total.faults), &counts);
    }
    let has_seeds = pool.rows.iter().any(|it| it.runs().count() > total.faults);
    if has_seeds {
        add("In one run", None, &|tally| {
            pair(&|it| format::optional(tally.per_run(it), tenths))
        });
    }
    let mut criteria = Vec::from_iter(is_judged.then_some(Criterion::Correct));
    for (name, criterion) in [
        ("Held-out", Criterion::HeldOut),
        ("Same tree", Criterion::SameTree),
    ] {
        let repeats = criterion == Criterion::SameTree && is_judged && !pool.has_labels();
        if shown.contains(&criterion) && !repeats {
            add(name, Some(pool.told(criterion)), &|it| {
                format::count(it.faults(criterion))
            });
            criteria.push(criterion);
        }
    }
    if is_judged {
        add("Precision %", None, &|it| {
            format::optional(it.precision, percent)
        });
    }
    if pool.rows.len() > 1 {
        lines.push((
            "Unique".to_owned(),
            None,
            pool.unique().iter().map(u64::to_string).collect(),
        ));
    }

    let caption = match is_judged {
        true => "Faults with a plausible / correct patch",
        false => "Faults with a plausible patch",
    };
    let mut table = TableBuilder::new(caption, &lines);
    table
        .words("Project", |line| &line.0)
        .digits("Faults", |line| {
            line.1.map(|it| it.to_string()).unwrap_or_default()
        })
        .footer(lines.len() - projects.len());
    for (index, row) in pool.rows.iter().enumerate() {
        table.digits(&row.marked, |line| line.2[index].clone());
    }
    table
        .notes(has_seeds.then_some("A fault counts if any run mends it. In one run: the mean count with a single run on each fault."))
        .notes(pool.has_unequal_runs().then_some("The techniques differ in their runs, so compare them on that line."))
        .notes(criteria.iter().filter_map(|&it| criterion_note(pool, it)))
        .notes(is_judged.then_some("Precision: the share of the runs' plausible patches that are correct."))
        .notes((pool.rows.len() > 1).then(|| format!("Unique: faults for which no other technique gives {}.", pool.criterion.patch())))
        .notes(&pool.analysis.notes.partial)
        .notes(&pool.analysis.notes.inexact);
    table.finish().with_fields_of(records(pool))
}

/// A record for each project and row. The totals have no project.
fn records(pool: &Pool) -> Table {
    let (projects, unique) = (projects(pool, usize::MAX), pool.unique());
    let records =
        (projects.iter()).flat_map(|project| (0..pool.rows.len()).map(move |row| (project, row)));
    let records = Vec::from_iter(records);
    let mut table = TableBuilder::new("", &records);
    table
        .field("project", |(project, _)| project.name)
        .row_fields(pool, |&(_, row)| &pool.rows[row])
        .field("faults", |(project, _)| project.faults);
    for criterion in [
        Criterion::Plausible,
        Criterion::HeldOut,
        Criterion::SameTree,
        Criterion::Correct,
    ] {
        table
            .field(&criterion.to_string(), |&(it, row)| {
                it.tallies[row].faults(criterion)
            })
            .field(&format!("{criterion}_per_run"), |&(it, row)| {
                it.tallies[row].per_run(criterion)
            });
    }
    table
        .field("precision", |&(it, row)| it.tallies[row].precision)
        .field("unique", |&(it, row)| {
            it.name.is_none().then(|| unique[row])
        })
        .finish()
}

/// At most `most` projects, of which the smallest may be one, and then the total.
fn projects<'a>(pool: &Pool<'a>, most: usize) -> Vec<Project<'a>> {
    let faults = || pool.faults().iter().copied();
    let mut by_size = group_by(faults(), |it| [it.fault.project()]);
    by_size.sort_by_key(|it| std::cmp::Reverse(it.len()));
    let are_few = by_size.len() <= most;
    let largest = Vec::from_iter(
        by_size
            .iter()
            .take(most - 1)
            .map(|it| it[0].fault.project()),
    );
    let name = |cell: &'a MeasuredCell<'a>| {
        Some(cell.fault.project())
            .filter(|it| are_few || largest.contains(it))
            .unwrap_or(OTHERS)
    };
    let tallies = Vec::from_iter(pool.rows.iter().map(|row| row.tallies(name)));
    let groups = group_by(faults(), |it| [name(it)]).into_iter().enumerate();
    let mut projects = Vec::from_iter(groups.map(|(index, faults)| Project {
        name: Some(name(faults[0])),
        faults: faults.len(),
        tallies: tallies.iter().map(|it| it[index]).collect(),
    }));
    projects.sort_by_key(|it| it.name == Some(OTHERS));
    projects.push(Project {
        name: None,
        faults: pool.faults().len(),
        tallies: pool.rows.iter().map(|row| row.tally()).collect(),
    });
    projects
}
