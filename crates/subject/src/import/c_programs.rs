//! ITSP and Codeflaws: single C files, each with a fixed twin, and tests that are input and output.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regraft_core::text::lossy_text;
use regraft_core::{Error, Result};

use super::draft::{Draft, Files, file};
use super::{Bug, choose};

const PROGRAM: &str = "program.c";

/// A test's name, and the files of its input and output.
type Test = (String, [PathBuf; 2]);

/// The bugs of a checkout of ITSP. Only those that `patterns` choose are read.
pub fn itsp(source: &Path, patterns: &[String]) -> Result<Vec<Bug>> {
    let top = top(source, "dataset")?;
    let (mut found, tests) = (Vec::new(), names(&top.join("test")));
    for lab in names(&top) {
        for problem in names(&top.join(&lab)) {
            let folder = top.join(&lab).join(&problem);
            for name in names(&folder)
                .iter()
                .filter_map(|it| it.strip_suffix("_buggy.c"))
            {
                found.push((problem.clone(), name.to_owned(), folder.clone()));
            }
        }
    }
    drafted(found, patterns, |problem, name, folder| {
        let ids = tests.iter().filter_map(|it| {
            it.strip_prefix(&format!("in.{problem}."))?
                .strip_suffix(".txt")
        });
        let test = |id: &str| {
            (
                id.to_owned(),
                ["in", "out"].map(|it| top.join(format!("test/{it}.{problem}.{id}.txt"))),
            )
        };
        let versions = ["buggy", "correct"].map(|it| folder.join(format!("{name}_{it}.c")));
        draft(
            &top,
            versions,
            &["-std=gnu99"],
            ids.map(test).collect(),
            Vec::new(),
        )
    })
}

/// The same for Codeflaws, whose folders have names such as `1-A-bug-17-18`.
pub fn codeflaws(source: &Path, patterns: &[String]) -> Result<Vec<Bug>> {
    let top = top(source, "benchmark")?;
    let found = names(&top)
        .into_iter()
        .filter(|it| top.join(it).is_dir())
        .filter_map(|name| {
            let (problem, _) = name.split_once("-bug-")?;
            Some((problem.to_owned(), name.clone(), top.join(&name)))
        });
    drafted(found.collect(), patterns, |problem, name, folder| {
        let mut numbers = name.rsplit('-');
        let [fixed, faulty] = [(); 2].map(|()| {
            folder.join(format!(
                "{problem}-{}.c",
                numbers.next().unwrap_or_default()
            ))
        });
        let [mut shown, held_out] = ["", "heldout-"].map(|kind| {
            let test = |id: &str| {
                (
                    id.to_owned(),
                    ["input", "output"].map(|it| folder.join(format!("{kind}{it}-{id}"))),
                )
            };
            let ids = names(folder).into_iter();
            Vec::from_iter(ids.filter_map(|it| it.strip_prefix(&format!("{kind}input-")).map(test)))
        });
        // The folder may have more inputs than the collection's script gives to a repair tool.
        let script = fs_err::read(folder.join("test-genprog.sh")).unwrap_or_default();
        let label = |id: &str| format!("\n{}) ", id.replace("pos", "p").replace("neg", "n"));
        let is_listed = |it: &Test| lossy_text(&script).contains(&label(&it.0));
        if shown.iter().any(is_listed) {
            shown.retain(is_listed);
        }
        let flags = [
            "-std=c99",
            "-fno-optimize-sibling-calls",
            "-fno-strict-aliasing",
            "-fno-asm",
        ];
        draft(&top, [faulty, fixed], &flags, shown, held_out)
    })
}

/// The folder of that name in `source`, or else `source` itself.
fn top(source: &Path, name: &str) -> Result<PathBuf> {
    let inner = Some(source.join(name)).filter(|it| it.is_dir());
    Ok(fs_err::canonicalize(inner.as_deref().unwrap_or(source))?)
}

fn names(folder: &Path) -> BTreeSet<String> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    entries
        .map(|it| it.file_name().to_string_lossy().into_owned())
        .collect()
}

/// `found` has each bug's project, name and folder.
fn drafted(
    found: Vec<(String, String, PathBuf)>,
    patterns: &[String],
    draft: impl Fn(&str, &str, &Path) -> Result<Draft>,
) -> Result<Vec<Bug>> {
    let mut bugs = Vec::from_iter(found.iter().map(|(project, name, _)| Bug {
        project: project.clone(),
        name: name.clone(),
        draft: Ok(Draft::default()),
    }));
    let chosen = if bugs.is_empty() {
        Vec::new()
    } else {
        choose(&bugs, patterns)?
    };
    for ((bug, (project, name, folder)), _) in
        bugs.iter_mut().zip(&found).zip(chosen).filter(|it| it.1)
    {
        bug.draft = draft(project, name, folder);
    }
    Ok(bugs)
}

fn draft(
    top: &Path,
    [faulty, fixed]: [PathBuf; 2],
    flags: &[&str],
    shown: Vec<Test>,
    held_out: Vec<Test>,
) -> Result<Draft> {
    let read = |path: &Path| fs_err::read(path).map_err(|error| Error::Input(error.to_string()));
    let mut draft = Draft::default();
    draft.faulty = Files::from([file(PROGRAM, without_marks(&read(&faulty)?))]);
    draft.fixed = Files::from([file(PROGRAM, without_marks(&read(&fixed)?))]);
    draft.list("targets", [PROGRAM]);
    draft.list(
        "build",
        [&["cc", "-w"], flags, &["-o", "program", PROGRAM, "-lm"]].concat(),
    );
    for (key, mut tests) in [("tests", shown), ("held_out", held_out)] {
        tests.retain(|it| it.1[1].is_file());
        if key == "tests" || !tests.is_empty() {
            draft.key(
                key,
                format!("{{command: ./program, inputs: \"{key}/*.in\", outputs: \"{key}/*.out\"}}"),
            );
        }
        for (id, [input, output]) in tests {
            draft.faulty.extend([
                file(&format!("{key}/{id}.in"), read(&input)?),
                file(&format!("{key}/{id}.out"), read(&output)?),
            ]);
        }
    }
    draft.list("hide", [top]);
    draft.has_bad_tests = true;
    Ok(draft)
}

/// ITSP's files begin with a comment that gives each test's verdict and expected output.
fn without_marks(program: &[u8]) -> &[u8] {
    let end = program.windows(2).position(|it| it == b"*/");
    match end.filter(|_| program.starts_with(b"/*numPass")) {
        Some(end) => program[end + 2..].trim_ascii_start(),
        None => program,
    }
}
