//! The loose cards that must make way for a lift before their own true parent can take them.
//!
//! Each such *late* card costs one more wasted move. `docs/internals/shortest.md` has the argument.

use super::columns::Columns;
use crate::rules::{COLUMNS, Card, CardSet};
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;

/// Level `k` is for the orders that waste at most `k` lifts more than the least. The last level is
/// for any order.
pub const LEVELS: usize = 3;

/// What can be a seat by the time of each lift to come, over some set of orders of lifts.
#[derive(Clone, Copy, Default)]
pub struct Deadlines {
    /// For each column, the cards whose true parent can be a seat when its front card is lifted.
    by_column: [CardSet; COLUMNS],
    /// For each [`Support`] of another suit, the cards whose true parent can be a seat when that
    /// support's own true child is lifted.
    by_true_child: [CardSet; 3],
}

impl Deadlines {
    /// Adds the orders that lift `card` first, and go on as in `later`.
    #[inline(always)]
    pub fn allow(&mut self, card: Card, census: &Census, pins: &Pins, later: &Self) {
        let (seated, column) = (census.with_true_seat(), usize::from(pins.of(card).column));
        let own = self.by_column[column] | seated;
        for (cards, &later) in self.by_column.iter_mut().zip(&later.by_column) {
            *cards |= later;
        }
        self.by_column[column] = own;

        for (change, (cards, &later)) in
            (1..).zip(self.by_true_child.iter_mut().zip(&later.by_true_child))
        {
            *cards |= later | seated & CardSet::of(card).with_suits_changed(change);
        }
    }

    /// The deadlines of all orders whatever: only a column's own fixed cards come too late for it.
    #[inline(always)]
    pub fn of_any_order(census: &Census, pins: &Pins) -> Self {
        let mut deadlines =
            Self { by_column: [CardSet::DECK; COLUMNS], by_true_child: [CardSet::DECK; 3] };
        for pin in census.front.iter().map(|card| pins.of(card)) {
            deadlines.by_column[usize::from(pin.column)] -= pin.beneath.true_children();
        }
        deadlines
    }
}

/// For each level, the cards that are late.
#[derive(Clone, Copy, Default)]
pub struct Late([CardSet; LEVELS]);

impl Late {
    /// The fewest moves that must be wasted on top of the least wasted lifts.
    #[inline(always)]
    pub fn cost(&self) -> i32 {
        (0..).zip(self.0).fold(i32::MAX, |least, (lifts, late)| least.min(lifts + late.len()))
    }

    /// What is sure to stay late after a lift of `card` that wastes `extra` lifts more than the
    /// least. The lift may be the move that a late card of its rank stood for.
    #[inline(always)]
    pub fn cost_after_lift(&self, card: Card, extra: i32) -> i32 {
        let paid = CardSet::of(card).same_ranks() - CardSet::of(card);
        let level = |lifts: i32| self.0[(LEVELS - 1).min((lifts + extra) as usize)] - paid;
        (0..LEVELS as i32).fold(i32::MAX, |least, lifts| least.min(lifts + level(lifts).len()))
    }

    /// The cards that are late at some level.
    #[inline(always)]
    pub fn any(&self) -> CardSet {
        self.0[0]
    }

    #[inline(always)]
    pub fn without(&self, card: Card) -> Self {
        Self(self.0.map(|late| late - CardSet::of(card)))
    }

    #[inline(always)]
    fn add(&mut self, other: &Self, among: CardSet) {
        for (late, &other) in self.0.iter_mut().zip(&other.0) {
            *late |= other & among;
        }
    }
}

/// The cards that would be late in each place, throughout one stage.
#[derive(Clone, Copy)]
pub struct Lateness {
    /// The last is for the columns that have no front card.
    in_column: [Late; COLUMNS + 1],
    in_some_column: CardSet,
    /// By [`Support`]. No card is late on its true parent.
    on_support: [Late; 4],
}

impl Lateness {
    #[inline(always)]
    pub fn new(levels: [&Deadlines; LEVELS], census: &Census, pins: &Pins) -> Self {
        // Only a card whose true parent is not yet a seat can be late: a loose one, or a front card
        // after its lift.
        let waiting = census.seats() - census.with_true_seat();
        let mut lateness = Self {
            in_column: Default::default(),
            in_some_column: CardSet::EMPTY,
            on_support: Default::default(),
        };
        for column in census.front.iter().map(|card| usize::from(pins.of(card).column)) {
            lateness.in_column[column] =
                Late(levels.map(|level| waiting - level.by_column[column]));
            lateness.in_some_column |= lateness.in_column[column].any();
        }
        for (at, late) in lateness.on_support[1..].iter_mut().enumerate() {
            let with_true_child = waiting & census.pinned.with_suits_changed(at as u8 + 1);
            *late = Late(levels.map(|level| with_true_child - level.by_true_child[at]));
        }
        lateness
    }

    /// The late cards of `board`.
    #[inline(always)]
    pub fn of(&self, board: &Board, columns: &Columns) -> Late {
        let mut late = Late::default();
        for (support, on_support) in (1..).zip(&self.on_support[1..4]) {
            late.add(on_support, board.resting_on(Support(support)));
        }
        for card in (board.crossed() & self.in_some_column).iter() {
            late.add(&self.in_column[columns.of(CardSet::of(card))], CardSet::of(card));
        }
        late
    }

    /// The late cards after `step`, given those that are `late` but for its own card. No other can
    /// change, since the rest of the run stay on their true parents.
    #[inline(always)]
    pub fn after(&self, step: Step, columns: &Columns, late: &Late) -> Late {
        let (crossed, mut after) = (CardSet::of(step.card).only_if(step.to.is_crossed()), *late);
        after.add(&self.on_support[usize::from(step.to.0 & 3)], crossed);
        after.add(&self.in_column[columns.of(step.target())], crossed);
        after
    }
}
