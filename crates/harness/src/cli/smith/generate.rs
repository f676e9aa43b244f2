//! `regraft smith generate`

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use regraft_sandbox::system::processor_time;
use regraft_smith::{ConstructSummary, Smith, Summary};
use regraft_subject::find_python;
use serde::Serialize;

use super::ProgramArgs;
use crate::cli::new_files::write_new;
use crate::cli::output;
use crate::cli::progress::Progress;

/// Write random programs, a .py file each, and say how many statements were kept
#[derive(clap::Args)]
#[command(after_help = "Example:\n  regraft smith generate --seed 1 --count 10 --out programs")]
pub(super) struct Args {
    /// The folder to write to; no file in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The interpreter that runs each statement
    #[arg(long, value_name = "EXE", default_value = "python3")]
    python: String,
    #[command(flatten)]
    programs: ProgramArgs,
}

#[derive(Serialize)]
struct Measured {
    guards: bool,
    errors: &'static str,
    wall_s: f64,
    processor_s: f64,
    #[serde(flatten)]
    summary: Summary,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let (ProgramArgs { count, shared, .. }, rules) = (&args.programs, args.programs.rules()?);
    let (start, used_before) = (Instant::now(), processor_time());
    let (machine, _guard) = shared.machine()?;
    let smith = Smith::new(machine.sandbox(), find_python(&args.python)?, rules.clone());
    let progress = Progress::new("Programs", *count as u64);
    let summary = smith.programs(shared.seed, *count, |program| {
        write_new(&args.out.join(program.name), program.source.as_bytes())?;
        progress.advance(1);
        Ok(())
    })?;
    progress.finish();
    if summary.statements.kept < count * rules.statements {
        tracing::warn!("some programs are short: the rules allow too few statements that fit");
    }
    let measured = Measured {
        guards: rules.guards,
        errors: rules.errors.into(),
        wall_s: start.elapsed().as_secs_f64(),
        processor_s: (processor_time() - used_before).as_secs_f64(),
        summary,
    };
    match shared.json {
        true => output::print_json(&measured),
        false => output::print(measured.text()),
    }
}

fn percent(rate: Option<f64>) -> String {
    rate.map_or("-".to_owned(), |rate| format!("{:.1}%", 100.0 * rate))
}

impl Measured {
    fn text(&self) -> String {
        let summary = &self.summary;
        let row = |construct: &ConstructSummary| {
            [
                construct.name.to_owned(),
                construct.statements.generated.to_string(),
                percent(construct.statements.kept_rate),
                percent(Some(construct.executed_in as f64 / summary.programs as f64)),
            ]
        };
        let header = [
            "construct",
            "statements",
            "kept",
            "programs that execute it",
        ];
        let mut text = output::table(header, summary.constructs.iter().map(row));
        text += &format!(
            "\n\nKept {} of {} statements ({}) in {} programs, with guards {}.\n",
            summary.statements.kept,
            summary.statements.generated,
            percent(summary.statements.kept_rate),
            summary.programs,
            if self.guards { "on" } else { "off" },
        );
        if self.guards {
            let (all, unanswered) = (summary.questions, summary.questions_without_fit);
            text +=
                &format!("Guards asked {all} questions; for {unanswered}, no operands fitted.\n");
        }
        let mut failures = Vec::from_iter(&summary.failures);
        failures.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let failures = Vec::from_iter(failures.iter().map(|(why, count)| format!("{why} {count}")));
        if !failures.is_empty() {
            text += &format!("Failures: {}.\n", failures.join(", "));
        }
        let each = 1000.0 * self.processor_s / summary.programs as f64;
        text + &format!(
            "Processor time: {:.1} s, or {each:.0} ms a program.",
            self.processor_s
        )
    }
}
