//! Deletes a line, or moves it among its neighbours.

use regraft_core::patch::{Edit, Side};
use regraft_core::source::{Level, PointId};

use super::{Proposal, Proposer, REACH, has_code, lines_around};
use crate::features::Features;
use crate::rewrites::Rewrites;

struct Lines;

inventory::submit!(&Lines as &dyn Proposer);

impl Proposer for Lines {
    fn name(&self) -> &'static str {
        "lines"
    }

    fn best_case(&self) -> Features {
        Features::new("delete", Level::Line)
    }

    fn propose(&self, rewrites: &Rewrites, target: PointId) -> Vec<Proposal> {
        let (lines, at) = lines_around(rewrites.program(), target);
        let mut proposals = vec![Proposal::new(
            Level::Line,
            "delete",
            1,
            [Edit::Delete { target }],
        )];
        let is_place = |it: &&PointId| has_code(rewrites.program(), **it);
        let earlier = Vec::from_iter(lines[..at].iter().rev().filter(is_place).take(REACH));
        let later = Vec::from_iter(lines[at + 1..].iter().filter(is_place).take(REACH));
        for (others, past) in [(earlier, Side::Before), (later, Side::After)] {
            for (distance, &other) in (1..).zip(others) {
                proposals.extend([
                    Proposal::new(
                        Level::Line,
                        "move",
                        distance,
                        Edit::moving(target, other, past),
                    ),
                    Proposal::new(Level::Line, "swap", distance, Edit::swapping(target, other)),
                ]);
            }
        }
        proposals
    }
}
