//! The next move of a short win.

use crate::rules::{Action, Move, Position};
use crate::search::Solver;
use crate::search::resources::budget::{Budget, Limit, Limited};

/// A game that follows hints.
pub(super) struct Hints {
    pub position: Position,
    /// The next hints, as far as the last search has shown them.
    ahead: Vec<Move>,
    /// The last limit that was reached, even if there was a hint all the same.
    pub limit: Option<Limit>,
}

impl Hints {
    pub fn new(position: Position) -> Self {
        Self { position, ahead: Vec::new(), limit: None }
    }

    /// Finds the next hint and plays it.
    pub fn next(&mut self, solver: &mut Solver, budget: &mut Budget) -> Limited<Option<Action>> {
        if self.ahead.is_empty()
            && let Err(limit) = solver.next_hints(&self.position, &mut self.ahead, budget)
        {
            self.limit = Some(limit);
            // A move that keeps the win is a right answer, even if a limit cut the search short.
            if limit == Limit::Cancelled || self.ahead.is_empty() {
                return Err(limit);
            }
        }
        Ok((!self.ahead.is_empty()).then(|| {
            let action = self.position.action_unchecked(self.ahead.remove(0));
            self.position.play_unchecked(action.mv);
            action
        }))
    }
}

impl Solver {
    /// The first move of a short win, or `None` when the game is won or cannot be.
    ///
    /// It depends on the position alone, and following hints always wins.
    pub fn hint(&mut self, position: &Position, budget: &mut Budget) -> Limited<Option<Move>> {
        Ok(Hints::new(position.clone()).next(self, budget)?.map(|action| action.mv))
    }
}
