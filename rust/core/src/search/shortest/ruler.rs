//! Distances of the positions that one start leads to. What one of them proves serves the others.

use std::cell::Cell;

use super::atlas::Atlas;
use super::bound::Bound;
use super::columns::Columns;
use super::complete::Visit;
use super::ledger::Ledger;
use super::shortener::Shortener;
use crate::rules::Position;
use crate::search::finder::Costs;
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::tuning::shortest::*;

/// How far a search for the shortest win has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The length of the best win so far.
    pub best: Option<usize>,
    pub lower_bound: usize,
}

/// A position that a [`Ruler`] has an entry for.
#[derive(Clone, Copy)]
pub struct Spot {
    pub(super) board: Board,
    pub(super) columns: Columns,
    pub(super) entry: usize,
}

pub struct Ruler<'a> {
    pub bound: Bound<'a>,
    pub atlas: Atlas,
    pub(super) ledger: Ledger,
    /// The moves that the complete search has yet to try, along its line.
    pub(super) stack: Vec<Visit>,
    pub(super) costs: Costs,
}

impl<'a> Ruler<'a> {
    /// A ruler, and the spot of its start. The `pins` are every break of `position`.
    pub fn new(
        position: &Position,
        pins: &'a Pins,
        costs: Costs,
        budget: &mut Budget,
    ) -> Limited<(Self, Spot)> {
        let (bound, mut ledger) = (Bound::new(pins, budget)?, Ledger::default());
        let (atlas, board) = (Atlas::new(WORTH, &bound, budget)?, Board::new(position, pins));
        let start =
            Spot { board, columns: Columns::new(pins), entry: ledger.find(&board, budget)? };
        Ok((Self { bound, atlas, ledger, stack: Vec::new(), costs }, start))
    }

    /// The spot that legal `steps` lead to.
    pub fn after(&mut self, spot: &Spot, steps: &[Step], budget: &mut Budget) -> Limited<Spot> {
        let (mut board, mut columns, pins) = (spot.board, spot.columns, self.bound.pins);
        for &step in steps {
            (board, columns) = (board.after(step, pins), columns.after(step, &board, pins));
        }
        Ok(Spot { board, columns, entry: self.ledger.find(&board, budget)? })
    }

    /// Takes in that legal `steps` lead from `spot` to a position with a known win, or to the end.
    pub fn learn(&mut self, spot: &Spot, steps: &[Step], budget: &mut Budget) -> Limited<()> {
        let (mut board, mut entries) = (spot.board, vec![spot.entry]);
        for &step in steps {
            board = board.after(step, self.bound.pins);
            entries.push(self.ledger.find(&board, budget)?);
        }
        for (&step, pair) in steps.iter().zip(entries.windows(2)).rev() {
            let after = self.ledger[pair[1]].at_most;
            self.ledger[pair[0]].wins_by(step, after);
        }
        Ok(())
    }

    /// Takes in that so many `moves` can lead `from` one spot `to` another.
    pub fn relate(&mut self, from: &Spot, to: &Spot, moves: usize) {
        let at_least = usize::from(self.ledger[from.entry].at_least).saturating_sub(moves);
        let known = &mut self.ledger[to.entry].at_least;
        *known = (at_least as u16).max(*known);
    }

    pub fn progress(&self, spot: &Spot) -> Progress {
        let entry = self.ledger[spot.entry];
        let best = (entry.at_most < u32::MAX).then_some(entry.at_most as usize);
        Progress { best, lower_bound: entry.at_least.into() }
    }

    /// The best win known.
    pub fn line(&self, spot: &Spot) -> Vec<Step> {
        self.ledger.line(spot.board, self.bound.pins)
    }

    /// Works on `spot`, which has a known win, until its bounds meet. The complete search takes
    /// turns with the shortener, and each turn goes on from what the last one proved.
    pub fn measure(
        &mut self,
        spot: &Spot,
        progress: &Cell<Progress>,
        budget: &mut Budget,
    ) -> Limited<usize> {
        let (mut shortener, mut turn) = (Shortener::FIRST, FIRST_TURN);
        loop {
            let deepen = |budget: &mut Budget| {
                while !self.ledger[spot.entry].is_exact() {
                    progress.set(self.progress(spot));
                    self.deepen(spot, budget)?;
                }
                Ok(self.ledger[spot.entry].at_most as usize)
            };
            match budget.within(turn, deepen)? {
                Some(distance) => return Ok(distance),
                None => turn = shortener.take_turn(self, spot, budget)?,
            }
        }
    }
}
