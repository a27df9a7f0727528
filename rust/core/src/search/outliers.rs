//! Shortening the rare win that is absurdly long, because the search wandered on its way.

use super::Solver;
use super::shortest::{Bound, Sweep};
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;
use crate::search::model::trim::{replace_ending, trim_fully};
use crate::search::resources::budget::{Budget, Limited};
use crate::search::tuning::outliers::*;

impl Solver {
    /// Works on `line`, which wins from `start`, until it is no longer [`LONG`] or nothing helps.
    /// It is still a win if a limit cuts that short.
    pub(super) fn shorten_outlier(
        &mut self,
        start: Board,
        line: &mut Vec<Step>,
        pins: &Pins,
        budget: &mut Budget,
    ) -> Limited<()> {
        trim_fully(start, line, pins);
        replace_ending(start, line, pins, LONG, SPRINT_EVERY, |board| {
            self.schedule(pins).sprint(board, false, budget)
        })?;
        let (mut bound, costs) = (Bound::new(pins, budget)?, &self.tuning.sweep);
        let sweeps = |budget: &mut Budget| {
            for (nth, width) in (0..).zip((SWEEP_WIDTH..).step_by(SWEEP_WIDTH / 2)) {
                if line.len() <= LONG {
                    break;
                }
                Sweep::varied(nth, width, costs).shorten(start, line, &mut bound, budget)?;
            }
            Ok(())
        };
        budget.within(SWEEP_NODES, sweeps).map(drop)
    }
}
