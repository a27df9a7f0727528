//! The limits that every search takes, checked once for all of them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFloat, PyInt};
use simple_simon_core as core;

pub const MAX_THREADS: u64 = 1024;
/// A larger limit is taken for this one, which no search reaches and every integer type holds.
const LARGEST: u64 = i64::MAX as u64;

#[pyclass(frozen, get_all, module = "simple_simon._core")]
pub struct Limits {
    timeout: Option<f64>,
    max_nodes: Option<u64>,
    max_memory: Option<u64>,
    pub cancel: Option<Py<PyAny>>,
}

/// An argument as the caller gave it, unless that was `None`.
pub type Given<'a, 'py> = Option<&'a Bound<'py, PyAny>>;

#[pymethods]
impl Limits {
    #[new]
    #[pyo3(signature = (timeout, max_nodes, max_memory, cancel=None))]
    pub fn new(
        timeout: Given,
        max_nodes: Given,
        max_memory: Given,
        cancel: Given,
    ) -> PyResult<Self> {
        Ok(Self {
            timeout: timeout.map(check_seconds).transpose()?,
            max_nodes: max_nodes.map(|value| check_count("max_nodes", value, 0)).transpose()?,
            max_memory: max_memory.map(|value| check_count("max_memory", value, 0)).transpose()?,
            cancel: cancel.map(check_event).transpose()?,
        })
    }

    fn budget(&self, py: Python) -> Budget {
        Budget { left: self.to_core().into(), cancel: self.cancel(py) }
    }
}

/// Limits that several searches share, one after another.
#[pyclass(frozen, module = "simple_simon._core")]
pub struct Budget {
    left: Mutex<core::Limits>,
    pub cancel: Option<Py<PyAny>>,
}

impl Budget {
    pub fn left(&self) -> MutexGuard<'_, core::Limits> {
        self.left.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Limits {
    pub fn to_core(&self) -> core::Limits {
        core::Limits {
            time: self.timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()),
            nodes: self.max_nodes,
            memory: self.max_memory.and_then(|bytes| bytes.try_into().ok()),
        }
    }

    pub fn cancel(&self, py: Python) -> Option<Py<PyAny>> {
        self.cancel.as_ref().map(|event| event.clone_ref(py))
    }
}

fn wrong_type<T>(name: &str, wanted: &str, value: &Bound<PyAny>) -> PyResult<T> {
    Err(PyTypeError::new_err(format!("{name} must be {wanted}, not {}", value.repr()?)))
}

fn check_seconds(value: &Bound<PyAny>) -> PyResult<f64> {
    let seconds = if let Ok(float) = value.cast_exact::<PyFloat>() {
        float.value()
    } else if value.is_instance_of::<PyBool>()
        || !value.hasattr(intern!(value.py(), "__float__"))?
    {
        return wrong_type("timeout", "a number of seconds or None", value);
    } else if value.lt(0)? {
        -1.0 // An int may be too large for a float, on either side.
    } else if value.gt(LARGEST)? {
        f64::INFINITY
    } else {
        value.extract()?
    };
    if seconds >= 0.0 {
        return Ok(seconds.min(LARGEST as f64));
    }
    Err(PyValueError::new_err(format!("timeout must be zero or more seconds, not {value}")))
}

#[pyfunction]
#[pyo3(signature = (name, value, least=0))]
pub fn check_count(name: &str, value: &Bound<PyAny>, least: u64) -> PyResult<u64> {
    let py = value.py();
    let to_int = || py.get_type::<PyInt>().call1((value,));
    let whole = if value.is_exact_instance_of::<PyInt>() {
        value.clone()
    } else if let Ok(float) = value.cast::<PyFloat>() {
        if float.value().fract() != 0.0 {
            return wrong_type(name, "a whole number", value);
        }
        to_int()?
    } else if value.is_instance_of::<PyBool>() || !value.hasattr(intern!(py, "__index__"))? {
        return wrong_type(name, "a whole number", value);
    } else {
        value.call_method0(intern!(py, "__index__"))?
    };
    match whole.extract::<u64>() {
        Ok(count) if count >= least => Ok(count.min(LARGEST)),
        Err(_) if whole.gt(0)? => Ok(LARGEST),
        _ => {
            let least = if least == 0 { "zero".to_owned() } else { least.to_string() };
            Err(PyValueError::new_err(format!("{name} must be {least} or more, not {whole}")))
        }
    }
}

fn check_event(value: &Bound<PyAny>) -> PyResult<Py<PyAny>> {
    match value.getattr_opt(intern!(value.py(), "is_set"))? {
        Some(method) if method.is_callable() => Ok(value.clone().unbind()),
        _ => wrong_type("cancel", "a threading.Event or None", value),
    }
}

#[pyfunction]
pub fn check_threads(threads: Given) -> PyResult<Option<u64>> {
    match threads.map(|value| check_count("threads", value, 1)).transpose()? {
        Some(count) if count > MAX_THREADS => Err(PyValueError::new_err(format!(
            "threads must be at most {MAX_THREADS}, not {count}"
        ))),
        threads => Ok(threads),
    }
}
