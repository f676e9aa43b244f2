//! Names the code that the failing tests use and that no edit can change.

use std::collections::BTreeSet;
use std::path::Path;

use regraft_core::Result;
use regraft_subject::beyond::{OutwardLink, has_compiled_module};

use crate::baseline::Baseline;
use crate::project::PreparedProject;
use crate::protocol::{Use, Watch};
use crate::run::{Case, RunRequest};
use crate::worker::Pool;

/// The most failing tests that are watched, and how many times slower each may then be.
const MOST_TESTS: usize = 8;
const WATCH_FACTOR: f64 = 10.0;

/// Which file the failing tests run although it is a link out of the root, and what to do. If
/// no patch is found, that is the likely reason. It also warns of compiled modules, of which
/// it can tell only that they are loaded.
///
/// Tests are run only in a project that has such files.
pub fn out_of_reach(baseline: &Baseline, project: &PreparedProject) -> Result<Option<String>> {
    let root = &project.root;
    let links = OutwardLink::find(root);
    if !project.has_agent() || links.is_empty() && !has_compiled_module(root) {
        return Ok(None);
    }
    let failing = baseline.failing_tests();
    let cases = Vec::from_iter(
        failing
            .take(MOST_TESTS)
            .map(|test| Case::tolerant(&test.id, 1.0 + WATCH_FACTOR * test.halting_seconds())),
    );
    let request = RunRequest {
        watch: Some(&Watch::Reach),
        ..RunRequest::of(&cases)
    };
    let run = Pool::plain(project).run(request, &mut project.admit()?)?;
    let mut found = None;
    for used in BTreeSet::from_iter(run.used) {
        match used {
            Use::Compiled { file } => tracing::warn!("{}", explain_compiled(project, &file)),
            Use::Linked { file, real, called }
                if links.iter().any(|link| file.starts_with(&link.path))
                    && (called || is_only_data(&real)) =>
            {
                found.get_or_insert(OutwardLink { path: file, real });
            }
            Use::Linked { .. } => {}
        }
    }
    Ok(found.map(|link| {
        format!(
            "the failing tests run a file out of reach: {}",
            link.explain(root)
        )
    }))
}

/// Importing is all the use that a module of constants gets.
fn is_only_data(module: &Path) -> bool {
    fs_err::read_to_string(module).is_ok_and(|text| text.contains('=') && !text.contains("def "))
}

fn explain_compiled(project: &PreparedProject, module: &Path) -> String {
    let name = module.file_name().unwrap_or_default().to_string_lossy();
    let source =
        module.with_file_name(format!("{}.py", name.split('.').next().unwrap_or_default()));
    let module = module.display();
    match project
        .targets()
        .iter()
        .any(|it| source == Path::new(&it.path))
    {
        true => format!(
            "the tests import {module} in place of {}, so no edit of that file has any effect; \
             remove the compiled module, or give a subject file with a `build` that remakes it",
            source.display()
        ),
        false => format!(
            "the tests import {module}, which is compiled, so no edit reaches it; if the bug may be \
             there, give a subject file with its source in `targets` and a `build` that remakes it"
        ),
    }
}
