//! Builds, test commands and their results.

use std::sync::Arc;
use std::time::{Duration, SystemTime};

use regraft_core::outcome::Ending;
use regraft_core::patch::Variant;
use regraft_engine::{Engine, Levers, Meters, Suite, measure};
use regraft_subject::results::{Junit, Pattern, Pyggi, ResultParser, Results, TestRun};

use crate::support::{Engines, FIX, MISS, Sample, quick, words};

const TAP: &str = r"^(?<status>ok|not ok|skip) (?<test>\w+)$";

/// `check.sh` reads the variables that the target `m.sh` sets.
fn shell(target: &str, check: &str, parser: impl ResultParser + 'static) -> Sample {
    let sample = Sample::of(&[]).with("m.sh", target);
    let sample = sample.with("check.sh", format!(". ./m.sh\n{check}"));
    let mut sample = sample.targets(&["m.sh"]).command(&["sh", "check.sh"]);
    sample.project.results = Some(Arc::new(parser));
    sample
}

/// One test for each of `a`, `b` and `c`, which passes if that is 1.
fn tap(target: &str, after_failure: &str) -> Sample {
    let check = format!(
        "t() {{ if [ $2 = 1 ]; then echo ok $1; else echo not ok $1; {after_failure}; fi; }}\n\
         t a $a; t b $b; $between; t c $c"
    );
    shell(target, &check, Pattern::new(TAP).unwrap())
}

fn fitness(engines: &Engines, edits: &[(&str, &str)]) -> f64 {
    engines.judge(edits).1.fitness()
}

#[test]
fn named_tests_are_judged_one_by_one() {
    let engines = tap("a=1 b=0 c=0", ":").open();
    assert_eq!(engines.baseline.failing(), ["b", "c"]);
    assert_eq!(fitness(&engines, &[("b=0", "b=1")]), 1.0);
    assert_eq!(fitness(&engines, &[("a=1", "a=0")]), 3.0);
    assert_eq!(fitness(&engines, &[("b=0 c=0", "b=1 c=1")]), 0.0);
    let vanishing = ("b=0", "b=1 between=exit");
    assert_eq!(fitness(&engines, &[vanishing]), 1.0);
    let late_error = ("b=0 c=0", "b=1 c=1; trap 'exit 3' EXIT");
    assert_eq!(fitness(&engines, &[late_error]), 1.0);
    engines.reject_as(Ending::NoResult, &[("a=1", "exit 0;")]);
    engines.reject_as(Ending::Crash, &[("a=1", "kill -SEGV $$;")]);
}

#[test]
fn a_test_that_the_baseline_never_reached_must_pass_too() {
    let engines = tap("a=1 b=0 c=0", "exit 1").open();
    assert_eq!(engines.baseline.failing(), ["b"]);
    engines.reject(&[("b=0", "b=1")]);
    engines.accept(&[("b=0 c=0", "b=1 c=1")]);
}

#[test]
fn a_skipped_test_must_not_come_to_fail() {
    let engines = tap("a=1 b=0 c=1 between='echo skip d'", ":").open();
    engines.accept(&[("b=0", "b=1")]);
    engines.reject(&[("b=0", "b=1"), ("skip", "not ok")]);
}

#[test]
fn a_program_that_dies_before_any_result_can_be_repaired() {
    let engines = tap("kill -SEGV $$; a=1 b=1 c=1", ":").open();
    assert_eq!(engines.baseline.failing(), ["command"]);
    engines.reject(&[("kill -SEGV $$; a=1", "a=0")]);
    engines.accept(&[("kill -SEGV $$;", "")]);
}

