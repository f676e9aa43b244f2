//! `regraft points`

use std::io::Read;
use std::path::PathBuf;

use anyhow::Result;
use regraft_core::project::SourceFile;
use regraft_core::source::{Level, PointId, PointOptions, Program};
use serde::Serialize;

use super::output;

/// More than a program may hold, so that it is the one to refuse a file, and an endless one too.
const MAX_READ: u64 = 32 << 20;
const SHOWN_CHARACTERS: usize = 100;

/// List the modification points of a file, by the numbers that patches use
#[derive(clap::Args)]
#[command(after_help = "Example:\n  regraft points shapes.py --level statement")]
pub(super) struct Args {
    /// A source file
    file: PathBuf,
    /// line or statement [default: statement for a .py file, otherwise line]
    #[arg(long)]
    level: Option<Level>,
    /// Leave out the statements of `except` clauses, as `except_bodies: false` does
    #[arg(long)]
    no_except_bodies: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    number: usize,
    first_line: u32,
    last_line: u32,
    /// Its first line only: the whole text of nested statements grows with their depth.
    text: String,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let mut file = SourceFile {
        path: args.file.display().to_string(),
        bytes: Vec::new(),
    };
    fs_err::File::open(&args.file)?
        .take(MAX_READ)
        .read_to_end(&mut file.bytes)?;
    let usual = if file.is_python() {
        Level::Statement
    } else {
        Level::Line
    };
    let options = PointOptions {
        except_bodies: !args.no_except_bodies,
    };
    let program = Program::new(vec![file], args.level.unwrap_or(usual), options)?;
    let rows = program.points().iter().enumerate().map(|(index, point)| {
        let mut lines = program
            .text(PointId::new(index))
            .split(|byte| b"\r\n".contains(byte));
        Row {
            number: point.number,
            first_line: point.first_line,
            last_line: point.last_line,
            text: String::from_utf8_lossy(lines.next().unwrap_or_default()).into_owned(),
        }
    });
    if args.json {
        return output::print_json(&rows.collect::<Vec<_>>());
    }
    output::print(output::table(
        ["point", "lines", "text"],
        rows.map(Row::into_cells),
    ))
}

impl Row {
    fn into_cells(self) -> [String; 3] {
        let lines = if self.first_line == self.last_line {
            self.first_line.to_string()
        } else {
            format!("{}-{}", self.first_line, self.last_line)
        };
        [
            self.number.to_string(),
            lines,
            self.text.chars().take(SHOWN_CHARACTERS).collect(),
        ]
    }
}
