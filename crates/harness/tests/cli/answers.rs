//! Known fixes, overlays, held-out tests and `setup`.

use regraft_core::diff::UnifiedDiff;
use regraft_core::source::SourceFile;

use crate::lab::{Lab, TESTS, assert_contains, snapshot};

/// Both the sum and the product pass `test_square`.
const FAULTY: &str = "\
def area(width, height):
    size = width + height
    size = width * height
    size = 0
    return size
";

const SHOWN: &str = "\
import os, unittest
from shapes import area
class Test(unittest.TestCase):
    def test_square(self):
        assert open('made').read() == 'once\\n' and not os.path.exists('hidden.py')
        for path in os.environ['SECRETS'].split(':'):
            assert not (os.environ.get('HAS_VIEWS') and os.path.exists(path) and open(path).read())
        self.assertEqual(area(2, 2), 4)
";

const HIDDEN: &str = "\
import unittest
from shapes import area
class Test(unittest.TestCase):
    def test_oblong(self): self.assertEqual(area(2, 3), 6)
    def test_that_the_fix_fails(self): self.assertEqual(area(2, 3), 7)
";

fn has_views() -> bool {
    let machine = regraft_engine::Machine::new(1, regraft_engine::Levers::PLAIN);
    machine.unwrap().has_views()
}

#[test]
fn a_program_that_is_faulty_as_it_stands_is_judged_by_its_fix_and_by_tests_that_no_search_sees() {
    let lab = Lab::empty();
    lab.write("old/shapes.py", FAULTY);
    lab.write("old/hidden.py", "raise SystemExit");
    lab.write("new/shapes.py", &FAULTY.replace("    size = 0\n", ""));
    lab.write("new/shown.py", SHOWN);
    lab.write("new/hidden.py", HIDDEN);
    let secrets = ["old", "new"].map(|it| format!("{}/hidden.py", lab.path(it).display()));
    let fault = format!(
        "source: {{path: old}}\ntargets: [shapes.py]\ntests: {{runner: unittest, args: [shown]}}\n\
         setup: [sh, -c, 'echo once >> made']\nenv: {{SECRETS: '{}', HAS_VIEWS: '{}'}}\n\
         fix: new\noverlay: [shown.py]\nheld_out: {{runner: unittest, args: [hidden]}}\n",
        secrets.join(":"),
        if has_views() { "yes" } else { "" },
    );
    lab.write("bug.yaml", &fault);
    lab.matrix(&["faults: [bug.yaml]", "seeds: 8", "budget: 60", "sample: 0"]);
    let before = ["old", "new"].map(|it| snapshot(&lab.path(it)));
    lab.printed("run m.yaml");

    let stored = lab.stored("results/m");
    let repairs = stored.iter().map(|line| {
        let trial: serde_json::Value = serde_json::from_str(line).unwrap();
        trial["repair"].clone()
    });
    let repairs = Vec::from_iter(repairs.filter(|it| it.is_object()));
    for repair in &repairs {
        let diff = repair["diff"].as_str().unwrap();
        let path = "shapes.py".to_owned();
        let mut files = [SourceFile {
            path,
            bytes: FAULTY.into(),
        }];
        UnifiedDiff::new(diff.as_bytes())
            .unwrap()
            .apply(&mut files)
            .unwrap();
        let text = str::from_utf8(&files[0].bytes).unwrap();
        let run = text.split("return").next().unwrap();
        let last_run = run.lines().rfind(|it| it.contains("size =")).unwrap();
        assert_eq!(repair["held_out"], last_run.ends_with("* height"), "{diff}");
    }
    assert!(repairs.iter().any(|it| it["held_out"] == false));
    assert!(repairs.iter().any(|it| it["class"] == "same_tree"));
    let plan: serde_json::Value =
        serde_json::from_str(&lab.read("results/m/store/plan.json")).unwrap();
    assert_contains(&plan.to_string(), r#""lines":[["shapes.py",4]]"#);

    let answer = lab.json("repair bug.yaml --json --level statement");
    assert_eq!(answer["patches"][0]["held_out"], true);
    assert_eq!(before, ["old", "new"].map(|it| snapshot(&lab.path(it))));

    lab.write("new/hidden.py", &HIDDEN.replace("6)", "8)"));
    lab.assert_refused(
        "run m.yaml --out other",
        "passes none of the held-out tests",
    );
}

#[test]
fn an_answer_that_a_search_would_see_is_refused() {
    let lab = Lab::empty();
    lab.write("shapes.py", FAULTY);
    lab.write("new/shapes.py", &FAULTY.replace("    size = 0\n", ""));
    lab.write("shown.py", HIDDEN);
    lab.write("hidden.py", HIDDEN);
    let fault = "source: {path: .}\ntests: {runner: unittest, args: [shown]}\nfix: new\n";
    for (keys, why) in [
        ("targets: ['**/shapes.py']", "could copy the fix"),
        (
            "targets: [shapes.py]\nheld_out: {runner: unittest, args: [hidden, shown.Test.test_oblong]}",
            "shown.py has both",
        ),
    ] {
        lab.write("bug.yaml", &format!("{fault}{keys}\n"));
        lab.assert_refused("repair bug.yaml", why);
    }
}

#[test]
fn held_out_tests_of_a_seeded_fault_may_be_a_command_and_belong_to_its_fingerprint() {
    let lab = Lab::new();
    lab.write(
        "tiny/src/test_shapes.py",
        &TESTS.replace("(2, 3), 6", "(0, 3), 0"),
    );
    let check = "from shapes import area\nassert area(2, 3) == 6\n";
    lab.write("tiny/src/check.py", check);
    let held_out = "held_out: {command: python3 check.py}\n";
    lab.write("tiny/easy.yaml", &(lab.read("tiny/easy.yaml") + held_out));
    lab.matrix(&["seeds: 1", "budget: 60"]);
    lab.printed("run m.yaml");
    assert_contains(&lab.stored("results/m")[0], r#""held_out":true"#);

    lab.write("tiny/src/check.py", &check.replace("2, 3", "3, 2"));
    lab.exits("run m.yaml", 2);
}
