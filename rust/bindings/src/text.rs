//! The core's words.

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use simple_simon_core::text::{self as core, Text};

use crate::position::cards;

/// A text, and the role of each card in it, by the card's number.
pub type Words = (String, Vec<(usize, &'static str)>);

pub fn words(text: Text) -> Words {
    (text.words, text.roles.into_iter().map(|(card, role)| (card.index(), role.into())).collect())
}

#[pyfunction]
pub fn faces(numbers: Vec<u8>) -> PyResult<String> {
    Ok(core::faces(&cards(numbers)?))
}

#[pyfunction]
pub fn reached(limit: &str) -> PyResult<&'static str> {
    limit.parse().map(core::reached).map_err(|_| PyValueError::new_err("not a limit"))
}
