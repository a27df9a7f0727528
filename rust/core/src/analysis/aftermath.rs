//! What the move that lost a game took away.

use super::stuck::stuck_cards;
use super::{Cause, Invariants};
use crate::rules::{Card, CardSet, Move, Position, Target, sort_few};
use crate::search::Solver;
use crate::search::model::line::to_steps;
use crate::search::resources::budget::{Budget, Limited};

/// The position just after a losing turn.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aftermath {
    /// The place that the losing move used up, if that tells why it lost.
    pub taken: Option<Taken>,
    /// Whether any line of play still has an empty column.
    pub has_room: bool,
    /// If columns are blocked, this has one reason: that of a blocker which needs the card taken,
    /// or else of the first that a win would have moved.
    pub cause: Cause,
}

/// A place that a losing move used up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Taken {
    /// The card on which it landed is never open again.
    Card(Card),
    /// It landed on a card of this rank, which a card that is now stuck needs.
    Rank(u8),
    /// It filled an empty column.
    Column,
    /// It filled the last empty column, and none is ever empty again.
    LastColumn,
}

impl Solver {
    /// The aftermath of the `losing` move, in whose place `better` wins from `before`. The losing
    /// turn ends in the position `after`.
    pub(super) fn aftermath(
        &mut self,
        before: &Position,
        [losing, better]: [Move; 2],
        after: &Position,
        budget: &mut Budget,
    ) -> Limited<Aftermath> {
        let win = self.some_win(&before.after_unchecked(&[better]), budget)?.unwrap_or_default();
        let win = to_steps(before, &[&[better], &win[..]].concat());
        let target = before.action_unchecked(losing).target;
        let landing =
            if let Target::Card(card) = target { CardSet::of(card) } else { CardSet::EMPTY };
        let stuck = stuck_cards(after, budget)?;
        let invariants = Invariants::without_best_try(after, stuck, landing, budget)?;

        let has_room = !invariants.never.empty_column;
        let mut cause = Cause::of(after, &invariants);
        if let Cause::Blocked(reasons) = &mut cause {
            let first = win.iter().map(|step| step.card).find(|&card| stuck.contains(card));
            sort_few(reasons, |reason| {
                (!reason.needed.intersects(landing), Some(reason.blocker.card) != first)
            });
            reasons.truncate(1);
        }
        let is_needed = cause.reasons().iter().any(|reason| reason.needed.intersects(landing));
        let taken = match target {
            Target::Card(card) if invariants.never.open.contains(card) => Some(Taken::Card(card)),
            Target::Card(card) => is_needed.then_some(Taken::Rank(card.rank())),
            Target::EmptyColumn(_) => {
                Some(if has_room { Taken::Column } else { Taken::LastColumn })
            }
            Target::Foundation => None,
        };
        Ok(Aftermath { taken, has_room, cause })
    }
}
