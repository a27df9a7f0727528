//! `simple_simon.Move`.

use pyo3::exceptions::PyTypeError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pyclass::CompareOp;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyDict, PyIterator, PyList, PyString, PyTuple, PyType};
use simple_simon_core as core;

use crate::package::{illegal_move_error, parse_error};

type Parts = (u8, Option<u8>, u8);

/// The last `count` cards of column `src` go to column `dst`, or with `None` to the foundation.
///
/// Columns count from 0. A move equals its tuple ``(src, dst, count)``, and hashes, unpacks and is
/// indexed like it. Moves sort with the foundation after the columns. `str` gives a text for
/// people, which counts from 1: ``8-3``, ``8-3x2`` or ``8-F``.
///
/// >>> src, dst, count = move = ss.Move(7, 2, 2)
/// >>> f"{move:>6} takes {count} cards"
/// ' 8-3x2 takes 2 cards'
#[pyclass(frozen, sequence, module = "simple_simon")]
#[derive(Clone, Copy)]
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

    /// The move that `text` names, in the form that `str` gives. Raises `ParseError` if none.
    ///
    /// >>> ss.Move.parse("8-F")
    /// Move(src=7, dst=None, count=13)
    #[staticmethod]
    fn parse(text: &Bound<PyString>) -> PyResult<Self> {
        let parsed = text.to_string_lossy().parse::<core::Move>();
        parsed.map(Self).map_err(parse_error)
    }

    /// The column that the cards leave, from 0 to 9.
    #[getter]
    fn src(&self) -> u8 {
        self.0.src
    }

    /// The column that they go to, from 0 to 9, or `None` for the foundation.
    #[getter]
    fn dst(&self) -> Option<u8> {
        self.0.dst
    }

    /// How many cards move. A move to the foundation takes 13.
    #[getter]
    fn count(&self) -> u8 {
        self.0.count
    }

    /// The move as plain data, which `json.dumps` takes.
    ///
    /// >>> ss.Move.parse("8-F").to_dict()
    /// {'src': 7, 'dst': None, 'count': 13}
    #[expect(clippy::wrong_self_convention, reason = "Python lends the object")]
    pub fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let fields = PyDict::new(py);
        fields.set_item(intern!(py, "src"), self.0.src)?;
        fields.set_item(intern!(py, "dst"), self.0.dst)?;
        fields.set_item(intern!(py, "count"), self.0.count)?;
        Ok(fields)
    }

    #[classattr]
    fn __match_args__() -> (&'static str, &'static str, &'static str) {
        ("src", "dst", "count")
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.parts().into_pyobject(py)?.try_iter()
    }

    fn __len__(&self) -> usize {
        3
    }

    fn __getitem__<'py>(&self, index: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        self.parts().into_pyobject(index.py())?.as_any().get_item(index)
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        self.parts().into_pyobject(py)?.hash()
    }

    fn __richcmp__<'py>(
        &self,
        other: &Bound<'py, PyAny>,
        op: CompareOp,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = other.py();
        let key = |(src, dst, count): Parts| (src, dst.unwrap_or(u8::MAX), count);
        let parts = match other.cast::<Self>() {
            Ok(other) => other.get().parts(),
            Err(_) if !other.is_instance_of::<PyTuple>() => {
                return Ok(py.NotImplemented().into_bound(py));
            }
            Err(_) => match other.extract::<Parts>() {
                Ok(parts) if !matches!(op, CompareOp::Eq | CompareOp::Ne) => parts,
                _ => return self.parts().into_pyobject(py)?.rich_compare(other, op),
            },
        };
        Ok(PyBool::new(py, op.matches(key(self.parts()).cmp(&key(parts)))).to_owned().into_any())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, Parts) {
        (py.get_type::<Self>(), self.parts())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    #[pyo3(signature = (spec, /))]
    fn __format__<'py>(&self, spec: &Bound<'py, PyString>) -> PyResult<Bound<'py, PyAny>> {
        PyString::new(spec.py(), &self.__str__()).call_method1("__format__", (spec,))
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
            return Err(illegal_move_error(format!(
                "{name} must be from {least} to {most}, not {value}"
            )));
        }
    }
    Err(PyTypeError::new_err(format!("{name} must be an int, not {}", value.get_type().name()?)))
}

/// The move that a `Move`, a text, three numbers or the dict of `to_dict` stand for.
pub fn from_python(value: &Bound<PyAny>) -> PyResult<core::Move> {
    if let Ok(found) = value.cast::<Move>() {
        return Ok(found.get().0);
    }
    if let Ok(text) = value.cast::<PyString>() {
        return Ok(Move::parse(text)?.0);
    }
    let mut given = value.get_type().name()?.to_string();
    let is_array = || value.getattr("ndim").is_ok_and(|ndim| ndim.eq(1).unwrap_or(false));
    if value.is_instance_of::<PyTuple>() || value.is_instance_of::<PyList>() || is_array() {
        match &value.try_iter()?.collect::<PyResult<Vec<_>>>()?[..] {
            [src, dst, count] => {
                return Ok(Move::new(src, (!dst.is_none()).then_some(dst), count)?.0);
            }
            parts => given = format!("a {given} of {}", parts.len()),
        }
    }
    if let Ok(fields) = value.cast::<PyDict>() {
        let [src, dst, count] = ["src", "dst", "count"].map(|name| fields.get_item(name));
        if let (Some(src), Some(dst), Some(count)) = (src?, dst?, count?) {
            return Ok(Move::new(&src, (!dst.is_none()).then_some(&dst), &count)?.0);
        }
        given = format!("a {given} that lacks src, dst or count");
    }
    Err(PyTypeError::new_err(format!(
        "expected a move, such as Move(7, 2, 1), (7, 2, 1), Move.parse('8-3') or '8-3', not {given}"
    )))
}

pub fn all_from_python(values: &Bound<PyAny>) -> PyResult<Vec<core::Move>> {
    values.try_iter()?.map(|value| from_python(&value?)).collect()
}

#[pyfunction]
pub fn as_move(value: &Bound<PyAny>) -> PyResult<Move> {
    from_python(value).map(Move)
}

/// A tuple of legal moves. Their objects are made once and shared, so a line costs one allocation.
pub fn to_tuple<'py>(py: Python<'py>, moves: &[core::Move]) -> PyResult<Bound<'py, PyTuple>> {
    const COLUMNS: u8 = core::COLUMNS as u8;
    const LONGEST_RUN: u8 = 13;
    static SHARED: PyOnceLock<Vec<Py<Move>>> = PyOnceLock::new();

    // Sorted by count first, since nearly all moves are short, and these then lie close together.
    let shared = SHARED.get_or_try_init(py, || {
        let mut all = Vec::new();
        for count in 1..=LONGEST_RUN {
            for src in 0..COLUMNS {
                for dst in (0..COLUMNS).map(Some).chain([None]) {
                    all.push(Py::new(py, Move(core::Move { src, dst, count }))?);
                }
            }
        }
        PyResult::Ok(all)
    })?;
    let object = |mv: &core::Move| {
        let row = usize::from(mv.count - 1) * core::COLUMNS + usize::from(mv.src);
        shared[row * (core::COLUMNS + 1) + usize::from(mv.dst.unwrap_or(COLUMNS))].bind(py)
    };
    PyTuple::new(py, moves.iter().map(object))
}
