//! `regraft smith subject`

use std::path::PathBuf;

use anyhow::Result;
use regraft_smith::Smith;
use regraft_subject::find_python;

use super::SharedArgs;
use crate::cli::new_files::write_all_new;
use crate::cli::output;

/// Write a random library with tests recorded from it, as a subject for `regraft seed`
#[derive(clap::Args)]
#[command(after_help = "Example:\n  regraft smith subject --seed 1 --statements 500 --out unseen")]
pub(super) struct Args {
    /// The folder for subject.yaml and src/; no file in it is overwritten
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// The interpreter whose behaviour the tests record
    #[arg(long, value_name = "EXE", default_value = "python3")]
    python: String,
    #[command(flatten)]
    shared: SharedArgs,
}

pub(super) fn run(args: &Args) -> Result<()> {
    let rules = args.shared.rules()?;
    let (machine, _guard) = args.shared.machine()?;
    let smith = Smith::new(machine.sandbox(), find_python(&args.python)?, rules);
    let subject = smith.subject(args.shared.seed)?;
    let files = subject.files.iter();
    let files = files.map(|file| (args.out.join(&file.path), &file.bytes[..]));
    write_all_new(&Vec::from_iter(files))?;
    let path = args.out.join("subject.yaml").display().to_string();
    let (modules, statements, tests) = (subject.modules, subject.statements, subject.tests);
    if args.shared.json {
        return output::print_json(&serde_json::json!({
            "subject": path, "modules": modules, "statements": statements, "tests": tests,
        }));
    }
    let row = [
        path,
        modules.to_string(),
        statements.to_string(),
        tests.to_string(),
    ];
    output::print(output::table(
        ["subject", "modules", "statements", "tests"],
        [row],
    ))
}
