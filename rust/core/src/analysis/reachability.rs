//! Reachability queries: which of some [`Facts`] hold in any position that play can reach, and
//! which pinned cards one line can lift together.
//!
//! Boxes over-approximate the reachable positions, so they rule out the orders of lifts that can
//! show nothing new. Sets, which are exact, are computed only along the other orders.

use super::lift_beam::{end_of, lift_beam};
use crate::rules::CardSet;
use crate::search::model::board::{Board, Step};
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::proofs::boxes::{Boxes, Goal, LabelBox};
use crate::search::proofs::facts::Facts;
use crate::search::proofs::sets::{Bookmark, Sets};
use crate::search::resources::budget::{Budget, Limited};

/// What a [`Query`] asks about lifts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lifts {
    None,
    /// The most lifts that one line can make.
    More,
    /// Every maximal set of cards that one line can lift.
    Other,
}

/// A query and its answer so far. As a [`Goal`] it asks for a position that would add to the
/// answer. Fewer positions qualify as the answer grows, so a box that was dead stays dead.
pub struct Query {
    /// The facts that no line so far has shown.
    pub wanted: Facts,
    lifts: Lifts,
    /// The cards that the best lines so far leave pinned. None of these sets holds another.
    pub left_pinned: Vec<CardSet>,
    fewest_pinned: i32,
    /// The nodes to spend before the first [`lift_beam`]. From then on, beams get at most half of
    /// the nodes.
    pub beam_after: u64,
}

impl Goal for Query {
    fn is_met(&self, label_box: &LabelBox) -> bool {
        self.is_further(label_box.stage.pinned) || label_box.may_show(&self.wanted)
    }
}

impl Query {
    pub fn new(wanted: Facts, lifts: Lifts) -> Self {
        Self { wanted, lifts, left_pinned: Vec::new(), fewest_pinned: i32::MAX, beam_after: 10_000 }
    }

    /// Completes the answer. If the query asks about lifts, it returns a line that makes the most.
    pub fn run(&mut self, start: Board, pins: &Pins, budget: &mut Budget) -> Limited<Vec<Step>> {
        let (mut boxes, mut sets) = (Boxes::new(pins), Sets::new(start, pins, budget)?);
        let (mut best, mut ending) = (Bookmark::default(), Vec::new());
        let mut beam_at = budget.nodes() + self.beam_after;
        let mut reached = Some(start.stage());
        while let Some(stage) = reached {
            if self.record(stage.pinned) {
                (best, ending) = (sets.bookmark(), Vec::new());
            }
            // With a spare column the sets grow large, while a beam finds long lines quickly.
            let (before, has_room) = (budget.nodes(), Census::new(pins, stage.pinned).spare() > 0);
            if self.lifts != Lifts::None && has_room && before >= beam_at {
                let entry = sets.tidiest_entry(budget)?;
                let line =
                    lift_beam(entry, stage.pinned, |board| boxes.is_dead(board), pins, budget)?;
                if self.record(end_of(entry, &line, pins).pinned()) {
                    (best, ending) = (sets.bookmark(), line);
                }
                beam_at = 2 * budget.nodes() - before;
            }
            if self.wanted != Facts::default() {
                self.wanted = self.wanted - sets.look(&mut boxes, self, budget)?;
            }
            reached = sets.advance(&mut boxes, self, budget)?;
        }
        Ok([sets.into_line(best, budget)?, ending].concat())
    }

    fn is_further(&self, pinned: CardSet) -> bool {
        match self.lifts {
            Lifts::None => false,
            Lifts::More => pinned.len() < self.fewest_pinned,
            Lifts::Other => self.left_pinned.iter().all(|&left| !(left - pinned).is_empty()),
        }
    }

    /// Notes that a line leaves only these cards `pinned`, and says whether that is the best yet.
    fn record(&mut self, pinned: CardSet) -> bool {
        if !self.is_further(pinned) {
            return false;
        }
        self.left_pinned.retain(|&left| !(pinned - left).is_empty());
        self.left_pinned.push(pinned);
        let is_best = pinned.len() < self.fewest_pinned;
        self.fewest_pinned = self.fewest_pinned.min(pinned.len());
        is_best
    }
}
