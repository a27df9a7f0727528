//! What is known of the distance of each position that a search has met.

use std::ops::{Index, IndexMut};

use crate::search::model::board::{Board, BoardKey, Step};
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::{ITEMS_PER_POLL, List};
use crate::search::resources::table::Key;

const FIRST_SLOTS: usize = 1 << 10;
/// Below this the slots grow fourfold, since filling them again costs more than the room.
const MANY_SLOTS: usize = 1 << 20;

/// Bounds on the distance of one position.
#[derive(Clone, Copy)]
pub struct Entry {
    key: BoardKey,
    /// No win is shorter.
    pub at_least: u16,
    /// The length of a win that begins with `first`, or `u32::MAX` if none is known.
    pub at_most: u32,
    pub first: Step,
}

/// A table with exact keys. Its entries lie in the order in which they were made, as a depth-first
/// search mostly meets again what it met lately. Only the small slots are read at random.
#[derive(Default)]
pub struct Ledger {
    entries: List<Entry>,
    /// Open addressing, at most half full. A slot has an entry's number plus one in the bits that
    /// number the slots, and more of its hash in the rest.
    slots: List<u32>,
}

impl Ledger {
    /// The number of the entry of `board`, which is made if it is new.
    #[inline(always)]
    pub fn find(&mut self, board: &Board, budget: &mut Budget) -> Limited<usize> {
        if 2 * self.entries.len() >= self.slots.len() {
            self.grow(budget)?;
        }
        let key = board.key();
        let (at, mark) = match self.probe(key) {
            Ok(entry) => return Ok(entry),
            Err(vacancy) => vacancy,
        };
        let at_most = if board.is_won() { 0 } else { u32::MAX };
        self.entries.push(Entry { key, at_least: 0, at_most, first: Step::NONE }, budget)?;
        self.slots[at] = mark | self.entries.len() as u32;
        Ok(self.entries.len() - 1)
    }

    /// Has the processor fetch the slot of `board`, which would otherwise keep the search waiting.
    #[inline(always)]
    pub fn prefetch(&self, board: &Board) {
        let _slot = self.slots.as_ptr().wrapping_add(home(board.key(), self.slots.len() - 1).0);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every such processor has the instruction, and it reads and writes nothing.
        unsafe {
            std::arch::x86_64::_mm_prefetch(_slot.cast(), std::arch::x86_64::_MM_HINT_T0);
        }
    }

    /// The number of the entry of `key`, or else its free slot and its share of the hash.
    #[inline(always)]
    fn probe(&self, key: BoardKey) -> Result<usize, (usize, u32)> {
        let mask = self.slots.len() - 1;
        let (mut at, mark) = home(key, mask);
        while self.slots[at] != 0 {
            let number = (self.slots[at] ^ mark) as usize;
            if number <= mask && self.entries[number - 1].key == key {
                return Ok(number - 1);
            }
            at = (at + 1) & mask;
        }
        Err((at, mark))
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Limited<()> {
        let growth = if self.slots.len() < MANY_SLOTS { 4 } else { 2 };
        let mut slots = List::filled(FIRST_SLOTS.max(growth * self.slots.len()), 0, budget)?;
        let mask = slots.len() - 1;
        for (number, entry) in (1..).zip(&*self.entries) {
            if number % ITEMS_PER_POLL == 0 {
                budget.poll()?;
            }
            let (mut at, mark) = home(entry.key, mask);
            while slots[at] != 0 {
                at = (at + 1) & mask;
            }
            slots[at] = mark | number as u32;
        }
        self.slots = slots;
        Ok(())
    }

    /// The best win known from `board`. It is empty if there is none.
    pub fn line(&self, mut board: Board, pins: &Pins) -> Vec<Step> {
        let next = || {
            let entry = self.entries[self.probe(board.key()).ok()?];
            (1..u32::MAX).contains(&entry.at_most).then(|| {
                board = board.after(entry.first, pins);
                entry.first
            })
        };
        std::iter::from_fn(next).collect()
    }
}

/// The first slot to try for `key`, and the share of its hash that a slot keeps.
#[inline(always)]
fn home(key: BoardKey, mask: usize) -> (usize, u32) {
    let hash = key.hash();
    (hash as usize & mask, (hash >> 32) as u32 & !(mask as u32))
}

impl Entry {
    pub fn is_exact(&self) -> bool {
        u32::from(self.at_least) == self.at_most
    }

    /// Takes in that `step` leads to a position with a win of so many moves `after` it.
    #[inline(always)]
    pub fn wins_by(&mut self, step: Step, after: u32) {
        if after < self.at_most.saturating_sub(1) {
            (self.at_most, self.first) = (after + 1, step);
        }
    }
}

impl Index<usize> for Ledger {
    type Output = Entry;

    #[inline(always)]
    fn index(&self, number: usize) -> &Entry {
        &self.entries[number]
    }
}

impl IndexMut<usize> for Ledger {
    #[inline(always)]
    fn index_mut(&mut self, number: usize) -> &mut Entry {
        &mut self.entries[number]
    }
}
