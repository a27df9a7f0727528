//! The proof on sets: each stage's reachable positions as one decision diagram.

mod algebra;
mod diagram;
mod members;
mod moves;
mod trace;

use std::collections::BTreeMap;

use crate::model::board::Board;
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::memory::Claim;
use crate::rules::COLUMNS;

use algebra::Algebra;
use diagram::Set;
use members::Tidiest;

const ROOM: i32 = COLUMNS as i32;

/// A stage whose reachable positions are all known.
#[derive(Clone, Copy)]
pub struct ReachedStage {
    pub census: Census,
    /// The positions in which the stage is entered.
    entries: Set,
    all: Set,
}

/// What one stage costs in the two maps, generously.
const STAGE_BYTES: usize = 192;

/// A search of all reachable positions, a stage at a time.
pub struct Sets<'a> {
    start: Board,
    pins: &'a Pins,
    algebra: Algebra,
    tidiest: Tidiest,
    /// The entries found so far into stages not yet closed.
    waiting: BTreeMap<Stage, Set>,
    closed: BTreeMap<Stage, ReachedStage>,
    maps_claim: Claim,
}

impl<'a> Sets<'a> {
    pub fn new(start: Board, pins: &'a Pins, budget: &mut Budget) -> Limited<Self> {
        let mut algebra = Algebra::new(budget)?;
        let waiting = [(start.stage(), algebra.diagram.singleton(&start, pins, budget)?)].into();
        Ok(Self {
            start,
            pins,
            algebra,
            tidiest: Tidiest::default(),
            waiting,
            closed: BTreeMap::new(),
            maps_claim: Claim::default(),
        })
    }

    /// Does the costly part of [`close_next`](Self::close_next) ahead of it. If a limit cuts this
    /// short, it can be called again, and what it had worked out is kept.
    pub fn prepare_next(&mut self, budget: &mut Budget) -> Limited<()> {
        let Some((_, &entries)) = self.waiting.last_key_value() else { return Ok(()) };
        self.algebra.stack.clear();
        self.algebra.close(entries, ROOM, budget).map(drop)
    }

    /// Closes one more stage, or returns `None` when no other can be reached. Stages are taken
    /// earliest first, so all the ways into one are known when its turn comes.
    ///
    /// It enters only the stages that `wanted` accepts.
    pub fn close_next(
        &mut self,
        mut wanted: impl FnMut(&Census, &mut Budget) -> Limited<bool>,
        budget: &mut Budget,
    ) -> Limited<Option<ReachedStage>> {
        let Some((stage, entries)) = self.waiting.pop_last() else { return Ok(None) };
        self.maps_claim.add(STAGE_BYTES, &mut budget.memory)?;
        let all = self.algebra.close(entries, ROOM, budget)?;
        let census = Census::new(self.pins, stage.pinned);
        self.closed.insert(stage, ReachedStage { census, entries, all });

        for card in census.front.iter() {
            if wanted(&census.after_lift(card, self.pins), budget)? {
                let lifted = self.algebra.lift(all, card, ROOM, budget)?;
                self.enter(stage, stage.after_lift(card), lifted, budget)?;
            }
        }
        let kings = census.loose.kings_of_full_suits() & census.seats();
        for king in kings.iter().filter(|king| !stage.gone.contains(king.suit())) {
            let finished = self.algebra.finish(all, king.suit(), budget)?;
            self.enter(stage, stage.after_finish(king), finished, budget)?;
        }
        Ok(Some(ReachedStage { census, entries, all }))
    }

    /// Adds the positions after a move from the stage `from` to the entries of the stage `to`.
    fn enter(&mut self, from: Stage, to: Stage, mut set: Set, budget: &mut Budget) -> Limited<()> {
        if set.is_empty() {
            return Ok(());
        }
        if let Some(uncovered) = self.pins.under(from.pinned - to.pinned).first() {
            set = self.algebra.uncover(set, uncovered, budget)?;
        }
        let entries = self.waiting.entry(to).or_default();
        *entries = self.algebra.union(*entries, set, budget)?;
        Ok(())
    }

    /// The position of a stage that looks nearest to a win.
    pub fn tidiest(&mut self, stage: ReachedStage, budget: &mut Budget) -> Limited<Board> {
        self.tidiest.member(&self.algebra.diagram, stage.all, self.pins, budget)
    }

    /// The tidiest entry into a stage that is not yet closed. `turn` says which stage.
    pub fn tidiest_entry(&mut self, turn: usize, budget: &mut Budget) -> Limited<Option<Board>> {
        let entries = self.waiting.values().nth(turn % self.waiting.len().max(1));
        entries
            .map(|&set| self.tidiest.member(&self.algebra.diagram, set, self.pins, budget))
            .transpose()
    }

    /// How many positions the closed stages hold.
    #[cfg(test)]
    pub fn positions(&self, budget: &mut Budget) -> Limited<u128> {
        let mut known = crate::resources::table::Table::default();
        self.closed
            .values()
            .map(|stage| self.algebra.diagram.size(stage.all, &mut known, budget))
            .sum()
    }
}
