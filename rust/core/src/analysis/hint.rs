//! The next move of a short win that does not go back over the game's history.

use std::collections::HashSet;

use crate::model::board::{Board, Step};
use crate::model::line::to_moves;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limit, Limited};
use crate::rules::{Move, Position};
use crate::solver::shortest::{Beam, Bound};
use crate::solver::{Decision, Solver};

/// Enough for lines within a few moves of the shortest, in about a millisecond.
const BEAM_WIDTH: usize = 24;
/// What a beam may spend when it only shortens. Early in a game its bound can need more.
const BEAM_NODES: u64 = 20_000;
/// How much longer a line may be in order to keep clear of the history.
const DETOUR: usize = 12;

type Visited = HashSet<[u64; 3]>;

impl Solver {
    /// A move that keeps the win after `history`, which is legal from `start`. `None` when the
    /// game is won or cannot be.
    pub fn hint(
        &mut self,
        start: &Position,
        history: &[Move],
        budget: &mut Budget,
    ) -> Limited<Option<Move>> {
        let (position, visited) = replay(start, history, budget)?;
        let pins = Pins::new(&position);
        let board = Board::new(&position, &pins);
        let Decision::Won(mut line) = self.decide(board, &pins, budget)? else { return Ok(None) };
        if !line.is_empty() {
            // The line is already a right answer, so a limit that cuts the polishing short is none.
            match self.polish(board, &mut line, &visited, &pins, budget) {
                Err(limit)
                    if limit == Limit::Cancelled
                        || visited.contains(&board.after(line[0], &pins).key()) =>
                {
                    return Err(limit);
                }
                _ => {}
            }
        }
        Ok(to_moves(&position, &line).first().copied())
    }

    /// Replaces `line` by a shorter one, and by one that keeps clear of `visited` if it does not.
    fn polish(
        &mut self,
        board: Board,
        line: &mut Vec<Step>,
        visited: &Visited,
        pins: &Pins,
        budget: &mut Budget,
    ) -> Limited<()> {
        let goes_back = |line: &[Step]| {
            let mut here = board;
            line.iter().any(|&step| {
                here = here.after(step, pins);
                visited.contains(&here.key())
            })
        };
        let most = if goes_back(line) { line.len() + DETOUR } else { line.len() - 1 };
        let is_allowed = |board: &Board| !visited.contains(&board.key());
        let beam = Beam {
            width: BEAM_WIDTH,
            most: most as u32,
            costs: &self.tuning.beam,
            is_allowed: &is_allowed,
        };
        let nodes = if goes_back(line) { u64::MAX } else { BEAM_NODES };
        let search = |budget: &mut Budget| beam.search(board, &mut Bound::new(pins), budget);
        if let Some(better) = budget.within(nodes, search)?.flatten() {
            *line = better;
        }

        if !goes_back(line) {
            return Ok(());
        }

        // The beam found no way round. Try each fresh move, and prefer a win that stays fresh.
        let mut steps = Vec::new();
        board.for_each_step(|step| steps.push(step));
        let mut wins = vec![line.clone()];
        for step in steps {
            let next = board.after(step, pins);
            if is_allowed(&next)
                && let Decision::Won(rest) = self.decide(next, pins, budget)?
            {
                wins.push([vec![step], rest].concat());
            }
        }
        let rank = |win: &Vec<Step>| (goes_back(&win[..1]), goes_back(win), win.len());
        *line = wins.into_iter().min_by_key(rank).unwrap_or_default();
        Ok(())
    }
}

/// The position after `history`, and those passed that can still be reached, itself included.
fn replay(start: &Position, history: &[Move], budget: &mut Budget) -> Limited<(Position, Visited)> {
    let key = |position: &Position| Board::new(position, &Pins::new(position)).key();
    let mut position = start.clone();
    let mut visited = Visited::from([key(&position)]);
    for &mv in history {
        budget.poll()?;
        if !position.is_reversible(mv) {
            visited.clear();
        }
        position.play_legal(mv);
        visited.insert(key(&position));
    }
    Ok((position, visited))
}
