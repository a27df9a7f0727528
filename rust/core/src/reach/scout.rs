//! Answering a [`Query`] by single lines of play, which are quick where sets are slow.
//!
//! Boxes point to an order of lifts that may add to the answer, and the finder follows it. Only
//! what a real position shows is noted, so a miss costs time and nothing else.

use super::query::Query;
use crate::search::finder::{Attempt, Costs, Finder, GUIDED, Line, ORDER};
use crate::search::model::board::Board;
use crate::search::model::census::Census;
use crate::search::model::path::Path;
use crate::search::model::pins::Pins;
use crate::search::proofs::boxes::{Boxes, Goal, LabelBox};
use crate::search::proofs::counting::Counting;
use crate::search::proofs::facts::Facts;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;
use crate::search::tuning::scout::*;

pub struct Scout<'a> {
    start: Board,
    pins: &'a Pins,
    finder: Option<Finder>,
    rounds: usize,
    /// How many sets of weights have been shaken.
    shakes: u64,
}

/// A query, with weights that choose among the orders of lifts.
struct Steered<'a>(&'a Query, Costs, &'a Pins);

impl Goal for Steered<'_> {
    fn is_met(&self, label_box: &LabelBox) -> bool {
        self.0.is_met(label_box)
    }

    fn cost(&self, census: &Census) -> i32 {
        self.1.of_lifting_into(census, self.2)
    }
}

impl<'a> Scout<'a> {
    pub fn new(start: Board, pins: &'a Pins) -> Self {
        Self { start, pins, finder: None, rounds: 0, shakes: 0 }
    }

    /// Adds to the answer of `query` until boxes prove it complete, which they may never do.
    ///
    /// It plays in turn from the start and from the `entry` that sets have reached, since they may
    /// have passed a strait that the finder cannot.
    pub fn run(
        &mut self,
        entry: Board,
        query: &mut Query,
        boxes: &mut Boxes,
        budget: &mut Budget,
    ) -> Limited<()> {
        loop {
            self.rounds += 1;
            self.play_round(entry, query, boxes, budget)?;
            if self.play_round(self.start, query, boxes, budget)? {
                return Ok(());
            }
        }
    }

    /// Plays on from `entry` until it sticks, and says whether boxes have found `entry` dead.
    fn play_round(
        &mut self,
        entry: Board,
        query: &mut Query,
        boxes: &mut Boxes,
        budget: &mut Budget,
    ) -> Limited<bool> {
        let mut path = Path::new(entry);
        loop {
            let mut goal = Steered(query, self.shaken(ORDER), self.pins);
            let Some(order) = boxes.order(LabelBox::of(&path.end, self.pins), &mut goal, budget)?
            else {
                if path.back() { continue } else { return Ok(true) }
            };
            let (wanted, patience) = (query.wanted, PATIENCE * self.rounds);
            let steps = if order.is_empty() {
                look_around(path.end, &mut query.wanted, patience, self.pins, budget)?;
                Vec::new()
            } else {
                let order = &order[..order.len().min(LIFTS_TO_FOLLOW)];
                let (start, counting) = (path.end, &mut Counting::disabled());
                let attempt = Attempt { start, pins: self.pins, patience, order, counting, boxes };
                let costs = self.shaken(GUIDED);
                let (Line::Winning(steps) | Line::Partial(steps)) =
                    self.finder.get_or_insert_default().find(attempt, &costs, budget)?;
                steps
            };
            for &step in &steps {
                path.extend(&[step], self.pins);
                query.wanted = query.wanted - Facts::of(&path.end);
            }
            query.note_line(entry, &path.steps, path.end.pinned());
            if steps.is_empty() && query.wanted == wanted {
                return Ok(false);
            }
        }
    }

    fn shaken(&mut self, costs: Costs) -> Costs {
        self.shakes += 1;
        costs.varied(self.shakes, SHAKE_PERCENT)
    }
}

/// Takes from `wanted` what positions near `start` show, with no lift. It stops at the first find,
/// or after so many `positions`.
///
/// This is a novelty search: a position goes first if it shows a fact that none before it did, and
/// otherwise if it is tidy.
fn look_around(
    start: Board,
    wanted: &mut Facts,
    positions: usize,
    pins: &Pins,
    budget: &mut Budget,
) -> Limited<()> {
    let (mut boards, mut seen) = (List::filled(1, start, budget)?, Table::default());
    let (mut shown, mut steps) = (Facts::of(&start), Vec::new());
    let mut queue = std::collections::BinaryHeap::from([(true, 0, 0)]);
    for _ in 0..positions {
        let Some((_, _, at)) = queue.pop().filter(|_| *wanted - shown == *wanted) else { break };
        let parent = boards[at];
        parent.for_each_step(|step| steps.push(step));
        for step in steps.drain(..) {
            budget.spend()?;
            let board = parent.after(step, pins);
            if board.pinned() == start.pinned() && seen.insert(board.key(), (), budget)? {
                let before = shown;
                shown = shown | Facts::of(&board);
                let tidiness = board.empty_columns() - board.needed_moves() as i32;
                queue.push((shown != before, tidiness, boards.len()));
                boards.push(board, budget)?;
            }
        }
    }
    *wanted = *wanted - shown;
    Ok(())
}
