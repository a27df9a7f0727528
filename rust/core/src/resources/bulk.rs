//! Making and freeing vectors so large that either could outlast a time limit.

use crate::resources::budget::{Budget, Limit, Limited};

/// Work on this many items of a table takes about a millisecond.
pub const ITEMS_PER_POLL: usize = 1 << 16;

/// Freeing this much takes a few milliseconds; a gigabyte takes a tenth of a second.
const SLOW_TO_FREE: usize = 32 << 20;

/// Claims and fills a vector.
pub fn filled<T: Copy>(len: usize, value: T, budget: &mut Budget) -> Limited<Vec<T>> {
    budget.claim(len * size_of::<T>())?;
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Limit::Memory)?;
    items.resize(len.min(ITEMS_PER_POLL), value);
    while items.len() < len {
        budget.poll()?;
        items.resize(len.min(items.len() + ITEMS_PER_POLL), value);
    }
    Ok(items)
}

/// Frees `items`, on another thread if that would keep the caller waiting.
#[inline]
pub fn discard<T: Send + 'static>(items: &mut Vec<T>) {
    if size_of_val(items.as_slice()) >= SLOW_TO_FREE {
        let items = std::mem::take(items);
        // If no thread can be had, the items are freed here.
        drop(std::thread::Builder::new().spawn(move || drop(items)));
    }
}
