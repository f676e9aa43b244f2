//! The lines of C and C++ that each test executes, from a build with a probe at each statement.
//!
//! The probes write to shared memory, so a test that crashes or hangs has its coverage too.

use regraft_c::state::Layout;
use regraft_core::Result;
use regraft_core::coverage::{Coverage, FileLines, LineSet, Location};
use regraft_core::source::Structure;

use crate::baseline::Baseline;
use crate::project::PreparedProject;
use crate::run::last_words;
use crate::worker::{Built, Start};

/// A test that hangs has, as a rule, run all the lines that it ever will after so many statements.
const STEPS_OF_A_HANG: u64 = 3_000_000;

/// A probed file's position, its statements, and the number of the first one's probe.
type Probed = (usize, Structure, usize);

/// The baseline's own coverage, with that of these files. None if there is none, or it shows no line.
pub(super) fn c_coverage(
    baseline: &Baseline,
    project: &PreparedProject,
) -> Result<Option<Coverage>> {
    if project.has_agent() {
        return Ok(None);
    }
    let (mut files, mut texts, mut count) = (Vec::<Probed>::new(), Vec::new(), 0);
    for (file, source) in project.targets().iter().enumerate() {
        if let Some((text, structure)) = regraft_c::probed(source, count + 1) {
            let first = count + 1;
            count += structure.statements().len();
            texts.push((file, text));
            files.push((file, structure, first));
        }
    }
    if files.is_empty() {
        return Ok(None);
    }
    let (mut coverage, permit) = (baseline.coverage.clone(), &mut project.admit()?);
    let built = match Built::new(project, &texts, Layout(count), permit)? {
        Ok(built) => built,
        Err(run) => {
            tracing::warn!(
                "the program does not build with probes, so it has no coverage:\n  {}",
                last_words(&run)
            );
            return Ok(None);
        }
    };
    let mut has_run = false;
    for tests in project.executions(&baseline.tests) {
        let (_, record) = built.run_unchanged(tests, STEPS_OF_A_HANG, Start::Alone, permit)?;
        let lines = executed(&files, &record.unwrap_or_default().visits);
        has_run |= !lines.is_empty();
        for test in tests {
            coverage
                .tests
                .entry(test.id.clone())
                .or_default()
                .union_with(&lines);
        }
    }
    coverage
        .at_import
        .union_with(&executed(&files, &built.visits_in_build));
    for &(file, ref structure, _) in &files {
        let all = structure.statements().iter().enumerate();
        let mut starts = Vec::from_iter(all.clone().map(|it| *it.1.lines.start()));
        starts.dedup();
        coverage.files[file] = FileLines::new(coverage.files[file].lines, starts.clone(), starts);
        // Any test may use what is declared outside the functions.
        let outside = all.filter(|it| it.1.function.is_none() && !it.1.kind.is_definition());
        let lines = outside
            .flat_map(|it| it.1.lines.clone())
            .map(|line| Location { file, line });
        coverage.at_import.union_with(&lines.collect());
    }
    Ok(has_run.then_some(coverage))
}

/// The own lines of each statement that was visited, and of its function.
fn executed(files: &[Probed], visits: &[u32]) -> LineSet {
    let of_file = |&(file, ref structure, first): &Probed| {
        let all = structure.statements().iter().enumerate();
        let visited = all.filter(|it| visits.get(first + it.0).is_some_and(|&it| it > 0));
        let numbers = visited.flat_map(|(number, it)| [number].into_iter().chain(it.function));
        Vec::from_iter(
            numbers
                .flat_map(|it| structure.own_lines(it))
                .map(|line| Location { file, line }),
        )
    };
    files.iter().flat_map(of_file).collect()
}
