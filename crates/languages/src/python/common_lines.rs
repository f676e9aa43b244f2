//! The lines that a variant has in common with the original, by which their coverage is compared.

use std::collections::{BTreeMap, HashMap};

use regraft_core::coverage::{LineSet, Location};
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_core::text::Lines;

#[derive(Clone, Copy)]
pub enum Version {
    Original,
    Variant,
}

/// For each changed file and each version, the number in the original of each line that both have.
pub struct CommonLines(BTreeMap<usize, [HashMap<u32, u32>; 2]>);

impl CommonLines {
    pub fn new(targets: &[SourceFile], variant: &Variant) -> Self {
        let changed = variant.changed().iter();
        let files = changed.map(|(file, new)| (*file, matched_lines(&targets[*file].bytes, new)));
        Self(files.collect())
    }

    /// Those of one version's lines that both have, by their numbers in the original.
    pub fn common(&self, lines: &LineSet, version: Version) -> LineSet {
        let lines = lines.iter().filter_map(|Location { file, line }| {
            let line = match self.0.get(&file) {
                Some(matched) => *matched[version as usize].get(&line)?,
                None => line,
            };
            Some(Location { file, line })
        });
        lines.collect()
    }
}

/// Lines are matched by their text, so that those which were moved or indented still are.
fn matched_lines(old: &[u8], new: &[u8]) -> [HashMap<u32, u32>; 2] {
    let mut numbers: HashMap<&[u8], [Vec<u32>; 2]> = HashMap::new();
    for (version, bytes) in [old, new].into_iter().enumerate() {
        for (line, span) in (1..).zip(Lines::new(bytes).spans()) {
            numbers.entry(bytes[span.clone()].trim_ascii()).or_default()[version].push(line);
        }
    }
    let mut matched = [HashMap::new(), HashMap::new()];
    for [old, new] in numbers
        .into_values()
        .filter(|it| it[0].len() == it[1].len())
    {
        matched[0].extend(old.iter().map(|&line| (line, line)));
        matched[1].extend(new.into_iter().zip(old));
    }
    matched
}
