//! Real faults from a small history, as commits and as releases.

use serde_json::{Value, json};

use crate::lab::{Lab, assert_contains, snapshot, texts};

const FIRST: &str = r#"LIMIT = 3


def clamp(value, top):
    return top if value > top + 1 else value


def mean(values):
    return sum(values) / len(values)


def label(count):
    plural = "a name for more than one thing, which is far too long to be quoted in any fault"
    singular = "a name for one single thing, which is also far too long to be quoted in any fault"
    return singular if count < 2 else plural


def check(count):
    if count < 0:
        raise ValueError("bad")


def sign(number):
    return 1


def half(number):
    return number // 2


def unit():
    return 0


def area(width, height):
    return width * height


def roll():
    return 7


def most():
    return LIMIT


def pad(text):
    return text + " "
"#;

const TESTS: &str = "\
import os, time, unittest
from units import *
class Test(unittest.TestCase):
    def test_area(self): self.assertEqual(area(2, 3), 6)
";

/// Each commit replaces some source, and may add an assertion as a test of its own.
const COMMITS: [(&str, &str, &str); 14] = [
    ("top + 1", "top", "Equal(clamp(4, 3), 3)"),
    (
        "    return sum(",
        "    # Nothing has no mean.\n    if not values:\n        return 0\n    return sum(",
        "Equal(mean([]), 0)",
    ),
    (
        "    plural = \"a name for more than one thing, which is far too long to be quoted in any fault\"\n    \
         singular = \"a name for one single thing, which is also far too long to be quoted in any fault\"\n    \
         return singular if count < 2 else plural",
        "    return \"thing\" if count == 1 else \"things\"",
        "Equal(label(0), 'things')",
    ),
    (
        "\"bad\"",
        "\"below 0\"",
        "RaisesRegex(ValueError, 'below', check, -1)",
    ),
    ("return 1\n", "return 1 if number > 0 else -1\n", ""),
    ("// 2", "/ 2", "Equal(half(3), 1.5)"),
    (
        "unit():\n    return 0",
        "unit():\n    return 1",
        "Equal(unit(), 1)",
    ),
    // A baseline repeats only quicker tests, so it does not see that this one is flaky.
    (
        "return 7",
        "return 6",
        "True(roll() == 6 and not time.sleep(0.2) and os.environ.get('PYTHONHASHSEED') != '3')",
    ),
    ("return LIMIT", "return 4", "Equal(most(), 4)"),
    (
        "pad(text):\n    return text + \" \"",
        "pad(text, fill=\" \"):\n    return text + fill",
        "Equal(pad('a', '.'), 'a.')",
    ),
    // The second release begins here.
    ("number / 2", "number * 0.5", ""),
    ("width * height", "width * height * unit()", ""),
    ("LIMIT = 3\n\n\n", "", ""),
    ("(value, top):", "(value,  top):", ""),
];
const FIRST_RELEASE: usize = 10;
const SUBJECT: &str = "targets: [units.py]\ntests: {runner: unittest, args: [test_units]}\n";

/// The files after so many commits. The module has another name at first.
fn write_version(lab: &Lab, folder: &str, commits: usize) {
    let (mut source, mut tests) = (FIRST.to_owned(), TESTS.to_owned());
    for (number, (old, new, assertion)) in COMMITS[..commits].iter().enumerate() {
        assert_eq!(source.matches(old).count(), 1, "{old}");
        source = source.replace(old, new);
        if !assertion.is_empty() {
            tests += &format!("    def test_{number}(self): self.assert{assertion}\n");
        }
    }
    let name = if commits <= FIRST_RELEASE {
        "measures"
    } else {
        "units"
    };
    let _ = fs_err::remove_file(lab.path(&format!("{folder}/measures.py")));
    lab.write(&format!("{folder}/{name}.py"), &source);
    lab.write(
        &format!("{folder}/test_units.py"),
        &tests.replace("units", name),
    );
}

fn shell(lab: &Lab, script: &str) -> String {
    let output = lab.program("sh").args(["-ec", script]).output();
    texts(output.unwrap(), 0).0.trim().to_owned()
}

