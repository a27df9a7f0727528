//! The next move of a short win that does not go back over the game's history.

use std::collections::HashSet;

use crate::rules::{Move, Position, Record};
use crate::search::model::board::{Board, Step};
use crate::search::model::line::to_moves;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limit, Limited};
use crate::search::shortest::{ADVISERS, Beam, Bound};
use crate::search::{Decision, Solver};

/// How much longer a line may be in order to keep clear of the history.
const DETOUR: usize = 12;

type Visited = HashSet<[u64; 3]>;

impl Solver {
    /// The first move of a short win, or `None` when the game is won or cannot be.
    ///
    /// Following hints always wins. A hint leads back to a position of the record only if nothing
    /// else wins.
    pub fn hint(&mut self, record: &Record, budget: &mut Budget) -> Limited<Option<Move>> {
        self.hint_unchecked(record.start(), record.moves(), budget)
    }

    /// The hint after `history`, which the caller ensures is legal from `start`.
    pub(super) fn hint_unchecked(
        &mut self,
        start: &Position,
        history: &[Move],
        budget: &mut Budget,
    ) -> Limited<Option<Move>> {
        let (position, visited) = replay(start, history, budget)?;
        let mut hints = Vec::new();
        let limit = self.next_hints(&position, &mut hints, budget).err();
        match (hints.first(), limit) {
            (_, Some(Limit::Cancelled)) => Err(Limit::Cancelled),
            (None, limit) => limit.map_or(Ok(None), Err),
            // A move that keeps the win is a right answer, even if a limit cut the search short.
            (Some(&mv), _) if !visited.contains(&key_after(&position, mv)) => Ok(Some(mv)),
            (Some(_), Some(limit)) => Err(limit),
            (Some(&mv), None) => Ok(Some(self.detour(&position, &visited, budget)?.unwrap_or(mv))),
        }
    }

    /// A move that keeps the win and leads to none of the `visited`, if there is one.
    fn detour(
        &mut self,
        position: &Position,
        visited: &Visited,
        budget: &mut Budget,
    ) -> Limited<Option<Move>> {
        let pins = Pins::new(position);
        let board = Board::new(position, &pins);
        let Decision::Won(line) = self.decide(board, &pins, budget)? else { return Ok(None) };
        let is_allowed = |board: &Board| !visited.contains(&board.key());
        let (most, costs) = ((line.len() + DETOUR) as u32, &self.tuning.beam);
        let beam = Beam { width: ADVISERS[0], most, costs, is_allowed: &is_allowed };
        let mut wins =
            Vec::from_iter(beam.search(board, &mut Bound::new(&pins, budget)?, budget)?);
        if wins.is_empty() {
            // Try each fresh move, and prefer a win that stays fresh.
            let mut steps = Vec::new();
            board.for_each_step(|step| steps.push(step));
            for step in steps {
                let next = board.after(step, &pins);
                if is_allowed(&next)
                    && let Decision::Won(rest) = self.decide(next, &pins, budget)?
                {
                    wins.push([vec![step], rest].concat());
                }
            }
        }
        let goes_back = |line: &[Step]| {
            let mut here = board;
            line.iter().any(|&step| {
                here = here.after(step, &pins);
                !is_allowed(&here)
            })
        };
        let best = wins.iter().min_by_key(|win| (goes_back(win), win.len()));
        Ok(best.and_then(|win| to_moves(position, win).first().copied()))
    }
}

fn key(position: &Position) -> [u64; 3] {
    Board::new(position, &Pins::new(position)).key()
}

fn key_after(position: &Position, mv: Move) -> [u64; 3] {
    key(&position.after_unchecked(&[mv]))
}

/// The position after `history`, and those passed that can still be reached, itself included.
fn replay(start: &Position, history: &[Move], budget: &mut Budget) -> Limited<(Position, Visited)> {
    let mut position = start.clone();
    let mut visited = Visited::from([key(&position)]);
    for &mv in history {
        budget.poll()?;
        if !position.is_reversible_unchecked(mv) {
            visited.clear();
        }
        position.play_unchecked(mv);
        visited.insert(key(&position));
    }
    Ok((position, visited))
}
