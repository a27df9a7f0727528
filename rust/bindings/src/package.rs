//! The classes that are written in Python. The package hands itself over as it is imported, so the
//! extension imports nothing.

use pyo3::call::PyCallArgs;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use simple_simon_core::{Limit, Limited, Verdict};

static PACKAGE: PyOnceLock<Py<PyModule>> = PyOnceLock::new();

#[pyfunction]
pub fn use_package(py: Python, package: Py<PyModule>) {
    // A reload of the package hands over the same module again.
    _ = PACKAGE.set(py, package);
}

/// The package's public class of this `name`.
pub fn class<'py>(py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
    let package =
        PACKAGE.get(py).ok_or_else(|| PyRuntimeError::new_err("call use_package first"))?;
    package.bind(py).getattr(name)
}

pub fn make<'py>(
    py: Python<'py>,
    name: &str,
    fields: impl PyCallArgs<'py>,
) -> PyResult<Bound<'py, PyAny>> {
    class(py, name)?.call1(fields)
}

fn error(name: &str, message: String) -> PyErr {
    Python::attach(|py| make(py, name, (message,)).map_or_else(|error| error, PyErr::from_value))
}

pub fn parse_error(message: impl ToString) -> PyErr {
    error("ParseError", message.to_string())
}

pub fn illegal_move_error(message: impl ToString) -> PyErr {
    error("IllegalMoveError", message.to_string())
}

/// The answer, or `UndecidedError` if a limit left the question open.
pub fn decided<T>(py: Python, answer: Limited<T>) -> PyResult<T> {
    answer.or_else(|it| {
        Err(PyErr::from_value(make(py, "UndecidedError", (limit_member(py, Some(it))?,))?))
    })
}

/// They are looked up once, since nearly every caller asks for one.
pub fn verdict_member(py: Python, verdict: Verdict) -> PyResult<&'static Py<PyAny>> {
    static MEMBERS: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    let member = |of: Verdict| make(py, "Verdict", (<&str>::from(of),)).map(Bound::unbind);
    let all = [Verdict::Winnable, Verdict::Unwinnable, Verdict::Unknown];
    Ok(&MEMBERS.get_or_try_init(py, || all.into_iter().map(member).collect())?[verdict as usize])
}

pub fn limit_member(py: Python<'_>, limit: Option<Limit>) -> PyResult<Option<Bound<'_, PyAny>>> {
    limit.map(|limit| make(py, "Limit", (<&str>::from(limit),))).transpose()
}
