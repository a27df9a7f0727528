//! Shortest wins: beams shorten the best line, and complete searches raise the lower bound.

mod beam;
mod bound;
mod deadlines;
mod within;

use std::cell::Cell;

use super::{Costs, Outcome, Solver, Verdict};
use crate::model::board::{Board, Step};
use crate::model::census::Census;
use crate::model::line::to_moves;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::rules::{Move, Position};
pub(crate) use beam::Beam;
pub(crate) use bound::Bound;
pub(crate) use within::win_within;

/// How far a search for the shortest win has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The length of the best win so far.
    pub best: Option<usize>,
    pub lower_bound: usize,
}

impl Solver {
    /// [`solve`](Self::solve), and then shorten the win until it is proved shortest or a limit is
    /// reached.
    pub fn shortest(
        &mut self,
        position: &Position,
        budget: &mut Budget,
        progress: &Cell<Progress>,
    ) -> Outcome {
        budget.limit_nodes_if_unlimited(NODES_IF_UNLIMITED);
        let mut outcome = self.solve(position, budget);
        outcome.limit =
            self.shorten(position, &mut outcome, budget, progress).err().or(outcome.limit);
        Outcome { nodes: budget.nodes(), elapsed: budget.elapsed(), ..outcome }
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
        outcome: &mut Outcome,
        budget: &mut Budget,
        progress: &Cell<Progress>,
    ) -> Limited<()> {
        if outcome.verdict != Verdict::Winnable {
            return Ok(());
        }
        Shortening {
            position,
            best: &mut outcome.moves,
            lower_bound: &mut outcome.lower_bound,
            progress,
        }
        .run(&self.tuning.beam, budget)
    }
}

/// Some seconds' worth.
const NODES_IF_UNLIMITED: u64 = 50_000_000;
/// Each later beam is three times as wide.
const FIRST_WIDTH: u64 = 100;
/// Beams up to this width run before any costly proof: they mostly find the shortest win.
const EARLY_WIDTH: u64 = 3000;
const MAX_WIDTH: u64 = 100_000;

struct Shortening<'a> {
    position: &'a Position,
    best: &'a mut Vec<Move>,
    lower_bound: &'a mut usize,
    progress: &'a Cell<Progress>,
}

impl Shortening<'_> {
    fn run(&mut self, costs: &Costs, budget: &mut Budget) -> Limited<()> {
        let pins = Pins::pinning_every_break(self.position);
        let start = Board::new(self.position, &pins);
        let mut bound = Bound::new(&pins);
        *self.lower_bound += bound.wasted(&Census::new(&pins, pins.pinned), budget)? as usize;

        let (mut width, mut last_proof) = (FIRST_WIDTH, None);
        while *self.lower_bound < self.best.len() {
            self.progress
                .set(Progress { best: Some(self.best.len()), lower_bound: *self.lower_bound });
            // The last proof's cost says what the next beam may cost.
            let affordable = last_proof
                .map_or(FIRST_WIDTH, |nodes: u64| (2 * nodes).min(EARLY_WIDTH + nodes / 100));
            if width <= affordable.min(MAX_WIDTH) {
                let most = self.best.len() as u32 - 1;
                let beam = Beam { width: width as usize, most, costs, is_allowed: &|_| true };
                self.take(beam.search(start, &mut bound, budget)?);
                width *= 3;
            } else {
                // Each level of deadlines prunes more, but takes longer to work out.
                let levels = match last_proof {
                    None | Some(..50_000) => 1,
                    Some(50_000..1_500_000) => 2,
                    Some(1_500_000..) => 3,
                };
                let before = budget.nodes();
                let shortest =
                    win_within(*self.lower_bound as u32, levels, start, &mut bound, budget)?;
                *self.lower_bound += usize::from(shortest.is_none());
                self.take(shortest);
                last_proof = Some(budget.nodes() - before);
            }
        }
        Ok(())
    }

    fn take(&mut self, line: Option<Vec<Step>>) {
        if let Some(line) = line {
            *self.best = to_moves(self.position, &line);
        }
    }
}
