//! The limits of a search, and the containers that live within them.

pub mod budget;
mod clock;
pub mod filter;
mod limits;
pub mod list;
pub mod memory;
pub mod multimap;
pub mod queue;
mod spares;
pub mod table;
