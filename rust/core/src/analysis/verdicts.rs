//! The verdict of every legal move.

use std::collections::BTreeMap;

use crate::rules::{Move, Position};
use crate::search::model::board::Board;
use crate::search::model::line::to_step;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::{Decision, Solver, Verdict};

impl Solver {
    /// The verdict after each legal move.
    ///
    /// Positions one reversible move apart have the same verdict. So only a move into another
    /// stage needs a search, and one search serves all the moves into that stage.
    pub fn verdicts(&mut self, position: &Position, budget: &mut Budget) -> Vec<(Move, Verdict)> {
        let found = self.verdicts_or_limits(position, budget).into_iter();
        found.map(|(mv, verdict)| (mv, verdict.unwrap_or(Verdict::Unknown))).collect()
    }

    pub(super) fn verdicts_or_limits(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Vec<(Move, Limited<Verdict>)> {
        let pins = Pins::new(position);
        let start = Board::new(position, &pins);
        let mut schedule = self.schedule(&pins);
        let mut decide = |board| {
            schedule.decide(board, budget).map(|decision| match decision {
                Decision::Won(_) => Verdict::Winnable,
                Decision::Lost => Verdict::Unwinnable,
            })
        };
        let here = decide(start);
        let mut by_stage = BTreeMap::from([(start.stage(), here)]);
        let verdict = |&mv: &Move| {
            let board = start.after(to_step(position, mv), &pins);
            let search = || if here == Ok(Verdict::Winnable) { decide(board) } else { here };
            (mv, *by_stage.entry(board.stage()).or_insert_with(search))
        };
        position.legal_moves().iter().map(verdict).collect()
    }
}
