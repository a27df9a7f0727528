//! `simple_simon._core`: conversions between Python and the core crate, and no game logic.

mod analysis;
mod batch;
mod interrupt;
mod moves;
mod position;
mod search;

use pyo3::prelude::*;

pyo3::import_exception!(simple_simon._errors, ParseError);
pyo3::import_exception!(simple_simon._errors, IllegalMoveError);

#[pymodule]
mod _core {
    #[pymodule_export]
    use crate::analysis::{analyze, difficulty, explain, hint, review};
    #[pymodule_export]
    use crate::batch::{Batch, solve_deals};
    #[pymodule_export]
    use crate::moves::Move;
    #[pymodule_export]
    use crate::position::{Deal, Position};
    #[pymodule_export]
    use crate::search::solve;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
