//! A lower bound on the moves that a win still needs. `docs/shortest.md` has the argument.
//!
//! Every win makes the [needed moves](Board::needed_moves). Any other move is *wasted*, and the
//! bound adds the fewest lifts that must be.

use super::deadlines::{Deadlines, waiting};
use crate::model::board::{Board, Step, Support};
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::resources::list::List;
use crate::resources::table::Table;
use crate::rules::{COLUMNS, CardSet};

/// More wasted lifts than any line has moves: the stage is dead.
pub const DEAD: u32 = 1 << 15;

/// The cards whose lift from `census` could be one of the needed moves.
#[inline(always)]
fn useful_lifts(census: &Census) -> CardSet {
    census.front & census.with_true_seat() | census.finishing_kings()
}

/// Level `k` of the deadlines is for the orders that waste at most `k` lifts more than the least.
/// The last level is for any order.
const LEVELS: usize = 4;

/// What has been worked out about the stages of one start.
pub struct Bound<'a> {
    pub pins: &'a Pins,
    wasted: Table<CardSet, u32>,
    wasted_with_room: Table<CardSet, u32>,
    deadlines: List<Deadlines>,
    /// For each level but the last.
    deadlines_at: [Table<CardSet, u32>; LEVELS - 1],
}

impl<'a> Bound<'a> {
    pub fn new(pins: &'a Pins) -> Self {
        Self {
            pins,
            wasted: Table::default(),
            wasted_with_room: Table::default(),
            deadlines: List::default(),
            deadlines_at: Default::default(),
        }
    }

    /// The fewest wasted lifts in any order of lifts that counting allows, or [`DEAD`].
    #[inline(always)]
    pub fn wasted(&mut self, census: &Census, budget: &mut Budget) -> Limited<u32> {
        if census.pinned.is_empty() {
            return Ok(0);
        }
        match self.wasted.get(census.pinned) {
            Some(wasted) => Ok(wasted),
            None => least_wasted(self, census, budget),
        }
    }

    /// The bound as it stands throughout `census`, which is not dead, with the deadlines of so
    /// many `levels` worked out.
    pub fn outlook(
        &mut self,
        census: &Census,
        levels: u32,
        budget: &mut Budget,
    ) -> Limited<Outlook<'a>> {
        let wasted = self.wasted(census, budget)?;
        let mut outlook = Outlook {
            census: *census,
            pins: self.pins,
            wasted,
            saving: CardSet::EMPTY,
            rise: [0; COLUMNS],
            deadlines: [Deadlines::of_any_order(census, self.pins); LEVELS],
        };
        debug_assert!((levels as usize) < LEVELS);
        for (extra, deadlines) in (0..levels).zip(&mut outlook.deadlines) {
            *deadlines = self.deadlines(census, extra, budget)?;
        }
        for card in census.front.iter() {
            let later = match census.possible_lifts().contains(card) {
                false => DEAD,
                true => self.wasted(&census.after_lift(card, self.pins), budget)?,
            };
            outlook.saving |= CardSet::of(card).only_if(later < wasted);
            outlook.rise[usize::from(self.pins.of(card).column)] = later as i32 - wasted as i32;
        }
        Ok(outlook)
    }

    /// The deadlines of the orders that waste at most `extra` lifts more than the least.
    fn deadlines(
        &mut self,
        census: &Census,
        extra: u32,
        budget: &mut Budget,
    ) -> Limited<Deadlines> {
        let mut deadlines = Deadlines::default();
        if census.pinned.is_empty() {
            return Ok(deadlines);
        }

        if let Some(at) = self.deadlines_at[extra as usize].get(census.pinned) {
            return Ok(self.deadlines[at as usize]);
        }
        budget.spend()?;
        let allowed = self.wasted(census, budget)? + extra;
        for card in census.possible_lifts().iter() {
            let next = census.after_lift(card, self.pins);
            let price = u32::from(!useful_lifts(census).contains(card));
            if let Some(extra) = allowed.checked_sub(price + self.wasted(&next, budget)?) {
                deadlines.allow(card, census, self.pins, self.deadlines(&next, extra, budget)?);
            }
        }
        self.deadlines.push(deadlines, budget)?;
        self.deadlines_at[extra as usize].insert(
            census.pinned,
            self.deadlines.len() as u32 - 1,
            budget,
        )?;
        Ok(deadlines)
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn least_wasted(bound: &mut Bound, census: &Census, budget: &mut Budget) -> Limited<u32> {
    budget.spend()?;
    let floor = least_wasted_with_room(bound, *census, budget)?;
    let (possible, useful) = (census.possible_lifts(), useful_lifts(census));
    let mut least = DEAD;
    for card in (possible & useful).iter().chain((possible - useful).iter()) {
        let price = u32::from(!useful.contains(card));
        least = least.min(price + bound.wasted(&census.after_lift(card, bound.pins), budget)?);
        if least == floor {
            break;
        }
    }
    bound.wasted.insert(census.pinned, least, budget)?;
    Ok(least)
}

/// The fewest wasted lifts if room were no object. That is far quicker to find, because a useful
/// lift then never hurts.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn least_wasted_with_room(
    bound: &mut Bound,
    mut census: Census,
    budget: &mut Budget,
) -> Limited<u32> {
    while let Some(card) = useful_lifts(&census).first() {
        census = census.after_lift(card, bound.pins);
    }
    if census.pinned.is_empty() {
        return Ok(0);
    }
    if let Some(least) = bound.wasted_with_room.get(census.pinned) {
        return Ok(least);
    }
    budget.spend()?;
    let mut least = DEAD;
    for card in census.front.iter() {
        least = least
            .min(1 + least_wasted_with_room(bound, census.after_lift(card, bound.pins), budget)?);
    }
    bound.wasted_with_room.insert(census.pinned, least, budget)?;
    Ok(least)
}

