//! The ways to prove a loss. `docs/solver.md` argues each.

pub mod counting;
pub mod one_by_one;
pub mod sets;
