//! Asking boxes whether a position can still be won, many times over.

use crate::model::board::Board;
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::multimap::MultiMap;
use crate::solver::proofs::boxes::{Boxes, Goal, LabelsByRank, Region, holds, is_within};
use crate::solver::proofs::counting::Counting;

/// With so many empty columns a position is taken to be alive.
const ENOUGH_ROOM: i8 = 3;

/// It remembers the boxes found alive as well as the dead, so most answers take no search.
pub struct Lookahead<'a> {
    boxes: Boxes<'a>,
    goal: Alive<'a>,
}

/// The goal of enough room, or of all the positions of a box that leads to it.
struct Alive<'a> {
    pins: &'a Pins,
    counting: Counting,
    known: MultiMap<Stage, LabelsByRank>,
}

impl Goal for Alive<'_> {
    fn is_met(&self, region: &Region) -> bool {
        region.spare >= ENOUGH_ROOM
            || self.known.get(region.stage).any(|alive| is_within(alive, &region.labels))
    }

    fn is_possible(&mut self, census: &Census, budget: &mut Budget) -> Limited<bool> {
        self.counting.is_alive(census, self.pins, budget)
    }

    fn is_reached_from(&mut self, region: &Region, budget: &mut Budget) -> Limited<()> {
        if self.known.get(region.stage).any(|alive| *alive == region.labels) {
            return Ok(());
        }
        self.known.insert(region.stage, region.labels, budget)
    }
}

impl<'a> Lookahead<'a> {
    pub fn new(pins: &'a Pins) -> Self {
        let goal = Alive { pins, counting: Counting::default(), known: MultiMap::default() };
        Self { boxes: Boxes::new(pins), goal }
    }

    /// `true` proves `board` lost. `false` proves nothing.
    pub fn is_dead(
        &mut self,
        board: &Board,
        census: &Census,
        budget: &mut Budget,
    ) -> Limited<bool> {
        if census.spare() >= ENOUGH_ROOM.into()
            || self.goal.known.get(board.stage()).any(|alive| holds(alive, board))
        {
            return Ok(false);
        }
        Ok(self.boxes.is_dead(board)
            || self
                .boxes
                .order(Region::of(board, self.goal.pins), &mut self.goal, budget)?
                .is_none())
    }
}
