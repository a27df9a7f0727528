//! Finding the move that lost a game.

use std::ops::Range;

use crate::rules::Record;
use crate::search::resources::budget::{Budget, Limit};
use crate::search::{Solver, Verdict};
use crate::{Move, Position};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Review {
    Winnable,
    LostFromStart,
    /// The move at this index of the history lost the game, and `better` would have kept the win.
    ThrownAway {
        index: usize,
        better: Move,
    },
    /// If a move lost the game, its index is among the `suspects`.
    Undecided {
        suspects: Range<usize>,
        limit: Limit,
    },
}

impl Solver {
    /// Reviews a record. If a move lost the game, it also gives advice: a move that keeps the win
    /// and is legal before the losing turn. That is the review's `better` move, unless the loss
    /// fell within a pile, whose middle the player never saw.
    pub fn review_turns(&mut self, record: &Record, budget: &mut Budget) -> (Review, Option<Move>) {
        let (start, history) = (record.start(), record.moves());
        let review = self.review(start, history, budget);
        let Review::ThrownAway { index, better } = review else { return (review, None) };
        let turn_start = record.turn_starts()[record.turn_number(index) - 1];
        if turn_start == index {
            return (review, Some(better));
        }
        // The turn's first move kept the win, so it will do when a limit leaves no hint.
        let hint = self.hint(start, &history[..turn_start], budget);
        (review, Some(hint.ok().flatten().unwrap_or(history[turn_start])))
    }

    /// Reviews `history`, which is legal from `start`.
    ///
    /// Only an irreversible move can lose, and a lost game stays lost, so it bisects those moves.
    pub fn review(&mut self, start: &Position, history: &[Move], budget: &mut Budget) -> Review {
        // The position before each irreversible move, then the last one, each with its index.
        let mut points = Vec::new();
        let mut position = start.clone();
        for (index, &mv) in history.iter().enumerate() {
            if !position.is_reversible_unchecked(mv) {
                points.push((index, position.clone()));
            }
            position.play_unchecked(mv);
        }
        points.push((history.len(), position));

        // The points before `open` are winnable, and those after it lost.
        let mut open = 0..points.len();
        let mut winning_move = None;
        let mut probe = open.end - 1;
        while !open.is_empty() {
            let outcome = self.solve(&points[probe].1, budget);
            if let Some(limit) = outcome.limit {
                let first = open.start.checked_sub(1).map_or(0, |winnable| points[winnable].0);
                let suspects = first..history.len().min(points[open.end - 1].0 + 1);
                return Review::Undecided { suspects, limit };
            }
            if outcome.verdict == Verdict::Winnable {
                (open.start, winning_move) = (probe + 1, outcome.moves.first().copied());
            } else {
                open.end = probe;
            }
            probe = open.start.midpoint(open.end);
        }

        match winning_move {
            _ if open.start == points.len() => Review::Winnable,
            None => Review::LostFromStart,
            Some(any_winner) => {
                let index = points[open.start - 1].0;
                let hint = self.hint(start, &history[..index], budget);
                Review::ThrownAway { index, better: hint.ok().flatten().unwrap_or(any_winner) }
            }
        }
    }
}
