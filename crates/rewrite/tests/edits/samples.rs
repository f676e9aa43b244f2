//! Files, programs and random patches for the other modules.

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regraft_core::patch::{Edit, Patch, Side};
use regraft_core::source::SourceFile;
use regraft_core::source::{Level, PointId, PointOptions, Program};

pub(crate) const AWKWARD: &str = include_str!("awkward.txt");

pub(crate) fn rng() -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(0)
}

pub(crate) fn file(path: &str, bytes: impl Into<Vec<u8>>) -> SourceFile {
    SourceFile {
        path: path.to_owned(),
        bytes: bytes.into(),
    }
}

pub(crate) fn program(files: impl Into<Vec<SourceFile>>, level: Level) -> Program {
    Program::new(files.into(), level, PointOptions::default()).unwrap()
}

/// What `patch` makes of `source`, whose points are written without the file: `delete #0`.
pub(crate) fn patched(level: Level, source: &str, patch: &str) -> String {
    let program = program([file("m.py", source)], level);
    let patch = Patch::parse(&patch.replace('#', "m.py#"), &program).unwrap();
    String::from_utf8(content(&program, &patch).pop().unwrap()).unwrap()
}

/// Every file of the variant, changed or not.
pub(crate) fn content(program: &Program, patch: &Patch) -> Vec<Vec<u8>> {
    let mut files: Vec<_> = program.files().iter().map(|it| it.bytes.clone()).collect();
    for (file, bytes) in patch.apply(program).changed() {
        files[*file].clone_from(bytes);
    }
    files
}

/// The awkward sample, as people save it.
pub(crate) fn awkward_files() -> Vec<SourceFile> {
    let latin_1 = format!("#!/bin/python\n# coding: latin-1\n{AWKWARD}");
    let mixed_endings = (AWKWARD.lines().zip(["\n", "\r\n"].iter().cycle()))
        .map(|(line, ending)| format!("{line}{ending}"));
    vec![
        file("plain.py", AWKWARD),
        file("crlf.py", AWKWARD.replace('\n', "\r\n")),
        file("cr.py", AWKWARD.replace('\n', "\r")),
        file("mixed.py", mixed_endings.collect::<String>()),
        file("bom.py", format!("\u{feff}{AWKWARD}")),
        file("unended.py", AWKWARD.trim_end()),
        file("tabs.py", AWKWARD.replace("  ", "\t")),
        file("feeds.py", AWKWARD.replace("\n    ", "\n \x0c    ")),
        file("latin.py", Vec::from_iter(latin_1.chars().map(|c| c as u8))),
        file(
            "uneven.py",
            "if a:\n if b:\n\t\tc\n\t\tif d: e\n elif f:\n  \tg\nelif h:\n\ti\n",
        ),
        file(
            "slashes.py",
            "\\\nif a:\n  \\\n    b\n\\\n  c\n\\\nelif d:\n\\\n  e \\\n\n  f\n",
        ),
    ]
}

/// Edits whose targets are near each other, so that they often nest or coincide.
pub(crate) fn random_patch(rng: &mut ChaCha8Rng, program: &Program, edits: usize) -> Patch {
    let points = program.points().len();
    let first = rng.random_range(0..points);
    let edit = |_| {
        let target = PointId::new((first + rng.random_range(0..6)) % points);
        let ingredient = PointId::new(rng.random_range(0..points));
        let insert = |side| Edit::Insert {
            target,
            ingredient,
            side,
        };
        match rng.random_range(0..6) {
            0 => Edit::Delete { target },
            1 => Edit::Replace { target, ingredient },
            2 | 3 => insert(Side::Before),
            _ => insert(Side::After),
        }
    };
    (0..edits).map(edit).collect()
}
