use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;

use super::bootstrap::{shares_within, variances};
use super::paired::{mean_difference, permutation_p};
use super::proportions::{Contingency, Proportion};
use super::ranks::{a12, friedman, mann_whitney, wilcoxon};
use super::survey::{Stratum, weighted_share};
use super::{Estimate, holm, quartiles, skewed_mean};

/// `None` stands for infinity.
type Numbers = Vec<Option<f64>>;

#[derive(Debug, Deserialize)]
struct Case {
    test: String,
    a: Numbers,
    #[serde(default)]
    b: Numbers,
    expected: Numbers,
}

#[derive(Deserialize)]
struct Reference {
    cases: Vec<Case>,
}

#[track_caller]
fn assert_close(actual: &[f64], expected: &[f64]) {
    let close =
        |(a, b): (&f64, &f64)| a == b || (b.is_finite() && (a - b).abs() <= 1e-6 * b.abs() + 1e-16);
    assert!(
        actual.len() == expected.len() && actual.iter().zip(expected).all(close),
        "{actual:?} is not {expected:?}"
    );
}

#[track_caller]
fn assert_matches_reference(test: &str, ours: impl Fn(&[f64], &[f64]) -> Vec<f64>) {
    for [a, b, expected] in reference_cases(test) {
        assert_close(&ours(&a, &b), &expected);
    }
}

fn reference_cases(test: &str) -> Vec<[Vec<f64>; 3]> {
    let reference: Reference =
        serde_json::from_str(include_str!("../../tests/scipy/values.json")).unwrap();
    let numbers = |numbers: &Numbers| -> Vec<f64> {
        numbers.iter().map(|n| n.unwrap_or(f64::INFINITY)).collect()
    };
    let cases: Vec<_> = reference
        .cases
        .iter()
        .filter(|case| case.test == test)
        .collect();
    assert!(!cases.is_empty());
    cases
        .iter()
        .map(|it| [&it.a, &it.b, &it.expected].map(numbers))
        .collect()
}

fn proportion(counts: &[f64]) -> Proportion {
    Proportion {
        successes: counts[0] as u64,
        runs: counts[1] as u64,
    }
}

fn with_bounds(estimate: Estimate) -> [f64; 3] {
    let (low, high) = estimate.interval.unwrap();
    [estimate.value, low, high]
}

#[test]
fn wilson_intervals_match_scipy() {
    assert_matches_reference("wilson", |a, _| {
        with_bounds(proportion(a).estimate().unwrap())[1..].to_vec()
    });
}

#[test]
fn fisher_and_odds_ratios_match_scipy() {
    assert_matches_reference("fisher", |a, b| {
        let counts = Contingency::new(proportion(a), proportion(b)).unwrap();
        [counts.fisher_p()]
            .into_iter()
            .chain(counts.odds_ratio().into_iter().flat_map(with_bounds))
            .collect()
    });
}

#[test]
fn binomial_tests_match_scipy() {
    assert_matches_reference("binomial", |a, chance| {
        vec![proportion(a).binomial_p(chance[0]).unwrap()]
    });
}

#[test]
fn mann_whitney_and_a12_match_scipy() {
    assert_matches_reference("mann_whitney", |a, b| {
        let test = mann_whitney(a, b).unwrap();
        let [a, b] = [a, b].map(|sample| {
            let mut sorted = sample.to_vec();
            sorted.sort_by(f64::total_cmp);
            sorted
        });
        assert_close(&[a12(&a, &b)], &[test.a12]);
        vec![test.u, test.a12, test.p]
    });
}

#[test]
fn wilcoxon_matches_scipy() {
    assert_matches_reference("wilcoxon", |differences, _| {
        let test = wilcoxon(differences).unwrap();
        vec![test.w, test.p]
    });
}

#[test]
fn quartiles_match_numpy() {
    assert_matches_reference("quartiles", |values, _| quartiles(values).unwrap().to_vec());
}

#[test]
fn a_quartile_among_censored_runs_is_infinite() {
    let never = f64::INFINITY;
    assert_eq!(
        quartiles(&[never, 10.0, 30.0, 20.0, never]),
        Some([20.0, 30.0, never])
    );
    assert_eq!(
        quartiles(&[10.0, 30.0, never, never]),
        Some([25.0, never, never])
    );
}

