//! The limits of a search.

use std::time::Duration;

/// What a search may spend. `None` is no limit, and zero allows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// In bytes.
    pub memory: Option<usize>,
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Nodes,
    Memory,
    Cancelled,
}

impl Limit {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
        }
    }
}

/// The value of a step that a limit may cut short.
pub type Limited<T> = Result<T, Limit>;
