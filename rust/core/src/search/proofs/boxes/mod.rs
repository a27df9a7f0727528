//! The proof by boxes, a Cartesian abstraction: a depth-first search over orders of lifts, which
//! keeps the labels that each rank can have and forgets how the ranks go together.
//!
//! A box holds every position that play reaches by its order, and some others. So running out of
//! orders is a proof, and an order that comes through is only a good guess.

mod label_box;
mod labels;

use arrayvec::ArrayVec;

pub use label_box::{LabelBox, LabelsByRank, holding, is_within};
pub use labels::{Label, NO_PARENT, Parents};

use crate::rules::{COLUMNS, Card};
use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::model::stage::Stage;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::multimap::MultiMap;
use label_box::RANKS;

/// What a search is looking for.
pub trait Goal {
    /// Whether the search may stop at this box.
    fn is_met(&self, label_box: &LabelBox) -> bool;

    /// `false` proves that the goal cannot be met from a stage with this `census`.
    fn is_possible(&mut self, _census: &Census, _budget: &mut Budget) -> Limited<bool> {
        Ok(true)
    }

    /// The lift into the cheapest stage is tried first.
    fn cost(&self, census: &Census) -> i32 {
        -census.spare()
    }
}

/// The lifts that `census` allows, in the order in which `goal` would try them.
pub fn lifts_by_cost<G: Goal>(
    census: &Census,
    pins: &Pins,
    goal: &G,
) -> impl Iterator<Item = Card> + use<G> {
    let lifts = census.possible_lifts();
    let cost = |card| if lifts.len() > 1 { goal.cost(&census.after_lift(card, pins)) } else { 0 };
    let mut ranked = ArrayVec::<_, COLUMNS>::from_iter(lifts.iter().map(|card| (cost(card), card)));
    ranked.sort_unstable();
    ranked.into_iter().map(|(_, card)| card)
}

/// The boxes found dead so far, among the positions that one start leads to.
///
/// A box is *dead* when no order of lifts leads from it to the goal, and later searches skip it
/// whatever their goal. So they prove only that what meets all the goals, such as the win, is out
/// of reach.
pub struct Boxes<'a> {
    pins: &'a Pins,
    dead: MultiMap<Stage, LabelsByRank>,
}

impl<'a> Boxes<'a> {
    pub fn new(pins: &'a Pins) -> Self {
        Self { pins, dead: MultiMap::default() }
    }

    /// Every dead box. Each is closed under reversible moves, and any other move from it leads
    /// into one of them, or to a stage in which the goal is not possible.
    pub fn dead(&self) -> &MultiMap<Stage, LabelsByRank> {
        &self.dead
    }

    /// Whether `board` is in a box that is known to be dead.
    #[inline]
    pub fn is_dead(&self, board: &Board) -> bool {
        let mut dead = self.dead.get(board.stage()).peekable();
        dead.peek().is_some() && dead.any(holding(board))
    }

    /// An order of lifts that may lead from `label_box` to `goal`; `None` proves that none does.
    pub fn order(
        &mut self,
        mut label_box: LabelBox,
        goal: &mut impl Goal,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Card>>> {
        let (census, mut order) = (Census::new(self.pins, label_box.stage.pinned), Vec::new());
        let is_alive = self.search(&mut label_box, &census, goal, &mut order, budget)?;
        order.reverse();
        Ok(is_alive.then_some(order))
    }

    /// Whether `label_box` may lead to the goal. If so, the lifts are added to `order`, last first.
    fn search(
        &mut self,
        label_box: &mut LabelBox,
        census: &Census,
        goal: &mut impl Goal,
        order: &mut Vec<Card>,
        budget: &mut Budget,
    ) -> Limited<bool> {
        if self.dead.get(label_box.stage).any(|dead| is_within(&label_box.labels, dead)) {
            return Ok(false);
        }
        // A box is about as much work as a position for each of its ranks.
        budget.spend_many(RANKS as u64)?;
        label_box.close();
        let is_alive =
            goal.is_met(label_box) || self.search_exits(label_box, census, goal, order, budget)?;
        if !is_alive {
            self.dead.insert(label_box.stage, label_box.labels, budget)?;
        }
        Ok(is_alive)
    }

    /// [`search`](Self::search) after each foundation move and lift from a closed `label_box`.
    fn search_exits(
        &mut self,
        label_box: &LabelBox,
        census: &Census,
        goal: &mut impl Goal,
        order: &mut Vec<Card>,
        budget: &mut Budget,
    ) -> Limited<bool> {
        let pins = self.pins;
        for king in census.kings_that_may_finish().iter() {
            let is_lift = census.pinned.contains(king);
            let next = if is_lift { census.after_lift(king, pins) } else { *census };
            if let Some(after) = &mut label_box.after_finish(king, pins)
                && self.search(after, &next, goal, order, budget)?
            {
                order.extend(is_lift.then_some(king));
                return Ok(true);
            }
        }
        for card in lifts_by_cost(census, pins, goal) {
            let next = census.after_lift(card, pins);
            if label_box.allows_lift(card)
                && goal.is_possible(&next, budget)?
                && self.search(&mut label_box.after_lift(card, pins), &next, goal, order, budget)?
            {
                order.push(card);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
