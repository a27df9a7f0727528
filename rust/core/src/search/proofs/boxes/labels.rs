//! The 209 ways in which the four cards of a rank can rest on those one rank up, and sets of them.

use std::ops::{BitAnd, BitOr, Sub};

use crate::rules::SuitSet;
use crate::search::model::board::Board;

/// Stands for no card one rank up: the ground, a pin or the foundation. The stage says which.
pub const NO_PARENT: u8 = 4;

/// More cards than any sum of ranks has, and small enough to be added a few times in an `i8`.
pub const NEVER: i8 = 30;

/// For each suit's card, the suit of the card one rank up that it rests on, or [`NO_PARENT`].
pub type Parents = [u8; 4];

const COUNT: usize = 209;

/// The labels are numbered by how many of their cards are *unseated*, that is, have no parent. So
/// the first member of a set has the fewest, and those with at most so many are a prefix.
struct Tables {
    parents: [Parents; COUNT],
    /// By byte of a set, since the labels of a byte all have the same. The last is for no label.
    unseated: [i8; 33],
    /// The number of each label, by its [`digits`].
    number: [u8; 625],
    /// By suit and parent.
    resting: [[Labels; 8]; 4],
    /// By suit of the parent.
    leaving_open: [Labels; 4],
    /// By set of parents.
    avoiding: [Labels; 16],
    /// By one more than the number of cards unseated.
    at_most: [Labels; 6],
}

const fn digits([c, d, h, s]: Parents) -> usize {
    c as usize + 5 * d as usize + 25 * h as usize + 125 * s as usize
}

static TABLES: Tables = {
    let none = Labels::EMPTY;
    let mut t = Tables {
        parents: [[0; 4]; COUNT],
        unseated: [NEVER; 33],
        number: [0; 625],
        resting: [[none; 8]; 4],
        leaving_open: [none; 4],
        avoiding: [none; 16],
        at_most: [none; 6],
    };
    // Five passes over all choices of parents, one for each number of cards unseated.
    let (mut i, mut number) = (0, 0);
    while i < 5 * 625 {
        let (unseated, code) = (i / 625, i % 625);
        let parents =
            [(code % 5) as u8, (code / 5 % 5) as u8, (code / 25 % 5) as u8, (code / 125) as u8];
        let taken: usize =
            (1 << parents[0] | 1 << parents[1] | 1 << parents[2] | 1 << parents[3]) & 15;
        let without = (parents[0] / 4 + parents[1] / 4 + parents[2] / 4 + parents[3] / 4) as usize;
        if without == unseated && taken.count_ones() as usize + unseated == 4 {
            (t.parents[number], t.unseated[number / 8], t.number[code]) =
                (parents, unseated as i8, number as u8);
            let mut k = 0;
            while k < 16 {
                t.avoiding[k].insert_if(number, taken & k == 0);
                if k < 4 {
                    t.resting[k][parents[k] as usize].insert_if(number, true);
                    t.leaving_open[k].insert_if(number, taken >> k & 1 == 0);
                }
                if k < 6 {
                    t.at_most[k].insert_if(number, unseated < k);
                }
                k += 1;
            }
            number += 1;
        }
        i += 1;
    }
    assert!(number == COUNT);
    t
};

/// The number of a label, by [`Board::supports_of_rank`].
static NUMBER_BY_SUPPORTS: [u8; 1 << 12] = {
    let (mut numbers, mut bits) = ([0; 1 << 12], 0);
    while bits < numbers.len() {
        let (mut parents, mut suit) = ([NO_PARENT; 4], 0);
        while suit < 4 {
            if bits >> (8 + suit) & 1 == 0 {
                parents[suit] = (bits >> suit & 1 | bits >> (3 + suit) & 2) as u8 ^ suit as u8;
            }
            suit += 1;
        }
        numbers[bits] = TABLES.number[digits(parents)];
        bits += 1;
    }
    numbers
};

/// One label, by its number.
#[derive(Clone, Copy, Default)]
pub struct Label(u8);

impl Label {
    /// What the cards of `rank` rest on in `board`.
    #[inline(always)]
    pub fn in_board(board: &Board, rank: u8) -> Self {
        Self(NUMBER_BY_SUPPORTS[board.supports_of_rank(rank)])
    }

    #[inline(always)]
    pub fn of(parents: Parents) -> Self {
        Self(TABLES.number[digits(parents)])
    }
}

/// A set of labels, a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Debug)]
#[repr(align(32))]
pub struct Labels([u64; 4]);

impl Labels {
    pub const EMPTY: Self = Self([0; 4]);

