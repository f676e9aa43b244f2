//! `regraft points`

mod expressions;

use std::io::Read;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use regraft_core::source::SourceFile;
use regraft_core::source::{Level, PointId, PointOptions, Program};
use regraft_subject::yaml::{self, Node};
use serde::Serialize;

use super::output;
use crate::setup::{Loaded, names_fault};

/// More than a program may hold, so that it is the one to refuse a file, and an endless one too.
const MAX_READ: u64 = 32 << 20;
const SHOWN_CHARACTERS: usize = 100;

/// List the modification points of a file, by the numbers that patches use
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  regraft points shapes.py --level statement\n  regraft points shapes.py --line 12 --candidates"
)]
pub(super) struct Args {
    /// A source file, or the file of a fault or subject
    file: PathBuf,
    /// Which of a fault's or subject's targets to list, if it has several
    #[arg(long, value_name = "PATH")]
    target: Option<String>,
    /// line, statement, expression or all [default: statement for a .py file, otherwise line]
    #[arg(long)]
    level: Option<Level>,
    /// Leave out the statements of `except` clauses, as `except_bodies: false` does
    #[arg(long)]
    no_except_bodies: bool,
    /// Only the innermost points that hold this line
    #[arg(long)]
    line: Option<u32>,
    /// List the line's rewrites at expression level, in order of cost
    #[arg(long, requires = "line")]
    candidates: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    number: usize,
    /// At the level `all`, what a patch calls a line.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<String>,
    first_line: u32,
    last_line: u32,
    /// Its first line only: the whole text of nested statements grows with their depth.
    text: String,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let file = read(args)?;
    let usual = if args.candidates {
        Level::Expression
    } else {
        Level::usual_for(std::slice::from_ref(&file))
    };
    let options = PointOptions::default().with_except_bodies(!args.no_except_bodies);
    let level = args.level.unwrap_or(usual);
    ensure!(
        level == Level::Expression || !args.candidates,
        "only the expression level has candidates to list; leave out `--level {level}`"
    );
    let program = Program::new(vec![file], level, options)?;
    let rows = chosen(&program, args.line)?
        .into_iter()
        .map(|id| (id, Row::new(&program, id)));
    let rows = Vec::from_iter(rows);
    if level == Level::Expression {
        return expressions::print(args, program.into(), rows);
    }
    let rows = rows.into_iter().map(|(_, row)| row);
    if args.json {
        return output::print_json(&rows.collect::<Vec<_>>());
    }
    output::print(output::table(
        ["point", "lines", "text"],
        rows.map(Row::into_cells),
    ))
}

/// The named file or, if that describes a fault, its faulty target.
fn read(args: &Args) -> Result<SourceFile> {
    let is_description = |it: Node| it.get("subject").or(it.get("source")).is_some();
    if !(names_fault(&args.file) && yaml::read(&args.file).is_ok_and(is_description)) {
        ensure!(
            args.target.is_none(),
            "--target needs the file of a fault or subject"
        );
        let (path, mut bytes) = (args.file.display().to_string(), Vec::new());
        fs_err::File::open(&args.file)?
            .take(MAX_READ)
            .read_to_end(&mut bytes)?;
        return Ok(SourceFile { path, bytes });
    }
    let mut targets = Loaded::new(&args.file, &[], &[], None)?.project.targets;
    let example = targets[0].path.clone();
    targets.retain(|it| {
        args.target
            .as_ref()
            .is_none_or(|path| it.path == path.trim_start_matches("./"))
    });
    ensure!(
        targets.len() == 1,
        "name one of its targets, as in `--target {example}`"
    );
    Ok(targets.remove(0))
}

/// All the points, or those that begin last among those that hold `line`.
fn chosen(program: &Program, line: Option<u32>) -> Result<Vec<PointId>> {
    let mut points = Vec::from_iter(program.points().iter().enumerate());
    if let Some(line) = line {
        points.retain(|(_, point)| (point.first_line..=point.last_line).contains(&line));
        let statements = points.iter().filter(|(_, point)| !point.is_line());
        let latest = statements.map(|(_, point)| point.first_line).max();
        points.retain(|(_, point)| point.is_line() || Some(point.first_line) == latest);
        let path = &program.files()[0].path;
        ensure!(
            !points.is_empty(),
            "{path}:{line}: no point holds this line; leave out `--line` to list them"
        );
    }
    Ok(points
        .into_iter()
        .map(|(index, _)| PointId::new(index))
        .collect())
}

fn abridged(text: &str) -> String {
    text.chars().take(SHOWN_CHARACTERS).collect()
}

impl Row {
    fn new(program: &Program, id: PointId) -> Self {
        let point = &program.points()[id.index()];
        let mut lines = program.text(id).split(|byte| b"\r\n".contains(byte));
        Self {
            number: point.number,
            line: (program.level() == Level::All && point.is_line())
                .then(|| format!("L{}", point.first_line)),
            first_line: point.first_line,
            last_line: point.last_line,
            text: String::from_utf8_lossy(lines.next().unwrap_or_default()).into_owned(),
        }
    }

    fn into_cells(self) -> [String; 3] {
        let lines = if self.first_line == self.last_line {
            self.first_line.to_string()
        } else {
            format!("{}-{}", self.first_line, self.last_line)
        };
        [
            self.line.unwrap_or(self.number.to_string()),
            lines,
            abridged(&self.text),
        ]
    }
}
