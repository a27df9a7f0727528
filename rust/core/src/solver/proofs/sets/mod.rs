//! The proof on sets: each stage's reachable positions as one decision diagram.

mod algebra;
mod diagram;
mod members;
mod moves;
mod trace;

use std::collections::BTreeMap;

use crate::model::board::Board;
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::rules::card::{Card, Cards, KINGS, cards, kings_over_all};
use crate::rules::moves::COLUMNS;
use algebra::Algebra;
use diagram::Set;
use members::Tidiest;

const ROOM: i32 = COLUMNS as i32;

/// The pinned cards, and the kings of the suits gone.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct StageKey {
    /// The lifts and foundation moves still to be made. Every such move lowers it.
    remaining: u32,
    pinned: Cards,
    gone: Cards,
}

impl StageKey {
    fn new(pinned: Cards, gone: Cards) -> Self {
        Self { remaining: pinned.count_ones() + (KINGS & !gone).count_ones(), pinned, gone }
    }

    fn of(board: &Board) -> Self {
        Self::new(board.pinned(), board.gone() & KINGS)
    }
}

/// A stage whose reachable positions are all known.
#[derive(Clone, Copy)]
pub struct Closed {
    pub stage: Stage,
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
    waiting: BTreeMap<StageKey, Set>,
    closed: BTreeMap<StageKey, Closed>,
}

impl<'a> Sets<'a> {
    pub fn new(start: Board, pins: &'a Pins, budget: &mut Budget) -> Limited<Self> {
        let mut algebra = Algebra::new(budget)?;
        let waiting =
            [(StageKey::of(&start), algebra.diagram.singleton(&start, pins, budget)?)].into();
        Ok(Self {
            start,
            pins,
            algebra,
            tidiest: Tidiest::default(),
            waiting,
            closed: BTreeMap::new(),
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
        mut wanted: impl FnMut(&Stage, &mut Budget) -> Limited<bool>,
        budget: &mut Budget,
    ) -> Limited<Option<Closed>> {
        let Some((key, entries)) = self.waiting.pop_last() else { return Ok(None) };
        budget.claim(STAGE_BYTES)?;
        let all = self.algebra.close(entries, ROOM, budget)?;
        let stage = Stage::new(self.pins, key.pinned);
        self.closed.insert(key, Closed { stage, entries, all });

        for card in cards(stage.front) {
            if wanted(&stage.after_lift(card, self.pins), budget)? {
                let lifted = self.algebra.lift(all, card, ROOM, budget)?;
                self.enter(key, card, key.gone, lifted, budget)?;
            }
        }
        for king in cards(kings_over_all(stage.loose) & stage.seats() & !key.gone) {
            let finished = self.algebra.finish(all, king.suit(), budget)?;
            self.enter(key, king, key.gone | king.bit(), finished, budget)?;
        }
        Ok(Some(Closed { stage, entries, all }))
    }

    /// Adds the positions after a move of `card` from the stage `from` to their own stage.
    fn enter(
        &mut self,
        from: StageKey,
        card: Card,
        gone: Cards,
        mut set: Set,
        budget: &mut Budget,
    ) -> Limited<()> {
        if set.is_empty() {
            return Ok(());
        }
        if from.pinned & card.bit() != 0 {
            set = self.algebra.uncover(set, Card::first_of(self.pins.of(card).under), budget)?;
        }
        let entries =
            self.waiting.entry(StageKey::new(from.pinned & !card.bit(), gone)).or_default();
        *entries = self.algebra.union(*entries, set, budget)?;
        Ok(())
    }

    /// The position of a stage that looks nearest to a win.
    pub fn tidiest(&mut self, stage: Closed, budget: &mut Budget) -> Limited<Board> {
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
