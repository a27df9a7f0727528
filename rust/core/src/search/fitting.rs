//! What `examples/fit.rs` measures in order to fit the weights.

pub use super::finder::Costs;
pub use super::schedule::Tuning;
use super::shortest::{Beam, Bound};
use super::{Solver, Verdict};
use crate::rules::Position;
use crate::search::model::board::Board;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Limits, with_limits};

impl Solver {
    /// Whether a win is found within `nodes`, and a count of the work, which the time follows.
    pub fn work_to_win(&mut self, position: &Position, nodes: u64) -> (bool, usize) {
        self.finder.work = 0;
        let limits = Limits { nodes: Some(nodes), ..Limits::default() };
        let outcome = with_limits(limits, |budget| self.solve(position, budget));
        (outcome.verdict == Verdict::Winnable, self.finder.work + 2 * outcome.nodes as usize)
    }
}

/// For each of `candidates`, the length of the win of at most `most` moves that its beam finds.
pub fn beam_lengths(
    position: &Position,
    width: usize,
    most: u32,
    candidates: &[Costs],
) -> Vec<Option<usize>> {
    let pins = Pins::pinning_every_break(position);
    let start = Board::new(position, &pins);
    with_limits(Limits::default(), |budget| {
        let Ok(mut bound) = Bound::new(&pins, budget) else { return vec![None; candidates.len()] };
        let length = |costs| {
            let beam = Beam::new(width, most as usize, costs);
            beam.search(start, &mut bound, budget).ok().flatten().map(|line| line.len())
        };
        candidates.iter().map(length).collect()
    })
}