#[test]
fn holm_matches_statsmodels() {
    assert_matches_reference("holm", |raw, _| holm(raw));
}

#[test]
fn empty_samples_give_no_statistic() {
    let none = Proportion {
        successes: 0,
        runs: 0,
    };
    assert_eq!(none.estimate(), None);
    assert!(
        Contingency::new(
            none,
            Proportion {
                successes: 1,
                runs: 2
            }
        )
        .is_none()
    );
    assert_eq!(mann_whitney(&[], &[1.0]), None);
    assert_eq!(wilcoxon(&[]), None);
    assert_eq!(quartiles(&[]), None);
    assert!(holm(&[]).is_empty());
}

#[test]
fn samples_that_are_all_tied_show_no_difference() {
    let test = mann_whitney(&[f64::INFINITY; 20], &[f64::INFINITY; 20]).unwrap();
    assert_eq!((test.a12, test.p), (0.5, 1.0));
    assert_eq!(wilcoxon(&[0.0; 7]).unwrap().p, 1.0);
}

#[test]
fn rounding_does_not_break_ties_between_differences() {
    assert_eq!(
        wilcoxon(&[0.95 - 0.9, 0.05 - 0.1, 0.3]),
        wilcoxon(&[1.0, -1.0, 6.0])
    );
}

#[test]
fn a_complete_sample_has_no_error() {
    let share = weighted_share(&[Stratum {
        weight: 0.5,
        size: 8,
        sampled: 8,
        hits: 6,
    }]);
    assert_eq!(with_bounds(share.unwrap()), [0.375; 3]);
}

#[test]
fn a_small_sample_of_hits_alone_gets_wilsons_interval() {
    let share = weighted_share(&[Stratum {
        weight: 1.0,
        size: 1 << 40,
        sampled: 20,
        hits: 20,
    }]);
    let wilson = Proportion {
        successes: 20,
        runs: 20,
    }
    .estimate();
    assert_close(&with_bounds(share.unwrap()), &with_bounds(wilson.unwrap()));
}

#[test]
fn a_stratum_without_a_sample_gives_no_estimate() {
    assert_eq!(
        weighted_share(&[Stratum {
            weight: 1.0,
            size: 3,
            sampled: 0,
            hits: 0
        }]),
        None
    );
}

#[test]
fn two_times_give_a_mean_without_an_interval() {
    let (value, interval) = (3.0, None);
    assert_eq!(skewed_mean(&[2.0, 4.0]), Some(Estimate { value, interval }));
}

#[test]
fn a_mean_time_has_students_interval_on_the_log_scale() {
    // The variance is 5/3, and t(3) is 3.182446.
    let factor = (3.182_446_305 * (5.0_f64 / 3.0 / 4.0).sqrt() / 2.5).exp();
    assert_close(
        &with_bounds(skewed_mean(&[1.0, 2.0, 3.0, 4.0]).unwrap()),
        &[2.5, 2.5 / factor, 2.5 * factor],
    );
}

/// How often an interval holds the truth, over fresh populations of trials of unequal length.
/// `estimate` gets each trial's population and its sample, and gives the truth and the estimate.
fn coverage(
    (trials, longest, sampled): (usize, usize, usize),
    draw: impl Fn(&mut ChaCha8Rng, usize) -> f64,
    estimate: impl Fn(&[(Vec<f64>, Vec<f64>)]) -> (f64, Option<Estimate>),
) -> f64 {
    const POPULATIONS: u32 = 20;
    const SAMPLES: u32 = 30;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let mut covered = 0;
    for _ in 0..POPULATIONS {
        let mut strata: Vec<(Vec<f64>, Vec<f64>)> = Vec::new();
        for trial in 0..trials {
            let size = rng.random_range(longest / 4..=longest);
            strata.push((
                (0..size).map(|_| draw(&mut rng, trial)).collect(),
                Vec::new(),
            ));
        }
        for _ in 0..SAMPLES {
            for (population, sample) in &mut strata {
                *sample = population.sample(&mut rng, sampled).copied().collect();
            }
            let (truth, estimate) = estimate(&strata);
            let [_, low, high] = with_bounds(estimate.unwrap());
            covered += u32::from(low - 1e-9 <= truth && truth <= high + 1e-9);
        }
    }
    f64::from(covered) / f64::from(POPULATIONS * SAMPLES)
}

