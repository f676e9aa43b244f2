//! The engines agree on the edits of a random library. `REGRAFT_TEST_SEED` chooses another.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regraft_core::patch::{Edit, Patch, Side};
use regraft_core::source::{Level, PointId, PointOptions, Program};
use regraft_engine::{Decider, Levers, Machine};
use regraft_rewrite::Rewrites;
use regraft_smith::{Rules, Smith};

use crate::support::Sample;

const MODULE: &str = "part_0.py";
const FAULT: &str = "    return 'the fault'";
const EDITS_A_LEVEL: usize = 10;

/// A library whose last function returns too early.
fn faulty_library(seed: u64) -> Sample {
    let mut sample = Sample::of(&[])
        .targets(&[MODULE])
        .unittest(&["test_part_0"]);
    sample.limits.test_timeout_floor = 2.0;
    let mut rules = Rules::default();
    rules.statements = 30;
    let machine = Machine::new(1, Levers::PLAIN).unwrap();
    let smith = Smith::new(machine.sandbox(), sample.project.python.clone(), rules);
    for file in smith.subject(seed).unwrap().files {
        sample = sample.with(file.path.trim_start_matches("src/"), file.bytes);
    }
    let mut text = sample.read(MODULE);
    let last_return = text.rfind("\n    return ").expect("it has a function");
    text.insert_str(last_return, &format!("\n{FAULT}"));
    sample.with(MODULE, text)
}

fn random_edit(rng: &mut ChaCha8Rng, rewrites: &Rewrites) -> Option<Edit> {
    let program = rewrites.program();
    let [target, ingredient] =
        [(); 2].map(|()| PointId::new(rng.random_range(0..program.points().len())));
    if program.level() == Level::Expression {
        return rewrites.candidates(target).choose(rng).map(|it| it.edit());
    }
    let side = *[Side::Before, Side::After].choose(rng)?;
    let edits = [
        Edit::Delete { target },
        Edit::Replace { target, ingredient },
        Edit::Insert {
            target,
            ingredient,
            side,
        },
    ];
    edits.choose(rng).cloned()
}

#[test]
fn no_verdict_on_a_random_library_is_contradicted() {
    let seed = std::env::var("REGRAFT_TEST_SEED").map_or(0, |it| it.parse().unwrap());
    let (engines, mut rng) = (faulty_library(seed).open(), ChaCha8Rng::seed_from_u64(seed));
    engines.accept(&[(FAULT, "")]);
    for level in [Level::Line, Level::Statement, Level::Expression] {
        let program = Program::new(engines.targets.clone(), level, PointOptions::default());
        let rewrites = Rewrites::new(program.unwrap().into());
        let edits = std::iter::repeat_with(|| random_edit(&mut rng, &rewrites)).flatten();
        let patches = Vec::from_iter(edits.take(EDITS_A_LEVEL).map(|it| Patch::from_iter([it])));
        let fast = engines.judge_alike(&patches, rewrites.program());
        assert!(fast.iter().any(|it| it.decider() != Decider::Plain));
    }
}