/// The bound within one stage.
pub struct Outlook<'a> {
    pub census: Census,
    pub pins: &'a Pins,
    wasted: u32,
    /// The cards whose lift is one of the wasted ones that the bound has counted.
    saving: CardSet,
    /// For each column, how the wasted lifts to come change with the lift of its last pinned card.
    rise: [i32; COLUMNS],
    deadlines: [Deadlines; LEVELS],
}

impl Outlook<'_> {
    /// No win from `board` is shorter than this.
    #[inline(always)]
    pub fn moves_left(&self, board: &Board) -> u32 {
        board.needed_moves() + self.wasted
    }

    /// For each number of extra wasted lifts, the waiting cards that miss their deadline even so.
    #[inline(always)]
    pub fn late_cards(&self, board: &Board) -> [CardSet; LEVELS] {
        let mut late = [CardSet::EMPTY; LEVELS];
        for waiting in waiting(board, &self.census, self.pins) {
            for (late, deadlines) in late.iter_mut().zip(&self.deadlines) {
                *late |= waiting.card.only_if(deadlines.is_missed_by(&waiting));
            }
        }
        late
    }

    /// Visits the steps after which the moves made and left have grown by at most `slack`.
    /// Of the loose cards, only those in `may_shuffle` make a wasted move.
    #[inline(always)]
    pub fn for_each_step_within(
        &self,
        slack: u32,
        may_shuffle: CardSet,
        board: &Board,
        mut visit: impl FnMut(Step),
    ) {
        let mut offer = |step: Step| {
            let is_needed = matches!(step.to, Support::TRUE_PARENT | Support::GONE);
            let unlinks = board.linked().contains(step.card);
            let lifts = board.pinned().contains(step.card);
            let rise = self.rise[usize::from(self.pins.of(step.card).column)];
            if i32::from(!is_needed) + i32::from(unlinks) + i32::from(lifts) * rise <= slack as i32
            {
                visit(step);
            }
        };
        for card in board.finished().iter() {
            offer(Step { card, to: Support::GONE });
        }
        // The match is a short cut only: `offer` would refuse the others.
        let may_waste = match slack {
            0 => board.heads() & self.saving,
            1 => board.heads(),
            _ => board.movable(),
        } & (may_shuffle | board.pinned());
        board.for_each_step_of(may_waste | board.joins(), may_waste, offer);
    }
}
