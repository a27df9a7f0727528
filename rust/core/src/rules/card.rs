//! The 52 cards.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

/// The suits' letters, in the order of their numbers.
pub const SUIT_LETTERS: &str = "CDHS";
const RANK_LETTERS: &str = "A23456789TJQK";

/// The rank of a king. An ace is 1.
pub const KING: u8 = 13;

/// A card's suit. `suit as u8` is its number, from 0 to 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    /// The suits in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];
}

/// A card, numbered 16 × suit + rank.
///
/// ```
/// use simple_simon_core::{Card, Suit};
///
/// let card: Card = "TH".parse()?;
/// assert_eq!((Card::new(10, Suit::Hearts), card.index()), (Some(card), 42));
/// assert_eq!(Card::new(14, Suit::Hearts), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(u8);

impl Card {
    /// The card of this `rank` and `suit`, if the rank is from 1 to 13.
    pub fn new(rank: u8, suit: Suit) -> Option<Self> {
        (1..=KING).contains(&rank).then(|| Self::new_unchecked(rank, suit as u8))
    }

    /// The caller ensures a rank from 1 to 13, and a suit's number.
    #[inline]
    pub(crate) const fn new_unchecked(rank: u8, suit: u8) -> Self {
        debug_assert!(rank >= 1 && rank <= KING && suit < 4);
        Self(16 * suit + rank)
    }

    /// The card with this [`index`](Self::index), if there is one.
    pub fn from_index(index: u8) -> Option<Self> {
        (index < 64 && (1..=KING).contains(&(index & 15))).then_some(Self(index))
    }

    /// The caller ensures that `index` is a card's.
    #[inline]
    pub(crate) const fn from_index_unchecked(index: u32) -> Self {
        Self(index as u8)
    }

    /// The card with this [`number`](Self::number), if there is one.
    pub fn from_number(number: u8) -> Option<Self> {
        Self::new(number % KING + 1, *Suit::ALL.get(usize::from(number / KING))?)
    }

    /// The card's place in the deck, from 0 to 51: suit by suit, from the ace up.
    pub const fn number(self) -> u8 {
        KING * self.suit_index() + self.rank() - 1
    }

    /// From 1, the ace, to [`KING`].
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 & 15
    }

    pub const fn suit(self) -> Suit {
        Suit::ALL[self.index() >> 4]
    }

    /// The suit's number, which is what searches compute with.
    #[inline]
    pub(crate) const fn suit_index(self) -> u8 {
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

/// The rank and the suit in two letters, such as `7C` or `TH`.
impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rank, suit) = (usize::from(self.rank() - 1), usize::from(self.suit_index()));
        f.write_str(&RANK_LETTERS[rank..=rank])?;
        f.write_str(&SUIT_LETTERS[suit..=suit])
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A text that is not a card.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown card {}", super::quoted(.0, 20))]
pub struct ParseCardError(pub String);

/// Each byte's place among `letters`, in either case. A survey reads millions of cards a second.
const fn places(letters: &str) -> [Option<u8>; 256] {
    let (mut places, mut at) = ([None; 256], 0);
    while at < letters.len() {
        let letter = letters.as_bytes()[at];
        places[letter as usize] = Some(at as u8);
        places[letter.to_ascii_lowercase() as usize] = Some(at as u8);
        at += 1;
    }
    places
}

/// Also takes lower case, `10` for `T`, and a suit's symbol for its letter.
impl FromStr for Card {
    type Err = ParseCardError;

    fn from_str(text: &str) -> Result<Self, ParseCardError> {
        static RANKS: [Option<u8>; 256] = places(RANK_LETTERS);
        static SUITS: [Option<u8>; 256] = places(SUIT_LETTERS);
        let find = |places: &[Option<u8>; 256], letter: u8| places[usize::from(letter)];
        let card =
            |rank, suit| Some(Self::new_unchecked(find(&RANKS, rank)? + 1, find(&SUITS, suit)?));
        let letter = |sign| {
            "♣♦♥♠♧♢♡♤".chars().position(|it| it == sign).map(|at| SUIT_LETTERS.as_bytes()[at % 4])
        };
        let letters =
            text.chars().map(|sign| u8::try_from(sign).ok().or_else(|| letter(sign)).unwrap_or(0));
        let parsed = match *letters.take(4).collect::<ArrayVec<u8, 4>>() {
            [rank, suit] => card(rank, suit),
            [b'1', b'0', suit] => card(b'T', suit),
            _ => None,
        };
        parsed.ok_or_else(|| ParseCardError(text.chars().take(20).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::CardSet;

    #[test]
    fn every_card_is_read_back_from_its_text_and_nothing_else_is_a_card() {
        for card in CardSet::DECK.iter() {
            assert_eq!(card.to_string().parse(), Ok(card));
            assert_eq!(Card::new(card.rank(), card.suit()), Some(card));
        }
        assert_eq!("10h".parse::<Card>(), "TH".parse());
        for text in ["", "7", "1H", "0H", "7X", "7HH", "é", " 7H"] {
            assert_eq!(text.parse::<Card>(), Err(ParseCardError(text.into())));
        }
    }
}
