//! The shortest true account of a loss.

use std::collections::HashSet;

use super::{Obstacle, Reason};
use crate::rules::{Action, Card, CardSet, Position, Target, sort_few};

/// Play is told only if it starts with so few moves, or else with those of one rank.
const MOST_FIRST_MOVES: usize = 3;
/// And if no more than so many other cards ever move.
const MOST_LATER_CARDS: i32 = 4;
const MOST_POSITIONS: usize = 2000;

/// An account of a loss that is shorter than its [`Cause`](super::Cause).
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Story {
    /// Play soon ends.
    DeadEnd {
        /// Every legal move. There may be none.
        first: Vec<Action>,
        /// The other cards that any line of play moves.
        later: CardSet,
    },
    Knot(Knot),
}

/// Blockers that keep one another from moving: if one needs a card that lies behind another
/// blocker, that blocker is in the knot too.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Knot {
    /// Lowest rank first.
    pub cards: Vec<Card>,
    /// The cards that they need. None is ever open while a card that needs it could move.
    pub needed: CardSet,
    /// Those of them that are never open.
    pub buried: CardSet,
    /// Those of them that lie behind a card of the knot.
    pub behind: CardSet,
    /// The blockers that could have a place, but never head a run.
    pub covered: CardSet,
}

impl Story {
    /// The story of a lost `position`, which has these `reasons`, if it has one.
    pub(super) fn of(position: &Position, reasons: &[Reason]) -> Option<Self> {
        // A needed card that is not behind the knot leaves a question open, and so costs extra. A
        // king alone would say nothing of why there is no room for it.
        let cost = |knot: &Knot| {
            (
                knot.needed.is_empty(),
                knot.cards.len() as i32 + 2 * (knot.needed - knot.behind).len(),
            )
        };
        let knots = reasons.iter().map(|seed| Knot::around(seed, position, reasons));
        Self::dead_end(position).or_else(|| knots.min_by_key(cost).map(Self::Knot))
    }

    /// Visits every position, and gives up as soon as there is too much to tell.
    fn dead_end(position: &Position) -> Option<Self> {
        let first = position.actions();
        let is_like_the_first = |action: &Action| {
            matches!(action.target, Target::Card(_))
                && action.head().rank() == first[0].head().rank()
        };
        if first.len() > MOST_FIRST_MOVES && !first.iter().all(is_like_the_first) {
            return None;
        }
        let carried = |actions: &[Action]| -> CardSet {
            actions.iter().flat_map(|action| &action.cards).copied().collect()
        };
        let mut later = CardSet::EMPTY;
        let (mut seen, mut stack) = (HashSet::new(), vec![position.clone()]);
        while let Some(here) = stack.pop() {
            let actions = here.actions();
            later |= carried(&actions) - carried(&first);
            if later.len() > MOST_LATER_CARDS || seen.len() > MOST_POSITIONS {
                return None;
            }
            let next = actions.iter().map(|action| here.after_unchecked(&[action.mv]));
            stack.extend(next.filter(|next| seen.insert(next.canonical_key())));
        }
        Some(Self::DeadEnd { first, later })
    }
}

impl Knot {
    /// The smallest knot that holds the blocker of `seed`.
    fn around(seed: &Reason, position: &Position, reasons: &[Reason]) -> Self {
        let (mut cards, mut needed, mut buried) =
            (vec![seed.blocker.card], seed.needed, seed.buried);
        while let Some(next) = reasons.iter().find(|reason| {
            let card = reason.blocker.card;
            !cards.contains(&card) && position.behind(card).intersects(needed)
        }) {
            cards.push(next.blocker.card);
            (needed, buried) = (needed | next.needed, buried | next.buried);
        }
        let hidden = cards.iter().fold(CardSet::EMPTY, |all, &card| all | position.behind(card));
        sort_few(&mut cards, |&card| (card.rank(), position.placed(card).column));
        let covered = reasons.iter().filter(|it| matches!(it.obstacle, Obstacle::Cover(_)));
        let covered = covered.map(|reason| reason.blocker.card).collect();
        Self { cards, needed, buried, behind: needed & hidden, covered }
    }
}
