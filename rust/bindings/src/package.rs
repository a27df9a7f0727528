//! The classes that are written in Python. The package hands them over as it is imported, so the
//! extension imports nothing.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;
use simple_simon_core::{Limit, Limited, Verdict};

struct Classes {
    parse_error: Py<PyType>,
    illegal_move_error: Py<PyType>,
    undecided_error: Py<PyType>,
    limit: Py<PyType>,
    /// The members of `Verdict`, which nearly every caller asks for.
    verdicts: [Py<PyAny>; 3],
}

static CLASSES: PyOnceLock<Classes> = PyOnceLock::new();

#[pyfunction]
pub fn use_classes(
    parse_error: Py<PyType>,
    illegal_move_error: Py<PyType>,
    undecided_error: Py<PyType>,
    limit: Py<PyType>,
    verdict: &Bound<PyType>,
) -> PyResult<()> {
    let member = |of: Verdict| verdict.call1((<&str>::from(of),)).map(Bound::unbind);
    let verdicts =
        [member(Verdict::Winnable)?, member(Verdict::Unwinnable)?, member(Verdict::Unknown)?];
    let classes = Classes { parse_error, illegal_move_error, undecided_error, limit, verdicts };
    // A reload of the package hands over the same classes again.
    _ = CLASSES.set(verdict.py(), classes);
    Ok(())
}

fn classes(py: Python) -> PyResult<&'static Classes> {
    CLASSES.get(py).ok_or_else(|| PyRuntimeError::new_err("call use_classes first"))
}

fn error(class: fn(&Classes) -> &Py<PyType>, message: String) -> PyErr {
    Python::attach(|py| match classes(py) {
        Ok(classes) => PyErr::from_type(class(classes).bind(py).clone(), message),
        Err(error) => error,
    })
}

pub fn parse_error(message: impl ToString) -> PyErr {
    error(|classes| &classes.parse_error, message.to_string())
}

pub fn illegal_move_error(message: impl ToString) -> PyErr {
    error(|classes| &classes.illegal_move_error, message.to_string())
}

/// The answer, or `UndecidedError` if a limit left the question open.
pub fn decided<T>(py: Python, answer: Limited<T>) -> PyResult<T> {
    answer.or_else(|limit| {
        let error = classes(py)?.undecided_error.bind(py).call1((limit_member(py, limit)?,))?;
        Err(PyErr::from_value(error))
    })
}

pub fn verdict_member(py: Python, verdict: Verdict) -> PyResult<&'static Py<PyAny>> {
    Ok(&classes(py)?.verdicts[verdict as usize])
}

pub fn limit_member(py: Python<'_>, limit: Limit) -> PyResult<Bound<'_, PyAny>> {
    classes(py)?.limit.bind(py).call1((<&str>::from(limit),))
}
