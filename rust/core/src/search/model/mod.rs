//! What searches work on: a position as bitboards, with no columns.

pub mod board;
pub mod census;
pub mod line;
pub mod path;
mod perft;
pub mod pins;
pub mod stage;
pub mod trail;
pub mod trim;
