//! The proof on sets, which is symbolic reachability: it holds exactly the positions that play
//! reaches in each stage, as one multi-valued decision diagram.
//!
//! The search goes depth first into the stages that it has not closed yet. Any other way into a
//! stage waits until all the earlier stages are done, and those ways are then taken together. So no
//! stage is closed more than twice, however many orders of lifts lead to it.

mod algebra;
mod diagram;
mod facts;
mod members;
mod moves;
mod trace;

use arrayvec::ArrayVec;

pub use diagram::{Diagram, Set};

use super::boxes::{Boxes, Goal, LabelBox, lifts_by_cost};
use crate::rules::{COLUMNS, Card, sort_few};
use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::model::stage::Stage;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::multimap::MultiMap;
use algebra::Algebra;
use facts::Seen;
use members::Tidiest;

const ROOM: i32 = COLUMNS as i32;

/// A move out of a stage.
#[derive(Clone, Copy)]
enum Exit {
    Lift(Card),
    /// The suit of this king goes up.
    Finish(Card),
}

/// Some positions of one stage that play reaches.
#[derive(Clone, Copy)]
pub struct Visit {
    /// Those in which it enters the stage.
    entries: Set,
    /// Those and all that reversible moves reach from them.
    pub all: Set,
}

/// A search of all reachable positions, but for those that boxes show dead.
pub struct Sets<'a> {
    start: Board,
    pins: &'a Pins,
    algebra: Algebra,
    tidiest: Tidiest,
    seen: Seen,
    /// The stage that was entered last.
    stage: Stage,
    /// The positions in which it was entered.
    entries: Set,
    /// Their closure, once it is worked out. It is empty if boxes show them dead.
    all: Option<Set>,
    closed: MultiMap<Stage, Visit>,
    /// The moves still to try from closed sets, last first.
    exits: Vec<(Stage, Set, Exit)>,
    /// The entries that wait for their stage's turn, with the earliest stage last.
    waiting: List<(Stage, Set)>,
    /// Whether the first way into a stage waits too. Each stage then has one set, which makes the
    /// smallest proof, but the late stages are met last.
    pub breadth_first: bool,
}

impl<'a> Sets<'a> {
    pub fn new(start: Board, pins: &'a Pins, budget: &mut Budget) -> Limited<Self> {
        let mut algebra = Algebra::new(budget)?;
        Ok(Self {
            start,
            pins,
            stage: start.stage(),
            entries: algebra.diagram.singleton(&start, pins, budget)?,
            all: None,
            algebra,
            tidiest: Tidiest::default(),
            seen: Seen::default(),
            closed: MultiMap::default(),
            exits: Vec::new(),
            waiting: List::default(),
            breadth_first: false,
        })
    }

    /// The stage that was entered last.
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// Goes on until it enters a stage in some new positions, which real play reaches. `None`
    /// proves that no other position on the way to `goal` can be reached.
    ///
    /// If a limit cuts this short, it can be called again, and what it had worked out is kept.
    pub fn advance(
        &mut self,
        boxes: &mut Boxes,
        goal: &mut impl Goal,
        budget: &mut Budget,
    ) -> Limited<Option<Stage>> {
        self.close_last(boxes, goal, budget)?;
        while let Some(&(from, set, exit)) = self.exits.last() {
            let (stage, entries) = self.follow(from, set, exit, goal, budget)?;
            let waits = self.breadth_first || self.closed.get(stage).next().is_some();
            if waits && !entries.is_empty() {
                self.put_off(stage, entries, budget)?;
            }
            self.exits.pop();
            if !waits && !entries.is_empty() {
                return Ok(Some(self.enter(stage, entries)));
            }
        }
        while let Some(&(stage, entries)) = self.waiting.last() {
            let known = self.closed.get(stage).next().map_or(Set::EMPTY, |visit| visit.all);
            let is_new = self.algebra.union(known, entries, budget)? != known;
            self.waiting.truncate(self.waiting.len() - 1);
            if is_new {
                return Ok(Some(self.enter(stage, entries)));
            }
        }
        Ok(None)
    }

    fn enter(&mut self, stage: Stage, entries: Set) -> Stage {
        (self.stage, self.entries, self.all) = (stage, entries, None);
        stage
    }

