//! The complete search: depth first, for a win in exactly as many moves as are proved to be needed.
//!
//! Whatever it finds out about a position on the way goes into the ledger, and is true however the
//! search ends. `docs/internals/shortest.md` has the argument.

use super::columns::Columns;
use super::deadlines::Late;
use super::ruler::{Ruler, Spot};
use super::sleep::Sleep;
use crate::rules::{Card, CardSet};
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::census::Census;
use crate::search::resources::budget::{Budget, Limited};

/// A position to visit, and the step that leads there.
#[derive(Clone, Copy)]
pub struct Visit {
    board: Board,
    late: Late,
    stage: u32,
    /// The moves that it can still waste, beyond the lifts that must be wasted.
    slack: i32,
    step: Step,
}

impl Ruler<'_> {
    /// Finds a win that is as short as the lower bound of `spot`, or raises that bound.
    pub(crate) fn deepen(&mut self, spot: &Spot, budget: &mut Budget) -> Limited<()> {
        let (board, entry) = (spot.board, self.ledger[spot.entry]);
        let may_waste = i32::from(entry.at_least) - board.needed_moves() as i32;
        let census = Census::new(self.bound.pins, board.pinned());
        let wasted = self.bound.waste.least(&census, may_waste, budget)?;
        if wasted > may_waste {
            self.ledger[spot.entry].at_least += (wasted - may_waste) as u16;
            return Ok(());
        }
        let stage = (&census, self.bound.waste.lattice.point(census.pinned));
        let stage = self.atlas.enter(stage, wasted, &mut self.bound, budget)?;
        let late = self.atlas.charts[stage as usize].lateness.of(&board, &spot.columns);
        let start = Visit { board, late, stage, slack: may_waste - wasted, step: Step::NONE };
        self.stack.clear();
        let wins = search(self, &start, &spot.columns, entry.at_least, &Sleep::default(), budget)?;
        self.ledger[spot.entry].at_least = entry.at_least + u16::from(!wins);
        Ok(())
    }

    /// Puts the moves from `here` on the stack, as far as they can be afforded. Lifts come last,
    /// which takes the fewest nodes, and of each kind the needed moves come first.
    #[inline(always)]
    fn list_moves(
        &mut self,
        here: &Visit,
        columns: &Columns,
        sleep: &Sleep,
        budget: &mut Budget,
    ) -> Limited<()> {
        let &Visit { ref board, ref late, stage, slack, .. } = here;
        let needed = (board.joins() - sleep.joins()) | board.finished();
        let has_room = CardSet::DECK.only_if(board.empty_columns() > 0) - board.ground();
        let awake = (board.placeable() | has_room) - sleep.cards();

        // With no slack to spare, only a late card's shuffle can be afforded. A split wastes two
        // moves: itself, and the one that mends it.
        let may_shuffle = if late.cost() == slack { late.any() } else { CardSet::DECK };
        let affordable = board.heads().only_if(slack > 0) | board.movable().only_if(slack > 1);
        let shuffles = (awake & may_shuffle & affordable) - board.pinned() - needed;
        let lifts = self.atlas.charts[stage as usize].possible & (needed | awake & board.heads());

        let from = (board, columns, sleep);
        for card in (needed - board.pinned()).iter() {
            self.list_moves_of(card, from, stage, &late.without(card), slack);
        }
        for card in shuffles.iter() {
            let slack = slack - i32::from(board.linked().contains(card));
            self.list_moves_of(card, from, stage, &late.without(card), slack);
        }
        for card in (lifts & needed).iter().chain((lifts - needed).iter()) {
            let left = slack - i32::from(!needed.contains(card));
            let lift = self.atlas.lift((stage, card), late, left, &mut self.bound, budget)?;
            if let Some((next, rise)) = lift {
                let late = self.atlas.charts[next as usize].lateness.of(board, columns);
                self.list_moves_of(card, from, next, &late, slack - rise);
            }
        }
        Ok(())
    }

    /// Lists each move into `stage` of the run that `card` heads, as far as `slack` allows. The
    /// other cards that are `late` stay so.
    #[inline(always)]
    fn list_moves_of(
        &mut self,
        card: Card,
        (board, columns, sleep): (&Board, &Columns, &Sleep),
        stage: u32,
        late: &Late,
        slack: i32,
    ) {
        let cost = late.cost();
        if cost > slack {
            return;
        }
        let affordable = if cost == slack { Support::NEEDED } else { u8::MAX };
        let raised = board.raise(card, self.bound.pins);
        for to in Support::among(board.places_for(card) & sleep.places_for(card) & affordable) {
            let (step, slack) = (Step { card, to }, slack - i32::from(!to.is_needed()));
            let late = self.atlas.charts[stage as usize].lateness.after(step, columns, late);
            if late.cost() <= slack {
                self.stack.push(Visit { board: raised.put_down(step), late, stage, slack, step });
            }
        }
    }
}

/// Whether `here`, which has no shorter win, has one of so many `moves`. If so, that is in the ledger.
// Everything that it calls is inlined, so that it is compiled with the same processor features.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn search(
    ruler: &mut Ruler,
    here: &Visit,
    columns: &Columns,
    moves: u16,
    sleep: &Sleep,
    budget: &mut Budget,
) -> Limited<bool> {
    budget.spend()?;
    let (mut here, pins, first) = (*here, ruler.bound.pins, ruler.stack.len());
    if here.board.is_won() {
        return Ok(true);
    }
    ruler.ledger.prefetch(&here.board);
    if ruler.atlas.visit(here.stage, here.slack, &mut ruler.bound, budget)? {
        here.late = ruler.atlas.charts[here.stage as usize].lateness.of(&here.board, columns);
    }
    if here.late.cost() <= here.slack {
        ruler.list_moves(&here, columns, sleep, budget)?;
    }
    ruler.stack[first..].iter().for_each(|next| ruler.ledger.prefetch(&next.board));

    // To go on from a position with a single move is quicker than to look it up.
    let (board, mut entry) = (&here.board, None);
    if ruler.stack.len() > first + 1 {
        let number = ruler.ledger.find(board, budget)?;
        let known = &mut ruler.ledger[number];
        known.at_least = known.at_least.max(moves);
        if known.at_least > moves || known.is_exact() {
            ruler.stack.truncate(first);
            return Ok(known.at_least == moves);
        }
        entry = Some(number);
    }

    let to_try = CardSet::from_iter(ruler.stack[first..].iter().map(|next| next.step.card));
    let mut failed = board.movable() - to_try;
    for at in first..ruler.stack.len() {
        let next = ruler.stack[at];
        let sleep = Sleep::after(next.step, failed, board, pins);
        // The moves of one card lie together, so the last has failed by the next card's turn.
        failed |= CardSet::of(next.step.card);
        let columns = columns.after(next.step, board, pins);
        if search(ruler, &next, &columns, moves - 1, &sleep, budget)? {
            let number = ruler.ledger.find(board, budget)?;
            ruler.ledger[number].at_least = moves;
            ruler.ledger[number].wins_by(next.step, u32::from(moves) - 1);
            return Ok(true);
        }
    }
    ruler.stack.truncate(first);
    if let Some(number) = entry {
        ruler.ledger[number].at_least += 1;
    }
    Ok(false)
}
