//! A game that a player can see is over.

use crate::rules::Position;

/// What to say if the game is not won and no move leads anywhere. It needs no solver.
pub fn dead_end(position: &Position) -> Option<&'static str> {
    position.is_dead_end().then(|| match position.legal_moves().is_empty() {
        true => "There is no legal move.",
        false => "No useful move is left: cards can only go back and forth, so this game is lost.",
    })
}
