//! Deal ids, ranges of them, and seeded draws.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyRange, PyString};
use simple_simon_core::{self as core, Deal, Numbering, ParseDealError};

use crate::package::parse_error;

/// `value` as an int, unless it is a bool or cannot stand for one.
fn as_int<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, PyAny>>> {
    if value.is_exact_instance_of::<PyInt>() {
        return Ok(Some(value.clone()));
    }
    let is_int = !value.is_instance_of::<PyBool>() && value.hasattr("__index__")?;
    is_int.then(|| value.call_method0("__index__")).transpose()
}

fn wrong_type<T>(wanted: &str, value: &Bound<PyAny>) -> PyResult<T> {
    Err(PyTypeError::new_err(format!("{wanted}, not {}", value.get_type().name()?)))
}

/// The deal that `id` names. `wanted` says what to give in place of any other type.
pub fn deal(id: &Bound<PyAny>, wanted: &str) -> PyResult<Deal> {
    if let Ok(text) = id.cast::<PyString>() {
        return text.to_string_lossy().parse().map_err(parse_error);
    }
    let Some(number) = as_int(id)? else { return wrong_type(wanted, id) };
    Deal::new(Numbering::PySol, number.extract().unwrap_or(u128::MAX)).map_err(|error| {
        let number = number.str().map_or("…".to_owned(), |text| text.to_string());
        parse_error(format!("deal {number:.60} is out of range: {error}"))
    })
}

#[pyfunction]
pub fn is_deal_id(text: &Bound<PyString>) -> bool {
    !matches!(text.to_string_lossy().parse::<Deal>(), Err(ParseDealError::Malformed(_)))
}

/// The numbering's prefix, the first number, and the number after the last.
#[pyfunction]
pub fn deal_range(span: &Bound<PyAny>) -> PyResult<(&'static str, u128, u128)> {
    let text = if span.is_instance_of::<PyRange>() {
        if span.getattr("step")?.ne(1)? || !span.is_truthy()? {
            return Err(parse_error(format!(
                "a range of deals must have step 1 and hold a deal, unlike {span}"
            )));
        }
        format!("{}-{}", deal(&span.get_item(0)?, "")?, deal(&span.get_item(-1)?, "")?)
    } else if let Ok(text) = span.cast::<PyString>() {
        text.to_string_lossy().into_owned()
    } else {
        return wrong_type("a range of deals is a str or a range", span);
    };
    let (numbering, numbers) = Deal::parse_range(&text).map_err(parse_error)?;
    Ok((numbering.prefix(), *numbers.start(), numbers.end() + 1))
}

#[pyclass(module = "simple_simon._core")]
pub struct Deals {
    prefix: &'static str,
    numbers: Box<dyn Iterator<Item = u128> + Send + Sync>,
}

#[pymethods]
impl Deals {
    #[new]
    fn new(span: Option<&Bound<PyAny>>, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let usual = ("", core::Draw::USUAL_DEALS.start, core::Draw::USUAL_DEALS.end);
        let (prefix, start, stop) = span.map_or(Ok(usual), deal_range)?;
        let Some(seed) = seed else { return Ok(Self { prefix, numbers: Box::new(start..stop) }) };
        let Some(seed) = as_int(seed)? else {
            return wrong_type("seed must be an int or None", seed);
        };
        let seed = seed.abs()?;
        let words = seed.call_method0("bit_length")?.extract::<usize>()?.div_ceil(32);
        let bytes: Vec<u8> = seed.call_method1("to_bytes", (4 * words, "little"))?.extract()?;
        let words =
            Vec::from_iter(bytes.as_chunks().0.iter().map(|&word| u32::from_le_bytes(word)));
        Ok(Self { prefix, numbers: Box::new(core::Draw::new(start..stop, &words)) })
    }

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> Option<String> {
        let deal = Deal::new(Numbering::from_prefix(self.prefix)?, self.numbers.next()?);
        deal.ok().map(|deal| deal.to_string())
    }
}
