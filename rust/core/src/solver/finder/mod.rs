//! Finding a win: a best-first search that may miss one, and so never proves a loss.
//!
//! It takes liberties that a proof may not: it sends finished suits up at once, forces obvious
//! moves, leaves some moves out, and trusts hashes.

mod costs;
mod fitted;
mod run;

pub use costs::{Costs, StageFacts};
pub use fitted::{BEAM, DIVE, RESTART};

use crate::model::board::{Board, Step};
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::resources::memory::Claim;
use crate::solver::proofs::counting::Counting;
use crate::solver::trail::Trail;
use run::{Run, Tables};

/// The most positions that one attempt can visit.
pub const MAX_POSITIONS: usize = 30_000;

/// One try at finding a win.
pub struct Attempt<'a> {
    pub start: Board,
    pub pins: &'a Pins,
    /// How many positions it may visit.
    pub positions: usize,
    /// Keeps it out of dead stages, at a price.
    pub counting: Option<&'a mut Counting>,
}

/// Keeps the search's tables between attempts, to spare the allocation.
#[derive(Default)]
pub struct Finder {
    tables: Tables,
    /// The work of all attempts so far, by which the weights are fitted.
    pub work: usize,
}

impl Finder {
    /// A winning line, if an attempt steered by `costs` meets one.
    pub fn find(
        &mut self,
        attempt: Attempt,
        costs: &Costs,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Step>>> {
        let _claim = Claim::new(Tables::bytes(attempt.positions), &mut budget.memory)?;
        self.tables.reset(attempt.positions)?;
        let trail = &mut Trail::with_room(attempt.positions, budget)?;
        let line = if *costs == DIVE {
            dive(&mut self.tables, trail, attempt, budget)
        } else {
            search(&mut self.tables, trail, attempt, costs, budget)
        };
        self.work += self.tables.work() + trail.len();
        line
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search(
    tables: &mut Tables,
    trail: &mut Trail,
    attempt: Attempt,
    costs: &Costs,
    budget: &mut Budget,
) -> Limited<Option<Vec<Step>>> {
    Run { tables, trail, attempt, costs }.search(budget)
}

/// [`search`] compiled for [`DIVE`], so that the features which it ignores cost nothing.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn dive(
    tables: &mut Tables,
    trail: &mut Trail,
    attempt: Attempt,
    budget: &mut Budget,
) -> Limited<Option<Vec<Step>>> {
    Run { tables, trail, attempt, costs: &DIVE }.search(budget)
}
