//! Whether fixes of the common kinds are in the expression level's space, and how early.

use std::process::Command;

use rand::RngExt;
use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointId};
use regraft_rewrite::{Rewrites, family_names};

use crate::samples::{content, file, program, rng};

/// Each case begins with `== title`. A line that begins with `-` is only in the faulty program, and
/// one that begins with `+` only in the mended one.
const TABLES: [&str; 2] = [
    include_str!("fixes/algorithms.txt"),
    include_str!("fixes/libraries.txt"),
];

struct Case {
    title: &'static str,
    faulty: String,
    mended: String,
    /// The first line that differs, from 1.
    line: u32,
}

impl Case {
    fn read(text: &'static str) -> Self {
        let (title, body) = text.split_once('\n').unwrap();
        let without = |sign| {
            let lines = body.lines().filter(|line| !line.starts_with(sign));
            lines
                .map(|line| format!("{}\n", line.get(1..).unwrap_or("")))
                .collect()
        };
        Self {
            title,
            faulty: without('+'),
            mended: without('-'),
            line: 1 + body
                .lines()
                .take_while(|line| !line.starts_with(['-', '+']))
                .count() as u32,
        }
    }

    /// The place, from 1, of the candidate that gives exactly the mended text among those of its
    /// statement, and its family.
    fn rank(&self) -> Option<(usize, &'static str)> {
        let rewrites =
            Rewrites::new(program([file("m.py", &*self.faulty)], Level::Expression).into());
        let program = rewrites.program();
        let points = program.points().iter().enumerate().rev();
        let mut near =
            points.filter(|(_, it)| it.first_line <= self.line && self.line <= it.last_line + 1);
        near.find_map(|(index, _)| {
            let mut candidates = (1..).zip(rewrites.candidates(PointId::new(index)));
            let found = candidates.find(|(_, it)| {
                Patch::from_iter([it.edit()]).apply(program).changed()[0].1
                    == self.mended.as_bytes()
            });
            found.map(|(rank, it)| (rank, it.family))
        })
    }
}

fn cases() -> impl Iterator<Item = Case> {
    let texts = TABLES.iter().flat_map(|table| table.split("\n== ").skip(1));
    texts.map(Case::read)
}

#[test]
fn common_fixes_are_found_early_and_need_every_family() {
    let (mut ranks, mut missed, mut unused) =
        (Vec::new(), Vec::new(), Vec::from_iter(family_names()));
    for case in cases() {
        match case.rank() {
            Some((rank, family)) => {
                println!("{rank:5} {family:12} {}", case.title);
                ranks.push(rank);
                unused.retain(|&it| it != family);
            }
            None => missed.push(case.title),
        }
    }
    ranks.sort_unstable();
    let [median, ninth_decile] = [5, 9].map(|tenths| ranks[ranks.len() * tenths / 10]);
    println!(
        "{} fixes, median rank {median}, ninth decile {ninth_decile}",
        ranks.len()
    );
    assert_eq!((missed, unused), (vec![], vec![]));
    assert!(median <= 15 && ninth_decile <= 100);
}

/// The parser alone accepts a stray `break` or `return`, and syntax that older Pythons lack.
#[test]
fn cpython_compiles_the_candidates() {
    let (folder, mut rng) = (tempfile::tempdir().unwrap(), rng());
    let mut paths = Vec::new();
    for case in cases().step_by(4) {
        let rewrites =
            Rewrites::new(program([file("m.py", case.mended)], Level::Expression).into());
        let point = PointId::new(rng.random_range(0..rewrites.program().points().len()));
        for candidate in rewrites
            .candidates(point)
            .iter()
            .filter(|_| rng.random_bool(0.05))
        {
            let path = folder.path().join(format!("{}.py", paths.len()));
            fs_err::write(
                &path,
                &content(rewrites.program(), &Patch::from_iter([candidate.edit()]))[0],
            )
            .unwrap();
            paths.push(path);
        }
    }
    assert!(paths.len() > 300);
    let python = std::env::var("REGRAFT_TEST_PYTHON").unwrap_or("python3".to_owned());
    let compiled = Command::new(python)
        .args(["-m", "py_compile"])
        .args(paths)
        .output()
        .unwrap();
    assert!(
        compiled.status.success(),
        "{}",
        String::from_utf8_lossy(&compiled.stderr)
    );
}
