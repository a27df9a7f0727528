//! A cached test of whether boxes prove a position lost, for searches that ask very often.

use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::model::stage::Stage;
use crate::search::proofs::boxes::{Boxes, Goal, LabelBox, LabelsByRank, holds, is_within};
use crate::search::proofs::counting::Counting;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::multimap::MultiMap;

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
    fn is_met(&self, label_box: &LabelBox) -> bool {
        label_box.spare >= ENOUGH_ROOM
            || self.known.get(label_box.stage).any(|alive| is_within(alive, &label_box.labels))
    }

    fn is_possible(&mut self, census: &Census, budget: &mut Budget) -> Limited<bool> {
        self.counting.is_alive(census, self.pins, budget)
    }

    fn is_reached_from(&mut self, label_box: &LabelBox, budget: &mut Budget) -> Limited<()> {
        if self.known.get(label_box.stage).any(|alive| *alive == label_box.labels) {
            return Ok(());
        }
        self.known.insert(label_box.stage, label_box.labels, budget)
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
                .order(LabelBox::of(board, self.goal.pins), &mut self.goal, budget)?
                .is_none())
    }
}
