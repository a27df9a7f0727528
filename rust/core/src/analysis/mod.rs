//! A player's questions, answered with the solver's methods.

mod aftermath;
mod best_try;
mod difficulty;
mod hint;
mod outlook;
mod player;
pub(crate) mod quest;
mod review;
mod scout;
mod stuck;
mod verdicts;

pub use aftermath::Aftermath;
pub use difficulty::Grade;
pub use outlook::Outlook;
pub use review::Review;
pub use stuck::stuck_cards;
