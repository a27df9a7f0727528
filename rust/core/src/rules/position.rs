//! The rules: a position in ten columns, its legal moves, play and undo.

use std::fmt;
use std::str::FromStr;

use crate::rules::CardSet;
use crate::rules::card::{Card, KING, ParseCardError, Suit};
use crate::rules::column::Column;
use crate::rules::moves::{COLUMNS, IllegalMove, Move, MoveList, Refusal};

/// Any arrangement of whole suits in ten columns. Absent suits are on the foundation.
///
/// ```
/// use simple_simon_core::{Deal, Numbering};
///
/// let mut position = Deal::new(Numbering::PySol, 24)?.position();
/// assert_eq!(position.play("3-6".parse()?)?.to_string(), "8D");
/// let refusal = position.play("1-2".parse()?).unwrap_err();
/// assert!(refusal.to_string().starts_with("KS cannot go on 6D"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    columns: [Column; COLUMNS],
}

/// Why some columns, or a text, are not a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidPosition {
    #[error("expected 10 columns, found {0}")]
    ColumnCount(usize),
    #[error("duplicate card {card}, in column {} and again in column {}", first + 1, second + 1)]
    Duplicate { card: Card, first: usize, second: usize },
    #[error("missing card{} {}", if .0.len() == 1 { "" } else { "s" }, names(.0))]
    Missing(Vec<Card>),
    #[error(
        "{card} cannot be in column {column} at depth {depth}: columns run from 0 to 9, and each \
         has one card at each depth from 0 on"
    )]
    Misplaced { card: Card, column: u8, depth: u8 },
    #[error("column {}: {error}", column + 1)]
    UnknownCard { column: usize, error: ParseCardError },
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
    /// The position with these ten `columns`, each with its deepest card first.
    pub fn from_columns(columns: &[impl AsRef<[Card]>]) -> Result<Self, InvalidPosition> {
        if columns.len() != COLUMNS {
            return Err(InvalidPosition::ColumnCount(columns.len()));
        }
        let mut position = Self::from_columns_unchecked(Default::default());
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
        let suits = (0..4).map(CardSet::of_suit).filter(|suit| suit.intersects(present));
        match Vec::from_iter(suits.flat_map(|suit| (suit - present).iter())) {
            missing if missing.is_empty() => Ok(position),
            missing => Err(InvalidPosition::Missing(missing)),
        }
    }

    pub(crate) fn from_columns_unchecked(columns: [Column; COLUMNS]) -> Self {
        Self { columns }
    }

    /// Each column's cards, deepest first.
    pub fn columns(&self) -> [&[Card]; COLUMNS] {
        self.columns.each_ref().map(|column| &column[..])
    }

    /// The cards on the table.
    pub fn cards(&self) -> CardSet {
        self.columns.iter().flat_map(|column| column.iter()).copied().collect()
    }

    /// The suits on the foundation.
    pub fn foundations(&self) -> impl Iterator<Item = Suit> {
        let present = self.cards();
        Suit::ALL.into_iter().filter(move |&suit| !present.intersects(CardSet::of_suit(suit as u8)))
    }

    pub fn is_won(&self) -> bool {
        self.columns.iter().all(|column| column.is_empty())
    }

    /// How many columns are empty.
    pub fn empty_columns(&self) -> usize {
        self.columns.iter().filter(|column| column.is_empty()).count()
    }

    /// The cards that rest on a card not one rank higher.
    pub fn pinned(&self) -> CardSet {
        let pairs = self.columns.iter().flat_map(|column| column.windows(2));
        pairs.filter(|pair| pair[0].rank() != pair[1].rank() + 1).map(|pair| pair[1]).collect()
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

    /// Whether another move can take `mv` back. Only two kinds cannot be: the move of a
    /// [`pinned`](Self::pinned) card, and one to the foundation.
    pub fn is_reversible(&self, mv: Move) -> Result<bool, IllegalMove> {
        self.check(mv).map(|()| self.is_reversible_unchecked(mv))
    }

    pub(crate) fn is_reversible_unchecked(&self, mv: Move) -> bool {
        let mut from_head =
            self.columns[usize::from(mv.src)].iter().rev().skip(usize::from(mv.count) - 1);
        let (head, under) = (from_head.next(), from_head.next());
        mv.dst.is_some()
            && head.zip(under).is_none_or(|(head, under)| under.rank() == head.rank() + 1)
    }

    /// Plays `mv` and returns the highest card moved. An illegal move changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<Card, IllegalMove> {
        self.check(mv)?;
        Ok(self.play_unchecked(mv))
    }

    /// The position that a `line` of play leads to.
    pub fn after(&self, line: &[Move]) -> Result<Self, Refusal> {
        let mut end = self.clone();
        for &mv in line {
            end.play(mv).map_err(|reason| Refusal { mv, reason })?;
        }
        Ok(end)
    }

    pub(crate) fn after_unchecked(&self, line: &[Move]) -> Self {
        let mut end = self.clone();
        for &mv in line {
            end.play_unchecked(mv);
        }
        end
    }

    #[inline]
    pub(crate) fn play_unchecked(&mut self, mv: Move) -> Card {
        let head = self.take(mv.src, mv.count);
        if let Some(dst) = mv.dst {
            self.put(dst, head, mv.count);
        }
        head
    }

    /// Takes back the last move played, given the card that [`play`](Self::play) returned.
    #[inline]
    pub(crate) fn undo_unchecked(&mut self, mv: Move, head: Card) {
        if let Some(dst) = mv.dst {
            self.take(dst, mv.count);
        }
        self.put(mv.src, head, mv.count);
    }

    #[inline]
    fn take(&mut self, column: u8, count: u8) -> Card {
        self.columns[usize::from(column)].take(count)
    }

    #[inline]
    fn put(&mut self, column: u8, head: Card, count: u8) {
        for below in 0..count {
            self.columns[usize::from(column)]
                .push(Card::new_unchecked(head.rank() - below, head.suit_index()));
        }
    }
}

