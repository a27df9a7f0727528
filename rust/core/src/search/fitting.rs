//! What the examples `fit` and `train` need in order to make the weights.

pub use super::finder::Costs;
pub use super::schedule::Tuning;
use super::shortest::{Beam, Bound};
use super::sprint::Sprint;
pub use super::sprint::Style;
pub use super::sprint::net::{Net, ROWS, Watch};
use super::tuning::sprint::ROOMY;
use super::{Solver, Verdict};
use crate::rules::Position;
use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::proofs::counting::Counting;
use crate::search::resources::budget::{Limits, with_limits};

impl Solver {
    /// Whether one sprint wins.
    pub fn sprint(
        &mut self,
        position: &Position,
        style: Style,
        is_careful: bool,
        watch: &mut impl Watch,
    ) -> bool {
        let (pins, mut counting) = (&Pins::new(position), Counting::up_to(ROOMY));
        let (start, counting) = (Board::new(position, pins), is_careful.then_some(&mut counting));
        let sprint = Sprint { start, pins, style, counting, has_vectors: true };
        matches!(
            with_limits(Limits::default(), |budget| self.sprinter.run(sprint, watch, budget)),
            Ok(Some(_))
        )
    }

    pub fn is_lost_by_counting(position: &Position) -> bool {
        let pins = Pins::new(position);
        let census = Census::new(&pins, pins.pinned);
        with_limits(Limits::default(), |budget| {
            Counting::default().is_alive(&census, &pins, budget)
        }) == Ok(false)
    }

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
