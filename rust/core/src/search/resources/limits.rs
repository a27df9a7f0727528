//! The limits of a search.

use std::time::Duration;

use strum::{Display, EnumString, IntoStaticStr};

/// What a search may spend. `None` is no limit, and zero allows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// In bytes.
    pub memory: Option<usize>,
}

/// What stopped a search. Its text is its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Limit {
    Time,
    Nodes,
    Memory,
    Cancelled,
}

impl std::error::Error for Limit {}

/// The value of a step that a limit may cut short.
pub type Limited<T> = Result<T, Limit>;
