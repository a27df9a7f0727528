//! The rules: a position in ten columns, its legal moves, play and undo.

use std::fmt;

use arrayvec::ArrayVec;

use crate::rules::card::{Card, Cards, KING, cards, whole_suit};
use crate::rules::moves::{COLUMNS, IllegalMove, Move, MoveList};

/// A column's cards, deepest first.
pub(crate) type Column = ArrayVec<Card, 52>;

/// Any arrangement of whole suits in ten columns. Absent suits are on the foundation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    columns: [Column; COLUMNS],
}

/// Why some columns are not a position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPosition {
    #[error("expected 10 columns, found {0}")]
    ColumnCount(usize),
    #[error("duplicate card {card}, in column {} and again in column {}", first + 1, second + 1)]
    Duplicate { card: Card, first: usize, second: usize },
    #[error("missing card{} {}", if .0.len() == 1 { "" } else { "s" }, names(.0))]
    Missing(Vec<Card>),
}

fn names(cards: &[Card]) -> String {
    Vec::from_iter(cards.iter().map(Card::to_string)).join(" ")
}

/// Whether `upper` continues a run that ends in `lower`.
#[inline]
pub(crate) fn continues_run(lower: Card, upper: Card) -> bool {
    lower.index() == upper.index() + 1
}

impl Position {
    pub fn from_columns(columns: &[impl AsRef<[Card]>]) -> Result<Self, InvalidPosition> {
        if columns.len() != COLUMNS {
            return Err(InvalidPosition::ColumnCount(columns.len()));
        }
        let mut position = Self::from_valid_columns(Default::default());
        let mut column_of = [None; 64];
        for (second, column) in columns.iter().enumerate() {
            for &card in column.as_ref() {
                if let Some(first) = column_of[card.index()].replace(second) {
                    return Err(InvalidPosition::Duplicate { card, first, second });
                }
                position.columns[second].push(card);
            }
        }
        let present = position.cards();
        let suits = (0..4).map(whole_suit).filter(|suit| suit & present != 0);
        match suits.sum::<Cards>() & !present {
            0 => Ok(position),
            missing => Err(InvalidPosition::Missing(cards(missing).collect())),
        }
    }

    pub(crate) fn from_valid_columns(columns: [Column; COLUMNS]) -> Self {
        Self { columns }
    }

    /// Each column's cards, deepest first.
    pub fn columns(&self) -> [&[Card]; COLUMNS] {
        self.columns.each_ref().map(Column::as_slice)
    }

    fn cards(&self) -> Cards {
        self.columns.iter().flatten().map(|card| card.bit()).sum()
    }

    /// The numbers of the suits on the foundation.
    pub fn foundations(&self) -> impl Iterator<Item = u8> {
        let present = self.cards();
        (0..4).filter(move |&suit| present & whole_suit(suit) == 0)
    }

    pub fn is_won(&self) -> bool {
        self.columns.iter().all(Column::is_empty)
    }

    /// Every legal move, by source column and then by count.
    #[inline]
    pub fn legal_moves(&self) -> MoveList {
        let mut moves = MoveList::new();
        let mut empty = 0u16;
        let mut accepts_rank = [0u16; 16];
        for (i, column) in self.columns.iter().enumerate() {
            match column.last() {
                Some(card) => accepts_rank[usize::from(card.rank() - 1) & 15] |= 1 << i,
                None => empty |= 1 << i,
            }
        }
        for (src, column) in (0..).zip(&self.columns) {
            let Some(end) = column.last() else { continue };
            for (count, card) in (1..).zip(column.iter().rev()) {
                if card.index() != end.index() + usize::from(count - 1) {
                    break;
                }
                let mut targets = accepts_rank[usize::from(card.rank())] | empty;
                while targets != 0 {
                    let dst = Some(targets.trailing_zeros() as u8);
                    moves.push(Move { src, dst, count });
                    targets &= targets - 1;
                }
                if count == KING {
                    moves.push(Move { src, dst: None, count });
                }
            }
        }
        moves
    }

    /// Says why `mv` is illegal, if it is.
    pub fn check(&self, mv: Move) -> Result<(), IllegalMove> {
        let run = self.tail(mv)?;
        if let Some(pair) = run.windows(2).find(|pair| !continues_run(pair[0], pair[1])) {
            return Err(IllegalMove::NotARun { lower: pair[0], upper: pair[1] });
        }
        self.check_landing(run, mv.dst)
    }

    /// The cards that `mv` takes, whatever their order.
    pub(crate) fn tail(&self, mv: Move) -> Result<&[Card], IllegalMove> {
        let mut named = [mv.src].into_iter().chain(mv.dst);
        if let Some(column) = named.find(|&column| usize::from(column) >= COLUMNS) {
            return Err(IllegalMove::NoSuchColumn(column));
        }
        let column = &self.columns[usize::from(mv.src)];
        match column.len().checked_sub(usize::from(mv.count)) {
            _ if mv.dst == Some(mv.src) => Err(IllegalMove::SameColumn),
            _ if mv.count == 0 => Err(IllegalMove::NoCards),
            Some(start) => Ok(&column[start..]),
            None if column.is_empty() => Err(IllegalMove::EmptyColumn(mv.src)),
            None => Err(IllegalMove::TooFewCards { column: mv.src, has: column.len() }),
        }
    }

    pub(crate) fn check_landing(&self, run: &[Card], dst: Option<u8>) -> Result<(), IllegalMove> {
        match dst.map(|dst| self.columns[usize::from(dst)].last()) {
            None if run.len() != usize::from(KING) => Err(IllegalMove::NotAWholeSuit),
            Some(Some(&onto)) if onto.rank() != run[0].rank() + 1 => {
                Err(IllegalMove::WrongRank { card: run[0], onto })
            }
            _ => Ok(()),
        }
    }

    /// Whether a legal move can be taken back by another: it is neither the move of a card that
    /// rests on any but the next rank, nor one to the foundation.
    pub(crate) fn is_reversible(&self, mv: Move) -> bool {
        let mut from_head =
            self.columns[usize::from(mv.src)].iter().rev().skip(usize::from(mv.count) - 1);
        let (head, under) = (from_head.next(), from_head.next());
        mv.dst.is_some()
            && head.zip(under).is_none_or(|(head, under)| under.rank() == head.rank() + 1)
    }

    /// Plays `mv` and returns the highest card moved. An illegal move changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<Card, IllegalMove> {
        self.check(mv)?;
        Ok(self.play_legal(mv))
    }

    #[inline]
    pub(crate) fn play_legal(&mut self, mv: Move) -> Card {
        let head = self.take(mv.src, mv.count);
        if let Some(dst) = mv.dst {
            self.put(dst, head, mv.count);
        }
        head
    }

    /// Takes back the last move played, given the card that [`play`](Self::play) returned.
    #[inline]
    pub fn undo(&mut self, mv: Move, head: Card) {
        if let Some(dst) = mv.dst {
            self.take(dst, mv.count);
        }
        self.put(mv.src, head, mv.count);
    }

    #[inline]
    fn take(&mut self, column: u8, count: u8) -> Card {
        let column = &mut self.columns[usize::from(column)];
        let start = column.len() - usize::from(count);
        let head = column[start];
        column.truncate(start);
        head
    }

    #[inline]
    fn put(&mut self, column: u8, head: Card, count: u8) {
        for below in 0..count {
            self.columns[usize::from(column)].push(Card::new(head.rank() - below, head.suit()));
        }
    }
}

/// Columns separated by `|`, such as `KS QS | | 4H`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.columns().map(names).join(" | "))
    }
}
