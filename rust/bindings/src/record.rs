//! A game's record, which `simple_simon.Game` wraps and threads may share.

use std::sync::{Arc, Mutex, PoisonError};

use pyo3::exceptions::{PyIndexError, PyTypeError, PyValueError};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFrozenSet, PyInt, PyString, PyTuple};
use simple_simon_core::{self as core, Position, Refusal, Turn, formats, text};

use crate::cards::{self, Deck};
use crate::deals::deal;
use crate::interrupt::Interrupt;
use crate::moves::{self, Move};
use crate::package::{class, illegal_move_error, make, parse_error};

/// Far beyond what can be counted in a lifetime, and no strain on a small thread's stack.
const MAX_PERFT_DEPTH: u32 = 64;
pub const GAME_OR_ID: &str = "expected a Game or a deal id, such as Game.deal(24) or 24";

/// Each method takes the lock once, and so is atomic with or without the GIL.
#[pyclass(frozen, module = "simple_simon._core")]
pub struct Record(Mutex<core::Record>, Mutex<Option<Shown>>);

/// The columns that were last asked for. A move leaves eight of them as they were.
type Shown = (Arc<Position>, Py<PyTuple>);

impl Record {
    /// Runs `work` under the lock.
    ///
    /// `work` must not call into Python, not even to make an object. The lock's holder then never
    /// waits for the interpreter, so there is no deadlock, and no `fork` finds the lock taken.
    /// `Send` keeps the interpreter's token out.
    #[inline]
    fn with<T>(&self, work: impl FnOnce(&mut core::Record) -> T + Send) -> T {
        work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// The record as it is now, for work that goes on while other threads play.
    pub fn snapshot(&self) -> core::Record {
        self.with(|record| record.clone())
    }

    #[inline]
    pub fn position(&self) -> Arc<Position> {
        self.with(|record| record.position().clone())
    }

    fn starting_from(position: Result<Position, impl ToString>) -> PyResult<Self> {
        Ok(core::Record::new(position.map_err(parse_error)?, None).into())
    }
}

impl From<core::Record> for Record {
    fn from(record: core::Record) -> Self {
        Self(record.into(), Mutex::default())
    }
}

/// What `game` wraps, if it is a `Game`.
pub fn within<'py>(game: &Bound<'py, PyAny>) -> PyResult<Option<Bound<'py, Record>>> {
    static GAME: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let py = game.py();
    let class = GAME.get_or_try_init(py, || class(py, "Game").map(Bound::unbind))?;
    let is_game = !game.is_exact_instance_of::<PyInt>() && game.is_instance(class.bind(py))?;
    is_game.then(|| Ok(game.getattr(intern!(py, "_record"))?.cast_into()?)).transpose()
}

#[pyfunction]
pub fn record_of<'py>(game: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Record>> {
    let dealt =
        || Bound::new(game.py(), Record::from(core::Record::of_deal(deal(game, GAME_OR_ID)?)));
    within(game)?.map_or_else(dealt, Ok)
}

pub fn position_of(game: &Bound<PyAny>) -> PyResult<Arc<Position>> {
    let dealt = || Ok(deal(game, GAME_OR_ID)?.position().into());
    within(game)?.map_or_else(dealt, |record| Ok(record.get().position()))
}

#[pymethods]
impl Record {
    #[staticmethod]
    fn of_deal(id: &Bound<PyAny>) -> PyResult<Self> {
        Ok(core::Record::of_deal(deal(id, "a deal id is an int or a str")?).into())
    }

    #[staticmethod]
    fn from_columns(columns: &Bound<PyAny>) -> PyResult<Self> {
        if columns.is_instance_of::<PyString>() {
            return Err(PyTypeError::new_err(
                "expected ten columns, not one text; Game.parse reads a text",
            ));
        }
        let named = |(index, column): (usize, PyResult<_>)| {
            cards::all_named(&column?, |_| format!("column {}", index + 1))
        };
        let columns = columns.try_iter()?.enumerate().map(named).collect::<PyResult<Vec<_>>>()?;
        Self::starting_from(formats::position(&columns))
    }

