//! A hash table that lives within a [`Budget`].
//!
//! A library table would grow without asking and could not be interrupted while it rehashes.

use crate::resources::budget::{Budget, Limited};
use crate::resources::bulk::{ITEMS_PER_POLL, discard, filled};

/// An exact key. The default value marks a free slot and is never stored.
pub trait Key: Copy + Eq + Default + Send + 'static {
    fn hash(self) -> u64;
}

/// Spreads every bit of both words over the whole result.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}

impl Key for u64 {
    #[inline(always)]
    fn hash(self) -> u64 {
        mix(self, 0)
    }
}

impl Key for [u64; 3] {
    #[inline(always)]
    fn hash(self) -> u64 {
        mix(mix(self[0], self[1]), self[2])
    }
}

const FIRST_SLOTS: usize = 256;

/// Open addressing with linear probing, at most half full.
pub struct Table<K: Key, V: Send + 'static> {
    slots: Vec<(K, V)>,
    len: usize,
}

impl<K: Key, V: Send> Drop for Table<K, V> {
    fn drop(&mut self) {
        discard(&mut self.slots);
    }
}

impl<K: Key, V: Send> Default for Table<K, V> {
    fn default() -> Self {
        Self { slots: Vec::new(), len: 0 }
    }
}

impl<K: Key, V: Copy + Default + Send> Table<K, V> {
    /// The memory that the table has claimed.
    pub fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice())
    }

    /// Empties the table, and sizes it for about `expected` keys.
    pub fn reset(&mut self, expected: usize, budget: &mut Budget) -> Limited<()> {
        budget.release(self.bytes());
        *self = Self::default();
        self.slots =
            filled((2 * expected).next_power_of_two().max(16), Default::default(), budget)?;
        Ok(())
    }

    #[inline(always)]
    pub fn get(&self, key: K) -> Option<V> {
        if self.slots.is_empty() {
            return None;
        }
        let (found, value) = self.slots[slot(&self.slots, key)];
        (found == key).then_some(value)
    }

    /// Stores `value`, and says whether `key` is new.
    #[inline(always)]
    pub fn insert(&mut self, key: K, value: V, budget: &mut Budget) -> Limited<bool> {
        debug_assert!(key != K::default());
        if 2 * self.len >= self.slots.len() {
            self.grow(budget)?;
        }
        let at = slot(&self.slots, key);
        let is_new = self.slots[at].0 != key;
        self.slots[at] = (key, value);
        self.len += usize::from(is_new);
        Ok(is_new)
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Limited<()> {
        let size = FIRST_SLOTS.max(2 * self.slots.len());
        let mut slots = filled(size, Default::default(), budget)?;
        for (i, &(key, value)) in self.slots.iter().enumerate() {
            if i % ITEMS_PER_POLL == ITEMS_PER_POLL - 1 {
                budget.poll()?;
            }
            if key != K::default() {
                let at = slot(&slots, key);
                slots[at] = (key, value);
            }
        }
        budget.release(self.bytes());
        self.slots = slots;
        Ok(())
    }
}

/// The slot that holds `key`, or the free one where it belongs.
#[inline(always)]
fn slot<K: Key, V>(slots: &[(K, V)], key: K) -> usize {
    let mask = slots.len() - 1;
    let mut at = key.hash() as usize & mask;
    while slots[at].0 != key && slots[at].0 != K::default() {
        at = (at + 1) & mask;
    }
    at
}
