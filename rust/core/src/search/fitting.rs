//! What the examples `fit` and `train` need in order to make the weights.

pub use super::finder::Costs;
pub use super::schedule::Tuning;
use super::shortest::{Bound, Sweep};
use super::sprint::Sprint;
pub use super::sprint::Style;
pub use super::sprint::net::{Net, ROWS, Watch};
use super::tuning::shortest::FIRST_WIDTH;
use super::tuning::sprint::ROOMY;
use super::{Solver, Verdict};
use crate::rules::Position;
use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::line::to_steps;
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

/// For each of `candidates`, the length to which its first sweep shortens the first win.
pub fn sweep_lengths(position: &Position, candidates: &[Costs]) -> Vec<usize> {
    let pins = Pins::pinning_every_break(position);
    let start = Board::new(position, &pins);
    with_limits(Limits::default(), |budget| {
        let win = to_steps(position, &Solver::default().solve(position, budget).moves);
        let mut bound = Bound::new(&pins, budget).ok().filter(|_| !win.is_empty());
        let length = |costs| {
            let mut line = win.clone();
            if let Some(bound) = &mut bound {
                _ = Sweep::plain(FIRST_WIDTH, costs).shorten(start, &mut line, bound, budget);
            }
            line.len()
        };
        candidates.iter().map(length).collect()
    })
}
