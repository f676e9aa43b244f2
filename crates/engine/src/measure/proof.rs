//! Shows that the tests which do not pass would not pass for the user either.
//!
//! A test may catch the error that a view or a copy causes, and then fail like any other. So the
//! failing and skipped tests of the unedited program also run wherever their result could differ:
//! with more folders writable, in a copy, and in the user's own folder. That last run gets no leave
//! to write, where the system can withhold it, since the bug may be one that deletes files.

use std::path::Path;

use regraft_core::outcome::TestStatus;
use regraft_core::{Error, Result};
use regraft_sandbox::folders::all_writable;
use regraft_subject::cache::cache_dir;
use regraft_subject::results::COMMAND;

use crate::outcome::{ById, TestResult, manner, passes};
use crate::project::PreparedProject;
use crate::project::world::{Needs, Setting, Staging};
use crate::run::{Case, Run, RunRequest, last_words};
use crate::runs::plain::list;
use crate::worker::{Pool, WorkerSpec};

/// Seconds for a test that was not timed, and for any other beyond twice its time.
pub(super) const SPARE_SECONDS: f64 = 30.0;

pub(super) fn results_of(run: &Run) -> ById {
    let tests = run.outcome.tests.iter().cloned().map(|mut test| {
        // An exit code alone says nothing of the cause.
        if test.id == COMMAND && !passes(&test) {
            test.error = format!("{}: {}", test.error, last_words(run));
        }
        (test.id.clone(), test)
    });
    tests.collect()
}

/// Only a project in a folder of the user's has a world to compare with, and only as it is there.
pub(super) fn needs_proof(project: &PreparedProject) -> bool {
    let cache = || cache_dir().ok()?.canonicalize().ok();
    let mut targets = project.target_paths.iter().zip(project.targets());
    !project.world.is_proven()
        && project.alterations.added.is_empty()
        && project.alterations.removed.is_empty()
        && project.alterations.concealed.is_empty()
        && targets.all(|(path, file)| project.snapshot.holds(path, &file.bytes))
        && !cache().is_some_and(|it| project.root.starts_with(it))
}

/// Gives the `known` tests, which do not pass, a setting in which they do better, if there is one.
/// Otherwise fails if they end differently for the user.
pub(super) fn prove(project: &PreparedProject, known: &[TestResult]) -> Result<()> {
    let uses_copies = project.world.uses_copies();
    // In the user's folder a build could make nothing, and the tests would meet its stale products.
    // Where writes cannot be refused, a command would leave its reports there.
    let can_run_in_place = !project.builds()
        && (project.sandbox().protections().confines_writes()
            || uses_copies && (project.has_agent() || project.results.is_none()));
    let in_place = can_run_in_place.then(|| Setting::of(Staging::InPlace));
    if let Some(in_place) = in_place
        .as_ref()
        .filter(|_| uses_copies && project.can_fork())
    {
        compare_listings(project, in_place)?;
    }
    let cases = known
        .iter()
        .map(|it| Case::tolerant(&it.id, SPARE_SECONDS + 2.0 * it.seconds));
    let cases = Vec::from_iter(cases);
    if cases.is_empty() {
        return Ok(());
    }
    let usual = project.world.setting(None);
    let mut settings = match uses_copies {
        true => vec![Setting {
            notes_refusals: true,
            ..usual
        }],
        false => {
            let mut wide = usual;
            wide.writable.extend(all_writable());
            vec![wide, Setting::of(Staging::Copy)]
        }
    };
    settings.extend(in_place);
    let proof = Proof { project, cases };
    let runs = proof.run(settings.iter().map(Some))?;
    for (setting, run) in settings.iter().zip(&runs) {
        if let Some(path) = &run.refused_write {
            return Err(refusal(project, &known[0], path));
        }
        let there = results_of(run);
        let seems_better =
            |it: &TestResult| there.get(&it.id).is_some_and(|there| is_better(there, it));
        if !setting.notes_refusals
            && known.iter().any(seems_better)
            && let Some([here, there]) = proof.confirmed_difference(setting)?
        {
            if setting.staging == Staging::InPlace {
                let (id, here, there) = (&here.id, account(&here), account(&there));
                let what = format!("{id} {here} under Regraft, but {there} in its own folder");
                return Err(difference(project, &what));
            }
            tracing::debug!("{} does better in {setting:?}", here.id);
            project.provide(&Needs {
                copies: setting.staging == Staging::Copy,
                writable: setting.writable.clone(),
                ..Needs::default()
            });
            break;
        }
    }
    Ok(())
}

struct Proof<'a> {
    project: &'a PreparedProject,
    cases: Vec<Case>,
}

