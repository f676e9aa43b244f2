//! `regraft import`

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use regraft_subject::find_python;
use regraft_subject::import::{Bug, bugsinpy, c_programs, choose, folders, humanevalfix, quixbugs};
use serde_json::json;

use super::machine::MachineArgs;
use super::output;
use super::progress::Progress;
use super::seed::NoFault;
use crate::importing::{Cause, Folder, Imported, Options, import};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    /// A checkout of BugsInPy
    Bugsinpy,
    /// A checkout of QuixBugs; its Python programs
    Quixbugs,
    /// A file of HumanEvalFix, in JSON Lines
    Humanevalfix,
    /// A checkout of ITSP
    Itsp,
    /// Codeflaws, unpacked
    Codeflaws,
    /// A folder for each bug, with `faulty`, `fixed` and `tests` in it
    #[value(aliases = ["folder", "plain"])]
    Folders,
}

/// Make checked faults and a matrix from a collection of bugs on your disk
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft import quixbugs QuixBugs --out quix\n  regraft import bugsinpy BugsInPy --only youtube-dl tqdm/2 --clones repositories --out bugs"
)]
pub(super) struct Args {
    /// The kind of collection
    #[arg(value_enum, ignore_case = true)]
    format: Format,
    /// Its folder or file
    source: PathBuf,
    /// The folder for the fault files and matrix.yaml. The same folder resumes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Projects or bugs, by name or glob [default: all]
    #[arg(long, value_name = "NAME", num_args = 1.., value_delimiter = ',')]
    only: Vec<String>,
    /// BugsInPy: a folder with a clone of each project, so that none is downloaded
    #[arg(long, value_name = "DIR")]
    clones: Option<PathBuf>,
    /// BugsInPy: the clone of one project
    #[arg(long, value_name = "PROJECT=DIR", value_parser = named_clone)]
    clone: Vec<(String, PathBuf)>,
    /// BugsInPy: let patches edit only the files that the fix changes, and not their whole package
    #[arg(long)]
    fixed_files: bool,
    /// Check again the bugs that did not reproduce
    #[arg(long)]
    retry: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: MachineArgs,
}

fn named_clone(text: &str) -> Result<(String, PathBuf), String> {
    match text.split_once('=') {
        Some((project, folder)) if PathBuf::from(folder).is_dir() => {
            Ok((project.into(), folder.into()))
        }
        Some((_, folder)) => Err(format!("{folder} is not a folder")),
        None => Err("expected a project and its folder, as in tqdm=../tqdm".into()),
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    let bugs = read(args)?;
    ensure!(!bugs.is_empty(), "{} holds no bug", args.source.display());
    let chosen = choose(&bugs, &args.only)?;
    let options = Options {
        python: args.machine.python.as_deref(),
        retries: args.retry,
    };
    options.python.map(find_python).transpose()?;
    let folder = Folder::open(&args.out)?;
    let (machine, _signals) = args.machine.start()?;
    let progress = Progress::new("Bugs", chosen.iter().filter(|it| **it).count() as u64);
    let checked = import(&machine, &bugs, &chosen, &folder, &options, &|imported| {
        progress.message(&imported.bug);
        progress.advance(1);
    })?;
    progress.finish();

    let (kept, refused): (Vec<_>, Vec<_>) =
        checked.iter().partition(|it| it.verdict.cause.is_none());
    let levels = kept.iter().map(|it| it.verdict.levels).min().unwrap_or(1);
    let matrix = (!kept.is_empty()).then(|| folder.write_matrix(levels, options.python));
    let (matrix, list) = (matrix.transpose()?, folder.write_unreproduced()?);
    let mut causes = BTreeMap::<Cause, usize>::new();
    for cause in refused.iter().filter_map(|it| it.verdict.cause) {
        *causes.entry(cause).or_default() += 1;
    }
    if args.json {
        let object = |Imported { bug, path, verdict }: &Imported| {
            let (cause, detail, failing) = (verdict.cause, &verdict.detail, &verdict.failing);
            json!({"bug": bug, "path": path, "cause": cause, "detail": detail, "failing": failing})
        };
        output::print_json(&json!({
            "tried": checked.len(),
            "reproduced": kept.len(),
            "causes": causes,
            "matrix": matrix,
            "bugs": Vec::from_iter(checked.iter().map(object)),
        }))?;
    } else {
        output::print(output::table(
            ["bug", "failing", "result"],
            checked.iter().map(row),
        ))?;
    }
    let mut account = format!("Reproduced {} of {} bugs.", kept.len(), checked.len());
    account.extend(
        causes
            .iter()
            .map(|(cause, count)| format!("\n{count:>6} {cause}")),
    );
    if !refused.is_empty() {
        account += &format!("\n{} gives each cause in full.", list.display());
    }
    let Some(matrix) = matrix else {
        return Err(NoFault(account).into());
    };
    match refused.is_empty() {
        true => tracing::info!("{account}"),
        false => tracing::warn!("{account}"),
    }
    tracing::info!("The matrix is {}", matrix.display());
    Ok(())
}

fn read(args: &Args) -> Result<Vec<Bug>> {
    let source = &args.source;
    ensure!(source.exists(), "{} does not exist", source.display());
    ensure!(
        args.format == Format::Bugsinpy
            || args.clones.is_none() && args.clone.is_empty() && !args.fixed_files,
        "--clones, --clone and --fixed-files are only for bugsinpy"
    );
    ensure!(
        args.out.canonicalize().ok() != source.canonicalize().ok(),
        "--out is the collection itself; choose a new folder"
    );
    if let Some(clones) = &args.clones {
        ensure!(
            clones.is_dir(),
            "--clones {} is not a folder",
            clones.display()
        );
    }
    let options = bugsinpy::Options {
        clones: args.clone.iter().cloned().collect(),
        clones_folder: args.clones.clone(),
        only_fixed_files: args.fixed_files,
    };
    Ok(match args.format {
        Format::Bugsinpy => bugsinpy::read(source, &options),
        Format::Quixbugs => quixbugs::read(source),
        Format::Humanevalfix => humanevalfix::read(source),
        Format::Itsp => c_programs::itsp(source, &args.only),
        Format::Codeflaws => c_programs::codeflaws(source, &args.only),
        Format::Folders => folders::read(source, &args.out),
    }?)
}

fn row(Imported { bug, path, verdict }: &Imported) -> [String; 3] {
    const SHOWN: usize = 100;
    let (failing, result) = match (verdict.cause, path) {
        (None, Some(path)) => (
            verdict.failing.len().to_string(),
            path.display().to_string(),
        ),
        (cause, _) => {
            // A tool's last words say most.
            let last = verdict.detail.lines().last().unwrap_or_default().trim();
            let cause = cause.map(|it| it.to_string()).unwrap_or_default();
            let skipped = last.chars().count().saturating_sub(SHOWN);
            let dots = if skipped > 0 { "…" } else { "" };
            (
                String::new(),
                format!(
                    "{cause}: {dots}{}",
                    String::from_iter(last.chars().skip(skipped))
                ),
            )
        }
    };
    [bug.clone(), failing, result]
}