    const fn insert_if(&mut self, number: usize, condition: bool) {
        self.0[number / 64] |= (condition as u64) << (number % 64);
    }

    #[inline(always)]
    pub fn of(label: Label) -> Self {
        let mut labels = Self::EMPTY;
        labels.insert(label);
        labels
    }

    #[inline(always)]
    pub fn insert(&mut self, label: Label) {
        self.insert_if(label.0.into(), true);
    }

    #[inline(always)]
    pub fn contains(&self, label: Label) -> bool {
        self.0[usize::from(label.0 / 64)] >> (label.0 % 64) & 1 != 0
    }

    /// The labels in which the card of `suit` has this `parent`.
    #[inline(always)]
    pub fn resting(suit: u8, parent: u8) -> Self {
        TABLES.resting[usize::from(suit & 3)][usize::from(parent & 7)]
    }

    /// The labels that put no card on the `parent` of this suit.
    #[inline(always)]
    pub fn leaving_open(parent: u8) -> Self {
        TABLES.leaving_open[usize::from(parent)]
    }

    /// The labels that put no card on any of these `parents`.
    #[inline(always)]
    pub fn avoiding(parents: SuitSet) -> Self {
        TABLES.avoiding[usize::from(parents.bits() & 15)]
    }

    /// The labels with at most so many cards `unseated`.
    #[inline(always)]
    pub fn at_most(unseated: i8) -> Self {
        TABLES.at_most[(unseated + 1).clamp(0, 5) as usize]
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    /// The number of the first member; 256 if there is none.
    #[inline(always)]
    fn first_number(self) -> usize {
        let [a, b, c, d] = self.0.map(u128::from);
        let (low, high) = (a | b << 64, c | d << 64);
        std::hint::select_unpredictable(low != 0, low.trailing_zeros(), 128 + high.trailing_zeros())
            as usize
    }

    #[inline(always)]
    fn first(self) -> Option<Parents> {
        TABLES.parents.get(self.first_number()).copied()
    }

    /// The fewest cards unseated in any member; [`NEVER`] if there is none.
    #[inline(always)]
    pub fn least(self) -> i8 {
        TABLES.unseated[self.first_number() / 8]
    }

    /// Every label that differs from a member at most in what the card of `suit` rests on.
    #[inline(always)]
    pub fn with_any_parent(mut self, suit: u8) -> Self {
        let mut all = Self::EMPTY;
        while let Some(parents) = self.first() {
            let [a, b, c] = [suit ^ 1, suit ^ 2, suit ^ 3];
            let variants = Self::resting(a, parents[usize::from(a & 3)])
                & Self::resting(b, parents[usize::from(b & 3)])
                & Self::resting(c, parents[usize::from(c & 3)]);
            (all, self) = (all | variants, self - variants);
        }
        all
    }

    pub fn iter(mut self) -> impl Iterator<Item = Parents> {
        std::iter::from_fn(move || {
            let parents = self.first()?;
            self = self - Self::of(Label::of(parents));
            Some(parents)
        })
    }
}

macro_rules! word_by_word {
    ($($op:ident::$f:ident = |$a:ident, $b:ident| $word:expr;)*) => {$(
        impl $op for Labels {
            type Output = Self;
            #[inline(always)]
            fn $f(self, other: Self) -> Self {
                Self(std::array::from_fn(|i| { let ($a, $b) = (self.0[i], other.0[i]); $word }))
            }
        }
    )*};
}

word_by_word! {
    BitOr::bitor = |a, b| a | b;
    BitAnd::bitand = |a, b| a & b;
    Sub::sub = |a, b| a & !b;
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn labels_come_in_the_order_of_their_unseated_cards() {
        let sizes = [-1, 0, 1, 2, 3, 4].map(|unseated| Labels::at_most(unseated).iter().count());
        assert_eq!(sizes, [0, 24, 120, 192, 208, 209]);
        for parents in Labels::at_most(4).iter() {
            let unseated = parents.iter().filter(|&&parent| parent == NO_PARENT).count();
            assert_eq!(Labels::of(Label::of(parents)).least(), unseated as i8);
        }
        assert_eq!(Labels::EMPTY.least(), NEVER);
    }

    #[test]
    fn a_card_can_take_any_parent_that_no_other_has() {
        let variants = Labels::of(Label::of([0, NO_PARENT, 3, NO_PARENT])).with_any_parent(1);
        assert_eq!(Vec::from_iter(variants.iter().map(|parents| parents[1])), [1, 2, NO_PARENT]);
    }
}
