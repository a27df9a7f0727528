//! Cards, and sets of cards as bitboards.

use std::fmt;

/// The suits' letters, in the order of their numbers.
const SUIT_LETTERS: &str = "CDHS";
const RANK_LETTERS: &str = "A23456789TJQK";

/// The rank of a king. An ace is 1.
pub const KING: u8 = 13;

/// A card, numbered 16 × suit + rank.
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
        (index < 64 && DECK >> index & 1 != 0).then_some(Self(index))
    }

    /// The lowest card of a set that is not empty.
    #[inline]
    pub(crate) fn first_of(set: Cards) -> Self {
        Self(set.trailing_zeros() as u8)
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

    /// The set of this card alone.
    #[inline]
    pub(crate) const fn bit(self) -> Cards {
        1 << self.index()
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

/// A set of cards. Each suit has a lane of 16 bits:
///
/// ```text
/// bit  15 14 13 12 11 10  9  8  7  6  5  4  3  2  1  0
///       .  .  K  Q  J  T  9  8  7  6  5  4  3  2  A  .
/// ```
///
/// A shift by one changes rank, and the gaps keep a carry from crossing into the next suit.
pub(crate) type Cards = u64;

/// Bit 0 of every lane.
pub(crate) const LANES: u64 = 0x0001_0001_0001_0001;
pub(crate) const ACES: Cards = LANES << 1;
pub(crate) const KINGS: Cards = LANES << KING;
pub(crate) const DECK: Cards = LANES * 0x3ffe;

/// The thirteen cards of a suit.
#[inline(always)]
pub(crate) const fn whole_suit(suit: u8) -> Cards {
    0x3ffe << (16 * suit)
}

/// Every card that has the rank of some card in `set`.
#[inline(always)]
pub(crate) const fn same_ranks(set: Cards) -> Cards {
    let halves = set | set.rotate_left(32);
    halves | halves.rotate_left(16)
}

/// The kings of the suits whose lower twelve cards are all in `set`.
#[inline(always)]
pub(crate) const fn kings_over_all(set: Cards) -> Cards {
    ((set & !KINGS) + ACES) & KINGS
}

#[inline(always)]
pub(crate) const fn count(set: Cards) -> i32 {
    set.count_ones() as i32
}

/// The cards of a set, lowest number first.
#[inline(always)]
pub(crate) fn cards(mut set: Cards) -> impl Iterator<Item = Card> {
    std::iter::from_fn(move || {
        (set != 0).then(|| {
            let card = Card::first_of(set);
            set &= set - 1;
            card
        })
    })
}
