//! A reachability query and its answer so far: which of some [`Facts`] hold in any position that
//! play can reach, and which pinned cards one line can lift together.

use crate::rules::CardSet;
use crate::search::model::board::{Board, Step};
use crate::search::proofs::boxes::{Goal, LabelBox};
use crate::search::proofs::facts::Facts;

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
    pub best: Option<(Board, Vec<Step>)>,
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

    /// Notes that `steps` leave only these cards `pinned`. They are played from `entry`, in which
    /// sets entered a stage.
    pub fn note_line(&mut self, entry: Board, steps: &[Step], pinned: CardSet) {
        if self.is_best(pinned) {
            self.best = Some((entry, steps.to_vec()));
        }
        self.note_lifts(pinned);
    }

    /// Notes that a line leaves only these cards `pinned`.
    pub fn note_lifts(&mut self, pinned: CardSet) {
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
    pub fn is_best(&self, pinned: CardSet) -> bool {
        matches!(self.lifts, Lifts::More | Lifts::Other) && pinned.len() < self.fewest_pinned
    }
}