/// Columns separated by `|`, such as `KS QS | | 4H`.
impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.columns().map(names).join(" | "))
    }
}

impl FromStr for Position {
    type Err = InvalidPosition;

    fn from_str(text: &str) -> Result<Self, InvalidPosition> {
        let (mut cards, mut spans) = (Vec::with_capacity(52), Vec::with_capacity(COLUMNS));
        for (column, names) in text.split('|').enumerate() {
            let start = cards.len();
            for name in names.split_whitespace() {
                let card = name.parse::<Card>();
                cards.push(card.map_err(|error| InvalidPosition::UnknownCard { column, error })?);
            }
            spans.push(start..cards.len());
        }
        Self::from_columns(&Vec::from_iter(spans.into_iter().map(|span| &cards[span])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::examples::{card, deal, position};

    const TWO_SUITS: &str = "2H KS QS JS TS 9S 8S 7S 6S 5S 4S 3S 2S AS | KH QH JH TH 9H | 8H 7H \
                             | 6H | 5H | 4H | 3H | AH";

    #[test]
    fn the_moves_listed_are_exactly_those_that_pass_the_check() {
        for position in [deal(24), position(TWO_SUITS)] {
            let targets = || (0..10).map(Some).chain([None]);
            let from = |src| {
                targets().flat_map(move |dst| (0..16).map(move |count| Move { src, dst, count }))
            };
            for mv in (0..11).flat_map(from) {
                assert_eq!(
                    position.check(mv).is_ok(),
                    position.legal_moves().contains(&mv),
                    "{mv}"
                );
            }
        }
    }

    #[test]
    fn undo_takes_back_every_move() {
        let start = position(TWO_SUITS);
        for mv in start.legal_moves() {
            let mut position = start.clone();
            let head = position.play(mv).unwrap();
            assert_ne!(position, start);
            position.undo_unchecked(mv, head);
            assert_eq!(position, start);
        }
    }

    #[test]
    fn lifts_and_foundation_moves_are_not_reversible() {
        let reversible = |mv: &str| position(TWO_SUITS).is_reversible(mv.parse().unwrap()).unwrap();
        assert_eq!(
            ["1-F", "1-9x13", "1-9x12", "3-2x2"].map(reversible),
            [false, false, true, true]
        );
    }

    #[test]
    fn a_position_is_read_back_from_its_text() {
        for position in [deal(24), position(TWO_SUITS), position("")] {
            assert_eq!(position.to_string().parse(), Ok(position));
        }
        let error = |text: &str| text.parse::<Position>().unwrap_err().to_string();
        assert_eq!(error("AS | 1S"), "column 2: unknown card '1S'");
        assert_eq!(error("AS | 2S"), "expected 10 columns, found 2");
    }

    #[test]
    fn columns_hold_whole_suits_and_no_card_twice() {
        let mut columns = deal(24).columns().map(<[Card]>::to_vec);
        let lost = columns[9].pop().unwrap();
        assert_eq!(Position::from_columns(&columns), Err(InvalidPosition::Missing(vec![lost])));
        columns[9].push(card("KS"));
        let duplicate = InvalidPosition::Duplicate { card: card("KS"), first: 0, second: 9 };
        assert_eq!(Position::from_columns(&columns), Err(duplicate));
        assert_eq!(Position::from_columns(&columns[1..]), Err(InvalidPosition::ColumnCount(9)));
    }
}
