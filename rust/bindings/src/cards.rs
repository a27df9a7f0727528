//! Between the core's cards and `simple_simon.Card`.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBool, PyFrozenSet, PyInt, PyString, PyTuple};
use simple_simon_core::formats::{self, Named};
use simple_simon_core::{Card, CardSet, ParseCardError};

use crate::package::{class, parse_error};

/// The 52 objects, by their numbers.
pub struct Deck(Vec<Py<PyAny>>);

impl Deck {
    pub fn get(py: Python) -> PyResult<&'static Self> {
        static DECK: PyOnceLock<Deck> = PyOnceLock::new();
        let object =
            |number| class(py, "Card")?.call_method1("from_int", (number,)).map(Bound::unbind);
        DECK.get_or_try_init(py, || (0..52).map(object).collect::<PyResult<_>>().map(Self))
    }

    pub fn card(&self, card: Card) -> &Py<PyAny> {
        &self.0[usize::from(card.number())]
    }

    pub fn tuple<'py>(&self, py: Python<'py>, cards: &[Card]) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, cards.iter().map(|&card| self.card(card)))
    }

    pub fn set<'py>(&self, py: Python<'py>, cards: CardSet) -> PyResult<Bound<'py, PyFrozenSet>> {
        PyFrozenSet::new(py, cards.iter().map(|card| self.card(card)))
    }
}

/// What a `Card`, a name or the int of a card stands for.
fn named(value: &Bound<PyAny>) -> PyResult<Named> {
    let py = value.py();
    if let Ok(name) = value.cast::<PyString>() {
        return Ok(formats::card(&name.to_string_lossy()));
    }
    let is_card = value.get_type().is(Deck::get(py)?.0[0].bind(py).get_type());
    if !is_card && (value.is_instance_of::<PyBool>() || !value.hasattr("__index__")?) {
        let given = value.get_type().name()?;
        return Err(PyTypeError::new_err(format!(
            "a card is a Card, its name or its int, not {given}"
        )));
    }
    let number = py.get_type::<PyInt>().call1((value,))?;
    let card = number.extract().ok().and_then(Card::from_number);
    Ok(card.ok_or_else(|| ParseCardError(number.str().map_or("…".into(), |it| it.to_string()))))
}

/// What stands for each card of a text, or of any other iterable. An error names the item's `place`.
pub fn all_named(values: &Bound<PyAny>, place: impl Fn(usize) -> String) -> PyResult<Vec<Named>> {
    if let Ok(text) = values.cast::<PyString>() {
        return Ok(text.to_string_lossy().split_whitespace().map(formats::card).collect());
    }
    let one = |(index, value): (usize, PyResult<Bound<PyAny>>)| {
        let at = |error: PyErr| {
            PyTypeError::new_err(format!("{}: {}", place(index), error.value(values.py())))
        };
        named(&value?).map_err(at)
    };
    values.try_iter()?.enumerate().map(one).collect()
}

pub fn from_python(values: &Bound<PyAny>) -> PyResult<Vec<Card>> {
    let cards = all_named(values, |index| format!("card {}", index + 1))?;
    cards.into_iter().collect::<Result<_, _>>().map_err(parse_error)
}

#[pyfunction]
pub fn card(name: &Bound<PyString>) -> PyResult<&'static Py<PyAny>> {
    Ok(Deck::get(name.py())?.card(formats::card(&name.to_string_lossy()).map_err(parse_error)?))
}

#[pyfunction]
pub fn runs<'py>(cards: &Bound<'py, PyAny>) -> PyResult<Vec<Bound<'py, PyTuple>>> {
    let (py, deck) = (cards.py(), Deck::get(cards.py())?);
    simple_simon_core::runs(&from_python(cards)?).map(|run| deck.tuple(py, run)).collect()
}
