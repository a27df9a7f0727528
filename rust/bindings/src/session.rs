//! A game in play, for the terminal game.

use pyo3::prelude::*;
use simple_simon_core::play::{self, Mover, Step};

use crate::moves::Move;
use crate::package::{illegal_move_error, parse_error};
use crate::record::Record;

#[pyclass(subclass, module = "simple_simon._core")]
pub struct Session(play::Session);

fn name(step: &Step) -> &'static str {
    if *step == Step::Restart { "restart" } else { "turn" }
}

#[pymethods]
impl Session {
    #[new]
    fn new(stored: &str) -> PyResult<Self> {
        play::Session::from_json(stored).map(Self).map_err(parse_error)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    #[getter]
    fn record(&self) -> Record {
        self.0.record().clone().into()
    }

    #[getter]
    fn seconds(&self) -> u32 {
        self.0.progress.seconds
    }

    #[setter]
    fn set_seconds(&mut self, seconds: u64) {
        self.0.progress.seconds = seconds.try_into().unwrap_or(u32::MAX);
    }

    #[getter]
    fn hints(&self) -> u32 {
        self.0.progress.hints
    }

    #[getter]
    fn is_from_start(&self) -> bool {
        self.0.progress.from_start
    }

    #[getter]
    fn solver_won(&self) -> bool {
        self.0.progress.solver_won
    }

    #[getter]
    fn opened_won(&self) -> bool {
        self.0.progress.opened_won
    }

    #[getter]
    fn has_solvers_moves(&self) -> bool {
        self.0.has_solvers_moves()
    }

    #[getter]
    fn is_players_own(&self) -> bool {
        self.0.is_players_own()
    }

    #[getter]
    fn is_unaided(&self) -> bool {
        self.0.is_unaided()
    }

    #[getter]
    fn has_steps(&self) -> bool {
        self.0.can_undo() || self.0.can_redo()
    }

    #[pyo3(signature = (pile, *, by_solver=false))]
    fn play(&mut self, pile: &Move, by_solver: bool) -> PyResult<()> {
        let mover = if by_solver { Mover::Solver } else { Mover::Player };
        self.0.play(pile.0, mover).map_err(illegal_move_error)
    }

    fn restart(&mut self) {
        self.0.restart();
    }

    fn undo(&mut self) -> Option<&'static str> {
        self.0.undo().map(name)
    }

    fn undo_to(&mut self, length: usize) -> usize {
        self.0.undo_to(length)
    }

    fn redo(&mut self) -> Option<&'static str> {
        self.0.redo().map(name)
    }

    fn count_hint(&mut self) {
        self.0.count_hint();
    }

    fn count_verdict(&mut self) -> bool {
        self.0.count_verdict()
    }
}
