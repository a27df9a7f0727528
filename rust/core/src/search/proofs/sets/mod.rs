//! The proof on sets, which is symbolic reachability: a depth-first search over orders of lifts
//! holds exactly the positions that each order reaches, as one multi-valued decision diagram.

mod algebra;
mod diagram;
mod facts;
mod members;
mod moves;
mod trace;

use arrayvec::ArrayVec;

pub use diagram::{Diagram, Set};

use super::boxes::{Boxes, Goal, LabelBox, lifts_by_cost};
use crate::rules::{COLUMNS, Card};
use crate::search::model::board::{Board, Step};
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::model::stage::Stage;
use crate::search::resources::budget::{Budget, Limited};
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

/// One stage on the search's path.
#[derive(Clone)]
struct Visit {
    stage: Stage,
    /// The positions in which the path enters it.
    entries: Set,
    /// Those and all that reversible moves reach from them. Empty until it is worked out.
    all: Set,
    /// The moves still to try, last first.
    exits: ArrayVec<Exit, { COLUMNS + 4 }>,
}

/// The path of a search at one moment.
#[derive(Default)]
pub struct Bookmark(Vec<Visit>);

/// A search of all reachable positions, but for those that boxes show dead.
pub struct Sets<'a> {
    start: Board,
    pins: &'a Pins,
    algebra: Algebra,
    tidiest: Tidiest,
    seen: Seen,
    path: Vec<Visit>,
    /// The sets whose exits have all been tried, or are still on the path.
    closed: MultiMap<Stage, Set>,
}

impl<'a> Sets<'a> {
    pub fn new(start: Board, pins: &'a Pins, budget: &mut Budget) -> Limited<Self> {
        let mut algebra = Algebra::new(budget)?;
        let entries = algebra.diagram.singleton(&start, pins, budget)?;
        let path = vec![Visit::new(start.stage(), entries)];
        Ok(Self {
            start,
            pins,
            algebra,
            tidiest: Tidiest::default(),
            seen: Seen::default(),
            path,
            closed: MultiMap::default(),
        })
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
        self.algebra.stack.clear();
        while let Some(visit) = self.path.last() {
            if visit.all.is_empty() {
                self.close_last(boxes, goal, budget)?;
            }
            let Some(visit) = self.path.last() else { break };
            let Some(&exit) = visit.exits.last() else {
                self.path.pop();
                continue;
            };
            let next = self.follow(visit.stage, visit.all, exit, goal, budget)?;
            self.path.last_mut().map(|visit| visit.exits.pop());
            if let Some(next) = next {
                self.path.push(next);
                return Ok(self.path.last().map(|visit| visit.stage));
            }
        }
        Ok(None)
    }

    /// Closes the set at the end of the path and lists its exits, unless boxes show it dead.
    fn close_last(
        &mut self,
        boxes: &mut Boxes,
        goal: &mut impl Goal,
        budget: &mut Budget,
    ) -> Limited<()> {
        let Some(visit) = self.path.last_mut() else { return Ok(()) };
        let labels = self.algebra.diagram.labels_by_rank(visit.entries, budget)?;
        let label_box = LabelBox::new(visit.stage, labels, self.pins);
        let Some(order) = boxes.order(label_box, goal, budget)? else { return Ok(()) };
        let all = self.algebra.close(visit.entries, ROOM, budget)?;
        self.closed.insert(visit.stage, all, budget)?;

        let census = Census::new(self.pins, visit.stage.pinned);
        let mut lifts = ArrayVec::<_, COLUMNS>::from_iter(lifts_by_cost(&census, self.pins, goal));
        lifts.sort_by_key(|card| Some(card) != order.first());
        let kings = census.kings_that_may_finish().iter();
        visit.all = all;
        visit.exits.extend(lifts.into_iter().rev().map(Exit::Lift));
        visit.exits.extend(
            kings.filter(|king| !visit.stage.gone.contains(king.suit_index())).map(Exit::Finish),
        );
        Ok(())
    }

    /// Where `exit` leads from `set`, unless that is nowhere, nowhere new or of no use.
    fn follow(
        &mut self,
        from: Stage,
        set: Set,
        exit: Exit,
        goal: &mut impl Goal,
        budget: &mut Budget,
    ) -> Limited<Option<Visit>> {
        let stage = match exit {
            Exit::Lift(card) => from.after_lift(card),
            Exit::Finish(king) => from.after_finish(king),
        };
        if !goal.is_possible(&Census::new(self.pins, stage.pinned), budget)? {
            return Ok(None);
        }
        let mut entries = match exit {
            Exit::Lift(card) => self.algebra.lift(set, card, ROOM, budget)?,
            Exit::Finish(king) => self.algebra.finish(set, king.suit_index(), budget)?,
        };
        if entries.is_empty() {
            return Ok(None);
        }
        if let Some(uncovered) = self.pins.under(from.pinned - stage.pinned).first() {
            entries = self.algebra.uncover(entries, uncovered, budget)?;
        }
        for &known in self.closed.get(stage) {
            if self.algebra.union(known, entries, budget)? == known {
                return Ok(None);
            }
        }
        Ok(Some(Visit::new(stage, entries)))
    }

    /// The position that looks nearest to a win, among those in which the last stage was entered.
    pub fn tidiest_entry(&mut self, budget: &mut Budget) -> Limited<Board> {
        let Some(visit) = self.path.last() else { return Ok(self.start) };
        self.tidiest.member(&self.algebra.diagram, visit.entries, self.pins, budget)
    }

    pub fn bookmark(&self) -> Bookmark {
        Bookmark(self.path.clone())
    }

    /// Ends the search with a line from the start to the tidiest entry at `bookmark`.
    pub fn into_line(mut self, bookmark: Bookmark, budget: &mut Budget) -> Limited<Vec<Step>> {
        self.path = bookmark.0;
        let end = self.tidiest_entry(budget)?;
        self.line_to(end, budget)
    }

    /// Every set that has been closed, and the diagram that holds them.
    pub fn into_closed(self) -> (MultiMap<Stage, Set>, Diagram) {
        (self.closed, self.algebra.diagram)
    }

    /// How many different positions the closed sets hold.
    #[cfg(test)]
    pub fn positions(&mut self, budget: &mut Budget) -> Limited<u128> {
        let mut by_stage = std::collections::BTreeMap::new();
        for (stage, &set) in self.closed.iter() {
            let all: &mut Set = by_stage.entry(stage).or_default();
            *all = self.algebra.union(*all, set, budget)?;
        }
        let mut known = crate::search::resources::table::Table::default();
        by_stage.values().map(|&all| self.algebra.diagram.size(all, &mut known, budget)).sum()
    }
}

impl Visit {
    fn new(stage: Stage, entries: Set) -> Self {
        Self { stage, entries, all: Set::EMPTY, exits: ArrayVec::new() }
    }
}
