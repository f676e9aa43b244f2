//! A folder in which instrumented C is built once, and then runs many times.

use std::path::Path;

use regraft_c::state::{Choice, Layout, Record};
use regraft_c::{Compilations, Metatext};
use regraft_core::Result;
use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_sandbox::Permit;
use regraft_subject::project::Tests;

use super::cases::run_cases;
use super::command::{Invocation, UNKNOWN_HELPER_LIMIT};
use super::exchange::PROBES;
use super::folder::Folder;
use super::launch::{COMMANDS, Role};
use super::spec::WorkerSpec;
use super::starter::{Start, Starter};
use crate::baseline::TestRecord;
use crate::project::PreparedProject;
use crate::run::{Case, Run, RunRequest};

/// The most bytes of a header that the build writes.
const LARGEST_HEADER: u64 = 4 << 20;
/// Instrumenting may make a test so many times slower, and it gets at least these seconds.
const SLOWDOWN: f64 = 30.0;
const LEAST_SECONDS: f64 = 1.0;

#[derive(Debug)]
pub(crate) struct Built {
    // Dropped before the folder.
    starter: Starter,
    spec: WorkerSpec,
    folder: Folder,
    layout: Layout,
    /// By site, the visits of programs that the build itself ran.
    pub visits_in_build: Vec<u32>,
}

impl Built {
    /// Builds the project with `texts` in some of its targets. Gives the build's run if that fails.
    pub(crate) fn new(
        project: &PreparedProject,
        texts: &[(usize, Metatext)],
        layout: Layout,
        permit: &mut Permit,
    ) -> Result<Result<Self, Run>> {
        let spec = WorkerSpec::new(project);
        let mut folder = Folder::new(project, &spec.base, project.world.setting(None))?;
        let shared = folder.writable().join(PROBES);
        let texts = texts
            .iter()
            .map(|(file, text)| (*file, text.bytes(&shared, layout)));
        folder.install(&spec.base, &Variant::new(&spec.base, texts))?;
        folder.exchange().share(&[], layout.bytes())?;
        if project.builds() {
            let build = Invocation::new(&spec, &folder, &project.build);
            let (run, exit) = build.execute(Role::WatchedBuild, UNKNOWN_HELPER_LIMIT, permit)?;
            if exit != Ok(0) {
                return Ok(Err(run));
            }
        }
        project
            .compilations
            .get_or_init(|| compilations(project, &folder).into());
        let record = layout.read(
            &folder.exchange().shared(layout.written())?,
            Choice::default(),
        );
        folder.clear_output()?;
        folder.remember();
        Ok(Ok(Self {
            starter: Starter::default(),
            spec,
            folder,
            layout,
            visits_in_build: record.unwrap_or_default().visits,
        }))
    }

    /// Runs some tests. After that it must be [cleaned](Self::cleaned).
    pub(crate) fn run(
        &self,
        cases: &[Case],
        choice: Choice,
        start: Start,
        permit: &mut Permit,
    ) -> Result<(Run, Option<Record>)> {
        let (spec, folder, request) = (&self.spec, &self.folder, RunRequest::of(cases));
        folder
            .exchange()
            .share(&self.layout.write(choice), self.layout.bytes())?;
        let turn = spec
            .project
            .world
            .needs_turn(&folder.setting)
            .then(|| permit.take_turn());
        let _turn = turn.transpose()?;
        let starter = (start == Start::FromShell).then_some(&self.starter);
        let run = match &spec.project.tests {
            Tests::Command(words) => Invocation {
                starter,
                ..Invocation::new(spec, folder, words)
            }
            .test(request, permit)?,
            _ if spec.project.cases.is_some() => run_cases(spec, folder, starter, request, permit)?,
            _ => Run::ended(Ending::NoResult, "the tests are not a command's".into()),
        };
        let (shared, is_void) = (
            folder.exchange().shared(self.layout.written())?,
            self.starter.take_kill(),
        );
        Ok((run, self.layout.read(&shared, choice).filter(|_| !is_void)))
    }

    /// Runs some of the baseline's tests with no candidate. If one of them ran away there, the run
    /// ends after `steps_of_a_hang`.
    pub(crate) fn run_unchanged(
        &self,
        tests: &[TestRecord],
        steps_of_a_hang: u64,
        start: Start,
        permit: &mut Permit,
    ) -> Result<(Run, Option<Record>)> {
        let cases = tests
            .iter()
            .map(|it| Case::tolerant(&it.id, LEAST_SECONDS + SLOWDOWN * it.halting_seconds()));
        let hangs = tests.iter().any(|it| it.status.runs_away());
        let choice = Choice {
            most_steps: if hangs { steps_of_a_hang } else { 0 },
            ..Choice::default()
        };
        self.run(&Vec::from_iter(cases), choice, start, permit)
    }

    /// None if a test has changed what the build made.
    pub(crate) fn cleaned(mut self) -> Option<Self> {
        self.folder.clean().ok().map(|_| self)
    }
}

/// What the compiler's stand-in noted, and the headers that the build wrote.
fn compilations(project: &PreparedProject, folder: &Folder) -> Compilations {
    let mut all = Compilations::new(&project.root);
    let noted = folder.read_own(COMMANDS).unwrap_or_default();
    let [there, here] = [&folder.root, &project.root].map(|it| it.to_string_lossy());
    for command in String::from_utf8_lossy(&noted)
        .replace(&*there, &here)
        .split("\0\n\0")
    {
        let words = Vec::from_iter(command.split('\0').map(String::from));
        all.add(Path::new(&words[0]), &words[1..]);
    }
    let is_header = |it: &Path| {
        it.extension()
            .is_some_and(|it| it == "h" || it == "inc" || it == "def")
    };
    for path in folder.written().into_iter().filter(|it| is_header(it)) {
        if let Ok(bytes) =
            regraft_core::file::read_at_most(&folder.files.join(&path), LARGEST_HEADER)
        {
            all.add_header(&path, &bytes);
        }
    }
    all
}
