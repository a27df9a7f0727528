//! Sorting a few items, such as a pack or the columns.

/// A stable insertion sort. Each use of the standard sort adds some 4 kB to the browser game, and
/// is no quicker for so few.
pub(crate) fn sort_few<T, K: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    for next in 1..items.len() {
        let mut at = next;
        while at > 0 && key(&items[at]) < key(&items[at - 1]) {
            items.swap(at, at - 1);
            at -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn equal_items_keep_their_order() {
        let mut items = [31, 12, 30, 5, 11, 10];
        super::sort_few(&mut items, |item| item / 10);
        assert_eq!(items, [5, 12, 11, 10, 31, 30]);
    }
}
