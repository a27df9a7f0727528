//! A game's record, which `simple_simon.Game` wraps and threads may share.

use std::sync::{Mutex, PoisonError};

use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use simple_simon_core::{self as core, Turn};

use crate::moves::{self, Move, refused};
use crate::package::parse_error;
use crate::position::{Deal, Position};

/// Each method takes the lock once, and so is atomic with or without the GIL.
#[pyclass(frozen, module = "simple_simon._core")]
pub struct Record(Mutex<core::Record>);

impl Record {
    /// Runs `work` under the lock.
    ///
    /// `work` must not call into Python, not even to make an object. The lock's holder then never
    /// waits for the interpreter, so there is no deadlock, and no `fork` finds the lock taken.
    /// `Send` keeps the interpreter's token out.
    #[inline]
    fn with<T>(&self, work: impl FnOnce(&mut core::Record) -> T + Send) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The record as it is now, for work that goes on while other threads play.
    pub fn snapshot(&self) -> core::Record {
        self.with(|record| record.clone())
    }
}

impl From<core::Record> for Record {
    fn from(record: core::Record) -> Self {
        Self(record.into())
    }
}

fn turn(continues_turn: bool) -> Turn {
    if continues_turn { Turn::Last } else { Turn::New }
}

fn to_tuples<'py>(
    py: Python<'py>,
    turns: &[Vec<simple_simon_core::Move>],
) -> PyResult<Bound<'py, PyTuple>> {
    let turns = turns.iter().map(|turn| moves::to_tuple(py, turn));
    PyTuple::new(py, turns.collect::<PyResult<Vec<_>>>()?)
}

#[pymethods]
impl Record {
    #[new]
    #[pyo3(signature = (start, deal_id=None))]
    fn new(start: &Position, deal_id: Option<String>) -> Self {
        Self(core::Record::new(start.0.clone(), deal_id).into())
    }

    #[staticmethod]
    fn of_deal(deal: &Deal) -> Self {
        Self(core::Record::of_deal(deal.0).into())
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        core::Record::from_json(text).map(|record| Self(record.into())).map_err(parse_error)
    }

    fn to_json(&self) -> String {
        self.with(|record| record.to_json())
    }

    fn copy(&self) -> Self {
        Self(self.snapshot().into())
    }

    #[getter]
    fn deal_id(&self) -> Option<String> {
        self.with(|record| record.deal_id.clone())
    }

    #[setter]
    fn set_deal_id(&self, deal_id: Option<String>) {
        self.with(|record| record.deal_id = deal_id);
    }

    #[getter]
    fn start(&self) -> Position {
        Position(self.with(|record| record.start().clone()))
    }

    #[getter]
    #[inline]
    pub fn position(&self) -> Position {
        self.with(|record| Position(record.position().clone()))
    }

    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        moves::to_tuple(py, &self.with(|record| record.moves().to_vec()))
    }

    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_tuples(py, &self.with(|record| Vec::from_iter(record.turns().map(<[_]>::to_vec))))
    }

    fn title(&self) -> String {
        self.with(|record| core::text::title(record))
    }

    fn verdict_text(&self, is_lost: bool) -> String {
        self.with(|record| core::text::verdict(record, is_lost))
    }

    fn is_won(&self) -> bool {
        self.with(|record| record.position().is_won())
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        moves::to_tuple(py, &self.with(|record| record.position().legal_moves()))
    }

    fn is_legal(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        let mv = moves::from_python(r#move)?;
        Ok(self.with(|record| record.position().check(mv).is_ok()))
    }

    fn allows(&self, pile: &Move) -> bool {
        self.with(|record| record.position().expand_pile(pile.0).is_ok())
    }

    #[pyo3(signature = (r#move, *, continues_turn=false))]
    fn play(&self, py: Python, r#move: &Bound<PyAny>, continues_turn: bool) -> PyResult<()> {
        let mv = moves::from_python(r#move)?;
        let played = self.with(|record| record.play_turn(&[mv], turn(continues_turn)));
        played.map_err(|refusal| refused(py, refusal))
    }

    #[pyo3(signature = (moves, *, continues_turn=false))]
    fn play_turn(&self, py: Python, moves: &Bound<PyAny>, continues_turn: bool) -> PyResult<()> {
        let moves = moves::all_from_python(moves)?;
        let played = self.with(|record| record.play_turn(&moves, turn(continues_turn)));
        played.map_err(|refusal| refused(py, refusal))
    }

    #[pyo3(signature = (pile, *, continues_turn=false))]
    fn play_pile(&self, py: Python, pile: &Move, continues_turn: bool) -> PyResult<()> {
        let played = self.with(|record| record.play_pile(pile.0, turn(continues_turn)));
        played.map_err(|refusal| refused(py, refusal))
    }

    fn undo(&self) -> PyResult<Move> {
        let undone = self.with(core::Record::undo).map(Move);
        undone.ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    fn undo_to<'py>(&self, py: Python<'py>, length: usize) -> PyResult<Bound<'py, PyTuple>> {
        to_tuples(py, &self.with(|record| record.undo_to(length)))
    }
}