/// The text of each fault, by the one test that it fails.
fn faults(lab: &Lab, mined: &Value) -> [String; 3] {
    assert_eq!(mined["found"], 3, "{mined}");
    [0, 1, 2].map(|test| {
        let failing = json!([format!("test_units.Test.test_{test}")]);
        let mut all = mined["faults"].as_array().unwrap().iter();
        let fault = all.find(|it| it["failing"] == failing).unwrap();
        lab.read(fault["path"].as_str().unwrap())
    })
}

fn path_of(fault: &str) -> String {
    format!("{}.yaml", fault.split('"').nth(1).unwrap())
}

#[test]
fn the_fixes_of_a_repository_become_faults_that_run() {
    let lab = Lab::empty();
    lab.write(
        "its/project/notes.txt",
        "The subject is a folder of the repository.",
    );
    lab.write(
        "subject.yaml",
        &format!("source: {{path: its/project}}\n{SUBJECT}"),
    );
    write_version(&lab, "its/project", 0);
    lab.write(
        "bare.yaml",
        &lab.read("subject.yaml").replace("units.py", "measures.py"),
    );
    lab.assert_refused("mine bare.yaml --out bugs", "has no git history");
    for commits in 0..=COMMITS.len() {
        write_version(&lab, "its/project", commits);
        let commit =
            "git -c user.name=a -c user.email=a@example.org -c commit.gpgsign=false commit";
        shell(
            &lab,
            &format!("cd its; git init -q; git add -A; {commit} -qm work"),
        );
    }

    let first = lab.json("mine subject.yaml --count 1 --out bugs --json");
    lab.write(
        "bugs/matrix.yaml",
        &lab.read("bugs/matrix.yaml").replace("seeds: 5", "seeds: 1"),
    );
    let mined = lab.json("mine subject.yaml --out bugs --json");
    assert_eq!(first["faults"], json!([mined["faults"][0]]));
    let dropped = json!({
        "declares": 2, "rewords": 1, "overwritten": 1, "untested": 4,
        "flaky": 1, "missing_name": 1, "fails_older_test": 1,
    });
    assert_eq!(mined["dropped"], dropped);
    assert_eq!(lab.read("bugs/mining/dropped.jsonl").lines().count(), 11);
    let [clamp, mean, label] = faults(&lab, &mined);
    assert_contains(&clamp, r#"line: 2, find: "else", replace: "+ 1 else"}"#);
    assert_contains(&mean, "line: 6, to: 8, delete: true}");
    assert_contains(&label, r#"{from: {git: "../its", rev: "#);
    assert_contains(&label, r#"file: "project/measures.py", line: 16, to: 18}"#);
    assert!(!label.contains("too long"));

    // A stored verdict is believed, so nothing is run twice.
    let written = snapshot(&lab.path("bugs"));
    assert_eq!(lab.json("mine bugs/subject.yaml --out bugs --json"), mined);
    assert_eq!(snapshot(&lab.path("bugs")), written);
    shell(
        &lab,
        r#"for it in bugs/mining/verdicts/*; do echo '{"Err":"flaky"}' > $it; done"#,
    );
    assert_contains(
        &lab.exits("mine subject.yaml --out bugs", 1).1,
        "5 failing a test that is flaky",
    );

    let matrix = lab
        .read("bugs/matrix.yaml")
        .replace("budget: 500", "budget: 5");
    assert_contains(&matrix, "seeds: 1");
    lab.write(
        "bugs/matrix.yaml",
        &matrix.replace("line, statement, expression", "line"),
    );
    lab.printed("run bugs/matrix.yaml --out results");
    assert_eq!(lab.trials("results").len(), 3);

    let source = "source: {git: its, rev: HEAD}\npythonpath: [project]\n";
    let subject = SUBJECT.replace("[units.py]", "[project/units.py]");
    lab.write("git.yaml", &format!("{source}{subject}"));
    let again = lab.json("mine git.yaml --out cloned --json --count 1 --max-lines 2");
    assert_eq!(
        (&again["found"], &again["dropped"]["too_large"]),
        (&json!(1), &json!(1))
    );
    let head = shell(&lab, "git -C its rev-parse HEAD");
    assert_contains(
        &lab.read("cloned/subject.yaml"),
        &format!(r#"{{git: "../its", rev: "{head}"}}"#),
    );
    lab.assert_refused("mine git.yaml --out bugs", "describes another subject");
    lab.write("theirs/matrix.yaml", "");
    lab.assert_refused("mine git.yaml --out theirs", "already holds matrix.yaml");

    lab.write(
        "its/project/units.py",
        &format!("import os\n{}", lab.read("its/project/units.py")),
    );
    lab.assert_refused("mine subject.yaml --out bugs", "the targets have changed");
    lab.assert_refused(
        &format!("localise {}", path_of(&mean)),
        "has changed since this fault was mined",
    );
}

/// pip asks it for the metadata of the subject's own release.
const BACKEND: &str = "\
import os, shutil
def prepare_metadata_for_build_wheel(folder, config_settings=None):
    os.mkdir(folder + '/units.dist-info')
    shutil.copy('PKG-INFO', folder + '/units.dist-info/METADATA')
    return 'units.dist-info'
";

#[test]
fn the_releases_of_a_package_are_split_into_changes_and_never_built() {
    let lab = Lab::empty();
    let versions = [
        ("0.9", 0),
        ("0.10rc1", 1),
        ("0.10", FIRST_RELEASE),
        ("1.0", COMMITS.len()),
        ("2.0", 0),
    ];
    for (version, commits) in versions {
        let folder = format!("units-{version}");
        write_version(&lab, &folder, commits);
        let about = format!("Metadata-Version: 2.1\nName: units\nVersion: {version}\n");
        lab.write(&format!("{folder}/PKG-INFO"), &about);
        let build =
            "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']\n";
        lab.write(&format!("{folder}/pyproject.toml"), build);
        let backend = if version == "1.0" {
            BACKEND
        } else {
            "raise SystemExit(1)"
        };
        lab.write(&format!("{folder}/backend.py"), backend);
        shell(
            &lab,
            &format!("mkdir -p ../index; tar czf ../index/{folder}.tar.gz {folder}"),
        );
    }
    let sha256 = |version: &str| {
        let hash =
            "import hashlib, sys; print(hashlib.sha256(sys.stdin.buffer.read()).hexdigest())";
        shell(
            &lab,
            &format!("python3 -c '{hash}' < ../index/units-{version}.tar.gz"),
        )
    };
    let source = format!("source: {{pypi: units==1.0, sha256: {}}}\n", sha256("1.0"));
    lab.write("subject.yaml", &format!("{source}{SUBJECT}"));
    let offline = |args: &str, code| {
        let mut command = lab.command(args);
        command
            .env("PIP_NO_INDEX", "1")
            .env("PIP_FIND_LINKS", lab.tmp().with_file_name("index"));
        texts(command.output().unwrap(), code)
    };
    let mine = |options: &str| {
        let (printed, _) = offline(&format!("mine subject.yaml --out bugs --json{options}"), 0);
        serde_json::from_str::<Value>(&printed).unwrap()
    };

    let mined = mine("");
    assert_eq!(mined["releases"], 2);
    let dropped = json!({
        "declares": 1, "rewords": 1, "overwritten": 1, "untested": 3,
        "flaky": 1, "missing_name": 2, "fails_older_test": 1,
    });
    assert_eq!(mined["dropped"], dropped);
    let [_, _, label] = faults(&lab, &mined);
    assert_contains(&label, "fixed_in: \"0.10\"");
    let from = format!(
        r#"{{pypi: "units==0.9", sha256: {}}}, file: "measures.py""#,
        sha256("0.9")
    );
    assert_contains(&label, &from);
    let capped = mine(" --per-release 2");
    assert_eq!(
        capped["faults"],
        json!(mined["faults"].as_array().unwrap()[..2])
    );

    // Another user has only the fault.
    shell(
        &lab,
        "rm -r ../cache/regraft/releases; cd ../cache/regraft/sources
        rm -r $(grep -l 'Version: 0' */tree/PKG-INFO | cut -d/ -f1)",
    );
    let (ranking, _) = offline(&format!("localise {}", path_of(&label)), 0);
    assert_contains(&ranking, "return singular if count < 2 else plural");
    for (old, new, cause) in [
        ("to: 15", "to: 999", "wrong.yaml:5: there is no line 999"),
        ("measures.py", "absent.py", "has no file absent.py"),
        ("measures.py", "../measures.py", "a path inside the source"),
        (&sha256("0.9"), &sha256("2.0"), "has the SHA-256"),
    ] {
        lab.write("bugs/wrong.yaml", &label.replace(old, new));
        assert_contains(&offline("localise bugs/wrong.yaml", 2).1, cause);
    }
}
