//! The limits of a search, and the containers that live within them. Nothing here knows the game.

pub mod budget;
pub mod bulk;
pub mod queue;
pub mod table;
