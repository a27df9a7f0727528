//! The counting proof, a relaxation that forgets where the loose cards lie.
//!
//! A stage is *dead* when no order of possible lifts frees every pinned card.

use crate::rules::CardSet;
use crate::search::model::census::Census;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::table::Table;
use crate::search::tuning::counting::*;

/// The verdicts on the stages of one start so far.
pub struct Counting {
    alive: Table<CardSet, bool>,
    /// A stage with so many spare columns is taken to be alive.
    enough: i32,
}

impl Default for Counting {
    fn default() -> Self {
        Self::up_to(SPARE_TO_BE_ALIVE)
    }
}

impl Counting {
    /// Calls every stage alive, so that a search which uses it prunes nothing.
    pub fn disabled() -> Self {
        Self::up_to(i32::MIN)
    }

    /// With fewer spare columns for `enough`, it is quicker and proves less.
    pub fn up_to(enough: i32) -> Self {
        Self { alive: Table::default(), enough }
    }

    /// `false` proves every position with this `census` lost. `true` proves nothing.
    #[inline(always)]
    pub fn is_alive(&mut self, census: &Census, pins: &Pins, budget: &mut Budget) -> Limited<bool> {
        if census.pinned.is_empty() || census.spare() >= self.enough {
            return Ok(true);
        }
        match self.alive.get(census.pinned) {
            Some(alive) => Ok(alive),
            None => search(self, census, pins, budget),
        }
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search(
    known: &mut Counting,
    census: &Census,
    pins: &Pins,
    budget: &mut Budget,
) -> Limited<bool> {
    budget.spend()?;
    let lifts = census.possible_lifts();
    let cheap = lifts & census.seat_to_spare();
    let mut alive = false;
    for card in cheap.iter().chain((lifts - cheap).iter()) {
        alive = known.is_alive(&census.after_lift(card, pins), pins, budget)?;
        if alive {
            break;
        }
    }
    known.alive.insert(census.pinned, alive, budget)?;
    Ok(alive)
}
