//! Answering a [`Query`] exactly.
//!
//! Boxes over-approximate the reachable positions, so they rule out the orders of lifts that can
//! show nothing new. Sets, which are exact, are computed only along the other orders. They are slow
//! where there is room, so they take turns with a [`Scout`], whose finds let boxes rule out more.

use super::query::Query;
use super::scout::Scout;
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;
use crate::search::proofs::boxes::Boxes;
use crate::search::proofs::facts::Facts;
use crate::search::proofs::sets::Sets;
use crate::search::resources::budget::{Budget, Limited};

/// The scout's turns grow so many times more slowly than those of sets. It makes its finds early,
/// and cannot prove what boxes miss.
const SCOUT_DIVISOR: u64 = 8;

impl Query {
    /// Completes the answer. If the query asks which cards one line lifts, it returns a line that
    /// lifts the most.
    pub fn run(&mut self, start: Board, pins: &Pins, budget: &mut Budget) -> Limited<Vec<Step>> {
        let (mut boxes, mut sets) = (Boxes::new(pins), Sets::new(start, pins, budget)?);
        let (mut scout, mut turn) = (Scout::new(start, pins), self.first_turn);
        self.note_line(start, &[], start.pinned());
        while budget.within(turn, |budget| self.exhaust(&mut sets, &mut boxes, budget))?.is_none() {
            let entry = sets.tidiest_entry(budget)?;
            let share = self.first_turn.saturating_add(turn / SCOUT_DIVISOR);
            if budget.within(share, |budget| scout.run(entry, self, &mut boxes, budget))?.is_some()
            {
                break;
            }
            turn = turn.saturating_mul(2);
        }
        let Some((entry, steps)) = self.best.take() else { return Ok(Vec::new()) };
        Ok([sets.line_to(entry, budget)?, steps].concat())
    }

    /// Notes what `sets` reach until they run out. It can go on after a limit.
    fn exhaust(&mut self, sets: &mut Sets, boxes: &mut Boxes, budget: &mut Budget) -> Limited<()> {
        loop {
            if self.is_best(sets.stage().pinned) {
                self.best = Some((sets.tidiest_entry(budget)?, Vec::new()));
            }
            self.note_lifts(sets.stage().pinned);
            if self.wanted != Facts::default() {
                self.wanted = self.wanted - sets.look(boxes, self, budget)?;
            }
            if sets.advance(boxes, self, budget)?.is_none() {
                return Ok(());
            }
        }
    }
}
