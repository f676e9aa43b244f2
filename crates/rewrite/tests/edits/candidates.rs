//! What holds for all the candidates of the expression level, and how ingredients are chosen.

use std::collections::HashSet;

use rand::RngExt;
use regraft_core::patch::{Patch, Place};
use regraft_core::source::SourceFile;
use regraft_core::source::{Level, Observations, PointId, PointOptions, Program, tree_identity};
use regraft_rewrite::{RewriteCandidate, Rewrites, Usage};
use serde_json::json;

use crate::samples::{awkward_files, content, file, program, rng};

fn rewrites(files: impl Into<Vec<SourceFile>>) -> Rewrites {
    Rewrites::new(program(files, Level::Expression).into())
}

/// The candidates of the last statement of `source`.
fn last_candidates(source: &str, observed: Option<serde_json::Value>) -> Vec<RewriteCandidate> {
    let rewrites = rewrites([file("m.py", source)]);
    let last = rewrites.program().points().len() - 1;
    let observations =
        Observations::from_iter(observed.map(|it| (last, serde_json::from_value(it).unwrap())));
    rewrites
        .with_observations(observations)
        .candidates(PointId::new(last))
        .to_vec()
}

/// The last line of each of the variants that those candidates make.
fn last_lines(source: &str, observed: Option<serde_json::Value>) -> Vec<String> {
    let program = program([file("m.py", source)], Level::Expression);
    let line = |candidate: &RewriteCandidate| {
        let variant = content(&program, &Patch::from_iter([candidate.edit()])).remove(0);
        String::from_utf8(variant)
            .unwrap()
            .lines()
            .last()
            .unwrap()
            .trim()
            .to_owned()
    };
    last_candidates(source, observed).iter().map(line).collect()
}

fn rank(lines: &[String], wanted: &str) -> Option<usize> {
    lines.iter().position(|line| line == wanted)
}

#[test]
fn candidates_parse_differ_and_keep_their_ids() {
    let mut rng = rng();
    for source in awkward_files()
        .into_iter()
        .chain([file("modern.py", include_str!("modern.txt"))])
    {
        let [first, second] = [(); 2].map(|()| rewrites([source.clone()]));
        let program = first.program();
        for _ in 0..3 {
            let point = PointId::new(rng.random_range(0..program.points().len()));
            let (candidates, applications) = (first.candidates(point), first.applications(point));
            let ids =
                |all: &[RewriteCandidate]| Vec::from_iter(all.iter().map(|it| it.id(program)));
            assert_eq!(ids(candidates), ids(second.candidates(point)));
            assert_eq!(
                HashSet::<String>::from_iter(ids(candidates)).len(),
                candidates.len()
            );
            assert!(candidates.is_sorted_by(|one, next| one.weight() >= next.weight()));
            assert!(candidates.iter().map(RewriteCandidate::weight).sum::<f64>() < 1.0);

            let mut trees = HashSet::from([tree_identity(&source)]);
            for candidate in candidates.iter().filter(|_| rng.random_bool(0.1)) {
                assert_eq!(
                    applications.iter().filter(|it| it.gives(candidate)).count(),
                    1
                );
                let patch = Patch::from_iter([candidate.edit()]);
                let text = patch.to_text(program);
                assert_eq!(Patch::parse(&text, program).unwrap(), patch);
                let variant = file(&source.path, content(program, &patch).remove(0));
                // Before a `pass` and after it are one place in the tree.
                let at_pass = program.text(point) == b"pass";
                assert!(trees.insert(tree_identity(&variant)) || at_pass, "{text}");
                assert!(
                    Program::new(vec![variant], Level::Statement, PointOptions::default()).is_ok(),
                    "{text}"
                );
            }
        }
    }
}

#[test]
fn parentheses_are_only_where_precedence_needs_them() {
    let cases = [
        (
            "def f(a, b, c):\n return (a + b) * c",
            [
                "return a * c",
                "return (a - b) * c",
                "return a * b * c",
                "return (a + b) * (c - 1)",
            ],
        ),
        (
            "def f(a, b):\n return not(a or b)",
            [
                "return not a",
                "return a or b",
                "return not(a and b)",
                "return not a or b",
            ],
        ),
        (
            "def f(a):\n return sum(x for x in a)",
            [
                "return (x for x in a)",
                "return sum([x for x in a])",
                "return sum(x for x in a if x)",
                "return sum(x + 1 for x in a)",
            ],
        ),
    ];
    for (source, expected) in cases {
        let lines = last_lines(source, None);
        for line in expected {
            assert!(rank(&lines, line).is_some(), "{line}");
        }
    }
}

#[test]
fn new_strings_have_the_files_quotes_except_within_an_f_string() {
    let lines = last_lines("def f(d):\n k = 'k'\n return d.get(k)", None);
    assert!(rank(&lines, "return d.get(k, '')").is_some());
    let lines = last_lines("def f(d):\n k = 'k'\n return f'{d.get(k)}'", None);
    assert!(rank(&lines, "return f'{d.get(k, \"\")}'").is_some());
    assert!(lines.iter().all(|line| !line.contains("f'{d.get('")));
}

