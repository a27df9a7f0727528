//! `simple_simon.Move`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyIterator, PyTuple, PyType};
use simple_simon_core as core;

use crate::{IllegalMoveError, ParseError};

type Parts = (u8, Option<u8>, u8);

/// The last `count` cards of column `src` go to column `dst`, or with `None` to the foundation.
///
/// Columns count from 0. `str` gives a text for people, counting from 1: `8-3`, `8-3x2`, `8-F`.
#[pyclass(frozen, eq, hash, module = "simple_simon")]
#[derive(PartialEq, Eq, Hash)]
pub struct Move(pub core::Move);

#[pymethods]
impl Move {
    #[new]
    fn new(src: &Bound<PyAny>, dst: Option<&Bound<PyAny>>, count: &Bound<PyAny>) -> PyResult<Self> {
        let last = core::COLUMNS as u8 - 1;
        Ok(Self(core::Move {
            src: within("src", src, 0, last)?,
            dst: dst.map(|dst| within("dst", dst, 0, last)).transpose()?,
            count: within("count", count, 1, 52)?,
        }))
    }

    /// The move that `str` gave as `text`.
    #[staticmethod]
    fn parse(text: &Bound<pyo3::types::PyString>) -> PyResult<Self> {
        let parsed = text.to_string_lossy().parse::<core::Move>();
        parsed.map(Self).map_err(|error| ParseError::new_err(error.to_string()))
    }

    #[getter]
    fn src(&self) -> u8 {
        self.0.src
    }

    #[getter]
    fn dst(&self) -> Option<u8> {
        self.0.dst
    }

    #[getter]
    fn count(&self) -> u8 {
        self.0.count
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str, &'static str) {
        ("src", "dst", "count")
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.parts().into_pyobject(py)?.try_iter()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Parts) {
        (py.get_type::<Self>(), self.parts())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let dst = self.0.dst.map_or("None".to_owned(), |dst| dst.to_string());
        format!("Move(src={}, dst={dst}, count={})", self.0.src, self.0.count)
    }
}

impl Move {
    fn parts(&self) -> Parts {
        (self.0.src, self.0.dst, self.0.count)
    }
}

fn within(name: &str, value: &Bound<PyAny>, least: u8, most: u8) -> PyResult<u8> {
    match value.extract::<u8>() {
        _ if value.is_instance_of::<PyBool>() => {}
        Ok(number) if (least..=most).contains(&number) => return Ok(number),
        Err(error) if error.is_instance_of::<PyTypeError>(value.py()) => {}
        _ => {
            return Err(IllegalMoveError::new_err(format!(
                "{name} must be from {least} to {most}, not {value}"
            )));
        }
    }
    Err(PyTypeError::new_err(format!("{name} must be an int, not {}", value.get_type().name()?)))
}

/// The core's move, or an error that says how to make a `Move`.
pub fn from_python(value: &Bound<PyAny>) -> PyResult<core::Move> {
    match value.cast::<Move>() {
        Ok(found) => Ok(found.get().0),
        Err(_) => Err(PyTypeError::new_err(format!(
            "expected a Move, such as Move(7, 2, 1) or Move.parse('8-3'), not {}",
            value.get_type().name()?
        ))),
    }
}

/// A tuple of legal moves. Each move is made once and shared, so a line costs one allocation.
pub fn to_tuple<'py>(py: Python<'py>, moves: &[core::Move]) -> PyResult<Bound<'py, PyTuple>> {
    const FOUNDATION: u8 = core::COLUMNS as u8;
    static SHARED: [PyOnceLock<Py<Move>>; 1 << 12] = [const { PyOnceLock::new() }; 1 << 12];
    let shared = |&mv: &core::Move| {
        let index = [mv.src, mv.dst.unwrap_or(FOUNDATION), mv.count];
        let index = index.iter().fold(0, |index, &part| 16 * index + usize::from(part));
        SHARED[index].get_or_try_init(py, || Py::new(py, Move(mv)))
    };
    let mut objects = Vec::with_capacity(moves.len());
    for mv in moves {
        objects.push(shared(mv)?);
    }
    PyTuple::new(py, objects)
}
