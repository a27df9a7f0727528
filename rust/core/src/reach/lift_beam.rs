//! A beam search for a line that makes many lifts in few moves.
//!
//! It may miss such a line, so it proves only what its own line shows.

use crate::rules::CardSet;
use crate::search::model::board::{Board, BoardKey, Step};
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;
use crate::search::tuning::lift_beam::*;

/// A position of the beam, and the line that reached it.
#[derive(Clone, Copy)]
struct Entry {
    cost: i32,
    board: Board,
    line: u32,
}

/// The first line found from `start` that lifts the most of the `wanted` cards, and no others.
pub fn lift_beam(
    start: Board,
    wanted: CardSet,
    pins: &Pins,
    budget: &mut Budget,
) -> Limited<Vec<Step>> {
    let (mut trail, mut seen) = (Trail::default(), Table::<BoardKey, ()>::default());
    let mut beam = List::filled(1, Entry { cost: 0, board: start, line: Trail::START }, budget)?;
    let (mut fewest, mut best, mut idle) = (wanted.len(), Trail::START, 0);
    let mut steps = Vec::new();
    while fewest > 0 && idle < PATIENCE {
        idle += 1;
        let mut next = List::default();
        for parent in beam.iter() {
            parent.board.for_each_step(|step| steps.push(step));
            let unwanted = parent.board.pinned() - wanted;
            for step in steps.drain(..).filter(|step| !unwanted.contains(step.card)) {
                budget.spend()?;
                let board = parent.board.after(step, pins);
                if !seen.insert(board.key(), (), budget)? {
                    continue;
                }
                let line = trail.extend(parent.line, step, budget)?;
                let left = (board.pinned() & wanted).len();
                if left < fewest {
                    (fewest, best, idle) = (left, line, 0);
                }
                next.push(Entry { cost: cost(&board, wanted, pins), board, line }, budget)?;
            }
        }
        keep_cheapest(&mut next);
        beam = next;
    }
    Ok(trail.line(best))
}

fn cost(board: &Board, wanted: CardSet, pins: &Pins) -> i32 {
    let covered = (Census::new(pins, board.pinned()).front & wanted) - board.movable();
    let left = board.pinned() & wanted;
    4 * (left.len() + covered.len() - board.empty_columns()) + 2 * board.needed_moves() as i32
}

/// Each position of a stage costs a little more than the last, so that no stage fills the beam.
fn keep_cheapest(entries: &mut List<Entry>) {
    entries.sort_by_key(|entry| (entry.board.pinned(), entry.cost));
    for stage in entries.chunk_by_mut(|a, b| a.board.pinned() == b.board.pinned()) {
        (0..).zip(stage).for_each(|(nth, entry)| entry.cost += nth);
    }
    entries.sort_by_key(|entry| entry.cost);
    entries.truncate(WIDTH);
}

/// The board after `line`, which is legal from `start`.
pub fn end_of(start: Board, line: &[Step], pins: &Pins) -> Board {
    line.iter().fold(start, |board, &step| board.after(step, pins))
}
