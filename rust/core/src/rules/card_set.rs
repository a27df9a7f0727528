//! Sets of cards and of suits, as bitboards.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Not, Sub, SubAssign};

use super::card::{Card, KING};

/// A set of cards in one word. Each suit has a lane of 16 bits:
///
/// ```text
/// bit  15 14 13 12 11 10  9  8  7  6  5  4  3  2  1  0
///       .  .  K  Q  J  T  9  8  7  6  5  4  3  2  A  .
/// ```
///
/// A shift by one changes rank, and the gaps keep a carry from crossing into the next suit.
/// `|` is union, `&` intersection, `-` difference and `!` the rest of the deck.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CardSet(u64);

/// Bit 0 of every lane.
const LANES: u64 = 0x0001_0001_0001_0001;
const ONE_SUIT: u64 = 0x3ffe;

impl CardSet {
    pub const EMPTY: Self = Self(0);
    pub const DECK: Self = Self(LANES * ONE_SUIT);
    pub(crate) const ACES: Self = Self::of_rank(1);
    pub(crate) const KINGS: Self = Self::of_rank(KING);

    #[inline(always)]
    pub const fn of(card: Card) -> Self {
        Self(1 << card.index())
    }

    /// The set of the card with this `index` if `condition` holds, and otherwise none. Where it
    /// holds, `index` must be a card's.
    #[inline(always)]
    pub(crate) const fn at_if(index: usize, condition: bool) -> Self {
        Self((condition as u64) << (index & 63))
    }

    #[inline(always)]
    pub(crate) const fn of_rank(rank: u8) -> Self {
        Self(LANES << rank)
    }

    #[inline(always)]
    pub(crate) const fn of_suit(suit: u8) -> Self {
        Self(ONE_SUIT << (16 * suit))
    }

    /// The word as drawn above, for hashing and for arithmetic that has no name here.
    #[inline(always)]
    pub(crate) const fn bits(self) -> u64 {
        self.0
    }

    /// The cards among `bits`.
    #[inline(always)]
    pub(crate) const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::DECK.0)
    }

    #[inline(always)]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Signed, since most counts are weighed or subtracted.
    #[inline(always)]
    pub const fn len(self) -> i32 {
        self.0.count_ones() as i32
    }

    #[inline(always)]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.index() & 1 != 0
    }

    #[inline(always)]
    pub const fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The card with the lowest number.
    #[inline(always)]
    pub fn first(self) -> Option<Card> {
        (self.0 != 0).then(|| Card::from_index_unchecked(self.0.trailing_zeros()))
    }

    /// This set if `condition` holds and otherwise none, without a branch.
    #[inline(always)]
    pub(crate) const fn only_if(self, condition: bool) -> Self {
        Self(self.0 & (condition as u64).wrapping_neg())
    }

    /// The next rank down, in each card's own suit.
    #[inline(always)]
    pub(crate) const fn true_children(self) -> Self {
        Self::from_bits(self.0 >> 1)
    }

    /// The next rank up, in each card's own suit.
    #[inline(always)]
    pub(crate) const fn true_parents(self) -> Self {
        Self::from_bits(self.0 << 1)
    }

    /// Each card in the suit whose number is its own exclusive-or `change`.
    #[inline(always)]
    pub(crate) const fn with_suits_changed(self, change: u8) -> Self {
        const EVEN_SUITS: u64 = 0x0000_ffff_0000_ffff;
        let bits = if change & 2 == 0 { self.0 } else { self.0.rotate_left(32) };
        Self(if change & 1 == 0 {
            bits
        } else {
            (bits & EVEN_SUITS) << 16 | bits >> 16 & EVEN_SUITS
        })
    }

    /// Every card that has the rank of one of these.
    #[inline(always)]
    pub(crate) const fn same_ranks(self) -> Self {
        let halves = self.0 | self.0.rotate_left(32);
        Self(halves | halves.rotate_left(16))
    }

    /// Of each rank here, the card of the lowest suit.
    #[inline(always)]
    pub(crate) const fn first_of_each_rank(self) -> Self {
        Self(self.0 & !(self.0 << 16 | self.0 << 32 | self.0 << 48))
    }

    /// The suits that have their card of `rank` here.
    #[inline(always)]
    pub(crate) const fn suits_of_rank(self, rank: u8) -> SuitSet {
        // The product gathers bit 0 of the four lanes in its top four bits.
        SuitSet(((self.0 >> rank & LANES).wrapping_mul(0x1000_2000_4000_8000) >> 60) as u8)
    }

    /// The kings of the suits whose other twelve cards are all here.
    #[inline(always)]
    pub(crate) const fn kings_of_full_suits(self) -> Self {
        Self(((self.0 & !Self::KINGS.0) + Self::ACES.0) & Self::KINGS.0)
    }

    /// Climbs from each of these cards up its suit for as long as it stands on one of `links`, and
    /// gives the cards where the climbs stop. No link is a king.
    ///
    /// It is one addition, whose carry does the climbing. Take a column that ends 9♠ 8♠ 7♠ 6♠, and
    /// one that has 4♠ on 5♠ with another card on top:
    ///
    /// ```text
    ///                   K Q J T 9 8 7 6 5 4 3 2 A
    /// links             . . . . . 1 1 1 . 1 . . .    on their true parent
    /// self              . . . . . . . 1 . . . . .    open
    /// sum               . . . . 1 . . . . 1 . . .
    /// sum without links . . . . 1 . . . . . . . .    climb_ends: 9♠ heads the run
    /// sum xor links     . . . . 1 1 1 1 . . . . .    climb: each of the four can move
    /// ```
    #[inline(always)]
    pub(crate) const fn climb_ends(self, links: Self) -> Self {
        Self((links.0 + self.0) & !links.0)
    }

    /// Every card on the way to the [`climb_ends`](Self::climb_ends), both ends included, but for
    /// a start that another climb passes.
    #[inline(always)]
    pub(crate) const fn climb(self, links: Self) -> Self {
        Self((links.0 + self.0) ^ links.0)
    }
}

