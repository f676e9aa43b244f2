//! A strategy of your own, as a row of a matrix. From the repository's root:
//!
//!     cargo run --example annealing -- run examples/annealing.yaml

use regraft::rand::RngExt;
use regraft::{
    Evaluator, Options, Parameter, Result, SearchResult, Strategy, Stream, Task, Values,
};

const TEMPERATURE: Parameter = Parameter {
    name: "temperature",
    help: "How much worse a patch annealing accepts at first, on average",
    default: "0.5",
    values: Values::Number(0.0..=100.0),
};

struct Annealing;

regraft::register!(&Annealing as &dyn Strategy);

impl Strategy for Annealing {
    fn name(&self) -> &'static str {
        "annealing"
    }

    fn parameters(&self) -> &'static [Parameter] {
        &[TEMPERATURE]
    }

    fn search(
        &self,
        task: &Task,
        options: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult> {
        let (mut best, mut steps) = (evaluator.original(), Vec::new());
        let (mut current, mut temperature) = (best.clone(), options.get::<f64>(&TEMPERATURE));
        while !evaluator.is_over(&best) {
            let mut patch = current.patch.clone();
            if !patch.is_empty() && stream.random_bool(0.5) {
                patch.remove(stream.random_range(0..patch.len()));
            } else {
                patch.extend(task.space()?.draw(stream));
            }
            // An edit costs half as much as a failing test, or useless edits would pile up.
            let growth = (patch.len() as f64 - current.patch.len() as f64) / 2.0;
            // Drawn before the run, so that the engine can stop at the first failure too many.
            let slack = -temperature * (1.0 - stream.random::<f64>()).ln();
            let bound = (current.failing as f64 + slack - growth).ceil() as usize;
            let scores = evaluator.score_each([patch], bound.max(1))?;
            current = scores.into_iter().flatten().next().unwrap_or(current);
            if evaluator.prefers(&current, &best) {
                best = current.clone();
                steps.push(best.clone());
            }
            temperature *= 0.99;
        }
        Ok(SearchResult::new(evaluator.end(&best), steps))
    }
}

fn main() -> std::process::ExitCode {
    regraft::run_command(std::env::args_os().skip(1)).into()
}

#[test]
fn it_is_a_row_with_its_own_setting_and_the_manual_shows_it() {
    let out = tempfile::tempdir().unwrap();
    let args = [
        "run",
        "../../examples/annealing.yaml",
        "--out",
        out.path().to_str().unwrap(),
    ];
    assert_eq!(regraft::run_command(args.map(Into::into)), 0);
    let trials = std::fs::read_to_string(out.path().join("trials.csv")).unwrap();
    let rows = |name| Vec::from_iter(trials.lines().filter(move |it| it.contains(name)));
    assert_eq!([",annealing,", ",tabu,"].map(|it| rows(it).len()), [4, 2]);
    assert!(
        rows(",annealing,")
            .iter()
            .any(|it| it.contains(",repaired,"))
    );

    let matrix = out.path().join("boast.yaml");
    let fault = std::path::absolute("../../faults/demo/fault-01.yaml").unwrap();
    std::fs::write(
        &matrix,
        format!("{{faults: {fault:?}, levels: line, algorithms: boast, seeds: 1}}"),
    )
    .unwrap();
    let args = [
        "run".into(),
        matrix.into(),
        "--out".into(),
        out.path().join("boast").into(),
    ];
    assert_eq!(regraft::run_command(args), 2);

    let source = include_str!("annealing.rs");
    let code = &source[source.find("use regraft").unwrap()..source.find("\n#[test]").unwrap()];
    assert!(include_str!("../docs/reference/rust.md").contains(code));
}

/// Claims a repair that it has not made.
#[cfg(test)]
struct Boast;

#[cfg(test)]
regraft::register!(&Boast as &dyn Strategy);

#[cfg(test)]
impl Strategy for Boast {
    fn name(&self) -> &'static str {
        "boast"
    }

    fn search(
        &self,
        _: &Task,
        _: &Options,
        _: &mut Evaluator,
        _: &mut Stream,
    ) -> Result<SearchResult> {
        Ok(SearchResult::new(regraft::End::Repaired, Vec::new()))
    }
}
