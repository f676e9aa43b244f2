//! The PyGGI paper's tabu search, and the random search that is its baseline.

use std::collections::HashSet;

use rand::RngExt;
use regraft_core::patch::Patch;

use super::mutation::{PATIENCE, additions, random_removal, removals, with};
use crate::{Neighbourhood, Space, Stream};

/// Removes a random edit from the best patch or adds one to it, and never repeats an edit list.
#[derive(Clone, Default)]
pub(super) struct Tabu {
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
pub(super) struct Random(Tabu);

impl Neighbourhood for Random {
    fn propose(&mut self, _: &Patch, space: &Space, stream: &mut Stream) -> Option<Patch> {
        self.0.propose(&Patch::default(), space, stream)
    }
}
