//! What the next complete search is likely to cost, from those so far.

use crate::search::tuning::forecast::*;

/// A cost is a number of nodes. It uses no powers or logarithms, as those can differ between
/// machines.
pub struct Forecast {
    last: f64,
    growth: f64,
}

impl Default for Forecast {
    fn default() -> Self {
        Self { last: LEAST_COST, growth: MOST_GROWTH }
    }
}

impl Forecast {
    /// The cost of a search that covers so many `moves` more than the last.
    pub fn cost(&self, moves: usize) -> f64 {
        (0..moves).fold(self.last, |cost, _| cost * self.growth)
    }

    /// How many moves of the `gap` the next search should cover. It leaves no single move over.
    pub fn stride(&self, gap: usize) -> usize {
        let mut stride = 2;
        while stride < MOST_STRIDE && self.cost(stride + 1) <= STRIDE_GROWTH * self.last {
            stride += 1;
        }
        if gap <= stride + 1 { gap } else { stride }
    }

    /// Takes in a search that covered so many `moves` more than the last, in so many `nodes`.
    pub fn learn(&mut self, moves: usize, nodes: u64) {
        let cost = nodes as f64;
        self.growth = MOST_GROWTH;
        while self.last > TELLING_COST && self.growth > LEAST_GROWTH && self.cost(moves) > cost {
            self.growth *= 0.95;
        }
        self.last = cost.max(LEAST_COST);
    }
}
