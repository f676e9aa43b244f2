//! Weights of lines in a CSV file.

use std::collections::BTreeMap;
use std::path::Path;

use regraft_core::coverage::Location;
use regraft_core::{Error, Result};
use serde::Serialize;

use super::targets::Targets;
use crate::csv_file::CsvFile;
use crate::results::MOST_FILE_BYTES;

/// The names that each column may have.
const COLUMNS: [&[&str]; 3] = [&["file"], &["line"], &["weight", "score"]];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Row {
    file: String,
    line: u32,
    weight: f64,
    /// The row's own line in the CSV file.
    #[serde(skip)]
    position: u64,
}

pub(super) fn read(path: &Path) -> Result<Vec<Row>> {
    let table = CsvFile::read(path, MOST_FILE_BYTES, &COLUMNS)?;
    let mut rows = Vec::new();
    for (position, [file, line, weight]) in table.rows(COLUMNS)? {
        let refuse = |why: &str| Error::at_line(path, position, why);
        let line = (table
            .number(line)
            .filter(|it| *it >= 1.0 && it.fract() == 0.0))
        .ok_or_else(|| refuse(&format!("the line is `{line:.40}`; count lines from 1")))?;
        let weight = table.number(weight).filter(|it| *it >= 0.0).ok_or_else(|| {
            refuse(&format!(
                "the weight is `{weight:.40}`; write a number such as 0.5, and not a negative one"
            ))
        })?;
        rows.push(Row {
            file: file.to_owned(),
            line: line as u32,
            weight,
            position,
        });
    }
    match rows.iter().any(|row| row.weight > 0.0) {
        true => Ok(rows),
        false => Err(Error::at_line(
            path,
            1,
            "no line has a positive weight; add one",
        )),
    }
}

/// The lines that have a positive weight. Rows about the project's other files are passed over.
pub fn locate(path: &Path, rows: &[Row], targets: &Targets) -> Result<Vec<(Location, f64)>> {
    let (mut weights, mut files) = (BTreeMap::new(), BTreeMap::new());
    for row in rows {
        let refuse = |why: &str| Error::at_line(path, row.position, why);
        let file = *files
            .entry(&row.file)
            .or_insert_with(|| targets.find(&row.file));
        let Some(file) = file else {
            if targets.in_project(&row.file).is_some() {
                continue;
            }
            let file = &row.file;
            return Err(refuse(&format!(
                "the project has no file `{file:.200}`; give its path from the project's root"
            )));
        };
        let location = targets.locate(file, row.line).map_err(|why| refuse(&why))?;
        if weights
            .insert(location, row.weight)
            .is_some_and(|it| it != row.weight)
        {
            return Err(refuse("this line already has another weight; keep one row"));
        }
    }
    weights.retain(|_, weight| *weight > 0.0);
    match weights.is_empty() {
        true => Err(Error::at_line(
            path,
            1,
            "no line of a target has a positive weight",
        )),
        false => Ok(Vec::from_iter(weights)),
    }
}
