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
use crate::search::tuning::finder::*;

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
    /// Whether counting has shown that it may be alive.
    pub is_counted: bool,
}

/// What is known of the stages that share a hash.
#[derive(Clone, Copy, Default)]
pub struct Slot {
    /// The last of them that was met. A stage that loses its slot is met afresh.
    pub stage: u16,
    pub visits: u16,
}

/// What is left to try from a node.
#[derive(Clone, Copy)]
pub struct Choice {
    pub from: u16,
    /// `None` stands for all the moves that were put off.
    pub step: Option<Step>,
}

#[derive(Default)]
pub struct Tables {
    /// The most positions that the attempt may visit.
    positions: usize,
    pub nodes: Vec<Node>,
    pub queue: BucketQueue<Choice>,
    pub stages: Vec<KnownStage>,
    stage_slots: Vec<Slot>,
    /// Leaves as many bits of a hash as number the slots.
    slot_shift: u32,
    pub seen: SeenFilter,
}

impl Tables {
    /// Forgets how often each stage was visited.
    pub fn forget_visits(&mut self) {
        self.stage_slots.clear();
    }

    /// Empties the tables but for the visits, which steer an attempt away from where earlier ones
    /// stuck. It makes all the room that an attempt of `positions` can need.
    pub fn reset(&mut self, positions: usize, budget: &mut Budget) -> Limited<Claim> {
        let prints = (4 * positions).next_power_of_two();
        let slots = STAGE_SLOTS.max(prints / 2);
        let stages = STAGES_PER_POSITION * positions + MAX_STEPS;
        let choices = CHOICES_PER_POSITION * positions + MAX_STEPS;
        let bytes = positions * (size_of::<Node>() + STAGES_PER_POSITION * size_of::<KnownStage>())
            + choices * BucketQueue::<Choice>::ITEM_BYTES
            + slots * size_of::<Slot>()
            + SeenFilter::bytes(prints);
        let claim = Claim::new(bytes, &mut budget.memory)?;
        (self.positions, self.slot_shift) = (positions, u64::BITS - slots.ilog2());
        empty_with_room(&mut self.nodes, positions + 1)?;
        empty_with_room(&mut self.stages, stages)?;
        if self.stage_slots.len() == slots {
            self.stage_slots.iter_mut().for_each(|slot| slot.stage = 0);
        } else {
            empty_with_room(&mut self.stage_slots, slots)?;
            self.stage_slots.resize(slots, Slot::default());
        }
        self.queue.reset(choices)?;
        self.seen.reset(prints)?;
        Ok(claim)
    }

    /// The slot of the stage with these cards `pinned`.
    #[inline(always)]
    pub fn slot(&mut self, pinned: CardSet) -> &mut Slot {
        let hash = pinned.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let at = (hash >> self.slot_shift) as usize;
        &mut self.stage_slots[at]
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
