//! The PyGGI paper's tabu search, and the random search that is its baseline.

use std::collections::HashSet;

use rand::RngExt;
use regraft_core::Result;
use regraft_core::patch::Patch;

use super::Strategy;
use crate::evaluator::Evaluator;
use crate::local_search::{Neighbourhood, local_search};
use crate::minimise::removals;
use crate::mutation::{PATIENCE, additions, random_removal, with};
use crate::options::Options;
use crate::space::Space;
use crate::step::SearchResult;
use crate::stream::Stream;
use crate::task::Task;

/// Algorithm 1 of the PyGGI paper: strict improvement with a tabu list of edit lists.
struct TabuSearch;

inventory::submit!(&TabuSearch as &dyn Strategy);

impl Strategy for TabuSearch {
    fn name(&self) -> &'static str {
        "tabu"
    }

    fn search(
        &self,
        _: &Task,
        _: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult> {
        local_search(Tabu::default(), evaluator, stream)
    }
}

/// Independent random patches.
struct RandomSearch;

inventory::submit!(&RandomSearch as &dyn Strategy);

impl Strategy for RandomSearch {
    fn name(&self) -> &'static str {
        "random"
    }

    fn search(
        &self,
        _: &Task,
        _: &Options,
        evaluator: &mut Evaluator,
        stream: &mut Stream,
    ) -> Result<SearchResult> {
        local_search(Random::default(), evaluator, stream)
    }
}

/// Removes a random edit from the best patch or adds one to it, and never repeats an edit list.
#[derive(Clone, Default)]
struct Tabu {
    tried: HashSet<Patch>,
}

impl Neighbourhood for Tabu {
    fn propose(&mut self, best: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch> {
        let drawn = std::iter::repeat_with(|| match !best.is_empty() && stream.random_bool(0.5) {
            true => random_removal(best, stream),
            false => with(best, space.draw(stream)),
        });
        let all = removals(best).chain(additions(best.clone(), space));
        (drawn.take(PATIENCE).chain(all)).find(|patch| self.tried.insert(patch.clone()))
    }
}

/// Tries one operator at a time on the unpatched program, whatever was found before.
#[derive(Clone, Default)]
struct Random(Tabu);

impl Neighbourhood for Random {
    fn propose(&mut self, _: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch> {
        self.0.propose(&Patch::default(), space, stream)
    }
}
