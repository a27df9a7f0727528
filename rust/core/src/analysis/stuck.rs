//! Which pinned cards of a lost position no line of play ever moves.

use crate::rules::{CardSet, Position};
use crate::search::model::board::Board;
use crate::search::model::pins::Pins;
use crate::search::proofs::boxes::{Boxes, Goal, LabelBox};
use crate::search::proofs::sets::Sets;
use crate::search::resources::budget::{Budget, Limited};

/// The goal of lifting any one of these cards.
struct LiftOneOf(CardSet);

impl Goal for LiftOneOf {
    fn is_met(&self, label_box: &LabelBox) -> bool {
        !(self.0 - label_box.stage.pinned).is_empty()
    }
}

/// Every pinned card that no line of play moves, in a `position` that is known to be lost.
///
/// Boxes point to the lifts that may be new, or prove that there are none. Sets then show whether
/// play really makes them.
pub fn stuck_cards(position: &Position, budget: &mut Budget) -> Limited<CardSet> {
    let pins = Pins::new(position);
    let start = Board::new(position, &pins);
    let (mut boxes, mut sets) = (Boxes::new(&pins), Sets::new(start, &pins, budget)?);
    let mut unmoved = LiftOneOf(pins.pinned);
    while !unmoved.0.is_empty()
        && let Some(stage) = sets.advance(&mut boxes, &mut unmoved, budget)?
    {
        unmoved.0 &= stage.pinned;
    }
    Ok(unmoved.0)
}
