//! The rules of Simple Simon patience, a solver that proves its answers, and advice in a player's
//! words.
//!
//! ```
//! use simple_simon_core::{Budget, Deal, Limits, Numbering, Solver, Verdict};
//!
//! let mut position = Deal::new(Numbering::PySol, 24)?.position();
//! let mut never_cancelled = || false;
//! let mut budget = Budget::new(Limits::default(), &mut never_cancelled);
//! let outcome = Solver::default().solve(&position, &mut budget);
//! assert_eq!(outcome.verdict, Verdict::Winnable);
//!
//! for mv in outcome.moves {
//!     position.play(mv)?;
//! }
//! assert!(position.is_won());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A player's questions are methods of [`Solver`] too. Their answers are typed values, and each
//! has a `text`. The example `advise` prints those.
//!
//! Every value that has `Display` is read back by `FromStr`. A call checks its arguments unless its
//! name ends in `_unchecked`.
//!
//! | Feature | Adds | Default |
//! |---|---|---|
//! | `threads` | `batch`, which solves many games on a pool of threads, or steps them for an agent | Yes |
//! | `cpu-dispatch` | Versions of the proofs' hot loops for `popcnt`, BMI and AVX2, chosen at run time. They give the same results, sooner | Yes |
//! | `formats` | `formats`, which reads and writes boards and saves | No |
//! | `encodings` | The same from bytes in any usual encoding, at the cost of their tables | No |
//! | `fitting` | `fitting`, the solver's weights and switches, which change between releases | No |
//!
//! With no features, the crate runs in WebAssembly and imports nothing. `wasm32-unknown-unknown`
//! then has no clock, so any time limit counts as reached: limit the nodes, or cancel. Compile it
//! with `-Ctarget-feature=+simd128`, as the first searches are slow without vector instructions.

// Each module uses only those before it: `rules`, `search`, `reach`, `analysis`, `text`,
// `formats`, `play`, `batch`.
mod analysis;
#[cfg(feature = "threads")]
pub mod batch;
#[cfg(feature = "formats")]
pub mod formats;
pub mod play;
mod reach;
mod rules;
mod search;
#[cfg(test)]
mod tests;
pub mod text;

pub use analysis::{
    Advice, Aftermath, Cause, Contender, Exits, Explanation, Gain, Gap, Grade, Knot, Loss, Mistake,
    Note, Obstacle, Placed, Plan, Purpose, Reason, Review, Route, SolutionStep, Story, Taken, Trap,
    Unsorted,
};
pub use rules::{
    Action, COLUMNS, Card, CardSet, Deal, Draw, IllegalMove, InvalidPosition, KING, Move, MoveList,
    Numbering, OutOfRange, ParseCardError, ParseDealError, ParseMoveError, Position, PositionKey,
    Record, Refusal, Suit, Target, Turn, runs,
};
#[cfg(feature = "fitting")]
pub use search::fitting;
pub use search::proofs::certificate::certificate;
pub use search::resources::budget::{Budget, Limit, Limited, Limits};
pub use search::{Outcome, Progress, SHORTEST_NODES, Solver, Verdict};
