//! The end of a game that needs no more thought.

use std::cmp::Reverse;

use crate::rules::{COLUMNS, Move, Position};

impl Position {
    /// The moves with which this routine wins, or none if it does not:
    ///
    /// 1. Send a finished suit up, or put a run on the next card of its own suit.
    /// 2. If there is no such move, and every card but the kings lies on the next rank, put a run
    ///    into an empty column.
    ///
    /// The routine ends, because the first rule's moves are never undone, and a run that the second
    /// has moved lies alone in its column until the first moves it again.
    pub fn plain_finish(&self) -> Vec<Move> {
        let (mut position, mut line) = (self.clone(), Vec::new());
        while let Some(mv) = position.plain_gain().or_else(|| position.making_room()) {
            position.play_unchecked(mv);
            line.push(mv);
        }
        if position.is_won() { line } else { Vec::new() }
    }

    fn plain_gain(&self) -> Option<Move> {
        let suit = |column: u8| self.columns()[usize::from(column)].last().map(|card| card.suit());
        let joins = |mv: &Move| mv.dst.and_then(suit) == suit(mv.src);
        self.finished_suit().or_else(|| self.legal_moves().into_iter().find(joins))
    }

    /// Moves the lowest run, and for choice one that lets a suit be joined at once.
    fn making_room(&self) -> Option<Move> {
        let columns = self.columns();
        let dst = Some(columns.iter().position(|column| column.is_empty())? as u8);
        if self.pinned().iter().any(|card| !card.is_king()) {
            return None;
        }
        (0..COLUMNS as u8)
            .map(|src| Move { src, dst, count: self.run_length(src) })
            .filter(|mv| usize::from(mv.count) < columns[usize::from(mv.src)].len())
            .min_by_key(|&mv| {
                let gains = self.after_unchecked(&[mv]).plain_gain().is_some();
                (Reverse(gains), self.action_unchecked(mv).head().rank())
            })
    }
}
