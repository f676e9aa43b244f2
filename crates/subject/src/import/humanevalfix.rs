//! HumanEvalFix: JSON Lines, each with a faulty function, a fixed one and one block of checks.

use std::collections::HashSet;
use std::path::Path;

use regraft_core::file::read_text;
use regraft_core::source::{SourceFile, StatementKind};
use regraft_core::{Error, Result};
use serde::Deserialize;

use super::Bug;
use super::draft::{Draft, Files, file};

const MAX_BYTES: u64 = 64 << 20;

#[derive(Deserialize)]
struct Entry {
    /// As `prompt`, without the docstring. The benchmark shows this one beside the tests.
    declaration: Option<String>,
    prompt: Option<String>,
    buggy_solution: String,
    canonical_solution: String,
    test: String,
    entry_point: Option<String>,
}

#[derive(Deserialize)]
struct Named {
    task_id: String,
}

/// The bugs of one file, in its order.
pub fn read(source: &Path) -> Result<Vec<Bug>> {
    let is_packed = (source.extension()).is_some_and(|it| it == "parquet" || it == "gz");
    if source.is_dir() || is_packed {
        return Err(Error::Input(format!(
            "{} is not a file of JSON Lines; name one, such as humanevalpack.jsonl",
            source.display()
        )));
    }
    let text = read_text(source, MAX_BYTES)?;
    let (mut bugs, mut seen) = (Vec::new(), HashSet::new());
    for (number, line) in (1..)
        .zip(text.lines())
        .filter(|(_, it)| !it.trim().is_empty())
    {
        let refuse = |why: String| Error::at_line(source, number, why);
        let malformed = |error: serde_json::Error| {
            let error = error.to_string().replace(" at line 1 column", " at column");
            refuse(format!(
                "{error}; each line must be one task of HumanEvalFix, in JSON"
            ))
        };
        let name = serde_json::from_str(line).map(|it: Named| it.task_id);
        let name = name.unwrap_or_else(|_| format!("line-{number}"));
        if !seen.insert(name.clone()) {
            return Err(refuse(format!(
                "the task {name} is here a second time; remove one"
            )));
        }
        let entry = serde_json::from_str(line).map_err(malformed);
        let draft = entry.and_then(|it| draft(&name, &it).map_err(refuse));
        bugs.push(Bug {
            project: "humanevalfix".into(),
            name,
            draft: draft.and_then(|mut draft| {
                draft.list("hide", [fs_err::canonicalize(source)?]);
                Ok(draft)
            }),
        });
    }
    Ok(bugs)
}

fn draft(name: &str, entry: &Entry) -> Result<Draft, String> {
    let head = (entry.declaration.as_ref().or(entry.prompt.as_ref()))
        .ok_or("the task has no `declaration` and no `prompt`")?;
    let mut draft = Draft::default();
    let language = name.split('/').next().unwrap_or_default().to_lowercase();
    let program = match language.as_str() {
        "python" | "humaneval" => {
            let function = entry
                .entry_point
                .as_ref()
                .ok_or("the task has no `entry_point`")?;
            draft.faulty.extend([file(
                "test_solution.py",
                python_tests(&entry.test, function)?,
            )]);
            draft.tests("tests", "unittest", ["test_solution"]);
            "solution.py"
        }
        "javascript" => {
            let runner = file("test.js", include_str!("humanevalfix_test.js"));
            draft
                .faulty
                .extend([runner, file("checks.js", &*entry.test)]);
            draft.tests("tests", "command", ["node", "test.js"]);
            "solution.js"
        }
        "cpp" => {
            let tests = format!("#include \"solution.cpp\"\n{}", entry.test);
            draft.faulty.extend([file("test.cpp", tests)]);
            draft.key("build", "c++ -o test test.cpp");
            draft.tests("tests", "command", ["./test"]);
            "solution.cpp"
        }
        "java" => {
            let imports = head
                .split_inclusive('\n')
                .filter(|it| it.starts_with("import "));
            draft
                .faulty
                .extend([file("Main.java", String::from_iter(imports) + &entry.test)]);
            draft.key("build", "javac Solution.java Main.java");
            draft.tests("tests", "command", ["java", "-cp", ".", "Main"]);
            "Solution.java"
        }
        _ => return Err("only tasks in Python, JavaScript, CPP and Java can be imported".into()),
    };
    draft.list("targets", [program]);
    draft
        .faulty
        .extend([file(program, head.clone() + &entry.buggy_solution)]);
    draft.fixed = Files::from([file(program, head.clone() + &entry.canonical_solution)]);
    Ok(draft)
}

/// A module for unittest. Where `check` is only assertions, each becomes a test, since localisation
/// and search learn nothing from a single test.
fn python_tests(checks: &str, function: &str) -> Result<String, String> {
    let file = SourceFile {
        path: "checks.py".into(),
        bytes: checks.into(),
    };
    let structure = file.structure().ok_or("the task's `test` is not Python")?;
    let statements = structure.statements();
    let check = statements
        .iter()
        .position(|it| it.parent.is_none() && it.name == "check");
    let check = check.ok_or("the task's `test` defines no function `check`")?;
    let code = |at: usize| &checks[statements[at].span.clone()];
    let inside = |parent| (0..statements.len()).filter(move |&at| statements[at].parent == parent);
    let body = inside(Some(check)).filter(|&at| statements[at].kind != StatementKind::Text);
    let body = Vec::from_iter(body.map(code));
    let parameter = code(check)
        .split(['(', ')'])
        .nth(1)
        .unwrap_or(function)
        .trim();
    let is_split = body.iter().all(|it| it.starts_with("assert"));

    let kept =
        inside(None).filter(|&at| !code(at).starts_with("check(") && (at != check || !is_split));
    let mut parts = vec!["import unittest\n\nfrom solution import *".to_owned()];
    parts.extend(kept.map(|at| code(at).to_owned()));
    if is_split && parameter != function {
        parts.push(format!("{parameter} = {function}"));
    }
    let whole = format!("check({function})");
    let tests = if is_split { body } else { vec![&*whole] };
    let tests = (1..)
        .zip(tests)
        .map(|(number, it)| format!("    def test_{number:02}(self):\n        {it}\n"));
    parts.push(format!(
        "class Test(unittest.TestCase):\n{}",
        Vec::from_iter(tests).join("\n")
    ));
    Ok(parts.join("\n\n\n"))
}
