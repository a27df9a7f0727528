//! Hints that depend on the position alone.
//! `docs/internals/shortest.md` argues why following them must win.

use super::{Beam, Bound};
use crate::rules::{Move, Position};
use crate::search::model::board::{Board, Step};
use crate::search::model::line::to_moves;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;
use crate::search::tuning::hints::*;
use crate::search::{Decision, Solver};

impl Solver {
    /// Sets `hints` to the hint for `position`, and perhaps those that follow it. It is empty when
    /// the game is won or cannot be. If a limit is reached, whatever it holds still keeps the win.
    pub(crate) fn next_hints(
        &mut self,
        position: &Position,
        hints: &mut Vec<Move>,
        budget: &mut Budget,
    ) -> Limited<()> {
        self.next_hints_of(&ADVISERS, position, hints, budget)
    }

    /// The first of the `advisers` that would lead out of the stage gives the hint, and if none
    /// would, the nearest way out does.
    pub(crate) fn next_hints_of(
        &mut self,
        advisers: &[usize],
        position: &Position,
        hints: &mut Vec<Move>,
        budget: &mut Budget,
    ) -> Limited<()> {
        for (nth, &width) in advisers.iter().enumerate() {
            if self.leads_out_of_stage(position, width, hints, budget)? {
                // From the next position an earlier adviser may do.
                hints.truncate(if nth == 0 { usize::MAX } else { 1 });
                return Ok(());
            }
        }
        let first = self.towards_nearest_exit(position, budget)?;
        *hints = to_moves(position, first.as_slice());
        Ok(())
    }

    /// The first step of a shortest way to a move that leaves the stage and keeps the win.
    fn towards_nearest_exit(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<Step>> {
        let pins = Pins::new(position);
        let (start, mut schedule) = (Board::new(position, &pins), self.schedule(&pins));
        // Breadth first: each position met, and the first step on the way to it.
        let (mut found, mut seen) = (List::filled(1, (start, None), budget)?, Table::default());
        let (mut next, mut steps) = (0, Vec::new());
        while let Some(&(board, first)) = found.get(next) {
            budget.spend()?;
            board.for_each_step(|step| steps.push(step));
            for step in steps.drain(..) {
                let (child, first) = (board.after(step, &pins), first.or(Some(step)));
                if !seen.insert(child.key(), (), budget)? {
                    continue;
                }
                if child.stage() == start.stage() {
                    found.push((child, first), budget)?;
                } else if !schedule.is_known_lost(&child, budget)?
                    && let Decision::Won(_) = schedule.decide(child, budget)?
                {
                    return Ok(first);
                }
            }
            next += 1;
        }
        Ok(None)
    }

    /// Follows one adviser in `moves` until it makes a move that cannot be taken back, or has none.
    /// `false` if it goes round in a circle.
    fn leads_out_of_stage(
        &mut self,
        position: &Position,
        width: usize,
        moves: &mut Vec<Move>,
        budget: &mut Budget,
    ) -> Limited<bool> {
        let (mut position, mut passed) = (position.clone(), Vec::new());
        loop {
            let pins = Pins::new(&position);
            let board = Board::new(&position, &pins);
            if passed.contains(&board) {
                return Ok(false);
            }
            let Decision::Won(line) = self.decide(board, &pins, budget)? else { return Ok(true) };
            let mut advise = |line: &[Step]| {
                moves.truncate(passed.len());
                moves.extend(to_moves(&position, &line[..line.len().min(1)]));
            };
            advise(&line);
            if let Some(better) = self.advice(board, &pins, width, line.len(), budget)? {
                advise(&better);
            }
            let Some(&mv) =
                moves.get(passed.len()).filter(|&&mv| position.is_reversible_unchecked(mv))
            else {
                return Ok(true);
            };
            position.play_unchecked(mv);
            passed.push(board);
        }
    }

    /// The start of a win from `board` that promises to be shorter than `length`, if the adviser
    /// of this `width` finds one.
    fn advice(
        &mut self,
        board: Board,
        pins: &Pins,
        width: usize,
        length: usize,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Step>>> {
        let (costs, is_first) = (self.tuning.beam, width <= ADVISERS[0]);
        let beam = Beam::new(width, length.saturating_sub(1), &costs);
        let mut bound = Bound::new(pins, budget)?;
        if is_first {
            bound.waste.enough_room = ENOUGH_ROOM;
        } else {
            // The first adviser goes round in circles where room is short.
            bound.uses_boxes = true;
        }
        let mut is_far_enough = |moves: u32, best: &Board, budget: &mut Budget| {
            Ok(is_first
                && moves >= HORIZON
                && moves.is_multiple_of(SPRINT_EVERY)
                && self.schedule(pins).sprint(*best, false, budget)?.is_some())
        };
        let search =
            |budget: &mut Budget| beam.search_until(board, &mut is_far_enough, &mut bound, budget);
        Ok(budget.within(NODES_PER_WIDTH * width as u64, search)?.flatten())
    }
}
