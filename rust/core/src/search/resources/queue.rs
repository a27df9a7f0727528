//! A priority queue for small integer costs: one stack per cost, and a bitmap of those in use.

use super::budget::{Limit, Limited};

const BUCKETS: usize = 64 * 64;
const END: u32 = u32::MAX;

pub struct BucketQueue<T> {
    /// Each item, and the one pushed before it at the same cost.
    items: Vec<(T, u32)>,
    /// Each bucket's newest item. Stale unless the bucket's bit is set, so never cleared.
    newest: Box<[u32; BUCKETS]>,
    in_use: [u64; 64],
    words_in_use: u64,
}

impl<T> Default for BucketQueue<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            newest: Box::new([END; BUCKETS]),
            in_use: [0; 64],
            words_in_use: 0,
        }
    }
}

impl<T: Copy> BucketQueue<T> {
    pub const ITEM_BYTES: usize = size_of::<(T, u32)>();

    /// Empties the queue, and makes room for so many `items`. The caller claims their memory.
    pub fn reset(&mut self, items: usize) -> Limited<()> {
        self.items.clear();
        self.in_use = [0; 64];
        self.words_in_use = 0;
        self.items.try_reserve_exact(items).map_err(|_| Limit::Memory)
    }

    /// How many items were pushed since the queue was reset.
    pub fn pushed(&self) -> usize {
        self.items.len()
    }

    /// Costs beyond ±2048 are clamped.
    #[inline(always)]
    pub fn push(&mut self, cost: i32, item: T) {
        let bucket = (cost + BUCKETS as i32 / 2).clamp(0, BUCKETS as i32 - 1) as usize;
        let (word, bit) = (bucket / 64, bucket % 64);
        let end_if_unused = ((self.in_use[word] >> bit & 1) as u32).wrapping_sub(1);
        let before = self.newest[bucket] | end_if_unused;
        self.newest[bucket] = self.items.len() as u32;
        self.items.push((item, before));
        self.in_use[word] |= 1 << bit;
        self.words_in_use |= 1 << word;
    }

    /// The cheapest item and its cost; among equals, the newest.
    #[inline(always)]
    pub fn pop(&mut self) -> Option<(i32, T)> {
        if self.words_in_use == 0 {
            return None;
        }
        let word = self.words_in_use.trailing_zeros() as usize;
        let bit = self.in_use[word].trailing_zeros() as usize % 64;
        let bucket = 64 * word + bit;
        let (item, before) = self.items[self.newest[bucket] as usize];
        self.newest[bucket] = before;
        self.in_use[word] ^= u64::from(before == END) << bit;
        self.words_in_use ^= u64::from(self.in_use[word] == 0) << word;
        Some((bucket as i32 - BUCKETS as i32 / 2, item))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cheapest_comes_first_and_among_equals_the_newest() {
        let mut queue = BucketQueue::default();
        queue.push(7, 'x');
        queue.reset(5).unwrap();
        for (cost, item) in [(7, 'a'), (-300, 'b'), (7, 'c'), (9999, 'd'), (-9999, 'e')] {
            queue.push(cost, item);
        }
        let popped = Vec::from_iter(std::iter::from_fn(|| queue.pop()));
        assert_eq!(popped, [(-2048, 'e'), (-300, 'b'), (7, 'c'), (7, 'a'), (2047, 'd')]);
    }
}
