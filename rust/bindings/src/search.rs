//! Running a search away from the interpreter, within its limits.

use std::cell::Cell;

use pyo3::prelude::*;
use simple_simon_core::{self as core, Progress, Solver};

use crate::interrupt::{Interrupt, is_set};
use crate::limits::{Budget, Given, Limits};
use crate::record::position_of;
use crate::result::Outcome;

/// Runs `work` detached from the interpreter, with this thread's solver.
pub fn run<T: Send>(
    py: Python,
    limits: &Limits,
    work: impl FnOnce(&mut Solver, &mut core::Budget) -> T + Send,
) -> PyResult<T> {
    let cancel = limits.cancel.as_ref();
    run_watched(py, limits.to_core(), cancel, None, |solver, budget, _| work(solver, budget))
}

/// [`run`] on what is left of `budget`, which then has less.
pub fn spend<T: Send>(
    py: Python,
    budget: &Budget,
    work: impl FnOnce(&mut Solver, &mut core::Budget) -> T + Send,
) -> PyResult<T> {
    spend_watched(py, budget, None, |solver, budget, _| work(solver, budget))
}

fn spend_watched<T: Send>(
    py: Python,
    budget: &Budget,
    watch: Option<&Py<PyAny>>,
    work: impl FnOnce(&mut Solver, &mut core::Budget, &Cell<Progress>) -> T + Send,
) -> PyResult<T> {
    let left = *budget.left();
    run_watched(py, left, budget.cancel.as_ref(), watch, |solver, running, progress| {
        let value = work(solver, running, progress);
        *budget.left() = running.remaining();
        value
    })
}

/// Calls `watch` now and then with the progress that `work` reports.
fn run_watched<T: Send>(
    py: Python,
    limits: core::Limits,
    cancel: Option<&Py<PyAny>>,
    watch: Option<&Py<PyAny>>,
    work: impl FnOnce(&mut Solver, &mut core::Budget, &Cell<Progress>) -> T + Send,
) -> PyResult<T> {
    let mut interrupt = Interrupt::new(is_set(py, cancel)?);
    let value = py.detach(|| {
        let progress = Cell::new(Progress::default());
        let mut cancelled = || {
            interrupt.is_raised_or(|py| {
                if let Some(watch) = watch {
                    watch.call1(py, (progress.get().best, progress.get().lower_bound))?;
                }
                is_set(py, cancel)
            })
        };
        let mut budget = core::Budget::new(limits, &mut cancelled);
        Solver::with_local(|solver| work(solver, &mut budget, &progress))
    });
    interrupt.finish(value)
}

/// Takes the limits one by one: most calls last microseconds, and making a `Budget` would show.
#[pyfunction]
pub fn solve(
    game: &Bound<PyAny>,
    timeout: Given,
    max_nodes: Given,
    max_memory: Given,
    cancel: Given,
    shortest: &Bound<PyAny>,
) -> PyResult<Outcome> {
    let limits = Limits::new(timeout, max_nodes, max_memory, cancel)?;
    let shortest = shortest.is_truthy()?;
    let position = position_of(game)?;
    let found = run(game.py(), &limits, |solver, budget| match shortest {
        true => solver.shortest(&position, budget, &Cell::default()),
        false => solver.solve(&position, budget),
    });
    found.map(Outcome::from)
}

#[pyfunction]
pub fn short_win(game: &Bound<PyAny>, nodes: u64, budget: &Budget) -> PyResult<Outcome> {
    let (py, position) = (game.py(), position_of(game)?);
    spend(py, budget, |solver, budget| solver.short(&position, nodes, budget)).map(Outcome::from)
}

#[pyfunction]
pub fn shortest_win(game: &Bound<PyAny>, watch: Py<PyAny>, budget: &Budget) -> PyResult<Outcome> {
    let (py, position) = (game.py(), position_of(game)?);
    let found = spend_watched(py, budget, Some(&watch), |solver, budget, progress| {
        solver.shortest(&position, budget, progress)
    });
    found.map(Outcome::from)
}
