//! The report, through its public interface.

mod census;
mod files;
mod groups;
mod measures;
mod pooled;
mod published;
mod style;
mod synthetic;

use std::collections::HashMap;

use regraft_report::record::Experiment;
use regraft_report::{Error, Options, Overview, Selector, Style, Table, write, write_excerpt};
use tempfile::TempDir;

type Row = HashMap<String, String>;

/// A report in a temporary folder.
struct Report(TempDir);

impl Report {
    fn of(experiment: &Experiment) -> Self {
        let report = Self(TempDir::new().unwrap());
        report.rewrite(experiment, true);
        report
    }

    fn rewrite(&self, experiment: &Experiment, quote_source: bool) {
        let options = Options {
            quote_source,
            ..Options::default()
        };
        write(experiment, self.0.path(), &options).unwrap();
    }

    fn with(experiment: &Experiment, options: &Options) -> Self {
        let report = Self(TempDir::new().unwrap());
        write(experiment, report.0.path(), options).unwrap();
        report
    }

    /// Drawing takes most of a report's time.
    fn without_figures(experiment: &Experiment) -> Self {
        Self::with(
            experiment,
            &Options {
                quote_source: true,
                ..drawing(&[])
            },
        )
    }

    /// The named values of each row of a file.
    fn picked(&self, file: &str, names: &str) -> Vec<String> {
        self.rows(file).iter().map(|row| pick(row, names)).collect()
    }

    fn has(&self, file: &str) -> bool {
        self.0.path().join(file).exists()
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8_lossy(&fs_err::read(self.0.path().join(file)).unwrap()).into_owned()
    }

    fn rows(&self, file: &str) -> Vec<Row> {
        let mut reader = csv::Reader::from_path(self.0.path().join(file)).unwrap();
        let columns = reader.headers().unwrap().len();
        let rows: Vec<Row> = reader.deserialize().map(Result::unwrap).collect();
        assert!(
            rows.iter().all(|row| row.len() == columns),
            "{file} repeats a column"
        );
        rows
    }

    /// The path of every file, relative to the report.
    fn files(&self) -> Vec<String> {
        let mut files = Vec::new();
        for folder in ["", "tables/", "figures/"] {
            let entries = fs_err::read_dir(self.0.path().join(folder))
                .into_iter()
                .flatten()
                .map(Result::unwrap);
            let entries = entries.filter(|entry| entry.path().is_file());
            files.extend(entries.map(|entry| format!("{folder}{}", entry.file_name().display())));
        }
        files
    }
}

fn selectors(names: &[&str]) -> Vec<Selector> {
    let selector = |&name: &&str| Selector {
        text: name.into(),
        place: "style.yaml:1: ".into(),
    };
    names.iter().map(selector).collect()
}

/// Options that make only these figures.
fn drawing(figures: &[&str]) -> Options {
    let style = Style {
        figures: Some(selectors(figures)),
        ..Style::default()
    };
    Options {
        style,
        ..Options::default()
    }
}

fn overview(experiment: &Experiment, options: &Options) -> Result<Overview, Error> {
    write_excerpt(experiment, TempDir::new().unwrap().path(), options)
}

fn summary(experiment: &Experiment) -> Result<Table, Error> {
    Ok(overview(experiment, &Options::default())?.summary)
}

/// The named values of a row, joined by commas.
fn pick(row: &Row, names: &str) -> String {
    names
        .split(',')
        .map(|name| row[name].as_str())
        .collect::<Vec<_>>()
        .join(",")
}

#[track_caller]
fn assert_near(row: &Row, name: &str, expected: f64) {
    let actual: f64 = row[name].parse().unwrap();
    assert!(
        (actual - expected).abs() <= 1e-4 * expected.abs(),
        "{name} is {actual}, not {expected}"
    );
}
