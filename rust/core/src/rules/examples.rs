//! Cards and positions from their names, for tests.

use super::{COLUMNS, Card, CardSet, Deal, Numbering, Position};

pub fn card(name: &str) -> Card {
    CardSet::DECK.iter().find(|card| card.to_string() == name).expect(name)
}

pub fn cards(names: &str) -> CardSet {
    names.split_whitespace().map(card).collect()
}

/// Columns with `|` between them. Those left out are empty.
pub fn position(text: &str) -> Position {
    let column = |names: &str| Vec::from_iter(names.split_whitespace().map(card));
    let mut columns = Vec::from_iter(text.split('|').map(column));
    columns.resize(COLUMNS, Vec::new());
    Position::from_columns(&columns).unwrap()
}

pub fn deal(number: u128) -> Position {
    Deal::new(Numbering::PySol, number).unwrap().position()
}
