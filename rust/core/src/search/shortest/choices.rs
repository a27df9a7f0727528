//! The queue from which a sweep takes its next position.

use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;

const BUCKETS: usize = 2048;
const END: u32 = u32::MAX;

/// A bucket queue in which the cheapest item can be made dearer, without taking more memory.
/// Costs are clamped to `0..BUCKETS`.
pub struct Choices<T: Copy + Send + 'static> {
    /// Each item, and the next in its bucket.
    items: List<(T, u32)>,
    first: [u32; BUCKETS],
    /// No bucket before this one is in use.
    cheapest: usize,
}

impl<T: Copy + Send> Choices<T> {
    pub fn new() -> Self {
        Self { items: List::default(), first: [END; BUCKETS], cheapest: BUCKETS }
    }

    pub fn clear(&mut self) {
        self.items.truncate(0);
        self.first[self.cheapest..].fill(END);
        self.cheapest = BUCKETS;
    }

    #[inline(always)]
    pub fn push(&mut self, cost: i32, item: T, budget: &mut Budget) -> Limited<()> {
        let bucket = cost.clamp(0, BUCKETS as i32 - 1) as usize;
        self.items.push((item, self.first[bucket]), budget)?;
        self.first[bucket] = self.items.len() as u32 - 1;
        self.cheapest = self.cheapest.min(bucket);
        Ok(())
    }

    /// The cheapest item and its cost; among equals, the newest.
    #[inline(always)]
    pub fn peek(&mut self) -> Option<(i32, &mut T)> {
        while *self.first.get(self.cheapest)? == END {
            self.cheapest += 1;
        }
        Some((self.cheapest as i32, &mut self.items[self.first[self.cheapest] as usize].0))
    }

    /// Removes the item that [`peek`](Self::peek) gave.
    #[inline(always)]
    pub fn pop(&mut self) {
        self.first[self.cheapest] = self.items[self.first[self.cheapest] as usize].1;
    }

    /// Adds `surcharge` to the cost of the item that [`peek`](Self::peek) gave.
    #[inline(always)]
    pub fn charge(&mut self, surcharge: u32) {
        let at = self.first[self.cheapest];
        self.pop();
        let bucket = (self.cheapest + surcharge as usize).min(BUCKETS - 1);
        self.items[at as usize].1 = std::mem::replace(&mut self.first[bucket], at);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::resources::budget::{Limits, with_limits};

    #[test]
    fn a_charge_moves_the_cheapest_item_back() {
        with_limits(Limits::default(), |budget| {
            let mut choices = Choices::new();
            choices.push(3, 'x', budget).unwrap();
            choices.clear();
            for (cost, item) in [(7, 'a'), (-5, 'b'), (9999, 'c'), (7, 'd'), (20, 'e')] {
                choices.push(cost, item, budget).unwrap();
            }
            assert_eq!(choices.peek(), Some((0, &mut 'b')));
            choices.charge(10);
            let mut popped = Vec::new();
            while let Some((cost, &mut item)) = choices.peek() {
                popped.push((cost, item));
                choices.pop();
            }
            assert_eq!(popped, [(7, 'd'), (7, 'a'), (10, 'b'), (20, 'e'), (2047, 'c')]);
        });
    }
}
