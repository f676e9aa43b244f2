//! The real processes on which an engine runs its suite.

use std::sync::Arc;

use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_sandbox::Permit;

use super::runner::TestRunner;
use super::warm::Warm;
use crate::baseline::Baseline;
use crate::levers::Lever;
use crate::project::PreparedProject;
use crate::protocol::Swap;
use crate::run::{Case, Run, RunRequest};
use crate::runs::probed::ProbedRuns;
use crate::suite::Suite;
use crate::worker::{Compilers, Pool, WorkerSpec};

#[derive(Debug)]
pub(crate) struct Workers {
    cold: Pool,
    pub warm: Warm,
    compilers: Compilers,
}

impl Workers {
    pub(crate) fn new(project: &PreparedProject, baseline: &Baseline, suite: &Suite) -> Self {
        let spec = WorkerSpec {
            known: Arc::new(baseline.accounted_for()),
            ..suite.spec(project)
        };
        Self {
            cold: Pool::new(spec, None),
            warm: Warm::new(project, baseline, suite),
            compilers: Compilers::new(&project.python, project.machine.agent_file("compiler.py")),
        }
    }

    /// That of its new processes.
    pub(crate) fn spec(&self) -> &WorkerSpec {
        &self.cold.spec
    }
}

impl TestRunner for Workers {
    fn targets(&self) -> &[SourceFile] {
        self.spec().project.targets()
    }

    fn python_version(&self) -> (u32, u32) {
        self.spec().project.environment.interpreter.version
    }

    fn runs_tests_apart(&self) -> bool {
        self.spec().project.has_agent()
    }

    fn can_fork(&self) -> bool {
        self.spec().project.can_fork()
    }

    fn compile_error(&self, source: &[u8]) -> Result<Option<String>> {
        Ok(self.compilers.compile_error(source)?)
    }

    fn run(&self, request: RunRequest, permit: &mut Permit) -> Result<Run> {
        self.cold.run(request, permit)
    }

    fn run_warm(
        &self,
        request: RunRequest,
        swaps: Option<&[Swap]>,
        only_failing: bool,
        permit: &mut Permit,
    ) -> Result<Option<(Run, Lever)>> {
        self.warm.run(request, swaps, only_failing, permit)
    }

    fn lines_run(&self, variant: &Variant, case: Case, permit: &mut Permit) -> Result<LineSet> {
        let probed = ProbedRuns::new(&self.spec().project.with_variant(variant));
        Ok(probed.lines(&probed.cold.run(RunRequest::of(&[case]), permit)?))
    }
}
