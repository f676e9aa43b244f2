//! The process in which a user's Python code runs.

use std::path::PathBuf;

use regraft_core::{Error, Result, last_lines};
use regraft_engine::{Access, Halt, TimeLimit, Workspace};
use regraft_subject::find_python;
use serde_json::{Value, json};

use super::object::Object;
use super::wire::Call;
use crate::context::Context;
use crate::reading::keep_log;

macro_rules! from_package {
    ($name:literal) => {
        (
            concat!("regraft/", $name),
            include_str!(concat!("../../../python/python/regraft/", $name)),
        )
    };
}

/// The package's own Python files, so that the API is the same with or without it installed.
const PACKAGE: [(&str, &str); 6] = [
    from_package!("__init__.py"),
    from_package!("_edits.py"),
    from_package!("_hooks.py"),
    from_package!("_records.py"),
    from_package!("_search.py"),
    ("regraft/_native.py", include_str!("native.py")),
];

pub(super) struct Host {
    workspace: Workspace,
    object: Object,
    limit: Option<TimeLimit>,
    log: PathBuf,
}

impl Host {
    /// Has it load `object`, which is a `"search"` or an `"operator"`.
    pub(super) fn start(object: &Object, kind: &str, context: &Context) -> Result<Self> {
        // The command that pip installs names its own interpreter, which has the user's packages.
        let python = std::env::var("REGRAFT_PYTHON").unwrap_or("python3".into());
        let python = find_python(&python)?;
        let environment = python.ancestors().nth(2).map(PathBuf::from);
        let shown = object
            .sources
            .iter()
            .filter(|it| **it == object.file || !context.is_answer(it));
        let access = Access {
            hidden: context.answers,
            shown: &Vec::from_iter(shown.cloned().chain(environment)),
            network: object.grants.network,
        };
        let mut workspace = Workspace::new(context.task.project(), access)?;
        for (name, text) in PACKAGE {
            workspace.provide(name, text.as_bytes())?;
        }
        let script = workspace.provide("host.py", include_bytes!("host.py"))?;
        let mut command = workspace.command(&python)?;
        // The project under repair may be one of the user's own dependencies.
        let paths = std::env::var_os("PYTHONPATH").unwrap_or_default();
        let paths = std::env::split_paths(&paths).filter_map(|it| std::path::absolute(it).ok());
        command.arg("-u").arg(script).env_remove("PYTHONPATH");
        object.grants.give(&mut command)?;
        workspace.start(command)?;
        workspace.send(&json!({
            "kind": kind,
            "file": object.file.to_string_lossy(),
            "name": object.name,
            "paths": Vec::from_iter(paths.map(|it| it.display().to_string())),
            "parameters": object.parameters,
            "seed": context.seed,
            "budget": context.budget,
            "version": env!("CARGO_PKG_VERSION"),
        }))?;
        Ok(Self {
            workspace,
            object: object.clone(),
            limit: context
                .max_time
                .map(|it| context.time_limit(it))
                .transpose()?,
            log: match kind {
                "search" => context.log.to_owned(),
                _ => context.log.with_extension(format!("{}.log", object.name)),
            },
        })
    }

    pub(super) fn send(&mut self, message: &Value) -> Result<()> {
        Ok(self.workspace.send(message)?)
    }

    /// A mistake in a call is the caller's to handle, as an exception.
    pub(super) fn answer(&mut self, answer: Result<Value>) -> Result<()> {
        match answer {
            Ok(value) => self.send(&json!({"value": value})),
            Err(Error::Input(why)) => self.send(&json!({"error": why})),
            Err(other) => Err(other),
        }
    }

    /// None if the trial's time runs out first. An error if the user's code raises or dies.
    pub(super) fn next_call(&mut self) -> Result<Option<Call>> {
        let what = loop {
            match self.workspace.receive(self.limit)? {
                Ok(message) => match serde_json::from_value(message) {
                    Ok(Call::Raised { traceback }) => {
                        break format!("raised an exception:\n{}", traceback.trim_end());
                    }
                    Ok(call) => return Ok(Some(call)),
                    Err(error) => {
                        self.answer(Err(Error::Input(format!("bad argument: {error}"))))?
                    }
                },
                Err(Halt::OutOfTime | Halt::Idle) => return Ok(None),
                Err(Halt::OverLimit(limit)) => break format!("was ended for {limit}"),
                Err(Halt::Exited(_)) => {
                    let said = last_lines(&String::from_utf8_lossy(&self.workspace.errors()));
                    break format!("ended its own process:\n  {said}");
                }
            }
        };
        let what = self.object.grants.redact(what.as_bytes());
        Err(Error::Input(format!("{} {what}", self.object.written)))
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        let said = [
            self.workspace.printed().unwrap_or_default(),
            self.workspace.errors(),
        ];
        if let Err(error) = keep_log(&self.log, &self.object.grants.redact(&said.concat())) {
            tracing::warn!("what {} printed is lost: {error}", self.object.written);
        }
    }
}
