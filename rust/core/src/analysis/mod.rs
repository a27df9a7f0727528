//! A player's questions, answered with the solver's methods.

mod aftermath;
mod best_try;
mod difficulty;
mod hint;
mod invariants;
mod lift_beam;
mod player;
pub(crate) mod reachability;
mod review;
mod stuck;
mod verdicts;

pub use aftermath::Aftermath;
pub use difficulty::Grade;
pub use invariants::Invariants;
pub use review::Review;
pub use stuck::stuck_cards;
