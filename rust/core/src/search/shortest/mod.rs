//! Shortest wins: beams shorten the best line, and complete searches raise the lower bound.

mod beam;
mod bound;
mod deadlines;
mod forecast;
mod hints;
mod lattice;
mod lookahead;
mod steps;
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
/// A beam runs if the searches that it could save are likely to have so many positions for each one
/// of its width.
const BEAM_PRICE: f64 = 150.0;
/// What a beam could save is at most so many times the last search: the first after a beam that
/// gained, and the second after one that did not.
const HORIZONS: (f64, f64) = (128.0, 16.0);
/// A line this far above the bound will not be proved, so beams go on though they gain nothing.
const HOPELESS_GAP: usize = 20;
/// After the first beam, a line this far above the first bound is the sign of a tight deal.
const TIGHT_GAP: usize = 15;

/// A line is reworked once when it is more than this above the bound, and that gap times the nodes
/// spent has passed `REWORK_FROM`.
const REWORK_GAP: usize = 8;
const REWORK_FROM: u64 = 7_000_000;
/// Beams for a better ending start from every so many moves.
const REWORK_EVERY: usize = 10;
const REWORK_WIDTH: usize = 150;
/// The most that following hints may spend.
const HINT_NODES: u64 = 1_500_000;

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
        let (mut width, mut beam_gained, mut reworked) = (FIRST_WIDTH, true, false);
        let (mut forecast, first_bound) = (Forecast::default(), win.lower_bound);
        while let gap @ 1.. = win.moves.len() - win.lower_bound {
            progress.set(Progress { best: Some(win.moves.len()), lower_bound: win.lower_bound });
            let before = budget.nodes();
            bound.uses_boxes = width > FIRST_WIDTH && win.moves.len() - first_bound >= TIGHT_GAP;
            let horizon = if beam_gained || gap > HOPELESS_GAP { HORIZONS.0 } else { HORIZONS.1 };
            let at_stake = forecast.cost(gap).min(forecast.cost(0) * horizon);
            if !reworked && gap > REWORK_GAP && before * gap as u64 > REWORK_FROM {
                reworked = true;
                self.rework(position, win, start, &mut bound, budget)?;
            } else if width == FIRST_WIDTH
                || width <= MOST_WIDTH && width as f64 * BEAM_PRICE <= at_stake
            {
                let beam = Beam::new(width, win.moves.len() - 1, &self.tuning.beam);
                beam_gained = take(win, beam.search(start, &mut bound, budget)?);
                width *= 3;
            } else {
                let stride = forecast.stride(gap);
                let most = win.lower_bound + stride - 1;
                let searched = win_within(most, &WORTH, start, &mut bound, budget)?;
                forecast.learn(stride, &searched);
                win.lower_bound = searched.win.as_ref().map_or(most + 1, Vec::len);
                take(win, searched.win);
            }
        }

        Ok(())
    }

    /// Where beams from the start gain little: tries the line that hints give, and then beams from
    /// along the best line.
    fn rework(
        &mut self,
        position: &Position,
        win: &mut Outcome,
        start: Board,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<()> {
        let follow = |budget: &mut Budget| self.follow_hints(position, win.moves.len() - 1, budget);
        if let Some(moves) = budget.within(HINT_NODES, follow)?.flatten() {
            win.moves = moves;
        }
        bound.uses_boxes = true;
        let (mut line, costs) = (to_steps(position, &win.moves), &self.tuning.beam);
        let limited = replace_ending(
            start,
            &mut line,
            bound.pins,
            win.lower_bound,
            REWORK_EVERY,
            |board, most| Beam::new(REWORK_WIDTH, most, costs).search(board, bound, budget),
        );
        win.moves = to_moves(position, &line);
        limited
    }
}
