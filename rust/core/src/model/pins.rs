//! What one search never changes: where the pinned cards of its starting position lie.

use crate::rules::card::{Card, Cards, same_ranks};
use crate::rules::position::Position;

/// What lies under a pinned card.
#[derive(Clone, Copy, Default)]
pub struct Pin {
    /// The card that it rests on.
    pub under: Cards,
    /// The cards that become loose with it: those between it and `next`, or the ground.
    pub frees: Cards,
    /// The next pinned card down its column, if any.
    pub next: Cards,
    pub column: u8,
}

/// The pins of a starting position. A card is *pinned* while it rests on a card that is not one
/// rank higher. No move pins a card, so every later position has a subset of these.
#[derive(Clone)]
pub struct Pins {
    by_card: [Pin; 64],
    /// All cards on the table at the start.
    pub cards: Cards,
    /// The cards pinned at the start.
    pub pinned: Cards,
    /// Those of them with no other beneath.
    pub deepest: Cards,
}

impl Pins {
    pub fn new(position: &Position) -> Self {
        Self::pinning(position, |under, card| same_ranks(under) & card << 1 == 0)
    }

    /// A layout in which a card on the next rank of another suit also counts as pinned, until it
    /// first moves. Counting asks no more of a pinned card than that it has not moved yet.
    pub fn pinning_every_break(position: &Position) -> Self {
        Self::pinning(position, |under, card| under != card << 1)
    }

    fn pinning(position: &Position, is_pinned: impl Fn(Cards, Cards) -> bool) -> Self {
        let mut pins = Self { by_card: [Pin::default(); 64], cards: 0, pinned: 0, deepest: 0 };
        for (column, cards) in (0..).zip(position.columns()) {
            let mut below = Pin { column, ..Pin::default() };
            for &card in cards {
                pins.cards |= card.bit();
                pins.by_card[card.index()] = below;
                if below.under != 0 && is_pinned(below.under, card.bit()) {
                    pins.pinned |= card.bit();
                    pins.deepest |= Cards::from(below.next == 0) << card.index();
                    (below.frees, below.next) = (0, card.bit());
                } else {
                    below.frees |= card.bit();
                }
                below.under = card.bit();
            }
        }
        pins
    }

    #[inline(always)]
    pub fn of(&self, card: Card) -> &Pin {
        &self.by_card[card.index()]
    }
}
