//! Finding out exactly which of some things any line of play brings about.
//!
//! Boxes point to what may be new, or prove that nothing is. Sets show what play really does.

use super::scout::{end_of, scout};
use crate::model::board::{Board, Step};
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::rules::CardSet;
use crate::solver::proofs::boxes::{Boxes, Goal, Region};
use crate::solver::proofs::sets::{Bookmark, Sets};
use crate::solver::proofs::sights::Sights;

/// Which lifts are news to a [`Quest`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lifts {
    None,
    /// More than any line so far has made.
    More,
    /// Any that no one line so far has made all of.
    Other,
}

/// The goal of bringing about something new. It only ever gets harder, so dead boxes stay dead.
pub struct Quest {
    /// The sights that no line so far has shown.
    pub wanted: Sights,
    lifts: Lifts,
    /// The cards that the best lines so far leave pinned. None of these sets holds another.
    pub left_pinned: Vec<CardSet>,
    fewest_pinned: i32,
    /// How many nodes pass before the scout first sets out. Then it gets at most half of them.
    pub scout_after: u64,
}

impl Goal for Quest {
    fn is_met(&self, region: &Region) -> bool {
        self.is_further(region.stage.pinned) || region.may_show(&self.wanted)
    }
}

impl Quest {
    pub fn new(wanted: Sights, lifts: Lifts) -> Self {
        Self {
            wanted,
            lifts,
            left_pinned: Vec::new(),
            fewest_pinned: i32::MAX,
            scout_after: 10_000,
        }
    }

    /// Searches until nothing new can be reached. If it is after lifts, it returns a line with
    /// the most.
    pub fn run(&mut self, start: Board, pins: &Pins, budget: &mut Budget) -> Limited<Vec<Step>> {
        let (mut boxes, mut sets) = (Boxes::new(pins), Sets::new(start, pins, budget)?);
        let (mut best, mut ending) = (Bookmark::default(), Vec::new());
        let mut scout_at = budget.nodes() + self.scout_after;
        let mut reached = Some(start.stage());
        while let Some(stage) = reached {
            if self.record(stage.pinned) {
                (best, ending) = (sets.bookmark(), Vec::new());
            }
            // Sets are slow where there is room, and that is where single positions get far.
            let (before, has_room) = (budget.nodes(), Census::new(pins, stage.pinned).spare() > 0);
            if self.lifts != Lifts::None && has_room && before >= scout_at {
                let entry = sets.tidiest_entry(budget)?;
                let line = scout(entry, stage.pinned, |board| boxes.is_dead(board), pins, budget)?;
                if self.record(end_of(entry, &line, pins).pinned()) {
                    (best, ending) = (sets.bookmark(), line);
                }
                scout_at = 2 * budget.nodes() - before;
            }
            if self.wanted != Sights::default() {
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
