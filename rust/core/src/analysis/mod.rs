//! A player's questions, answered as typed values. [`crate::text`] puts those into words.

mod advice;
mod aftermath;
mod border;
mod cause;
mod difficulty;
mod distances;
mod explanation;
mod hint;
mod invariants;
mod notes;
mod places;
mod player;
mod purpose;
mod reason;
mod review;
mod route;
mod steps;
mod story;
pub(crate) mod stuck;
mod verdicts;

pub use advice::{Advice, Plan, Trap};
pub use aftermath::{Aftermath, Taken};
pub use cause::{Cause, Contender, Exits, Gap, Unsorted};
pub use difficulty::Grade;
pub use explanation::{Explanation, Loss};
pub(crate) use invariants::Invariants;
pub use notes::Note;
pub use places::Placed;
pub use purpose::{Gain, Purpose};
pub use reason::{Obstacle, Reason};
pub use review::{Mistake, Review};
pub use route::Route;
pub use steps::SolutionStep;
pub use story::{Knot, Story};
