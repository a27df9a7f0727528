//! The core's words.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use simple_simon_core::text::{self as core, Text};

use crate::cards::{self, Deck};

/// A text, and the role of each card in it.
pub type Words<'py> = (String, Bound<'py, PyDict>);

pub fn words(py: Python<'_>, text: Text) -> PyResult<Words<'_>> {
    let deck = Deck::get(py)?;
    let roles = text.roles.into_iter().map(|(card, role)| (deck.card(card), <&str>::from(role)));
    Ok((text.words, roles.into_py_dict(py)?))
}

#[pyfunction]
pub fn faces(cards: &Bound<PyAny>) -> PyResult<String> {
    Ok(core::faces(&cards::from_python(cards)?))
}

#[pyfunction]
pub fn count(number: u64, noun: &str) -> String {
    core::count(number, noun)
}

#[pyfunction]
pub fn listed(items: Vec<String>) -> String {
    core::listed(items, "and")
}

#[pyfunction]
pub fn reached(limit: &str) -> PyResult<&'static str> {
    limit.parse().map(core::reached).map_err(|_| PyValueError::new_err("not a limit"))
}

#[pyfunction]
pub fn in_ascii(text: &Bound<PyString>) -> String {
    core::in_ascii(&text.to_string_lossy())
}

#[pyfunction]
pub fn printable<'py>(
    text: Bound<'py, PyString>,
    stream: &Bound<'py, PyAny>,
) -> Bound<'py, PyString> {
    let encoding = stream.getattr("encoding").ok().filter(|it| it.is_truthy().unwrap_or(false));
    let symbols = PyString::new(text.py(), "♣♦♥♠–");
    match encoding.map(|encoding| symbols.call_method1("encode", (encoding,))) {
        Some(Err(_)) => PyString::new(text.py(), &in_ascii(&text)),
        _ => text,
    }
}
