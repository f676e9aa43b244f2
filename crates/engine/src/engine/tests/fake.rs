//! A test runner that starts no process, and a judge on top of it.

use std::sync::Arc;

use parking_lot::Mutex;
use regraft_core::Result;
use regraft_core::coverage::{LineSet, Location};
use regraft_core::outcome::{Ending, TestStatus};
use regraft_core::patch::Variant;
use regraft_core::source::SourceFile;
use regraft_sandbox::{Cancel, LoadLimiter, Permit, Room};

use crate::baseline::{Baseline, TestRecord};
use crate::engine::cache::VerdictCache;
use crate::engine::judge::{Ask, Judge};
use crate::engine::runner::TestRunner;
use crate::levers::{Lever, Levers};
use crate::outcome::TestResult;
use crate::protocol::Swap;
use crate::run::{Case, Run, RunRequest};
use crate::suite::Suite;
use crate::time_limits::TimeLimits;
use crate::verdict::Verdict;

/// At baseline, both tests run its lines 2 to 4.
const SOURCE: &str = "\
def export(rows):
    while not rows: pass
    if len(rows) > 0:
        return 0
    return len(rows)
";
/// The first passes at baseline, and the second fails with [`KNOWN_ERROR`].
pub(super) const PASSING: &str = "test_passing";
pub(super) const FAILING: &str = "test_failing";
pub(super) const KNOWN_ERROR: &str = "AssertionError: 0 != 1";
pub(super) const BOTH_ENGINES: [Levers; 2] = [Levers::PLAIN, Levers::FAST];

/// One test that the judge has asked for.
#[derive(Clone, Debug)]
pub(super) struct Call {
    pub id: String,
    /// The variant's text, which is empty for the unedited program.
    pub text: String,
    pub limit: f64,
    pub is_warm: bool,
}

impl Call {
    pub(super) fn ends(&self, status: TestStatus, error: &str) -> Result<TestResult> {
        Ok(TestResult::new(&self.id, status, error.into()))
    }

    pub(super) fn passes(&self) -> Result<TestResult> {
        self.ends(TestStatus::Passed, "")
    }
}

type Script = dyn Fn(&Call) -> Result<TestResult> + Send + Sync;

struct Fake {
    targets: [SourceFile; 1],
    script: Box<Script>,
    calls: Mutex<Vec<Call>>,
    lines: Mutex<LineSet>,
}

impl std::fmt::Debug for Fake {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.calls.fmt(formatter)
    }
}

impl Fake {
    fn play(&self, request: RunRequest, is_warm: bool) -> Result<Run> {
        let text = request
            .variant
            .changed()
            .iter()
            .map(|it| String::from_utf8_lossy(&it.1));
        let (text, mut run) = (String::from_iter(text), Run::default());
        for case in request.cases.unwrap() {
            let (id, limit) = (case.id.clone(), case.limit.unwrap());
            let call = Call {
                id,
                text: text.clone(),
                limit,
                is_warm,
            };
            self.calls.lock().push(call.clone());
            let result = (self.script)(&call)?;
            let abrupt = result.status.abrupt_ending();
            run.outcome.tests.push(result);
            let has_enough = request.stop_after == Some(run.outcome.failures().count());
            let is_last = run.outcome.tests.len() == request.cases.unwrap().len();
            if let Some(ending) = abrupt.or((has_enough && !is_last).then_some(Ending::Stopped)) {
                run.outcome.ending = ending;
                break;
            }
        }
        Ok(run)
    }
}

impl TestRunner for Fake {
    fn targets(&self) -> &[SourceFile] {
        &self.targets
    }

    fn python_version(&self) -> (u32, u32) {
        (3, 11)
    }

    fn runs_tests_apart(&self) -> bool {
        true
    }

    fn can_fork(&self) -> bool {
        true
    }

    fn compile_error(&self, _: &[u8]) -> Result<Option<String>> {
        Ok(None)
    }

    fn run(&self, request: RunRequest, _: &mut Permit) -> Result<Run> {
        self.play(request, false)
    }

    fn run_warm(
        &self,
        request: RunRequest,
        _: Option<&[Swap]>,
        _: bool,
        _: &mut Permit,
    ) -> Result<Option<(Run, Lever)>> {
        Ok(Some((self.play(request, true)?, Lever::Fork)))
    }

    fn lines_run(&self, _: &Variant, _: Case, _: &mut Permit) -> Result<LineSet> {
        Ok(self.lines.lock().clone())
    }
}

/// A judge whose tests end as a script says.
pub(super) struct Scripted {
    pub judge: Judge,
    pub limiter: LoadLimiter,
    fake: Arc<Fake>,
}

impl Scripted {
    pub(super) fn new(
        levers: Levers,
        script: impl Fn(&Call) -> Result<TestResult> + Send + Sync + 'static,
    ) -> Self {
        let record = |id, status, error: &str| TestRecord {
            error: error.into(),
            seconds: 0.05,
            alone_seconds: 0.05,
            ..TestRecord::new(id, status)
        };
        let mut baseline = Baseline {
            tests: vec![
                record(PASSING, TestStatus::Passed, ""),
                record(FAILING, TestStatus::Failed, KNOWN_ERROR),
            ],
            globals: vec![["export".into(), "len".into()].into()],
            ..Baseline::default()
        };
        baseline.coverage.at_import = lines(&[1]);
        baseline.coverage.tests = [PASSING, FAILING]
            .map(|id| (id.into(), lines(&[2, 3, 4])))
            .into();
        let (path, bytes) = ("m.py".into(), SOURCE.into());
        let fake = Arc::new(Fake {
            targets: [SourceFile { path, bytes }],
            script: Box::new(script),
            calls: Mutex::default(),
            lines: Mutex::default(),
        });
        let suite = Suite::whole(&baseline, &TimeLimits::default());
        Self {
            judge: Judge::new(
                fake.clone(),
                levers,
                VerdictCache::default(),
                &baseline,
                &suite,
            ),
            limiter: LoadLimiter::new(3, false, Room::new(u64::MAX).into()),
            fake,
        }
    }

    /// The variant with `statement` in the place of `return 0`.
    pub(super) fn variant(&self, statement: &str) -> Variant {
        let text = SOURCE.replace("return 0", statement);
        Variant::new(&self.fake.targets, [(0, text.into_bytes())])
    }

    pub(super) fn permit(&self) -> Permit<'_> {
        self.limiter.admit(&Cancel::default()).unwrap()
    }

    /// On whether all tests pass with `statement`.
    pub(super) fn verdict(&self, statement: &str) -> Verdict {
        let (variant, permit) = (self.variant(statement), &mut self.permit());
        (self.judge.verdict(&variant, Ask::Below(1), permit, &|| ())).unwrap()
    }

    /// Makes these the lines that a test is seen to execute on any variant.
    pub(super) fn reaching(self, numbers: &[u32]) -> Self {
        *self.fake.lines.lock() = lines(numbers);
        self
    }

    /// The tests that were run since it was last asked.
    pub(super) fn take_calls(&self) -> Vec<Call> {
        std::mem::take(&mut self.fake.calls.lock())
    }
}

fn lines(numbers: &[u32]) -> LineSet {
    numbers
        .iter()
        .map(|&line| Location { file: 0, line })
        .collect()
}
