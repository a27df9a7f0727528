//! A player's questions, answered with the solver's methods.

mod best_try;
mod difficulty;
mod explain;
mod hint;
mod outlook;
mod player;
mod quest;
mod review;
mod scout;
mod verdicts;

pub use difficulty::Grade;
pub use explain::Explanation;
pub use outlook::Outlook;
pub use review::Review;
