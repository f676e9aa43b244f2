//! Runs `regraft repair` on faults that are laid out as ordinary projects, and prints a table.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use regraft_core::source::SourceFile;
use regraft_core::source::tree_identity;
use regraft_subject::Fault;
use regraft_subject::project::{Project, Tests};
use serde_json::Value;
use tempfile::TempDir;

/// The most characters of an edit's old or new text. The code is other people's.
const FRAGMENT: usize = 70;

#[derive(Parser)]
struct Args {
    /// Fault files
    #[arg(required = true)]
    faults: Vec<PathBuf>,
    /// Seconds for each
    #[arg(long, default_value = "120")]
    max_time: String,
    /// Given by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    println!("| Fault | Patch | Seconds | Candidates | Found at | Upstream's tree | First patch |");
    println!("|---|---|--:|--:|--:|---|---|");
    let (mut found, mut restored) = (0, 0);
    for path in &args.faults {
        let fault = Fault::load(path)?;
        let sound = fault.subject().prepare(None)?;
        let folder = TempDir::new()?;
        let root = lay_out(&fault.apply(&sound)?, folder.path())?;
        let started = Instant::now();
        let report =
            repair(&sound, &root, &args.max_time).with_context(|| fault.id().to_owned())?;
        let seconds = started.elapsed().as_secs_f64();
        let patch = &report["patches"][0];
        let is_restored = has_trees_of(&sound, &root)?;
        found += usize::from(!patch.is_null());
        restored += usize::from(is_restored);
        let answer = |is_so| if is_so { "yes" } else { "no" };
        println!(
            "| {} | {} | {seconds:.0} | {} | {} | {} | {} |",
            fault.id(),
            answer(!patch.is_null()),
            report["candidates"],
            patch["candidate"]
                .as_u64()
                .map(|it| it.to_string())
                .unwrap_or_default(),
            answer(is_restored),
            patch["diff"].as_str().map(short_edit).unwrap_or_default(),
        );
    }
    let faults = args.faults.len();
    println!(
        "\n{found} of {faults} have a patch, and {restored} first patches restore the upstream tree."
    );
    Ok(())
}

/// A copy of the faulty project, with its environment where a developer would keep it.
fn lay_out(faulty: &Project, folder: &Path) -> Result<PathBuf> {
    let root = folder.join("project");
    let copied = Command::new("cp")
        .arg("-R")
        .args([&faulty.root, &root])
        .status()?;
    ensure!(copied.success(), "cannot copy {}", faulty.root.display());
    for file in &faulty.targets {
        fs_err::write(root.join(&file.path), &file.bytes)?;
    }
    let environment = faulty.python.ancestors().nth(2);
    fs_err::os::unix::fs::symlink(environment.context("no environment")?, root.join(".venv"))?;
    Ok(root)
}

/// Gives no hint but the tests' arguments, and no verdict of an earlier run.
fn repair(project: &Project, root: &Path, max_time: &str) -> Result<Value> {
    let (Tests::Pytest(tests) | Tests::Unittest(tests)) = &project.tests else {
        bail!("its tests are neither pytest's nor unittest's");
    };
    let output = Command::new(env!("CARGO_BIN_EXE_regraft"))
        .args(["repair", "--apply", "--json", "--max-time", max_time, "--"])
        .args(tests)
        .current_dir(root)
        .env("XDG_CACHE_HOME", root.with_file_name("cache"))
        .stderr(Stdio::inherit())
        .output()?;
    ensure!(
        matches!(output.status.code(), Some(0 | 1)),
        "{}",
        output.status
    );
    Ok(serde_json::from_slice(&output.stdout)?)
}

fn has_trees_of(sound: &Project, root: &Path) -> Result<bool> {
    for file in &sound.targets {
        let (path, bytes) = (file.path.clone(), fs_err::read(root.join(&file.path))?);
        if tree_identity(&SourceFile { path, bytes }) != tree_identity(file) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The words that a diff removes and adds, as Markdown.
fn short_edit(diff: &str) -> String {
    let [mut old, mut new] = [("-", "--- a/"), ("+", "+++ b/")].map(|(sign, header)| {
        let lines = diff.lines().filter(|line| !line.starts_with(header));
        let lines = lines.filter_map(|line| line.strip_prefix(sign));
        Vec::from_iter(lines.flat_map(str::split_whitespace))
    });
    let is_move = old == new;
    for _ in ["from the end", "from the start"] {
        while !is_move && !old.is_empty() && old.last() == new.last() {
            old.pop();
            new.pop();
        }
        old.reverse();
        new.reverse();
    }
    let code = |words: &[&str]| {
        let text = words.join(" ").replace('`', "'");
        let cut = if text.chars().count() > FRAGMENT {
            "…"
        } else {
            ""
        };
        format!("`{text:.FRAGMENT$}{cut}`").replace('|', "\\|")
    };
    match (&old[..], &new[..]) {
        _ if is_move => format!("moves {}", code(&old)),
        ([], new) => format!("adds {}", code(new)),
        (old, []) => format!("removes {}", code(old)),
        (old, new) => format!("{} → {}", code(old), code(new)),
    }
}
