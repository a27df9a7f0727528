//! Running a search away from the interpreter, within its limits.

use std::cell::Cell;

use pyo3::prelude::*;
use simple_simon_core::{Budget, Progress, Solver};

use crate::interrupt::{Interrupt, is_set};
use crate::limits::{Given, Limits};
use crate::record::Record;
use crate::result::Outcome;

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
    let mut interrupt = Interrupt::new(is_set(py, limits.cancel.as_ref())?);
    let value = py.detach(|| {
        let progress = Cell::new(Progress::default());
        let mut cancelled = || {
            interrupt.is_raised_or(|py| {
                if let Some(watch) = watch {
                    watch.call1(py, (progress.get().best, progress.get().lower_bound))?;
                }
                is_set(py, limits.cancel.as_ref())
            })
        };
        let mut budget = Budget::new(limits.to_core(), &mut cancelled);
        Solver::with_local(|solver| work(solver, &mut budget, &progress))
    });
    interrupt.finish(value)
}

/// Takes the limits one by one: most calls last microseconds, and making a `Limits` would show.
#[pyfunction]
#[pyo3(signature = (record, timeout, max_nodes, max_memory, cancel, shortest, watch=None, extra_nodes=None))]
#[expect(clippy::too_many_arguments)]
pub fn solve(
    record: &Bound<Record>,
    timeout: Given,
    max_nodes: Given,
    max_memory: Given,
    cancel: Given,
    shortest: &Bound<PyAny>,
    watch: Option<Py<PyAny>>,
    extra_nodes: Option<u64>,
) -> PyResult<Outcome> {
    let limits = Limits::new(timeout, max_nodes, max_memory, cancel)?;
    let shortest = shortest.is_truthy()?;
    let position = record.get().position();
    let found =
        run_watched(record.py(), &limits, watch.as_ref(), |solver, budget, progress| {
            match (shortest, extra_nodes) {
                (false, _) => solver.solve(&position.0, budget),
                (true, None) => solver.shortest(&position.0, budget, progress),
                (true, Some(nodes)) => solver.short(&position.0, nodes, budget),
            }
        });
    found.map(Outcome::from)
}
