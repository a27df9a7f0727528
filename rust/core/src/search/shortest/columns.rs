//! Which column a card is in. A [`Board`] knows that only by following what the card rests on.

use crate::rules::{COLUMNS, CardSet};
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;

/// The column of each card that is open or on another suit. It is out of date for the others.
///
/// Whatever goes to the ground is in column [`COLUMNS`], which stands for any with no front card.
#[derive(Clone, Copy)]
pub struct Columns([u8; 64]);

impl Columns {
    /// Those of the start that `pins` were taken from.
    pub fn new(pins: &Pins) -> Self {
        let mut columns = [COLUMNS as u8; 64];
        pins.cards.iter().for_each(|card| columns[card.index()] = pins.of(card).column);
        Self(columns)
    }

    /// The column of the card in a set of one, or that of the ground for an empty set.
    #[inline(always)]
    pub fn of(&self, card: CardSet) -> usize {
        usize::from(self.0[place(card)]).min(COLUMNS)
    }

    /// The columns after `step`, which is legal on `board`.
    #[inline(always)]
    pub fn after(mut self, step: Step, board: &Board, pins: &Pins) -> Self {
        let (end, to) = (place(board.end_of_run(step.card)), self.0[place(step.target())]);
        self.0[place(board.under(step.card, pins))] = self.0[end];
        (self.0[0], self.0[step.card.index() % 64], self.0[end]) = (COLUMNS as u8, to, to);
        self
    }
}

/// The index of the card in a set of one. For an empty set it is 0, which no card has.
#[inline(always)]
fn place(card: CardSet) -> usize {
    card.bits().trailing_zeros() as usize % 64
}
