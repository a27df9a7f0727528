//! The simplest proof: visit every reachable position, one by one, with exact keys.
//!
//! It takes the tidiest position first, so it also meets the wins that the finder's liberties hide.

use std::collections::BinaryHeap;

use super::Decision;
use super::board::Board;
use super::budget::{Budget, Limited};
use super::counting::Counting;
use super::layout::Layout;
use super::stage::Stage;
use super::table::Table;
use super::trail::Trail;
use crate::card::count;

/// A search that can be paused.
pub struct Exhaustive {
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

impl Exhaustive {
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
        layout: &Layout,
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
                let child = board.after(step, layout);
                let is_alive = child.pinned() == board.pinned()
                    || counting.is_alive(&Stage::new(layout, child.pinned()), layout, budget)?;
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
