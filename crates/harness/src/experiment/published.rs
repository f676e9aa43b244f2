//! Reads other people's results from CSV.

use std::collections::HashMap;
use std::io::Read;
use std::path::Path;

use crate::Error;
use crate::record::Published;

const REQUIRED: [&str; 4] = ["fault", "level", "runs", "successes"];
const OPTIONAL: [&str; 4] = ["valid_percent", "evaluations", "seconds", "plausible"];
const MAX_BYTES: u64 = 16 << 20;
const MAX_RUNS: u64 = 1_000_000;

/// Reads a CSV file of published results, with a row for each fault and level.
///
/// Its columns are `fault`, `level`, `runs` and `successes`, and optionally `valid_percent`,
/// `evaluations`, `seconds` and `plausible`. The level `ast` is read as `statement`.
pub fn read_published(path: &Path) -> Result<Vec<Published>, Error> {
    let mut bytes = Vec::new();
    fs_err::File::open(path)?
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)?;
    parse(&bytes).map_err(|(line, problem)| Error::Published {
        path: path.to_owned(),
        line,
        problem,
    })
}

/// An error is a line number and a problem.
fn parse(bytes: &[u8]) -> Result<Vec<Published>, (u64, String)> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err((
            1,
            format!(
                "the file is over {} MiB; keep one row for each fault and level",
                MAX_BYTES >> 20
            ),
        ));
    }
    // The CSV reader miscounts lines that end in CRLF, and empty ones.
    let line_at = |offset: usize| {
        let blank = bytes[offset..]
            .iter()
            .take_while(|byte| b"\r\n".contains(byte))
            .count();
        bytes[..offset + blank]
            .iter()
            .filter(|&&byte| byte == b'\n')
            .count() as u64
            + 1
    };
    let mut reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .trim(csv::Trim::All)
        .from_reader(bytes);
    let mut record = csv::StringRecord::new();
    let mut header = None;
    let mut rows = Vec::new();
    let mut offsets = HashMap::new();
    loop {
        let offset = reader.position().byte() as usize;
        let located = |problem: String| (line_at(offset), problem);
        if !reader
            .read_record(&mut record)
            .map_err(|_| located("this is not UTF-8; save the file as CSV in UTF-8".into()))?
        {
            break;
        }
        if record.iter().all(str::is_empty) {
            continue;
        }
        let Some(header) = &header else {
            header = Some(read_header(&record).map_err(located)?);
            continue;
        };
        let row = read_row(header, &record).map_err(located)?;
        if let Some(first) = offsets.insert((row.fault.clone(), row.level.clone()), offset) {
            let Published { fault, level, .. } = row;
            return Err(located(format!(
                "{fault} at {level} level is also on line {}; remove one",
                line_at(first)
            )));
        }
        rows.push(row);
    }
    if rows.is_empty() {
        return Err((
            1,
            format!(
                "there are no results; write the header `{}` and rows under it",
                REQUIRED.join(",")
            ),
        ));
    }
    Ok(rows)
}

fn read_header(record: &csv::StringRecord) -> Result<Vec<String>, String> {
    let names: Vec<String> = record
        .iter()
        .map(|name| name.to_lowercase().replace([' ', '-'], "_"))
        .collect();
    let expected = format!(
        "the first row must name the columns {}, and may name {}, separated by commas",
        REQUIRED.join(", "),
        OPTIONAL.join(", ")
    );
    for (index, name) in names
        .iter()
        .enumerate()
        .filter(|(_, name)| !name.is_empty())
    {
        if !REQUIRED.contains(&name.as_str()) && !OPTIONAL.contains(&name.as_str()) {
            return Err(format!(
                "unknown column {}; {expected}",
                quoted(&record[index])
            ));
        }
        if names[..index].contains(name) {
            return Err(format!("the column `{name}` appears twice; remove one"));
        }
    }
    match REQUIRED
        .iter()
        .find(|&&required| !names.iter().any(|name| name == required))
    {
        Some(missing) => Err(format!("no column `{missing}`; {expected}")),
        None => Ok(names),
    }
}

fn read_row(header: &[String], record: &csv::StringRecord) -> Result<Published, String> {
    let mut values = HashMap::new();
    for (index, value) in record
        .iter()
        .enumerate()
        .filter(|(_, value)| !value.is_empty())
    {
        let name = header
            .get(index)
            .filter(|name| !name.is_empty())
            .ok_or_else(|| {
                format!(
                    "{} is under no column; remove it, or any comma inside a number",
                    quoted(value)
                )
            })?;
        // Printed tables mark a missing value in these ways.
        if !["-", "–", "—", "na", "n/a"].contains(&value.to_lowercase().as_str()) {
            values.insert(name.as_str(), value);
        }
    }
    let missing =
        |name: &str| format!("`{name}` is empty; every row needs {}", REQUIRED.join(", "));
    let text = |name: &str| values.get(name).copied().ok_or_else(|| missing(name));
    let number = |name: &str, most: f64, whole: bool| {
        let read = |&value: &&str| {
            let digits = if name == "valid_percent" {
                value.trim_end_matches(['%', ' '])
            } else {
                value
            };
            let fits =
                |number: &f64| (0.0..=most).contains(number) && (!whole || number.fract() == 0.0);
            digits.parse().ok().filter(fits).ok_or_else(|| {
                let kind = if whole {
                    "a whole number"
                } else {
                    "a number such as 12.5,"
                };
                format!(
                    "`{name}` is {}; write {kind} from 0 to {most}, with no other marks",
                    quoted(value)
                )
            })
        };
        values.get(name).map(read).transpose()
    };
    let count = |name, most: u64| {
        Ok::<_, String>(number(name, most as f64, true)?.map(|count| count as u64))
    };
    let fault = text("fault")?.to_owned();
    let level = match text("level")?.to_lowercase().as_str() {
        "ast" => "statement".to_owned(),
        level @ ("line" | "statement" | "expression") => level.to_owned(),
        other => {
            return Err(format!(
                "unknown level {}; write line, statement or expression",
                quoted(other)
            ));
        }
    };
    let runs = count("runs", MAX_RUNS)?.ok_or_else(|| missing("runs"))?;
    Ok(Published {
        fault,
        level,
        runs,
        successes: count("successes", runs)?.ok_or_else(|| missing("successes"))?,
        valid_percent: number("valid_percent", 100.0, false)?,
        evaluations: number("evaluations", 1e12, false)?,
        seconds: number("seconds", 1e12, false)?,
        plausible: count("plausible", MAX_RUNS)?,
    })
}

/// Enough of the user's text to find it by.
fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(60).collect::<String>())
}
