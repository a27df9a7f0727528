//! The tree of lines that a search has played, from which a win is read back.

use crate::search::model::board::Step;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;

/// Each line is a number: one step added to an earlier line.
#[derive(Default)]
pub struct Trail(List<(u32, Step)>);

impl Trail {
    /// The line of no steps.
    pub const START: u32 = u32::MAX;

    /// An empty trail with room for so many `steps`.
    pub fn with_room(steps: usize, budget: &mut Budget) -> Limited<Self> {
        let mut list = List::default();
        list.reserve(steps, budget).map(|()| Self(list))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub fn extend(&mut self, line: u32, step: Step, budget: &mut Budget) -> Limited<u32> {
        self.0.push((line, step), budget)?;
        Ok((self.0.len() - 1) as u32)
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
