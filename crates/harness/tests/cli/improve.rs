//! Improvement, by the command and by a matrix.

use serde_json::Value;

use crate::lab::{Lab, SHAPES, SUBJECT, TESTS, assert_contains, repository, snapshot};

/// Its tests sleep for 0.2 s, which is hundreds of times what else they take.
const SLEEPY: &str = "\
import time
def area(width, height):
    time.sleep(0.1)
    return width * height
";

/// Two statements that nothing needs, of 18 and 20 bytes.
const GREEDY: &str = "\
def area(width, height):
    one = bytes(2000000)
    other = bytes(1000000)
    return width * height
";

fn lab(source: &str) -> Lab {
    let lab = Lab::new();
    lab.write("tiny/src/shapes.py", source);
    lab
}

#[test]
fn a_slow_program_is_made_faster_and_only_apply_touches_it() {
    let lab = lab(SLEEPY);
    let before = snapshot(&lab.path("tiny"));
    let command =
        "improve tiny/subject.yaml --fitness time --operators delete --repeats 1 --rounds 6";
    let found = lab.json(&format!("{command} --json"));
    assert_eq!(found["patch"], "delete shapes.py#2");
    assert_contains(
        found["diff"].as_str().unwrap(),
        "\n-    time.sleep(0.1)\n     return",
    );
    let change = |name: &str| found["changes"][0][name].as_f64().unwrap();
    assert!(change("before") >= 0.19 && change("high") < 0.0, "{found}");
    assert!(change("low") <= change("difference") && change("difference") <= change("high"));
    assert_eq!(snapshot(&lab.path("tiny")), before);
    lab.assert_refused(&format!("{command} --apply"), "needs a project's folder");
}

#[test]
fn a_program_with_nothing_to_spare_has_no_gain() {
    let lab = Lab::empty();
    let mut command = lab.command("improve --fitness time --operators delete --repeats 1");
    let output = command
        .arg(repository().join("faults/lean/subject.yaml"))
        .output();
    let (printed, messages) = crate::lab::texts(output.unwrap(), 1);
    assert_eq!(printed, "");
    assert_contains(&messages, "No gain in 4 evaluations");
}

#[test]
fn a_pyggi_project_is_improved_by_the_value_in_its_result_line() {
    let lab = Lab::empty();
    lab.write(
        "p/PYGGI_CONFIG",
        r#"{"target_files": ["work.sh"], "test_command": "sh run.sh"}"#,
    );
    lab.write("p/work.sh", "answer=42 cost=1\ncost=$((cost + 6))\n");
    lab.write(
        "p/run.sh",
        ". ./work.sh\n[ x$answer = x42 ] && ok=true || ok=false\n\
         echo \"[PYGGI_RESULT] {runtime: $cost,pass_all: $ok}\"\n",
    );
    let (diff, messages) = lab.exits("improve p --fitness runtime --operators delete --apply", 0);
    assert_contains(&diff, "--- a/work.sh");
    assert_contains(&messages, "-85.7");
    let output = lab
        .program("sh")
        .arg("run.sh")
        .current_dir(lab.path("p"))
        .output();
    assert_contains(
        &crate::lab::texts(output.unwrap(), 0).0,
        "{runtime: 1,pass_all: true}",
    );
    lab.assert_refused("improve p --fitness tiem", "time, memory, size, runtime");
}

#[test]
fn nsga2_gives_a_front_a_plot_and_each_edits_contribution() {
    let lab = lab(GREEDY);
    let found = lab.json(
        "improve tiny/subject.yaml --fitness size --operators delete --plot front.svg --json",
    );
    let each = |list: &Value, pointer: &str| {
        let items = list.as_array().unwrap().iter();
        Vec::from_iter(items.map(|it| it.pointer(pointer).unwrap().as_f64().unwrap() as i32))
    };
    assert_eq!(each(&found["front"]["members"], "/values/0"), [78, 62, 48]);
    let mut savings = each(&found["ablation"], "/changes/0/difference");
    savings.sort_unstable();
    assert_eq!(savings, [-16, -14]);
    assert_contains(&lab.read("front.svg"), "size (bytes)");
}

#[test]
fn what_cannot_be_improved_is_refused() {
    let lab = lab(&SHAPES.replace('*', "+"));
    for (options, cause) in [
        ("size", "repair the program before"),
        ("tests", "regraft repair"),
        ("time --rounds 3", "`rounds` must be from 6"),
        ("time --plot front.gif", ".svg, .png or .pdf"),
        ("time --plot f.svg --algorithm tabu", "only nsga2"),
    ] {
        lab.assert_refused(
            &format!("improve tiny/subject.yaml --fitness {options}"),
            cause,
        );
    }
    lab.matrix(&["faults: [tiny/subject.yaml]", "fitness: size"]);
    lab.assert_refused("run m.yaml", "repair the program before");
}

#[test]
fn a_matrix_improves_alike_on_both_engines_and_reports_gains_and_fronts() {
    let lab = lab(GREEDY);
    for (name, text) in [("subject.yaml", SUBJECT), ("src/shapes.py", SHAPES)] {
        lab.write(&format!("lean/{name}"), text);
    }
    lab.write("lean/src/test_shapes.py", TESTS);
    lab.matrix(&[
        "faults: [tiny/subject.yaml, lean/subject.yaml]",
        "algorithms: [nsga2]",
        "fitness: size",
        "operators: delete",
        "seeds: 1",
        "budget: 20",
    ]);
    assert_contains(&lab.printed("run m.yaml"), "Change %");
    lab.printed("run m.yaml --engine plain --jobs 1 --out plain");
    assert_eq!(lab.trials("results/m"), lab.trials("plain"));
    assert_eq!(
        lab.columns("plain/trials.csv", "status,success,best_fitness"),
        ["improved,true,48", "exhausted,false,49"]
    );
    let fronts = lab.columns("plain/fronts.csv", "objective,value");
    assert_eq!(fronts[..4], ["size,78", "edits,0", "size,62", "edits,1"]);
    let ablation = lab.columns("plain/tables/ablation.csv", "failing_without,difference");
    assert!(ablation.len() == 2 && ablation.contains(&"0,-16".into()));
    assert_eq!(
        lab.columns("plain/summary.csv", "successes,mean_evaluations"),
        ["1,", "0,"]
    );
    let page = lab.read("plain/report.html");
    for part in ["size (bytes)", "a gain that passes", "Pareto front"] {
        assert_contains(&page, part);
    }
    assert_contains(&lab.printed("show plain 1"), "The best patch is a gain");
}
