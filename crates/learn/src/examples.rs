//! Turns fixes into what the training reads: choices among proposals, each a list of cues.

use anyhow::Result;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;
use regraft_rewrite::{Ranker, Surroundings, rankers};
use rustc_hash::FxHashMap;

use crate::corpus::{Fix, Repository};
use crate::difference::Difference;
use crate::offer::{Group, Offer};

/// About so many of a choice's wrong proposals are kept, if it has a right one and if it has none.
const KEPT: [f64; 2] = [160.0, 24.0];
/// Of the choices without a right proposal, one in so many is kept.
const ONE_IN: u32 = 3;
/// A cue that fewer repositories have would say more of them than of fixes.
const LEAST_REPOSITORIES: u32 = 8;

/// One of some proposals is the fix, or else none is.
pub(crate) struct Choice {
    pub proposals: Vec<Described>,
    /// How many choices it stands for.
    pub count: f32,
}

pub(crate) struct Described {
    /// Each by its number, with its value.
    pub cues: Box<[(u32, f32)]>,
    pub is_fix: bool,
    /// How many proposals it stands for.
    pub count: f32,
}

#[derive(Default)]
pub(crate) struct Examples {
    pub choices: Vec<Choice>,
    numbers: FxHashMap<Box<[u8]>, u32>,
}

impl Examples {
    pub(crate) fn of(repositories: &[Repository]) -> Result<Self> {
        let (mut all, mut support) = (Self::default(), Vec::<u32>::new());
        for repository in repositories {
            let mut own = Self::default();
            let each: Vec<_> = repository
                .read()?
                .par_iter()
                .filter_map(Self::of_fix)
                .collect();
            each.into_iter().for_each(|it| drop(own.absorb(it)));
            let numbers = all.absorb(own);
            support.resize(all.numbers.len(), 0);
            numbers.iter().for_each(|&it| support[it as usize] += 1);
        }
        let is_plain = |cue: &[u8]| cue.iter().all(|it| it.is_ascii_graphic() || *it == b' ');
        let mut kept = std::mem::take(&mut all.numbers);
        kept.retain(|cue, it| support[*it as usize] >= LEAST_REPOSITORIES && is_plain(cue));
        let mut numbers = vec![None; support.len()];
        (kept.iter()).for_each(|(cue, &old)| numbers[old as usize] = Some(all.number(cue)));
        renumber(&mut all.choices, |old| numbers[old as usize]);
        Ok(all)
    }

    /// Each cue, in the order of their numbers.
    pub(crate) fn cues(&self) -> Vec<&[u8]> {
        let mut cues = vec![&[][..]; self.numbers.len()];
        (self.numbers.iter()).for_each(|(cue, &number)| cues[number as usize] = cue);
        cues
    }

    fn of_fix(fix: &Fix) -> Option<Self> {
        let offer = Offer::new(fix, &Difference::of(fix)?)?;
        let mut lots = ChaCha8Rng::from_seed(*blake3::hash(fix.commit.as_bytes()).as_bytes());
        let (guide, mut examples) = (
            rankers().find(|it| it.name() == "likelihood")?,
            Self::default(),
        );
        for group in &offer.groups {
            let has_fix = group.is_fix.contains(&true);
            let surroundings = Surroundings::new(&offer.rewrites, group.target);
            if let Some(surroundings) =
                surroundings.filter(|_| has_fix || lots.random_ratio(1, ONE_IN))
            {
                let mut proposals = Vec::new();
                for (at, share) in shares(group, guide, KEPT[usize::from(!has_fix)]) {
                    if lots.random_bool(share) {
                        let mut cues = Vec::new();
                        surroundings.describe(&group.proposals[at], &mut |cue, value| {
                            cues.push((examples.number(cue), value));
                        });
                        let (cues, count) = (cues.into(), 1.0 / share as f32);
                        proposals.push(Described {
                            cues,
                            is_fix: group.is_fix[at],
                            count,
                        });
                    }
                }
                let count = if has_fix { 1.0 } else { ONE_IN as f32 };
                examples.choices.push(Choice { proposals, count });
            }
        }
        Some(examples)
    }

    fn number(&mut self, cue: &[u8]) -> u32 {
        let next = self.numbers.len() as u32;
        match self.numbers.get(cue) {
            Some(&known) => known,
            None => *self.numbers.entry(cue.into()).or_insert(next),
        }
    }

    /// Gives the numbers that the other's cues now have.
    fn absorb(&mut self, mut other: Self) -> Vec<u32> {
        let numbers = Vec::from_iter(other.cues().into_iter().map(|it| self.number(it)));
        renumber(&mut other.choices, |old| Some(numbers[old as usize]));
        self.choices.append(&mut other.choices);
        numbers
    }
}

/// The chance with which each proposal is kept. It rises with the guide's score.
fn shares(group: &Group, guide: &dyn Ranker, kept: f64) -> impl Iterator<Item = (usize, f64)> {
    let merits = Vec::from_iter(
        group
            .proposals
            .iter()
            .map(|it| guide.score(&it.features).sqrt()),
    );
    let total: f64 = merits.iter().sum();
    let share = move |(merit, &is_fix): (f64, &bool)| match is_fix {
        true => 1.0,
        false => (kept * merit / total).min(1.0),
    };
    merits.into_iter().zip(&group.is_fix).map(share).enumerate()
}

fn renumber(choices: &mut [Choice], number: impl Fn(u32) -> Option<u32>) {
    for proposal in choices.iter_mut().flat_map(|it| &mut it.proposals) {
        let cues = proposal.cues.iter();
        proposal.cues = cues
            .filter_map(|&(old, value)| Some((number(old)?, value)))
            .collect();
    }
}
