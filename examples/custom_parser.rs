//! A result parser of your own, for a shell script whose tests speak the Test Anything Protocol.
//! From the repository's root:
//!
//!     cargo run --example custom_parser

use regraft::{
    Algorithm, End, Operator, Problem, Result, ResultParser, Results, TestRun, TestStatus,
};

/// Reads `ok - NAME` and `not ok - NAME`, and the plan, such as `1..4`, that ends a whole run.
#[derive(Debug)]
struct Tap;

impl ResultParser for Tap {
    fn parse(&self, run: &TestRun) -> Result<Results, String> {
        let text = run.text();
        let tests = text
            .lines()
            .filter_map(|line| match line.split_once(" - ")? {
                ("ok", name) => Some((name.to_owned(), TestStatus::Passed)),
                ("not ok", name) => Some((name.to_owned(), TestStatus::Failed)),
                _ => None,
            });
        let tests: Vec<_> = tests.collect();
        match text.lines().last() == Some(&format!("1..{}", tests.len())) {
            true => Ok(Results::named(tests)),
            false => Err("the plan is missing, so the run was cut short".into()),
        }
    }
}

fn main() -> Result<()> {
    let problem = Problem::builder("examples/tap/subject.yaml")
        .parser(Tap)
        .operators([Operator::Delete])
        .open()?;
    assert_eq!(problem.baseline().failing(), ["too high"]);
    let found = problem.search(Algorithm::Tabu, 0, 100)?;
    assert_eq!(found.end, End::Repaired);
    print!("{}", problem.diff(&found.best.patch));
    Ok(())
}

#[test]
fn it_runs() -> Result<()> {
    std::env::set_current_dir("../..")?;
    main()
}
