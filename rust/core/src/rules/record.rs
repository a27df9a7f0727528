//! A game's record: its start, and the moves played from it, grouped in turns.

use std::sync::Arc;

use crate::rules::card::Card;
use crate::rules::deal::Deal;
use crate::rules::moves::{Move, Refusal};
use crate::rules::position::Position;

/// The turn that moves are written into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    New,
    /// The last turn goes on, as when another program's save lists a pile's moves one by one.
    Last,
}

/// A start and the legal moves played from it.
///
/// A turn is what a player does in one go: a single move, or all the moves that carry a pile of
/// mixed suits. A method that refuses a move leaves the record as it was.
///
/// ```
/// use simple_simon_core::{Deal, Numbering, Record, Turn};
///
/// let mut record = Record::of_deal(Deal::new(Numbering::PySol, 24)?);
/// record.play_turn(&["3-6".parse()?], Turn::New)?;
/// assert!(record.play_turn(&["1-2".parse()?], Turn::New).is_err());
/// assert_eq!(record.turn_count(), 1);
///
/// record.undo_turn();
/// assert_eq!(record.position(), record.start());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The id of the deal that the start is, if it is known to be one.
    pub deal_id: Option<String>,
    start: Arc<Position>,
    /// Copied on write, so a search can keep the position without copying it while play goes on.
    position: Arc<Position>,
    moves: Vec<Move>,
    /// The highest card of each move, which taking it back needs.
    heads: Vec<Card>,
    /// The index in `moves` at which each turn begins. No turn is empty.
    turn_starts: Vec<usize>,
}

impl Record {
    pub fn new(start: impl Into<Arc<Position>>, deal_id: Option<String>) -> Self {
        let start = start.into();
        let (moves, heads, turn_starts) = Default::default();
        Self { deal_id, position: Arc::clone(&start), start, moves, heads, turn_starts }
    }

    pub fn of_deal(deal: Deal) -> Self {
        Self::new(deal.position(), Some(deal.to_string()))
    }

    /// A record with the id of `deal`, if `start` really is that deal.
    pub fn perhaps_of_deal(start: Position, deal: Option<Deal>) -> Self {
        let id = deal.filter(|deal| deal.position() == start).map(|deal| deal.to_string());
        Self::new(start, id)
    }

    pub fn start(&self) -> &Arc<Position> {
        &self.start
    }

    /// The position after all the moves.
    pub fn position(&self) -> &Arc<Position> {
        &self.position
    }

    /// The single moves, in the order played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The index in [`moves`](Self::moves) at which each turn begins.
    pub fn turn_starts(&self) -> &[usize] {
        &self.turn_starts
    }

    pub fn turn_count(&self) -> usize {
        self.turn_starts.len()
    }

    /// The moves, grouped in turns.
    pub fn turns(&self) -> impl Iterator<Item = &[Move]> {
        let ends = self.turn_starts.iter().copied().skip(1).chain([self.moves.len()]);
        self.turn_starts.iter().zip(ends).map(|(&start, end)| &self.moves[start..end])
    }

    /// The number, counted from 1, of the turn that holds the move at `index`.
    pub fn turn_number(&self, index: usize) -> usize {
        self.turn_starts.partition_point(|&start| start <= index)
    }

    /// Whether the legal move `mv` restores the columns, in any order, as they were a turn ago.
    pub(crate) fn is_taken_back_by(&self, mv: Move) -> bool {
        let Some(&start) = self.turn_starts.last() else { return false };
        let mut before = Position::clone(&self.position);
        for (&mv, &head) in self.moves.iter().zip(&self.heads).skip(start).rev() {
            before.undo_unchecked(mv, head);
        }
        before.canonical_key() == self.position.after_unchecked(&[mv]).canonical_key()
    }

    /// Plays all of `moves` in one turn, or none of them.
    pub fn play_turn(&mut self, moves: &[Move], turn: Turn) -> Result<(), Refusal> {
        let first = self.moves.len();
        for &mv in moves {
            match Arc::make_mut(&mut self.position).play(mv) {
                Ok(head) => {
                    self.moves.push(mv);
                    self.heads.push(head);
                }
                Err(reason) => {
                    self.truncate(first);
                    return Err(Refusal { mv, reason });
                }
            }
        }
        if !moves.is_empty() && (turn == Turn::New || first == 0) {
            self.turn_starts.push(first);
        }
        Ok(())
    }

    /// Moves a run, or a descending pile of mixed suits, in one turn.
    pub fn play_pile(&mut self, pile: Move, turn: Turn) -> Result<(), Refusal> {
        let moves = self.position.expand_pile(pile);
        self.play_turn(&moves.map_err(|reason| Refusal { mv: pile, reason })?, turn)
    }

    /// Takes back the last single move, which may leave a part of its turn.
    pub fn undo(&mut self) -> Option<Move> {
        let (mv, head) = self.moves.pop().zip(self.heads.pop())?;
        Arc::make_mut(&mut self.position).undo_unchecked(mv, head);
        self.turn_starts.pop_if(|start| *start == self.moves.len());
        Some(mv)
    }

