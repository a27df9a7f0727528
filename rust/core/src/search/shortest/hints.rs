//! Hints that depend on the position alone.
//! `docs/internals/shortest.md` argues why following them must win.

use std::cell::Cell;

use crate::rules::{Move, Position};
use crate::search::model::board::{Board, Step};
use crate::search::model::line::to_moves;
use crate::search::model::pins::Pins;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;
use crate::search::tuning::hints::*;
use crate::search::{Decision, Solver};

/// It advises the first move of the best win that so many nodes find.
#[derive(Clone, Copy)]
pub(crate) struct Adviser {
    pub nodes: u64,
    /// Whether it gives up where it has neither a proof nor a move that leaves the stage.
    pub needs_proof: bool,
}

impl Solver {
    /// Sets `win` to a win from `position` that begins with its hint, and gives how many of its
    /// moves are sure to be hints. It is empty when the game is won or cannot be. If a limit is
    /// reached, whatever it holds is still a win.
    pub(crate) fn hinted_win(
        &mut self,
        position: &Position,
        win: &mut Vec<Move>,
        budget: &mut Budget,
    ) -> Limited<usize> {
        let advisers = [
            Adviser { nodes: PROOF_NODES, needs_proof: true },
            Adviser { nodes: GUESS_NODES, needs_proof: false },
        ];
        self.hinted_win_of(&advisers, position, win, budget)
    }

    /// The first of the `advisers` that would lead out of the stage gives the hint, and if none
    /// would, the nearest way out does.
    pub(crate) fn hinted_win_of(
        &mut self,
        advisers: &[Adviser],
        position: &Position,
        win: &mut Vec<Move>,
        budget: &mut Budget,
    ) -> Limited<usize> {
        for (nth, &adviser) in advisers.iter().enumerate() {
            if let Some(moves) = self.leads_out_of_stage(position, adviser, win, budget)? {
                // From the next position an earlier adviser may do.
                return Ok(if nth == 0 { moves } else { 1 });
            }
        }
        *win = to_moves(position, &self.by_nearest_exit(position, budget)?);
        Ok(1)
    }

    /// Follows one adviser until it makes a move that cannot be taken back, or has none, and counts
    /// its moves. `win` is then those, and the rest of its last win. `None` if it gives up or goes
    /// round in a circle.
    fn leads_out_of_stage(
        &mut self,
        position: &Position,
        adviser: Adviser,
        win: &mut Vec<Move>,
        budget: &mut Budget,
    ) -> Limited<Option<usize>> {
        let (mut position, mut passed) = (position.clone(), Vec::new());
        while !passed.contains(&position.canonical_key()) {
            let mut found = self.solve(&position, budget);
            found.limit.map_or(Ok(()), Err)?;
            let shorten =
                |budget: &mut Budget| self.shorten(&position, &mut found, budget, &Cell::default());
            let is_proved = budget.within(adviser.nodes, shorten).map(|ended| ended.is_some());
            // A win that a limit has cut short is kept only if it is the best so far.
            if is_proved.is_ok() || win.is_empty() || passed.len() + found.moves.len() < win.len() {
                win.splice(passed.len().., found.moves);
            }
            let (is_proved, next) = (is_proved?, win.get(passed.len()));
            let Some(&mv) = next.filter(|&&mv| position.is_reversible_unchecked(mv)) else {
                return Ok(Some(passed.len() + 1));
            };
            if adviser.needs_proof && !is_proved {
                break;
            }
            passed.push(position.canonical_key());
            position.play_unchecked(mv);
        }
        Ok(None)
    }

    /// A win that leaves the stage in as few moves as any can.
    fn by_nearest_exit(&mut self, position: &Position, budget: &mut Budget) -> Limited<Vec<Step>> {
        let pins = Pins::new(position);
        let (start, mut schedule) = (Board::new(position, &pins), self.schedule(&pins));
        // Breadth first: each position met, and the line to it.
        let mut found = List::filled(1, (start, Trail::START), budget)?;
        let (mut seen, mut trail) = (Table::default(), Trail::default());
        let (mut next, mut steps) = (0, Vec::new());
        while let Some(&(board, line)) = found.get(next) {
            budget.spend()?;
            board.for_each_step(|step| steps.push(step));
            for step in steps.drain(..) {
                let child = board.after(step, &pins);
                if !seen.insert(child.key(), (), budget)? {
                    continue;
                }
                if child.stage() == start.stage() {
                    found.push((child, trail.extend(line, step, budget)?), budget)?;
                } else if !schedule.is_known_lost(&child, budget)?
                    && let Decision::Won(rest) = schedule.decide(child, budget)?
                {
                    return Ok([trail.line(line), vec![step], rest].concat());
                }
            }
            next += 1;
        }
        Ok(Vec::new())
    }
}
