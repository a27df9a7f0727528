//! What is wrong with a file.

use std::fmt::Display;

/// An error lists at most so many faults.
pub(super) const MOST_FAULTS: usize = 20;

/// Why a text or a file holds no game: a sentence for each fault, which names its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct Faults(pub Vec<String>);

impl Faults {
    /// The last of `faults` sum up, so if there are too many, the middle gives way.
    pub(super) fn of(mut faults: Vec<String>) -> Self {
        if faults.len() > MOST_FAULTS {
            faults.splice(MOST_FAULTS - 5..faults.len() - 4, ["and more of the same".into()]);
        }
        Self(faults)
    }

    /// These faults, with their `place` in front.
    pub fn at(mut self, place: impl Display) -> Self {
        self.0[0] = format!("{place}: {}", self.0[0]);
        self
    }
}

pub(super) fn fault(message: impl Display) -> Faults {
    Faults(vec![message.to_string()])
}

pub(super) fn fail<T>(message: impl Display) -> Result<T, Faults> {
    Err(fault(message))
}
