//! The results of several folders as one experiment.
//!
//! Folders that have no trial in common are pooled: they add faults, rows or seeds to each other.
//! Otherwise they are compared, and the folder is one more axis.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use regraft_report::record::{Cell, CellKey, Experiment, Fault, Plan};

use super::provenance::joint_provenance;
use super::settings::{IGNORED, with_defaults};

const AXIS: &str = "folder";
/// Lists of faults and rows end in a count after so many.
const MOST_NAMED: usize = 4;

/// A folder's name, and what it holds.
pub(crate) type Part = (String, Experiment);

/// Also returns sentences that say how they were joined, and what differs between their plans.
pub(crate) fn combine(mut parts: Vec<Part>, must_compare: bool) -> (Experiment, Vec<String>) {
    let mut axes = Vec::new();
    for axis in parts.iter().flat_map(|(_, it)| &it.plan.axes) {
        axes.extend((!axes.contains(axis)).then(|| axis.clone()));
    }
    for (_, part) in &mut parts {
        // A setting that one matrix varies has a value in the other too.
        let fixed = Vec::from_iter(axes.iter().filter(|it| !part.plan.axes.contains(it)));
        add_axes(part, |cell| {
            let settings = if fixed.is_empty() {
                BTreeMap::new()
            } else {
                with_defaults(&cell.settings)
            };
            settings
                .into_iter()
                .filter(|(name, _)| fixed.contains(&name))
                .collect()
        });
    }
    let names = Vec::from_iter(parts.iter().map(|(name, _)| name.clone()));
    let compares = must_compare || overlap(&parts);
    let mut sentences = vec![match compares {
        true => format!("This report compares the folders {}.", names.join(", ")),
        false => format!(
            "This report pools the folders {}, which have no trial in common.",
            names.join(", ")
        ),
    }];
    sentences.extend(differences(&parts));
    if sentences.len() == 1 {
        sentences.push("Their plans are the same.".to_owned());
    }
    if compares {
        axes.push(AXIS.to_owned());
        for (name, part) in &mut parts {
            add_axes(part, |_| [(AXIS.to_owned(), name.clone())].into());
        }
    }
    let name = names.join(if compares { " against " } else { " with " });
    (join(parts, name, axes), sentences)
}

fn add_axes(experiment: &mut Experiment, axes: impl Fn(&Cell) -> BTreeMap<String, String>) {
    let mut added = HashMap::new();
    for cell in &mut experiment.plan.cells {
        let axes = axes(cell);
        added.insert(cell.key.clone(), axes.clone());
        cell.key.axes.extend(axes);
    }
    for trial in &mut experiment.trials {
        let axes = added.get(&trial.cell).cloned();
        trial.cell.axes.extend(axes.into_iter().flatten());
    }
}

/// Whether two folders plan the same trial, or give one cell different inputs.
fn overlap(parts: &[Part]) -> bool {
    let (mut trials, mut inputs) = (HashSet::new(), HashMap::new());
    parts.iter().any(|(_, Experiment { plan, .. })| {
        let faults: HashMap<_, _> = plan
            .faults
            .iter()
            .map(|it| (&it.id, &it.fingerprint))
            .collect();
        let differs = plan.cells.iter().any(|cell| {
            let own = (faults.get(&cell.key.fault).copied(), &cell.settings);
            let first = *inputs.entry(&cell.key).or_insert(own);
            first.0 != own.0 || first.1 != own.1 && with_defaults(first.1) != with_defaults(own.1)
        });
        differs || !plan.trials().all(|trial| trials.insert(trial))
    })
}

fn join(parts: Vec<Part>, name: String, axes: Vec<String>) -> Experiment {
    let mut plan = Plan {
        name,
        axes,
        faults: Vec::new(),
        cells: Vec::new(),
        seeds: Vec::from_iter(BTreeSet::from_iter(
            parts.iter().flat_map(|(_, it)| it.plan.seeds.clone()),
        )),
        published: Vec::new(),
        provenance: joint_provenance(parts.iter().map(|(_, it)| &it.plan)),
        own_seeds: BTreeMap::new(),
    };
    let (mut trials, mut faults) = (Vec::new(), HashMap::<String, usize>::new());
    for (_, part) in parts {
        for cell in &part.plan.cells {
            let seeds = plan.own_seeds.entry(cell.key.clone()).or_default();
            plan.cells.extend(seeds.is_empty().then(|| cell.clone()));
            seeds.extend(part.plan.seeds_of(cell));
        }
        for fault in part.plan.faults {
            match faults.get(&fault.id) {
                Some(&known) => agree(&mut plan.faults[known], fault),
                None => {
                    faults.insert(fault.id.clone(), plan.faults.len());
                    plan.faults.push(fault);
                }
            }
        }
        let new = part
            .plan
            .published
            .into_iter()
            .filter(|it| !plan.published.contains(it));
        plan.published.append(&mut new.collect());
        trials.extend(part.trials);
    }
    plan.cells.sort_by_key(|cell| faults.get(&cell.key.fault));
    let places: HashMap<_, _> = plan.trials().zip(0..).collect();
    trials.sort_by_cached_key(|it| places.get(&(&it.cell, it.seed)).copied());
    Experiment { plan, trials }
}

