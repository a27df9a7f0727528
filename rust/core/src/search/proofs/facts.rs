//! Facts about single positions, which reachability queries ask about.

use std::ops::{BitOr, Sub};

use crate::rules::{CardSet, SuitSet};
use crate::search::model::board::Board;

/// Facts of which each holds in at least one of some positions, though perhaps not in the same.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Facts {
    /// The cards with nothing on them.
    pub open: CardSet,
    /// The cards that head a run.
    pub heading: CardSet,
    /// The cards on their true parent.
    pub joined: CardSet,
    /// For each suit, the pinned cards that can move onto a card of that suit.
    pub lifts_onto: [CardSet; 4],
    /// The pinned cards that can move into an empty column.
    pub lifts_to_ground: CardSet,
    pub empty_column: bool,
    /// The suits on the foundation.
    pub gone: SuitSet,
}

impl Facts {
    /// What holds in `board`.
    pub fn of(board: &Board) -> Self {
        let (liftable, empty_column) =
            (board.pinned() & board.movable(), board.empty_columns() > 0);
        let fitting = |suit| (board.top & CardSet::of_suit(suit)).same_ranks().true_children();
        Self {
            open: board.top,
            heading: board.movable(),
            joined: board.linked(),
            lifts_onto: [0, 1, 2, 3].map(|suit| liftable & fitting(suit)),
            lifts_to_ground: liftable.only_if(empty_column),
            empty_column,
            gone: board.stage().gone,
        }
    }
}

macro_rules! fact_by_fact {
    ($($op:ident::$f:ident = |$a:ident, $b:ident| $fact:expr;)*) => {$(
        impl $op for Facts {
            type Output = Self;
            fn $f(self, other: Self) -> Self {
                let ($a, $b) = (self.empty_column, other.empty_column);
                Self {
                    open: self.open.$f(other.open),
                    heading: self.heading.$f(other.heading),
                    joined: self.joined.$f(other.joined),
                    lifts_onto: [0, 1, 2, 3].map(|i| self.lifts_onto[i].$f(other.lifts_onto[i])),
                    lifts_to_ground: self.lifts_to_ground.$f(other.lifts_to_ground),
                    empty_column: $fact,
                    gone: self.gone.$f(other.gone),
                }
            }
        }
    )*};
}

fact_by_fact! {
    BitOr::bitor = |a, b| a || b;
    Sub::sub = |a, b| a && !b;
}