    /// Adds `entries` to those that wait for the turn of `stage`.
    fn put_off(&mut self, stage: Stage, entries: Set, budget: &mut Budget) -> Limited<()> {
        match self.waiting.binary_search_by_key(&stage, |waiting| waiting.0) {
            Ok(at) => {
                self.waiting[at].1 = self.algebra.union(self.waiting[at].1, entries, budget)?
            }
            Err(at) => {
                self.waiting.push((stage, entries), budget)?;
                self.waiting[at..].rotate_right(1);
            }
        }
        Ok(())
    }

    /// The closure of the last entries, whose exits it lists; or nothing, if boxes show them dead.
    fn close_last(
        &mut self,
        boxes: &mut Boxes,
        goal: &mut impl Goal,
        budget: &mut Budget,
    ) -> Limited<Set> {
        self.algebra.stack.clear();
        if let Some(all) = self.all {
            return Ok(all);
        }
        let (stage, entries) = (self.stage, self.entries);
        let labels = self.algebra.diagram.labels_by_rank(entries, budget)?;
        let Some(order) = boxes.order(LabelBox::new(stage, labels, self.pins), goal, budget)?
        else {
            return Ok(*self.all.insert(Set::EMPTY));
        };
        let all = self.algebra.close(entries, ROOM, budget)?;
        self.closed.insert(stage, Visit { entries, all }, budget)?;

        let census = Census::new(self.pins, stage.pinned);
        let mut lifts = ArrayVec::<_, COLUMNS>::from_iter(lifts_by_cost(&census, self.pins, goal));
        sort_few(&mut lifts, |card| Some(card) != order.first());
        let kings = census.kings_that_may_finish().iter();
        let finishes = kings.filter(|king| !stage.gone.contains(king.suit_index()));
        let exits = lifts.into_iter().rev().map(Exit::Lift).chain(finishes.map(Exit::Finish));
        self.exits.extend(exits.map(|exit| (stage, all, exit)));
        Ok(*self.all.insert(all))
    }

    /// The stage that `exit` leads to, and the positions that it makes of `set`. There are none if
    /// that stage is of no use.
    fn follow(
        &mut self,
        from: Stage,
        set: Set,
        exit: Exit,
        goal: &mut impl Goal,
        budget: &mut Budget,
    ) -> Limited<(Stage, Set)> {
        let stage = match exit {
            Exit::Lift(card) => from.after_lift(card),
            Exit::Finish(king) => from.after_finish(king),
        };
        if !goal.is_possible(&Census::new(self.pins, stage.pinned), budget)? {
            return Ok((stage, Set::EMPTY));
        }
        let mut entries = match exit {
            Exit::Lift(card) => self.algebra.lift(set, card, ROOM, budget)?,
            Exit::Finish(king) => self.algebra.finish(set, king.suit_index(), budget)?,
        };
        if let Some(uncovered) = self.pins.under(from.pinned - stage.pinned).first() {
            entries = self.algebra.uncover(entries, uncovered, budget)?;
        }
        Ok((stage, entries))
    }

    /// The position that looks nearest to a win, among those in which the last stage was entered.
    pub fn tidiest_entry(&mut self, budget: &mut Budget) -> Limited<Board> {
        self.tidiest.member(&self.algebra.diagram, self.entries, self.pins, budget)
    }

    /// Every set that has been closed, and the diagram that holds them.
    pub fn into_closed(self) -> (MultiMap<Stage, Visit>, Diagram) {
        (self.closed, self.algebra.diagram)
    }

    /// How many different positions the closed sets hold.
    #[cfg(test)]
    pub fn positions(&mut self, budget: &mut Budget) -> Limited<u128> {
        let mut by_stage = std::collections::BTreeMap::new();
        for (stage, visit) in self.closed.iter() {
            let all: &mut Set = by_stage.entry(stage).or_default();
            *all = self.algebra.union(*all, visit.all, budget)?;
        }
        let mut known = crate::search::resources::table::Table::default();
        by_stage.values().map(|&all| self.algebra.diagram.size(all, &mut known, budget)).sum()
    }
}
