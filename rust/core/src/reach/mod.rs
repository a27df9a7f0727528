//! What play can reach in a game that is lost: the searches behind an explanation's details.

pub mod best_try;
mod lift_beam;
pub mod query;
pub mod reachability;
mod scout;
