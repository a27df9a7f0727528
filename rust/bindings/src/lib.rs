//! `simple_simon._core`: conversions between Python and the core crate, and no game logic.
//!
//! `_core.pyi` gives the types, and says what each name is for.

#[cfg(target_os = "linux")]
mod allocator;
mod analysis;
mod batch;
mod column;
mod interrupt;
mod limits;
mod moves;
mod package;
mod position;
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
        Advice, Details, Finding, advise, analyze, certificate, details, difficulty, hint, is_lost,
        review, stuck, wins_in,
    };
    #[pymodule_export]
    use crate::batch::Batch;
    #[pymodule_export]
    use crate::limits::{Budget, Limits, check_count};
    #[pymodule_export]
    use crate::moves::{Move, as_move};
    #[pymodule_export]
    use crate::package::use_classes;
    #[pymodule_export]
    use crate::position::{Deal, Draw, Position};
    #[pymodule_export]
    use crate::record::Record;
    #[pymodule_export]
    use crate::result::Outcome;
    #[pymodule_export]
    use crate::search::{short_win, shortest_win, solve};
    #[pymodule_export]
    use crate::session::Session;
    #[pymodule_export]
    use crate::survey::{Boards, Runner, deal_ids};
    #[pymodule_export]
    use crate::text::{faces, reached};

    #[pymodule_export]
    const SHORTEST_NODES: u64 = simple_simon_core::SHORTEST_NODES;
    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