/// A set of suits: a bit for each suit's number.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SuitSet(u8);

impl SuitSet {
    pub const EMPTY: Self = Self(0);
    pub const DECK: Self = Self(15);

    /// The set of `suit` alone. A number from 4 to 7 is no suit, and gives none.
    #[inline(always)]
    pub const fn of(suit: u8) -> Self {
        Self::from_bits(1 << suit)
    }

    #[inline(always)]
    pub const fn bits(self) -> u8 {
        self.0
    }

    #[inline(always)]
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & Self::DECK.0)
    }

    #[inline(always)]
    pub const fn contains(self, suit: u8) -> bool {
        self.0 >> suit & 1 != 0
    }
}

/// The operators and the iteration that both kinds of set have.
macro_rules! set_operations {
    ($set:ident of $item:ty, $item_at:expr) => {
        set_operations!($set, BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
        set_operations!($set, BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
        set_operations!($set, Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

        impl Not for $set {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                Self::DECK - self
            }
        }

        impl $set {
            /// The members, lowest number first.
            #[inline(always)]
            pub fn iter(mut self) -> impl Iterator<Item = $item> + Clone {
                std::iter::from_fn(move || {
                    (self.0 != 0).then(|| {
                        let item = $item_at(self.0.trailing_zeros());
                        self.0 &= self.0 - 1;
                        item
                    })
                })
            }
        }

        impl FromIterator<$item> for $set {
            #[inline(always)]
            fn from_iter<I: IntoIterator<Item = $item>>(items: I) -> Self {
                items.into_iter().fold(Self::EMPTY, |set, item| set | Self::of(item))
            }
        }

        impl fmt::Debug for $set {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_set().entries(self.iter()).finish()
            }
        }
    };
    ($set:ident, $op:ident::$f:ident, $assign:ident::$g:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $op for $set {
            type Output = Self;
            #[inline(always)]
            fn $f(self, other: Self) -> Self {
                let ($a, $b) = (self.0, other.0);
                Self($bits)
            }
        }

        impl $assign for $set {
            #[inline(always)]
            fn $g(&mut self, other: Self) {
                *self = $op::$f(*self, other);
            }
        }
    };
}

set_operations!(CardSet of Card, Card::from_index_unchecked);
set_operations!(SuitSet of u8, |number| number as u8);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::examples::cards;

    #[test]
    fn debug_names_the_cards() {
        assert_eq!(format!("{:?}", cards("KS 2C TH")), "{2C, TH, KS}");
    }

    #[test]
    fn no_operation_leaves_the_deck() {
        assert_eq!(cards("AD 2D KH").true_children(), cards("AD QH"));
        assert_eq!(cards("AD 2D KH").true_parents(), cards("2D 3D"));
        assert_eq!((!cards("AD")).len(), 51);
    }

    #[test]
    fn a_climb_follows_the_links_of_its_own_run() {
        let (open, links) = (cards("6S JH"), cards("8S 7S 6S 4S"));
        assert_eq!(open.climb_ends(links), cards("9S JH"));
        assert_eq!(open.climb(links), cards("9S 8S 7S 6S JH"));
    }

    #[test]
    fn ranks_and_suits() {
        assert_eq!(cards("5D").same_ranks(), CardSet::of_rank(5));
        assert_eq!(Vec::from_iter(cards("5D 5S 6C").suits_of_rank(5).iter()), [1, 3]);
        assert_eq!(
            [1, 2, 3].map(|by| cards("5D").with_suits_changed(by)),
            ["5C", "5S", "5H"].map(cards)
        );
        assert_eq!((!cards("KC 7D AH")).kings_of_full_suits(), cards("KC KS"));
    }
}
