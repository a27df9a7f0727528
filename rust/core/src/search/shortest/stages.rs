//! What a sweep knows of the stages that it has met, and the steps that it tries.

use arrayvec::ArrayVec;

use super::bound::Bound;
use super::waste::useful_lifts;
use crate::rules::{Card, CardSet};
use crate::search::finder::{Costs, StageFacts};
use crate::search::model::board::{Board, MAX_STEPS, Step, Support};
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;
use crate::search::tuning::stages::*;

#[derive(Clone, Copy)]
pub struct KnownStage {
    pub census: Census,
    facts: StageFacts,
    /// At least so many lifts are still to be wasted. That is costly to work out, so it is raised
    /// only when a position of the stage would otherwise be chosen.
    pub wasted: i32,
    is_exact: bool,
    /// How many of its positions have been chosen.
    pub crowd: u32,
}

impl KnownStage {
    #[inline(always)]
    pub fn cost_of(&self, board: &Board, costs: &Costs) -> i32 {
        costs.depth * (board.needed_moves() as i32 + self.wasted)
            + costs.of_position(board, &self.facts)
    }

    /// By how much the wasted lifts exceed the number `assumed`, as far as one more try shows.
    #[inline(always)]
    pub fn more_than(
        &mut self,
        assumed: i32,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<i32> {
        if !self.is_exact && self.wasted == assumed {
            self.wasted = bound.waste.least(&self.census, assumed, budget)?;
            self.is_exact = self.wasted == assumed;
        }
        Ok(self.wasted - assumed)
    }

    /// How much of the width one of its positions takes.
    #[inline(always)]
    pub fn places(&self) -> usize {
        1 << (self.census.spare() - ROOMY).clamp(0, MOST_HALVINGS)
    }
}

pub struct Stages<'a> {
    /// The first is that of the start.
    pub known: List<KnownStage>,
    at: Table<CardSet, u32>,
    costs: &'a Costs,
}

impl<'a> Stages<'a> {
    /// The stage of `start` alone, from which a win may have at `most` so many moves.
    pub fn new(
        start: &Board,
        most: i32,
        costs: &'a Costs,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<Self> {
        let mut stages = Self { known: List::default(), at: Table::default(), costs };
        let census = Census::new(bound.pins, start.pinned());
        let wasted = bound.waste.least(&census, most - start.needed_moves() as i32, budget)?;
        stages.add(census, wasted, bound.pins, budget).map(|_| stages)
    }

    /// The stage that a move of `card` leads to `from` another.
    #[inline(always)]
    pub fn after(
        &mut self,
        from: u32,
        card: Card,
        pins: &Pins,
        budget: &mut Budget,
    ) -> Limited<u32> {
        let KnownStage { census, wasted, .. } = &self.known[from as usize];
        if !census.pinned.contains(card) {
            Ok(from)
        } else if let Some(stage) = self.at.get(census.pinned - CardSet::of(card)) {
            Ok(stage)
        } else {
            let is_wasted = !useful_lifts(census.front, census.loose).contains(card);
            let at_least = 0.max(wasted - i32::from(is_wasted));
            self.add(census.after_lift(card, pins), at_least, pins, budget)
        }
    }

    #[inline(always)]
    fn add(
        &mut self,
        census: Census,
        wasted: i32,
        pins: &Pins,
        budget: &mut Budget,
    ) -> Limited<u32> {
        let (at, facts) = (self.known.len() as u32, self.costs.of_stage(&census, pins));
        let stage = KnownStage { census, facts, wasted, is_exact: false, crowd: 0 };
        self.known.push(stage, budget)?;
        self.at.insert(census.pinned, at, budget).map(|_| at)
    }
}

/// Sets `steps` to those worth trying with so many columns of `room`, and pays for rating them.
/// It takes liberties that a proof may not: a finished suit goes up at once, and a run is not split
/// to fill an empty column. With any room it is not split at all.
#[inline(always)]
pub fn list_steps(
    steps: &mut ArrayVec<Step, MAX_STEPS>,
    board: &Board,
    room: i32,
    budget: &mut Budget,
) -> Limited<()> {
    steps.clear();
    if let Some(card) = board.finished().first() {
        steps.push(Step { card, to: Support::GONE });
    } else if let Some(card) = (board.joins() - board.pinned()).only_if(room >= ROOMY).first() {
        steps.push(Step { card, to: Support::TRUE_PARENT });
    } else {
        let onto_cards = if room > 0 { board.heads() } else { board.movable() };
        board.for_each_step_of(onto_cards, board.heads(), |step| steps.push(step));
    }
    budget.spend_many(1 + (steps.len() / STEPS_PER_NODE) as u64)
}
