//! Running a search away from the interpreter, within its limits.

use std::cell::Cell;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::PyTuple;
use simple_simon_core::{self as core, Budget, Outcome, Progress, Solver};

use crate::interrupt::{Interrupt, is_set};
use crate::moves;
use crate::position::Position;

/// Seconds, nodes, bytes and the cancel event, already checked in Python.
#[derive(FromPyObject)]
pub struct Limits(Option<f64>, Option<u64>, Option<u64>, pub Option<Py<PyAny>>);

impl Limits {
    pub fn to_core(&self) -> core::Limits {
        core::Limits {
            time: self.0.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            nodes: self.1,
            memory: self.2.and_then(|bytes| bytes.try_into().ok()),
        }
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
    let mut interrupt = Interrupt::new(is_set(py, limits.3.as_ref())?);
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
        outcome.limit.map(core::Limit::name),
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
