//! The count of cards and columns that decides which lifts a stage allows.
//!
//! `docs/internals/solver.md` argues the test in [`Census::possible_lifts`].

use super::pins::Pins;
use crate::rules::{COLUMNS, Card, CardSet};

/// A number from 0 to 4 for each rank, in unary. It borrows the four lanes of a [`CardSet`]: lane
/// `k` has the ranks whose number exceeds `k`. For three loose sevens and one loose five, with two
/// seats among the eights and one among the sixes:
///
/// ```text
///           loose        seats       seats, a rank down    loose without those
///          8 7 6 5      8 7 6 5           8 7 6 5                8 7 6 5
/// lane 0   . 1 . 1      1 . 1 .           . 1 . 1                . . . .
/// lane 1   . 1 . .      1 . . .           . 1 . .                . . . .
/// lane 2   . 1 . .      . . . .           . . . .                . 1 . .
/// ```
///
/// So one difference of sets subtracts at all ranks at once, and stops at zero: one seven has no
/// seat.
#[derive(Clone, Copy, Default)]
struct Tally(CardSet);

impl Tally {
    #[inline(always)]
    fn of(set: CardSet) -> Self {
        // Two rounds of a sorting network: first among each pair of suits, and then across.
        let (set, across) = (set.bits(), set.bits().rotate_left(32));
        let (either, both) = (set | across, set & across);
        let (two_pairs, one_whole) = (either & either >> 16, both | both >> 16);
        let counts = [
            either | either >> 16,
            two_pairs | one_whole,
            two_pairs & one_whole,
            both & both >> 16,
        ];
        Self(CardSet::from_bits((0..4).fold(0, |all, k| all | (counts[k] & 0xffff) << (16 * k))))
    }

    /// Counts `set` in as well. Its cards must be of different ranks.
    #[inline(always)]
    fn plus(self, set: CardSet) -> Self {
        let one_more = CardSet::from_bits(self.0.bits() << 16) | CardSet::of_suit(0);
        Self(self.0 | one_more & set.same_ranks())
    }
}

/// What holds for every position with the same cards pinned.
///
/// A suit that left after the start still counts as loose, so one census serves the stages that
/// differ only in the suits gone.
#[derive(Clone, Copy, Default)]
pub struct Census {
    pub pinned: CardSet,
    /// The last pinned card of each column that has one.
    pub front: CardSet,
    /// The cards that are neither pinned nor anywhere under a pinned card.
    pub loose: CardSet,
    loose_by_rank: Tally,
    seats_by_rank: Tally,
}

impl Census {
    #[inline(always)]
    pub fn new(pins: &Pins, pinned: CardSet) -> Self {
        let (mut front, mut loose) = (pinned, pins.cards - pinned);
        for card in pinned.iter() {
            front -= pins.of(card).next;
            loose -= pins.of(card).frees;
        }
        Self::of(pinned, front, loose)
    }

    #[inline(always)]
    pub fn of(pinned: CardSet, front: CardSet, loose: CardSet) -> Self {
        Self {
            pinned,
            front,
            loose,
            loose_by_rank: Tally::of(loose),
            seats_by_rank: Tally::of(loose | front),
        }
    }

    /// The census after the lift of `card`, which is in `front`.
    #[inline(always)]
    pub fn after_lift(&self, card: Card, pins: &Pins) -> Self {
        let (pin, lifted) = (pins.of(card), CardSet::of(card));
        Self {
            pinned: self.pinned - lifted,
            front: (self.front - lifted) | pin.next,
            loose: self.loose | lifted | pin.frees,
            loose_by_rank: self.loose_by_rank.plus(lifted).plus(pin.frees),
            seats_by_rank: self.seats_by_rank.plus(pin.frees).plus(pin.next),
        }
    }

    /// The cards that a loose card could rest on.
    #[inline(always)]
    pub fn seats(&self) -> CardSet {
        self.loose | self.front
    }

    /// The cards whose true parent is a seat.
    #[inline(always)]
    pub fn with_true_seat(&self) -> CardSet {
        self.seats().true_children()
    }

    /// The loose cards that have no seat.
    #[inline(always)]
    fn unseated(&self) -> Tally {
        Tally(self.loose_by_rank.0 - self.seats_by_rank.0.true_children())
    }

    /// The most columns that can be empty in this stage.
    #[inline(always)]
    pub fn spare(&self) -> i32 {
        let wholly_loose = self.loose.kings_of_full_suits() & self.loose;
        COLUMNS as i32 - self.front.len() + wholly_loose.len() - self.unseated().0.len()
    }

    /// The cards of the ranks that have more seats above them than loose cards to fill them.
    #[inline(always)]
    pub fn seat_to_spare(&self) -> CardSet {
        (self.seats_by_rank.0.true_children() - self.loose_by_rank.0).same_ranks()
    }

    /// The same for two seats more.
    #[inline(always)]
    pub fn two_seats_to_spare(&self) -> CardSet {
        (CardSet::from_bits(self.seats_by_rank.0.bits() >> 17) - self.loose_by_rank.0).same_ranks()
    }

    /// The cards of the ranks that have a loose card with no seat.
    #[inline(always)]
    pub fn short_of_seats(&self) -> CardSet {
        self.unseated().0.same_ranks()
    }

    /// The cards that could head a run without sending a loose card to an empty column: the run
    /// can end in an ace, or in a card whose seat no one needs.
    #[inline(always)]
    pub fn free_to_head(&self) -> CardSet {
        let ends = self.seat_to_spare().true_parents() | CardSet::ACES;
        let links = self.loose - CardSet::KINGS;
        ends | (ends & links).climb(links)
    }

    /// The pinned kings that could leave straight for the foundation.
    #[inline(always)]
    pub fn finishing_kings(&self) -> CardSet {
        self.front & self.loose.kings_of_full_suits()
    }

    /// The kings whose whole suit could lie in one run, or has gone up.
    #[inline(always)]
    pub fn kings_that_may_finish(&self) -> CardSet {
        self.seats() & self.loose.kings_of_full_suits()
    }

    /// The cards that the count would allow to move on the table, if they were in `front`.
    #[inline(always)]
    pub fn affordable(&self) -> CardSet {
        let (lands, heads, spare) = (self.seat_to_spare(), self.free_to_head(), self.spare());
        (lands & heads).only_if(spare >= 0)
            | (lands | heads).only_if(spare >= 1)
            | CardSet::DECK.only_if(spare >= 2)
    }

    /// The cards whose lift the count allows. No position of this stage allows any other.
    #[inline(always)]
    pub fn possible_lifts(&self) -> CardSet {
        self.front & self.affordable() | self.finishing_kings()
    }
}
