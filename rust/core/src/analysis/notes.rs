//! What each turn of a game cost.

use std::cell::Cell;
use std::cmp::Reverse;

use super::Route;
use super::border::Border;
use crate::rules::{Action, Move, Position, Record};
use crate::search::Solver;
use crate::search::model::line::{to_moves, to_steps};
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::memory::Claim;
use crate::search::shortest::{Ruler, Spot};
use crate::search::tuning::notes::*;

/// What one turn cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    /// The turn's number, from 1.
    pub number: usize,
    /// The run or the pile that it moved, unless it did more than that.
    pub action: Option<Action>,
    /// How many single moves it took.
    pub moves: usize,
    /// The length of the shortest win before the turn, or `None` if the game was lost already.
    pub before: Option<usize>,
    /// The same after it.
    pub to_win: Option<usize>,
    /// The start of a shortest win before the turn, if the turn wasted moves or lost the game.
    pub better: Option<Route>,
    /// `false` if a limit left all this resting on the best wins found.
    pub exact: bool,
}

impl Note {
    /// The moves that the turn wasted, or `None` if the game is lost after it.
    pub fn cost(&self) -> Option<usize> {
        Some(self.moves + self.to_win? - self.before?)
    }

    /// The three of `notes` that wasted the most moves, if any did: the worst first, and among
    /// equals the earliest.
    pub fn costliest(notes: &[Self]) -> Vec<&Self> {
        let mut costly = Vec::from_iter(notes.iter().filter(|note| note.cost() > Some(0)));
        costly.sort_by_key(|note| Reverse(note.cost()));
        costly.truncate(3);
        costly
    }
}

impl Solver {
    /// A note for each turn of `record`. `found` gets each exact note as soon as it is known, and
    /// those of the last turns come first.
    ///
    /// It meets a limit only if that leaves no wins to go by, as when a verdict is unknown. With no
    /// limit of time or nodes, the proofs get a few seconds' worth.
    pub fn annotate(
        &mut self,
        record: &Record,
        budget: &mut Budget,
        found: &mut dyn FnMut(&Note),
    ) -> Limited<Vec<Note>> {
        let bytes = record.turn_count() * size_of::<(Position, Spot, Note)>();
        let _claim = Claim::new(bytes, &mut budget.memory)?;
        let turns = Vec::from_iter(record.turns());
        let (mut positions, mut notes) = (vec![Position::clone(record.start())], Vec::new());
        for (at, &turn) in turns.iter().enumerate() {
            let whole = if let [mv] = *turn { Some(mv) } else { positions[at].pile_of(turn) };
            let action = whole.map(|mv| positions[at].action_unchecked(mv));
            let (number, moves, (before, to_win, better)) =
                (at + 1, turn.len(), Default::default());
            notes.push(Note { number, action, moves, before, to_win, better, exact: true });
            positions.push(positions[at].after_unchecked(turn));
        }

        let Border { open, win, limit } = self.border(&positions, budget);
        let winnable = limit.map_or(Ok(open.start), Err)?;
        notes.iter().skip(winnable).rev().for_each(&mut *found);
        if winnable == 0 || turns.is_empty() {
            return Ok(notes);
        }
        let pins = Pins::pinning_every_break(&positions[0]);
        let (mut ruler, start) = Ruler::new(&positions[0], &pins, self.tuning.sweep, budget)?;
        let mut spots = vec![start];
        for at in 0..winnable - 1 {
            spots.push(ruler.after(&spots[at], &to_steps(&positions[at], turns[at]), budget)?);
        }
        ruler.learn(&spots[winnable - 1], &to_steps(&positions[winnable - 1], &win), budget)?;

        let mut game = Game { ruler, positions, turns, spots, notes };
        game.notes.iter_mut().take(winnable).for_each(|note| note.exact = false);
        // First every position gets a turn, so that a hard one leaves nodes for those before it.
        _ = budget.by_default(NODES, |budget| {
            game.measure(FIRST_TURN, budget, found)?;
            game.measure(u64::MAX, budget, found)
        });
        for at in (0..winnable).rev() {
            if game.notes.get(at).is_some_and(|note| !note.exact) {
                game.write_note(at, found);
            }
        }
        Ok(game.notes)
    }
}

/// A game that is being annotated. Turn `at` leads from position `at` to the next.
struct Game<'a> {
    ruler: Ruler<'a>,
    positions: Vec<Position>,
    turns: Vec<&'a [Move]>,
    /// One for each position that can be won.
    spots: Vec<Spot>,
    notes: Vec<Note>,
}

impl Game<'_> {
    /// Works on each position from the last, as the turn that was played leads on to a known win.
    /// One gets so many `nodes`, and fewer after each that those were not enough for.
    fn measure(
        &mut self,
        mut nodes: u64,
        budget: &mut Budget,
        found: &mut dyn FnMut(&Note),
    ) -> Limited<()> {
        for at in (0..self.spots.len()).rev() {
            let (spot, ruler) = (&self.spots[at], &mut self.ruler);
            if let Some(next) = self.spots.get(at + 1) {
                let (turn, mut position) = (self.turns[at], self.positions[at].clone());
                ruler.learn(spot, &to_steps(&position, turn), budget)?;
                let is_reversible = |&mv: &Move| {
                    (position.is_reversible_unchecked(mv), position.play_unchecked(mv)).0
                };
                if turn.iter().all(is_reversible) {
                    ruler.relate(next, spot, turn.len());
                }
            }
            if budget.within(nodes, |it| ruler.measure(spot, &Cell::default(), it))?.is_none() {
                nodes = LEAST_TURN.max(nodes / 2);
            } else if self.notes.get(at).is_some_and(|note| !note.exact) {
                self.write_note(at, found);
            }
        }
        Ok(())
    }

    /// Writes what is known of turn `at`, which begins in a position that can be won. A note that
    /// is not exact needs that of the next turn to be up to date.
    fn write_note(&mut self, at: usize, found: &mut dyn FnMut(&Note)) {
        let known = |at: usize| self.spots.get(at).map(|spot| self.ruler.progress(spot));
        let exact =
            [at, at + 1].into_iter().filter_map(known).all(|it| it.best == Some(it.lower_bound));
        let least = |a: Option<usize>, b: Option<usize>| a.into_iter().chain(b).min();
        let best = |at| known(at).and_then(|known| known.best);
        let to_win = least(best(at + 1), self.notes.get(at + 1).and_then(|next| next.before));
        let (note, position) = (&self.notes[at], &self.positions[at]);
        let before = least(best(at), to_win.map(|after| note.moves + after));

        let mut note = Note { before, to_win, better: None, exact, ..note.clone() };
        if note.cost() != Some(0) {
            let win = to_moves(position, &self.ruler.line(&self.spots[at]));
            note.better = Route::along(position, &win);
        }
        if exact {
            found(&note);
        }
        self.notes[at] = note;
    }
}