    #[staticmethod]
    fn from_deck(deck: &Bound<PyAny>) -> PyResult<Self> {
        Self::starting_from(formats::dealt(&cards::all_named(deck, |index| {
            format!("place {}", index + 1)
        })?))
    }

    #[staticmethod]
    fn decode(data: &[u8]) -> PyResult<Self> {
        let places = Some(data.as_chunks().0).filter(|_| data.len() == 104);
        let places = places.and_then(|places| places.try_into().ok());
        let wrong = || parse_error(format!("expected 104 bytes, found {}", data.len()));
        Self::starting_from(Position::decode(places.ok_or_else(wrong)?))
    }

    #[staticmethod]
    fn from_json(text: &str) -> PyResult<Self> {
        core::Record::from_json(text).map(Self::from).map_err(parse_error)
    }

    #[staticmethod]
    fn unpack(data: &[u8]) -> PyResult<Self> {
        core::Record::unpack(data).map(Self::from).map_err(parse_error)
    }

    fn pack(&self) -> Vec<u8> {
        self.with(|record| record.pack())
    }

    fn write(&self, format: &str) -> PyResult<String> {
        let format = format.parse().map_err(|_| PyValueError::new_err("unknown format"))?;
        Ok(self.with(|record| formats::write(record, format)))
    }

    fn game(this: Bound<Self>) -> PyResult<Bound<PyAny>> {
        class(this.py(), "Game")?.call_method1("_of", (this,))
    }

    fn copy(&self) -> Self {
        self.snapshot().into()
    }

    fn start(&self) -> Self {
        self.with(|it| core::Record::new(it.start().clone(), it.deal_id.clone())).into()
    }

    fn without_history(&self) -> Self {
        core::Record::new(self.position(), None).into()
    }

