//! The simplest proof: visit every reachable position, one by one, with exact keys.
//!
//! It takes the tidiest position first, so it also meets the wins that the finder's liberties hide.

use std::collections::BinaryHeap;

use crate::model::board::Board;
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limit, Limited};
use crate::resources::list::List;
use crate::resources::memory::Claim;
use crate::resources::table::Table;
use crate::solver::Decision;
use crate::solver::proofs::counting::Counting;
use crate::solver::trail::Trail;

/// A search that can be paused.
pub struct OneByOne {
    seen: Table<[u64; 3], ()>,
    /// Every position met, with the line to it.
    found: List<(Board, u32)>,
    trail: Trail,
    /// The tidiness and index of each position not yet expanded.
    open: BinaryHeap<(i32, u32)>,
    open_claim: Claim,
}

fn tidiness(board: &Board) -> i32 {
    -(4 * board.pinned().len() + 3 * board.crossed().len() + 3 * board.ground().len())
}

impl OneByOne {
    pub fn new(start: Board, budget: &mut Budget) -> Limited<Self> {
        let mut seen = Table::default();
        seen.insert(start.key(), (), budget)?;
        Ok(Self {
            seen,
            found: List::filled(1, (start, Trail::START), budget)?,
            trail: Trail::default(),
            open: [(0, 0)].into(),
            open_claim: Claim::default(),
        })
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
                    || counting.is_alive(&Census::new(pins, child.pinned()), pins, budget)?;
                if is_alive && self.seen.insert(child.key(), (), budget)? {
                    self.open_claim.add(size_of::<(i32, u32)>(), &mut budget.memory)?;
                    self.open.try_reserve(1).map_err(|_| Limit::Memory)?;
                    self.open.push((tidiness(&child), self.found.len() as u32));
                    self.found.push((child, self.trail.extend(line, step, budget)?), budget)?;
                }
            }
        }
        Ok(None)
    }
}
