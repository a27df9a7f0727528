//! Seeded tests that hold each method against a search that prunes nothing.
//!
//! `SIMPLE_SIMON_TEST_SCALE=100` makes them a hundred times as long.

mod analysis;
mod boxes;
mod distances;
mod generate;
mod losses;
mod memory;
mod nodes;
mod oracle;
mod proofs;
mod shortest;
mod sprints;

use rayon::prelude::*;

use crate::rules::{Move, Position};
use crate::search::model::board::Board;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::with_limits;
use crate::{Budget, Limited, Limits, Outcome, Solver};
use generate::Random;

/// Runs `case` on `cases` seeds, times the scale, and adds up what it counts.
fn for_seeds<const N: usize>(
    cases: u32,
    case: impl Fn(&mut Random) -> [u64; N] + Sync,
) -> [u64; N] {
    let scale = std::env::var("SIMPLE_SIMON_TEST_SCALE").map_or(1, |text| text.parse().unwrap());
    let counts = (0..cases * scale).into_par_iter().map(|seed| case(&mut Random::new(seed)));
    counts.reduce(|| [0; N], |a, b| std::array::from_fn(|i| a[i] + b[i]))
}

fn unlimited<T>(work: impl FnOnce(&mut Budget) -> Limited<T>) -> T {
    with_limits(Limits::default(), work).unwrap()
}

/// The rows of a `table` from the folder `data`, without its header.
fn rows(table: &str) -> Vec<Vec<String>> {
    table.lines().skip(1).map(|row| row.split('\t').map(String::from).collect()).collect()
}

fn solve(position: &Position) -> Outcome {
    unlimited(|budget| Ok(Solver::with_local(|solver| solver.solve(position, budget))))
}

fn board_of(position: &Position) -> (Board, Pins) {
    let pins = Pins::new(position);
    (Board::new(position, &pins), pins)
}

fn has_finished_suit(position: &Position) -> bool {
    position.legal_moves().iter().any(|mv| mv.dst.is_none())
}

fn after(position: &Position, moves: &[Move]) -> Position {
    position.after(moves).unwrap_or_else(|refusal| panic!("from {position}: {refusal}"))
}
