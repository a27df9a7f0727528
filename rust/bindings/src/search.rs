//! Running a search away from the interpreter, while still hearing Ctrl-C and `cancel`.

use std::cell::Cell;
use std::time::{Duration, Instant};

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use simple_simon_core::solver::{self, Budget, Outcome, Progress, Solver};

use crate::moves;
use crate::position::Position;

/// How often a search asks the interpreter for news. Asking may wait for another thread's turn.
pub const ASK_EVERY: Duration = Duration::from_millis(20);

/// Seconds, nodes, bytes and the cancel event, already checked in Python.
#[derive(FromPyObject)]
pub struct Limits(Option<f64>, Option<u64>, Option<u64>, pub Option<Py<PyAny>>);

impl Limits {
    pub fn to_core(&self) -> solver::Limits {
        solver::Limits {
            time: self.0.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            nodes: self.1,
            memory: self.2.and_then(|bytes| bytes.try_into().ok()),
        }
    }
}

pub fn is_set(py: Python, event: Option<&Py<PyAny>>) -> PyResult<bool> {
    event.map_or(Ok(false), |event| event.call_method0(py, intern!(py, "is_set"))?.is_truthy(py))
}

/// Asks the interpreter now and then whether to stop, and keeps any exception for later.
#[derive(Default)]
pub struct Interrupt {
    asked: Option<Instant>,
    stopped: bool,
    error: Option<PyErr>,
}

impl Interrupt {
    /// Whether a signal handler has raised.
    pub fn is_raised(&mut self) -> bool {
        self.is_raised_or(|_| Ok(false))
    }

    fn is_raised_or(&mut self, cancelled: impl FnOnce(Python) -> PyResult<bool>) -> bool {
        let now = Instant::now();
        if !self.stopped && now - *self.asked.get_or_insert(now) >= ASK_EVERY {
            let answer = Python::try_attach(|py| py.check_signals().and_then(|()| cancelled(py)));
            self.stopped = !matches!(answer, Some(Ok(false)));
            self.error = answer.and_then(Result::err);
            self.asked = Some(Instant::now());
        }
        self.stopped
    }

    pub fn finish<T>(self, value: T) -> PyResult<T> {
        self.error.map_or(Ok(value), Err)
    }
}

/// Runs `work` detached from the interpreter, with this thread's solver.
pub fn run<T: Send>(
    py: Python,
    limits: &Limits,
    work: impl FnOnce(&mut Solver, &mut Budget) -> T + Send,
) -> PyResult<T> {
    run_watched(py, limits, None, |solver, budget, _| work(solver, budget))
}

/// [`run`], calling `watch` now and then with the progress that `work` reports.
fn run_watched<T: Send>(
    py: Python,
    limits: &Limits,
    watch: Option<&Py<PyAny>>,
    work: impl FnOnce(&mut Solver, &mut Budget, &Cell<Progress>) -> T + Send,
) -> PyResult<T> {
    let mut interrupt =
        Interrupt { stopped: is_set(py, limits.3.as_ref())?, ..Interrupt::default() };
    let value = py.detach(|| {
        let progress = Cell::new(Progress::default());
        let mut cancelled = || {
            interrupt.is_raised_or(|py| {
                if let Some(watch) = watch {
                    watch.call1(py, (progress.get().best, progress.get().lower_bound))?;
                }
                is_set(py, limits.3.as_ref())
            })
        };
        let mut budget = Budget::new(limits.to_core(), &mut cancelled);
        Solver::with_local(|solver| work(solver, &mut budget, &progress))
    });
    interrupt.finish(value)
}

/// What `simple_simon.Result` wraps.
pub type Fields<'py> = (&'static str, Bound<'py, PyTuple>, u64, f64, Option<&'static str>, usize);

pub fn to_fields<'py>(py: Python<'py>, outcome: &Outcome) -> PyResult<Fields<'py>> {
    Ok((
        outcome.verdict.name(),
        moves::to_tuple(py, &outcome.moves)?,
        outcome.nodes,
        outcome.elapsed.as_secs_f64(),
        outcome.limit.map(solver::Limit::name),
        outcome.lower_bound,
    ))
}

#[pyfunction]
#[pyo3(signature = (position, limits, shortest, watch=None))]
pub fn solve<'py>(
    position: &Bound<'py, Position>,
    limits: Limits,
    shortest: bool,
    watch: Option<Py<PyAny>>,
) -> PyResult<Fields<'py>> {
    let (py, position) = (position.py(), position.try_borrow()?.0.clone());
    let outcome = run_watched(py, &limits, watch.as_ref(), |solver, budget, progress| {
        if shortest {
            solver.shortest(&position, budget, progress)
        } else {
            solver.solve(&position, budget)
        }
    })?;
    to_fields(py, &outcome)
}
