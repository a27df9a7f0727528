//! How often a simulated player wins: one who looks two moves ahead, errs, and never undoes.
//!
//! The player's taste is fixed here and owes nothing to the finder's fitted weights, so a grade
//! does not change when the solver is tuned.

use crate::model::board::{Board, Step};
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::resources::table::{Key, mix};
use crate::rules::{CardSet, Position};
use crate::solver::{Decision, Solver};

/// How many games the player plays.
const GAMES: u32 = 200;
/// Each move's value is misjudged by a random amount below this: about one card out of place.
const WHIM: u64 = 30;
/// The player gives up after this many moves in a row that neither lift a card nor join up more.
const PATIENCE: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    Easy = 1,
    Medium,
    Hard,
    Expert,
}

impl Solver {
    /// The grade of `position`, or `None` if it cannot be won.
    pub fn difficulty(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<Grade>> {
        Ok(self.simulated_wins(position, budget)?.map(|wins| match 100 * wins / GAMES {
            30.. => Grade::Easy,
            10.. => Grade::Medium,
            2.. => Grade::Hard,
            _ => Grade::Expert,
        }))
    }

    /// How many of [`GAMES`] games the player wins, or `None` if `position` cannot be won.
    pub fn simulated_wins(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<u32>> {
        let pins = Pins::new(position);
        let start = Board::new(position, &pins);
        let Decision::Won(_) = self.decide(start, &pins, budget)? else { return Ok(None) };
        (0..GAMES)
            .map(|game| play(start, game.into(), &pins, budget).map(u32::from))
            .sum::<Limited<u32>>()
            .map(Some)
    }
}

/// What a player dislikes about a position.
#[inline(always)]
fn dislike(board: &Board) -> i32 {
    40 * board.pinned().len()
        + 30 * board.crossed().len()
        + 25 * (board.ground() - CardSet::KINGS).len()
        + 10 * (board.ground() & CardSet::KINGS).len()
        + 30 * i32::from(board.empty_columns() == 0)
        - 10 * board.joins().len()
}

/// Plays one game, and says whether it was won.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn play(mut board: Board, game: u64, pins: &Pins, budget: &mut Budget) -> Limited<bool> {
    // The positions since the last irreversible move. The player never returns to one.
    let mut passed = vec![board];
    let (mut idle, mut fewest_needed) = (0, board.needed_moves());
    while !board.is_won() {
        budget.spend()?;
        let mut best: Option<(i32, Board)> = None;
        for_each_plausible(&board, pins, |next| {
            if !passed.contains(&next) {
                let whim = (mix(next.key().hash(), game) % WHIM) as i32;
                let value = outlook(&next, pins) + whim;
                best = best.filter(|best| best.0 <= value).or(Some((value, next)));
            }
        });
        let Some((_, next)) = best.filter(|_| idle < PATIENCE) else { return Ok(false) };
        idle += 1;
        if next.stage() != board.stage() {
            passed.clear();
        }
        if passed.is_empty() || next.needed_moves() < fewest_needed {
            (idle, fewest_needed) = (0, next.needed_moves());
        }
        passed.push(next);
        board = next;
    }
    Ok(true)
}

/// The least dislike of `board` and, with a little added, of the positions one move on.
#[inline(always)]
fn outlook(board: &Board, pins: &Pins) -> i32 {
    let mut least = dislike(board);
    for_each_plausible(board, pins, |next| least = least.min(5 + dislike(&next)));
    least
}

/// The positions after each move that does not split a run.
#[inline(always)]
fn for_each_plausible(board: &Board, pins: &Pins, mut visit: impl FnMut(Board)) {
    board.for_each_step(|step: Step| {
        if board.heads().contains(step.card) {
            visit(board.after(step, pins));
        }
    });
}
