//! Runs `regraft repair` on faults that are laid out as ordinary projects, and prints a row of CSV
//! for each patch that it finds. `docs/how-it-works/confidence.md` explains the columns.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
use clap::Parser;
use regraft_core::source::{SourceFile, tree_identity};
use regraft_subject::Fault;
use regraft_subject::project::{Project, Tests};
use serde::Serialize;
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
    #[arg(long, default_value = "60")]
    max_time: String,
    /// The binary to measure
    #[arg(long, default_value = env!("CARGO_BIN_EXE_regraft"))]
    regraft: PathBuf,
    /// A folder for each fault's report and upstream fix, by which patches can be labelled
    #[arg(long)]
    keep: Option<PathBuf>,
    /// Given by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Default, Serialize)]
struct Row {
    fault: String,
    seconds: u64,
    candidates: Option<u64>,
    failing: Option<usize>,
    rank: Option<usize>,
    right: &'static str,
    passes: Option<bool>,
    confidence: Option<f64>,
    found_at: Option<u64>,
    chance: Option<f32>,
    adds_case: Option<bool>,
    drops_behaviour: Option<bool>,
    changed_tests: Option<u64>,
    changed_calls: Option<u64>,
    broken_calls: Option<u64>,
    changed_variations: Option<u64>,
    broken_variations: Option<u64>,
    unpinned: Option<bool>,
    edit: String,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut table = csv::Writer::from_writer(std::io::stdout());
    for path in &args.faults {
        let fault = Fault::load(path)?;
        for row in rows(&fault, &args).with_context(|| fault.id().to_owned())? {
            table.serialize(row)?;
        }
        table.flush()?;
    }
    Ok(())
}

/// One for each patch, or one without a rank.
fn rows(fault: &Fault, args: &Args) -> Result<Vec<Row>> {
    let (sound, folder) = (fault.subject().prepare(None)?, TempDir::new()?);
    let faulty = fault.apply(&sound)?;
    ensure!(
        faulty.targets != sound.targets,
        "it has no edit of a sound project"
    );
    let (root, tests) = (
        lay_out(&faulty, folder.path())?,
        tests_that_can_pass(&sound)?,
    );
    let started = Instant::now();
    let report = repair(&tests, &root, args)?;
    let run = Row {
        fault: fault.id().into(),
        seconds: started.elapsed().as_secs_f64().round() as u64,
        candidates: report["candidates"].as_u64(),
        failing: report["failing"].as_array().map(Vec::len),
        ..Row::default()
    };
    if let Some(keep) = &args.keep {
        let file = |extension| keep.join(format!("{}.{extension}", fault.id().replace('/', "-")));
        fs_err::write(file("json"), report.to_string())?;
        fs_err::write(file("diff"), fix(&sound, &root)?)?;
    }
    let patches = ["patches", "rivals"].map(|it| report[it].as_array());
    let mut rows = Vec::new();
    for (rank, patch) in (1..).zip(patches.into_iter().flatten().flatten()) {
        let diff = patch["diff"].as_str().context("a patch has no diff")?;
        // A new copy, since an earlier patch may have edited any file of the project.
        let folder = TempDir::new()?;
        let root = lay_out(&faulty, folder.path())?;
        apply(diff, &root)?;
        rows.push(Row {
            rank: Some(rank),
            right: if has_trees_of(&sound, &root)? {
                "tree"
            } else {
                ""
            },
            passes: (rank == 1)
                .then(|| passes(&sound, &tests, &root))
                .transpose()?,
            confidence: patch["confidence"].as_f64(),
            found_at: patch["candidate"].as_u64(),
            chance: patch["chance"].as_f64().map(|it| it as f32),
            adds_case: patch["adds_case"].as_bool(),
            drops_behaviour: patch["drops_behaviour"].as_bool(),
            changed_tests: patch["changed_tests"].as_u64(),
            changed_calls: patch["calls"]["changed"].as_u64(),
            broken_calls: patch["calls"]["broken"].as_u64(),
            changed_variations: patch["variations"]["changed"].as_u64(),
            broken_variations: patch["variations"]["broken"].as_u64(),
            unpinned: patch["unpinned"].as_bool(),
            edit: short_edit(diff),
            ..run.clone()
        });
    }
    Ok(if rows.is_empty() { vec![run] } else { rows })
}

