//! An operator of your own. From the repository's root:
//!
//!     cargo run --example custom_operator

use regraft::rand::RngExt;
use regraft::{
    Algorithm, CustomOperator, Edit, End, PointId, Problem, Program, Result, Side, Stream,
};

/// Finds the target's text elsewhere, and copies the statement that comes before it there.
struct CopyContext;

impl CustomOperator for CopyContext {
    fn edits(&self, program: &Program, target: PointId, stream: &mut Stream) -> Vec<Edit> {
        let is_twin =
            |&point: &PointId| point != target && program.text(point) == program.text(target);
        let points = (1..program.points().len()).map(PointId::new);
        let twins: Vec<_> = points.filter(is_twin).collect();
        if twins.is_empty() {
            return Vec::new();
        }
        let twin = twins[stream.random_range(0..twins.len())];
        vec![Edit::Insert {
            target,
            ingredient: PointId::new(twin.index() - 1),
            side: Side::Before,
        }]
    }
}

fn main() -> Result<()> {
    // One method has lost the line with which the others begin.
    let problem = Problem::builder("faults/demo/fault-02.yaml")
        .operators([])
        .custom_operator(CopyContext)
        .open()?;
    let found = problem.search(Algorithm::Tabu, 0, 100)?;
    assert_eq!(found.end, End::Repaired);
    println!("Repaired in {} evaluations:", found.evaluations);
    print!("{}", problem.diff(&found.best.patch));
    Ok(())
}

#[test]
fn it_runs() -> Result<()> {
    std::env::set_current_dir("../..")?;
    main()
}
