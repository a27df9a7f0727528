//! The tree of lines that a search has played, from which a win is read back.

use crate::model::board::Step;
use crate::resources::bulk::discard;

/// Each line is a number: one step added to an earlier line.
#[derive(Default)]
pub struct Trail(Vec<(u32, Step)>);

impl Drop for Trail {
    fn drop(&mut self) {
        discard(&mut self.0);
    }
}

impl Trail {
    /// The line of no steps.
    pub const START: u32 = u32::MAX;
    pub const STEP_BYTES: usize = size_of::<(u32, Step)>();

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    #[inline(always)]
    pub fn extend(&mut self, line: u32, step: Step) -> u32 {
        self.0.push((line, step));
        (self.0.len() - 1) as u32
    }

    pub fn line(&self, mut line: u32) -> Vec<Step> {
        let mut steps = Vec::with_capacity(128);
        while let Some(&(before, step)) = self.0.get(line as usize) {
            steps.push(step);
            line = before;
        }
        steps.reverse();
        steps
    }
}
