//! `regraft f1x`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use regraft_core::source::{Level, SourceFile};
use regraft_engine::{Levers, Machine, PreparedProject, inquiry};
use regraft_search::repair::{Conclusion, Request, repair};
use regraft_search::{FaultyProject, strategy_named};
use regraft_subject::project::{Project, Tests};
use regraft_subject::{find_python, find_targets};

use super::repair::{Account, MOST_ALTERNATIVES, Status, usual_options};
use super::signals::interrupt_on_signal;

/// f1x has no limit.
const A_WEEK: Duration = Duration::from_secs(7 * 24 * 3600);

/// A target's position, and some of its lines.
type Lines = (usize, RangeInclusive<u32>);

/// An end without a patch, which f1x tells by an exit code of its own.
#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub(super) struct Unrepaired {
    pub code: u8,
    why: String,
}

/// Repair the C project in this folder, with f1x's options and exit codes
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  regraft f1x --driver ./test.sh --tests n1 p1 p2 --test-timeout 1000 --files main.c:5-45\n\nExits with 0 if there is a patch, 122 if none was found, 123 if no test fails, and 2 on bad input."
)]
pub(super) struct Args {
    /// A program that takes one test's id, and exits with 0 if that test passes
    #[arg(long, value_name = "PATH")]
    driver: PathBuf,
    /// The tests' ids
    #[arg(long, value_name = "ID", num_args = 1.., required = true)]
    tests: Vec<String>,
    /// After so many milliseconds a test counts as hanging
    #[arg(long, value_name = "MS", value_parser = clap::value_parser!(u32).range(1..))]
    test_timeout: u32,
    /// The files to edit, each perhaps with a line or lines, as in a.c:5-45 [default: every compiled source]
    #[arg(long, value_name = "PATH", num_args = 1.., value_parser = target)]
    files: Vec<(String, RangeInclusive<u32>)>,
    /// The shell command that builds the project
    #[arg(long, value_name = "CMD", default_value = "make -e")]
    build: String,
    /// The file for the patch or, with --all, a folder [default: f1x-TIME.patch, or f1x-TIME]
    #[arg(long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Go on for up to 20 patches, and write them as 0.patch, 1.patch and so on, the best first
    #[arg(long)]
    all: bool,
}

fn target(text: &str) -> Result<(String, RangeInclusive<u32>), &'static str> {
    let Some((path, lines)) = text.rsplit_once(':').filter(|_| !Path::new(text).exists()) else {
        return Ok((text.into(), 1..=u32::MAX));
    };
    let (first, last) = lines.split_once('-').unwrap_or((lines, lines));
    match (first.parse(), last.parse()) {
        (Ok(first @ 1..), Ok(last)) if first <= last => Ok((path.into(), first..=last)),
        _ => Err("expected a file, perhaps with its lines, as in a.c, a.c:12 or a.c:5-45"),
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let output = output(args)?;
    inquiry::check_libclang()?;
    let machine = Machine::new(Machine::all_processors(), Levers::FAST)?;
    let _signals = interrupt_on_signal(&machine);
    let (project, lines) = project(args, &machine)?;
    let strategy = strategy_named("best_first")?;
    let request = Request {
        strategy,
        options: usual_options(strategy)?,
        levels: vec![Level::Expression],
        seed: 0,
        max_time: A_WEEK,
        test_timeout: Some(f64::from(args.test_timeout) / 1000.0),
        to_fix: Vec::new(),
        lines,
        patches: if args.all { MOST_ALTERNATIVES } else { 1 },
    };
    let (status, files) = (Status::start(&project, None), project.targets.clone());
    let started = std::time::Instant::now();
    let prepare = || {
        Ok(FaultyProject::new(
            PreparedProject::new(&machine, project)?,
            None,
        ))
    };
    let answer = repair(&machine, prepare, &request, &|event| status.show(event));
    drop(status);
    let answer = &answer?;
    (answer.slow_paths.iter()).for_each(|it| tracing::info!("{it}"));
    let account = Account {
        held_out: &[],
        answer,
        files: &files,
        seconds: started.elapsed().as_secs_f64(),
        first_candidate_seconds: None,
    };
    if answer.conclusion == Conclusion::NothingFails {
        bail!(Unrepaired {
            code: 123,
            why: "No test fails, so there is nothing to repair.".into()
        });
    } else if answer.repairs.is_empty() {
        bail!(Unrepaired {
            code: 122,
            why: account.failure()
        });
    } else if args.all {
        fs_err::create_dir_all(&output)?;
    }
    for (rank, repair) in answer.repairs.iter().enumerate() {
        let path = if args.all {
            output.join(format!("{rank}.patch"))
        } else {
            output.clone()
        };
        fs_err::write(path, repair.variant.diff(&files))?;
    }
    tracing::info!("{}\nWritten to {}.", account.success(), output.display());
    Ok(())
}

/// Refuses before the search what could not be written after it.
fn output(args: &Args) -> Result<PathBuf> {
    let time = SystemTime::UNIX_EPOCH.elapsed()?.as_secs();
    let usual = format!("f1x-{time}{}", if args.all { "" } else { ".patch" });
    let path = args.output.clone().unwrap_or(usual.into());
    let (name, is_free) = (
        path.display(),
        path.read_dir()
            .map_or(!path.exists(), |mut it| it.next().is_none()),
    );
    if args.all {
        ensure!(
            is_free,
            "--output {name} is in use; with --all, name a new or empty folder"
        );
    } else {
        let has_folder = std::path::absolute(&path)?
            .parent()
            .is_some_and(Path::is_dir);
        ensure!(
            has_folder && !path.is_dir(),
            "--output {name} cannot be written; name a file in a folder that exists"
        );
    }
    Ok(path)
}

/// The project, and the lines of its targets that may be edited; all if there is none.
fn project(args: &Args, machine: &Machine) -> Result<(Project, Vec<Lines>)> {
    let root = fs_err::canonicalize(".")?;
    let driver = fs_err::canonicalize(&args.driver).context("--driver must name a program")?;
    // One in the project must be run where the candidate is.
    let driver = driver
        .strip_prefix(&root)
        .map_or(driver.clone(), |it| Path::new(".").join(it));
    let mut ids = Vec::new();
    for id in &args.tests {
        ids.extend((!ids.contains(id)).then(|| id.clone()));
    }
    let tests = Tests::Driver {
        command: vec![driver.display().to_string()],
        ids,
    };
    let mut project = Project::new(root.clone(), Vec::new(), tests, find_python("python3")?);
    project.build = ["sh", "-c", &args.build].map(String::from).into();
    project
        .env
        .insert("CC".into(), std::env::var("CC").unwrap_or("cc".into()));
    let mut lines = Vec::new();
    for (path, range) in &args.files {
        for file in find_targets(&root, path)? {
            let known = project.targets.iter().position(|it| it.path == file.path);
            lines.push((known.unwrap_or(project.targets.len()), range.clone()));
            project.targets.extend(known.is_none().then_some(file));
        }
    }
    if args.files.is_empty() {
        project.targets = find_targets(&root, "**/*.c")
            .context("there is no C file here; run this in the project's root")?;
        let compiled = inquiry::compilations(&PreparedProject::new(machine, project.clone())?)?;
        project
            .targets
            .retain(|it: &SourceFile| compiled.has(&it.path));
        ensure!(
            !project.targets.is_empty(),
            "`{}` was seen to compile no C file; have it use $CC, or give --files",
            args.build
        );
    }
    Ok((project, lines))
}
