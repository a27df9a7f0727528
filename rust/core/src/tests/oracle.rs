//! Searches that prune nothing. They use `Position` alone and share no code with the solver.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use crate::rules::position::continues_run;
use crate::rules::{Card, CardSet, Position, SuitSet};
use crate::search::proofs::facts::Facts;

/// What each card rests on, which fixes a position up to the order of its columns.
pub fn key(position: &Position) -> [u8; 64] {
    let mut under = [0; 64];
    for column in position.columns() {
        column.iter().fold(u8::MAX, |below, card| {
            under[card.index()] = below;
            card.index() as u8
        });
    }
    under
}

/// Every reachable position, or `None` if there are more than `most`.
pub fn reachable(start: &Position, most: usize) -> Option<Vec<Position>> {
    let (mut found, mut seen) = (vec![start.clone()], HashSet::from([key(start)]));
    let mut next = 0;
    while let Some(mut position) = found.get(next).cloned() {
        for mv in position.legal_moves() {
            let head = position.play(mv).unwrap();
            if seen.insert(key(&position)) {
                found.push(position.clone());
            }
            position.undo_unchecked(mv, head);
        }
        if found.len() > most {
            return None;
        }
        next += 1;
    }
    Some(found)
}

/// What `position` itself shows.
pub fn facts(position: &Position) -> Facts {
    let (columns, mut facts) = (position.columns(), Facts::default());
    for column in columns {
        let runs = Vec::from_iter(column.chunk_by(|&lower, &upper| continues_run(lower, upper)));
        facts.empty_column |= column.is_empty();
        facts.open |= column.last().copied().into_iter().collect();
        facts.heading |= runs.last().into_iter().flat_map(|run| run.iter().copied()).collect();
        facts.joined |= runs.iter().flat_map(|run| run[1..].iter().copied()).collect();
    }
    for mv in position.legal_moves() {
        let lifted: CardSet = position.pinned() - super::after(position, &[mv]).pinned();
        match mv.dst.map(|dst| columns[usize::from(dst)].last()) {
            Some(Some(parent)) => facts.lifts_onto[usize::from(parent.suit_index())] |= lifted,
            Some(None) => facts.lifts_to_ground |= lifted,
            None => {}
        }
    }
    facts.gone = position
        .foundations()
        .map(|suit| SuitSet::of(suit as u8))
        .fold(SuitSet::EMPTY, |a, b| a | b);
    facts
}

/// The number of runs. One move ends at most one, so no win is shorter.
pub fn runs(position: &Position) -> usize {
    let runs =
        |column: &[Card]| column.chunk_by(|&lower, &upper| continues_run(lower, upper)).count();
    position.columns().into_iter().map(runs).sum()
}

/// The length of the shortest win by A*, which is breadth-first search when `estimate` is zero.
/// `None` if there is no win among the first `most` positions.
pub fn shortest(start: &Position, most: usize, estimate: fn(&Position) -> usize) -> Option<usize> {
    let (mut positions, mut done) = (vec![start.clone()], HashSet::new());
    let mut queue = BinaryHeap::from([(Reverse(estimate(start)), 0, 0)]);
    while let Some((_, moves, at)) = queue.pop().filter(|_| positions.len() < most) {
        let position: Position = positions[at].clone();
        if position.is_won() {
            return Some(moves);
        }
        if done.insert(key(&position)) {
            for mv in position.legal_moves() {
                let child = super::after(&position, &[mv]);
                if !done.contains(&key(&child)) {
                    queue.push((Reverse(moves + 1 + estimate(&child)), moves + 1, positions.len()));
                    positions.push(child);
                }
            }
        }
    }
    None
}
