//! Positions and deals. A card is its number in the core.

use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyInt, PyTuple};
use simple_simon_core as core;
use simple_simon_core::Refusal;

use crate::interrupt::Interrupt;
use crate::moves::{self, Move};
use crate::package::parse_error;

/// Far beyond what can be counted in a lifetime, and no strain on a small thread's stack.
const MAX_PERFT_DEPTH: u32 = 64;

/// Copies share their cards until one of them plays.
#[pyclass(module = "simple_simon._core")]
pub struct Position(pub Arc<core::Position>);

pub fn numbers(cards: core::CardSet) -> Vec<u8> {
    cards.iter().map(|card| card.index() as u8).collect()
}

pub fn cards(numbers: Vec<u8>) -> PyResult<Vec<core::Card>> {
    let cards = numbers.into_iter().map(core::Card::from_index).collect::<Option<_>>();
    cards.ok_or_else(|| PyValueError::new_err("not a card's number"))
}

impl Position {
    fn if_valid(position: Result<core::Position, core::InvalidPosition>) -> PyResult<Self> {
        position.map(Arc::new).map(Self).map_err(parse_error)
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(columns: Vec<Vec<u8>>) -> PyResult<Self> {
        let columns = columns.into_iter().map(cards).collect::<PyResult<Vec<_>>>()?;
        Self::if_valid(core::Position::from_columns(&columns))
    }

    #[staticmethod]
    fn from_deck(deck: Vec<u8>) -> PyResult<Self> {
        let deck = cards(deck)?.try_into().map_err(|_| parse_error("a deck has 52 cards"))?;
        Self::if_valid(core::Position::from_deck(deck))
    }

    #[staticmethod]
    fn decode(data: &[u8]) -> PyResult<Self> {
        let places = Some(data.as_chunks().0).filter(|_| data.len() == 104);
        let places = places.and_then(|places| places.try_into().ok());
        let wrong = || parse_error(format!("expected 104 bytes, found {}", data.len()));
        Self::if_valid(core::Position::decode(places.ok_or_else(wrong)?))
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn columns(&self) -> [Vec<u8>; core::COLUMNS] {
        self.0.columns().map(|column| column.iter().map(|card| card.index() as u8).collect())
    }

    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.key())
    }

    fn canonical_key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.0.canonical_key())
    }

    fn encode<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.0.encode().as_flattened())
    }

    fn pinned(&self) -> Vec<u8> {
        numbers(self.0.pinned())
    }

    fn is_reversible(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        let mv = moves::from_python(r#move)?;
        let reversible = self.0.is_reversible(mv);
        reversible.map_err(|reason| moves::refused(r#move.py(), Refusal { mv, reason }))
    }

    fn foundations(&self) -> Vec<u8> {
        self.0.foundations().map(|suit| suit as u8).collect()
    }

    fn run_length(&self, column: u8) -> u8 {
        self.0.run_length(column)
    }

    fn destinations(&self, column: u8, count: u8) -> Vec<Move> {
        self.0.destinations(column, count).into_iter().map(Move).collect()
    }

    fn natural_count(&self, column: u8) -> u8 {
        self.0.natural_count(column)
    }

    fn fitted(&self, pile: &Move) -> Move {
        Move(self.0.fitted(pile.0))
    }

    fn finished_suit(&self) -> Option<Move> {
        self.0.finished_suit().map(Move)
    }

    fn plain_finish(&self) -> Vec<Move> {
        self.0.plain_finish().into_iter().map(Move).collect()
    }

    fn is_won(&self) -> bool {
        self.0.is_won()
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        moves::to_tuple(py, &self.0.legal_moves())
    }

    fn play(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let mv = moves::from_python(r#move)?;
        Arc::make_mut(&mut self.0)
            .play(mv)
            .map(drop)
            .map_err(|reason| moves::refused(r#move.py(), Refusal { mv, reason }))
    }

    fn expand_pile<'py>(&self, pile: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyTuple>> {
        let (py, mv) = (pile.py(), moves::from_python(pile)?);
        let expanded = self.0.expand_pile(mv);
        moves::to_tuple(py, &expanded.map_err(|reason| moves::refused(py, Refusal { mv, reason }))?)
    }

    fn describe(&self, pile: &Bound<PyAny>) -> PyResult<String> {
        let mv = moves::from_python(pile)?;
        let action = self.0.action(mv);
        Ok(action.map_err(|reason| moves::refused(pile.py(), Refusal { mv, reason }))?.text().words)
    }

    fn purposes(&self, line: &Bound<PyAny>) -> PyResult<Vec<String>> {
        let purposes = self.0.purposes(&moves::all_from_python(line)?);
        let purposes = purposes.map_err(|refusal| moves::refused(line.py(), refusal))?;
        Ok(purposes.iter().map(|purpose| purpose.text().words).collect())
    }

    fn steps(&self, line: &Bound<PyAny>) -> PyResult<Vec<(String, usize, usize)>> {
        let steps = self.0.steps(&moves::all_from_python(line)?);
        let steps = steps.map_err(|refusal| moves::refused(line.py(), refusal))?;
        Ok(steps.iter().map(|step| (step.text().words, step.span.start, step.span.end)).collect())
    }

    fn perft(&self, py: Python, depth: &Bound<PyInt>) -> PyResult<u128> {
        let Some(depth) = depth.extract().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH) else {
            let message = format!("depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}");
            return Err(PyValueError::new_err(message));
        };
        let mut interrupt = Interrupt::default();
        let total = py.detach(|| self.0.perft(depth, &mut || interrupt.is_raised()));
        interrupt.finish(total.unwrap_or_default())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

#[pyclass(frozen, module = "simple_simon._core")]
pub struct Deal(pub core::Deal);

#[pymethods]
impl Deal {
    #[new]
    pub fn new(prefix: &str, number: &Bound<PyInt>) -> PyResult<Self> {
        let numbering = core::Numbering::from_prefix(prefix)
            .ok_or_else(|| parse_error(format!("unknown numbering {prefix:?}")))?;
        core::Deal::new(numbering, number.extract().unwrap_or(u128::MAX)).map(Self).map_err(
            |error| {
                let number = number.str().map_or("…".to_owned(), |text| text.to_string());
                parse_error(format!("deal {prefix}{number:.60} is out of range: {error}"))
            },
        )
    }

    fn position(&self) -> Position {
        Position(self.0.position().into())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

#[pyclass(module = "simple_simon._core")]
pub struct Draw(core::Draw);

#[pymethods]
impl Draw {
    #[new]
    fn new(start: u128, stop: u128, seed: Vec<u32>) -> Self {
        Self(core::Draw::new(start..stop, &seed))
    }

    #[classattr]
    const USUAL_DEALS: (u128, u128) = (core::Draw::USUAL_DEALS.start, core::Draw::USUAL_DEALS.end);

    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> Option<u128> {
        self.0.next()
    }
}
