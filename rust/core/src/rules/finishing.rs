//! The end of a game that needs no more thought: a plain win, or a dead end.

use std::cmp::Reverse;
use std::collections::HashSet;

use crate::rules::{COLUMNS, Move, Position};

/// With more ways than this to shuffle the cards, a loss is not plain to see.
const MOST_SHUFFLES: usize = 500;

impl Position {
    /// Whether the game is plainly lost: every move, now and after any others, can be taken back.
    pub fn is_dead_end(&self) -> bool {
        let (mut seen, mut open) = (HashSet::from([self.canonical_key()]), vec![self.clone()]);
        while let Some(position) = open.pop() {
            let moves = position.legal_moves();
            let gets_on = moves.iter().any(|&mv| !position.is_reversible_unchecked(mv));
            if gets_on || seen.len() > MOST_SHUFFLES {
                return false;
            }
            let next = moves.iter().map(|&mv| position.after_unchecked(&[mv]));
            open.extend(next.filter(|next| seen.insert(next.canonical_key())));
        }
        !self.is_won()
    }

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

#[cfg(test)]
mod tests {
    use crate::rules::examples::{deal, position};
    use crate::rules::record::tests::line;

    #[test]
    fn a_card_that_can_only_go_back_and_forth_is_a_dead_end() {
        let moves = line("1-6 5-10 2-3 9-10 2-8 2-9");
        let end = deal(19).after(&moves).unwrap();
        assert!(end.is_dead_end() && !end.legal_moves().is_empty());
        assert!(!deal(19).after(&moves[..5]).unwrap().is_dead_end());
    }

    #[test]
    fn moves_that_can_be_taken_back_may_still_lead_to_a_win() {
        assert!(!position("KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S | AS").is_dead_end());
        assert!(!position("").is_dead_end());
    }
}
