//! The 52 cards.

use std::fmt;

/// The suits' letters, in the order of their numbers.
pub const SUIT_LETTERS: &str = "CDHS";
const RANK_LETTERS: &str = "A23456789TJQK";

/// The rank of a king. An ace is 1.
pub const KING: u8 = 13;

/// A card, numbered 16 × suit + rank.
///
/// ```
/// let card = simple_simon_core::Card::new(10, 2);
/// assert_eq!((card.to_string(), card.index()), ("TH".into(), 42));
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of a rank from 1 to 13 and a suit from 0 to 3.
    #[inline]
    pub const fn new(rank: u8, suit: u8) -> Self {
        debug_assert!(rank >= 1 && rank <= KING && suit < 4);
        Self(16 * suit + rank)
    }

    /// The card with this [`index`](Self::index), if there is one.
    pub fn from_index(index: u8) -> Option<Self> {
        (index < 64 && (1..=KING).contains(&(index & 15))).then_some(Self(index))
    }

    /// The card with this index, which is known to be a card's.
    #[inline]
    pub(super) const fn at(index: u32) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 & 15
    }

    #[inline]
    pub const fn suit(self) -> u8 {
        self.0 >> 4
    }

    #[inline]
    pub(crate) const fn is_king(self) -> bool {
        self.rank() == KING
    }

    /// The card's number, which is below 64.
    #[inline]
    pub const fn index(self) -> usize {
        (self.0 & 63) as usize
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rank, suit) = (usize::from(self.rank() - 1), usize::from(self.suit()));
        f.write_str(&RANK_LETTERS[rank..=rank])?;
        f.write_str(&SUIT_LETTERS[suit..=suit])
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
