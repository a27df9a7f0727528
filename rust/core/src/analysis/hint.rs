//! The next move of a short win that does not go back over the game's history.

use std::collections::HashSet;

use crate::rules::{Action, Move, Position, Record};
use crate::search::model::board::{Board, BoardKey, Step};
use crate::search::model::line::to_moves;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limit, Limited};
use crate::search::shortest::{ADVISERS, Beam, Bound};
use crate::search::{Decision, Solver};

/// How much longer a line may be in order to keep clear of the history.
const DETOUR: usize = 12;

type Visited = HashSet<BoardKey>;

/// A game that follows hints.
pub(super) struct Hints {
    pub position: Position,
    /// The positions passed that can still be reached, this one included.
    visited: Visited,
    /// The next hints, as far as the last search has shown them.
    ahead: Vec<Move>,
    /// The last limit that was reached, even if there was a hint all the same.
    pub limit: Option<Limit>,
}

impl Hints {
    /// The game after `history`, which the caller ensures is legal from `start`.
    pub fn after_unchecked(
        start: &Position,
        history: &[Move],
        budget: &mut Budget,
    ) -> Limited<Self> {
        let visited = Visited::from([key(start)]);
        let mut game = Self { position: start.clone(), visited, ahead: Vec::new(), limit: None };
        for &mv in history {
            budget.poll()?;
            game.play(mv);
        }
        Ok(game)
    }

    /// Finds the next hint and plays it.
    pub fn next(&mut self, solver: &mut Solver, budget: &mut Budget) -> Limited<Option<Action>> {
        let hint = self.find(solver, budget).inspect_err(|&limit| self.limit = Some(limit))?;
        let action = hint.map(|mv| self.position.action_unchecked(mv));
        hint.into_iter().for_each(|mv| self.play(mv));
        Ok(action)
    }

    fn find(&mut self, solver: &mut Solver, budget: &mut Budget) -> Limited<Option<Move>> {
        let mut limit = None;
        if self.ahead.is_empty() {
            limit = solver.next_hints(&self.position, &mut self.ahead, budget).err();
            self.limit = limit.or(self.limit);
        }
        let first = (!self.ahead.is_empty()).then(|| self.ahead.remove(0));
        let is_fresh = |mv| !self.visited.contains(&key(&self.position.after_unchecked(&[mv])));
        match (first, limit) {
            (_, Some(Limit::Cancelled)) => Err(Limit::Cancelled),
            (None, limit) => limit.map_or(Ok(None), Err),
            // A move that keeps the win is a right answer, even if a limit cut the search short.
            (Some(mv), _) if is_fresh(mv) => Ok(Some(mv)),
            (Some(_), Some(limit)) => Err(limit),
            (Some(mv), None) => {
                self.ahead.clear();
                Ok(Some(solver.detour(&self.position, &self.visited, budget)?.unwrap_or(mv)))
            }
        }
    }

    fn play(&mut self, mv: Move) {
        if !self.position.is_reversible_unchecked(mv) {
            self.visited.clear();
        }
        self.position.play_unchecked(mv);
        self.visited.insert(key(&self.position));
    }
}

impl Solver {
    /// The first move of a short win, or `None` when the game is won or cannot be.
    ///
    /// Following hints always wins. A hint leads back to a position of the record only if nothing
    /// else wins.
    pub fn hint(&mut self, record: &Record, budget: &mut Budget) -> Limited<Option<Move>> {
        let mut hints = Hints::after_unchecked(record.start(), record.moves(), budget)?;
        Ok(hints.next(self, budget)?.map(|action| action.mv))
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

fn key(position: &Position) -> BoardKey {
    Board::new(position, &Pins::new(position)).key()
}
