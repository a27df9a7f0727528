//! Turning a search's steps into moves between numbered columns.

use crate::model::board::{Step, Support};
use crate::rules::{COLUMNS, Move, Position};

/// The moves that play `steps`, which are legal from `position`. A run that goes to the ground
/// takes the leftmost empty column.
pub fn to_moves(position: &Position, steps: &[Step]) -> Vec<Move> {
    // What each card rests on, and the column of each open card. A column's own floor counts as a
    // card numbered from 64, so that an empty column needs no case of its own.
    const FLOOR: usize = 64;
    let mut under = [0u8; 128];
    let mut column_of = [0u8; 128];
    let mut open = 0u128;
    for (i, column) in position.columns().into_iter().enumerate() {
        let mut last = FLOOR + i;
        for card in column {
            under[card.index()] = last as u8;
            last = card.index();
        }
        column_of[last] = i as u8;
        open |= 1 << last;
    }
    debug_assert!(open >> (FLOOR + COLUMNS) == 0);

    let play = |step: &Step| {
        let head = step.card.index();
        let end = (open as u64 & u64::MAX >> (63 - head)).ilog2() as usize;
        let src = column_of[end];
        let uncovered = usize::from(under[head] & 127);
        let target = match step.to {
            Support::GONE => end,
            Support::GROUND => FLOOR + ((open >> FLOOR) as u64).trailing_zeros() as usize,
            _ => step.target().bits().trailing_zeros() as usize,
        };
        let dst = (step.to != Support::GONE).then_some(column_of[target]);
        open ^= 1 << target | 1 << uncovered;
        under[head] = target as u8;
        column_of[end] = column_of[target];
        column_of[uncovered] = src;
        Move { src, dst, count: (head - end + 1) as u8 }
    };
    steps.iter().map(play).collect()
}

/// The step that a legal move is. Moving a whole column to an empty one changes nothing.
pub fn to_step(position: &Position, mv: Move) -> Step {
    let columns = position.columns();
    let source = columns[usize::from(mv.src)];
    let card = source[source.len() - usize::from(mv.count)];
    let to = match mv.dst.map(|dst| columns[usize::from(dst)].last()) {
        None => Support::GONE,
        Some(None) => Support::GROUND,
        Some(Some(&parent)) => Support::between(card, parent),
    };
    Step { card, to }
}
