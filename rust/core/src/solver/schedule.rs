//! Which method runs when. The cheap ones go first; then the search for a win and the proofs take
//! turns. Turns are measured in nodes, never in time, so every run is the same.

use super::Decision;
use super::finder::{self, Attempt, Costs, Finder};
use crate::model::board::Board;
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::solver::proofs::counting::Counting;
use crate::solver::proofs::one_by_one::OneByOne;
use crate::solver::proofs::sets::Sets;

const DIVE_POSITIONS: usize = 400;
/// Each later restart gets a tenth more.
const FIRST_RESTART_POSITIONS: usize = 400;
/// How far each restart's weights may stray from the fitted ones.
const SHAKE_PERCENT: i32 = 50;
/// The one-by-one proof stops here: beyond it, sets are quicker and smaller.
const ONE_BY_ONE_LIMIT: usize = 1_000_000;
/// Sets join in once restarts have had this many positions.
const SETS_FROM: usize = 1500;
/// The nodes that the sets get for each position that restarts have had.
const SETS_SHARE: u64 = 3;
/// For an attempt from the best position of a set.
const PROBE_POSITIONS: usize = 200;

/// The weights and the methods in use. The default is the product's.
#[derive(Clone, Copy)]
pub struct Tuning {
    /// Steers the first, greedy attempt; `None` skips it.
    pub dive: Option<Costs>,
    /// Steers the later attempts.
    pub restart: Costs,
    /// Ranks the positions of a beam.
    pub beam: Costs,
    pub counting: bool,
    pub sets: bool,
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            dive: Some(finder::DIVE),
            restart: finder::RESTART,
            beam: finder::BEAM,
            counting: true,
            sets: true,
        }
    }
}

/// The methods at work on the positions that one start leads to.
pub struct Schedule<'a> {
    finder: &'a mut Finder,
    tuning: &'a Tuning,
    pins: &'a Pins,
    counting: Counting,
    attempts: u64,
}

impl<'a> Schedule<'a> {
    pub fn new(finder: &'a mut Finder, tuning: &'a Tuning, pins: &'a Pins) -> Self {
        let counting = if tuning.counting { Counting::default() } else { Counting::disabled() };
        Self { finder, tuning, pins, counting, attempts: 0 }
    }

    /// Decides `start`. What counting has learnt serves later calls too.
    pub fn decide(&mut self, start: Board, budget: &mut Budget) -> Limited<Decision> {
        let pins = self.pins;
        if let Some(costs) = &self.tuning.dive {
            let dive = Attempt { start, pins, positions: DIVE_POSITIONS, counting: None };
            if let Some(line) = self.finder.find(dive, costs, budget)? {
                return Ok(Decision::Won(line));
            }
        }
        if !self.counting.is_alive(&Census::new(pins, start.pinned()), pins, budget)? {
            return Ok(Decision::Lost);
        }

        let (mut one_by_one, mut sets) = (None, None);
        let (mut positions, mut offered, mut spent_on_sets) = (FIRST_RESTART_POSITIONS, 0, 0);
        loop {
            if let Some(won) = self.try_to_win(start, positions, budget)? {
                return Ok(won);
            }
            offered += positions;
            positions = finder::MAX_POSITIONS.min(positions + positions / 10);

            let one_by_one = match &mut one_by_one {
                Some(search) => search,
                None => one_by_one.insert(OneByOne::new(start, budget)?),
            };
            let allowed =
                if self.tuning.sets { (offered / 4).min(ONE_BY_ONE_LIMIT) } else { offered / 4 };
            if let Some(decision) = one_by_one.advance(allowed, pins, &mut self.counting, budget)? {
                return Ok(decision);
            }

            while self.tuning.sets
                && offered > SETS_FROM
                && spent_on_sets < SETS_SHARE * offered as u64
            {
                let sets = match &mut sets {
                    Some(sets) => sets,
                    None => sets.insert(Sets::new(start, pins, budget)?),
                };
                let before = budget.nodes();
                if let Some(decision) = self.close_a_stage(sets, offered as u64, budget)? {
                    return Ok(decision);
                }
                spent_on_sets += budget.nodes() - before;
            }
        }
    }

    /// One attempt, with weights that differ from those of every attempt before it.
    fn try_to_win(
        &mut self,
        start: Board,
        positions: usize,
        budget: &mut Budget,
    ) -> Limited<Option<Decision>> {
        let costs = match (self.attempts, self.tuning.dive) {
            (0, _) => self.tuning.restart,
            (n, Some(dive)) if n % 3 == 1 => dive.shaken(n, SHAKE_PERCENT),
            (n, _) if n % 6 == 5 => self.tuning.restart.unhurried().shaken(n, SHAKE_PERCENT),
            (n, _) => self.tuning.restart.shaken(n, SHAKE_PERCENT),
        };
        self.attempts += 1;
        let attempt =
            Attempt { start, pins: self.pins, positions, counting: Some(&mut self.counting) };
        Ok(self.finder.find(attempt, &costs, budget)?.map(Decision::Won))
    }

    /// Takes the proof on sets one stage on, and tries to win from that stage's best position.
    /// A stage that needs more than `nodes` is left for the next turn.
    fn close_a_stage(
        &mut self,
        sets: &mut Sets,
        nodes: u64,
        budget: &mut Budget,
    ) -> Limited<Option<Decision>> {
        if budget.within(nodes, |budget| sets.prepare_next(budget))?.is_none() {
            // A stage so large is likely to be won, and its entries are known already.
            let Some(entry) = sets.tidiest_entry(self.attempts as usize / 2, budget)? else {
                return Ok(None);
            };
            let positions = (nodes as usize / 4).clamp(PROBE_POSITIONS, finder::MAX_POSITIONS);
            return self.try_to_win_through(entry, sets, positions, budget);
        }
        let is_alive = |census: &Census, budget: &mut Budget| {
            self.counting.is_alive(census, self.pins, budget)
        };
        let Some(closed) = sets.close_next(is_alive, budget)? else {
            return Ok(Some(Decision::Lost));
        };
        // Attempts from a stage with no spare column seldom win. The stage of the win has ten.
        if closed.census.spare() < 1 {
            return Ok(None);
        }
        self.try_to_win_through(sets.tidiest(closed, budget)?, sets, PROBE_POSITIONS, budget)
    }

    /// One attempt from a position that the sets have reached.
    fn try_to_win_through(
        &mut self,
        board: Board,
        sets: &mut Sets,
        positions: usize,
        budget: &mut Budget,
    ) -> Limited<Option<Decision>> {
        let Some(Decision::Won(rest)) = self.try_to_win(board, positions, budget)? else {
            return Ok(None);
        };
        Ok(Some(Decision::Won([sets.line_to(board, budget)?, rest].concat())))
    }
}
