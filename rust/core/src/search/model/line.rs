//! Turning a search's steps into moves between numbered columns.

use crate::rules::{Move, Position};
use crate::search::model::board::{Step, Support};

/// The moves that play `steps`, which are legal from `position`. A run that goes to the ground
/// takes the leftmost empty column.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
pub fn to_moves(position: &Position, steps: &[Step]) -> Vec<Move> {
    // By card number: what each card rests on, and the column of each open card. Number 0 is no
    // card, and stands for the ground.
    let (mut under, mut column_of) = ([0u8; 64], [0u8; 64]);
    let (mut open, mut empty) = (0u64, 0u32);
    for (i, column) in (0..).zip(position.columns()) {
        let mut last = 0;
        for card in column {
            under[card.index()] = last as u8;
            last = card.index();
        }
        column_of[last] = i;
        open |= 1 << last;
        empty |= u32::from(last == 0) << i;
    }

    let mut play = |step: &Step| {
        let head = step.card.index() & 63;
        let below_head = (open << (63 - head)).leading_zeros() as usize;
        let end = (head - below_head) & 63;
        let (src, uncovered) = (column_of[end], usize::from(under[head] & 63));
        let count = below_head as u8 + 1;
        column_of[0] = empty.trailing_zeros() as u8;
        empty |= u32::from(uncovered == 0) << src;
        if step.to == Support::GONE {
            (open, column_of[uncovered]) = (open & !(1 << end) | 1 << uncovered, src);
            return Move { src, dst: None, count };
        }
        let parent = (head ^ usize::from(step.to.0 & 3) << 4) + 1;
        let target = parent * usize::from(step.to.is_card()) % 64;
        let dst = column_of[target];
        open = open & !(1 << target) | 1 << uncovered;
        empty &= !(1 << dst);
        (under[head], column_of[end], column_of[uncovered]) = (target as u8, dst, src);
        Move { src, dst: Some(dst), count }
    };
    let mut moves = vec![Move { src: 0, dst: None, count: 0 }; steps.len()];
    for (mv, step) in moves.iter_mut().zip(steps) {
        *mv = play(step);
    }
    moves
}

/// The steps of `moves`, which are legal from `position`.
pub fn to_steps(position: &Position, moves: &[Move]) -> Vec<Step> {
    let mut position = position.clone();
    let play = |&mv: &Move| {
        let step = to_step(&position, mv);
        position.play_unchecked(mv);
        step
    };
    moves.iter().map(play).collect()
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