#[test]
fn intervals_of_the_valid_rate_cover_the_truth() {
    let estimate = |trials: &[(Vec<f64>, Vec<f64>)]| {
        let (mut truth, mut strata) = (0.0, Vec::new());
        for (index, (population, sample)) in trials.iter().enumerate() {
            let weight = 0.3 + 0.1 * (index % 7) as f64;
            truth += weight * population.iter().sum::<f64>() / population.len() as f64;
            let (size, sampled) = (population.len() as u64, sample.len() as u64);
            strata.push(Stratum {
                weight,
                size,
                sampled,
                hits: sample.iter().sum::<f64>() as u64,
            });
        }
        (truth, weighted_share(&strata))
    };
    for design in [(20, 200, 10), (20, 30, 10), (1, 400, 20), (10, 100, 1)] {
        for invalid in [0.5, 0.1, 0.01] {
            let draw = |rng: &mut ChaCha8Rng, trial| {
                f64::from(!rng.random_bool(invalid * [0.7, 1.3][trial % 2]))
            };
            let covered = coverage(design, draw, estimate);
            assert!(covered >= 0.91, "{design:?} at {invalid}: {covered}");
            assert!(
                invalid < 0.5 || covered <= 0.99,
                "{design:?} is too wide: {covered}"
            );
        }
    }
}

/// The truth is the mean over all seeds, of which each repetition draws a few.
#[test]
fn intervals_of_time_cover_the_mean_of_other_seeds() {
    const REPETITIONS: u32 = 1000;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for seeds in [3, 5, 20] {
        // The last design is the hard one: a sample of one rarely holds a timeout.
        for (sampled, hangs, least) in [
            (10, 0.0, 0.9),
            (10, 0.05, 0.88),
            (1, 0.0, 0.9),
            (1, 0.05, 0.65),
        ] {
            let mut trial = || {
                // Draws until a success are geometric, here with a mean of 100.
                let evaluations = -100.0 * (1.0 - rng.random::<f64>()).ln();
                let run = |_| match rng.random_bool(hangs) {
                    true => 20.0,
                    false => rng.random_range(0.2..2.0),
                };
                evaluations * (0..sampled).map(run).sum::<f64>() / f64::from(sampled)
            };
            let truth = 100.0 * (20.0 * hangs + 1.1 * (1.0 - hangs));
            let covers = |_: &u32| {
                let times = Vec::from_iter((0..seeds).map(|_| trial()));
                let [_, low, high] = with_bounds(skewed_mean(&times).unwrap());
                (low..=high).contains(&truth)
            };
            let covered = (0..REPETITIONS).filter(covers).count() as f64 / f64::from(REPETITIONS);
            println!("{seeds} seeds, {sampled} sampled, {hangs} hang: {covered}");
            assert!((least..=0.98).contains(&covered));
        }
    }
}

#[test]
fn friedman_matches_scipy() {
    assert_matches_reference("friedman", |values, width| {
        let blocks = Vec::from_iter(values.chunks(width[0] as usize).map(<[f64]>::to_vec));
        let test = friedman(&blocks).unwrap();
        [vec![test.chi_squared, test.p], test.mean_ranks].concat()
    });
    assert_eq!(friedman(&[vec![0.0; 3], vec![1.0; 3]]).unwrap().p, 1.0);
}

#[test]
fn paired_tests_match_scipy_and_statsmodels() {
    assert_matches_reference("permutation", |differences, _| {
        vec![permutation_p(differences)]
    });
    assert_matches_reference("paired_runs", |counts, _| {
        let cells = counts.iter().zip([0.0, 1.0, -1.0, 0.0]);
        let differences = Vec::from_iter(cells.flat_map(|(&count, it)| vec![it; count as usize]));
        let [_, low, high] = with_bounds(mean_difference(&differences));
        vec![permutation_p(&differences), low, high]
    });
    // Beyond the exact test's reach. SciPy's `binomtest(530, 1000)` gives 0.062.
    let many = [vec![1.0; 530], vec![-1.0; 470]].concat();
    assert!((permutation_p(&many) - 0.062).abs() < 0.005);
}

