//! Shortening the rare win that is absurdly long, because the search wandered on its way.

use super::Solver;
use super::shortest::{Beam, Bound};
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;
use crate::search::model::trim::{replace_ending, trim_fully};
use crate::search::resources::budget::{Budget, Limited};

/// About one win of a deal in a thousand is longer.
pub const LONG: usize = 125;
const BEAM_WIDTHS: [usize; 3] = [12, 48, 192];
/// Dives and beams start from every so many steps of the line.
const DIVE_EVERY: usize = 6;
const BEAM_EVERY: usize = 24;
/// The most that all the beams may spend.
const BEAM_NODES: u64 = 300_000;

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
        replace_ending(start, line, pins, LONG, DIVE_EVERY, |board, _| {
            self.schedule(pins).dive(board, budget)
        })?;
        let (mut bound, costs) = (Bound::new(pins, budget)?, &self.tuning.beam);
        // Searches wander where room is short.
        bound.uses_boxes = true;
        let beams = |budget: &mut Budget| {
            BEAM_WIDTHS.into_iter().try_for_each(|width| {
                replace_ending(start, line, pins, LONG, BEAM_EVERY, |board, most| {
                    Beam::new(width, most, costs).search(board, &mut bound, budget)
                })
            })
        };
        budget.within(BEAM_NODES, beams).map(drop)
    }
}
