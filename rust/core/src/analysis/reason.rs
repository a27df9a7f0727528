//! Why one card can never move.

use super::{Invariants, Placed};
use crate::rules::{Card, CardSet, Position};

/// Why a *blocker*, which is the stuck card nearest the open end of its column, never moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reason {
    pub blocker: Placed,
    /// The cards on the table that are one rank above it.
    pub needed: CardSet,
    /// Those of them that no line of play opens.
    pub buried: CardSet,
    pub obstacle: Obstacle,
}

/// What keeps a blocker from the place that it needs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// A place can be had, but this card in front of the blocker never finds one for itself.
    Cover(Card),
    /// Each card that it needs is buried, or else open only while the blocker is covered.
    NoParent {
        /// Whether any of the buried ones lies behind the blocker.
        behind: bool,
        /// The indexes of the columns that hold the other buried ones.
        columns: Vec<u8>,
    },
    /// The blocker is a king, and no column is empty while it could move.
    NoColumn {
        /// Whether a column is ever empty.
        has_room: bool,
        /// Whether no other card of its suit is trapped, so that it looks as if it could go up.
        suit_looks_free: bool,
    },
}

impl Reason {
    /// The reason of `card`, which is a blocker of `position`.
    pub(super) fn of(card: Card, position: &Position, invariants: &Invariants) -> Self {
        let Invariants { stuck, never, .. } = invariants;
        let needed = position.parents(card);
        let (buried, has_room) = (needed & never.open, !never.empty_column);
        let has_place = if card.is_king() { has_room } else { buried != needed };

        let obstacle = if has_place && never.heading.contains(card) {
            // The nearest card that does head a run never moves, or the card under it would too.
            let cover = position.in_front(card).find(|&other| !never.heading.contains(other));
            Obstacle::Cover(cover.expect("an open card heads a run"))
        } else if card.is_king() {
            let trapped = stuck.iter().fold(*stuck, |all, other| all | position.behind(other));
            let others = CardSet::of_suit(card.suit_index()) - CardSet::of(card);
            Obstacle::NoColumn { has_room, suit_looks_free: !trapped.intersects(others) }
        } else {
            let elsewhere = buried - position.behind(card);
            let mut columns = Vec::from_iter(elsewhere.iter().map(|c| position.placed(c).column));
            columns.sort_unstable();
            columns.dedup();
            Obstacle::NoParent { behind: elsewhere != buried, columns }
        };
        Self { blocker: position.placed(card), needed, buried, obstacle }
    }
}
