//! A cached test of whether boxes prove a position lost, for searches that ask very often.

use crate::rules::KING;
use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::model::stage::Stage;
use crate::search::proofs::boxes::{Boxes, Goal, LabelBox, LabelsByRank, holding, is_within};
use crate::search::proofs::counting::Counting;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;
use crate::search::tuning::lookahead::*;

/// It remembers the boxes found alive as well as the dead, so most answers take no search.
pub struct Lookahead<'a> {
    boxes: Boxes<'a>,
    goal: Alive<'a>,
}

/// The goal of enough room, or of a box that holds all those of its stage that led to it.
struct Alive<'a> {
    pins: &'a Pins,
    counting: Counting,
    /// For each stage, the smallest box around those that led to the goal. It may hold dead
    /// positions too, but a list of the boxes themselves would take far longer to go through.
    hulls: List<LabelsByRank>,
    hull_at: Table<Stage, u32>,
}

impl Alive<'_> {
    fn hull(&self, stage: Stage) -> Option<&LabelsByRank> {
        self.hull_at.get(stage).map(|at| &self.hulls[at as usize])
    }
}

impl Goal for Alive<'_> {
    fn is_met(&self, label_box: &LabelBox) -> bool {
        label_box.spare >= ENOUGH_ROOM
            || self.hull(label_box.stage).is_some_and(|hull| is_within(hull, &label_box.labels))
    }

    fn is_possible(&mut self, census: &Census, budget: &mut Budget) -> Limited<bool> {
        self.counting.is_alive(census, self.pins, budget)
    }

    fn is_reached_from(&mut self, label_box: &LabelBox, budget: &mut Budget) -> Limited<()> {
        if let Some(at) = self.hull_at.get(label_box.stage) {
            for (labels, more) in self.hulls[at as usize].iter_mut().zip(label_box.labels) {
                *labels = *labels | more;
            }
            return Ok(());
        }
        self.hulls.push(label_box.labels, budget)?;
        self.hull_at.insert(label_box.stage, self.hulls.len() as u32 - 1, budget).map(drop)
    }
}

impl<'a> Lookahead<'a> {
    pub fn new(pins: &'a Pins) -> Self {
        let (hulls, hull_at) = Default::default();
        let goal = Alive { pins, counting: Counting::default(), hulls, hull_at };
        Self { boxes: Boxes::new(pins), goal }
    }

    /// `true` proves `board` lost. `false` proves nothing.
    pub fn is_dead(
        &mut self,
        board: &Board,
        census: &Census,
        budget: &mut Budget,
    ) -> Limited<bool> {
        if census.spare() >= ENOUGH_ROOM.into() {
            return Ok(false);
        }
        let holds = holding(board);
        if self.goal.hull(board.stage()).is_some_and(&holds) {
            return Ok(false);
        }
        let mut passed = 0;
        let is_known = self.boxes.dead().get(board.stage()).any(|dead| {
            passed += 1;
            holds(dead)
        });
        budget.spend_many(passed / BOXES_PER_NODE)?;
        if is_known {
            return Ok(true);
        }
        // The search goes through such a list for each box that it makes.
        let before = budget.nodes();
        let order =
            self.boxes.order(LabelBox::of(board, self.goal.pins), &mut self.goal, budget)?;
        let made = (budget.nodes() - before) / u64::from(KING);
        budget.spend_many(made * passed / BOXES_PER_NODE)?;
        Ok(order.is_none())
    }
}
