//! The stream behind `solve_many`.

use std::time::Duration;

use pyo3::exceptions::{PyOSError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::PyIterator;
use simple_simon_core::batch::{self, Job};

use crate::deals::deal;
use crate::interrupt::{ASK_EVERY, is_set};
use crate::limits::Limits;
use crate::record::{GAME_OR_ID, within};
use crate::result::Outcome;

/// The longest that `take` waits, so that its caller can top up the workers and hear signals.
const PATIENCE: Duration = Duration::from_millis(2);

#[pyclass(module = "simple_simon._core")]
pub struct Batch {
    batch: Option<batch::Batch>,
    cancel: Option<Py<PyAny>>,
    process: u32,
}

impl Batch {
    fn open(&mut self, py: Python) -> PyResult<&mut batch::Batch> {
        let cancelled = is_set(py, self.cancel.as_ref())?;
        let batch = self.batch.as_mut().filter(|_| self.process == std::process::id());
        let batch = batch.ok_or_else(|| {
            PyRuntimeError::new_err("solve_many cannot go on across a fork; call it anew")
        })?;
        if cancelled {
            batch.cancel();
        }
        Ok(batch)
    }
}

#[pymethods]
impl Batch {
    #[new]
    fn new(py: Python, threads: Option<usize>, limits: &Limits, shortest: bool) -> PyResult<Self> {
        // Workers deep in a search ask for themselves, as nobody may be waiting for a result.
        let event = limits.cancel(py);
        let cancelled = move || {
            event.is_some()
                && !matches!(Python::try_attach(|py| is_set(py, event.as_ref())), Some(Ok(false)))
        };
        let settings =
            batch::Settings { threads, limits: limits.to_core(), shortest, ask_every: ASK_EVERY };
        let batch = batch::Batch::new(settings, Box::new(cancelled))
            .map_err(|error| PyOSError::new_err(format!("cannot start the threads: {error}")))?;
        Ok(Self { batch: Some(batch), cancel: limits.cancel(py), process: std::process::id() })
    }

    /// Takes as many games and deal ids from `jobs` as the workers need.
    fn feed(&mut self, py: Python, jobs: Bound<PyIterator>) -> PyResult<()> {
        let batch = self.open(py)?;
        let mut taken = Vec::new();
        let status = jobs.take(batch.wanted()).try_for_each(|job| {
            let job = job?;
            taken.push(match within(&job)? {
                Some(record) => Job::Position(record.get().position()),
                None => Job::Deal(deal(&job, GAME_OR_ID)?),
            });
            Ok(())
        });
        batch.submit(&taken);
        status
    }

    /// The next results in order, perhaps none yet; `None` when all have been taken.
    fn take(&mut self, py: Python) -> PyResult<Option<Vec<Outcome>>> {
        let batch = self.open(py)?;
        let outcomes = py.detach(|| batch.take(PATIENCE));
        Ok(outcomes.map(|outcomes| outcomes.into_iter().map(Outcome::from).collect()))
    }

    /// Stops the workers.
    fn close(&mut self) {
        if self.process != std::process::id() {
            // A forked child has neither the threads nor a right to their locks.
            std::mem::forget(self.batch.take());
        }
        self.batch = None;
    }
}
