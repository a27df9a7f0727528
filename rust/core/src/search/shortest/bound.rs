//! A lower bound on the moves that a win still needs: the needed moves, the [wasted
//! lifts](super::waste) and the [late cards](super::deadlines).

use arrayvec::ArrayVec;

use super::deadlines::{Deadlines, LEVELS, Lateness};
use super::lattice::{Point, PointMap};
use super::waste::{Waste, useful_lifts};
use crate::rules::COLUMNS;
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;

/// What has been worked out about the stages of one start.
pub struct Bound<'a> {
    pub pins: &'a Pins,
    pub waste: Waste<'a>,
    deadlines: List<Deadlines>,
    /// For each level computed so far, each stage's index in `deadlines` plus one; zero is none.
    deadlines_at: Vec<PointMap<u32>>,
}

impl<'a> Bound<'a> {
    pub fn new(pins: &'a Pins, budget: &mut Budget) -> Limited<Self> {
        Ok(Self {
            pins,
            waste: Waste::new(pins, budget)?,
            deadlines: List::default(),
            deadlines_at: Default::default(),
        })
    }

    /// The cards that would be late throughout a stage that has `wasted` lifts to come. It computes
    /// missing deadlines for the first `levels` levels.
    #[inline(always)]
    pub fn lateness(
        &mut self,
        (census, point): (&Census, Point),
        wasted: i32,
        levels: usize,
        budget: &mut Budget,
    ) -> Limited<Lateness> {
        let mut places = [None; LEVELS];
        for (extra, place) in (0..).zip(&mut places[..LEVELS - 1]) {
            let level = extra as usize;
            if level < levels && level == self.deadlines_at.len() {
                self.deadlines_at.push(self.waste.lattice.map(budget)?);
            }
            *place = match self.deadlines_at.get(level).and_then(|at| at.get(point).checked_sub(1))
            {
                Some(at) => Some(at),
                None if level < levels => {
                    Some(deadlines(self, census, point, wasted, extra, budget)?)
                }
                None => break,
            };
        }
        let any_order = Deadlines::of_any_order(census, self.pins);
        let levels =
            places.map(|place| place.map_or(&any_order, |at| &self.deadlines[at as usize]));
        Ok(Lateness::new(levels, census, self.pins))
    }
}

/// Where the deadlines are of the orders that waste at most `extra` lifts more than the least,
/// which is `wasted`.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn deadlines(
    bound: &mut Bound,
    census: &Census,
    point: Point,
    wasted: i32,
    extra: i32,
    budget: &mut Budget,
) -> Limited<u32> {
    budget.spend()?;
    let useful = useful_lifts(census.front, census.loose);
    // The work is split into three loops, so that the reads of each wait for memory together.
    let lifts = ArrayVec::<_, COLUMNS>::from_iter(census.possible_lifts().iter().map(|card| {
        let next = bound.waste.lattice.after_lift(point, card);
        (card, next, bound.waste.known(next), bound.deadlines_at[0].get(next))
    }));
    let mut firsts = ArrayVec::<_, COLUMNS>::new();
    for &(card, next, known, at_level_zero) in &lifts {
        let allowed = wasted + extra - i32::from(!useful.contains(card));
        let later = match known.settled(allowed) {
            Some(later) => later,
            None => bound.waste.least_after(card, (census, point), allowed, budget)?,
        };
        let at = match allowed - later {
            ..0 => continue,
            0 if at_level_zero > 0 => at_level_zero - 1,
            extra => match bound.deadlines_at[extra as usize].get(next).checked_sub(1) {
                Some(at) => at,
                None => {
                    let census = census.after_lift(card, bound.pins);
                    deadlines(bound, &census, next, later, extra, budget)?
                }
            },
        };
        firsts.push((card, at));
    }
    let mut found = Deadlines::default();
    for (card, at) in firsts {
        found.allow(card, census, bound.pins, &bound.deadlines[at as usize]);
    }
    bound.deadlines.push(found, budget)?;
    let at = bound.deadlines.len() as u32;
    bound.deadlines_at[extra as usize].set(point, at, budget)?;
    Ok(at - 1)
}
