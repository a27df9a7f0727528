//! A hash table that lives within a [`Budget`].
//!
//! A library table would grow without asking and could not be interrupted while it rehashes.

use super::budget::{Budget, Limited};
use super::list::{ITEMS_PER_POLL, List};
use crate::rules::CardSet;

/// An exact key.
pub trait Key: Copy + Eq + Send + 'static {
    /// Marks a free slot, and is never stored.
    const VACANT: Self;

    fn hash(self) -> u64;
}

/// Spreads every bit of both words over the whole result.
#[inline(always)]
pub fn mix(a: u64, b: u64) -> u64 {
    let product = u128::from(a ^ 0x9e37_79b9_7f4a_7c15) * u128::from(b ^ 0xd1b5_4a32_d192_ed03);
    product as u64 ^ (product >> 64) as u64
}

impl Key for u64 {
    const VACANT: Self = 0;

    #[inline(always)]
    fn hash(self) -> u64 {
        mix(self, 0)
    }
}

impl Key for CardSet {
    const VACANT: Self = Self::DECK;

    #[inline(always)]
    fn hash(self) -> u64 {
        self.bits().hash()
    }
}

impl Key for (u64, u64, u64) {
    const VACANT: Self = (0, 0, 0);

    #[inline(always)]
    fn hash(self) -> u64 {
        mix(mix(self.0, self.1), self.2)
    }
}

const FIRST_SLOTS: usize = 1024;
/// A table grows fourfold up to this size, since moving its keys costs more than the room.
const SMALL: usize = 1 << 14;

/// Open addressing with linear probing, at most half full.
pub struct Table<K: Key, V: Copy + Send + 'static> {
    slots: List<(K, V)>,
    len: usize,
}

impl<K: Key, V: Copy + Send> Default for Table<K, V> {
    fn default() -> Self {
        Self { slots: List::default(), len: 0 }
    }
}

impl<K: Key, V: Copy + Default + Send> Table<K, V> {
    /// Empties the table, and sizes it for about `expected` keys.
    pub fn reset(&mut self, expected: usize, budget: &mut Budget) -> Limited<()> {
        let (size, vacant) =
            ((2 * expected).next_power_of_two().max(32), (K::VACANT, V::default()));
        self.len = 0;
        if size <= self.slots.len() && size <= ITEMS_PER_POLL {
            self.slots.truncate(size);
            self.slots.fill(vacant);
        } else {
            self.slots = List::default();
            self.slots = List::filled(size, vacant, budget)?;
        }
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
        let (held, is_new) = self.entry(key, budget)?;
        *held = value;
        Ok(is_new)
    }

    /// The value of `key`, and whether that is new, so that it has the default.
    #[inline(always)]
    pub fn entry(&mut self, key: K, budget: &mut Budget) -> Limited<(&mut V, bool)> {
        debug_assert!(key != K::VACANT);
        if 2 * self.len >= self.slots.len() {
            self.grow(budget)?;
        }
        let at = slot(&self.slots, key);
        let (held, value) = &mut self.slots[at];
        let is_new = std::mem::replace(held, key) != key;
        self.len += usize::from(is_new);
        Ok((value, is_new))
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Limited<()> {
        let growth = if 4 * self.slots.len() <= SMALL { 4 } else { 2 };
        let size = FIRST_SLOTS.max(growth * self.slots.len());
        let mut slots = List::filled(size, (K::VACANT, V::default()), budget)?;
        for (i, &(key, value)) in self.slots.iter().enumerate() {
            if i % ITEMS_PER_POLL == ITEMS_PER_POLL - 1 {
                budget.poll()?;
            }
            if key != K::VACANT {
                let at = slot(&slots, key);
                slots[at] = (key, value);
            }
        }

        self.slots = slots;
        Ok(())
    }
}

/// The slot that holds `key`, or the free one where it belongs.
#[inline(always)]
fn slot<K: Key, V>(slots: &[(K, V)], key: K) -> usize {
    let mask = slots.len() - 1;
    let mut at = key.hash() as usize & mask;
    while slots[at].0 != key && slots[at].0 != K::VACANT {
        at = (at + 1) & mask;
    }
    at
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::resources::budget::{Limit, Limits, with_limits};

    #[test]
    fn it_keeps_every_key_as_it_grows_and_when_it_may_not() {
        with_limits(Limits { memory: Some(100_000), ..Limits::default() }, |budget| {
            let mut table = Table::<u64, u64>::default();
            assert_eq!(table.get(1), None);
            assert_eq!([0, 2].map(|value| table.insert(1, value, budget)), [Ok(true), Ok(false)]);
            let refused =
                (2..).find(|&key| table.insert(key, 2 * key, budget) == Err(Limit::Memory));
            assert_eq!(refused, Some(2049));
            assert!((1..2049).all(|key| table.get(key) == Some(2 * key)));
            assert_eq!(table.get(2049), None);
        });
    }
}
