//! Reads a table that a user saved as CSV, with commas, semicolons or tabs.

use std::path::{Path, PathBuf};

use csv::{ReaderBuilder, StringRecord, Trim};
use regraft_core::file::read_text;
use regraft_core::{Error, Result};

const DELIMITERS: [u8; 3] = *b",;\t";
/// A title and notes may stand above the header.
const MOST_TITLE_ROWS: usize = 10;

/// The rows under a header. Empty rows are left out.
#[derive(Debug)]
pub struct CsvFile {
    path: PathBuf,
    delimiter: u8,
    has_decimal_commas: bool,
    /// In lower case, with `_` for a space or a dash.
    names: Vec<String>,
    header_line: u64,
    records: Vec<(u64, StringRecord)>,
}

impl CsvFile {
    /// Reads a file of at most `most` bytes. Each of `required` lists the names that one column may have.
    pub fn read(path: &Path, most: u64, required: &[&[&str]]) -> Result<Self> {
        let text = &read_text(path, most)?;
        let found = |record: &StringRecord| {
            let names = Vec::from_iter(record.iter().map(normal_name));
            let is_there = |column: &&&[&str]| names.iter().any(|it| column.contains(&it.as_str()));
            required.iter().filter(is_there).count()
        };
        // The header is the first row that names most of the columns, under any delimiter.
        let starts = DELIMITERS.into_iter().flat_map(|delimiter| {
            let first = records(text, delimiter).take(MOST_TITLE_ROWS + 1);
            first.enumerate().map(move |row| (delimiter, row))
        });
        let best = starts.min_by_key(|(_, (row, (_, it)))| (required.len() - found(it), *row));
        let (delimiter, (row, (header_line, header))) = best.unwrap_or_default();
        let records = Vec::from_iter(records(text, delimiter).skip(row + 1));
        let mut fields = records.iter().flat_map(|(_, record)| record);
        let file = Self {
            path: path.to_owned(),
            delimiter,
            names: header.iter().map(normal_name).collect(),
            header_line: header_line.max(1),
            has_decimal_commas: delimiter != b',' && fields.any(has_decimal_comma),
            records,
        };
        for column in required {
            if file.column(column)?.is_none() {
                let names = Vec::from_iter(required.iter().map(|names| names[0])).join(",");
                let why = format!(
                    "no column `{}`; the first row must name the columns `{names}`",
                    column[0]
                );
                return Err(file.error(file.header_line, &why));
            }
        }
        file.check_widths()?;
        file.check_quotes(text)?;
        Ok(file)
    }

    /// A quote that is never closed takes in every later row, and so would take in one more.
    fn check_quotes(&self, text: &str) -> Result<()> {
        let Some((line, last)) = self.records.last() else {
            return Ok(());
        };
        let start = last.position().map_or(0, |it| it.byte() as usize);
        match records(&format!("{}\nrow", &text[start..]), self.delimiter).count() {
            1 => Err(self.error(
                *line,
                "a quote in this row is never closed; close or remove it",
            )),
            _ => Ok(()),
        }
    }

    /// A comma inside a number moves every later field one column on.
    fn check_widths(&self) -> Result<()> {
        let named = self.names.iter().rposition(|name| !name.is_empty());
        for (line, record) in &self.records {
            let mut beyond = record.iter().skip(named.map_or(0, |last| last + 1));
            if let Some(stray) = beyond.find(|field| !field.is_empty()) {
                let why = format!(
                    "the row has more fields than the header, and `{stray:.60}` is under no \
                     column; remove it, or write decimals with a point"
                );
                return Err(self.error(*line, &why));
            }
        }
        Ok(())
    }

    /// The names of the columns.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The position of the column that has one of `names`, of which the first is preferred.
    pub fn column(&self, names: &[&str]) -> Result<Option<usize>> {
        let position = |name: &&str| self.names.iter().position(|it| it == name);
        let first = names.iter().find_map(position);
        if let Some(name) = first.map(|first| &self.names[first])
            && self.names.iter().filter(|it| *it == name).count() > 1
        {
            let why = format!("the column `{name}` appears twice; remove one");
            return Err(self.error(self.header_line, &why));
        }
        Ok(first)
    }

    /// Each row's line, counting from 1, and its fields in `columns`. An absent one is empty.
    pub fn rows<const N: usize>(
        &self,
        columns: [&[&str]; N],
    ) -> Result<impl Iterator<Item = (u64, [&str; N])> + use<'_, N>> {
        let mut positions = [None; N];
        for (position, names) in positions.iter_mut().zip(columns) {
            *position = self.column(names)?;
        }
        Ok(self.records.iter().map(move |(line, record)| {
            let fields = positions.map(|it| it.and_then(|it| record.get(it)).unwrap_or_default());
            (*line, fields)
        }))
    }

    /// The finite number that a field spells. Where commas do not separate the fields, one may be
    /// the decimal mark. A mark that could as well part thousands is not guessed at: the comma of
    /// `1,516`, or the point of `1.516` among decimal commas.
    pub fn number(&self, field: &str) -> Option<f64> {
        let text = if self.delimiter != b',' && has_decimal_comma(field) {
            field.replace(',', ".")
        } else if self.has_decimal_commas && may_be_thousands(field, '.') {
            return None;
        } else {
            field.to_owned()
        };
        text.parse().ok().filter(|it: &f64| it.is_finite())
    }

    /// An error that names the file and `line`.
    pub fn error(&self, line: u64, why: &str) -> Error {
        Error::at_line(&self.path, line, why)
    }
}

/// The rows that are not empty, each with its line.
fn records(text: &str, delimiter: u8) -> impl Iterator<Item = (u64, StringRecord)> {
    let bytes = text.as_bytes();
    let mut reader = ReaderBuilder::new();
    reader.has_headers(false).flexible(true).trim(Trim::All);
    // Valid text in memory, with rows of any width, gives the reader no cause for an error.
    let records = reader
        .delimiter(delimiter)
        .from_reader(bytes)
        .into_records();
    let (mut counted, mut line) = (0, 1);
    let filled = (records.flatten()).filter(|record| record.iter().any(|it| !it.is_empty()));
    filled.map(move |record| {
        // The reader's own count of lines is wrong after CRLF and after empty lines.
        let start = record.position().map_or(counted, |it| it.byte() as usize);
        let gap = bytes[start..].iter().take_while(|it| b"\r\n".contains(it));
        let start = start + gap.count();
        line += newlines(&bytes[counted..start]);
        counted = start;
        (line, record)
    })
}

fn has_decimal_comma(field: &str) -> bool {
    field.contains(',')
        && !may_be_thousands(field, ',')
        && field.replace(',', ".").parse::<f64>().is_ok()
}

fn may_be_thousands(number: &str, mark: char) -> bool {
    (number.split_once(mark))
        .is_some_and(|(whole, rest)| rest.len() == 3 && whole.len() <= 3 && whole != "0")
}

fn newlines(bytes: &[u8]) -> u64 {
    bytes.iter().filter(|&&byte| byte == b'\n').count() as u64
}

fn normal_name(name: &str) -> String {
    name.to_lowercase().replace([' ', '-'], "_")
}
