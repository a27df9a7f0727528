//! The rules of Simple Simon patience, and a solver that proves its answers.

pub mod batch;
mod card;
mod deal;
mod moves;
mod pile;
mod position;
pub mod solver;

pub use card::Card;
pub use deal::{Deal, Numbering, OutOfRange};
pub use moves::{COLUMNS, IllegalMove, MalformedMove, Move, MoveList};
pub use position::{InvalidPosition, Position};
