//! The stages that the complete search has entered, and the lifts between them.

use super::bound::Bound;
use super::deadlines::{LEVELS, Late, Lateness};
use super::lattice::{Point, PointMap};
use super::waste::useful_lifts;
use crate::rules::{COLUMNS, Card, CardSet};
use crate::search::model::census::Census;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;

/// For each level of deadlines, how many visits to a stage make it worth working out.
pub type Worth = [u32; LEVELS - 1];

/// One stage. Those that differ only in the suits gone count as one.
#[derive(Clone, Copy)]
pub struct Chart {
    /// The cards whose lift counting allows.
    pub possible: CardSet,
    census: Census,
    point: Point,
    /// The lifts that must still be wasted.
    wasted: i32,
    /// By column: the number of the stage after its lift, or zero until a position can afford that.
    next: [u32; COLUMNS],
    /// By column: the least that its lift adds to `wasted`. It is exact once `next` is known.
    rise: [i8; COLUMNS],
    visits: u32,
    /// The levels of deadlines that `lateness` has.
    levels: u8,
    pub lateness: Lateness,
}

pub struct Atlas {
    pub charts: List<Chart>,
    /// Each stage's number plus one; zero is none.
    chart_at: PointMap<u32>,
    pub worth: Worth,
}

impl Atlas {
    pub fn new(worth: Worth, bound: &Bound, budget: &mut Budget) -> Limited<Self> {
        Ok(Self { charts: List::default(), chart_at: bound.waste.lattice.map(budget)?, worth })
    }

    /// The number of the stage of `census`, which has exactly so many `wasted` lifts to come.
    #[inline(always)]
    pub fn enter(
        &mut self,
        (census, point): (&Census, Point),
        wasted: i32,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<u32> {
        if self.chart_at.get(point) == 0 {
            let chart = Chart {
                possible: census.possible_lifts(),
                census: *census,
                point,
                wasted,
                next: [0; COLUMNS],
                rise: [-1; COLUMNS],
                visits: 0,
                levels: 0,
                lateness: bound.lateness((census, point), wasted, 0, budget)?,
            };
            self.charts.push(chart, budget)?;
            self.chart_at.set(point, self.charts.len() as u32, budget)?;
        }
        Ok(self.chart_at.get(point) - 1)
    }

    /// Counts a visit by a position with so much `slack`. `true` if that has made it worth working
    /// out more deadlines, so that more cards may be late.
    #[inline(always)]
    pub fn visit(
        &mut self,
        stage: u32,
        slack: i32,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<bool> {
        let chart = &mut self.charts[stage as usize];
        let levels = usize::from(chart.levels);
        chart.visits = chart.visits.saturating_add(1);
        let is_due = self.worth.get(levels).is_some_and(|&due| chart.visits >= due)
            && slack >= levels as i32;
        if is_due {
            let stage = (&chart.census, chart.point);
            chart.lateness = bound.lateness(stage, chart.wasted, levels + 1, budget)?;
            chart.levels += 1;
        }
        Ok(is_due)
    }

    /// The stage that the lift of `card` leads to, and what it adds to the wasted lifts to come.
    /// `None` if a position with these `late` cards cannot afford that out of `slack`.
    #[inline(always)]
    pub fn lift(
        &mut self,
        (stage, card): (u32, Card),
        late: &Late,
        slack: i32,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<Option<(u32, i32)>> {
        let chart = &mut self.charts[stage as usize];
        let (census, column) = (&chart.census, usize::from(bound.pins.of(card).column));
        let is_wasted = i32::from(!useful_lifts(census.front, census.loose).contains(card));
        let affords = |rise| late.cost_after_lift(card, rise + is_wasted) + rise <= slack;
        let mut rise = i32::from(chart.rise[column]).max(-is_wasted);
        if !affords(rise) {
            return Ok(None);
        }
        if chart.next[column] == 0 {
            let most = chart.wasted + slack;
            let wasted = bound.waste.least_after(card, (census, chart.point), most, budget)?;
            rise = wasted - chart.wasted;
            chart.rise[column] = rise.min(i8::MAX.into()) as i8;
            if !affords(rise) {
                return Ok(None);
            }
            let census = census.after_lift(card, bound.pins);
            let point = bound.waste.lattice.after_lift(chart.point, card);
            let next = self.enter((&census, point), wasted, bound, budget)?;
            self.charts[stage as usize].next[column] = next + 1;
        }
        Ok(Some((self.charts[stage as usize].next[column] - 1, rise)))
    }
}
