//! `simple_simon._core`: conversions between Python and the core crate, and no game logic.
//!
//! `_core.pyi` gives the types, and says what each name is for.

#[cfg(target_os = "linux")]
mod allocator;
mod analysis;
mod batch;
mod cards;
mod column;
mod deals;
mod episodes;
mod files;
mod interrupt;
mod limits;
mod moves;
mod package;
mod record;
mod result;
mod search;
mod session;
mod survey;
mod text;

use pyo3::prelude::*;

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::analysis::{
        advise, analyze, annotate, certificate, difficulty, distances, explain, hint, is_lost,
        review, wins_in,
    };
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::cards::{card, runs};
    #[pymodule_export]
    use crate::deals::{Deals, deal_range, is_deal_id};
    #[pymodule_export]
    use crate::episodes::{Episodes, action_of};
    #[pymodule_export]
    use crate::files::{as_seen, decode, encoding_of, read, write_file};
    #[pymodule_export]
    use crate::limits::{Budget, Limits, check_count, check_threads};
    #[pymodule_export]
    use crate::moves::{Move, as_move};
    #[pymodule_export]
    use crate::package::use_package;
    #[pymodule_export]
    use crate::record::{Record, record_of};
    #[pymodule_export]
    use crate::result::Outcome;
    #[pymodule_export]
    use crate::search::{short_win, shortest_win, solve};
    #[pymodule_export]
    use crate::session::Session;
    #[pymodule_export]
    use crate::survey::{Runner, check_boards, deal_ids};
    #[pymodule_export]
    use crate::text::{count, faces, in_ascii, listed, printable, reached};

    #[pymodule_export]
    const DEFAULT_MAX_MEMORY: u64 = 1 << 30;
    #[pymodule_export]
    const MAX_THREADS: u64 = crate::limits::MAX_THREADS;
    #[pymodule_export]
    const MOST_BYTES: usize = simple_simon_core::formats::MOST_BYTES;
    #[pymodule_export]
    const SHORTEST_NODES: u64 = simple_simon_core::SHORTEST_NODES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// The module is private, so it has no list of exports for its stub to repeat.
    #[pymodule_init]
    fn init(module: &super::Bound<super::PyModule>) -> super::PyResult<()> {
        pyo3::types::PyAnyMethods::delattr(module.as_any(), "__all__")
    }
}
