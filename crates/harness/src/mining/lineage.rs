//! Follows the targets back through a history, in which their files may have moved.

use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use anyhow::Result;
use regraft_core::source::SourceFile;
use regraft_core::text::line_spans;
use regraft_subject::history::{Step, Version};

/// A target whose content one step changed.
pub(super) struct Touched {
    pub target: usize,
    /// Its paths.
    pub before: String,
    pub after: String,
}

/// The target of each path that one has had so far.
pub(super) struct Lineage(BTreeMap<String, usize>);

impl Lineage {
    pub(super) fn new(targets: &[SourceFile]) -> Self {
        Self(targets.iter().map(|it| it.path.clone()).zip(0..).collect())
    }

    /// Takes the steps from the newest to the oldest.
    pub(super) fn follow(&mut self, step: &Step) -> Result<Vec<Touched>> {
        let (mut touched, mut moved) = (Vec::new(), Vec::new());
        for (path, &target) in &self.0 {
            let Some(content) = step.after.files.get(path) else {
                continue;
            };
            let earlier = match step.before.files.contains_key(path) {
                true => path.clone(),
                false => match earlier_path(step, path)? {
                    Some(earlier) => earlier,
                    None => continue,
                },
            };
            if earlier != *path {
                moved.push((earlier.clone(), target));
            }
            if step.before.files[&earlier] != *content {
                touched.push(Touched {
                    target,
                    before: earlier,
                    after: path.clone(),
                });
            }
        }
        self.0.extend(moved);
        Ok(touched)
    }
}

/// Of the files that the step removed, the one that has most lines of `path`, if it has half.
fn earlier_path(step: &Step, path: &str) -> Result<Option<String>> {
    let lines = |file: SourceFile| {
        let lines = line_spans(&file.bytes).map(|it| file.bytes[it].trim_ascii().to_vec());
        HashSet::<_>::from_iter(lines)
    };
    let removed = step.before.files.keys().filter(|it| {
        !step.after.files.contains_key(*it)
            && Path::new(it).extension() == Path::new(path).extension()
            && !Version::is_among_tests(it)
    });
    let wanted = lines(step.after.read(path)?);
    let mut best = (wanted.len() / 2, None);
    for other in removed {
        let shared = lines(step.before.read(other)?)
            .intersection(&wanted)
            .count();
        if shared > best.0 {
            best = (shared, Some(other.clone()));
        }
    }
    Ok(best.1)
}
