//! Chooses the small fixes in a repository's history.

use std::collections::HashSet;
use std::path::Path;

use anyhow::Result;
use regraft_core::diff::hunks;
use regraft_core::text::words;

use crate::corpus::Fix;
use crate::difference::Difference;
use crate::git::{self, Change, Commit, Contents};

const FIX: &str =
    r"\b(fix|bug|crash|wrong|incorrect|regression|handle|prevent|avoid|broken|correct)";
/// Words of a subject that say that no behaviour changes.
const COSMETIC: &str = "typo typos spelling doc docs docstring docstrings documentation comment \
    comments lint linter linting flake flake8 pyflakes pep8 pylint ruff mypy typing annotation \
    annotations hint hints style whitespace indentation wording grammar refactor cleanup revert merge";
/// Folders whose code is not the project's product, or is another project's.
const ASIDE: &str = "doc docs example examples benchmark benchmarks scripts tools vendor _vendor \
    vendored extern external externals packages thirdparty third_party contrib";
/// The most lines of code that a fix may add, and the most that it may remove.
const MOST_LINES: usize = 5;
const MOST_BYTES: usize = 200_000;
const MOST_TEST_BYTES: usize = 4000;

/// The newest `count`.
pub(crate) fn fixes(repository: &Path, count: usize) -> Result<Vec<Fix>> {
    let (mut contents, mut seen) = (Contents::of(repository)?, HashSet::new());
    let mut fixes = Vec::new();
    for commit in git::commits(repository, FIX)? {
        if fixes.len() == count {
            break;
        }
        if let Some(mut fix) = fix(&commit, &mut contents)?
            // A fix that was made on several branches counts once.
            && seen.insert(changed_lines(&fix.old, &fix.new).map(|lines| lines.concat()))
        {
            fix.tests = added_to_tests(&commit, &mut contents)?;
            fixes.push(fix);
        }
    }
    Ok(fixes)
}

fn fix(commit: &Commit, contents: &mut Contents) -> Result<Option<Fix>> {
    let is_cosmetic = words(&commit.subject.to_lowercase()).any(|it| lists(COSMETIC, it));
    let sources = Vec::from_iter(python(commit).filter(|it| !is_test(it)));
    let (&[change], false) = (&sources[..], is_cosmetic) else {
        return Ok(None);
    };
    if change.path == "setup.py" || change.path.split('/').any(|it| lists(ASIDE, it)) {
        return Ok(None);
    }
    let Some((old, new)) = contents.text(&change.old)?.zip(contents.text(&change.new)?) else {
        return Ok(None);
    };
    let is_small = old.len() <= MOST_BYTES
        && (changed_lines(&old, &new).iter()).all(|lines| lines.len() <= MOST_LINES);
    let fix = Fix {
        commit: commit.hash.clone(),
        path: change.path.clone(),
        old,
        new,
        tests: String::new(),
    };
    Ok((is_small && Difference::of(&fix).is_some()).then_some(fix))
}

fn added_to_tests(commit: &Commit, contents: &mut Contents) -> Result<String> {
    let mut added = String::new();
    for change in python(commit).filter(|it| is_test(it)) {
        let old = contents.text(&change.old)?.unwrap_or_default();
        let new = contents.text(&change.new)?.unwrap_or_default();
        let [_, lines] = changed_lines(&old, &new);
        for line in lines {
            if added.len() + line.len() < MOST_TEST_BYTES {
                added.extend([line, "\n"]);
            }
        }
    }
    Ok(added)
}

/// The lines of code that are removed, and those that are added.
fn changed_lines<'a>(old: &'a str, new: &'a str) -> [Vec<&'a str>; 2] {
    let is_code = |line: &&str| !matches!(line.trim_start().bytes().next(), None | Some(b'#'));
    let [old, new] = [old, new].map(|it| Vec::from_iter(it.lines().filter(is_code)));
    let (mut removed, mut added) = (Vec::new(), Vec::new());
    for hunk in hunks(&old, &new) {
        removed.extend(&old[hunk.old]);
        added.extend(&new[hunk.new]);
    }
    [removed, added]
}

fn python(commit: &Commit) -> impl Iterator<Item = &Change> {
    commit.changes.iter().filter(|it| it.path.ends_with(".py"))
}

fn is_test(change: &Change) -> bool {
    let mut parts = change.path.split(['/', '_', '.']);
    parts.any(|it| lists("test tests testing unittests conftest t", it))
}

fn lists(names: &str, name: &str) -> bool {
    names.split(' ').any(|it| it == name)
}
