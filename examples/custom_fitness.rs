//! A fitness of your own, which finds code that the tests do not need. From the repository's root:
//!
//!     cargo run --example custom_fitness

use regraft::{Algorithm, Basis, Candidate, Fitness, Operator, Problem, Result};

/// The lines that do something.
struct LinesOfCode;

impl Fitness for LinesOfCode {
    fn name(&self) -> String {
        "lines".into()
    }

    fn basis(&self) -> Basis {
        Basis::Text
    }

    fn measure(&self, candidate: &Candidate) -> Result<Option<f64>> {
        let originals = candidate.program.files().iter();
        let mut files: Vec<_> = originals.map(|file| &file.bytes).collect();
        for (file, bytes) in candidate.variant.changed() {
            files[*file] = bytes;
        }
        let lines = files.iter().flat_map(|it| it.split(|&byte| byte == b'\n'));
        let code =
            lines.filter(|line| !matches!(line.trim_ascii(), [] | b"pass" | [b'"' | b'#', ..]));
        Ok(Some(code.count() as f64))
    }
}

fn main() -> Result<()> {
    let problem = Problem::builder("faults/demo/subject.yaml")
        .fitness(LinesOfCode)
        .operators([Operator::Delete])
        .open()?;
    let found = problem.search(Algorithm::FirstImprovement, 0, 80)?;
    let assessed = problem.assess(&found.best.patch)?;
    assert!(assessed.is_gain);
    let lines = assessed.changes[0];
    println!("From {} lines to {}:", lines.before, lines.after);
    print!("{}", problem.diff(&assessed.patch));
    Ok(())
}

#[test]
fn it_runs() -> Result<()> {
    std::env::set_current_dir("../..")?;
    main()
}
