//! PyGGI's result line.

use std::collections::BTreeMap;

use super::values::number;
use super::{ResultParser, Results, TestRun, count};

const MARK: &str = "[PYGGI_RESULT]";

/// Reads the line `[PYGGI_RESULT] {runtime: 7,pass_all: true}`, which may have any keys.
///
/// `failed` counts the failing tests, and `pass_all` says whether there are none. The exit code
/// decides only if the line has neither. Every number in it is a value.
#[derive(Clone, Copy, Debug)]
pub struct Pyggi;

impl ResultParser for Pyggi {
    fn parse(&self, run: &TestRun) -> Result<Results, String> {
        let text = run.text();
        let (mut failed, mut values) = (None, BTreeMap::new());
        for after_mark in text.split(MARK).skip(1) {
            let Some(fields) = fields(after_mark) else {
                continue;
            };
            // PyGGI reads only the first line, but a later failure must not be overlooked.
            failed = failed.max(Some(failures(&fields, run.exit_code)?));
            for (key, value) in fields {
                if let Some(value) = number(value) {
                    values.entry(key.to_owned()).or_insert(value);
                }
            }
        }
        let failed = failed.ok_or(format!("it prints no line `{MARK} {{…}}`"))?;
        let results = Results {
            values,
            ..Results::counted(failed)
        };
        Ok(results.with_printed_values(run))
    }

    fn identity(&self) -> Option<String> {
        Some("pyggi".into())
    }
}

/// The keys and values between the braces, without any quotes. None if the line is cut short.
fn fields(after_mark: &str) -> Option<Vec<(&str, &str)>> {
    let line = after_mark.trim_start().lines().next()?;
    let (inside, _) = line.strip_prefix('{')?.split_once('}')?;
    let pairs = inside.split(',').filter_map(|field| field.split_once(':'));
    let fields =
        pairs.map(|(key, value)| [key, value].map(|it| it.trim().trim_matches(['"', '\''])));
    Some(fields.map(|[key, value]| (key, value)).collect())
}

fn failures(fields: &[(&str, &str)], exit_code: i32) -> Result<usize, String> {
    let mut failed = None;
    for (key, value) in fields {
        let stated = match (key.to_lowercase().as_str(), value.to_lowercase().as_str()) {
            ("failed", "false") | ("pass_all", "true" | "1") => 0,
            ("failed", "true") | ("pass_all", "false" | "0") => 1,
            ("failed", _) => count(key, value)?,
            ("pass_all", _) => return Err(format!("`{key}` is `{value:.40}`, not true or false")),
            _ => continue,
        };
        failed = failed.max(Some(stated));
    }
    Ok(failed.unwrap_or(usize::from(exit_code != 0)))
}
