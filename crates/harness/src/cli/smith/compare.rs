//! `regraft smith compare`

use std::fmt::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use regraft_smith::{Behaviour, Comparison, Interpreter, Smith};
use regraft_subject::find_python;

use super::{ProgramArgs, from_one_to};
use crate::cli::new_files::write_new;
use crate::cli::output;
use crate::cli::progress::Progress;

const SHOWN_LINES: usize = 6;

#[derive(Debug, thiserror::Error)]
#[error("the interpreters differ on {0} of {1} programs")]
pub(in crate::cli) struct Disagreement(usize, usize);

/// Run random programs on several interpreters, and shrink those on which they differ
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  regraft smith compare --python python3 --python pypy3 --count 200"
)]
pub(super) struct Args {
    /// An interpreter, or a wrapper that takes a file; give two or more. The first is the reference
    #[arg(long, value_name = "EXE", required = true)]
    python: Vec<String>,
    /// How many programs of each group to shrink
    #[arg(long, value_name = "N", default_value_t = 3)]
    examples: usize,
    /// Seconds for one interpreter to run one program
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = from_one_to(1_000_000))]
    timeout: usize,
    /// Also write the small programs to this folder; no file in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    #[command(flatten)]
    programs: ProgramArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    ensure!(
        args.python.len() > 1,
        "there is nothing to compare; give --python twice or more"
    );
    let (ProgramArgs { count, shared, .. }, rules) = (&args.programs, args.programs.rules()?);
    let (machine, _guard) = shared.machine()?;
    let timeout = Duration::from_secs(args.timeout as u64);
    let find = |name: &String| Interpreter::find(machine.sandbox(), name, timeout);
    let interpreters = args
        .python
        .iter()
        .map(find)
        .collect::<Result<Vec<_>, _>>()?;
    // A wrapper may take nothing but a file, and then cannot run the statements.
    let python = args.python.iter().find_map(|name| find_python(name).ok());
    let smith = Smith::new(
        machine.sandbox(),
        python.map_or_else(|| find_python("python3"), Ok)?,
        rules,
    );
    let progress = Progress::new("Programs", *count as u64);
    let advance = || progress.advance(1);
    let comparison = smith.compare(&interpreters, shared.seed, *count, args.examples, advance)?;
    progress.finish();
    match shared.json {
        true => output::print_json(&comparison)?,
        false => output::print(text(&comparison))?,
    }
    for (group, difference) in comparison.differences.iter().enumerate() {
        for (folder, example) in args.out.iter().cycle().zip(&difference.examples) {
            let name = format!("difference_{}_{}", group + 1, example.origin);
            write_new(&folder.join(name), example.source.as_bytes())?;
        }
    }
    ensure!(
        comparison.differing == 0,
        Disagreement(comparison.differing, *count)
    );
    Ok(())
}

fn text(comparison: &Comparison) -> String {
    if comparison.differing == 0 {
        return format!(
            "The interpreters agree on all {} programs.",
            comparison.programs
        );
    }
    let (mut text, mut rows) = (String::new(), Vec::new());
    for (group, difference) in (1..).zip(&comparison.differences) {
        for example in &difference.examples {
            let _ = writeln!(text, "Group {group}, shrunk from {}:\n", example.origin);
            text += &indented(example.source.lines());
            for behaviour in &example.behaviours {
                text += &described(behaviour, &example.behaviours);
            }
            text += "\n";
        }
        rows.push([
            group.to_string(),
            difference.programs.len().to_string(),
            difference.symptom.clone(),
            difference.interpreters.join(", "),
        ]);
    }
    text + &output::table(["group", "programs", "symptom", "on"], rows)
}

/// An ending, and the output from the first line on which it departs from any other's.
fn described(behaviour: &Behaviour, all: &[Behaviour]) -> String {
    let lines = || behaviour.output.lines();
    let in_common = |other: &Behaviour| {
        lines()
            .zip(other.output.lines())
            .take_while(|(a, b)| a == b)
            .count()
    };
    let skipped = all.iter().map(in_common).min().unwrap_or(0);
    let message = format!("{} {}", behaviour.ending, behaviour.message);
    let heading = format!(
        "{}: {}",
        behaviour.interpreters.join(", "),
        message.trim_end()
    );
    format!("\n  {}\n", visible(&heading)) + &indented(lines().skip(skipped).take(SHOWN_LINES))
}

fn indented<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    lines
        .map(|line| format!("    {}\n", visible(line)))
        .collect()
}

/// An interpreter under test may print anything.
fn visible(line: &str) -> String {
    line.replace(char::is_control, "\u{fffd}")
}
