//! What the move that lost a game has blocked for good.

use super::{Invariants, stuck_cards};
use crate::rules::Record;
use crate::rules::{Card, Move, Position};
use crate::search::Solver;
use crate::search::model::line::{to_step, to_steps};
use crate::search::resources::budget::{Budget, Limited};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Aftermath {
    /// The invariants after the losing turn. It also asks if `landing` is open, and has no best try.
    pub invariants: Invariants,
    /// The card onto which the losing move went, if it went onto one.
    pub landing: Option<Card>,
    /// Of the cards that are now stuck, the first that a win with the better move would lift.
    pub first_stuck: Option<Card>,
}

impl Solver {
    /// The aftermath of the losing move at `index` of `record`, in whose place `better` wins.
    pub fn aftermath(
        &mut self,
        record: &Record,
        index: usize,
        better: Move,
        budget: &mut Budget,
    ) -> Limited<Aftermath> {
        let moves = record.moves();
        let turn_end = record.turn_starts().get(record.turn_number(index));
        let before = played(record.start(), &moves[..index]);
        let after = played(record.start(), &moves[..turn_end.map_or(moves.len(), |&end| end)]);
        let landing = to_step(&before, moves[index]).target();

        let win = self.solve(&played(&before, &[better]), budget);
        if let Some(limit) = win.limit {
            return Err(limit);
        }
        let win = to_steps(&before, &[&[better], &win.moves[..]].concat());
        let stuck = stuck_cards(&after, budget)?;
        Ok(Aftermath {
            invariants: Invariants::without_best_try(&after, stuck, landing, budget)?,
            landing: landing.first(),
            first_stuck: win.iter().map(|step| step.card).find(|&card| stuck.contains(card)),
        })
    }
}

fn played(start: &Position, moves: &[Move]) -> Position {
    let mut position = start.clone();
    for &mv in moves {
        position.play_unchecked(mv);
    }
    position
}
