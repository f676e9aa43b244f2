//! Tests that are each one run of a program: a driver with an id, or a program with an input file.

use std::collections::BTreeSet;
use std::path::PathBuf;

use regraft_core::text::{line_spans, lossy_text};
use regraft_core::{Error, Result};

use crate::project::Tests;

/// The most tests of these kinds.
pub(crate) const MOST_CASES: usize = 100_000;
/// Of an output that is wrong, so many characters are shown.
const SHOWN: usize = 60;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TestCase {
    pub id: String,
    /// The program and its arguments.
    pub words: Vec<String>,
    /// Its standard input, and the output that it must give, by their paths from the root.
    pub files: Option<[PathBuf; 2]>,
}

impl Tests {
    /// None for the other kinds of test. `files` are the project's, by their paths from its root.
    #[doc(hidden)]
    pub fn cases(&self, files: impl FnOnce() -> Vec<PathBuf>) -> Result<Option<Vec<TestCase>>> {
        Ok(Some(match self {
            Self::Driver { command, ids } => Vec::from_iter(ids.iter().map(|id| TestCase {
                id: id.clone(),
                words: [command, std::slice::from_ref(id)].concat(),
                files: None,
            })),
            Self::Files {
                command,
                inputs,
                outputs,
                skip,
            } => {
                let ids = paired([inputs, outputs], skip, &files())?;
                Vec::from_iter(ids.into_iter().map(|id| TestCase {
                    words: command.clone(),
                    files: Some([inputs, outputs].map(|it| it.replacen('*', &id, 1).into())),
                    id,
                }))
            }
            _ => return Ok(None),
        }))
    }
}

/// What the `*` stands for in both patterns, with numbers in their order.
fn paired(patterns: [&String; 2], skip: &[String], files: &[PathBuf]) -> Result<Vec<String>> {
    let id = |path: &PathBuf, pattern: &str| {
        let (head, tail) = pattern.split_once('*')?;
        let id = path.to_str()?.strip_prefix(head)?.strip_suffix(tail)?;
        (!id.is_empty() && !id.contains('/')).then(|| id.to_owned())
    };
    let [inputs, outputs] = [0, 1].map(|side| {
        // One pattern may take in the other's files, as `*` does those of `*.out`.
        let is_narrower = patterns[1 - side].len() > patterns[side].len();
        let own = files
            .iter()
            .filter(|it| !is_narrower || id(it, patterns[1 - side]).is_none());
        BTreeSet::from_iter(
            own.filter_map(|it| id(it, patterns[side]))
                .filter(|it| !skip.contains(it)),
        )
    });
    let refuse = |why: String| Err(Error::Input(why));
    if inputs.is_empty() || inputs.len() > MOST_CASES {
        let (pattern, count) = (patterns[0], inputs.len());
        return refuse(format!(
            "`{pattern}` matches {count} files of the project; `inputs` must match from 1 to {MOST_CASES}"
        ));
    }
    if let Some(id) = inputs.symmetric_difference(&outputs).next() {
        let side = usize::from(outputs.contains(id));
        let [present, absent] = [side, 1 - side].map(|it| patterns[it].replacen('*', id, 1));
        return refuse(format!(
            "{present} has no {absent}; add that file, or list `{id}` under `skip`"
        ));
    }
    let mut ids = Vec::from_iter(inputs);
    ids.sort_by_cached_key(|id| (id.replace(|it: char| it.is_ascii_digit(), ""), id.len()));
    Ok(ids)
}

/// How an output differs from the expected one, if it does by more than blanks at the ends of its
/// lines and of the whole.
pub fn output_mismatch(output: &[u8], expected: &[u8]) -> Option<String> {
    fn lines(text: &[u8]) -> impl Iterator<Item = Option<&[u8]>> {
        let text = text.trim_ascii_end();
        line_spans(text)
            .map(move |it| Some(text[it].trim_ascii_end()))
            .chain([None])
    }
    let mut pairs = lines(output).zip(lines(expected)).zip(1..);
    let ((found, wanted), number) = pairs.find(|((found, wanted), _)| found != wanted)?;
    let [found, wanted] = [found, wanted].map(|it| {
        it.map_or("nothing".into(), |it| {
            format!("`{:.SHOWN$}`", lossy_text(it))
        })
    });
    Some(format!(
        "wrong output: line {number} has {found}, and should have {wanted}"
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_blanks_at_the_ends_may_differ() {
        assert_eq!(
            output_mismatch(b"1 \n2", b"\xef\xbb\xbf1\r\n2\r\n\r\n"),
            None
        );
        let mismatch = output_mismatch(b"1\n", b"1\n 2\n").unwrap();
        assert_eq!(
            mismatch,
            "wrong output: line 2 has nothing, and should have ` 2`"
        );
        assert!(output_mismatch(b"1\n\n2\n", b"1\n2\n").is_some());
    }

    #[test]
    fn files_are_paired_in_the_order_of_their_numbers() {
        let pair = |files: &[&str]| {
            let files = Vec::from_iter(files.iter().map(PathBuf::from));
            paired([&"t/*".into(), &"t/*.out".into()], &["3".into()], &files)
        };
        let files = ["t/10", "t/10.out", "t/9", "t/9.out", "t/3", "u/1"];
        assert_eq!(pair(&files).unwrap(), ["9", "10"]);
        assert!(
            pair(&files[1..])
                .unwrap_err()
                .to_string()
                .starts_with("t/10.out has no t/10;")
        );
    }
}
