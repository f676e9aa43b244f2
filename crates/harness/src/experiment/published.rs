//! Reads other people's results from CSV.

use std::collections::HashMap;
use std::path::Path;

use regraft_core::Result;
use regraft_core::source::Level;
use regraft_report::record::Published;
use regraft_subject::csv_file::CsvFile;

const COLUMNS: [&[&str]; 8] = [
    &["fault"],
    &["level"],
    &["runs"],
    &["successes"],
    &["valid_percent"],
    &["evaluations"],
    &["seconds"],
    &["plausible"],
];
const REQUIRED: usize = 4;
const MAX_BYTES: u64 = 16 << 20;
const MAX_RUNS: u64 = 1_000_000;
const MAX_MEAN: f64 = 1e12;
/// How printed tables mark a missing value.
const MISSING: [&str; 6] = ["", "-", "–", "—", "na", "n/a"];

/// Reads a row for each fault and level.
pub(crate) fn read_published(path: &Path) -> Result<Vec<Published>> {
    let file = CsvFile::read(path, MAX_BYTES, &COLUMNS[..REQUIRED])?;
    let (mut rows, mut lines) = (Vec::new(), HashMap::new());
    for (line, fields) in file.rows(COLUMNS)? {
        let row = read_row(&file, fields).map_err(|why| file.error(line, &why))?;
        if let Some(first) = lines.insert((row.fault.clone(), row.level.clone()), line) {
            let Published { fault, level, .. } = row;
            let why = format!("{fault} at {level} level is also on line {first}; remove one");
            return Err(file.error(line, &why));
        }
        rows.push(row);
    }
    if rows.is_empty() {
        return Err(file.error(1, "there are no results; write rows under the header"));
    }
    // One of them may be an optional column that is misspelt.
    let known = COLUMNS.concat();
    let others = file.names().iter().map(String::as_str);
    let others = Vec::from_iter(others.filter(|name| !name.is_empty() && !known.contains(name)));
    if !others.is_empty() {
        let (path, known) = (path.display(), known.join(", "));
        tracing::info!("{path}: passing over the columns {others:?}, and reading only {known}");
    }
    Ok(rows)
}

fn read_row(file: &CsvFile, fields: [&str; 8]) -> Result<Published, String> {
    let field = |name: &str| {
        let mut named = COLUMNS.iter().zip(fields);
        let value = named.find(|(names, _)| names[0] == name)?.1;
        (!MISSING.contains(&value.to_lowercase().as_str())).then_some(value)
    };
    let missing = |name: &str| {
        let required = COLUMNS[..REQUIRED].concat().join(", ");
        format!("`{name}` is empty; every row needs {required}")
    };
    let number = |name: &str, most: f64, whole: bool| {
        let read = |value: &str| {
            let digits = match name {
                "valid_percent" => value.trim_end_matches(['%', ' ']),
                _ => value,
            };
            let fits = |it: &f64| (0.0..=most).contains(it) && (!whole || it.fract() == 0.0);
            file.number(digits).filter(fits).ok_or_else(|| {
                let kind = match whole {
                    true => "a whole number",
                    false => "a number such as 12.5,",
                };
                format!(
                    "`{name}` is `{value:.60}`; write {kind} from 0 to {most}, with no other marks"
                )
            })
        };
        field(name).map(read).transpose()
    };
    let count = |name, most: u64| {
        Ok::<_, String>(number(name, most as f64, true)?.map(|count| count as u64))
    };
    let fault = field("fault").ok_or_else(|| missing("fault"))?;
    let level = field("level").ok_or_else(|| missing("level"))?;
    let level: Level = level
        .parse()
        .map_err(|_| format!("unknown level `{level:.60}`; write line, statement or expression"))?;
    let runs = count("runs", MAX_RUNS)?.ok_or_else(|| missing("runs"))?;
    Ok(Published {
        fault: fault.to_owned(),
        level: level.to_string(),
        runs,
        successes: count("successes", runs)?.ok_or_else(|| missing("successes"))?,
        valid_percent: number("valid_percent", 100.0, false)?,
        evaluations: number("evaluations", MAX_MEAN, false)?,
        seconds: number("seconds", MAX_MEAN, false)?,
        plausible: count("plausible", MAX_RUNS)?,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEADER: &str = "fault,level,runs,successes";

    fn read(text: impl AsRef<[u8]>) -> Result<Vec<Published>, String> {
        let file = tempfile::Builder::new().suffix(".csv").tempfile().unwrap();
        fs_err::write(&file, text).unwrap();
        read_published(file.path()).map_err(|error| error.to_string())
    }

    #[test]
    fn a_file_from_a_spreadsheet_reads_as_a_clean_one() {
        let clean = format!("{HEADER},valid_percent,seconds\nsh/a,statement,20,9,93.29,\n");
        let clean = read(clean).unwrap();
        assert_eq!(
            (clean[0].successes, clean[0].valid_percent, clean[0].seconds),
            (9, Some(93.29), None)
        );
        for saved in [
            "\u{feff}Level, Fault ,RUNS,Successes,Valid percent,Seconds,\r\n,,,\r\n\r\nAST,\"sh/a\",20.0,9,93.29%,-,\r\n",
            "Table 5, in part\nnote, if any;fault;level;runs;successes;valid_percent\na, b;sh/a;ast;20;9;93,29\n",
            "\tfault\tlevel\truns\tsuccesses\ttool\tvalid_percent\n0\tsh/a\tast\t20\t9\tx\t93.29",
        ] {
            assert_eq!(read(saved).unwrap(), clean, "{saved}");
        }
    }

    #[test]
    fn a_bad_file_is_refused_with_its_line_and_cause() {
        for (text, message) in [
            (String::new(), ".csv:1: no column `fault`"),
            (HEADER.into(), ".csv:1: there are no results"),
            ("fault;level;runs\n".into(), ":1: no column `successes`"),
            (format!("{HEADER},runs\n"), "`runs` appears twice"),
            (
                format!("{HEADER}\r\n\r\na,line,20,21\r\n"),
                ":3: `successes` is `21`; write a whole number from 0 to 20",
            ),
            (format!("{HEADER}\na,line,,1\n"), ":2: `runs` is empty"),
            (format!("{HEADER}\na,token,2,1\n"), ":2: unknown level"),
            (
                format!("{HEADER},seconds\na,line,2,1,NaN\n"),
                ":2: `seconds` is `NaN`",
            ),
            (
                "fault;level;runs;successes;seconds\na;line;2;1;1,516\n".into(),
                ":2: `seconds` is `1,516`",
            ),
            (
                "fault;level;runs;successes;evaluations;seconds\na;line;2;1;1.516;2,5\n".into(),
                ":2: `evaluations` is `1.516`",
            ),
            (
                format!("{HEADER},seconds\na,line,2,1,1,516.9\n"),
                "`516.9` is under no column",
            ),
            (
                format!("{HEADER}\na,ast,2,1\na,statement,2,2\n"),
                ":3: a at statement level is also on line 2",
            ),
        ] {
            let error = read(&text).unwrap_err();
            assert!(error.contains(message), "{text:?} gave {error}");
        }
        let error = read(b"fault,level,runs,successes\n\xe9,line,2,1\n").unwrap_err();
        assert!(error.contains(":2: this is not UTF-8"), "{error}");
    }
}
