//! A player's questions, answered with the solver's methods.

mod difficulty;
mod explain;
mod hint;
mod player;
mod review;
mod verdicts;

pub use difficulty::Grade;
pub use explain::Explanation;
pub use review::Review;
