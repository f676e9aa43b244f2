//! Weights of lines in a CSV file.

use std::collections::BTreeMap;
use std::path::Path;

use csv::{ReaderBuilder, Trim};
use serde::Serialize;

use super::targets::Targets;
use crate::coverage::Location;
use crate::results::number;
use crate::{Error, Result};

/// The names that each column may have.
const COLUMNS: [&[&str]; 3] = [&["file"], &["line"], &["weight", "score"]];

#[derive(Clone, Debug, PartialEq, Serialize)]
pub(crate) struct Row {
    file: String,
    line: u32,
    weight: f64,
    /// The row's own line in the CSV file.
    #[serde(skip)]
    position: u64,
}

fn error(path: &Path, position: u64, why: &str) -> Error {
    Error::Input(format!("{}:{position}: {why}", path.display()))
}

pub(super) fn read(path: &Path, bytes: &[u8]) -> Result<Vec<Row>> {
    let text = str::from_utf8(bytes)
        .map_err(|_| error(path, 1, "it is not UTF-8 text; save it as UTF-8"))?;
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(Trim::All);
    // No column's name holds a delimiter, so the first one in the file is the file's.
    let delimiter = text.bytes().find(|byte| b",;\t".contains(byte));
    reader.delimiter(delimiter.unwrap_or(b','));
    let (mut header, mut rows) = (None, Vec::new());
    for record in reader.from_reader(text.as_bytes()).into_records() {
        let record = record.map_err(|why| error(path, 1, &why.to_string()))?;
        let position = record.position().map_or(1, csv::Position::line);
        let refuse = |why: &str| error(path, position, why);
        if record.iter().all(str::is_empty) {
            continue;
        }
        let Some((columns, width)) = header else {
            let find = |names: &[&str]| {
                record
                    .iter()
                    .position(|it| names.contains(&&*it.to_lowercase()))
            };
            let [Some(file), Some(line), Some(weight)] = COLUMNS.map(find) else {
                return Err(refuse(
                    "the first row must name the columns `file,line,weight`",
                ));
            };
            header = Some(([file, line, weight], record.len()));
            continue;
        };
        if record.iter().skip(width).any(|field| !field.is_empty()) {
            return Err(refuse(
                "the row has more fields than the first; write decimals with a point",
            ));
        }
        let [file, line, weight] = columns.map(|column| record.get(column).unwrap_or_default());
        let line = (number(line).filter(|it| *it >= 1.0 && it.fract() == 0.0))
            .ok_or_else(|| refuse(&format!("the line is `{line:.40}`; count lines from 1")))?;
        let weight = number(weight).filter(|it| *it >= 0.0).ok_or_else(|| {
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
        false => Err(error(path, 1, "no line has a positive weight; add one")),
    }
}

/// The lines that have a positive weight. Rows about the project's other files are passed over.
pub(crate) fn locate(path: &Path, rows: &[Row], targets: &Targets) -> Result<Vec<(Location, f64)>> {
    let (mut weights, mut files) = (BTreeMap::new(), BTreeMap::new());
    for row in rows {
        let refuse = |why: &str| error(path, row.position, why);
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
        true => Err(error(path, 1, "no line of a target has a positive weight")),
        false => Ok(Vec::from_iter(weights)),
    }
}
