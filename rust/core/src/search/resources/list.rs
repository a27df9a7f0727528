//! A vector that lives within a [`Budget`].

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};
use std::thread::JoinHandle;

use super::budget::{Budget, Limit, Limited};
use super::memory::Claim;
use super::spares;

/// Work on this many items of a table takes about a millisecond.
pub const ITEMS_PER_POLL: usize = 1 << 16;

/// Up to this size a list doubles. Beyond it, it grows by an eighth, to claim little that it does
/// not use.
const SMALL: usize = 1 << 20;

/// Freeing this much takes a few milliseconds; a gigabyte takes a tenth of a second.
const SLOW_TO_FREE: usize = 32 << 20;

thread_local! {
    /// The threads that free this thread's large lists.
    static FREEING: RefCell<Vec<JoinHandle<()>>> = const { RefCell::new(Vec::new()) };
}

/// It claims its memory as it grows, and a refusal by the budget or the system is
/// [`Limit::Memory`].
pub struct List<T: Copy + Send + 'static> {
    items: Vec<T>,
    /// How many items it has claimed memory for. A spare vector may have room for more.
    room: usize,
    claim: Claim,
    uses_spares: bool,
}

impl<T: Copy + Send> List<T> {
    /// `len` times `value`. Filling a large one can be interrupted.
    pub fn filled(len: usize, value: T, budget: &mut Budget) -> Limited<Self> {
        let mut list = Self::default();
        list.grow_to(len, budget)?;
        list.items.resize(len.min(ITEMS_PER_POLL), value);
        while list.len() < len {
            budget.poll()?;
            list.items.resize(len.min(list.len() + ITEMS_PER_POLL), value);
        }
        Ok(list)
    }

    #[inline(always)]
    pub fn push(&mut self, item: T, budget: &mut Budget) -> Limited<()> {
        self.reserve(1, budget)?;
        self.items.push(item);
        Ok(())
    }

    #[inline(always)]
    pub fn extend(&mut self, items: &[T], budget: &mut Budget) -> Limited<()> {
        self.reserve(items.len(), budget)?;
        self.items.extend_from_slice(items);
        Ok(())
    }

    /// Keeps the room, and so the claim.
    pub fn truncate(&mut self, len: usize) {
        self.items.truncate(len);
    }

    /// Makes room for `more` items.
    #[inline(always)]
    pub fn reserve(&mut self, more: usize, budget: &mut Budget) -> Limited<()> {
        let room = self.room;
        if room - self.len() < more {
            let step = if room * size_of::<T>() < SMALL { room.max(16) } else { room / 8 };
            self.grow_to((room + step).max(self.len() + more), budget)?;
        }
        Ok(())
    }

    #[cold]
    fn grow_to(&mut self, room: usize, budget: &mut Budget) -> Limited<()> {
        if room * size_of::<T>() >= SMALL {
            // The claims on those lists are gone already, so their memory must be too.
            FREEING.take().into_iter().for_each(|thread| drop(thread.join()));
        }
        self.claim.add((room - self.room) * size_of::<T>(), &mut budget.memory)?;
        self.uses_spares = room * size_of::<T>() >= spares::LEAST_BYTES && budget.memory.has_spares;
        if self.uses_spares
            && room > self.items.capacity()
            && let Some(mut spare) = spares::take(room)
        {
            spare.extend_from_slice(&self.items);
            self.items = spare;
        }
        self.items.try_reserve_exact(room - self.len()).map_err(|_| Limit::Memory)?;
        self.room = room;
        Ok(())
    }
}

impl<T: Copy + Send> Default for List<T> {
    fn default() -> Self {
        Self { items: Vec::new(), room: 0, claim: Claim::default(), uses_spares: false }
    }
}

impl<T: Copy + Send> Deref for List<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.items
    }
}

impl<T: Copy + Send> DerefMut for List<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}

/// Frees the items on another thread if that would keep the caller waiting.
impl<T: Copy + Send> Drop for List<T> {
    fn drop(&mut self) {
        if cfg!(feature = "threads") && size_of_val(self.items.as_slice()) >= SLOW_TO_FREE {
            let items = std::mem::take(&mut self.items);
            // If no thread can be had, the items are freed here.
            let thread = std::thread::Builder::new().spawn(move || drop(items));
            _ = FREEING.try_with(|threads| threads.borrow_mut().extend(thread));
        } else if self.uses_spares {
            spares::keep(std::mem::take(&mut self.items));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::resources::budget::{Limits, with_limits};

    #[test]
    fn it_grows_up_to_the_limit_and_gives_all_back() {
        with_limits(Limits { memory: Some(8 << 20), ..Limits::default() }, |budget| {
            let mut list = List::default();
            let refusal = (0u64..).try_for_each(|item| list.push(item, budget));
            assert_eq!(refusal, Err(Limit::Memory));
            assert!((7 << 20..=8 << 20).contains(&size_of_val(&*list)));
            assert!(list.iter().copied().eq(0..list.len() as u64));
            drop(list);
            assert_eq!(budget.memory.held(), 0);
        });
    }
}