#[test]
fn untrustworthy_named_tests_are_left_out() {
    let unfaulted = tap("a=1 b=0 c=$((PYTHONHASHSEED % 2))", ":");
    let limits = unfaulted.limits;
    let reference = measure::reference(&unfaulted.bench(2, Levers::PLAIN), &limits).unwrap();
    let sample = unfaulted.replacing("m.sh", ("a=1", "exit 1;"));
    let baseline = measure::baseline(&sample.bench(2, Levers::PLAIN), Some(&reference), &limits);
    let baseline = baseline.unwrap();
    assert_eq!(Vec::from_iter(baseline.excluded().keys()), ["b", "c"]);
    let suite = Suite::whole(&baseline, &limits);
    let engines = Engines::new(sample, baseline, &suite);
    assert_eq!(fitness(&engines, &[("exit 1;", "a=1")]), 0.0);
}

#[test]
fn a_count_of_failures_is_the_fitness() {
    let line = "echo \"[PYGGI_RESULT] {runtime: 7,failed: $n}\"";
    let engines = shell("n=2", line, Pyggi).open();
    assert_eq!(engines.bound(), 2);
    for count in [0, 1, 2, 5] {
        assert_eq!(
            fitness(&engines, &[("2", &count.to_string())]),
            f64::from(count)
        );
    }
    engines.reject_as(Ending::NoResult, &[("n=2", "exit 0")]);
    let outcome = engines.plain.run(&Variant::default()).unwrap();
    assert_eq!(outcome.values["runtime"], 7.0);

    for (target, why) in [
        ("n=$((PYTHONHASHSEED % 2))", "the test command is flaky"),
        (
            "echo oops; exit 4",
            "oops\n  it exits with 4, and it prints no line",
        ),
    ] {
        let error = shell(target, line, Pyggi)
            .baseline()
            .unwrap_err()
            .to_string();
        assert!(error.contains(why), "{error}");
    }
}

#[test]
fn only_a_report_that_this_candidate_wrote_is_read() {
    let report = |inside| format!("<testsuite><testcase name='a'>{inside}</testcase></testsuite>");
    let check = format!("echo \"{}\" > r.xml; $last", report("$result"));
    let sample = shell("result='<failure/>'", &check, Junit::new("r.xml").unwrap());
    let engines = sample.with("r.xml", report("")).open();
    let whole = "result='<failure/>'";
    for hostile in [
        "exit 0",
        "last='dd if=/dev/null of=r.xml bs=1 seek=33'",
        "rm r.xml; mkfifo r.xml; exit 0",
    ] {
        engines.accept(&[("<failure/>", &" ".repeat(hostile.len()))]);
        engines.reject_as(Ending::NoResult, &[(whole, hostile)]);
    }
}

#[test]
fn no_product_or_time_stamp_of_one_build_reaches_the_next() {
    // The product keeps its size and time, and the one in the project is dated in the future.
    let makefile = "out.sh: m.sh\n\tsh -n m.sh\n\ttest ! -e mark\n\ttouch -r out.sh mark\n\
                    \tcp m.sh out.sh\n\ttouch -r mark out.sh\n\techo not ok build\n";
    let mut sample = tap("a=1 b=0 c=1", ":").replacing("check.sh", ("m.sh", "out.sh"));
    sample = sample
        .with("Makefile", makefile)
        .with("out.sh", "a=1 b=1 c=1");
    let product = std::fs::File::open(sample.path("out.sh")).unwrap();
    let future = SystemTime::now() + Duration::from_secs(3600);
    product.set_modified(future).unwrap();
    sample.project.build = words(&["make"]);
    let engines = sample.open();
    assert_eq!(engines.baseline.failing(), ["b"]);
    engines.accept(&[("b=0", "b=1")]);
    engines.reject_as(Ending::SyntaxError, &[("b=0", "b=(")]);
    engines.reject_as(Ending::Completed, &[("b=0", "b=2")]);
}

#[test]
fn a_file_that_keeps_its_size_and_time_is_restored() {
    let check = "echo $(cat state) a; touch -r state mark; echo $next > state; touch -r mark state";
    let sample = shell(
        "next=no",
        check,
        Pattern::new(r"(?<status>\w+) (?<test>a)").unwrap(),
    );
    let sample = sample.appending("check.sh", "; echo $next a");
    let engines = sample.with("state", "no\n").open();
    for edit in ["ok", "ok "] {
        assert_eq!(fitness(&engines, &[("no", edit)]), 1.0);
    }
}

