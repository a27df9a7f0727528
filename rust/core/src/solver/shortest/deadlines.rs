//! The loose cards that must make way for a lift before their own true parent can take them.
//!
//! Each such card costs one more wasted move. `docs/shortest.md` has the argument.

use crate::model::board::{Board, Step, Support};
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::rules::card::{Card, Cards, cards};
use crate::rules::moves::COLUMNS;

/// What can be a seat by the time of each lift to come, over some set of orders of lifts.
#[derive(Clone, Copy, Default)]
pub struct Deadlines {
    /// For each column, the cards whose true parent can be a seat when its front card is lifted.
    by_column: [Cards; COLUMNS],
    /// For each [`Support`] of another suit, the cards whose true parent can be a seat when that
    /// support's own true child is lifted.
    by_rival: [Cards; 3],
}

impl Deadlines {
    /// Adds the orders that lift `card` from `stage` first, and go on as in `later`.
    #[inline(always)]
    pub fn allow(&mut self, card: Card, stage: &Stage, pins: &Pins, mut later: Self) {
        let seated = stage.seats() >> 1;
        later.by_column[usize::from(pins.of(card).column)] = seated;
        for (cards, later) in self.by_column.iter_mut().zip(later.by_column) {
            *cards |= later;
        }
        for (suits, (cards, later)) in (1..).zip(self.by_rival.iter_mut().zip(later.by_rival)) {
            *cards |= later | seated & rival(card, Support(suits));
        }
    }

    /// The deadlines of all orders whatever: only a column's own fixed cards come too late for it.
    pub fn of_any_order(stage: &Stage, pins: &Pins) -> Self {
        let mut deadlines = Self { by_column: [Cards::MAX; COLUMNS], by_rival: [Cards::MAX; 3] };
        for card in cards(stage.pinned) {
            let pin = pins.of(card);
            deadlines.by_column[usize::from(pin.column)] &= !((pin.frees | pin.next) >> 1);
        }
        deadlines
    }

    /// Whether the true parent of a waiting card comes too late.
    #[inline(always)]
    pub fn is_missed_by(&self, waiting: &Waiting) -> bool {
        let late = |seated: Cards| seated & waiting.card == 0;
        waiting.column.is_some_and(|column| late(self.by_column[usize::from(column)]))
            || waiting.rival.is_some_and(|support| late(self.by_rival[usize::from(support.0 - 1)]))
    }
}

/// The true child of the card that `card` would rest on with `support`, as a set.
#[inline(always)]
fn rival(card: Card, support: Support) -> Cards {
    Step { card, to: support }.target() >> 1
}

/// A loose card on another suit, whose true parent is not yet a seat.
pub struct Waiting {
    pub card: Cards,
    /// Its column, if that has a pinned card.
    column: Option<u8>,
    /// Its support, if the true child of that card is pinned.
    rival: Option<Support>,
}

#[inline(always)]
pub fn waiting(board: &Board, stage: &Stage, pins: &Pins) -> impl Iterator<Item = Waiting> {
    cards(board.crossed() & !(stage.seats() >> 1)).map(move |card| {
        let mut base = card.bit();
        while base & board.crossed() != 0 {
            base = (board.linked() + board.parents_of(base)) & !board.linked();
        }
        let support = board.support(card);
        Waiting {
            card: card.bit(),
            column: (base & stage.front != 0).then(|| pins.of(Card::first_of(base)).column),
            rival: (rival(card, support) & stage.pinned != 0).then_some(support),
        }
    })
}
