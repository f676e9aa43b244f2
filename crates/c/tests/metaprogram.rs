//! The metaprogram against the compiler.

use std::fmt::Write;
use std::path::Path;
use std::process::Command;

use regraft_c::state::Layout;
use regraft_c::{Compilations, Metatext, Unit, Units};
use regraft_core::patch::{Edit, Patch};
use regraft_core::source::{Level, PointId, PointOptions, Program, SourceFile};

const MIXED: &str = include_str!("programs/mixed.c");

fn read(bytes: &[u8]) -> (Units, Program) {
    let files = vec![SourceFile {
        path: "m.c".into(),
        bytes: bytes.into(),
    }];
    let units = Units::new(&files, Compilations::new(Path::new(".")).into(), &[]).unwrap();
    (
        units,
        Program::new(files, Level::Statement, PointOptions::default()).unwrap(),
    )
}

/// Each candidate's statement, its position there, and the file that it makes.
fn variants(unit: &Unit, program: &Program) -> Vec<(usize, usize, Vec<u8>)> {
    let of_statement = |number| {
        unit.candidates(number)
            .iter()
            .enumerate()
            .map(move |(at, it)| {
                let edit = Edit::Rewrite {
                    target: PointId::new(number),
                    rewrite: unit.rewrite(number, it),
                };
                (
                    number,
                    at,
                    Patch::from_iter([edit]).apply(program).changed()[0]
                        .1
                        .clone(),
                )
            })
    };
    (0..program.points().len()).flat_map(of_statement).collect()
}

#[test]
fn a_hosted_candidate_computes_what_its_text_does() {
    let (folder, (units, program)) = (tempfile::tempdir().unwrap(), read(MIXED.as_bytes()));
    let (unit, mut firsts, mut sites) = (units.get(0).unwrap(), Vec::new(), 0);
    for number in 0..program.points().len() {
        firsts.push((number, sites + 1));
        sites += Metatext::sites(unit, number);
    }
    let (layout, shared) = (Layout(sites), folder.path().join("shared"));
    std::fs::write(&shared, vec![0; layout.bytes()]).unwrap();
    let host = Metatext::new(unit, &firsts).bytes(&shared, layout);
    let (mut source, mut table, mut texts) = (
        String::from_utf8(host).unwrap().replace("NAME", "host"),
        String::new(),
        Vec::new(),
    );
    for (number, at, text) in variants(unit, &program) {
        let candidate = &unit.candidates(number)[at];
        if let Some(hosted) = candidate
            .hosted
            .as_ref()
            .filter(|_| at % if candidate.cost == 1 { 3 } else { 23 } == 0)
        {
            let (name, site) = (
                format!("built{}", texts.len()),
                firsts[number].1 + hosted.site,
            );
            source += &String::from_utf8_lossy(&text).replace("NAME", &name);
            let bytes = String::from_iter(hosted.program.iter().map(|it| format!("\\{it:03o}")));
            writeln!(
                table,
                "{{{name}, {site}, {}, \"{bytes}\"}},",
                hosted.program.len()
            )
            .unwrap();
            texts.push((
                program.point(PointId::new(number)).first_line,
                candidate.text.clone(),
            ));
        }
    }
    let table = format!(
        "struct {{ __typeof__(host) *built; int site, length; char *program; }} candidates[] = {{{table}}};\n"
    );
    std::fs::write(
        folder.path().join("all.c"),
        source + &table + include_str!("programs/compare.c"),
    )
    .unwrap();
    let output = Command::new("sh")
        .args(["-c", "cc -w -fwrapv all.c && ./a.out"])
        .current_dir(folder.path())
        .output()
        .unwrap();
    let [printed, said] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
    let differences = printed.lines().map(|line| {
        let (number, text) = &texts[line.split(' ').next().unwrap().parse::<usize>().unwrap()];
        format!("line {number}, {}: {line}\n", String::from_utf8_lossy(text))
    });
    assert_eq!(String::from_iter(differences.take(30)), "");
    assert!(output.status.success(), "{said}");
    let counts = Vec::from_iter(said.split(' ').map(|it| it.parse::<usize>().unwrap()));
    assert!(
        counts[0] > 8000 && (1..counts[0] / 10).contains(&counts[1]),
        "{said}"
    );
}

#[test]
fn each_hosted_candidate_is_known_by_its_text_alone() {
    let (units, program) = read(MIXED.replace('\n', "\r\n").as_bytes());
    let (unit, all) = (
        units.get(0).unwrap(),
        variants(units.get(0).unwrap(), &program),
    );
    for (number, at, text) in all.iter().step_by(7) {
        let found = unit
            .find(text)
            .map(|found| &all.iter().find(|it| (it.0, it.1) == found).unwrap().2);
        let candidate = &unit.candidates(*number)[*at];
        assert!(
            found == Some(text) || candidate.hosted.is_none() && found.is_none(),
            "{candidate:?}"
        );
    }
}

#[test]
fn a_macro_is_an_operand_and_is_never_looked_into() {
    let (units, program) = read(MIXED.as_bytes());
    let texts = variants(units.get(0).unwrap(), &program).into_iter();
    let texts = Vec::from_iter(texts.map(|it| String::from_utf8(it.2).unwrap()));
    for wanted in [
        "same(c) >= TWICE(i)",
        "i * LIMIT - c",
        "i <= u &&",
        "u++;",
        "wide -= (z",
        "if (i > 0) u--;",
    ] {
        assert!(texts.iter().any(|it| it.contains(wanted)), "{wanted}");
    }
    let head = MIXED.split("#endif").next().unwrap();
    for text in &texts {
        assert!(
            text.starts_with(head)
                && text.matches("TWICE(").count() == 1 + text.matches("TWICE(i)").count(),
            "{text}"
        );
        assert_eq!(
            text.matches("LOOSE").count(),
            1 + text.matches("2 * LOOSE").count(),
            "{text}"
        );
    }
}

#[test]
fn bytes_that_are_not_utf8_stay_as_they_are() {
    let (units, program) =
        read(b"\xef\xbb\xbf/* \xe9 */ int f(int a) { return a /* \xfc */ + 1 < 3; }\n");
    let all = variants(units.get(0).unwrap(), &program);
    assert!(all.iter().any(|it| it.2.ends_with(b"+ 1 < 4; }\n")));
    assert!(
        all.iter()
            .all(|it| it.2.contains(&0xe9) && it.2.contains(&0xfc))
    );
}
