//! Statements of C, C++, Java and JavaScript, checked by their own compilers.

use std::process::Command;

use regraft_core::patch::Patch;
use regraft_core::source::{Level, PointOptions, Program, SourceFile, tree_identity};

/// `say` prints its argument, and `yes` is true.
const BODY: &str = "
    say(1); // one
    if (yes)
        say(2);
    else if (!yes) say(3);
    while (!yes) {
        say(4);
    }
    if (!yes) say(5); else say(6);
";
/// A file's name, what goes before and after [`BODY`], and the command that runs it.
const LANGUAGES: [[&str; 4]; 4] = [
    [
        "m.c",
        "int printf(const char *, ...);\n#define say(x) printf(\"%d\", x)\nint main(void) { int yes = 1;",
        "}\n",
        "cc m.c && ./a.out",
    ],
    [
        "m.cpp",
        "extern \"C\" int printf(const char *, ...);\ntemplate <class T> void say(T x) { printf(\"%d\", x); }\nint main() { auto yes = true;",
        "}\n",
        "c++ m.cpp && ./a.out",
    ],
    [
        "M.java",
        "class M { static void say(int x) { System.out.print(x); }\npublic static void main(String[] a) { boolean yes = true;",
        "} }\n",
        "java M.java",
    ],
    [
        "m.js",
        "const say = x => process.stdout.write(`${x}`), yes = true\nfunction main() {",
        "}\nmain()\n",
        "node m.js",
    ],
];

fn program(path: &str, text: &str) -> Program {
    let file = SourceFile {
        path: path.into(),
        bytes: text.into(),
    };
    Program::new(vec![file], Level::Statement, PointOptions::default()).unwrap()
}

/// In `patch`, a statement is named by the start of its text, between bars.
fn edited(program: &Program, patch: &str) -> String {
    let SourceFile { path, bytes } = &program.files()[0];
    let named = |start: &str| {
        let point = program
            .points()
            .iter()
            .find(|it| bytes[it.span.clone()].starts_with(start.as_bytes()));
        format!(
            "{path}#{}",
            point
                .unwrap_or_else(|| panic!("{path} has no {start}"))
                .number
        )
    };
    let parts = patch
        .split('|')
        .enumerate()
        .map(|(at, it)| if at % 2 == 1 { named(it) } else { it.into() });
    let variant = Patch::parse(&String::from_iter(parts), program)
        .unwrap()
        .apply(program);
    String::from_utf8(variant.files(program.files()).remove(0).bytes).unwrap()
}

#[test]
fn edited_programs_do_what_the_edits_say() {
    let patch = "insert |say(4)| after |say(2)|; delete |say(1)|; delete |say(3)|; replace |say(5)| with |if (yes)|; \
                 insert |say(1)| before |say(6)|; insert |say(3)| after |while|";
    for [path, head, tail, command] in LANGUAGES {
        let (folder, program) = (
            tempfile::tempdir().unwrap(),
            program(path, &[head, BODY, tail].concat()),
        );
        let text = edited(&program, patch);
        std::fs::write(folder.path().join(path), &text).unwrap();
        let output = Command::new("sh")
            .args(["-c", command])
            .current_dir(folder.path())
            .output()
            .unwrap();
        assert_eq!(
            String::from_utf8_lossy(&output.stdout),
            "24316",
            "{text}\n{output:?}"
        );
    }
}

#[test]
fn only_the_edited_bytes_change() {
    for (patch, old, new) in [
        ("delete |say(4)|", "        say(4);\n", ""),
        ("delete |say(3)|", "say(3);", "{}"),
        (
            "insert |say(4)| after |say(1)|",
            "// one\n",
            "// one\n    say(4);\n",
        ),
        (
            "insert |say(4)| before |say(2)|",
            "(yes)\n        say(2);",
            "(yes) {\n        say(4);\n        say(2);\n    }",
        ),
        (
            "insert |while| before |say(4)|",
            "        say(4);",
            "        while (!yes) {\n            say(4);\n        }\n        say(4);",
        ),
        (
            "delete |say(4)|; replace |while| with |say(1)|",
            "while (!yes) {\n        say(4);\n    }",
            "say(1);",
        ),
    ] {
        for [path, head, tail, _] in LANGUAGES {
            let as_saved = |text: &str| format!("\u{feff}{head}{text}{tail}").replace('\n', "\r\n");
            assert_eq!(
                edited(&program(path, &as_saved(BODY)), patch),
                as_saved(&BODY.replace(old, new)),
                "{patch}"
            );
        }
    }
}

#[test]
fn an_error_in_one_function_leaves_the_others_editable() {
    let text = "int f(void) { int = = ; @ }\nint g(void) { a(); return 1; }\n";
    assert_eq!(
        edited(&program("m.c", text), "delete |a()|"),
        text.replace("a();", "")
    );
}

#[test]
fn deep_nesting_is_safe() {
    let text = format!(
        "void f(void) {{ {}a();{} }}",
        "if (x) {".repeat(20_000),
        "}".repeat(20_000)
    );
    assert_eq!(
        edited(&program("m.c", &text), "delete |a()|"),
        text.replace("a();", "")
    );
}

#[test]
fn layout_is_no_part_of_a_program_and_only_sure_errors_count() {
    let file = |path: &str, text: &str| SourceFile {
        path: path.into(),
        bytes: text.into(),
    };
    let same =
        |path, one, other| tree_identity(&file(path, one)) == tree_identity(&file(path, other));
    assert!(
        same("m.c", "int a=1;", "int a = /* x */ 1;\n")
            && !same("m.c", "char *a=\"x\";", "char *a=\"y\";")
    );
    assert!(!same(
        "m.js",
        "function f() { return a }",
        "function f() { return\na }"
    ));
    let breaks = |old: &str| {
        file("m.c", old)
            .language()
            .breaks_syntax(old.as_bytes(), old.replace("}", "").as_bytes())
    };
    assert!(breaks("void f(void) { a(); }\n"));
    assert!(!breaks("#if 0\nvoid f(void) { a(); }\n#endif\n"));
}
