//! Shortest wins: beams or sweeps shorten the best line, and complete searches raise the bound.

mod beam;
mod bound;
mod choices;
mod columns;
mod deadlines;
mod forecast;
mod frontier;
mod hints;
mod lattice;
mod lookahead;
mod sleep;
mod stages;
mod sweep;
mod tier;
mod waste;
mod within;

use std::cell::Cell;

use super::{Outcome, Solver, Verdict};
use crate::rules::Position;
use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::line::{to_moves, to_steps};
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::tuning::shortest::*;
pub(crate) use beam::Beam;
pub(crate) use bound::Bound;
use forecast::Forecast;
#[cfg(test)]
pub(crate) use sleep::asleep_after;
use sweep::Sweep;
pub(crate) use within::{WORTH, win_within};

/// What a shortest win gets with neither a time limit nor a node limit: some seconds' worth.
pub const SHORTEST_NODES: u64 = 50_000_000;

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
        let (start, mut bound) = (Board::new(position, &pins), Bound::new(&pins, budget)?);
        let may_waste = (win.moves.len() - win.lower_bound) as i32;
        win.lower_bound +=
            bound.waste.least(&Census::new(&pins, pins.pinned), may_waste, budget)? as usize;

        let (mut beam_width, mut beam_nodes, mut beam_gained) = (FIRST_BEAM, 0, true);
        let (mut sweep_width, mut sweeps, mut nodes_in_vain) = (FIRST_SWEEP, 0, 0);
        let (mut forecast, first_bound) = (Forecast::default(), win.lower_bound);
        while let gap @ 1.. = win.moves.len() - win.lower_bound {
            let (length, before, stride) = (win.moves.len(), budget.nodes(), forecast.stride(gap));
            progress.set(Progress { best: Some(length), lower_bound: win.lower_bound });
            let is_tight = beam_width > FIRST_BEAM && length - first_bound >= TIGHT_GAP;
            bound.uses_boxes = is_tight;
            let (width, nodes, share) = match (is_tight, beam_gained) {
                (true, _) => (sweep_width, nodes_in_vain, gap as f64),
                (false, true) => (beam_width, 3 * beam_nodes, SHARES_OF_SEARCH.0),
                (false, false) => (beam_width, 3 * beam_nodes, SHARES_OF_SEARCH.1),
            };
            let worth = (SHARE_OF_PROOF * forecast.cost(gap)).min(share * forecast.cost(stride));

            if width > MOST_WIDTH || nodes as f64 > worth {
                let most = win.lower_bound + stride - 1;
                let shortest = win_within(most, &WORTH, start, &mut bound, budget)?;
                forecast.learn(stride, budget.nodes() - before);
                win.lower_bound = shortest.as_ref().map_or(most + 1, Vec::len);
                if let Some(line) = shortest {
                    win.moves = to_moves(position, &line);
                }
            } else if is_tight {
                let (sweep, mut line) =
                    (Sweep::new(sweeps, width, &self.tuning.beam), to_steps(position, &win.moves));
                let limited = sweep.shorten(start, &mut line, &mut bound, budget);
                win.moves = to_moves(position, &line);
                limited?;
                sweeps += 1;
                (sweep_width, nodes_in_vain) = match line.len() < length {
                    true => (width, 0),
                    false => (width * 13 / 10, nodes + budget.nodes() - before),
                };
            } else {
                let beam = Beam::new(width, length - 1, &self.tuning.beam);
                if let Some(line) = beam.search(start, &mut bound, budget)? {
                    win.moves = to_moves(position, &line);
                }
                (beam_width, beam_nodes) = (3 * width, budget.nodes() - before);
                beam_gained = win.moves.len() < length;
            }
        }
        Ok(())
    }
}
