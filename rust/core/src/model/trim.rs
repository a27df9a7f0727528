//! Cutting the obvious detours from a line: a card that moves twice where once would do.

use crate::model::board::{Board, Step};
use crate::model::pins::Pins;

/// A card's next move is looked for this many steps on, which keeps trimming linear.
const REACH: usize = 8;

/// Shortens `line`, which is legal from `start`, without changing where it ends.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
pub fn trim(start: Board, line: &mut Vec<Step>, pins: &Pins) {
    let (mut board, mut at) = (start, 0);
    while let Some(&first) = line.get(at) {
        let Some(ahead) = line[at + 1..].first_chunk::<REACH>() else { break };
        let moves_again = ahead
            .iter()
            .rev()
            .fold(0u32, |gaps, step| 2 * gaps + u32::from(step.card == first.card));
        if moves_again != 0 {
            let gap = moves_again.trailing_zeros() as usize;
            // Only this card lies differently meanwhile, so legal steps end in the same position.
            let again = at + 1 + gap;
            let (between, second) = (&line[at + 1..again], line[again]);
            let waited = board.after_legal(between, pins);
            if waited.is_some() && board.support(first.card) == second.to {
                line.remove(again);
                line.remove(at);
                continue;
            }
            if waited.is_some_and(|board| board.allows(second)) {
                line.remove(at);
                continue;
            }
            if board.allows(second)
                && board.after(second, pins).after_legal(between, pins).is_some()
            {
                line[at] = line.remove(again);
                continue;
            }
        }
        board = board.after(first, pins);
        at += 1;
    }
}
