//! Other people's collections of bugs, read from the user's disk as drafts of faults.
//!
//! Nothing is fetched or run here. An entry that cannot be read is still a [`Bug`], with the cause.

pub mod bugsinpy;
pub mod c_programs;
mod draft;
pub mod folders;
pub mod humanevalfix;
mod python_tests;
pub mod quixbugs;

use glob::{MatchOptions, Pattern};
use regraft_core::{Error, Result};

pub use self::draft::Draft;
use crate::yaml::nearest;

/// One entry of a collection.
#[derive(Debug)]
pub struct Bug {
    pub project: String,
    /// Unique in its project.
    pub name: String,
    pub draft: Result<Draft>,
}

impl Bug {
    /// That of its fault.
    pub fn id(&self) -> String {
        format!("{}/{}", self.project, self.name).replace(char::is_control, " ")
    }

    /// Whether `pattern`, which may be a glob, names it or its project.
    fn is_named(&self, pattern: &str) -> bool {
        let pattern = pattern.trim().trim_end_matches('/');
        let options = MatchOptions {
            case_sensitive: false,
            ..MatchOptions::new()
        };
        let glob = Pattern::new(pattern);
        let matches = |name: &str| {
            name == pattern || glob.as_ref().is_ok_and(|it| it.matches_with(name, options))
        };
        matches(&self.project) || matches(&self.name) || matches(&self.id())
    }
}

/// For each bug, whether one of the `patterns` names it. With no pattern, all are chosen.
pub fn choose(bugs: &[Bug], patterns: &[String]) -> Result<Vec<bool>> {
    if let Some(stray) = patterns
        .iter()
        .find(|it| !bugs.iter().any(|bug| bug.is_named(it)))
    {
        let names = bugs
            .iter()
            .flat_map(|it| [it.id(), it.project.clone(), it.name.clone()]);
        let names = Vec::from_iter(names);
        let names = Vec::from_iter(names.iter().map(String::as_str));
        let example = nearest(stray, &names).or(names.first().copied());
        return Err(Error::Input(format!(
            "the collection has no project or bug `{stray}`; name one such as `{}`",
            example.unwrap_or_default()
        )));
    }
    let is_chosen = |bug: &Bug| patterns.is_empty() || patterns.iter().any(|it| bug.is_named(it));
    Ok(bugs.iter().map(is_chosen).collect())
}
