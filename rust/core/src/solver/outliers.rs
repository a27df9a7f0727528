//! Shortening the rare win that is absurdly long, because the search wandered on its way.

use super::Solver;
use super::shortest::{Beam, Bound};
use crate::model::board::{Board, Step};
use crate::model::pins::Pins;
use crate::model::trim::trim_fully;
use crate::resources::budget::{Budget, Limited};

/// About one win of a deal in a thousand is longer.
pub const LONG: usize = 125;
const BEAM_WIDTHS: [usize; 3] = [12, 48, 192];
/// Beams start from every so many steps of the line.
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
        replace_ending(start, line, pins, 6, |board, _| self.schedule(pins).dive(board, budget))?;
        let (mut bound, costs) = (Bound::new(pins), &self.tuning.beam);
        // Searches wander where room is short.
        bound.use_boxes();
        let beams = |budget: &mut Budget| {
            BEAM_WIDTHS.into_iter().try_for_each(|width| {
                replace_ending(start, line, pins, BEAM_EVERY, |board, most| {
                    Beam { width, most: most as u32, costs, is_allowed: &|_| true }
                        .search(board, &mut bound, budget)
                })
            })
        };
        budget.within(BEAM_NODES, beams).map(drop)
    }
}

/// From `every` so many steps of a long `line`, asks for a win of at most so many moves that would
/// shorten it.
fn replace_ending(
    start: Board,
    line: &mut Vec<Step>,
    pins: &Pins,
    every: usize,
    mut win: impl FnMut(Board, usize) -> Limited<Option<Vec<Step>>>,
) -> Limited<()> {
    let (mut board, mut at) = (start, 0);
    while line.len() > LONG && at + every < line.len() {
        if let Some(ending) = win(board, line.len() - at - 1)?
            && at + ending.len() < line.len()
        {
            line.splice(at.., ending);
        }
        board =
            line.iter().skip(at).take(every).fold(board, |board, &step| board.after(step, pins));
        at += every;
    }
    Ok(())
}
