//! QuixBugs: small Python programs, each with a fixed twin and a file of pytest tests.

use std::collections::BTreeSet;
use std::path::Path;

use regraft_core::source::{SourceFile, StatementKind};
use regraft_core::{Error, Result};

use super::Bug;
use super::draft::{Draft, Files, file};
use crate::selection::Selection;

const TESTS: &str = "python_testcases";

/// The bugs of a checkout of the collection, by name.
pub fn read(source: &Path) -> Result<Vec<Bug>> {
    let source = &fs_err::canonicalize(source)?;
    let entries = source.join(TESTS).read_dir().map_err(|_| {
        Error::Input(format!(
            "{} has no folder `{TESTS}`; name the top of a recent checkout of QuixBugs",
            source.display()
        ))
    })?;
    let files = entries
        .flatten()
        .map(|it| it.file_name().to_string_lossy().into_owned());
    let files = BTreeSet::from_iter(files.filter(|it| it.ends_with(".py")));
    let helpers = files.iter().filter(|it| !it.starts_with("test_"));
    let helpers = Vec::from_iter(helpers.map(|name| format!("{TESTS}/{name}")));
    let names = files
        .iter()
        .filter_map(|it| it.strip_prefix("test_")?.strip_suffix(".py"));
    Ok(Vec::from_iter(names.map(|name| Bug {
        project: "quixbugs".into(),
        name: name.to_owned(),
        draft: draft(source, name, &helpers),
    })))
}

fn draft(source: &Path, name: &str, helpers: &[String]) -> Result<Draft> {
    let (program, tests) = (
        format!("python_programs/{name}.py"),
        format!("{TESTS}/test_{name}.py"),
    );
    let read = |path: &str| Selection::of_path(path.as_ref()).read_under(source);
    let version = |path: &str| {
        let absent = || Error::Input(format!("{} is missing", source.join(path).display()));
        Ok::<_, Error>(read(path)?.into_values().next().ok_or_else(absent)?.bytes)
    };
    let (faulty, fixed) = (version(&program)?, version(&format!("correct_{program}"))?);
    // The programs end in a string: one in its specification, the other in further fixes. With
    // those, no patch could have the tree of the fix.
    let fixed = [&fixed[..code_end(&fixed)], &faulty[code_end(&faulty)..]].concat();

    let mut draft = Draft::default();
    draft.fixed = Files::from([file(&program, fixed)]);
    let cases = format!("json_testcases/{name}.json");
    let others = [
        &*program,
        &tests,
        &cases,
        "conftest.py",
        "python_programs/node.py",
    ];
    for path in others.into_iter().chain(helpers.iter().map(String::as_str)) {
        draft.faulty.extend(read(path)?);
    }
    draft.list("targets", [&program]);
    draft.tests("tests", "pytest", [&tests]);
    draft.list("requires", ["pytest"]);
    let answers = ["correct_python_programs", "correct_java_programs", ".git"];
    draft.list(
        "hide",
        answers
            .map(|it| source.join(it))
            .iter()
            .filter(|it| it.exists()),
    );
    Ok(draft)
}

/// Where the last statement ends that is not a string alone.
fn code_end(bytes: &[u8]) -> usize {
    let file = SourceFile {
        path: "program.py".into(),
        bytes: bytes.to_vec(),
    };
    let last = file.structure().and_then(|structure| {
        let mut statements = structure.statements().iter();
        let last = statements.rfind(|it| it.parent.is_none() && it.kind != StatementKind::Text);
        last.map(|it| it.span.end)
    });
    last.unwrap_or(bytes.len())
}
