//! Which pinned cards of a lost position no line of play ever moves.

use crate::reach::query::{Lifts, Query};
use crate::rules::{CardSet, Position};
use crate::search::model::board::Board;
use crate::search::model::pins::Pins;
use crate::search::proofs::facts::Facts;
use crate::search::resources::budget::{Budget, Limited};

/// Every pinned card that no line of play moves, in a `position` that is known to be lost.
pub fn stuck_cards(position: &Position, budget: &mut Budget) -> Limited<CardSet> {
    let pins = Pins::new(position);
    let mut query = Query::new(Facts::default(), Lifts::New);
    query.run(Board::new(position, &pins), &pins, budget)?;
    Ok(query.unmoved)
}
