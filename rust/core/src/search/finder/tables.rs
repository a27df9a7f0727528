//! What an attempt remembers. The allocations are kept from one attempt to the next.

use super::costs::StageFacts;
use crate::rules::CardSet;
use crate::search::model::board::{Board, MAX_STEPS, Step};
use crate::search::model::census::Census;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limit, Limited};
use crate::search::resources::filter::SeenFilter;
use crate::search::resources::memory::Claim;
use crate::search::resources::queue::BucketQueue;

const CHOICES_PER_POSITION: usize = 12;
const STAGES_PER_POSITION: usize = 2;

/// A position that has been expanded.
#[derive(Clone, Copy)]
pub struct Node {
    pub board: Board,
    /// The card that moved last, as a set. Moving it again at once is never needed.
    pub moved: CardSet,
    /// The line that led here.
    pub line: u32,
    pub stage: u16,
    pub depth: u16,
}

/// A stage that the search has met.
pub struct KnownStage {
    pub census: Census,
    pub facts: StageFacts,
    pub visits: u32,
}

/// What is left to try from a node.
#[derive(Clone, Copy)]
pub struct Choice {
    pub from: u16,
    /// `None` stands for all the moves that were put off.
    pub step: Option<Step>,
    /// The stage that the step leads to.
    pub stage: u16,
}

#[derive(Default)]
pub struct Tables {
    /// The most positions that the attempt may visit.
    positions: usize,
    pub nodes: Vec<Node>,
    pub queue: BucketQueue<Choice>,
    pub stages: Vec<KnownStage>,
    /// Indices into `stages`, placed by hash. A stage that loses its slot is met afresh.
    pub stage_slots: Vec<u16>,
    pub seen: SeenFilter,
}

impl Tables {
    /// Empties the tables, and makes all the room that an attempt of `positions` can need.
    pub fn reset(&mut self, positions: usize, budget: &mut Budget) -> Limited<Claim> {
        let slots = (4 * positions).next_power_of_two();
        let stages = STAGES_PER_POSITION * positions + MAX_STEPS;
        let choices = CHOICES_PER_POSITION * positions + MAX_STEPS;
        let bytes = positions * (size_of::<Node>() + STAGES_PER_POSITION * size_of::<KnownStage>())
            + choices * BucketQueue::<Choice>::ITEM_BYTES
            + slots * size_of::<u16>()
            + SeenFilter::bytes(slots);
        let claim = Claim::new(bytes, &mut budget.memory)?;
        self.positions = positions;
        empty_with_room(&mut self.nodes, positions + 1)?;
        empty_with_room(&mut self.stages, stages)?;
        empty_with_room(&mut self.stage_slots, slots)?;
        self.stage_slots.resize(slots, 0);
        self.queue.reset(choices)?;
        self.seen.reset(slots)?;
        Ok(claim)
    }

    #[inline(always)]
    pub fn is_full(&self, trail: &Trail) -> bool {
        trail.len() >= self.positions
            || self.stages.len() >= STAGES_PER_POSITION * self.positions
            || self.queue.pushed() >= CHOICES_PER_POSITION * self.positions
    }

    /// The moves weighed and the stages met, which is what an attempt's time follows.
    pub fn work(&self) -> usize {
        self.queue.pushed() + self.stages.len()
    }
}

fn empty_with_room<T>(items: &mut Vec<T>, room: usize) -> Limited<()> {
    items.clear();
    items.try_reserve_exact(room).map_err(|_| Limit::Memory)
}
