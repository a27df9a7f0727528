//! The loose cards that must make way for a lift before their own true parent can take them.
//!
//! Each such card costs one more wasted move. `docs/shortest.md` has the argument.

use crate::model::board::{Board, Step, Support};
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::rules::{COLUMNS, Card, CardSet};

/// What can be a seat by the time of each lift to come, over some set of orders of lifts.
#[derive(Clone, Copy, Default)]
pub struct Deadlines {
    /// For each column, the cards whose true parent can be a seat when its front card is lifted.
    by_column: [CardSet; COLUMNS],
    /// For each [`Support`] of another suit, the cards whose true parent can be a seat when that
    /// support's own true child is lifted.
    by_rival: [CardSet; 3],
}

impl Deadlines {
    /// Adds the orders that lift `card` from `census` first, and go on as in `later`.
    #[inline(always)]
    pub fn allow(&mut self, card: Card, census: &Census, pins: &Pins, mut later: Self) {
        let seated = census.with_true_seat();
        later.by_column[usize::from(pins.of(card).column)] = seated;
        for (cards, later) in self.by_column.iter_mut().zip(later.by_column) {
            *cards |= later;
        }
        for (suits, (cards, later)) in (1..).zip(self.by_rival.iter_mut().zip(later.by_rival)) {
            *cards |= later | seated & rival(card, Support(suits));
        }
    }

    /// The deadlines of all orders whatever: only a column's own fixed cards come too late for it.
    pub fn of_any_order(census: &Census, pins: &Pins) -> Self {
        let mut deadlines =
            Self { by_column: [CardSet::DECK; COLUMNS], by_rival: [CardSet::DECK; 3] };
        for card in census.pinned.iter() {
            let pin = pins.of(card);
            deadlines.by_column[usize::from(pin.column)] -= (pin.frees | pin.next).true_children();
        }
        deadlines
    }

    /// Whether the true parent of a waiting card comes too late.
    #[inline(always)]
    pub fn is_missed_by(&self, waiting: &Waiting) -> bool {
        let late = |seated: CardSet| !seated.intersects(waiting.card);
        waiting.column.is_some_and(|column| late(self.by_column[usize::from(column)]))
            || waiting.rival.is_some_and(|support| late(self.by_rival[usize::from(support.0 - 1)]))
    }
}

/// The true child of the card that `card` would rest on with `support`, as a set.
#[inline(always)]
fn rival(card: Card, support: Support) -> CardSet {
    Step { card, to: support }.target().true_children()
}

/// A loose card on another suit, whose true parent is not yet a seat.
pub struct Waiting {
    pub card: CardSet,
    /// Its column, if that has a pinned card.
    column: Option<u8>,
    /// Its support, if the true child of that card is pinned.
    rival: Option<Support>,
}

#[inline(always)]
pub fn waiting(board: &Board, census: &Census, pins: &Pins) -> impl Iterator<Item = Waiting> {
    (board.crossed() - census.with_true_seat()).iter().map(move |card| {
        let mut base = CardSet::of(card);
        while base.intersects(board.crossed()) {
            base = board.parents_of(base).climb_ends(board.linked());
        }
        let support = board.support(card);
        Waiting {
            card: CardSet::of(card),
            column: (base & census.front).first().map(|front| pins.of(front).column),
            rival: rival(card, support).intersects(census.pinned).then_some(support),
        }
    })
}