#[test]
fn pytest_and_unittest_can_follow_a_build() {
    let mut sample = Sample::of(&["basic"])
        .moving("m.py", "m.in")
        .targets(&["m.in"]);
    sample.project.build = words(&["sh", "-c", "! grep -q forbidden m.in && cp -p m.in m.py"]);
    let engines = sample.open();
    engines.accept(&[FIX]);
    engines.reject_as(Ending::SyntaxError, &[(FIX.0, "number * 2 # forbidden")]);
    engines.reject(&[MISS]);
}

#[test]
fn printed_values_are_seen_through_any_capture() {
    let tests = "import sys\nprint('loaded: 1')\ndef test_a(): print('cost: 2')\n\
                 def test_b(): print('cost: 3'); print('size=4', file=sys.stderr)\n";
    let sample = || Sample::of(&["basic"]).appending("test_m.py", tests);
    for sample in [sample(), sample().pytest(&[]), sample().pytest(&["-s"])] {
        let outcome = sample.open().plain.run(&Variant::default()).unwrap();
        let values = ["loaded", "cost", "size"].map(|name| outcome.values.get(name).copied());
        assert_eq!(values, [1.0, 3.0, 4.0].map(Some), "{outcome:?}");
    }
}

#[derive(Debug)]
struct Unmeasurable;

impl ResultParser for Unmeasurable {
    fn parse(&self, _: &TestRun) -> Result<Results, String> {
        let results = Results::counted(1).with_value("cost", 2.0);
        Ok(results.with_value("ratio", f64::NAN))
    }
}

#[test]
fn a_value_that_is_not_finite_is_dropped_under_any_runner() {
    let mut by_agent = Sample::of(&["basic"]);
    by_agent.project.results = Some(Arc::new(Unmeasurable));
    for sample in [by_agent, shell("a=1", "echo $a", Unmeasurable)] {
        let outcome = sample.open().plain.run(&Variant::default()).unwrap();
        assert_eq!(Vec::from_iter(outcome.values.keys()), ["cost"]);
    }
}

#[test]
fn peak_memory_is_the_commands_own() {
    const MIB: u64 = 1 << 20;
    let ballast = std::hint::black_box(vec![1_u8; 64 << 20]);
    let check = "dd if=/dev/zero of=/dev/null count=1 bs=$size; echo ok a";
    let sample = shell("size=1", check, Pattern::new(TAP).unwrap());
    let bench = sample.bench(1, Levers::PLAIN);
    let baseline = measure::baseline(&bench, None, &sample.limits).unwrap();
    let engine = Engine::new(&bench, &baseline, &Suite::whole(&baseline, &sample.limits)).unwrap();
    let meters = Meters::new(&engine);
    let peak = |size: u64| {
        let variant = Variant::new(bench.targets(), [(0, format!("size={size}").into())]);
        let outcomes = meters.weigh_each([&variant]).unwrap();
        outcomes[0].peak_memory.unwrap() / MIB
    };
    assert!((32..48).contains(&peak(32 * MIB)));
    assert!(peak(1) < 16);
    drop(ballast);
}

#[test]
fn a_command_that_hangs_keeps_the_time_that_it_needs_to_start() {
    let slow_start = (". ./", "sleep 0.2; . ./");
    let mut sample = tap("sleep 60; a=1 b=1 c=1", ":").replacing("check.sh", slow_start);
    sample.limits.test_timeout_floor = 0.01;
    let baseline = quick(&sample.bench(2, Levers::PLAIN), 1.0).unwrap();
    let suite = Suite::whole(&baseline, &sample.limits);
    Engines::new(sample, baseline, &suite).accept(&[("sleep 60;", "")]);
}