impl Proof<'_> {
    /// Runs the tests once in each setting, of which None is the usual one.
    fn run<'a>(&self, settings: impl Iterator<Item = Option<&'a Setting>>) -> Result<Vec<Run>> {
        let ids = || self.cases.iter().map(|case| &case.id);
        // Loading the tests, and ending their session, are failures of all the files.
        let files = self
            .project
            .test_files(ids())
            .filter(|_| ids().all(|id| id.contains("::")));
        self.project.each(settings, |setting, permit| {
            let spec = WorkerSpec {
                setting: setting.cloned(),
                files: files.clone(),
                ..WorkerSpec::new(self.project)
            };
            Pool::new(spec, None).run(RunRequest::of(&self.cases), permit)
        })
    }

    /// The usual and the better result of a test that does better in `setting` twice more, in the
    /// same company on both sides.
    fn confirmed_difference(&self, setting: &Setting) -> Result<Option<[TestResult; 2]>> {
        let mut runs: Vec<ById> = Vec::new();
        // One at a time, since runs without a view share ports.
        for setting in [None, Some(setting), None, Some(setting)] {
            runs.extend(self.run([setting].into_iter())?.iter().map(results_of));
        }
        Ok(runs[0].keys().find_map(|id| {
            let pair = |at: usize| {
                let (here, there) = (runs[at].get(id)?, runs[at + 1].get(id)?);
                is_better(there, here).then(|| [here.clone(), there.clone()])
            };
            pair(0).and(pair(2))
        }))
    }
}

/// Whether a test gets further `there` than `here`. Every setting has its own obstacles, so most
/// other errors show nothing.
fn is_better(there: &TestResult, here: &TestResult) -> bool {
    const OBSTACLES: [&str; 5] = [
        "OSError",
        "FileNotFoundError",
        "PermissionError",
        "OperationalError",
        "CalledProcessError",
    ];
    let [kind_there, kind_here] = [there, here].map(|it| manner(it.status, &it.error).1);
    let is_obstacle = |kind: &str| OBSTACLES.contains(&kind);
    match (there.status, here.status) {
        (TestStatus::Passed, _) => !passes(here),
        (TestStatus::Failed, TestStatus::Skipped) => !is_obstacle(&kind_there),
        (TestStatus::Failed, TestStatus::Failed) => {
            is_obstacle(&kind_here) && !is_obstacle(&kind_there)
        }
        _ => false,
    }
}

fn compare_listings(project: &PreparedProject, in_place: &Setting) -> Result<()> {
    let settings = [None, Some(in_place.clone())];
    let [in_copy, for_user] = settings.map(|setting| {
        let spec = WorkerSpec {
            setting,
            ..WorkerSpec::new(project)
        };
        list(&Pool::new(spec, None))
    });
    let in_copy = in_copy?.listing.tests.len();
    match for_user {
        // Loading the tests may itself need leave to write.
        Ok(run) if run.outcome.message.is_empty() && run.listing.tests.len() != in_copy => {
            let for_user = run.listing.tests.len();
            let what = format!(
                "{in_copy} tests are found under Regraft, but {for_user} in the project's own folder"
            );
            Err(difference(project, &what))
        }
        Ok(_) | Err(Error::Input(_)) => Ok(()),
        Err(error) => Err(error),
    }
}

fn account(result: &TestResult) -> String {
    match (result.status, result.error.trim_end()) {
        (TestStatus::Passed, _) => "passes".into(),
        (TestStatus::Skipped, _) => "is skipped".into(),
        (_, "") => "fails".into(),
        (_, error) => format!("fails ({error})"),
    }
}

fn refusal(project: &PreparedProject, first: &TestResult, path: &Path) -> Error {
    let (path, id, account) = (path.display(), &first.id, account(first));
    let what = format!(
        "the tests that do not pass are refused a write to {path}, which may be why {id} {account}"
    );
    difference(project, &what)
}

fn difference(project: &PreparedProject, what: &str) -> Error {
    let cause = match (
        project.world.uses_copies(),
        project.sandbox().protections().has_views(),
    ) {
        (true, false) => {
            "Tests run in a copy, which lies at another path and can write only to itself, because \
             user namespaces are not allowed here or REGRAFT_CONTAINMENT is set. Allow them"
        }
        (true, true) => "These tests work neither under an overlay nor in a copy. Change them",
        (false, _) => {
            "Under Regraft, tests cannot see hard links or other users' ids. Try \
             REGRAFT_CONTAINMENT=basic, which protects your files less"
        }
    };
    Error::Input(format!(
        "{what}, so no patch could be judged.\n  {cause}, or leave such tests out after `--`"
    ))
}
