//! All that judging needs of real processes.
//!
//! Retries, second turns and the order of verdicts turn on races and timeouts, which real tests
//! show only slowly and by luck. Behind this trait, their own tests put a script.

use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_sandbox::Permit;

use crate::levers::Lever;
use crate::protocol::Swap;
use crate::run::{Case, Run, RunRequest};

/// Runs one project's tests. An error is never the candidate's doing.
pub(crate) trait TestRunner: std::fmt::Debug + Send + Sync {
    /// The files that variants change.
    fn targets(&self) -> &[SourceFile];

    fn python_version(&self) -> (u32, u32);

    /// Whether some of the tests can run without the others, which a command's cannot.
    fn runs_tests_apart(&self) -> bool;

    /// Whether a forked process can ever stand for a new one.
    fn can_fork(&self) -> bool;

    /// Why the interpreter does not compile the source, if it does not.
    fn compile_error(&self, source: &[u8]) -> Result<Option<String>>;

    /// Runs the tests in a new process.
    fn run(&self, request: RunRequest, permit: &mut Permit) -> Result<Run>;

    /// Runs them in a fork, by `swaps` if there are any that turn the original into the variant.
    /// None if no warm process can. `only_failing` says that the tests all fail at baseline.
    fn run_warm(
        &self,
        request: RunRequest,
        swaps: Option<&[Swap]>,
        only_failing: bool,
        permit: &mut Permit,
    ) -> Result<Option<(Run, Lever)>>;

    /// The lines of the variant that one test executes within its limit.
    fn lines_run(&self, variant: &Variant, case: Case, permit: &mut Permit) -> Result<LineSet>;
}
