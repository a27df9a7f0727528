//! Reachability queries: which of some [`Facts`] hold in any position that play can reach, and
//! which pinned cards one line can lift together.
//!
//! Boxes over-approximate the reachable positions, so they rule out the orders of lifts that can
//! show nothing new. Sets, which are exact, are computed only along the other orders. They are slow
//! where there is room, so they take turns with a [`Scout`], whose finds let boxes rule out more.

use super::scout::Scout;
use crate::rules::CardSet;
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;
use crate::search::proofs::boxes::{Boxes, Goal, LabelBox};
use crate::search::proofs::facts::Facts;
use crate::search::proofs::sets::Sets;
use crate::search::resources::budget::{Budget, Limited};

/// What a [`Query`] asks about lifts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lifts {
    None,
    /// Every card that some line lifts.
    New,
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
    /// The cards that all lines so far leave pinned.
    pub unmoved: CardSet,
    fewest_pinned: i32,
    /// The way to the most lifts so far: a position in which sets entered a stage, and steps on.
    best: Option<(Board, Vec<Step>)>,
    /// The nodes of the first turn. Each is twice as long as the one before.
    pub first_turn: u64,
}

impl Goal for Query {
    fn is_met(&self, label_box: &LabelBox) -> bool {
        self.is_further(label_box.stage.pinned) || label_box.may_show(&self.wanted)
    }
}

impl Query {
    pub fn new(wanted: Facts, lifts: Lifts) -> Self {
        Self {
            wanted,
            lifts,
            left_pinned: Vec::new(),
            unmoved: CardSet::DECK,
            fewest_pinned: i32::MAX,
            best: None,
            first_turn: 20_000,
        }
    }

    /// Completes the answer. If the query asks which cards one line lifts, it returns a line that
    /// lifts the most.
    pub fn run(&mut self, start: Board, pins: &Pins, budget: &mut Budget) -> Limited<Vec<Step>> {
        let (mut boxes, mut sets) = (Boxes::new(pins), Sets::new(start, pins, budget)?);
        let (mut scout, mut turn) = (Scout::new(start, pins), self.first_turn);
        self.note_line(start, &[], start.pinned());
        while budget.within(turn, |budget| self.exhaust(&mut sets, &mut boxes, budget))?.is_none() {
            let entry = sets.tidiest_entry(budget)?;
            if budget.within(turn, |budget| scout.run(entry, self, &mut boxes, budget))?.is_some() {
                break;
            }
            turn = turn.saturating_mul(2);
        }
        let Some((entry, steps)) = self.best.take() else { return Ok(Vec::new()) };
        Ok([sets.line_to(entry, budget)?, steps].concat())
    }

    /// Notes what `sets` reach until they run out. It can go on after a limit.
    fn exhaust(&mut self, sets: &mut Sets, boxes: &mut Boxes, budget: &mut Budget) -> Limited<()> {
        loop {
            if self.is_best(sets.stage().pinned) {
                self.best = Some((sets.tidiest_entry(budget)?, Vec::new()));
            }
            self.note_lifts(sets.stage().pinned);
            if self.wanted != Facts::default() {
                self.wanted = self.wanted - sets.look(boxes, self, budget)?;
            }
            if sets.advance(boxes, self, budget)?.is_none() {
                return Ok(());
            }
        }
    }

    /// Notes that `steps` leave only these cards `pinned`. They are played from `entry`, in which
    /// sets entered a stage.
    pub fn note_line(&mut self, entry: Board, steps: &[Step], pinned: CardSet) {
        if self.is_best(pinned) {
            self.best = Some((entry, steps.to_vec()));
        }
        self.note_lifts(pinned);
    }

    /// Notes that a line leaves only these cards `pinned`.
    fn note_lifts(&mut self, pinned: CardSet) {
        if self.is_further(pinned) {
            self.left_pinned.retain(|&left| !(pinned - left).is_empty());
            self.left_pinned.push(pinned);
            self.unmoved &= pinned;
            self.fewest_pinned = self.fewest_pinned.min(pinned.len());
        }
    }

    fn is_further(&self, pinned: CardSet) -> bool {
        match self.lifts {
            Lifts::None => false,
            Lifts::New => !(self.unmoved - pinned).is_empty(),
            Lifts::More => pinned.len() < self.fewest_pinned,
            Lifts::Other => self.left_pinned.iter().all(|&left| !(left - pinned).is_empty()),
        }
    }

    /// Whether a line that leaves these cards `pinned` is the one to return, so far.
    fn is_best(&self, pinned: CardSet) -> bool {
        matches!(self.lifts, Lifts::More | Lifts::Other) && pinned.len() < self.fewest_pinned
    }
}
