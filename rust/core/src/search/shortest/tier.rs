//! The ways into the stages that the complete search takes next.

use std::cmp::Reverse;

use super::lattice::Point;
use crate::rules::CardSet;
use crate::search::model::board::{Board, Step};
use crate::search::model::census::Census;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;

const END: u32 = u32::MAX;

/// A way into a stage. Many turn out to lead where another does, so it is kept small.
#[derive(Clone, Copy)]
pub struct Entry {
    /// The index of the position before, in [`Tier::origins`].
    pub origin: u32,
    /// Only the start is entered without one.
    pub lift: Option<Step>,
    pub moves: u16,
    /// The moves that it can still waste, beyond the lifts that must be wasted.
    pub slack: u16,
}

/// A stage that there are ways into.
#[derive(Clone, Copy)]
pub struct Reached {
    pub census: Census,
    pub point: Point,
    /// The lifts that must still be wasted.
    pub wasted: i32,
    /// The most slack of any of its entries.
    pub slack: u16,
    newest: u32,
}

/// The ways into the stages that have the same number of cards pinned.
#[derive(Default)]
pub struct Tier {
    pub stages: List<Reached>,
    /// The positions that they come from, each with its line.
    pub origins: List<(Board, u32)>,
    stage_at: Table<CardSet, u32>,
    /// Each entry, and the one before it into the same stage.
    entries: List<(Entry, u32)>,
}

/// An entry's moves in the high half and its index in the low, so that the fewest moves sort last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Turn(Reverse<u64>);

impl Tier {
    /// The index of the stage with these cards `pinned`. Only if it is new is `stage` asked for its
    /// census, its point and its wasted lifts.
    #[inline(always)]
    pub fn reach(
        &mut self,
        pinned: CardSet,
        stage: impl FnOnce() -> (Census, Point, i32),
        budget: &mut Budget,
    ) -> Limited<u32> {
        if let Some(at) = self.stage_at.get(pinned) {
            return Ok(at);
        }
        let ((census, point, wasted), at) = (stage(), self.stages.len() as u32);
        self.stages.push(Reached { census, point, wasted, slack: 0, newest: END }, budget)?;
        self.stage_at.insert(pinned, at, budget).map(|_| at)
    }

    #[inline(always)]
    pub fn add(&mut self, stage: u32, entry: Entry, budget: &mut Budget) -> Limited<()> {
        let stage = &mut self.stages[stage as usize];
        self.entries.push((entry, stage.newest), budget)?;
        (stage.newest, stage.slack) = (self.entries.len() as u32 - 1, stage.slack.max(entry.slack));
        Ok(())
    }

    /// Fills the empty `turns` with the ways into `stage`, the shortest last.
    #[inline(always)]
    pub fn line_up(
        &self,
        stage: &Reached,
        turns: &mut List<Turn>,
        budget: &mut Budget,
    ) -> Limited<()> {
        let mut at = stage.newest;
        while let Some(&(entry, earlier)) = self.entries.get(at as usize) {
            turns.push(Turn(Reverse(u64::from(entry.moves) << 32 | u64::from(at))), budget)?;
            at = earlier;
        }
        turns.sort_unstable();
        Ok(())
    }

    #[inline(always)]
    pub fn entry(&self, Turn(Reverse(turn)): Turn) -> Entry {
        self.entries[turn as u32 as usize].0
    }

    pub fn clear(&mut self, budget: &mut Budget) -> Limited<()> {
        self.stage_at.reset(self.stages.len(), budget)?;
        self.stages.truncate(0);
        self.origins.truncate(0);
        self.entries.truncate(0);
        Ok(())
    }
}
