//! Sleep sets. `docs/internals/shortest.md` has the argument.

use crate::rules::{Card, CardSet};
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::pins::Pins;

/// The moves that need not be tried right after a step, as they could as well have come before it.
#[derive(Clone, Copy, Default)]
pub struct Sleep {
    /// The card of the step, which sleeps wherever it could go but the foundation.
    moved: CardSet,
    /// The cards whose every move failed before the step. They are awake only for new places.
    failed: CardSet,
    /// The card that the step uncovered, and the end of its run.
    uncovered: CardSet,
    end: CardSet,
    /// Whether it made the only empty column.
    has_new_room: bool,
}

impl Sleep {
    /// That after `step`, where all the moves of the `failed` cards have failed on `board`.
    #[inline(always)]
    pub fn after(step: Step, failed: CardSet, board: &Board, pins: &Pins) -> Self {
        let Step { card, .. } = step;
        Self {
            moved: CardSet::of(card),
            failed,
            uncovered: board.under(card, pins),
            end: board.end_of_run(card),
            has_new_room: board.ground().contains(card) & (board.empty_columns() == 0),
        }
    }

    /// The cards whose move onto their true parent is asleep.
    #[inline(always)]
    pub fn joins(&self) -> CardSet {
        (self.failed - self.uncovered.true_children()) | self.moved
    }

    /// The cards whose every move on the table is asleep.
    #[inline(always)]
    pub fn cards(&self) -> CardSet {
        let woken = (self.uncovered | self.end).same_ranks().true_children();
        (self.failed - woken).only_if(!self.has_new_room) | self.moved
    }

    /// A bit for each [`Support`] that `card` is awake for.
    #[inline(always)]
    pub fn places_for(&self, card: Card) -> u8 {
        // A true child that lands on the end of the run could have gone along with it.
        let new = self.uncovered | (self.end - CardSet::of(card).true_parents());
        let onto = new.true_children().with_suits_changed(card.suit_index());
        let places = onto.suits_of_rank(card.rank()).bits()
            | 1 << Support::GONE.0
            | u8::from(self.has_new_room) << Support::GROUND.0;
        if self.failed.contains(card) { places } else { u8::MAX }
    }
}
