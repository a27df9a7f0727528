//! The kinds of loss.

use super::{Invariants, Reason};
use crate::rules::{Card, CardSet, Position, Suit};

/// What makes a position lost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cause {
    /// Some pinned cards never move. There is a reason for each column that has one.
    Blocked(Vec<Reason>),
    /// Each pinned card can move, but no line moves all of these.
    Conflict(Vec<Contender>),
    /// One line moves every pinned card, but then there is no room to sort the cards into suits.
    Unsorted(Unsorted),
}

/// A card of a conflict, and everywhere that it can go from where it lies.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Contender {
    pub card: Card,
    pub exits: Exits,
}

/// The places to which some line of play lifts a pinned card.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exits {
    pub onto: CardSet,
    pub empty_column: bool,
    pub foundation: bool,
}

/// What stops the suits from being finished.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsorted {
    /// The suits that no line finishes. With none, each can be finished but not all together.
    pub suits: Vec<Suit>,
    /// Whether those are all the suits on the table.
    pub is_every_suit: bool,
    /// The lowest card that never gets onto the next of its suit, if there is one.
    pub gap: Option<Gap>,
}

/// A card that never gets onto its true parent, which is the next rank of its own suit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub card: Card,
    pub parent: Card,
    /// The card that never leaves `parent`. With none, `parent` is open only while `card` is
    /// covered.
    pub cover: Option<Card>,
}

impl Cause {
    /// A reason for each column that has a stuck card, from left to right.
    pub fn reasons(&self) -> &[Reason] {
        match self {
            Self::Blocked(reasons) => reasons,
            _ => &[],
        }
    }

    pub(super) fn of(position: &Position, invariants: &Invariants) -> Self {
        let Invariants { stuck, never, conflict, .. } = invariants;
        if !stuck.is_empty() {
            let reason = |card| Reason::of(card, position, invariants);
            return Self::Blocked(position.outermost(*stuck).into_iter().map(reason).collect());
        }
        if !conflict.is_empty() {
            let contender = |card: Card| {
                let takes =
                    |parent: &Card| !never.lifts_onto[parent.suit() as usize].contains(card);
                let exits = Exits {
                    onto: position.parents(card).iter().filter(takes).collect(),
                    empty_column: !never.lifts_to_ground.contains(card),
                    foundation: card.is_king() && !never.gone.contains(card.suit_index()),
                };
                Contender { card, exits }
            };
            let cards = position.columns().concat().into_iter();
            return Self::Conflict(
                cards.filter(|&c| conflict.contains(c)).map(contender).collect(),
            );
        }
        // The lowest heads a run at times: a card that stayed on it would be a lower one.
        let lowest = never.joined.iter().min_by_key(|card| card.rank());
        let gap = lowest.map(|card| {
            let parent = Card::new_unchecked(card.rank() + 1, card.suit_index());
            let cover = position.in_front(parent).next().filter(|_| never.open.contains(parent));
            Gap { card, parent, cover }
        });
        let suits = Vec::from_iter(never.gone.iter().map(|suit| Suit::ALL[usize::from(suit)]));
        let is_every_suit = suits.len() + position.foundations().count() == Suit::ALL.len();
        Self::Unsorted(Unsorted { suits, is_every_suit, gap })
    }
}
