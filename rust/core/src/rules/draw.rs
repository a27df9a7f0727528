//! The random numbers from which deals are drawn.

use rand_mt::Mt;

/// Seeded random numbers that never change, so that a seed always draws the same deals.
///
/// They are those of `random.Random(seed).randrange` in CPython 3.11, which Python itself does not
/// promise to keep.
///
/// ```
/// let mut draw = simple_simon_core::Draw::new(&[0]);
/// assert_eq!(draw.up_to(999_999_998), 906_691_059);
/// ```
pub struct Draw(Mt);

impl Draw {
    /// `seed` is a number in words, the lowest first. Only the first 624 count.
    pub fn new(seed: &[u32]) -> Self {
        let words = seed.iter().rposition(|&word| word != 0).map_or(&[0][..], |top| &seed[..=top]);
        Self(Mt::new_with_key(words.iter().copied()))
    }

    /// A number from 0 to `most`.
    pub fn up_to(&mut self, most: u128) -> u128 {
        let bits = most.saturating_add(1).ilog2() + 1;
        loop {
            let word =
                |low: u32| u128::from(self.0.next_u32() >> (low + 32).saturating_sub(bits)) << low;
            let number = (0..bits).step_by(32).map(word).sum();
            if number <= most {
                return number;
            }
        }
    }
}
