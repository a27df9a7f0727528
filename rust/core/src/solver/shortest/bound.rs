//! A lower bound on the moves that a win still needs. `docs/shortest.md` has the argument.
//!
//! Every win makes the [needed moves](Board::needed_moves). Any other move is *wasted*, and the
//! bound adds the fewest lifts that must be.

use super::deadlines::{Deadlines, waiting};
use crate::model::board::{Board, Step, Support};
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::bulk::discard;
use crate::resources::table::Table;
use crate::rules::card::{Cards, cards};
use crate::rules::moves::COLUMNS;

/// More wasted lifts than any line has moves: the stage is dead.
pub const DEAD: u32 = 1 << 15;

/// The cards whose lift from `stage` could be one of the needed moves.
#[inline(always)]
fn useful_lifts(stage: &Stage) -> Cards {
    stage.front & stage.seats() >> 1 | stage.finishing_kings()
}

/// Level `k` of the deadlines is for the orders that waste at most `k` lifts more than the least.
/// The last level is for any order.
const LEVELS: usize = 4;

/// What has been worked out about one layout's stages.
pub struct Bound<'a> {
    pub pins: &'a Pins,
    wasted: Table<u64, u32>,
    wasted_with_room: Table<u64, u32>,
    deadlines: Vec<Deadlines>,
    deadlines_at: Table<u64, u32>,
}

impl Drop for Bound<'_> {
    fn drop(&mut self) {
        discard(&mut self.deadlines);
    }
}

impl<'a> Bound<'a> {
    pub fn new(pins: &'a Pins) -> Self {
        Self {
            pins,
            wasted: Table::default(),
            wasted_with_room: Table::default(),
            deadlines: Vec::new(),
            deadlines_at: Table::default(),
        }
    }

    /// The memory that it has claimed.
    pub fn bytes(&self) -> usize {
        self.wasted.bytes()
            + self.wasted_with_room.bytes()
            + self.deadlines_at.bytes()
            + size_of_val(self.deadlines.as_slice())
    }

    /// The fewest wasted lifts in any order of lifts that counting allows, or [`DEAD`].
    #[inline(always)]
    pub fn wasted(&mut self, stage: &Stage, budget: &mut Budget) -> Limited<u32> {
        if stage.pinned == 0 {
            return Ok(0);
        }
        match self.wasted.get(stage.pinned) {
            Some(wasted) => Ok(wasted),
            None => least_wasted(self, stage, budget),
        }
    }

    /// The bound as it stands throughout `stage`, which is not dead, with the deadlines of so
    /// many `levels` worked out.
    pub fn outlook(
        &mut self,
        stage: &Stage,
        levels: u32,
        budget: &mut Budget,
    ) -> Limited<Outlook<'a>> {
        let wasted = self.wasted(stage, budget)?;
        let mut outlook = Outlook {
            stage: *stage,
            pins: self.pins,
            wasted,
            saving: 0,
            rise: [0; COLUMNS],
            deadlines: [Deadlines::of_any_order(stage, self.pins); LEVELS],
        };
        debug_assert!((levels as usize) < LEVELS);
        for (extra, deadlines) in (0..levels).zip(&mut outlook.deadlines) {
            *deadlines = self.deadlines(stage, extra, budget)?;
        }
        for card in cards(stage.front) {
            let later = match stage.possible_lifts() & card.bit() {
                0 => DEAD,
                _ => self.wasted(&stage.after_lift(card, self.pins), budget)?,
            };
            outlook.saving |= Cards::from(later < wasted) << card.index();
            outlook.rise[usize::from(self.pins.of(card).column)] = later as i32 - wasted as i32;
        }
        Ok(outlook)
    }

    /// The deadlines of the orders that waste at most `extra` lifts more than the least.
    fn deadlines(&mut self, stage: &Stage, extra: u32, budget: &mut Budget) -> Limited<Deadlines> {
        let mut deadlines = Deadlines::default();
        if stage.pinned == 0 {
            return Ok(deadlines);
        }
        let key = stage.pinned | u64::from(extra) << 62;
        if let Some(at) = self.deadlines_at.get(key) {
            return Ok(self.deadlines[at as usize]);
        }
        budget.spend()?;
        let allowed = self.wasted(stage, budget)? + extra;
        for card in cards(stage.possible_lifts()) {
            let next = stage.after_lift(card, self.pins);
            let price = u32::from(useful_lifts(stage) & card.bit() == 0);
            if let Some(extra) = allowed.checked_sub(price + self.wasted(&next, budget)?) {
                deadlines.allow(card, stage, self.pins, self.deadlines(&next, extra, budget)?);
            }
        }
        budget.claim(size_of::<Deadlines>())?;
        self.deadlines.push(deadlines);
        self.deadlines_at.insert(key, self.deadlines.len() as u32 - 1, budget)?;
        Ok(deadlines)
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn least_wasted(bound: &mut Bound, stage: &Stage, budget: &mut Budget) -> Limited<u32> {
    budget.spend()?;
    let floor = least_wasted_with_room(bound, *stage, budget)?;
    let (possible, useful) = (stage.possible_lifts(), useful_lifts(stage));
    let mut least = DEAD;
    for card in cards(possible & useful).chain(cards(possible & !useful)) {
        let price = u32::from(useful & card.bit() == 0);
        least = least.min(price + bound.wasted(&stage.after_lift(card, bound.pins), budget)?);
        if least == floor {
            break;
        }
    }
    bound.wasted.insert(stage.pinned, least, budget)?;
    Ok(least)
}

/// The fewest wasted lifts if room were no object. That is far quicker to find, because a useful
/// lift then never hurts.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn least_wasted_with_room(
    bound: &mut Bound,
    mut stage: Stage,
    budget: &mut Budget,
) -> Limited<u32> {
    while let Some(card) = cards(useful_lifts(&stage)).next() {
        stage = stage.after_lift(card, bound.pins);
    }
    if stage.pinned == 0 {
        return Ok(0);
    }
    if let Some(least) = bound.wasted_with_room.get(stage.pinned) {
        return Ok(least);
    }
    budget.spend()?;
    let mut least = DEAD;
    for card in cards(stage.front) {
        least = least
            .min(1 + least_wasted_with_room(bound, stage.after_lift(card, bound.pins), budget)?);
    }
    bound.wasted_with_room.insert(stage.pinned, least, budget)?;
    Ok(least)
}

/// The bound within one stage.
pub struct Outlook<'a> {
    pub stage: Stage,
    pub pins: &'a Pins,
    wasted: u32,
    /// The cards whose lift is one of the wasted ones that the bound has counted.
    saving: Cards,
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
    pub fn late_cards(&self, board: &Board) -> [Cards; LEVELS] {
        let mut late = [0; LEVELS];
        for waiting in waiting(board, &self.stage, self.pins) {
            for (late, deadlines) in late.iter_mut().zip(&self.deadlines) {
                *late |= waiting.card * Cards::from(deadlines.is_missed_by(&waiting));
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
        may_shuffle: Cards,
        board: &Board,
        mut visit: impl FnMut(Step),
    ) {
        let mut offer = |step: Step| {
            let is_needed = matches!(step.to, Support::TRUE_PARENT | Support::GONE);
            let unlinks = board.linked() & step.card.bit() != 0;
            let lifts = board.pinned() & step.card.bit() != 0;
            let rise = self.rise[usize::from(self.pins.of(step.card).column)];
            if i32::from(!is_needed) + i32::from(unlinks) + i32::from(lifts) * rise <= slack as i32
            {
                visit(step);
            }
        };
        for card in cards(board.finished()) {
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
