//! The clock. Bare WebAssembly has none.

use std::time::{Duration, Instant};

const EXISTS: bool = cfg!(not(all(target_family = "wasm", target_os = "unknown")));

pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    pub fn start() -> Self {
        Self(EXISTS.then(Instant::now))
    }

    /// Zero where there is no clock.
    pub fn elapsed(&self) -> Duration {
        self.0.map_or(Duration::ZERO, |started| started.elapsed())
    }

    /// A limit that cannot be measured counts as reached, so that none is ever overrun.
    pub fn has_reached(&self, limit: Duration) -> bool {
        self.0.is_none_or(|started| started.elapsed() >= limit)
    }
}
