//! Sleep sets. `docs/internals/shortest.md` has the argument.

use crate::rules::CardSet;
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::pins::Pins;

/// The cards that need not move on the table right after `step`: its own, and those whose every
/// move could as well come just before it. Of two such moves a lift is made first, and otherwise
/// that of the lower card.
#[inline(always)]
pub fn asleep_after(step: Step, board: &Board, pins: &Pins) -> CardSet {
    let (card, lower) = (step.card, CardSet::from_bits(CardSet::of(step.card).bits() - 1));
    let earlier = match board.pinned().contains(card) {
        true => board.pinned() & lower,
        false => board.pinned() | lower,
    };
    let woken = (board.end_of_run(card) | board.under(card, pins)).same_ranks().true_children();
    let gains_room = board.ground().contains(card) & (board.empty_columns() == 0);
    ((board.movable() & earlier) - woken).only_if(!gains_room & (step.to != Support::GONE))
        | CardSet::of(card)
}
