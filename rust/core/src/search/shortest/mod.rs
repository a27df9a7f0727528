//! Shortest wins: sweeps shorten the best line, and a complete search raises the bound.

mod atlas;
mod bound;
mod choices;
mod columns;
mod complete;
mod deadlines;
mod hints;
mod lattice;
mod ledger;
mod ruler;
mod shortener;
mod sleep;
mod stages;
mod sweep;
mod waste;

use std::cell::Cell;

use super::{Outcome, Solver, Verdict};
use crate::rules::Position;
use crate::search::model::line::{to_moves, to_steps};
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
pub(crate) use bound::Bound;
pub use ruler::Progress;
pub(crate) use ruler::{Ruler, Spot};
pub(crate) use sweep::Sweep;
#[cfg(test)]
pub(crate) use {hints::Adviser, sleep::Sleep};

/// What a shortest win gets with neither a time limit nor a node limit: some seconds' worth.
pub const SHORTEST_NODES: u64 = 50_000_000;

impl Solver {
    /// [`solve`](Self::solve), and then shorten the win until it is proved shortest or a limit is
    /// reached.
    pub fn shortest(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        progress: &Cell<Progress>,
    ) -> Outcome {
        budget.by_default(SHORTEST_NODES, |budget| {
            let mut outcome = self.solve(position, budget);
            let limit =
                self.shorten(position, &mut outcome, budget, progress).err().or(outcome.limit);
            Outcome { limit, nodes: budget.nodes(), elapsed: budget.elapsed(), ..outcome }
        })
    }

    /// [`solve`](Self::solve), and then spend at most `nodes` on shortening the win. No more was
    /// asked for than a win, so one that is left unproved has met no limit.
    pub fn short(&mut self, position: &Position, nodes: u64, budget: &mut Budget) -> Outcome {
        let mut outcome = self.solve(position, budget);
        _ = budget
            .within(nodes, |budget| self.shorten(position, &mut outcome, budget, &Cell::default()));
        Outcome { nodes: budget.nodes(), elapsed: budget.elapsed(), ..outcome }
    }

    /// Improves the line and the lower bound of a win until they meet.
    fn shorten(
        &mut self,
        position: &Position,
        win: &mut Outcome,
        budget: &mut Budget,
        progress: &Cell<Progress>,
    ) -> Limited<()> {
        if win.verdict != Verdict::Winnable {
            return Ok(());
        }
        let pins = Pins::pinning_every_break(position);
        let (mut ruler, start) = Ruler::new(position, &pins, self.tuning.sweep, budget)?;
        ruler.learn(&start, &to_steps(position, &win.moves), budget)?;
        let limited = ruler.measure(&start, progress, budget);
        win.moves = to_moves(position, &ruler.line(&start));
        win.lower_bound = win.lower_bound.max(ruler.progress(&start).lower_bound);
        limited.map(drop)
    }
}
