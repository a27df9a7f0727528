//! Hearing Ctrl-C and `cancel` while detached from the interpreter.

use std::time::{Duration, Instant};

use pyo3::intern;
use pyo3::prelude::*;

/// How often a search asks the interpreter for news. Asking may wait for another thread's turn.
pub const ASK_EVERY: Duration = Duration::from_millis(20);

pub fn is_set(py: Python, event: Option<&Py<PyAny>>) -> PyResult<bool> {
    event.map_or(Ok(false), |event| event.call_method0(py, intern!(py, "is_set"))?.is_truthy(py))
}

/// Asks the interpreter now and then whether to stop, and keeps any exception for later.
#[derive(Default)]
pub struct Interrupt {
    /// Whether the search has polled before. Most poll only once, and so never read the clock here.
    polled: bool,
    asked: Option<Instant>,
    stopped: bool,
    error: Option<PyErr>,
}

impl Interrupt {
    pub fn new(stopped: bool) -> Self {
        Self { stopped, ..Self::default() }
    }

    /// Whether a signal handler has raised.
    pub fn is_raised(&mut self) -> bool {
        self.is_raised_or(|_| Ok(false))
    }

    /// Whether a signal handler has raised, or `cancelled` says to stop.
    pub fn is_raised_or(&mut self, cancelled: impl FnOnce(Python) -> PyResult<bool>) -> bool {
        if self.stopped || !std::mem::replace(&mut self.polled, true) {
            return self.stopped;
        }
        let now = Instant::now();
        if now - *self.asked.get_or_insert(now) >= ASK_EVERY {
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
