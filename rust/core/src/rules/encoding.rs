//! A position as bytes, for tables and for models.

use arrayvec::ArrayVec;

use crate::rules::CardSet;
use crate::rules::card::Card;
use crate::rules::moves::COLUMNS;
use crate::rules::position::{InvalidPosition, Position};

/// Each card's [`index`](Card::index), with a zero after each column.
pub type PositionKey = ArrayVec<u8, { 52 + COLUMNS }>;

impl Position {
    /// Equal exactly when the positions are.
    pub fn key(&self) -> PositionKey {
        key_of(self.columns())
    }

    /// Equal exactly when the positions have the same columns, in any order.
    pub fn canonical_key(&self) -> PositionKey {
        // The columns that have cards, in the order of their deepest ones.
        let (columns, mut column_of, mut deepest) = (self.columns(), [0u8; 64], CardSet::EMPTY);
        for (number, column) in (0..).zip(columns) {
            if let Some(&card) = column.first() {
                column_of[card.index()] = number;
                deepest |= CardSet::of(card);
            }
        }
        key_of(deepest.iter().map(|card| columns[usize::from(column_of[card.index()])]))
    }

    /// For each card, suit by suit from the ace up: its column and its depth, or 255 and 255 if it
    /// is on the foundation.
    pub fn encode(&self) -> [[u8; 2]; 52] {
        let mut places = [[u8::MAX; 2]; 52];
        for (column, cards) in (0..).zip(self.columns()) {
            for (depth, card) in (0..).zip(cards) {
                places[usize::from(card.number())] = [column, depth];
            }
        }
        places
    }

    /// The position that [`encode`](Self::encode) gave these `places` for.
    pub fn decode(places: &[[u8; 2]; 52]) -> Result<Self, InvalidPosition> {
        let on_the_table = CardSet::DECK.iter().zip(places).filter(|it| *it.1 != [u8::MAX; 2]);
        let mut cards = Vec::from_iter(on_the_table);
        cards.sort_by_key(|&(_, place)| place);
        let mut columns: [Vec<Card>; COLUMNS] = Default::default();
        for (card, &[column, depth]) in cards {
            match columns.get_mut(usize::from(column)) {
                Some(cards) if cards.len() == usize::from(depth) => cards.push(card),
                _ => return Err(InvalidPosition::Misplaced { card, column, depth }),
            }
        }
        Self::from_columns(&columns)
    }
}

fn key_of<'a>(columns: impl IntoIterator<Item = &'a [Card]>) -> PositionKey {
    let mut key = PositionKey::new();
    for column in columns {
        key.extend(column.iter().map(|card| card.index() as u8));
        key.push(0);
    }
    key
}

#[cfg(test)]
mod tests {
    use crate::rules::examples::position;

    #[test]
    fn only_the_canonical_key_ignores_the_order_of_the_columns() {
        let one = position("KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S | AS");
        let other = position("| AS | KS QS JS TS 9S 8S 7S | | 6S 5S 4S 3S 2S");
        let joined = position("KS QS JS TS 9S 8S 7S | 6S 5S 4S 3S 2S AS");
        assert_ne!(one.key(), other.key());
        assert_eq!(one.canonical_key(), other.canonical_key());
        assert_ne!(one.canonical_key(), joined.canonical_key());
        assert_eq!(other.encode()[38..42], [[255, 255], [1, 0], [4, 4], [4, 3]]);
    }
}
