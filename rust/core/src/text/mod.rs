//! Moves and advice in a player's words.
//!
//! The values of the analysis each have a method `text`, which is defined here. Nothing in this
//! module searches or reasons: it only chooses words.

mod advice;
mod dead_end;
mod english;
mod game;
mod lessons;
mod loss;
mod moves;
mod notes;
mod reason;
mod review;
mod story;
mod table;
mod writer;

pub use dead_end::dead_end;
pub use english::{count, face, listed};
pub use game::{reached, title, verdict};
pub use lessons::{price, summary};
pub use moves::faces;
pub use notes::against_par;
pub use table::{in_ascii, table};
pub use writer::{Role, Text};
