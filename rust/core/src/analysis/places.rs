//! Where the cards of a position lie.

use crate::rules::{Card, CardSet, Position};

/// A card, and the index of its column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placed {
    pub card: Card,
    pub column: u8,
}

/// The callers ensure that each card is on the table.
impl Position {
    pub(super) fn placed(&self, card: Card) -> Placed {
        let column = self.columns().iter().position(|column| column.contains(&card));
        Placed { card, column: column.expect("the card is on the table") as u8 }
    }

    /// The cards that `card` covers.
    pub(super) fn behind(&self, card: Card) -> CardSet {
        let column = self.columns()[usize::from(self.placed(card).column)];
        column.iter().copied().take_while(|&other| other != card).collect()
    }

    /// The cards that cover `card`, nearest first.
    pub(super) fn in_front(&self, card: Card) -> impl Iterator<Item = Card> {
        let column = self.columns()[usize::from(self.placed(card).column)];
        column.iter().copied().skip_while(move |&other| other != card).skip(1)
    }

    /// The cards on the table that are one rank above `card`.
    pub(super) fn parents(&self, card: Card) -> CardSet {
        CardSet::of(card).true_parents().same_ranks() & self.cards()
    }

    /// Of `cards`, the one nearest the open end of each column, from left to right.
    pub(super) fn outermost(&self, cards: CardSet) -> Vec<Card> {
        let last = |column: &[Card]| column.iter().copied().rfind(|&card| cards.contains(card));
        self.columns().into_iter().filter_map(last).collect()
    }
}
