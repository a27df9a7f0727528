//! One column of a position.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;

use crate::rules::card::Card;

/// A column's cards, deepest first. Unlike an `ArrayVec` it is `Copy`, so a position is cloned as
/// one block of memory instead of card by card.
#[derive(Clone, Copy)]
pub(crate) struct Column {
    /// Those from `len` on mean nothing.
    cards: [Card; 52],
    len: u8,
}

impl Column {
    #[inline]
    pub fn push(&mut self, card: Card) {
        self.cards[usize::from(self.len)] = card;
        self.len += 1;
    }

    /// Takes off the last `count` cards, and returns the deepest of them.
    #[inline]
    pub fn take(&mut self, count: u8) -> Card {
        self.len -= count;
        self.cards[usize::from(self.len)]
    }
}

impl Default for Column {
    fn default() -> Self {
        Self { cards: [Card::new_unchecked(1, 0); 52], len: 0 }
    }
}

impl Deref for Column {
    type Target = [Card];

    #[inline]
    fn deref(&self) -> &[Card] {
        &self.cards[..usize::from(self.len)]
    }
}

impl PartialEq for Column {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Eq for Column {}

impl Hash for Column {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (**self).hash(state);
    }
}

impl fmt::Debug for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
