//! Stages: how far play has come in the moves that cannot be taken back.

use std::cmp::Ordering;

use crate::rules::{Card, CardSet, SuitSet};
use crate::search::resources::table::Key;

/// The cards still pinned and the suits gone up.
///
/// A *lift* is the move of a pinned card. Lifts and foundation moves lead to a later stage, and
/// every other move stays in its own. Earlier stages are greater, so a search that always takes
/// the greatest knows all the ways into a stage by its turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stage {
    pub pinned: CardSet,
    pub gone: SuitSet,
}

impl Stage {
    /// The stage after a move of `card` on the table.
    pub fn after_lift(self, card: Card) -> Self {
        Self { pinned: self.pinned - CardSet::of(card), ..self }
    }

    /// The stage after the suit of `king` goes up.
    pub fn after_finish(self, king: Card) -> Self {
        Self { gone: self.gone | SuitSet::of(king.suit_index()), ..self.after_lift(king) }
    }

    /// The lifts and foundation moves still to be made.
    fn remaining(self) -> u32 {
        self.pinned.len() as u32 + (!self.gone).bits().count_ones()
    }
}

impl Ord for Stage {
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |stage: &Self| (stage.remaining(), stage.pinned, stage.gone);
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Stage {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Key for Stage {
    const VACANT: Self = Self { pinned: CardSet::VACANT, gone: SuitSet::EMPTY };

    #[inline(always)]
    fn hash(self) -> u64 {
        crate::search::resources::table::mix(self.pinned.bits(), self.gone.bits().into())
    }
}
