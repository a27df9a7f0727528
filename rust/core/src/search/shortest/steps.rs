//! Sleep sets, and the other moves that the complete search need not try.
//!
//! `docs/internals/shortest.md` has the arguments.

use crate::rules::CardSet;
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::pins::Pins;

/// The moves that `step` wastes: itself unless it is needed, and the one that mends a split run.
#[inline(always)]
pub fn waste_of(step: Step, board: &Board) -> i32 {
    let is_needed = matches!(step.to, Support::TRUE_PARENT | Support::GONE);
    i32::from(!is_needed) + i32::from(board.linked().contains(step.card))
}

/// Visits the needed steps, and the wasted steps of the cards in `may_waste`. Of the cards that are
/// `asleep` it visits only a foundation move.
#[inline(always)]
pub fn for_each_step(
    board: &Board,
    may_waste: CardSet,
    asleep: CardSet,
    mut visit: impl FnMut(Step),
) {
    for card in board.finished().iter() {
        visit(Step { card, to: Support::GONE });
    }
    board.for_each_step_of((may_waste | board.joins()) - asleep, may_waste - asleep, visit);
}

/// The cards that need not move right after `step`, since each of their moves could as well come
/// just before it. Of two such moves a lift is made first, and otherwise that of the lower card.
#[inline(always)]
pub fn asleep_after(step: Step, board: &Board, pins: &Pins) -> CardSet {
    let lower = CardSet::from_bits(CardSet::of(step.card).bits() - 1);
    let earlier = match board.pinned().contains(step.card) {
        true => board.pinned() & lower,
        false => board.pinned() | lower,
    };
    let open = (lower | CardSet::of(step.card)) & board.top;
    let end_of_run = CardSet::from_bits(1 << open.bits().ilog2());
    let woken = (end_of_run | board.under(step.card, pins)).same_ranks().true_children();
    let gains_room = step.to == Support::GONE || board.ground().contains(step.card);
    ((board.movable() & earlier) - woken).only_if(!gains_room)
}
