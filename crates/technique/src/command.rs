//! An outside program, contained in a view of the faulty project.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use regraft_core::diff::Refusal;
use regraft_core::patch::{Patch, Variant};
use regraft_core::{Error, Result};
use regraft_engine::{Access, Halt, Workspace};
use regraft_search::Evaluator;
use regraft_subject::yaml::Node;
use serde_json::{Map, Value, json};

use crate::context::{Context, Finish, Shortfall};
use crate::diffs::read_output;
use crate::offers::{Offers, why_rejected};
use crate::reading::{Grants, digest, keep_log, parameters};

/// Processor seconds for a tool where the matrix has no `max_time`.
const USUAL_MAX_TIME: f64 = 3600.0;
const MOST_RANKED: usize = 1000;

#[derive(Debug)]
pub struct Tool {
    words: Vec<Word>,
    parameters: Map<String, Value>,
    pub(crate) grants: Grants,
    pub(crate) is_deterministic: bool,
    pub(crate) fingerprint: String,
}

#[derive(Debug)]
struct Word {
    text: String,
    /// The file beside the matrix that it names, if there is one.
    file: Option<PathBuf>,
}

impl Tool {
    pub(crate) fn read(command: &Node, row: &Node) -> Result<Self> {
        let mut texts = Vec::new();
        for item in command.filled_list()? {
            match command.is_list() {
                true => texts.push(item.text()?.to_owned()),
                false => texts.extend(
                    shlex::split(item.word()?)
                        .ok_or_else(|| item.error("a quote is never closed"))?,
                ),
            }
        }
        let word = |text: &String| {
            let file = std::path::absolute(command.folder().join(text)).ok();
            let (text, file) = (text.clone(), file.filter(|it| it.is_file()));
            Word { text, file }
        };
        let words = Vec::from_iter(texts.iter().map(word));
        let program = words.first().ok_or_else(|| command.expected("a program"))?;
        if program.text.contains('/') && program.file.is_none() {
            let path = command.folder().join(&program.text);
            return Err(command.error(format!(
                "{} is not a file; a relative program is found beside the matrix",
                path.display()
            )));
        }
        let (parameters, grants) = (parameters(row)?, Grants::read(row)?);
        // An installed program differs from one machine to the next, where a package is rerun.
        let is_installed = |it: &&Word| it.text.starts_with('/') && it.text.contains("/bin/");
        let files = words.iter().filter(|it| !is_installed(it));
        let files = Vec::from_iter(files.filter_map(|it| it.file.as_ref()));
        let all = json!([texts, parameters, grants.network]).to_string();
        let name = Path::new(&program.text).file_name().unwrap_or_default();
        Ok(Self {
            fingerprint: format!("command {} ({})", name.display(), digest(&[&all], &files)?),
            is_deterministic: row.get("deterministic").map_or(Ok(false), Node::flag)?,
            words,
            parameters,
            grants,
        })
    }

