//! Builds a table column by column, from any kind of row.

use super::{Column, Field, Table, Value};
use crate::analysis::pool::{Pool, Row};
use crate::analysis::{Analysis, MeasuredCell};
use crate::format::{self, Format};
use crate::stats::Estimate;

pub(crate) struct TableBuilder<'a, R> {
    rows: &'a [R],
    table: Table,
    upper_heading: String,
    /// What the name of each new field starts with.
    prefix: String,
    /// The indices of the fields that are named after a matrix's axes.
    axes: Vec<usize>,
}

impl<'a, R> TableBuilder<'a, R> {
    pub(crate) fn new(caption: &str, rows: &'a [R]) -> Self {
        let table = Table {
            caption: format::one_line(caption),
            height: rows.len(),
            ..Table::default()
        };
        Self {
            rows,
            table,
            upper_heading: String::new(),
            prefix: String::new(),
            axes: Vec::new(),
        }
    }

    /// Adds a raw field, for CSV and JSON.
    pub(crate) fn field<V: Into<Value>>(
        &mut self,
        name: &str,
        value: impl Fn(&'a R) -> V,
    ) -> &mut Self {
        let values = self.rows.iter().map(|row| value(row).into()).collect();
        let name = format!("{}{name}", self.prefix);
        self.table.fields.push(Field { name, values });
        self
    }

    /// Adds the fields `name`, `name_low` and `name_high`.
    pub(crate) fn estimate_fields(
        &mut self,
        name: &str,
        estimate: impl Fn(&'a R) -> Option<Estimate>,
    ) -> &mut Self {
        let interval = |row| estimate(row)?.interval;
        self.field(name, |row| Some(estimate(row)?.value))
            .field(&format!("{name}_low"), |row| Some(interval(row)?.0))
            .field(&format!("{name}_high"), |row| Some(interval(row)?.1))
    }

    /// Puts the columns that follow under a shared heading; an empty one ends that.
    pub(crate) fn under(&mut self, heading: &str) -> &mut Self {
        self.upper_heading = format::one_line(heading);
        self
    }

    /// Adds a column for people, aligned left.
    pub(crate) fn words<S: AsRef<str>>(
        &mut self,
        heading: &str,
        text: impl Fn(&'a R) -> S,
    ) -> &mut Self {
        self.column(heading, false, text)
    }

    /// Adds a text to both views.
    pub(crate) fn text(
        &mut self,
        name: &str,
        heading: &str,
        text: impl Fn(&'a R) -> &'a str,
    ) -> &mut Self {
        self.field(name, &text).words(heading, text)
    }

    /// Adds a column for people, aligned right.
    pub(crate) fn digits(&mut self, heading: &str, text: impl Fn(&'a R) -> String) -> &mut Self {
        self.column(heading, true, text)
    }

    /// Adds a count to both views.
    pub(crate) fn count<V: Into<Value>>(
        &mut self,
        name: &str,
        heading: &str,
        count: impl Fn(&'a R) -> V,
    ) -> &mut Self {
        let text = |row| match count(row).into() {
            Value::Count(count) => count.to_string(),
            _ => format::BLANK.to_owned(),
        };
        self.field(name, &count).digits(heading, text)
    }

    /// Adds a number to both views.
    pub(crate) fn number(
        &mut self,
        name: &str,
        heading: &str,
        shown: Format,
        number: impl Fn(&'a R) -> Option<f64>,
    ) -> &mut Self {
        self.field(name, &number)
            .digits(heading, |row| format::optional(number(row), shown))
    }

    /// Adds an estimate and its interval to both views.
    pub(crate) fn estimate(
        &mut self,
        name: &str,
        heading: &str,
        shown: Format,
        estimate: impl Fn(&'a R) -> Option<Estimate>,
    ) -> &mut Self {
        self.estimate_fields(name, &estimate)
            .digits(heading, |row| format::estimate(estimate(row), shown))
    }

    /// Lets `add` add each level's column, under `heading`, and its fields, as `<level>_<name>`.
    pub(crate) fn by_level(
        &mut self,
        heading: &str,
        analysis: &Analysis,
        add: impl for<'t> Fn(&'t mut Self, &str) -> &'t mut Self,
    ) -> &mut Self {
        for level in analysis.levels() {
            self.prefix = format!("{level}_");
            let first = self.table.columns.len();
            add(self.under(heading), level);
            for column in &mut self.table.columns[first..] {
                column.heading = format::one_line(analysis.style.name(level));
            }
        }
        self.prefix.clear();
        self
    }

    /// Sets the last rows apart as totals.
    pub(crate) fn footer(&mut self, rows: usize) -> &mut Self {
        self.table.footer = rows;
        self
    }

    /// Adds each of `notes`, of which an `Option` holds one or none.
    pub(crate) fn notes<S: AsRef<str>>(&mut self, notes: impl IntoIterator<Item = S>) -> &mut Self {
        let lines = notes.into_iter().map(|it| format::one_line(it.as_ref()));
        self.table.notes.extend(lines);
        self
    }

    /// Adds the fault, its label and `dimensions`: what tells one row's cell from another's.
    pub(crate) fn identify(
        &mut self,
        analysis: &Analysis,
        dimensions: &[&str],
        cell: impl Fn(&'a R) -> &'a MeasuredCell<'a>,
    ) -> &mut Self {
        self.fault(&cell)
            .dimensions(analysis, dimensions, |row, name| {
                Some(cell(row).value(name))
            })
    }

    pub(crate) fn fault(&mut self, cell: impl Fn(&'a R) -> &'a MeasuredCell<'a>) -> &mut Self {
        self.fault_fields("label", &cell)
            .words("Fault", |row| cell(row).title())
    }

    /// Adds the fault's id, and its label under the name `label`, for programs alone.
    pub(crate) fn fault_fields(
        &mut self,
        label: &str,
        cell: impl Fn(&'a R) -> &'a MeasuredCell<'a>,
    ) -> &mut Self {
        self.field("fault", |row| cell(row).fault.id.as_str())
            .field(label, |row| cell(row).fault.label.as_deref())
    }

    /// Adds the level, the algorithm and each axis, for programs alone.
    pub(crate) fn dimension_fields(
        &mut self,
        analysis: &Analysis,
        cell: impl Fn(&'a R) -> &'a MeasuredCell<'a>,
    ) -> &mut Self {
        for name in analysis.dimensions() {
            self.dimension_field(name, |row| Some(cell(row).value(name)));
        }
        self
    }

    /// Adds what names a row of the pool, for programs alone.
    pub(crate) fn row_fields(
        &mut self,
        pool: &Pool,
        of: impl Fn(&'a R) -> &'a Row<'a>,
    ) -> &mut Self {
        self.field("row", |row| of(row).key.as_str())
            .field("name", |row| of(row).name.as_str())
            .dimension_fields(pool.analysis, |row| of(row).head())
    }

    fn dimension_field(&mut self, name: &str, value: impl Fn(&'a R) -> Option<&'a str>) {
        // The user chose its name, which gives way to one of ours.
        self.axes.push(self.table.fields.len());
        self.field(name, value);
    }

    /// People are spared a column that names the only algorithm.
    pub(crate) fn dimensions(
        &mut self,
        analysis: &Analysis,
        dimensions: &[&str],
        value: impl Fn(&'a R, &str) -> Option<&'a str>,
    ) -> &mut Self {
        for &name in dimensions {
            let heading = match name {
                "level" => "Level",
                "algorithm" => "Algorithm",
                axis => axis,
            };
            self.dimension_field(name, |row| value(row, name));
            let inexact = (analysis.row_heads())
                .filter(|it| name == "algorithm" && !it.planned.repeats_exactly());
            let inexact = Vec::from_iter(inexact.map(|it| it.value(name)));
            if name != "algorithm" || analysis.values(name).len() > 1 || !inexact.is_empty() {
                self.words(heading, |row| {
                    let value = value(row, name).unwrap_or("");
                    let mark = if inexact.contains(&value) {
                        format::INEXACT
                    } else {
                        ""
                    };
                    format!("{}{mark}", analysis.style.value_name(name, value))
                });
            }
        }
        self
    }

    /// Adds the fields `searched` and `successes`, and shows them under `heading`.
    pub(crate) fn successes(
        &mut self,
        heading: &str,
        cell: impl Fn(&'a R) -> &'a MeasuredCell<'a>,
    ) -> &mut Self {
        self.field("searched", |row| cell(row).searched.len())
            .field("successes", |row| cell(row).successes)
            .digits(heading, |row| cell(row).successes_in_words())
    }

    /// Says what is missing from the results.
    pub(crate) fn caveats(&mut self, analysis: &Analysis) -> &mut Self {
        let notes = &analysis.notes;
        self.notes(&notes.partial)
            .notes(notes.unsearched)
            .notes(&notes.inexact)
    }

    /// People are spared the columns that have no text.
    pub(crate) fn finish(&mut self) -> Table {
        let mut table = std::mem::take(&mut self.table);
        let (columns, fields) = (&mut table.columns, &mut table.fields);
        columns.retain(|column| column.texts.iter().any(|text| !text.is_empty()));
        for &axis in &self.axes {
            let namesakes = fields.iter().filter(|it| it.name == fields[axis].name);
            if namesakes.count() > 1 {
                fields[axis].name.insert_str(0, "vary_");
            }
        }
        table
    }

    fn column<S: AsRef<str>>(
        &mut self,
        heading: &str,
        numeric: bool,
        text: impl Fn(&'a R) -> S,
    ) -> &mut Self {
        self.table.columns.push(Column {
            upper_heading: self.upper_heading.clone(),
            heading: format::one_line(heading),
            numeric,
            texts: self
                .rows
                .iter()
                .map(|row| format::one_line(text(row).as_ref()))
                .collect(),
        });
        self
    }
}
