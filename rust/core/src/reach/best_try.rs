//! Making the best try of a lost game short enough to watch.

use super::lift_beam::{end_of, lift_beam};
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;
use crate::search::model::trim::trim_fully;
use crate::search::resources::budget::{Budget, Limited};

/// A new ending is looked for after every so many moves.
const EVERY: usize = 10;

/// Shortens `line`, which is legal from `start`, so that it still lifts the same cards.
pub fn shorten(
    start: Board,
    line: &mut Vec<Step>,
    pins: &Pins,
    budget: &mut Budget,
) -> Limited<()> {
    let left = end_of(start, line, pins).pinned();
    tidy(start, line, pins, budget)?;
    let mut at = 0;
    while at < line.len() {
        let board = end_of(start, &line[..at], pins);
        let lifts = board.pinned() - left;
        if line.len() - at == lifts.len() as usize {
            break;
        }
        let ending = lift_beam(board, lifts, pins, budget)?;
        if at + ending.len() < line.len() && end_of(board, &ending, pins).pinned() == left {
            line.splice(at.., ending);
            tidy(start, line, pins, budget)?;
        }
        at += EVERY;
    }
    Ok(())
}

/// Merges two moves of a card where one will do, and leaves out each step, with those that depend
/// on it, if the rest still make every lift.
fn tidy(start: Board, line: &mut Vec<Step>, pins: &Pins, budget: &mut Budget) -> Limited<()> {
    trim_fully(start, line, pins);
    let left = end_of(start, line, pins).pinned();
    let (mut board, mut at) = (start, 0);
    while at < line.len() {
        budget.spend()?;
        let (mut end, mut rest) = (board, line[at + 1..].to_vec());
        rest.retain(|&step| end.after_legal(&[step], pins).map(|next| end = next).is_some());
        if end.pinned() == left {
            line.splice(at.., rest);
            trim_fully(start, line, pins);
            (board, at) = (start, 0);
        } else {
            board = board.after(line[at], pins);
            at += 1;
        }
    }
    Ok(())
}
