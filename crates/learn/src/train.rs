//! Finds the weights under which the fixes are likeliest.

use std::fmt::Write;

use rayon::prelude::*;

use crate::examples::{Choice, Examples};

const STEPS: i32 = 200;
const RATE: f32 = 0.08;
/// How much of Adam's two averages is kept at each step.
const MEMORY: [f32; 2] = [0.9, 0.99];
/// A smaller weight is not written.
const LEAST: f32 = 0.03;
/// The choices are summed in so many parts, so that the result does not depend on the threads.
const PARTS: usize = 16;

/// The file of weights, as powers of two. `penalty` is that of a weight of 1, and is squared.
pub(crate) fn weights(examples: &Examples, penalty: f32) -> String {
    let cues = examples.cues();
    let mut weights = vec![0.0_f32; cues.len()];
    let mut averages = vec![[0.0_f32; 2]; cues.len()];
    for step in 1..=STEPS {
        let parts = examples
            .choices
            .par_chunks(examples.choices.len().div_ceil(PARTS).max(1));
        let slopes: Vec<_> = parts.map(|part| slope(part, &weights)).collect();
        let rate = RATE * (2.0 * (1.0 - step as f32 / (STEPS + 1) as f32)).min(1.0);
        let [first, second] = MEMORY;
        for (at, (weight, [mean, square])) in weights.iter_mut().zip(&mut averages).enumerate() {
            let slope = 2.0 * penalty * *weight + slopes.iter().map(|it| it[at]).sum::<f32>();
            *mean = first * *mean + (1.0 - first) * slope;
            *square = second * *square + (1.0 - second) * slope * slope;
            let spread = (*square / (1.0 - second.powi(step))).sqrt() + 1e-6;
            *weight -= rate * *mean / (1.0 - first.powi(step)) / spread;
        }
    }
    let mut lines = Vec::from_iter(cues.into_iter().zip(weights));
    lines.sort_by_key(|it| it.0);
    let mut text = String::new();
    for (cue, weight) in lines.into_iter().filter(|it| it.1.abs() >= LEAST) {
        let (weight, cue) = (
            weight / std::f32::consts::LN_2,
            String::from_utf8_lossy(cue),
        );
        writeln!(text, "{weight:.2}\t{cue}").expect("a string can be written to");
    }
    text
}

/// The gradient of the negative log-likelihood. That no proposal is the fix has odds of 1.
fn slope(choices: &[Choice], weights: &[f32]) -> Vec<f32> {
    let (mut slope, mut odds) = (vec![0.0; weights.len()], Vec::new());
    for Choice { proposals, count } in choices {
        odds.clear();
        odds.extend(proposals.iter().map(|it| {
            let score: f32 = it
                .cues
                .iter()
                .map(|&(cue, value)| weights[cue as usize] * value)
                .sum();
            f64::from(it.count) * f64::from(score).exp()
        }));
        let all = 1.0 + odds.iter().sum::<f64>();
        let right: f64 = proposals
            .iter()
            .zip(&odds)
            .filter(|it| it.0.is_fix)
            .map(|it| it.1)
            .sum();
        for (proposal, odds) in proposals.iter().zip(&odds) {
            let excess = odds / all - if proposal.is_fix { odds / right } else { 0.0 };
            for &(cue, value) in &proposal.cues {
                slope[cue as usize] += count * excess as f32 * value;
            }
        }
    }
    slope
}