    fn deal_id(&self) -> Option<String> {
        self.with(|record| record.deal_id.clone())
    }

    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (position, deck) = (self.position(), Deck::get(py)?);
        let swap =
            |new| self.1.try_lock().ok().and_then(|mut old| std::mem::replace(&mut *old, new));
        let shown: Option<Shown> = swap(None);
        let before = shown.as_ref().map(|(position, tuples)| (position.columns(), tuples.bind(py)));
        let columns = position.columns().into_iter().enumerate().map(|(i, column)| match before {
            Some((before, tuples)) if before[i] == column => tuples.get_item(i),
            _ => deck.tuple(py, column).map(Bound::into_any),
        });
        let columns = PyTuple::new(py, columns.collect::<PyResult<Vec<_>>>()?)?;
        swap(Some((position, columns.clone().unbind())));
        Ok(columns)
    }

    fn foundations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        let suit = |suit| make(py, "Suit", (["C", "D", "H", "S"][suit as usize],));
        PyFrozenSet::new(py, self.position().foundations().map(suit).collect::<PyResult<Vec<_>>>()?)
    }

    fn pinned<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyFrozenSet>> {
        Deck::get(py)?.set(py, self.position().pinned())
    }

    fn key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.with(|record| record.position().key()))
    }

    fn canonical_key<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, &self.with(|record| record.position().canonical_key()))
    }

    fn encode<'py>(&self, py: Python<'py>) -> Bound<'py, PyBytes> {
        PyBytes::new(py, self.with(|record| record.position().encode()).as_flattened())
    }

    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        moves::to_tuple(py, &self.with(|record| record.moves().to_vec()))
    }

    fn turns<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let turns = self.with(|record| Vec::from_iter(record.turns().map(<[_]>::to_vec)));
        PyTuple::new(
            py,
            turns.iter().map(|turn| moves::to_tuple(py, turn)).collect::<PyResult<Vec<_>>>()?,
        )
    }

    fn is_won(&self) -> bool {
        self.with(|record| record.position().is_won())
    }

    fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        moves::to_tuple(py, &self.position().legal_moves())
    }

    fn is_legal(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        let mv = moves::from_python(r#move)?;
        Ok(self.with(|record| record.position().check(mv).is_ok()))
    }

    fn is_reversible(&self, r#move: &Bound<PyAny>) -> PyResult<bool> {
        let mv = moves::from_python(r#move)?;
        self.position()
            .is_reversible(mv)
            .map_err(|reason| illegal_move_error(Refusal { mv, reason }))
    }

    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let mv = moves::from_python(r#move)?;
        self.with(|record| record.play_turn(&[mv], Turn::New)).map_err(illegal_move_error)
    }

    fn play_pile(&self, pile: &Move) -> PyResult<()> {
        self.with(|record| record.play_pile(pile.0, Turn::New)).map_err(illegal_move_error)
    }

    fn undo(&self) -> PyResult<Move> {
        let undone = self.with(core::Record::undo).map(Move);
        undone.ok_or_else(|| PyIndexError::new_err("there is no move to take back"))
    }

    fn undo_to<'py>(&self, py: Python<'py>, length: usize) -> PyResult<Bound<'py, PyTuple>> {
        moves::to_tuple(py, &self.with(|record| record.undo_to(length)).pop().unwrap_or_default())
    }

    fn perft(&self, py: Python, depth: &Bound<PyInt>) -> PyResult<u128> {
        let Some(depth) = depth.extract().ok().filter(|&depth| depth <= MAX_PERFT_DEPTH) else {
            let message = format!("depth must be from 0 to {MAX_PERFT_DEPTH}, not {depth}");
            return Err(PyValueError::new_err(message));
        };
        let (position, mut interrupt) = (self.position(), Interrupt::default());
        let total = py.detach(|| position.perft(depth, &mut || interrupt.is_raised()));
        interrupt.finish(total.unwrap_or_default())
    }

    fn title(&self) -> String {
        self.with(|record| text::title(record))
    }

    fn table(&self, marked: &Bound<PyAny>, color: bool) -> PyResult<String> {
        let marked = cards::from_python(marked)?.into_iter().collect();
        Ok(self.with(|record| text::table(record, marked, color)))
    }

    fn verdict_text(&self, is_lost: bool) -> String {
        self.with(|record| text::verdict(record, is_lost))
    }

    fn describe(&self, pile: &Bound<PyAny>) -> PyResult<String> {
        let mv = moves::from_python(pile)?;
        let action = self.position().action(mv);
        Ok(action.map_err(|reason| illegal_move_error(Refusal { mv, reason }))?.text().words)
    }

    fn refusal(&self, pile: &Move) -> Option<String> {
        self.position().expand_pile(pile.0).err().map(|reason| reason.in_words(text::face))
    }

    fn purposes(&self, line: &Bound<PyAny>) -> PyResult<Vec<String>> {
        let purposes = self.position().purposes(&moves::all_from_python(line)?);
        Ok(purposes.map_err(illegal_move_error)?.iter().map(|it| it.text().words).collect())
    }

    fn steps(&self, line: &Bound<PyAny>) -> PyResult<Vec<(String, usize, usize)>> {
        let steps =
            self.position().steps(&moves::all_from_python(line)?).map_err(illegal_move_error)?;
        Ok(steps.iter().map(|step| (step.text().words, step.span.start, step.span.end)).collect())
    }

    fn destinations(&self, column: u8, count: u8) -> Vec<Move> {
        self.position().destinations(column, count).into_iter().map(Move).collect()
    }

    fn natural_count(&self, column: u8) -> u8 {
        self.position().natural_count(column)
    }

    fn fitted(&self, pile: &Move) -> Move {
        Move(self.position().fitted(pile.0))
    }

    fn finished_suit(&self) -> Option<Move> {
        self.position().finished_suit().map(Move)
    }

    fn plain_finish(&self) -> Vec<Move> {
        self.position().plain_finish().into_iter().map(Move).collect()
    }
}
