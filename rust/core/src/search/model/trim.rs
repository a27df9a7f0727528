//! Shortening a line: where a card moves twice and once would do, or by a better ending.

use super::board::{Board, Step};
use super::pins::Pins;
use crate::search::resources::budget::Limited;

/// How far [`trim`] looks for a card's next move. That keeps it linear, and free of branches.
const REACH: usize = 8;

/// Shortens `line`, which is legal from `start`, without changing where it ends.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
pub fn trim(start: Board, line: &mut Vec<Step>, pins: &Pins) {
    let next_move = |first: Step, rest: &[Step]| {
        let same = |bits, step: &Step| bits << 1 | u32::from(step.card == first.card);
        let gaps = rest.first_chunk::<REACH>()?.iter().rev().fold(0u32, same);
        (gaps != 0).then(|| gaps.trailing_zeros() as usize)
    };
    merge_moves(start, line, pins, next_move);
}

/// [`trim`] with no limit to its reach, until it finds nothing more.
pub fn trim_fully(start: Board, line: &mut Vec<Step>, pins: &Pins) {
    let mut length = usize::MAX;
    while line.len() < length {
        length = line.len();
        merge_moves(start, line, pins, |first, rest| {
            rest.iter().position(|step| step.card == first.card)
        });
    }
}

/// Shortens a winning `line` by looking for a shorter ending from every `every`-th position on it.
///
/// `win` is asked for a win from each of them. The search stops
/// once the line has no more than `enough` moves.
pub fn replace_ending(
    start: Board,
    line: &mut Vec<Step>,
    pins: &Pins,
    enough: usize,
    every: usize,
    mut win: impl FnMut(Board) -> Limited<Option<Vec<Step>>>,
) -> Limited<()> {
    let (mut board, mut at) = (start, 0);
    while line.len() > enough && at + every < line.len() {
        if let Some(ending) = win(board)?
            && at + ending.len() < line.len()
        {
            line.splice(at.., ending);
        }
        board =
            line.iter().skip(at).take(every).fold(board, |board, &step| board.after(step, pins));
        at += every;
    }
    Ok(())
}

/// Replaces two moves of one card by a single move, or by none, wherever the steps between allow.
///
/// `next_move(step, rest)` gives the index in `rest` of the next move of `step`'s card.
#[inline(always)]
fn merge_moves(
    start: Board,
    line: &mut Vec<Step>,
    pins: &Pins,
    next_move: impl Fn(Step, &[Step]) -> Option<usize>,
) {
    // The board is brought up to date only where it is needed.
    let (mut board, mut played, mut at) = (start, 0, 0);
    while let Some(&first) = line.get(at) {
        let Some(gap) = next_move(first, &line[at + 1..]) else {
            at += 1;
            continue;
        };
        for &step in &line[played..at] {
            board = board.after(step, pins);
        }
        played = at;
        // Only this card lies differently meanwhile, so legal steps end in the same position.
        let again = at + 1 + gap;
        let (between, second) = (&line[at + 1..again], line[again]);
        let waited = board.after_legal(between, pins);
        if waited.is_some() && board.support(first.card) == second.to {
            line.remove(again);
            line.remove(at);
        } else if waited.is_some_and(|board| board.allows(second)) {
            line.remove(at);
        } else if board.allows(second)
            && board.after(second, pins).after_legal(between, pins).is_some()
        {
            line[at] = line.remove(again);
        } else {
            at += 1;
        }
    }
}
