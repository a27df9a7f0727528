//! Finding the move that lost a game.

use std::ops::{Range, RangeInclusive};

use super::border::Border;
use super::hint::Hinted;
use super::{Aftermath, Route};
use crate::rules::{Action, Move, Record};
use crate::search::Solver;
use crate::search::resources::budget::{Budget, Limit};

/// How a game stands, and whose doing that is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Review {
    Won,
    Winnable,
    /// The record's start was lost. Unless that is a deal, play may have led up to it.
    LostFromStart {
        is_deal: bool,
        has_moves: bool,
    },
    ThrownAway(Box<Mistake>),
    Undecided {
        /// If a move lost the game, its index in the record is among these.
        suspects: Range<usize>,
        /// The numbers of their turns, if there are any.
        turns: Option<RangeInclusive<usize>>,
        limit: Limit,
    },
}

/// The move that lost a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its index in the record's moves.
    pub index: usize,
    /// The number of its turn, from 1.
    pub number: usize,
    /// The pile that the turn moved. If it did more than that, the losing move alone.
    pub action: Action,
    /// Whether `action` is the whole turn.
    pub is_whole_turn: bool,
    /// A move that would have kept the win in its place.
    pub better: Move,
    /// A move that keeps the win and is legal before the turn. It is `better`, unless the loss fell
    /// within a pile, whose middle the player never saw.
    pub advice: Action,
    /// The start of the win that `advice` begins; `None` if a limit was reached first.
    pub route: Option<Route>,
    /// `None` if a limit was reached first.
    pub aftermath: Option<Aftermath>,
}

impl Solver {
    /// Finds the move after which a game could no longer be won, if there is one.
    ///
    /// Only an irreversible move can lose, and a lost game stays lost, so it bisects those moves.
    pub fn review(&mut self, record: &Record, budget: &mut Budget) -> Review {
        // The position before each irreversible move, then the last one, and the index of each.
        let (history, mut positions, mut indices) = (record.moves(), Vec::new(), Vec::new());
        let mut position = (**record.start()).clone();
        for (index, &mv) in history.iter().enumerate() {
            if !position.is_reversible_unchecked(mv) {
                positions.push(position.clone());
                indices.push(index);
            }
            position.play_unchecked(mv);
        }
        positions.push(position);
        indices.push(history.len());

        let Border { open, win, limit } = self.border(&positions, budget);
        let last_winnable = open.start.checked_sub(1).map(|at| indices[at]);
        if let Some(limit) = limit {
            let first = last_winnable.unwrap_or(0);
            let end = history.len().min(indices[open.end - 1] + 1);
            let turns =
                (first < end).then(|| record.turn_number(first)..=record.turn_number(end - 1));
            return Review::Undecided { suspects: first..end, turns, limit };
        }
        match last_winnable {
            _ if record.position().is_won() => Review::Won,
            _ if open.start == positions.len() => Review::Winnable,
            None => Review::LostFromStart {
                is_deal: record.deal_id.is_some(),
                has_moves: !history.is_empty(),
            },
            Some(index) => {
                Review::ThrownAway(Box::new(self.mistake(record, index, win[0], budget)))
            }
        }
    }

    /// Studies the losing move at `index`, in whose place `winner` is known to keep the win.
    fn mistake(
        &mut self,
        record: &Record,
        index: usize,
        winner: Move,
        budget: &mut Budget,
    ) -> Mistake {
        let (start, history, number) = (record.start(), record.moves(), record.turn_number(index));
        let first = record.turn_starts()[number - 1];
        let end = record.turn_starts().get(number).copied().unwrap_or(history.len());
        let at = |index| start.after_unchecked(&history[..index]);
        let mut hint = |index| {
            let Hinted { win, limit, .. } = Hinted::find(self, &at(index), budget).ok()?;
            Some((Route::along(&at(index), &win)?, limit))
        };

        let mut found = hint(index);
        let better = found.as_ref().map_or(winner, |(route, _)| route.actions[0].mv);
        let (before, mut advice) = (at(first), better);
        if first < index {
            // The turn's first move kept the win, so it will do when a limit leaves no hint.
            found = hint(first);
            advice = found.as_ref().map_or(history[first], |(route, _)| route.actions[0].mv);
        }
        let aftermath = self.aftermath(&at(index), [history[index], better], &at(end), budget).ok();
        let pile = before.pile_of(&history[first..end]);
        Mistake {
            index,
            number,
            action: match pile {
                Some(pile) => before.action_unchecked(pile),
                None => at(index).action_unchecked(history[index]),
            },
            is_whole_turn: pile.is_some() || first + 1 == end,
            better,
            advice: before.action_unchecked(advice),
            route: found.and_then(|(route, limit)| limit.is_none().then_some(route)),
            aftermath,
        }
    }
}
