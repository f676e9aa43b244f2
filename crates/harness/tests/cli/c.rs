//! C projects: their tests, coverage and rewrites, f1x's command line, and collections of them.

use crate::lab::{Lab, assert_contains, snapshot};

const LARGER: &str = "#include <stdio.h>\n#include \"limit.h\"\n\nint main(void) {\n    int a, b;\n    \
    if (scanf(\"%d %d\", &a, &b) != 2)\n        return 1;\n    if (a > b && a < LIMIT)\n        \
    puts(\"first\");\n    else\n        puts(\"second\");\n    return 0;\n}\n";
const CASES: [(&str, &str, &str); 5] = [
    ("n1", "4 4", "first"),
    ("p1", "5 4", "first"),
    ("p2", "3 4", "second"),
    ("p3", "9 4", "second"),
    ("p4", "-2 0", "second"),
];

/// Only the build knows `TOP`, and it writes the header itself.
fn project() -> Lab {
    let lab = Lab::empty();
    lab.write("main.c", LARGER);
    lab.write("unused.c", "int unused(void) { return 1; }\n");
    lab.write("Makefile", "main: main.c\n\techo '#define LIMIT TOP' > limit.h\n\t$(CC) -DTOP=9 -std=c89 -pedantic -Wall -Wextra -Werror -o main main.c\n");
    lab.write_executable(
        "test.sh",
        "#!/bin/sh\n./main < cases/$1.in | grep -qf cases/$1.out\n",
    );
    for (id, input, output) in CASES {
        lab.write(&format!("cases/{id}.in"), input);
        lab.write(&format!("cases/{id}.out"), &format!("{output}\n"));
    }
    lab
}

fn with_tests(tests: &str) -> Lab {
    let lab = project();
    lab.write(
        "s.yaml",
        &format!("source: {{path: .}}\ntargets: [main.c]\nbuild: make\ntests: {tests}\n"),
    );
    lab
}

const FILES: &str = "{command: ./main, inputs: cases/*.in, outputs: cases/*.out}";
const F1X: &str = "f1x --driver test.sh --test-timeout 500 --tests n1 p1 p2 p3 p4";

#[test]
fn a_program_is_repaired_by_either_kind_of_test_with_no_preparation() {
    for tests in [FILES, "{driver: ./test.sh, ids: [n1, p1, p2, p3, p4]}"] {
        let lab = with_tests(tests);
        let before = snapshot(&lab.path(""));
        let (diff, messages) = lab.exits("repair s.yaml --further 0", 0);
        assert_contains(&diff, "+    if (a >= b && a < LIMIT)\n");
        assert!(
            !messages.contains("slow") && !messages.contains("warning"),
            "{messages}"
        );
        assert_eq!(snapshot(&lab.path("")), before);
    }
}

#[test]
fn a_test_that_crashes_or_hangs_has_its_coverage() {
    for fault in ["*(volatile int *)0 = 0;", "for (;;) {}"] {
        let lab = with_tests(FILES);
        lab.write(
            "main.c",
            &LARGER.replace("a > b", "a >= b").replace(
                "    return 0",
                &format!("    if (a == b)\n        {fault}\n    return 0"),
            ),
        );
        let found = lab.json("localise s.yaml --json --test-timeout 0.3");
        assert_eq!(
            (&found["failing"][0], &found["ranking"][0]["line"]),
            (&"n1".into(), &13.into()),
            "{found:#}"
        );
    }
}

#[test]
fn mistakes_in_the_tests_are_named() {
    for (tests, cause) in [
        ("{driver: ./test.sh}", "ids"),
        ("{driver: ./test.sh, ids: [a, a]}", "listed twice"),
        ("{driver: ./absent, ids: [a]}", "cannot start `./absent`"),
        (
            "{command: ./main, inputs: cases/1.in, outputs: cases/*.out}",
            "one `*`",
        ),
        (
            "{command: ./main, inputs: cases/*.in, outputs: cases/*.txt}",
            "cases/n1.in has no cases/n1.txt",
        ),
    ] {
        with_tests(tests).assert_refused("repair s.yaml", cause);
    }
}

