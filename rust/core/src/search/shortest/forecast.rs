//! What the next complete search is likely to cost, from those so far.

/// What one more move multiplies the cost by. That is about the most on a usual deal, and far less
/// on a tight one.
const MOST_GROWTH: f64 = 3.5;
const LEAST_GROWTH: f64 = 1.2;
/// No search is expected to cost less.
const LEAST_COST: f64 = 400.0;
/// Smaller searches say little about the growth.
const TELLING_COST: f64 = 4000.0;
/// A stride of more than two moves may multiply the cost by this much.
const STRIDE_GROWTH: f64 = 5.0;
/// A search that a limit cuts short proves nothing, so none covers much more than this.
const MOST_STRIDE: usize = 4;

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
