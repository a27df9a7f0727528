//! Shortest wins: beams shorten the best line, and complete searches raise the lower bound.

mod beam;
mod bound;
mod choices;
mod deadlines;
mod forecast;
mod hints;
mod lattice;
mod lookahead;
mod steps;
mod tier;
mod waste;
mod within;

use std::cell::Cell;

use super::{Outcome, Solver, Verdict};
use crate::rules::Position;
use crate::search::model::board::{Board, Step};
use crate::search::model::census::Census;
use crate::search::model::line::{to_moves, to_steps};
use crate::search::model::pins::Pins;
use crate::search::model::trim::replace_ending;
use crate::search::resources::budget::{Budget, Limited};
pub(crate) use beam::Beam;
pub(crate) use bound::Bound;
use forecast::Forecast;
pub(crate) use hints::ADVISERS;
#[cfg(test)]
pub(crate) use steps::asleep_after;
pub(crate) use within::{WORTH, win_within};

/// What a shortest win gets with neither a time limit nor a node limit: some seconds' worth.
pub const SHORTEST_NODES: u64 = 50_000_000;
/// Each later beam is three times as wide.
const FIRST_WIDTH: usize = 80;
const MOST_WIDTH: usize = 100_000;
/// A beam may cost this share of the search that would close the gap. About one in three gains a
/// move, which saves two thirds of that.
const SHARE_OF_PROOF: f64 = 0.2;
/// And it may cost so many times the next search: the first after a beam that gained, and the
/// second after one that did not.
const SHARES_OF_SEARCH: (f64, f64) = (2.0, 0.4);
/// A line this far above the bound will not be proved, so beams go on though they gain nothing.
const HOPELESS_GAP: usize = 20;
/// After the first beam, a line this far above the first bound is the sign of a tight deal.
const TIGHT_GAP: usize = 15;
/// There, beams for a better ending start from every so many moves, and are so many times narrower
/// than the one from the start that gained nothing.
const ENDING_EVERY: usize = 12;
const ENDING_NARROWS: usize = 9;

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
        budget.limit_nodes_if_unlimited(SHORTEST_NODES);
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

        let take = |win: &mut Outcome, line: Option<Vec<Step>>| {
            line.map(|line| win.moves = to_moves(position, &line)).is_some()
        };
        let (mut width, mut beam_nodes, mut beam_gained) = (FIRST_WIDTH, 0, true);
        let (mut forecast, first_bound) = (Forecast::default(), win.lower_bound);
        while let gap @ 1.. = win.moves.len() - win.lower_bound {
            progress.set(Progress { best: Some(win.moves.len()), lower_bound: win.lower_bound });
            let (before, stride) = (budget.nodes(), forecast.stride(gap));
            bound.uses_boxes = width > FIRST_WIDTH && win.moves.len() - first_bound >= TIGHT_GAP;
            let is_promising = beam_gained || gap > HOPELESS_GAP;
            let share = if is_promising { SHARES_OF_SEARCH.0 } else { SHARES_OF_SEARCH.1 };
            let worth = (SHARE_OF_PROOF * forecast.cost(gap)).min(share * forecast.cost(stride));
            if width <= MOST_WIDTH && (3 * beam_nodes) as f64 <= worth {
                let beam = Beam::new(width, win.moves.len() - 1, &self.tuning.beam);
                beam_gained = take(win, beam.search(start, &mut bound, budget)?);
                beam_nodes = budget.nodes() - before;
                if bound.uses_boxes && !beam_gained {
                    self.shorten_endings(
                        position,
                        win,
                        width / ENDING_NARROWS,
                        &mut bound,
                        budget,
                    )?;
                }
                width *= 3;
            } else {
                let most = win.lower_bound + stride - 1;
                let shortest = win_within(most, &WORTH, start, &mut bound, budget)?;
                forecast.learn(stride, budget.nodes() - before);
                win.lower_bound = shortest.as_ref().map_or(most + 1, Vec::len);
                take(win, shortest);
            }
        }
        Ok(())
    }

    /// Runs beams from along the best line, which gets them past a narrow way that beams from the
    /// start miss. Each gain is kept, even if a limit is reached.
    fn shorten_endings(
        &self,
        position: &Position,
        win: &mut Outcome,
        width: usize,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<()> {
        let (pins, mut line) = (bound.pins, to_steps(position, &win.moves));
        let start = Board::new(position, pins);
        let beam =
            |board, most| Beam::new(width, most, &self.tuning.beam).search(board, bound, budget);
        let limited = replace_ending(start, &mut line, pins, win.lower_bound, ENDING_EVERY, beam);
        win.moves = to_moves(position, &line);
        limited
    }
}
