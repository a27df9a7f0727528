//! Where the positions of a game turn from winnable to lost.

use std::ops::Range;

use crate::rules::{Move, Position};
use crate::search::resources::budget::{Budget, Limit, Limited};
use crate::search::{Solver, Verdict};

pub(super) struct Border {
    /// The positions before these can be won, and those after them are lost. It is empty unless a
    /// `limit` was reached.
    pub open: Range<usize>,
    /// A win from the last position that is known to have one.
    pub win: Vec<Move>,
    pub limit: Option<Limit>,
}

impl Solver {
    /// Bisects some `positions` of one game, as a lost game stays lost. The last is tried first.
    pub(super) fn border(&mut self, positions: &[Position], budget: &mut Budget) -> Border {
        let (mut open, mut probe, mut win) = (0..positions.len(), positions.len() - 1, Vec::new());
        while !open.is_empty() {
            match self.some_win(&positions[probe], budget) {
                Ok(Some(line)) => (open.start, win) = (probe + 1, line),
                Ok(None) => open.end = probe,
                Err(limit) => return Border { open, win, limit: Some(limit) },
            }
            probe = open.start.midpoint(open.end);
        }
        Border { open, win, limit: None }
    }

    /// A win, or `None` if `position` is lost.
    pub(super) fn some_win(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Move>>> {
        if position.is_won() {
            return Ok(Some(Vec::new()));
        }
        let outcome = self.solve(position, budget);
        outcome
            .limit
            .map_or(Ok((outcome.verdict == Verdict::Winnable).then_some(outcome.moves)), Err)
    }
}
