//! Large vectors that a thread keeps for its next search. Memory that is fresh from the system
//! costs a page fault every few kilobytes, which is a tenth of the time of a shortest win.

use std::any::Any;
use std::cell::RefCell;

/// The allocator itself keeps smaller blocks.
pub const LEAST_BYTES: usize = 1 << 17;
/// What one vector may keep, and what all of a thread's may.
const MOST_BYTES: (usize, usize) = (8 << 20, 32 << 20);

/// What a search with this `limit` of memory sets aside for spares. With a low one it uses none.
pub fn allowance(limit: usize) -> usize {
    if limit >= 16 * MOST_BYTES.1 { MOST_BYTES.1 } else { 0 }
}

thread_local! {
    /// Each empty vector with its bytes, the oldest first.
    static SPARES: RefCell<Vec<(usize, Box<dyn Any>)>> = const { RefCell::new(Vec::new()) };
}

/// The largest spare vector of its type, if that has room for so many `items`.
pub fn take<T: 'static>(items: usize) -> Option<Vec<T>> {
    SPARES.with_borrow_mut(|spares| {
        let fits =
            |&at: &usize| spares[at].1.is::<Vec<T>>() && spares[at].0 >= items * size_of::<T>();
        let at = (0..spares.len()).filter(fits).max_by_key(|&at| spares[at].0)?;
        spares.remove(at).1.downcast().ok().map(|vector| *vector)
    })
}

pub fn keep<T: 'static>(mut vector: Vec<T>) {
    vector.clear();
    vector.shrink_to(MOST_BYTES.0 / size_of::<T>());
    _ = SPARES.try_with(|spares| {
        let mut spares = spares.borrow_mut();
        spares.push((vector.capacity() * size_of::<T>(), Box::new(vector)));
        while spares.iter().map(|spare| spare.0).sum::<usize>() > MOST_BYTES.1 {
            spares.remove(0);
        }
    });
}
