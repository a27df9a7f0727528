//! A lower bound on the moves that a win still needs: the needed moves, the [wasted
//! lifts](super::waste) and the [late cards](super::deadlines).

use super::deadlines::{Deadlines, LEVELS, Lateness};
use super::lookahead::Lookahead;
use super::waste::{DEAD, Waste, useful_lifts};
use crate::model::board::{Board, Step, Support};
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::resources::list::List;
use crate::resources::table::Table;
use crate::rules::{COLUMNS, CardSet};

/// What has been worked out about the stages of one start.
pub struct Bound<'a> {
    pub pins: &'a Pins,
    pub waste: Waste<'a>,
    deadlines: List<Deadlines>,
    /// For each level but the last.
    deadlines_at: [Table<CardSet, u32>; LEVELS - 1],
    lookahead: Option<Lookahead<'a>>,
}

impl<'a> Bound<'a> {
    pub fn new(pins: &'a Pins) -> Self {
        Self {
            pins,
            waste: Waste::new(pins),
            deadlines: List::default(),
            deadlines_at: Default::default(),
            lookahead: None,
        }
    }

    /// From now on [`is_dead`](Self::is_dead) asks boxes. That pays where room is short.
    pub fn use_boxes(&mut self) {
        self.lookahead.get_or_insert_with(|| Lookahead::new(self.pins));
    }

    /// `true` proves `board` lost.
    #[inline(always)]
    pub fn is_dead(
        &mut self,
        board: &Board,
        census: &Census,
        budget: &mut Budget,
    ) -> Limited<bool> {
        match &mut self.lookahead {
            Some(boxes) => boxes.is_dead(board, census, budget),
            None => Ok(false),
        }
    }

    /// The bound throughout a stage that has `wasted` lifts to come, for lines that can waste up to
    /// `slack` moves more. The deadlines of at most so many `levels` are worked out.
    #[inline(always)]
    pub fn outlook(
        &mut self,
        census: &Census,
        wasted: i32,
        slack: i32,
        levels: usize,
        budget: &mut Budget,
    ) -> Limited<Outlook<'a>> {
        let mut places = [None; LEVELS];
        for (extra, place) in (0..=slack).zip(&mut places[..levels.min(LEVELS - 1)]) {
            *place = Some(deadlines(self, census, wasted, extra, budget)?);
        }
        let any_order = Deadlines::of_any_order(census, self.pins);
        let levels =
            places.map(|place| place.map_or(&any_order, |at| &self.deadlines[at as usize]));
        let lateness = Lateness::new(levels, census, self.pins);

        let (mut saving, mut rise) = (CardSet::EMPTY, [DEAD; COLUMNS]);
        for card in census.possible_lifts().iter() {
            let later = self.waste.least_after(card, census, wasted + slack, budget)?;
            saving |= CardSet::of(card).only_if(later < wasted);
            rise[usize::from(self.pins.of(card).column)] = later - wasted;
        }
        Ok(Outlook { pins: self.pins, lateness, saving, rise })
    }
}

/// Where the deadlines are of the orders that waste at most `extra` lifts more than the least,
/// which is `wasted`.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn deadlines(
    bound: &mut Bound,
    census: &Census,
    wasted: i32,
    extra: i32,
    budget: &mut Budget,
) -> Limited<u32> {
    if let Some(at) = bound.deadlines_at[extra as usize].get(census.pinned) {
        return Ok(at);
    }
    budget.spend()?;
    let (mut found, useful) = (Deadlines::default(), useful_lifts(census.front, census.loose));
    for card in census.possible_lifts().iter() {
        let allowed = wasted + extra - i32::from(!useful.contains(card));
        let later = bound.waste.least_after(card, census, allowed, budget)?;
        if later <= allowed {
            let at = match bound.deadlines_at[(allowed - later) as usize]
                .get(census.pinned - CardSet::of(card))
            {
                Some(at) => at,
                None => deadlines(
                    bound,
                    &census.after_lift(card, bound.pins),
                    later,
                    allowed - later,
                    budget,
                )?,
            };
            found.allow(card, census, bound.pins, &bound.deadlines[at as usize]);
        }
    }
    bound.deadlines.push(found, budget)?;
    let at = bound.deadlines.len() as u32 - 1;
    bound.deadlines_at[extra as usize].insert(census.pinned, at, budget)?;
    Ok(at)
}

/// The bound within one stage.
pub struct Outlook<'a> {
    pins: &'a Pins,
    pub lateness: Lateness<'a>,
    /// The cards whose lift is one of the wasted ones that the bound has counted.
    saving: CardSet,
    /// For each column, how the wasted lifts to come change with the lift of its front card.
    rise: [i32; COLUMNS],
}

impl Outlook<'_> {
    /// Visits the steps that waste at most `slack` moves beyond the wasted lifts, each with the
    /// slack that it leaves. Of the loose cards, only those in `may_shuffle` make a wasted move.
    #[inline(always)]
    pub fn for_each_step_within(
        &self,
        slack: i32,
        may_shuffle: CardSet,
        board: &Board,
        mut visit: impl FnMut(Step, i32),
    ) {
        let mut offer = |step: Step| {
            let is_needed = matches!(step.to, Support::TRUE_PARENT | Support::GONE);
            let unlinks = board.linked().contains(step.card);
            let lifts = board.pinned().contains(step.card);
            let rise = self.rise[usize::from(self.pins.of(step.card).column)];
            let left = slack - i32::from(!is_needed) - i32::from(unlinks) - i32::from(lifts) * rise;
            if left >= 0 {
                visit(step, left);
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
