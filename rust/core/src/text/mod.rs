//! Moves and advice in a player's words.

mod english;

pub use english::count;
