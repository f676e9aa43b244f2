//! What a reader needs to know about where results came from.

use std::collections::{BTreeMap, BTreeSet};

use regraft_engine::{Lever, Levers, Machine};
use regraft_report::record::Plan;

pub(crate) fn provenance(machine: &Machine) -> BTreeMap<String, String> {
    let levers = machine.levers();
    let off = Lever::ALL.iter().filter(|&&lever| !levers.has(lever));
    let engine = match levers {
        Levers::PLAIN => "plain".to_owned(),
        Levers::FAST => "fast".to_owned(),
        _ => format!(
            "fast, without {}",
            Vec::from_iter(off.map(Lever::to_string)).join(", ")
        ),
    };
    let gaps = machine.containment_gaps();
    let containment = match gaps.is_empty() {
        true => "full".to_owned(),
        false => format!("partial: a candidate could {}", gaps.join(", or ")),
    };
    let lines = [
        ("Regraft", Some(env!("CARGO_PKG_VERSION").to_owned())),
        ("Engine", Some(engine)),
        ("Jobs", Some(machine.jobs().to_string())),
        ("Containment", Some(containment)),
        (
            "System",
            Some([std::env::consts::OS, std::env::consts::ARCH].join(" ")),
        ),
        ("Cores", Some(Machine::all_processors().to_string())),
        ("Processor", kernel_says("/proc/cpuinfo", "model name")),
        ("Memory", kernel_says("/proc/meminfo", "MemTotal")),
    ];
    (lines
        .into_iter()
        .filter_map(|(label, value)| Some((label.to_owned(), value?))))
    .collect()
}

fn kernel_says(file: &str, field: &str) -> Option<String> {
    let text = std::fs::read_to_string(file).ok()?;
    let line = text.lines().find(|line| line.starts_with(field))?;
    Some(line.split_once(':')?.1.trim().to_owned())
}

/// Every value that the plans have for each label.
pub(super) fn joint_provenance<'a>(
    plans: impl Iterator<Item = &'a Plan>,
) -> BTreeMap<String, String> {
    const SEPARATOR: &str = "; ";
    let mut joint = BTreeMap::<&String, BTreeSet<&str>>::new();
    for (label, values) in plans.flat_map(|plan| &plan.provenance) {
        joint
            .entry(label)
            .or_default()
            .extend(values.split(SEPARATOR));
    }
    let joined = |values| Vec::from_iter(values).join(SEPARATOR);
    BTreeMap::from_iter((joint.into_iter()).map(|(label, values)| (label.clone(), joined(values))))
}