    pub(crate) fn run(&self, context: &Context, evaluator: &mut Evaluator) -> Result<Finish> {
        let (project, program) = (context.task.project(), context.task.program());
        if !Workspace::can_hide(project) {
            return Err(Error::Input(
                "this system cannot keep a tool from reading the answer; that needs Linux with \
                 user namespaces or Landlock"
                    .into(),
            ));
        }
        let files = self
            .words
            .iter()
            .enumerate()
            .filter_map(|(position, word)| {
                word.file
                    .clone()
                    .filter(|it| position == 0 || !context.is_answer(it))
            });
        let shown = Vec::from_iter(files);
        let access = Access {
            hidden: context.answers,
            shown: &shown,
            network: self.grants.network,
        };
        let mut workspace = Workspace::new(project, access)?;
        let max_time = context.max_time.unwrap_or(USUAL_MAX_TIME);
        let task = self.task(context, workspace.root(), max_time);
        let task = workspace.provide("task.json", format!("{task:#}\n").as_bytes())?;
        let words = self.words(context);
        let mut command = workspace.command(words[0].as_ref())?;
        command.args(&words[1..]).env("REGRAFT_TASK", task);
        command.env("REGRAFT_SEED", context.seed.to_string());
        self.grants.give(&mut command)?;
        let halt = context.charging(|| workspace.run(command, context.time_limit(max_time)?))?;

        let printed = workspace.printed()?;
        let said = [&printed[..], &workspace.errors()].concat();
        keep_log(context.log, &self.grants.redact(&said))?;
        let mut offers = Offers::new(evaluator);
        let (shortfall, note) = match (offer(&printed, &workspace, context), halt) {
            (Ok(readings), _) if !readings.is_empty() => {
                for variant in &readings {
                    if !offers.is_over(evaluator) {
                        offers.judge(Patch::from_variant(variant, program), evaluator)?;
                    }
                }
                let mut why = why_rejected(evaluator).to_owned();
                if workspace
                    .variant()
                    .is_ok_and(|it| !it.changed().is_empty() && !readings.contains(&it))
                {
                    why +=
                        "; that is the diff which it printed, and it left another in the targets";
                }
                (Shortfall::Rejected, why)
            }
            (Err(why), _) => (Shortfall::Rejected, self.grants.redact(why.as_bytes())),
            (_, Halt::Exited(Some(0))) => match workspace.edited_source() {
                Some(file) => {
                    let why = Refusal::NoTarget(file.display().to_string());
                    (Shortfall::Rejected, why.to_string())
                }
                None => (Shortfall::NoPatch, String::new()),
            },
            (_, Halt::Exited(Some(code))) => (Shortfall::Failed, format!("exit code {code}")),
            (_, Halt::OverLimit(limit)) => (Shortfall::Failed, limit.to_owned()),
            _ => (Shortfall::Failed, "a signal ended it".to_owned()),
        };
        let is_repair = evaluator.log().iter().any(|it| it.verdict.is_below(1));
        let (shortfall, note) = match halt {
            _ if is_repair => (None, String::new()),
            Halt::Idle => (Some(Shortfall::OutOfTime), "it waited too long".into()),
            Halt::OutOfTime => (Some(Shortfall::OutOfTime), String::new()),
            _ => (Some(shortfall), note),
        };
        Ok(Finish {
            shortfall,
            note,
            ..offers.finish(evaluator).into()
        })
    }

    /// An argument that names a file beside the matrix leads there, unless the project has one too.
    fn words(&self, context: &Context) -> Vec<OsString> {
        let is_projects = |word: &Word| {
            let path = word.text.trim_start_matches("./");
            context.task.project().file(path).is_some()
        };
        let words = self.words.iter().enumerate();
        Vec::from_iter(words.map(|(position, word)| match &word.file {
            Some(file) if position == 0 || !is_projects(word) => file.into(),
            _ => (&word.text).into(),
        }))
    }

    fn task(&self, context: &Context, root: &Path, max_time: f64) -> Value {
        let (task, project) = (context.task, context.task.project());
        let (program, weights) = (task.program(), &task.focus().weights);
        let ranking = weights.heaviest().take(MOST_RANKED).map(|id| {
            let point = program.point(id);
            let file = &program.files()[point.file].path;
            json!({"file": file, "line": point.first_line, "score": weights.probability(id)})
        });
        json!({
            "root": root.to_string_lossy(),
            "targets": Vec::from_iter(program.files().iter().map(|it| &it.path)),
            "failing_tests": task.baseline().failing(),
            "passing_tests": task.baseline().passing(),
            "excluded_tests": Vec::from_iter(task.baseline().excluded().keys()),
            "build_command": project.build,
            "test_command": project.test_command(),
            "ranking": Vec::from_iter(ranking),
            "limits": {"max_time": max_time, "budget": context.budget},
            "seed": context.seed,
            "parameters": self.parameters,
        })
    }
}

/// The diff that it printed or, failing that, what it changed. An error says why neither will do.
fn offer(printed: &[u8], workspace: &Workspace, context: &Context) -> Result<Vec<Variant>, String> {
    let (program, files) = (context.task.program(), context.task.project().files());
    let refusal = match read_output(printed, program, &files) {
        Ok(readings) if readings.is_empty() => None,
        Ok(readings) => return Ok(readings),
        // It may have logged the diffs of its candidates, and left the best in place.
        Err(refusal @ (Refusal::Malformed(_) | Refusal::Mismatch(..))) => Some(refusal),
        Err(refusal) => return Err(refusal.to_string()),
    };
    let changed = workspace.variant()?;
    if !changed.changed().is_empty() {
        return Ok(vec![changed]);
    }
    // Python's logging writes there.
    let logged = || read_output(&workspace.errors(), program, &files);
    refusal
        .map_or_else(logged, Err)
        .map_err(|it| it.to_string())
}
