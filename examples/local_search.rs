//! A local search of your own. From the repository's root:
//!
//!     cargo run --example local_search

use regraft::{End, Neighbourhood, Patch, Problem, Result, Space, Stream};

/// Proposals that fail before the neighbourhood grows.
const PATIENCE: usize = 40;

/// Variable neighbourhood search: the longer it is stuck, the more edits it adds at once.
#[derive(Clone, Default)]
struct Widening {
    centre: Patch,
    failures: usize,
}

impl Neighbourhood for Widening {
    fn propose(&mut self, best: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch> {
        if self.centre != *best {
            (self.centre, self.failures) = (best.clone(), 0);
        }
        let mut patch = best.clone();
        for _ in 0..=self.failures / PATIENCE {
            patch.extend(space.draw(stream));
        }
        self.failures += 1;
        Some(patch)
    }
}

fn main() -> Result<()> {
    // Two stray lines, which break different tests.
    let problem = Problem::open("faults/demo/fault-06.yaml")?;
    let found = problem.local_search(Widening::default(), 0, 500)?;
    for step in &found.steps {
        println!("Evaluation {}: {} failing", step.evaluation, step.failing);
    }
    assert_eq!(found.end, End::Repaired);
    print!("{}", problem.diff(&problem.minimise(&found.best.patch)?));
    Ok(())
}

#[test]
fn it_runs() -> Result<()> {
    std::env::set_current_dir("../..")?;
    main()
}
