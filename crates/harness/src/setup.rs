//! From what a user names to the project on which a task is opened.

use std::path::Path;

use regraft_core::source::SourceFile;
use regraft_core::{Error, Result};
use regraft_engine::{Baseline, Machine, PreparedProject};
use regraft_search::{FaultyProject, left_out};
use regraft_subject::project::Project;
use regraft_subject::{Fault, discover};

/// A project's folder, or the file of a fault or a subject, as it has been read.
pub(crate) struct Loaded {
    /// With the fault in it.
    pub project: Project,
    /// The targets without the fault, if they are known.
    unfaulted: Option<Vec<SourceFile>>,
    pub held_out: Option<Project>,
    /// None for a folder.
    pub fault: Option<String>,
}

impl Loaded {
    /// `targets` and `test_args` are those of a folder. A subject may have to be downloaded.
    pub(crate) fn new(
        path: &Path,
        targets: &[String],
        test_args: &[String],
        python: Option<&str>,
    ) -> Result<Self> {
        if !names_fault(path) {
            let project = discover(path, targets, python, test_args)?;
            return Ok(Self {
                project,
                unfaulted: None,
                held_out: None,
                fault: None,
            });
        }
        if !(targets.is_empty() && test_args.is_empty()) {
            return Err(Error::Input(
                "a fault's targets and tests are its subject's; leave out the targets and test arguments".into(),
            ));
        }
        let fault = Fault::load(path)?;
        Self::of_fault(&fault, &fault.subject().prepare(python)?, python)
    }

    /// `subject` is the fault's own, prepared with `python`.
    pub(crate) fn of_fault(fault: &Fault, subject: &Project, python: Option<&str>) -> Result<Self> {
        let versions = fault.versions(subject, python)?;
        Ok(Self {
            project: versions.faulty,
            unfaulted: versions.fixed,
            held_out: versions.held_out,
            fault: Some(fault.id().to_owned()),
        })
    }

    pub(crate) fn prepare(self, machine: &Machine) -> Result<FaultyProject> {
        let mut project = PreparedProject::new(machine, self.project)?;
        let held_out = self.held_out.map(|it| project.hold_out(it)).transpose()?;
        let unfaulted = self.unfaulted.map(|targets| project.with_targets(targets));
        Ok(FaultyProject {
            held_out,
            ..FaultyProject::new(project, unfaulted)
        })
    }
}

/// Whether `path` is to be taken for the file of a fault or subject, and not for a folder.
pub(crate) fn names_fault(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    !path.is_dir()
        && ["yaml", "yml"]
            .iter()
            .any(|it| extension.eq_ignore_ascii_case(it))
}

/// Names the tests that take no part, if there are any.
pub(crate) fn warn_of_left_out<'a>(tests: impl IntoIterator<Item = (&'a String, &'a String)>) {
    let tests = left_out(tests);
    if !tests.is_empty() {
        tracing::warn!("some tests take no part:{tests}");
    }
}

/// Refuses a program that no test holds to its behaviour.
pub(crate) fn require_tests(baseline: &Baseline) -> Result<()> {
    if baseline.failing().is_empty() && baseline.passing().is_empty() {
        return Err(Error::Input(format!(
            "no test passes reliably, so nothing would keep the program's behaviour{}",
            left_out(baseline.excluded())
        )));
    }
    Ok(())
}