    /// Takes back the last turn, and returns its moves in the order played.
    pub fn undo_turn(&mut self) -> Option<Vec<Move>> {
        let start = *self.turn_starts.last()?;
        let turn = self.moves[start..].to_vec();
        self.truncate(start);
        Some(turn)
    }

    /// Takes back whole turns until at most `length` moves are left, and returns them, last first.
    pub fn undo_to(&mut self, length: usize) -> Vec<Vec<Move>> {
        std::iter::from_fn(|| if self.moves.len() > length { self.undo_turn() } else { None })
            .collect()
    }

    fn truncate(&mut self, length: usize) {
        while self.moves.len() > length {
            self.undo();
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;
    use crate::rules::IllegalMove;
    use crate::rules::examples::position;

    /// 7♥ 6♠ 5♥ is a pile of three runs, and four columns are empty.
    pub(crate) const PILE: &str = "KS QS JS TS 9S 8S 7H 6S 5H | KH QH JH TH 9H 8H | 7S | 6H \
        | 5S 4S 3S 2S AS | 4H 3H 2H AH ||||";

    pub(crate) fn line(text: &str) -> Vec<Move> {
        text.split_whitespace().map(|mv| mv.parse().unwrap()).collect()
    }

    /// A single move, a pile of five moves, and a single move.
    fn three_turns() -> Record {
        let mut record = Record::new(position(PILE), None);
        for pile in line("4-3 1-2x3 3-7") {
            record.play_pile(pile, Turn::New).unwrap();
        }
        record
    }

    fn sizes(record: &Record) -> Vec<usize> {
        record.turns().map(<[Move]>::len).collect()
    }

    #[test]
    fn a_pile_is_one_turn() {
        let record = three_turns();
        assert_eq!((sizes(&record), record.turn_starts()), (vec![1, 5, 1], &[0, 1, 6][..]));
        assert_eq!(record.turns().collect::<Vec<_>>().concat(), record.moves());
        let numbers = Vec::from_iter((0..7).map(|index| record.turn_number(index)));
        assert_eq!(numbers, [1, 2, 2, 2, 2, 2, 3]);
    }

    #[test]
    fn a_refused_turn_changes_nothing_and_names_its_move() {
        let mut record = three_turns();
        for turn in [Turn::New, Turn::Last] {
            let refusal = record.play_turn(&line("7-8 8-9 8-9"), turn).unwrap_err();
            assert_eq!(refusal.reason, IllegalMove::EmptyColumn(7));
            assert_eq!(refusal.to_string(), "8-9 is illegal: column 8 is empty");
            assert_eq!(record.play_pile(line("1-2x3")[0], turn).unwrap_err().mv.count, 3);
            assert_eq!(record, three_turns());
        }
    }

    #[test]
    fn a_turn_can_go_on_and_is_never_empty() {
        let mut record = Record::new(position(PILE), None);
        record.play_turn(&[], Turn::New).unwrap();
        assert_eq!(record.turn_count(), 0);
        record.play_turn(&line("3-7"), Turn::Last).unwrap();
        record.play_turn(&line("7-8"), Turn::Last).unwrap();
        record.play_turn(&line("8-9"), Turn::New).unwrap();
        assert_eq!(sizes(&record), [2, 1]);
    }

    #[test]
    fn single_moves_are_taken_back_through_their_turns() {
        let mut record = three_turns();
        let mut seen = Vec::new();
        while record.undo().is_some() {
            seen.push(sizes(&record));
        }
        assert_eq!(seen[..3], [[1, 5], [1, 4], [1, 3]]);
        assert_eq!(record, Record::new(position(PILE), None));
    }

    #[test]
    fn whole_turns_are_taken_back_and_can_be_played_again() {
        let mut record = three_turns();
        assert!(record.undo_to(7).is_empty());
        let undone = record.undo_to(3);
        assert_eq!((sizes(&record), undone.len()), (vec![1], 2));
        for turn in undone.iter().rev() {
            record.play_turn(turn, Turn::New).unwrap();
        }
        assert_eq!(record, three_turns());
        record.undo_to(0);
        assert_eq!(record.undo_turn(), None);
    }

    #[test]
    fn a_position_that_was_handed_out_stays_as_it_was() {
        let mut record = three_turns();
        let kept = Arc::clone(record.position());
        record.undo_to(0);
        assert_eq!((&kept, &**record.start()), (three_turns().position(), &position(PILE)));
    }

    #[test]
    fn a_suit_comes_back_from_the_foundation() {
        let start = position("KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS |||||||||");
        let mut record = Record::new(start.clone(), None);
        record.play_pile(line("1-F")[0], Turn::New).unwrap();
        assert!(record.position().is_won());
        assert_eq!((record.undo_turn(), &**record.position()), (Some(line("1-F")), &start));
    }
}