/// A copy of the project, with its environment where a developer would keep it.
fn lay_out(project: &Project, folder: &Path) -> Result<PathBuf> {
    let root = folder.join("project");
    let copied = Command::new("cp")
        .arg("-R")
        .args([&project.root, &root])
        .status()?;
    ensure!(copied.success(), "cannot copy {}", project.root.display());
    for file in &project.targets {
        fs_err::write(root.join(&file.path), &file.bytes)?;
    }
    let environment = project.python.ancestors().nth(2);
    fs_err::os::unix::fs::symlink(environment.context("no environment")?, root.join(".venv"))?;
    Ok(root)
}

/// pytest's arguments, leaving out the tests that fail without the fault. No patch could pass those.
fn tests_that_can_pass(sound: &Project) -> Result<Vec<String>> {
    let Tests::Pytest(arguments) = &sound.tests else {
        bail!("its tests are not pytest's");
    };
    let folder = TempDir::new()?;
    let (root, cache) = (lay_out(sound, folder.path())?, folder.path().join("pytest"));
    let noting = format!("--override-ini=cache_dir={}", cache.display());
    if passes(sound, &[arguments, &[noting][..]].concat(), &root)? {
        return Ok(arguments.clone());
    }
    let failed: BTreeMap<String, bool> =
        serde_json::from_slice(&fs_err::read(cache.join("v/cache/lastfailed"))?)?;
    let all: Vec<String> = serde_json::from_slice(&fs_err::read(cache.join("v/cache/nodeids"))?)?;
    // pytest deselects by prefix.
    let is_lost =
        |id: &&String| !failed.contains_key(*id) && failed.keys().any(|it| id.starts_with(it));
    if let Some(id) = all.iter().find(is_lost) {
        bail!("leaving out a test that fails without the fault would also leave out {id}");
    }
    let left_out = failed.keys().map(|id| format!("--deselect={id}"));
    Ok(arguments.iter().cloned().chain(left_out).collect())
}

/// Gives no hint but the tests' arguments, and no verdict of an earlier run. Null if it refuses.
fn repair(tests: &[String], root: &Path, args: &Args) -> Result<Value> {
    let output = Command::new(&args.regraft)
        .args(["repair", "--json", "--max-time", &args.max_time, "--"])
        .args(tests)
        .current_dir(root)
        .env("XDG_CACHE_HOME", root.with_file_name("cache"))
        .stderr(Stdio::inherit())
        .output()?;
    match output.status.code() {
        Some(0 | 1) => Ok(serde_json::from_slice(&output.stdout)?),
        Some(2 | 3) => Ok(Value::Null),
        _ => bail!("{}", output.status),
    }
}

/// The upstream fix, as a diff.
fn fix(sound: &Project, root: &Path) -> Result<Vec<u8>> {
    let mut diff = Vec::new();
    for file in &sound.targets {
        let sides = [root, &sound.root].map(|it| it.join(&file.path));
        diff.extend(Command::new("diff").arg("-U8").args(sides).output()?.stdout);
    }
    Ok(diff)
}

fn apply(diff: &str, root: &Path) -> Result<()> {
    let mut patch = Command::new("patch")
        .args(["--silent", "--binary", "-p1"])
        .current_dir(root)
        .stdin(Stdio::piped())
        .spawn()?;
    (patch.stdin.take().context("no input")?).write_all(diff.as_bytes())?;
    ensure!(patch.wait()?.success(), "a patch does not apply");
    Ok(())
}

/// By pytest alone, so that nothing of Regraft's vouches for the patch.
fn passes(project: &Project, tests: &[String], root: &Path) -> Result<bool> {
    let roots = [Path::new("src"), Path::new(".")].into_iter();
    let roots = roots.chain(project.pythonpath.iter().map(PathBuf::as_path));
    let output = Command::new(&project.python)
        .args(["-B", "-m", "pytest"])
        .args(tests)
        .current_dir(root)
        .envs(&project.env)
        .env(
            "PYTHONPATH",
            std::env::join_paths(roots.map(|it| root.join(it)))?,
        )
        .output()?;
    Ok(output.status.success())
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

/// The words that a diff removes and adds.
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
        let text = words.join(" ");
        let cut = if text.chars().count() > FRAGMENT {
            "…"
        } else {
            ""
        };
        format!("`{text:.FRAGMENT$}{cut}`")
    };
    match (&old[..], &new[..]) {
        _ if is_move => format!("moves {}", code(&old)),
        ([], new) => format!("adds {}", code(new)),
        (old, []) => format!("removes {}", code(old)),
        (old, new) => format!("{} → {}", code(old), code(new)),
    }
}
