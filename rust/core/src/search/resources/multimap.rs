//! A map from a key to several values, which lives within a [`Budget`].

use super::budget::{Budget, Limited};
use super::list::List;
use super::table::{Key, Table};

const END: u32 = u32::MAX;

pub struct MultiMap<K: Key, V: Copy + Send + 'static> {
    /// Each entry, and the place of the one before it with the same key.
    entries: List<(K, V, u32)>,
    newest: Table<K, u32>,
}

impl<K: Key, V: Copy + Send> Default for MultiMap<K, V> {
    fn default() -> Self {
        Self { entries: List::default(), newest: Table::default() }
    }
}

impl<K: Key, V: Copy + Send> MultiMap<K, V> {
    pub fn insert(&mut self, key: K, value: V, budget: &mut Budget) -> Limited<()> {
        self.entries.push((key, value, self.newest.get(key).unwrap_or(END)), budget)?;
        self.newest.insert(key, self.entries.len() as u32 - 1, budget).map(drop)
    }

    /// The values of `key`, newest first.
    #[inline]
    pub fn get(&self, key: K) -> impl Iterator<Item = &V> {
        let entry = |at: u32| self.entries.get(at as usize);
        let newest = self.newest.get(key).and_then(entry);
        std::iter::successors(newest, move |&&(_, _, older)| entry(older)).map(|entry| &entry.1)
    }

    /// Every entry, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (K, &V)> {
        self.entries.iter().map(|(key, value, _)| (*key, value))
    }
}
