//! Counting move sequences, which tests and times the searches' move generation.

use crate::rules::Position;
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::pins::Pins;

impl Position {
    /// The number of legal move sequences of length `depth`, or `None` once `interrupted` says so.
    ///
    /// It recurses `depth` calls deep.
    pub fn perft(&self, depth: u32, interrupted: &mut dyn FnMut() -> bool) -> Option<u128> {
        let pins = Pins::new(self);
        sequences(&Board::new(self, &pins), depth, &pins, interrupted)
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn sequences(
    board: &Board,
    depth: u32,
    pins: &Pins,
    interrupted: &mut dyn FnMut() -> bool,
) -> Option<u128> {
    match depth {
        0 => return Some(1),
        1 => return Some(board.count_moves().into()),
        4.. if interrupted() => return None,
        _ => {}
    }
    // A board has no column order, so one step to the ground stands for a move to each empty
    // column, and moving a whole column leaves the board as it is.
    let empty = board.empty_columns() as u128;
    let mut total = Some(0);
    let mut add = |next: Board, ways: u128| {
        total = total.and_then(|total: u128| match depth {
            2 => Some(total + ways * u128::from(next.count_moves())),
            _ => Some(total.saturating_add(ways.saturating_mul(sequences(
                &next,
                depth - 1,
                pins,
                interrupted,
            )?))),
        });
    };
    board.for_each_step(|step: Step| {
        add(board.after(step, pins), if step.to == Support::GROUND { empty } else { 1 })
    });
    let whole_columns = (board.movable() & board.ground()).len() as u128;
    if whole_columns * empty > 0 {
        add(*board, whole_columns * empty);
    }
    total
}