#[test]
fn text_is_copied_in_the_files_own_encoding() {
    let source = b"# coding: latin-1\n\xe9t\xe9 = '\xe0'\nx = ['\xfc', y]\n";
    let rewrites = rewrites([file("m.py", source)]);
    let mut variants = (rewrites.candidates(PointId::new(1)).iter())
        .map(|it| content(rewrites.program(), &Patch::from_iter([it.edit()])).remove(0));
    assert!(variants.any(|it| it.ends_with(b"x = ['\xfc', \xe9t\xe9]\n")));
}

#[test]
fn only_names_that_have_a_value_are_used() {
    let source = "class C:\n hidden = 1\n def f(self, given):\n  early = [inner for inner in given]\n  use(early)\n  late = 2\n";
    let rewrites = rewrites([file("m.py", source)]);
    let is_used = |point, name: &str| {
        (rewrites.candidates(PointId::new(point)).iter()).any(|it| it.text() == name.as_bytes())
    };
    let names = ["given", "early", "self.hidden", "hidden", "inner", "late"];
    assert_eq!(
        names.map(|name| is_used(4, name)),
        [true, true, true, false, false, false]
    );
}

#[test]
fn observed_types_remove_nonsense_and_bring_the_fix_forward() {
    let source = "def f(a, b, c, d, e, g):\n show(b, c, d, e, g)\n return a[b]";
    let of = |kind| json!({"types": [kind]});
    let seen = json!({"failing": {"a": of("list"), "b": of("int"), "c": of("str"), "d": of("dict"), "e": of("list"), "g": of("int")}});
    let [blind, sighted] = [None, Some(seen)].map(|observed| last_lines(source, observed));
    assert!(rank(&sighted, "return a[g]").unwrap() < rank(&blind, "return a[g]").unwrap());
    for nonsense in ["return a[d]", "return a[b - e]", "return a[b.strip()]"] {
        assert!(
            rank(&blind, nonsense).is_some() && rank(&sighted, nonsense).is_none(),
            "{nonsense}"
        );
    }
}

#[test]
fn a_value_that_only_failing_tests_see_suggests_the_guard() {
    let source = "def f(a, b, c):\n a.send(b.x, c.x)";
    let of = |kind| json!({"types": [kind]});
    let seen = json!({"failing": {"a": of("A"), "b": of("B"), "c": of("NoneType")}, "passing": {"a": of("A"), "b": of("B"), "c": of("B")}});
    let candidates = last_candidates(source, Some(seen));
    let guards = candidates
        .iter()
        .filter(|it| it.place() == Place::Guard)
        .map(RewriteCandidate::text);
    assert_eq!(
        HashSet::from_iter(guards.take(2)),
        HashSet::from([&b"c"[..], b"c is not None"])
    );
}

#[test]
fn observed_attributes_are_offered_though_the_source_never_names_them() {
    let seen = json!({"failing": {"day": {"types": ["date"], "attributes": ["month"], "methods": ["weekday", "isoweekday"]}}});
    let lines = last_lines("def f(day):\n return day.weekday()", Some(seen));
    assert_eq!(lines[0], "return day.isoweekday()");
}

#[test]
fn code_is_borrowed_from_other_files() {
    let donor = file(
        "a.py",
        "def f(box):\n    box.area = box.side ** 2 - box.hole\n",
    );
    let rewrites = rewrites([
        donor,
        file("b.py", "def g(tile):\n    tile.area = tile.side\n"),
    ]);
    let mut borrowed = rewrites
        .candidates(PointId::new(3))
        .iter()
        .filter(|it| it.family == "borrowed");
    assert_eq!(
        borrowed.next().unwrap().text(),
        b"tile.side ** 2 - tile.hole"
    );
}

#[test]
fn only_what_is_merely_tested_is_used_for_its_truth() {
    let source = "def f(a, b, c, d, e):\n return a or (b if c and not d else 0 < e)";
    let candidates = last_candidates(source, None);
    let usage = |name| {
        candidates
            .iter()
            .find(|it| &source[it.span.clone()] == name)
            .unwrap()
            .usage
    };
    assert_eq!(
        ["a", "b", "c", "d", "e"].map(usage),
        [
            Usage::Value,
            Usage::Value,
            Usage::Truth,
            Usage::Truth,
            Usage::Value
        ]
    );
}

#[test]
fn a_lambdas_self_is_not_exchanged_with_its_own_attribute() {
    let lines = last_lines("gap = property(lambda self: self.end - self.start)", None);
    assert!(rank(&lines, "gap = property(lambda self: self.start - self.end)").is_some());
}

#[test]
fn long_and_deep_statements_have_bounded_candidates() {
    let wide = |items| format!("x = [{}]", "a + 1, ".repeat(items));
    assert!((100..=3000).contains(&last_candidates(&wide(20), None).len()));
    assert!(last_candidates(&wide(10_000), None).is_empty());
    assert!(!last_candidates(&format!("x = {}a", "-".repeat(60)), None).is_empty());
}
