//! The next move of a shortest win, or of a short one where that is too hard to prove.

use super::Route;
use crate::rules::{Move, Position};
use crate::search::Solver;
use crate::search::resources::budget::{Budget, Limit, Limited};

/// Unless the caller sets limits, the later hints of a route get about a third of a second.
const NODES_FOR_A_ROUTE: u64 = 1_500_000;

impl Solver {
    /// The first move of a shortest win, if a modest budget proves one, and otherwise of a short
    /// one. `None` when the game is won or cannot be.
    ///
    /// It depends on the position alone, and following hints always wins.
    pub fn hint(&mut self, position: &Position, budget: &mut Budget) -> Limited<Option<Move>> {
        Ok(Hinted::find(self, position, budget)?.win.first().copied())
    }

    /// The route that following hints takes, and the limit that cut the search for it short, if any
    /// did. Where that takes too long, it goes on along the last win that a hint has shown.
    pub(super) fn hinted_route(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<(Route, Option<Limit>)>> {
        let Hinted { mut win, mut hints, limit } = Hinted::find(self, position, budget)?;
        let follow = |budget: &mut Budget| {
            while hints < Route::length(position, &win) {
                let (here, mut rest) = (position.after_unchecked(&win[..hints]), Vec::new());
                let more = self.hinted_win(&here, &mut rest, budget)?;
                win.splice(hints.., rest);
                hints += more;
            }
            Ok(())
        };
        let limit = limit.or_else(|| budget.for_extras(NODES_FOR_A_ROUTE, follow).err());
        Ok(Route::along(position, &win).map(|route| (route, limit)))
    }
}

/// A win that begins with so many `hints`, unless a `limit` cut the search short.
pub(super) struct Hinted {
    pub win: Vec<Move>,
    hints: usize,
    pub limit: Option<Limit>,
}

impl Hinted {
    pub fn find(solver: &mut Solver, position: &Position, budget: &mut Budget) -> Limited<Self> {
        let mut win = Vec::new();
        match solver.hinted_win(position, &mut win, budget) {
            // A move that keeps the win is a right answer, even if a limit cut the search short.
            Err(limit) if limit == Limit::Cancelled || win.is_empty() => Err(limit),
            found => Ok(Self { win, hints: found.unwrap_or(0), limit: found.err() }),
        }
    }
}