/// A folder that judged by less would seem to have failed the rest, so only what all can tell counts.
fn agree(known: &mut Fault, other: Fault) {
    known.has_held_out &= other.has_held_out;
    known.has_fix = known.has_fix.zip(other.has_fix).map(|(a, b)| a && b);
    known.excluded.extend(other.excluded);
}

fn differences(parts: &[Part]) -> Vec<String> {
    let mut sentences = Vec::new();
    let plans = Vec::from_iter(parts.iter().map(|(name, it)| (name.as_str(), &it.plan)));
    let faults = |plan: &Plan| BTreeSet::from_iter(plan.faults.iter().map(|it| it.id.clone()));
    let rows = |plan: &Plan| BTreeSet::from_iter(plan.cells.iter().map(|it| row_of(&it.key)));
    let seeds = |plan: &Plan| BTreeSet::from_iter(plan.seeds.iter().map(u64::to_string));
    for (noun, items) in [
        ("Faults", &faults as &dyn Fn(&Plan) -> BTreeSet<String>),
        ("Rows", &rows),
        ("Seeds", &seeds),
    ] {
        let sets = Vec::from_iter(plans.iter().map(|(_, plan)| items(plan)));
        for ((name, _), own) in plans.iter().zip(&sets) {
            let unshared = Vec::from_iter(
                own.iter()
                    .filter(|it| !sets.iter().all(|set| set.contains(*it))),
            );
            sentences.extend((!unshared.is_empty()).then(|| {
                format!(
                    "{noun} of {name} that another folder lacks: {}.",
                    some_of(unshared)
                )
            }));
        }
    }

    let mut fingerprints = HashMap::new();
    let all = plans.iter().flat_map(|(_, plan)| &plan.faults);
    let changed =
        all.filter(|it| *fingerprints.entry(&it.id).or_insert(&it.fingerprint) != &it.fingerprint);
    let changed = BTreeSet::from_iter(changed.map(|it| &it.id));
    if !changed.is_empty() {
        sentences.push(format!(
            "The files, tests, requirements or interpreter differ for {}.",
            some_of(changed)
        ));
    }

    // By what is described, the values that each folder has for it.
    let mut facts = BTreeMap::<String, Vec<BTreeSet<String>>>::new();
    let shared_faults = plans
        .iter()
        .map(|(_, plan)| faults(plan))
        .reduce(|a, b| &a & &b)
        .unwrap_or_default();
    let shared_rows = plans
        .iter()
        .map(|(_, plan)| rows(plan))
        .reduce(|a, b| &a & &b)
        .unwrap_or_default();
    for (index, (_, plan)) in plans.iter().enumerate() {
        let mut note = |what: String, value: &str| {
            facts
                .entry(what)
                .or_insert_with(|| vec![BTreeSet::new(); plans.len()])[index]
                .insert(value.to_owned());
        };
        let cells = plan
            .cells
            .iter()
            .filter(|it| shared_rows.is_empty() || shared_rows.contains(&row_of(&it.key)));
        // A folder of patches has another `technique` for each fault.
        let distinct = HashSet::<_>::from_iter(
            cells.map(|it| (&it.settings, shared_faults.contains(&it.key.fault))),
        );
        for (settings, is_shared) in distinct {
            for (name, value) in with_defaults(settings) {
                let is_telling = name != "technique"
                    || !shared_rows.is_empty() && (is_shared || !value.contains(" patches ("));
                if value != IGNORED
                    && is_telling
                    && !plans.iter().any(|it| it.1.axes.contains(&name))
                {
                    note(format!("`{name}`"), &value);
                }
            }
        }
        plan.provenance
            .iter()
            .for_each(|(label, value)| note(label.clone(), value));
        plan.faults
            .iter()
            .for_each(|it| note("Interpreter".to_owned(), &it.interpreter));
    }
    for (what, values) in facts
        .iter()
        .filter(|(_, it)| it.iter().any(|values| *values != it[0]))
    {
        let each = values
            .iter()
            .zip(&plans)
            .map(|(values, (name, _))| match values.is_empty() {
                true => format!("none in {name}"),
                false => format!("{} in {name}", some_of(values)),
            });
        sentences.push(format!(
            "{what} differs: {}.",
            Vec::from_iter(each).join("; ")
        ));
    }
    sentences
}

fn row_of(key: &CellKey) -> String {
    key.id()[key.fault.len() + 1..].to_owned()
}

fn some_of<'a>(names: impl IntoIterator<Item = &'a String>) -> String {
    let names = Vec::from_iter(names.into_iter().map(String::as_str));
    match names.split_at_checked(MOST_NAMED) {
        Some((first, rest)) if !rest.is_empty() => {
            format!("{} and {} more", first.join(", "), rest.len())
        }
        _ => names.join(", "),
    }
}
