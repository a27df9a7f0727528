//! What to do now: a hint, what it leads to, and the moves to avoid.

use std::cmp::Reverse;

use super::hint::Hints;
use super::{Gain, Purpose};
use crate::rules::{Action, Card, CardSet, Position, Record};
use crate::search::resources::budget::{Budget, Limit, Limited};
use crate::search::{Solver, Verdict};

/// A route has at most this many moves.
const LONGEST_ROUTE: usize = 12;
/// Unless the caller sets limits, the route and the traps each get about half a second of nodes.
const NODES_FOR_A_PART: u64 = 1_500_000;
/// A trap names at most this many cards.
const MOST_TRAP_CARDS: i32 = 4;

/// What to do now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The game is already won.
    Won,
    /// The game cannot be won.
    Lost {
        has_moves: bool,
    },
    Plan(Plan),
}

/// How to go on in a game that can be won.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub route: Route,
    /// Whether its first move takes back the player's last.
    pub takes_back: bool,
    /// The legal moves that lose the game now, or the limit that left that open.
    pub losing: Limited<Vec<Action>>,
    /// What to say of those moves, if there are any.
    pub trap: Option<Trap>,
}

/// The moves that following hints makes, up to the first that adds an empty column or finishes a
/// suit, and twelve at most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// There is at least one.
    pub actions: Vec<Action>,
    /// The purpose of each.
    pub purposes: Vec<Purpose>,
    /// What cut the route short, if anything did. Its moves still keep the win.
    pub limit: Option<Limit>,
}

/// The shortest true description of the moves that lose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Trap {
    /// All the moves but the hint.
    AllOthers,
    /// All the moves of these few cards, and no others.
    Moving(Vec<Card>),
    /// This move, which gains the most of them, and so many `others`.
    Tempting { action: Action, others: usize },
}

impl Solver {
    /// The [`hint`](Self::hint) with its plan. It meets a limit only when `hint` would: one that is
    /// reached later is noted in the plan.
    pub fn advise(&mut self, record: &Record, budget: &mut Budget) -> Limited<Advice> {
        let position = record.position();
        let mut hints = Hints::new(Position::clone(position));
        let Some(first) = hints.next(self, budget)? else {
            let has_moves = !position.legal_moves().is_empty();
            return Ok(if position.is_won() { Advice::Won } else { Advice::Lost { has_moves } });
        };
        let takes_back = record.is_taken_back_by(first.mv);
        let losing: Limited<Vec<_>> = budget.for_extras(NODES_FOR_A_PART, |budget| {
            let verdicts = self.verdicts_or_limits(position, budget).into_iter();
            let losing = verdicts.filter(|&(mv, it)| mv != first.mv && it != Ok(Verdict::Winnable));
            losing.map(|(mv, verdict)| verdict.map(|_| position.action_unchecked(mv))).collect()
        });
        let trap = losing.as_ref().ok().and_then(|it| Trap::of(position, it));
        let route = self.route(position, first, hints, budget);
        Ok(Advice::Plan(Plan { route, takes_back, losing, trap }))
    }

    /// The route from `position` that begins with `first` and goes on with `hints`.
    pub(super) fn route(
        &mut self,
        position: &Position,
        first: Action,
        mut hints: Hints,
        budget: &mut Budget,
    ) -> Route {
        let mut actions = vec![first];
        let mut room = position.empty_columns();
        budget.for_extras(NODES_FOR_A_PART, |budget| {
            while actions.len() < LONGEST_ROUTE
                && hints.position.cards() == position.cards()
                && hints.position.empty_columns() <= room
            {
                room = hints.position.empty_columns();
                match hints.next(self, budget) {
                    // A move whose search was cut short need not be the hint.
                    Ok(Some(action)) if hints.limit.is_none() => actions.push(action),
                    _ => break,
                }
            }
        });
        let moves = Vec::from_iter(actions.iter().map(|action| action.mv));
        Route { actions, purposes: position.purposes_unchecked(&moves), limit: hints.limit }
    }
}

impl Route {
    /// What the route is for, and the index of the move that achieves it. That is its milestone, or
    /// if it reaches none, the best that any move after the first gains.
    pub fn goal(&self) -> (usize, &Gain) {
        let last = self.purposes.len() - 1;
        match &self.purposes[last] {
            Purpose { landing: Some(gain @ Gain::Finish(_)), .. }
            | Purpose { leaving: gain @ Gain::Empty(_), .. } => (last, gain),
            _ => {
                let gain = |index: usize| self.purposes[index].best_gain();
                let index = (1..=last).max_by_key(|&i| (gain(i).worth(), Reverse(i))).unwrap_or(0);
                (index, gain(index))
            }
        }
    }
}

impl Trap {
    fn of(position: &Position, losing: &[Action]) -> Option<Self> {
        let legal = position.actions();
        let cards = CardSet::from_iter(losing.iter().map(Action::head));
        let moves_of_cards = legal.iter().filter(|action| cards.contains(action.head())).count();
        if losing.len() > 1 && losing.len() + 1 == legal.len() {
            return Some(Self::AllOthers);
        }
        if losing.len() > 1 && losing.len() == moves_of_cards && cards.len() <= MOST_TRAP_CARDS {
            let mut cards = Vec::from_iter(losing.iter().map(Action::head));
            cards.dedup();
            return Some(Self::Moving(cards));
        }
        let worth = |action: &&Action| Purpose::of(position, action.mv, None).best_gain().worth();
        let action = losing.iter().rev().max_by_key(worth)?.clone();
        Some(Self::Tempting { action, others: losing.len() - 1 })
    }
}
