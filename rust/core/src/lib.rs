//! The rules of Simple Simon patience, and a solver that proves its answers.
//!
//! ```
//! use simple_simon_core::{Budget, Deal, Limits, Numbering, Solver, Verdict};
//!
//! let mut position = Deal::new(Numbering::PySol, 24)?.position();
//! let mut never_cancelled = || false;
//! let mut budget = Budget::new(Limits::default(), &mut never_cancelled);
//! let outcome = Solver::default().solve(&position, &mut budget);
//! assert_eq!(outcome.verdict, Verdict::Winnable);
//!
//! for mv in outcome.moves {
//!     position.play(mv)?;
//! }
//! assert!(position.is_won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each module uses only those above it in this table.
//!
//! | Module | Holds |
//! |---|---|
//! | `rules` | Cards, deals, moves and positions, as a player knows them |
//! | `resources` | The limits of a search, and the containers that live within them |
//! | `model` | The compact form of a position that searches work on |
//! | `solver` | The methods that find wins and prove losses, and their schedule |
//! | `analysis` | A player's questions: hints, reviews, explanations and grades |

mod analysis;
mod model;
mod resources;
mod rules;
mod solver;
#[cfg(test)]
mod tests;

pub use analysis::*;
pub use resources::budget::{Budget, Limit, Limited, Limits};
pub use rules::*;
pub use solver::proofs::certificate::certificate;
pub use solver::proofs::sights::Sights;
pub use solver::{
    Costs, Outcome, Progress, SHORTEST_NODES, Solver, Tuning, Verdict, batch, fitting,
};