#[test]
fn without_libclang_statements_are_still_edited_and_the_remedy_is_given() {
    let lab = with_tests(FILES);
    let run = |args: &str, code| {
        crate::lab::texts(
            lab.command(args)
                .env("LIBCLANG_PATH", lab.tmp())
                .output()
                .unwrap(),
            code,
        )
    };
    assert_contains(
        &run("repair s.yaml --level expression", 2).1,
        "apt install libclang1",
    );
    assert_contains(
        &run("points main.c --level statement", 0).0,
        "puts(\"first\");",
    );
}

#[test]
fn f1x_writes_a_patch_and_has_its_own_exit_codes() {
    let lab = project();
    lab.exits(
        &format!("{F1X} --files main.c:9-11 --output none.patch"),
        122,
    );
    lab.assert_refused(&format!("{F1X} --enable-llvm-cov"), "--enable-llvm-cov");
    lab.assert_refused(&format!("{F1X} --files main.c:9-2"), "a.c:5-45");
    lab.exits(&format!("{F1X} --files main.c:8 --all --output all"), 0);
    assert_contains(&lab.read("all/1.patch"), "+++ b/main.c");
    assert_contains(
        &lab.messages(&format!("{F1X} --output fix.patch")),
        "of 1 source file",
    );
    let patched = lab
        .program("patch")
        .args(["-p1", "-i", "fix.patch"])
        .status();
    assert!(patched.unwrap().success() && lab.read("main.c").contains("a >= b"));
    lab.exits(F1X, 123);
    assert!(!lab.path("none.patch").exists() && !lab.path("main").exists());
}

#[test]
fn faults_are_seeded_and_searched_at_every_level() {
    let lab = with_tests(FILES);
    lab.write("main.c", &LARGER.replace("a > b", "a >= b"));
    lab.printed("seed s.yaml --count 2 --mix expression,delete --out batch");
    assert_contains(
        &lab.read("batch/matrix.yaml"),
        "[line, statement, expression]",
    );
    lab.write("m.yaml", "name: m\nfaults: [batch/fault-*.yaml]\nlevels: [statement, expression]\nalgorithms: [best_first]\nseeds: 1\nbudget: 12\n");
    lab.printed("run m.yaml --out out");
    assert_eq!(lab.trials("out").len(), 4);
    let listed = lab.printed("points s.yaml --line 8 --candidates");
    assert_contains(&listed, "a < LIMIT  →  a <= LIMIT");
}

#[test]
fn itsp_and_codeflaws_are_imported_without_the_tests_that_their_fixes_fail() {
    let (lab, faulty) = (
        Lab::empty(),
        LARGER.replace("#include \"limit.h\"", "#define LIMIT 9"),
    );
    let fixed = faulty.replace("a > b", "a >= b");
    lab.write(
        "itsp/dataset/Lab-3/7/1_buggy.c",
        &format!("/*numPass=4, Expected Output: first*/\n{faulty}"),
    );
    lab.write("itsp/dataset/Lab-3/7/1_correct.c", &fixed);
    let bug = "flaws/1-A-bug-10-11";
    lab.write(&format!("{bug}/1-A-10.c"), &faulty);
    lab.write(&format!("{bug}/1-A-11.c"), &fixed);
    for (number, (id, input, output)) in CASES
        .into_iter()
        .chain([("p5", "1 2", "cut sh")])
        .enumerate()
    {
        lab.write(&format!("itsp/dataset/test/in.7.{number}.txt"), input);
        lab.write(&format!("itsp/dataset/test/out.7.{number}.txt"), output);
        let id = id.replace('n', "neg").replace('p', "pos");
        for kind in ["", "heldout-"] {
            lab.write(&format!("{bug}/{kind}input-{id}"), input);
            lab.write(&format!("{bug}/{kind}output-{id}"), output);
        }
    }
    for (collection, fault, held_out) in [
        ("itsp itsp", "7-1", None),
        ("codeflaws flaws", "1-a-1-a-bug-10-11", Some(true)),
    ] {
        assert_eq!(
            lab.json(&format!("import {collection} --out {fault} --json"))["reproduced"],
            1
        );
        let found = lab.json(&format!(
            "repair {fault}/fault-{fault}.yaml --further 0 --json"
        ));
        assert_eq!(found["failing"].as_array().unwrap().len(), 1);
        assert_eq!(found["patches"][0]["held_out"].as_bool(), held_out);
    }
}
