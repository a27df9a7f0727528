//! The line that a search has settled on so far.

use super::board::{Board, Step};
use super::pins::Pins;

/// A line that can be taken back a stage at a time.
pub struct Path {
    pub steps: Vec<Step>,
    pub end: Board,
    /// For each stage passed: the steps made when it was entered, and the position then.
    entries: Vec<(usize, Board)>,
}

impl Path {
    pub fn new(start: Board) -> Self {
        Self { steps: Vec::new(), end: start, entries: vec![(0, start)] }
    }

    pub fn extend(&mut self, steps: &[Step], pins: &Pins) {
        for &step in steps {
            let stage = self.end.stage();
            self.steps.push(step);
            self.end = self.end.after(step, pins);
            if self.end.stage() != stage {
                self.entries.push((self.steps.len(), self.end));
            }
        }
    }

    /// Goes back to where the stage before was entered. `false` if there is none.
    pub fn back(&mut self) -> bool {
        let [.., (steps, board), _] = self.entries[..] else { return false };
        self.entries.pop();
        self.steps.truncate(steps);
        self.end = board;
        true
    }
}
