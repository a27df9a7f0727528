//! Drawing deals at random.

use std::collections::BTreeMap;
use std::ops::Range;

use rand_mt::Mt;

/// Each number of a range once, in an order that a seed fixes and no release changes.
///
/// The random numbers are those of `random.Random(seed).randrange` in CPython 3.11, which Python
/// itself does not promise to keep.
///
/// ```
/// use simple_simon_core::Draw;
///
/// assert_eq!(Draw::new(Draw::USUAL_DEALS, &[0]).next(), Some(906_691_060));
/// ```
pub struct Draw {
    twister: Mt,
    places: Range<u128>,
    /// A shuffle that stores only the places that it has changed.
    moved: BTreeMap<u128, u128>,
}

impl Draw {
    /// Numbers short enough to note down. What a seed draws depends on them, so they never change.
    pub const USUAL_DEALS: Range<u128> = 1..1_000_000_000;

    /// `seed` is a number in words, the lowest first. Only the first 624 count.
    pub fn new(numbers: Range<u128>, seed: &[u32]) -> Self {
        let words = seed.iter().rposition(|&word| word != 0).map_or(&[0][..], |top| &seed[..=top]);
        let twister = Mt::new_with_key(words.iter().copied());
        Self { twister, places: numbers, moved: BTreeMap::new() }
    }

    /// A number from 0 to `most`.
    fn up_to(&mut self, most: u128) -> u128 {
        let bits = most.saturating_add(1).ilog2() + 1;
        loop {
            let word = |low: u32| {
                u128::from(self.twister.next_u32() >> (low + 32).saturating_sub(bits)) << low
            };
            let number = (0..bits).step_by(32).map(word).sum();
            if number <= most {
                return number;
            }
        }
    }
}

impl Iterator for Draw {
    type Item = u128;

    fn next(&mut self) -> Option<u128> {
        let place = self.places.next()?;
        let other = place + self.up_to(self.places.end - 1 - place);
        let displaced = self.moved.remove(&place).unwrap_or(place);
        if other == place {
            return Some(displaced);
        }
        Some(self.moved.insert(other, displaced).unwrap_or(other))
    }
}
