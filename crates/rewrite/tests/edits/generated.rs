//! Properties of edits at each level, on random programs. `REGRAFT_TEST_SEED` chooses others.

use std::collections::HashSet;
use std::sync::{LazyLock, Mutex};

use rand::RngExt;
use rand::seq::IndexedRandom;
use regraft_core::patch::{Edit, Patch, Side};
use regraft_core::source::SourceFile;
use regraft_core::source::{Level, PointId, PointOptions, Program, tree_identity};
use regraft_rewrite::Rewrites;
use regraft_sandbox::Sandbox;
use regraft_smith::{Errors, Rules, Smith};
use regraft_subject::find_python;

use crate::cpython::Oracle;
use crate::diffs::assert_applies;
use crate::samples::{content, file, program, random_patch, rng};

static FILES: LazyLock<Vec<SourceFile>> = LazyLock::new(|| {
    let seed = std::env::var("REGRAFT_TEST_SEED").map_or(0, |it| it.parse().unwrap());
    let mut rules = Rules::default();
    (rules.statements, rules.errors) = (60, Errors::Keep);
    let sandbox = Sandbox::new(1, false).unwrap();
    let smith = Smith::new(&sandbox, find_python("python3").unwrap(), rules);
    let files = Mutex::new(Vec::new());
    let keep = |it: regraft_smith::RandomProgram| {
        files.lock().unwrap().push(file(&it.name, it.source));
        Ok(())
    };
    smith.programs(seed, 3, keep).unwrap();
    files.into_inner().unwrap()
});

fn lines(bytes: &[u8]) -> Vec<&str> {
    str::from_utf8(bytes).unwrap().lines().collect()
}

fn assert_survives_as_text(program: &Program, patch: &Patch) {
    let text = patch.to_text(program);
    assert_eq!(&Patch::parse(&text, program).unwrap(), patch, "{text}");
}

/// The same edits, made to a list of lines.
fn edited_lines<'a>(original: &[&'a str], patch: &Patch) -> Vec<&'a str> {
    let mut places = Vec::from_iter(original.iter().map(|&line| (vec![], line, vec![])));
    for edit in patch.edits() {
        let (before, line, after) = &mut places[edit.target().index()];
        let copy = edit.ingredient().map_or("", |it| original[it.index()]);
        match edit {
            Edit::Insert { side, .. } if *side == Side::Before => before.push(copy),
            Edit::Insert { .. } => after.push(copy),
            _ => *line = copy,
        }
    }
    let places = places.into_iter();
    (places.flat_map(|(before, line, after)| [before, vec![line], after].concat())).collect()
}

#[test]
fn line_edits_are_those_of_a_list_of_lines() {
    let mut rng = rng();
    for file in FILES.iter() {
        let program = program([file.clone()], Level::Line);
        for size in (1..=6).cycle().take(60) {
            let patch = random_patch(&mut rng, &program, size);
            let expected = edited_lines(&lines(&file.bytes), &patch);
            assert_eq!(lines(&content(&program, &patch)[0]), expected);
            assert_survives_as_text(&program, &patch);
        }
    }
}

#[test]
fn statement_edits_give_cpythons_tree_and_a_diff_that_applies() {
    let (mut oracle, mut rng) = (Oracle::start("python3"), rng());
    for file in FILES.iter() {
        let program = program([file.clone()], Level::Statement);
        let patches = Vec::from_iter((1..=8).map(|size| random_patch(&mut rng, &program, size)));
        oracle.assert_agrees(&program, PointOptions::default(), &patches);
        for patch in &patches {
            assert_survives_as_text(&program, patch);
        }
        assert_applies(program.files(), &patches[7].apply(&program));
    }
}

#[test]
fn a_rewrite_gives_a_new_valid_tree_and_stays_within_its_statement() {
    let (mut oracle, mut rng) = (Oracle::start("python3"), rng());
    let mut checked = 0;
    for original in FILES.iter() {
        let rewrites = Rewrites::new(program([original.clone()], Level::Expression).into());
        let (program, old) = (rewrites.program(), lines(&original.bytes));
        for _ in 0..6 {
            let index = rng.random_range(0..program.points().len());
            let point = &program.points()[index];
            let (above, below) = (
                &old[..point.first_line as usize - 1],
                &old[point.last_line as usize..],
            );
            let mut trees = HashSet::from([tree_identity(original)]);
            for candidate in rewrites.candidates(PointId::new(index)).sample(&mut rng, 3) {
                let patch = Patch::from_iter([candidate.edit()]);
                let variant = file(&original.path, content(program, &patch).remove(0));
                let (new, text) = (lines(&variant.bytes), patch.to_text(program));
                assert!(new.starts_with(above) && new.ends_with(below), "{text}");
                assert!(oracle.parses(&variant), "{text}");
                assert!(trees.insert(tree_identity(&variant)), "{text}");
                assert_survives_as_text(program, &patch);
                checked += 1;
            }
        }
    }
    assert!(checked >= 30, "{checked}");
}
