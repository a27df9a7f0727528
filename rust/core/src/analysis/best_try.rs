//! Making the best try of a lost game short enough to watch.

use crate::model::board::{Board, Step};
use crate::model::pins::Pins;
use crate::model::trim::trim_fully;
use crate::resources::budget::{Budget, Limited};

/// A line that lifts the same cards as `line`, which is legal from `start`, with no idle move.
pub fn tidy(
    start: Board,
    mut line: Vec<Step>,
    pins: &Pins,
    budget: &mut Budget,
) -> Limited<Vec<Step>> {
    loop {
        trim_fully(start, &mut line, pins);
        let length = line.len();
        drop_idle_steps(start, &mut line, pins, budget)?;
        if line.len() == length {
            return Ok(line);
        }
    }
}

/// Leaves out each step, with those that depend on it, if the rest still make every lift.
fn drop_idle_steps(
    start: Board,
    line: &mut Vec<Step>,
    pins: &Pins,
    budget: &mut Budget,
) -> Limited<()> {
    let left = line.iter().fold(start, |board, &step| board.after(step, pins)).pinned();
    let (mut board, mut at) = (start, 0);
    while at < line.len() {
        budget.spend()?;
        let (mut end, mut rest) = (board, line[at + 1..].to_vec());
        rest.retain(|&step| end.after_legal(&[step], pins).map(|next| end = next).is_some());
        if end.pinned() == left {
            line.splice(at.., rest);
        } else {
            board = board.after(line[at], pins);
            at += 1;
        }
    }
    Ok(())
}
