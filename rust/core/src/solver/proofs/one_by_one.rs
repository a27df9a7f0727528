//! The simplest proof: visit every reachable position, one by one, with exact keys.
//!
//! It takes the tidiest position first, so it also meets the wins that the finder's liberties hide.

use std::collections::BinaryHeap;

use crate::model::board::Board;
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::table::Table;
use crate::rules::card::count;
use crate::solver::Decision;
use crate::solver::proofs::counting::Counting;
use crate::solver::trail::Trail;

/// A search that can be paused.
pub struct OneByOne {
    seen: Table<[u64; 3], ()>,
    /// Every position met, with the line to it.
    found: Vec<(Board, u32)>,
    trail: Trail,
    /// The tidiness and index of each position not yet expanded.
    open: BinaryHeap<(i32, u32)>,
}

const POSITION_BYTES: usize =
    size_of::<(Board, u32)>() + Trail::STEP_BYTES + size_of::<(i32, u32)>();

fn tidiness(board: &Board) -> i32 {
    -(4 * count(board.pinned()) + 3 * count(board.crossed()) + 3 * count(board.ground()))
}

impl OneByOne {
    pub fn new(start: Board) -> Self {
        Self {
            seen: Table::default(),
            found: vec![(start, Trail::START)],
            trail: Trail::default(),
            open: [(0, 0)].into(),
        }
    }

    /// How many positions have been met.
    pub fn positions(&self) -> usize {
        self.found.len()
    }

    /// Goes on until it has decided or met `positions` positions.
    ///
    /// It leaves out the stages that `counting` shows dead, and nothing else.
    pub fn advance(
        &mut self,
        positions: usize,
        pins: &Pins,
        counting: &mut Counting,
        budget: &mut Budget,
    ) -> Limited<Option<Decision>> {
        self.seen.insert(self.found[0].0.key(), (), budget)?;
        let mut steps = Vec::new();
        while self.positions() < positions {
            let Some((_, at)) = self.open.pop() else { return Ok(Some(Decision::Lost)) };
            budget.spend()?;
            let (board, line) = self.found[at as usize];
            if board.is_won() {
                return Ok(Some(Decision::Won(self.trail.line(line))));
            }
            board.for_each_step(|step| steps.push(step));
            for step in steps.drain(..) {
                let child = board.after(step, pins);
                let is_alive = child.pinned() == board.pinned()
                    || counting.is_alive(&Stage::new(pins, child.pinned()), pins, budget)?;
                if is_alive && self.seen.insert(child.key(), (), budget)? {
                    budget.claim(POSITION_BYTES)?;
                    self.open.push((tidiness(&child), self.found.len() as u32));
                    self.found.push((child, self.trail.extend(line, step)));
                }
            }
        }
        Ok(None)
    }
}
