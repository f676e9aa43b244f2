//! How far a variant changes the way in which the passing tests execute.

use regraft_core::Result;
use regraft_core::coverage::LineSet;
use regraft_core::outcome::TestStatus;
use regraft_core::patch::Variant;
use regraft_languages::python::common_lines::{CommonLines, Version};

use crate::baseline::Baseline;
use crate::project::PreparedProject;
use crate::run::{Case, RunRequest};
use crate::runs::probed::ProbedRuns;
use crate::worker::{Pool, WorkerSpec};

/// Seconds of tests that are compared. The quickest are chosen.
const COMPARED_SECONDS: f64 = 1.0;
/// A test that takes longer is not worth two more runs.
const SLOW_SECONDS: f64 = 3.0;

/// A comparison of the lines that passing tests execute with and without a patch.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drift {
    /// The tests that were compared.
    pub compared: usize,
    /// Those that execute other lines than before, the edited ones apart.
    pub changed: usize,
}

/// Compares the passing tests that execute any of `edited`, lines of the original. Each gets
/// `hang_timeout` seconds.
pub fn drift(
    baseline: &Baseline,
    project: &PreparedProject,
    variant: &Variant,
    edited: &LineSet,
    hang_timeout: f64,
) -> Result<Drift> {
    let at_import = baseline.coverage.at_import.intersects(edited);
    let mut tests = Vec::from_iter(baseline.tests.iter().enumerate().filter(|(_, test)| {
        let lines = baseline.coverage.tests.get(&test.id);
        test.status == TestStatus::Passed
            && test.seconds < SLOW_SECONDS
            && (at_import || lines.is_some_and(|lines| lines.intersects(edited)))
    }));
    tests.sort_by(|one, other| one.1.seconds.total_cmp(&other.1.seconds));
    let mut seconds = 0.0;
    tests.retain(|(_, test)| {
        let before = seconds;
        seconds += test.seconds;
        before < COMPARED_SECONDS
    });
    tests.sort_by_key(|&(position, _)| position);
    if tests.is_empty() || !project.has_agent() {
        return Ok(Drift::default());
    }
    let cases = Vec::from_iter(
        tests
            .iter()
            .map(|(_, test)| Case::tolerant(&test.id, hang_timeout)),
    );
    // The original runs again, since what a test executes depends on the tests before it.
    let projects = [project.clone(), project.with_variant(variant)];
    let runs = project.each(&projects, |project, permit| {
        let probed = ProbedRuns::new(project);
        let spec = WorkerSpec {
            files: project.test_files(cases.iter().map(|case| &case.id)),
            ..probed.cold.spec.clone()
        };
        Ok(probed.by_test(Pool::new(spec, None).run(RunRequest::of(&cases), permit)?))
    })?;

    let common_lines = CommonLines::new(project.targets(), variant);
    let changed = runs[0].iter().filter(|(id, before)| {
        let after = runs[1].get(*id);
        let before = common_lines.common(&before.lines, Version::Original);
        after.is_none_or(|after| before != common_lines.common(&after.lines, Version::Variant))
    });
    Ok(Drift {
        compared: cases.len(),
        changed: changed.count(),
    })
}
