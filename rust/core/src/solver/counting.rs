//! The counting proof: a stage is *dead* when no order of possible lifts frees every pinned card.

use super::budget::{Budget, Limited};
use super::layout::Layout;
use super::stage::Stage;
use super::table::Table;
use crate::card::cards;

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
    pub fn is_alive(
        &mut self,
        stage: &Stage,
        layout: &Layout,
        budget: &mut Budget,
    ) -> Limited<bool> {
        if self.disabled || stage.pinned == 0 || stage.spare() >= ROOMY {
            return Ok(true);
        }
        match self.alive.get(stage.pinned) {
            Some(alive) => Ok(alive),
            None => search(self, stage, layout, budget),
        }
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search(
    known: &mut Counting,
    stage: &Stage,
    layout: &Layout,
    budget: &mut Budget,
) -> Limited<bool> {
    budget.spend()?;
    let lifts = stage.possible_lifts();
    let cheap = lifts & stage.seat_to_spare();
    let mut alive = false;
    for card in cards(cheap).chain(cards(lifts & !cheap)) {
        alive = known.is_alive(&stage.after_lift(card, layout), layout, budget)?;
        if alive {
            break;
        }
    }
    known.alive.insert(stage.pinned, alive, budget)?;
    Ok(alive)
}
