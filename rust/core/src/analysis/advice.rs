//! What to do now: a hint, what it leads to, and the moves to avoid.

use super::{Purpose, Route};
use crate::rules::{Action, Card, CardSet, Position, Record};
use crate::search::resources::budget::{Budget, Limit, Limited};
use crate::search::{Solver, Verdict};

/// Unless the caller sets limits, the traps get about half a second of nodes.
const NODES_FOR_TRAPS: u64 = 1_500_000;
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
    /// What cut the search for the route short, if anything did. Its moves still keep the win.
    pub limit: Option<Limit>,
    /// Whether its first move takes back the player's last.
    pub takes_back: bool,
    /// The legal moves that lose the game now, or the limit that left that open.
    pub losing: Limited<Vec<Action>>,
    /// What to say of those moves, if there are any.
    pub trap: Option<Trap>,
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
        let Some((route, limit)) = self.hinted_route(position, budget)? else {
            let has_moves = !position.legal_moves().is_empty();
            return Ok(if position.is_won() { Advice::Won } else { Advice::Lost { has_moves } });
        };
        let first = route.actions[0].mv;
        let takes_back = record.is_taken_back_by(first);
        let losing = budget.for_extras(NODES_FOR_TRAPS, |budget| {
            let verdicts = self.verdicts_or_limits(position, budget).into_iter();
            let losing = verdicts.filter(|&(mv, it)| mv != first && it != Ok(Verdict::Winnable));
            losing.map(|(mv, verdict)| verdict.map(|_| position.action_unchecked(mv))).collect()
        });
        let losing: Limited<Vec<_>> = losing.and_then(|found| found.ok_or(Limit::Nodes));
        let trap = losing.as_ref().ok().and_then(|it| Trap::of(position, it));
        Ok(Advice::Plan(Plan { route, limit, takes_back, losing, trap }))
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
