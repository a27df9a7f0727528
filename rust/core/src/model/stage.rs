//! Stages, and the count of columns that decides which lifts a stage allows.
//!
//! A *lift* is the move of a pinned card; it cannot be undone. A *stage* is the set of cards still
//! pinned. `docs/solver.md` argues the test in [`Stage::possible_lifts`].

use crate::model::pins::Pins;
use crate::rules::card::{
    ACES, Card, Cards, DECK, KINGS, cards, count, kings_over_all, same_ranks,
};
use crate::rules::moves::COLUMNS;

/// A number from 0 to 4 for each rank, in unary: lane `k` has the ranks whose number exceeds `k`.
#[derive(Clone, Copy, Default)]
struct Tally(u64);

impl Tally {
    fn of(set: Cards) -> Self {
        (0..4).fold(Self(0), |tally, suit| tally.plus(set & 0xffff << (16 * suit)))
    }

    /// Counts `set` in as well. Its cards must be of different ranks.
    #[inline(always)]
    fn plus(self, set: Cards) -> Self {
        Self(self.0 | (self.0 << 16 | 0xffff) & same_ranks(set))
    }
}

/// What holds for every position with the same cards pinned.
///
/// A suit that left after the start still counts as loose, so a stage need not know of it.
#[derive(Clone, Copy, Default)]
pub struct Stage {
    pub pinned: Cards,
    /// The last pinned card of each column that has one.
    pub front: Cards,
    /// The cards that are neither pinned nor anywhere under a pinned card.
    pub loose: Cards,
    loose_by_rank: Tally,
    seats_by_rank: Tally,
}

impl Stage {
    pub fn new(pins: &Pins, pinned: Cards) -> Self {
        let (mut front, mut loose) = (pinned, pins.cards & !pinned);
        for card in cards(pinned) {
            front &= !pins.of(card).next;
            loose &= !pins.of(card).frees;
        }
        Self {
            pinned,
            front,
            loose,
            loose_by_rank: Tally::of(loose),
            seats_by_rank: Tally::of(loose | front),
        }
    }

    /// The stage after the lift of `card`, which is in `front`.
    #[inline(always)]
    pub fn after_lift(&self, card: Card, pins: &Pins) -> Self {
        let pin = pins.of(card);
        Self {
            pinned: self.pinned ^ card.bit(),
            front: self.front ^ card.bit() | pin.next,
            loose: self.loose | card.bit() | pin.frees,
            loose_by_rank: self.loose_by_rank.plus(card.bit()).plus(pin.frees),
            seats_by_rank: self.seats_by_rank.plus(pin.frees).plus(pin.next),
        }
    }

    /// The cards that a loose card could rest on.
    #[inline(always)]
    pub fn seats(&self) -> Cards {
        self.loose | self.front
    }

    /// The most columns that can be empty in this stage.
    #[inline(always)]
    pub fn spare(&self) -> i32 {
        let unseated = self.loose_by_rank.0 & !(self.seats_by_rank.0 >> 1);
        let wholly_loose = kings_over_all(self.loose) & self.loose;
        COLUMNS as i32 - count(self.front) + count(wholly_loose) - count(unseated)
    }

    /// The cards of the ranks that have more seats above them than loose cards to fill them.
    #[inline(always)]
    pub fn seat_to_spare(&self) -> Cards {
        same_ranks(self.seats_by_rank.0 >> 1 & !self.loose_by_rank.0) & DECK
    }

    /// The cards that could head a run without sending a loose card to an empty column: the run
    /// can end in an ace, or in a card whose seat no one needs.
    #[inline(always)]
    pub fn free_to_head(&self) -> Cards {
        let ends = self.seat_to_spare() << 1 | ACES;
        ends | (self.loose + (ends & self.loose)) ^ self.loose
    }

    /// The pinned kings that could leave straight for the foundation.
    #[inline(always)]
    pub fn finishing_kings(&self) -> Cards {
        self.front & KINGS & kings_over_all(self.loose)
    }

    /// The cards that the count would allow to move on the table, if they were in `front`.
    #[inline(always)]
    pub fn affordable(&self) -> Cards {
        let (lands, heads, spare) = (self.seat_to_spare(), self.free_to_head(), self.spare());
        let with_spare = |columns| Cards::from(spare >= columns).wrapping_neg();
        with_spare(0) & lands & heads | with_spare(1) & (lands | heads) | with_spare(2)
    }

    /// The cards whose lift the count allows. No position of this stage allows any other.
    #[inline(always)]
    pub fn possible_lifts(&self) -> Cards {
        self.front & self.affordable() | self.finishing_kings()
    }
}
