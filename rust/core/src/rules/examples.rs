//! Cards and positions from their names, for tests.

use super::{COLUMNS, Card, CardSet, Deal, Numbering, Position};

pub fn card(name: &str) -> Card {
    name.parse().unwrap()
}

pub fn cards(names: &str) -> CardSet {
    names.split_whitespace().map(card).collect()
}

/// Columns with `|` between them. Those left out are empty.
pub fn position(text: &str) -> Position {
    (text.to_owned() + &"|".repeat(COLUMNS - text.split('|').count())).parse().unwrap()
}

pub fn deal(number: u128) -> Position {
    Deal::new(Numbering::PySol, number).unwrap().position()
}
