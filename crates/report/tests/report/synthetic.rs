//! Made-up experiments.

use std::collections::BTreeMap;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use regraft_report::record::*;

/// A line of the subject, as every diff quotes it.
pub(crate) const SOURCE: &str = "return secret_of_the_subject";

pub(crate) struct Matrix<'a> {
    pub(crate) faults: usize,
    pub(crate) levels: &'a [&'a str],
    pub(crate) algorithms: &'a [&'a str],
    pub(crate) axis: Option<(&'a str, &'a [&'a str])>,
    pub(crate) seeds: u64,
    /// The numbers of the faults that are too slow to search. They are stand-ins.
    pub(crate) timed_out: &'a [usize],
}

impl Default for Matrix<'_> {
    fn default() -> Self {
        Self {
            faults: 1,
            levels: &["line", "statement"],
            algorithms: &["tabu"],
            axis: None,
            seeds: 4,
            timed_out: &[],
        }
    }
}

impl Matrix<'_> {
    /// The experiment, with seeded random results.
    pub(crate) fn run(&self) -> Experiment {
        let mut rng = ChaCha8Rng::seed_from_u64(7);
        let mut plan = Plan {
            name: "synthetic".into(),
            axes: self.axis.iter().map(|(name, _)| name.to_string()).collect(),
            faults: Vec::new(),
            cells: Vec::new(),
            seeds: (0..self.seeds).collect(),
            published: Vec::new(),
            own_seeds: BTreeMap::new(),
            provenance: [("hardware".into(), "an abacus".into())].into(),
        };
        let mut trials = Vec::new();
        for number in 1..=self.faults {
            let timed_out = self.timed_out.contains(&number);
            let id = format!("demo/fault-{number:02}");
            for cell in self.cells(&id) {
                let difficulty = 10_f64.powf(rng.random_range(0.7..4.5));
                let compile_rate = if cell.key.level == "line" {
                    rng.random_range(0.3..0.6)
                } else {
                    0.98
                };
                trials.extend((0..self.seeds).map(|seed| match timed_out {
                    true => trial(&cell.key, seed, Status::BaselineTimeout, 0),
                    false => random_trial(&mut rng, &cell, seed, difficulty, compile_rate),
                }));
                plan.cells.push(cell);
            }
            plan.faults.push(Fault {
                id,
                label: (timed_out || number == 1).then(|| "stand-in".into()),
                interpreter: "CPython 3.6.15".into(),
                fingerprint: format!("{number:064x}"),
                excluded: [("test_clock".into(), "flaky".into())].into(),
                seeding: None,
                localisation: None,
                project: None,
                has_fix: None,
                has_held_out: false,
            });
        }
        Experiment { plan, trials }
    }

    fn cells(&self, fault: &str) -> Vec<Cell> {
        let axes: Vec<BTreeMap<String, String>> = match self.axis {
            Some((name, values)) => values
                .iter()
                .map(|&value| [(name.into(), value.into())].into())
                .collect(),
            None => vec![BTreeMap::new()],
        };
        let mut cells = Vec::new();
        for &level in self.levels {
            for &algorithm in self.algorithms {
                cells.extend(axes.iter().map(|axes| {
                    Cell {
                        key: CellKey {
                            fault: fault.into(),
                            level: level.into(),
                            algorithm: algorithm.into(),
                            axes: axes.clone(),
                        },
                        settings: axes
                            .clone()
                            .into_iter()
                            .chain([("timeout".into(), "20".into())])
                            .collect(),
                        budget: 2000,
                        total_points: if level == "line" { 3583 } else { 1707 },
                        suspicious_points: if level == "line" { 8 } else { 5 },
                        passing_tests: 6,
                        failing_tests: 1,
                        technique: Default::default(),
                        ignores_seed: false,
                        max_time: None,
                    }
                }));
            }
        }
        cells
    }
}

/// A trial with no sample, in which everything compiled.
pub(crate) fn trial(cell: &CellKey, seed: u64, status: Status, evaluations: u64) -> Trial {
    Trial {
        cell: cell.clone(),
        seed,
        status,
        evaluations,
        compiled: evaluations,
        best_fitness: (status != Status::BaselineTimeout)
            .then_some(f64::from(status != Status::Repaired)),
        patch: "delete demo.py:3".into(),
        diff: format!("-{SOURCE}\n"),
        wall_s: 1.5,
        history: Vec::new(),
        engine: "fast".into(),
        decided_by: BTreeMap::new(),
        overturned: 0,
        sample: Vec::new(),
        repair: (status == Status::Repaired).then(|| repair(0)),
        census: None,
        findings: Default::default(),
        cpu_s: None,
        note: String::new(),
        tokens: None,
        log: Vec::new(),
    }
}

pub(crate) fn repair(kind: usize) -> Repair {
    Repair {
        patch: format!("replace demo.py:3 with demo.py:{}", 10 + kind),
        diff: format!(
            "--- a/demo.py\n+++ b/demo.py\n@@ -2,2 +2,2 @@\n def f():\n-    {SOURCE}\n+    return {kind}\n"
        ),
        identity: format!("tree {kind}"),
        class: [
            RepairClass::SameTree,
            RepairClass::WholeSuite,
            RepairClass::SelectedTests,
        ][kind.min(2)],
        held_out: None,
    }
}

pub(crate) fn sampled(fate: Fate, seconds: f64) -> Sampled {
    let compiled = fate != Fate::SyntaxError;
    let decided_by = if compiled { "early_stop" } else { "syntax" }.into();
    Sampled {
        evaluation: 1,
        compiled,
        fate,
        seconds,
        decided_by,
        contradicted: false,
    }
}

fn random_trial(
    rng: &mut ChaCha8Rng,
    cell: &Cell,
    seed: u64,
    difficulty: f64,
    compile_rate: f64,
) -> Trial {
    let needed = (-difficulty * rng.random::<f64>().ln()) as u64 + 1;
    let status = if needed <= cell.budget {
        Status::Repaired
    } else {
        Status::Budget
    };
    let mut trial = trial(&cell.key, seed, status, needed.min(cell.budget));
    trial.compiled = (trial.evaluations as f64 * compile_rate).ceil() as u64;
    let rejected = trial.evaluations - trial.compiled;
    trial.decided_by = [
        ("syntax".into(), rejected),
        ("early_stop".into(), trial.compiled),
    ]
    .into();
    trial.sample.extend(
        (0..rejected.min(2)).map(|_| sampled(Fate::SyntaxError, rng.random_range(0.1..0.2))),
    );
    trial.sample.extend(
        (0..trial.compiled.min(12)).map(|_| match rng.random_range(0..100) {
            0..5 => sampled(Fate::Timeout, 20.0),
            5..10 => sampled(Fate::ImportError, 0.2),
            10 => sampled(Fate::Crash, 0.5),
            11 => sampled(Fate::ResourceLimit, 3.0),
            12..14 => sampled(Fate::Passed, 1.0),
            _ => sampled(Fate::FailedTests, rng.random_range(0.5..1.5)),
        }),
    );
    trial.repair = trial.repair.map(|_| repair(rng.random_range(0..4)));
    trial
}
