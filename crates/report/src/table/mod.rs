//! A table in two views: raw fields for programs, and formatted columns for people.

mod builder;
pub(crate) mod latex;
pub(crate) mod markdown;
mod terminal;

use serde::Serialize;

pub(crate) use self::builder::TableBuilder;
use crate::error::Error;

/// A table of results. `Display` rounds it to fit a terminal of 100 columns.
#[derive(Clone, Debug, Default)]
pub struct Table {
    pub(crate) caption: String,
    /// Sentences to read with it.
    pub(crate) notes: Vec<String>,
    pub(crate) height: usize,
    /// How many of the last rows are totals and the like.
    pub(crate) footer: usize,
    fields: Vec<Field>,
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
struct Field {
    name: String,
    values: Vec<Value>,
}

#[derive(Clone, Debug)]
struct Column {
    /// The heading that it shares with its neighbours, or empty.
    upper_heading: String,
    heading: String,
    numeric: bool,
    texts: Vec<String>,
}

impl Column {
    /// The heading, for formats that have one row of them.
    fn full_heading(&self) -> String {
        match self.upper_heading.as_str() {
            "" => self.heading.clone(),
            upper => format!("{upper}: {}", self.heading),
        }
    }
}

/// One raw value.
#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum Value {
    Blank,
    Text(String),
    Count(u64),
    Real(f64),
    Flag(bool),
}

macro_rules! value_from {
    ($($source:ty => $convert:expr),* $(,)?) => {
        $(impl From<$source> for Value {
            fn from(source: $source) -> Self {
                $convert(source)
            }
        })*
    };
}

value_from! {
    String => Value::Text,
    &str => |text: &str| Value::Text(text.to_owned()),
    u64 => Value::Count,
    usize => |count| Value::Count(count as u64),
    f64 => Value::Real,
    bool => Value::Flag,
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Blank, Into::into)
    }
}

impl Table {
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// The number of its rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// An array with an object for each row. Numbers are not rounded; a blank is `null`.
    pub fn to_json(&self) -> serde_json::Value {
        let object = |row: usize| -> serde_json::Value {
            self.fields
                .iter()
                .map(|field| (&field.name, serde_json::json!(field.values[row])))
                .collect()
        };
        (0..self.records()).map(object).collect()
    }

    /// With the raw fields of `other`, for a table that people read pivoted and programs do not.
    pub(crate) fn with_fields_of(self, other: Self) -> Self {
        Self {
            fields: other.fields,
            ..self
        }
    }

    fn records(&self) -> usize {
        self.fields.first().map_or(0, |field| field.values.len())
    }

    pub(crate) fn to_csv(&self) -> Result<Vec<u8>, Error> {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer
            .write_record(self.fields.iter().map(|field| inert(&field.name)))
            .map_err(Error::render)?;
        for row in 0..self.records() {
            let record = self.fields.iter().map(|field| match &field.values[row] {
                Value::Blank => String::new(),
                Value::Text(text) => inert(text),
                Value::Count(count) => count.to_string(),
                Value::Real(real) if *real != 0.0 && real.abs() < 1e-6 => format!("{real:e}"),
                Value::Real(real) => real.to_string(),
                Value::Flag(flag) => flag.to_string(),
            });
            writer.write_record(record).map_err(Error::render)?;
        }
        writer.into_inner().map_err(Error::render)
    }

    /// The upper row of headings, each with the number of columns under it; empty if not needed.
    pub(crate) fn upper_headings(&self) -> Vec<(&str, usize)> {
        let spans = (self.columns).chunk_by(|a, b| a.upper_heading == b.upper_heading);
        match &Vec::from_iter(spans.map(|span| (&*span[0].upper_heading, span.len())))[..] {
            [("", _)] => Vec::new(),
            spans => spans.to_vec(),
        }
    }

    /// Each column's heading, and whether it is aligned right.
    pub(crate) fn headings(&self) -> Vec<(&str, bool)> {
        Vec::from_iter(self.columns.iter().map(|it| (&*it.heading, it.numeric)))
    }

    pub(crate) fn row(&self, row: usize) -> impl Iterator<Item = &str> {
        self.columns
            .iter()
            .map(move |column| column.texts[row].as_str())
    }
}

/// Keeps a spreadsheet from running text as a formula.
fn inert(text: &str) -> String {
    let formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if formula {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}
