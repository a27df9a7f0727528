//! The counting proof: a stage is *dead* when no order of possible lifts frees every pinned card.

use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::table::Table;
use crate::rules::card::cards;

/// The verdicts on one layout's stages so far.
#[derive(Default)]
pub struct Counting {
    alive: Table<u64, bool>,
    disabled: bool,
}

/// A stage with this many spare columns is all but never dead, so it is taken to be alive.
const ROOMY: i32 = 4;

impl Counting {
    /// Calls every stage alive, so that a search which uses it prunes nothing.
    pub fn disabled() -> Self {
        Self { disabled: true, ..Self::default() }
    }

    /// The memory that it has claimed.
    pub fn bytes(&self) -> usize {
        self.alive.bytes()
    }

    /// `false` proves every position of `stage` lost. `true` proves nothing.
    #[inline(always)]
    pub fn is_alive(&mut self, stage: &Stage, pins: &Pins, budget: &mut Budget) -> Limited<bool> {
        if self.disabled || stage.pinned == 0 || stage.spare() >= ROOMY {
            return Ok(true);
        }
        match self.alive.get(stage.pinned) {
            Some(alive) => Ok(alive),
            None => search(self, stage, pins, budget),
        }
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search(known: &mut Counting, stage: &Stage, pins: &Pins, budget: &mut Budget) -> Limited<bool> {
    budget.spend()?;
    let lifts = stage.possible_lifts();
    let cheap = lifts & stage.seat_to_spare();
    let mut alive = false;
    for card in cards(cheap).chain(cards(lifts & !cheap)) {
        alive = known.is_alive(&stage.after_lift(card, pins), pins, budget)?;
        if alive {
            break;
        }
    }
    known.alive.insert(stage.pinned, alive, budget)?;
    Ok(alive)
}
