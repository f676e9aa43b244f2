//! `regraft report`

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use regraft_report::record::Experiment;
use regraft_report::{Options, Overview, PatchName};
use regraft_subject::folders::resolved;

use super::output;
use crate::experiment::combine::combine;
use crate::experiment::presentation::{Presentation, read_labels, read_style_file};
use crate::experiment::store::{Source, Store};

/// With more cells, the terminal shows only the rows.
const MOST_CELLS_PRINTED: usize = 40;

/// Make tables, statistics, figures and report.html from stored trials
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  regraft report results/quick\n  regraft report results/quick --style paper.yaml --out paper\n  regraft report results/before results/after"
)]
pub(super) struct Args {
    /// A results folder or a package. Several are compared or, if they share no trial, pooled
    #[arg(required = true, value_name = "DIR")]
    dirs: Vec<PathBuf>,
    /// Write the report here [default: the folder itself, or results/A+B for several]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Compare the folders even if they could be pooled
    #[arg(long)]
    compare: bool,
    #[command(flatten)]
    style: Style,
}

/// The options of every command that ends with a report.
#[derive(clap::Args)]
pub(super) struct Style {
    #[command(flatten)]
    pub(super) presentation: PresentationArgs,
    /// Show patches as edit lists alone, so that the report quotes none of the subject's code
    #[arg(long)]
    no_source: bool,
    /// Print JSON
    #[arg(long)]
    pub(super) json: bool,
}

#[derive(clap::Args)]
pub(super) struct PresentationArgs {
    /// What to show and how, in YAML, in place of the matrix's `report`
    #[arg(long = "style", value_name = "FILE")]
    style_file: Option<PathBuf>,
    /// Verdicts on patches, in CSV, in place of the matrix's `labels`
    #[arg(long, value_name = "FILE")]
    labels: Option<PathBuf>,
}

impl PresentationArgs {
    /// Each with the name of its option.
    pub(super) fn files(&self) -> Vec<(&'static str, &Path)> {
        let files = [("style", &self.style_file), ("labels", &self.labels)].into_iter();
        files
            .filter_map(|(option, file)| Some((option, file.as_deref()?)))
            .collect()
    }

    /// What a matrix says, but for what the arguments replace.
    pub(super) fn over(&self, mut presentation: Presentation) -> Result<Presentation> {
        if let Some(file) = &self.style_file {
            presentation.style = read_style_file(file)?;
        }
        if let Some(file) = &self.labels {
            presentation.labels = read_labels(file)?;
        }
        Ok(presentation)
    }
}

impl Style {
    pub(super) fn options(&self, of_matrix: Presentation) -> Result<Options> {
        let Presentation { style, labels, .. } = self.presentation.over(of_matrix)?;
        Ok(Options {
            quote_source: !self.no_source,
            style,
            labels,
            differences: Vec::new(),
        })
    }
}

pub(super) fn run(args: &Args) -> Result<()> {
    if let [dir] = &args.dirs[..] {
        let experiment = Store::read(dir)?;
        let options = args.style.options(Source::read(dir)?.presentation)?;
        let out = args.out.as_ref().unwrap_or(dir);
        if resolved(out)? != resolved(dir)? {
            refuse_results(out)?;
        }
        return publish(&experiment, out, &options, args.style.json);
    }
    let (mut parts, mut joint) = (Vec::new(), Presentation::default());
    for dir in &args.dirs {
        parts.push(Store::read(dir)?);
        // One matrix's style would leave out the rows and faults of the others.
        joint.labels.extend(Source::read(dir)?.presentation.labels);
    }
    let names = folder_names(&args.dirs)?;
    let default = Path::new("results").join(names.join("+").replace('/', "-"));
    let out = args.out.as_ref().unwrap_or(&default);
    refuse_results(out)?;
    let (experiment, differences) = combine(names.into_iter().zip(parts).collect(), args.compare);
    let options = Options {
        differences,
        ..args.style.options(joint)?
    };
    publish(&experiment, out, &options, args.style.json)
}

/// Their `trials.csv` would no longer be that of their store.
fn refuse_results(out: &Path) -> Result<()> {
    ensure!(
        !out.join("store/plan.json").exists(),
        "{} holds results, whose own report this one would replace; choose another folder with --out",
        out.display()
    );
    Ok(())
}

/// The shortest ends of their paths that tell them apart.
fn folder_names(dirs: &[PathBuf]) -> Result<Vec<String>> {
    let paths: Vec<_> = dirs
        .iter()
        .map(fs_err::canonicalize)
        .collect::<Result<_, _>>()?;
    ensure!(
        HashSet::<_>::from_iter(&paths).len() == paths.len(),
        "a folder is named twice; leave one out"
    );
    let end = |path: &PathBuf, length: usize| {
        let skipped = path.iter().count().saturating_sub(length);
        PathBuf::from_iter(path.iter().skip(skipped))
            .display()
            .to_string()
    };
    let longest = paths.iter().map(|it| it.iter().count()).max().unwrap_or(0);
    let mut ends =
        (1..=longest).map(|length| Vec::from_iter(paths.iter().map(|it| end(it, length))));
    let names = ends.find(|names| HashSet::<_>::from_iter(names).len() == names.len());
    Ok(names.unwrap_or_default())
}

/// Writes the report into `dir` and prints its headline.
pub(super) fn publish(
    experiment: &Experiment,
    dir: &Path,
    options: &Options,
    json: bool,
) -> Result<()> {
    warn_of_stray_labels(experiment, options);
    let overview = regraft_report::write(experiment, dir, options)?;
    match json {
        true => output::print_json(&overview.summary.to_json())?,
        false => output::print(describe(&overview, &options.differences))?,
    }
    tracing::info!("The report is {}", dir.join("report.html").display());
    Ok(())
}

/// The answer comes last, where it stays in view.
fn describe(overview: &Overview, differences: &[String]) -> String {
    let Overview {
        headline,
        ranking,
        summary,
        supplements,
    } = overview;
    let summary = Some(summary).filter(|it| it.height() <= MOST_CELLS_PRINTED);
    let ranking = Some(ranking).filter(|it| it.height() > usize::from(summary.is_some()));
    let tables = summary.into_iter().chain(supplements).chain(ranking);
    let mut parts = Vec::from_iter(tables.map(|it| it.to_string().trim_end().to_owned()));
    let texts = [
        &headline.caveats[..],
        differences,
        &[headline.sentences.join(" ")],
    ];
    parts.extend(
        texts
            .iter()
            .filter(|it| !it.is_empty())
            .map(|it| output::paragraphs(it)),
    );
    parts.join("\n\n")
}

fn warn_of_stray_labels(experiment: &Experiment, options: &Options) {
    let repairs = experiment
        .trials
        .iter()
        .filter(|_| !options.labels.is_empty());
    let repairs = repairs.filter_map(|it| Some((&it.cell.fault, it.repair.as_ref()?)));
    let known = HashSet::<_>::from_iter(
        repairs.flat_map(|(fault, it)| PatchName::of(it).map(|name| (fault, name))),
    );
    let stray = Vec::from_iter(
        options
            .labels
            .iter()
            .filter(|it| !known.contains(&(&it.fault, it.patch.clone()))),
    );
    if let Some(first) = stray.first() {
        let (PatchName::Id(name) | PatchName::Edits(name)) = &first.patch;
        let (count, all, fault) = (stray.len(), options.labels.len(), &first.fault);
        tracing::warn!(
            "{count} of {all} labels name no patch that a trial found, such as {name:?} of {fault:?}"
        );
    }
}
