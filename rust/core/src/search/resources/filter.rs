//! A filter that remembers positions by a fingerprint, for searches that need not be complete.

use super::budget::{Limit, Limited};

/// One 16-bit fingerprint a slot. It forgets a hash whose slot another takes, and now and then
/// takes a new hash for an old one. So it serves to find wins, and never in a proof.
#[derive(Default)]
pub struct SeenFilter(Vec<u16>);

impl SeenFilter {
    /// The memory that the caller claims for a filter of so many `slots`.
    pub const fn bytes(slots: usize) -> usize {
        slots * size_of::<u16>()
    }

    /// Forgets everything. `slots` is a power of two.
    pub fn reset(&mut self, slots: usize) -> Limited<()> {
        self.0.clear();
        self.0.try_reserve_exact(slots).map_err(|_| Limit::Memory)?;
        self.0.resize(slots, 0);
        Ok(())
    }

    /// Remembers `hash`, and says whether it seems new.
    #[inline(always)]
    pub fn insert(&mut self, hash: u64) -> bool {
        let (at, print) = (hash as usize & (self.0.len() - 1), (hash >> 48) as u16 | 1);
        std::mem::replace(&mut self.0[at], print) != print
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_remembers_the_last_hash_of_each_slot() {
        let mut filter = SeenFilter::default();
        filter.reset(4).unwrap();
        let (a, b, rival) = (2 << 48, 2 << 48 | 1, 4 << 48);
        let news = [a, b, a, rival, a, b].map(|hash| filter.insert(hash));
        assert_eq!(news, [true, true, false, true, true, false]);
    }
}
