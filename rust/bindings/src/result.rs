//! `simple_simon.Result`.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple, PyType};
use simple_simon_core::text::count;
use simple_simon_core::{self as core, Limit, Verdict};

use crate::moves::{self, Move};
use crate::package::{decided, limit_member, verdict_member};

/// What a pickle holds: the verdict, moves, nodes, seconds, limit and lower bound.
type Stored<'py> = (String, Bound<'py, PyTuple>, u64, f64, Option<String>, usize);

/// The answer of `solve`. It is immutable, and equal to another if all but their `seconds` are.
///
/// `bool(result)` raises `TypeError`, so that an unknown verdict is never taken for a loss.
///
/// >>> result = ss.solve(ss.Game.deal(6))
/// >>> result.verdict, result.moves, result.limit
/// (<Verdict.UNWINNABLE: 'unwinnable'>, (), None)
#[pyclass(frozen, eq, hash, name = "Result", module = "simple_simon")]
pub struct Outcome {
    found: core::Outcome,
    /// As Python counts them, so that a pickle gives back the same float.
    seconds: f64,
    /// Made when it is first asked for: many callers want only the verdict.
    moves: OnceLock<Py<PyTuple>>,
}

impl From<core::Outcome> for Outcome {
    fn from(found: core::Outcome) -> Self {
        Self { seconds: found.elapsed.as_secs_f64(), found, moves: OnceLock::new() }
    }
}

impl Outcome {
    fn identity(&self) -> impl Eq + Hash {
        let core::Outcome { verdict, moves, nodes, limit, lower_bound, .. } = &self.found;
        (verdict, moves, nodes, limit, lower_bound)
    }
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Hash for Outcome {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

#[pymethods]
impl Outcome {
    #[new]
    #[pyo3(signature = (_stored, /))]
    fn new(_stored: Stored) -> PyResult<Self> {
        let (verdict, line, nodes, seconds, limit, lower_bound) = _stored;
        let unknown = |name: &str| PyValueError::new_err(format!("a Result cannot hold {name:?}"));
        let verdict = verdict.parse().map_err(|_| unknown(&verdict))?;
        let limit = limit.map(|name| name.parse().map_err(|_| unknown(&name))).transpose()?;
        let moves = moves::all_from_python(&line)?;
        let found =
            core::Outcome { verdict, moves, nodes, limit, lower_bound, elapsed: Duration::ZERO };
        Ok(Self { found, seconds, moves: line.unbind().into() })
    }

    /// Winnable, unwinnable, or unknown.
    #[getter]
    fn verdict(&self, py: Python) -> PyResult<&Py<PyAny>> {
        verdict_member(py, self.found.verdict)
    }

    /// Whether the game can be won. For an unknown verdict it raises `UndecidedError`.
    #[getter]
    fn winnable(&self, py: Python) -> PyResult<bool> {
        let limit = self.found.limit.filter(|_| self.found.verdict == Verdict::Unknown);
        decided(py, limit.map_or(Ok(self.found.verdict == Verdict::Winnable), Err))
    }

    /// The win, foundation moves included; empty for any other verdict.
    #[getter]
    fn moves(&self, py: Python) -> PyResult<&Py<PyTuple>> {
        if let Some(made) = self.moves.get() {
            return Ok(made);
        }
        let made = moves::to_tuple(py, &self.found.moves)?.unbind();
        Ok(self.moves.get_or_init(|| made))
    }

    /// The effort of the search, in steps that do not depend on the machine.
    #[getter]
    fn nodes(&self) -> u64 {
        self.found.nodes
    }

    /// The time that the search took.
    #[getter]
    fn seconds(&self) -> f64 {
        self.seconds
    }

    /// What stopped the search early, if anything did.
    #[getter]
    fn limit<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyAny>>> {
        limit_member(py, self.found.limit)
    }

    /// No win has fewer moves than this.
    #[getter]
    fn lower_bound(&self) -> usize {
        self.found.lower_bound
    }

    /// Whether `moves` is proved to be a shortest win.
    #[getter]
    fn optimal(&self) -> bool {
        self.found.verdict == Verdict::Winnable && self.found.moves.len() == self.found.lower_bound
    }

    /// The result's fields as plain data, which `json.dumps` takes.
    ///
    /// >>> ss.solve(ss.Game.deal(6)).to_dict()
    /// {'verdict': 'unwinnable', 'moves': [], 'nodes': ..., 'optimal': False}
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let moves = self.found.moves.iter().map(|&mv| Move(mv).to_dict(py));
        let fields = PyDict::new(py);
        fields.set_item("verdict", <&str>::from(self.found.verdict))?;
        fields.set_item("moves", moves.collect::<PyResult<Vec<_>>>()?)?;
        fields.set_item("nodes", self.found.nodes)?;
        fields.set_item("seconds", self.seconds)?;
        fields.set_item("limit", self.found.limit.map(<&str>::from))?;
        fields.set_item("lower_bound", self.found.lower_bound)?;
        fields.set_item("optimal", self.optimal())?;
        Ok(fields)
    }

    fn __bool__(&self) -> PyResult<bool> {
        Err(PyTypeError::new_err(
            "a Result is neither true nor false, as its verdict may be unknown; test .winnable",
        ))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyType>, (Stored<'py>,))> {
        let core::Outcome { verdict, nodes, limit, lower_bound, .. } = self.found;
        let (verdict, limit) = (verdict.to_string(), limit.map(|limit| limit.to_string()));
        let moves = self.moves(py)?.bind(py).clone();
        Ok((py.get_type::<Self>(), ((verdict, moves, nodes, self.seconds, limit, lower_bound),)))
    }

    fn __repr__(&self) -> String {
        let core::Outcome { verdict, ref moves, nodes, limit, .. } = self.found;
        let mut facts = verdict.to_string();
        if verdict == Verdict::Winnable {
            facts += &format!(" in {}", count(moves.len() as u64, "move"));
        }
        if self.optimal() {
            facts += ", optimal";
        }
        if let Some(limit) = limit {
            facts += &format!(", limit={limit}");
        }
        if let Some(keyword) = limit.and_then(keyword).filter(|_| verdict == Verdict::Unknown) {
            facts += &format!(" (raise it with {keyword})");
        }
        format!("<Result: {facts}, {}, {:.6} s>", count(nodes, "node"), self.seconds)
    }
}

/// The argument of `solve` that sets `limit`.
fn keyword(limit: Limit) -> Option<&'static str> {
    match limit {
        Limit::Time => Some("timeout"),
        Limit::Nodes => Some("max_nodes"),
        Limit::Memory => Some("max_memory"),
        Limit::Cancelled => None,
    }
}