#[test]
fn the_bootstrap_has_the_standard_error_of_scipys() {
    for [successes, runs, expected] in reference_cases("bootstrap") {
        let steps = |&count: &f64| {
            Vec::from_iter((0..runs[0] as usize).map(|run| usize::from(run >= count as usize)))
        };
        let faults = Vec::from_iter(successes.iter().map(steps));
        let share = successes.iter().sum::<f64>() / runs[0] / faults.len() as f64;
        let error = variances(&faults, &[share])[0].sqrt();
        assert!(
            (error / expected[0] - 1.0).abs() < 0.1,
            "{error} is not {expected:?}"
        );
    }
}

/// The chances of success on a fault that is drawn at random. Each is as likely as the others.
const POPULATIONS: [&[f64]; 4] = [
    &[0.0, 0.0, 0.05, 0.5, 1.0, 1.0],
    &[0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.1, 0.7],
    &[0.3, 0.5, 0.7],
    &[0.9, 1.0, 1.0, 1.0],
];

fn mean_of(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

#[test]
fn pooled_intervals_cover_the_rate_on_all_such_faults() {
    const REPEATS: usize = 150;
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for (chances, (faults, runs)) in POPULATIONS
        .iter()
        .flat_map(|it| [(4, 5), (12, 1), (20, 4)].map(|size| (it, size)))
    {
        let (mut covered, mut width) = ([0; 2], 0.0);
        for _ in 0..REPEATS {
            let costs = Vec::from_iter((0..faults).map(|_| {
                let chance = *chances.choose(&mut rng).unwrap();
                Vec::from_iter((0..runs).map(|_| {
                    Some(rng.random::<f64>() / chance)
                        .filter(|&it| it < 1.0)
                        .unwrap_or(f64::INFINITY)
                }))
            }));
            let limits = [0.5, 1.0];
            for ((estimate, limit), covered) in shares_within(&costs, &limits)
                .into_iter()
                .zip(limits)
                .zip(&mut covered)
            {
                let [_, low, high] = with_bounds(estimate);
                *covered += usize::from((low..=high).contains(&(limit * mean_of(chances))));
                width += (high - low) / (2 * REPEATS) as f64;
            }
        }
        let coverage = covered.map(|it| it as f64 / REPEATS as f64);
        println!("{chances:?}, {faults} faults, {runs} runs: {coverage:.3?}, width {width:.2}");
        assert!(
            coverage.iter().all(|&it| it >= 0.9),
            "{chances:?}: {coverage:?}"
        );
        assert!(
            width < 1.9 / f64::from(faults).sqrt(),
            "{chances:?}: {width}"
        );
    }
}

#[test]
fn paired_intervals_cover_the_difference_and_one_run_is_not_told_from_many() {
    const REPEATS: usize = 300;
    let mut rng = ChaCha8Rng::seed_from_u64(2);
    let sizes = [(6, 5, 5), (12, 1, 10), (40, 1, 1), (40, 1, 10)];
    for (chances, (faults, runs_a, runs_b)) in POPULATIONS
        .iter()
        .flat_map(|it| sizes.map(|size| (it, size)))
    {
        for factor in [1.0, 0.6] {
            let (mut covered, mut clear) = (0, 0);
            for _ in 0..REPEATS {
                let differences = Vec::from_iter((0..faults).map(|_| {
                    let chance = *chances.choose(&mut rng).unwrap();
                    let mut rate = |runs: usize, chance| {
                        (0..runs).filter(|_| rng.random_bool(chance)).count() as f64 / runs as f64
                    };
                    rate(runs_a, chance) - rate(runs_b, chance * factor)
                }));
                let [_, low, high] = with_bounds(mean_difference(&differences));
                covered += usize::from((low..=high).contains(&(mean_of(chances) * (1.0 - factor))));
                clear += usize::from(
                    (low > 0.0 || high < 0.0)
                        && factor == 1.0
                        && permutation_p(&differences) < 0.05,
                );
            }
            let [coverage, false_leads] = [covered, clear].map(|it| it as f64 / REPEATS as f64);
            println!(
                "{chances:?} x {factor}, {faults} faults, {runs_a} and {runs_b} runs: {coverage:.3}, {false_leads:.3} false leads"
            );
            assert!(
                coverage >= 0.9 && false_leads <= 0.07,
                "{chances:?}: {coverage}, {false_leads}"
            );
        }
    }
}
