//! The ways to prove a loss, from the quickest to the most exact.
//! `docs/internals/solver.md` argues each.

pub mod boxes;
pub mod certificate;
pub mod counting;
pub mod facts;
pub mod sets;
