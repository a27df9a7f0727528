//! Hints, reviews, explanations, certificates and grades.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyRange};
use simple_simon_core as core;
use simple_simon_core::{Budget, Grade, Limited, Review, Solver, certificate, stuck_cards};

use crate::limits::Limits;
use crate::moves::Move;
use crate::package::{decided, limit_member, verdict_member};
use crate::position::{Position, card, numbers};
use crate::record::Record;
use crate::search::run;

#[pyfunction]
pub fn hint(py: Python, record: &Record, limits: &Limits) -> PyResult<Option<Move>> {
    let record = record.snapshot();
    let hint =
        run(py, limits, |solver, budget| solver.hint(record.start(), record.moves(), budget));
    Ok(decided(py, hint?)?.map(Move))
}

#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    position: &Position,
    limits: &Limits,
) -> PyResult<Bound<'py, PyDict>> {
    let verdicts = run(py, limits, |solver, budget| solver.verdicts(&position.0, budget))?;
    let items =
        verdicts.into_iter().map(|(mv, verdict)| Ok((Move(mv), verdict_member(py, verdict)?)));
    items.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)
}

#[pyclass(frozen, get_all, module = "simple_simon._core")]
#[derive(Default)]
pub struct Finding {
    status: &'static str,
    losing_move: Option<usize>,
    better_move: Option<Move>,
    advice: Option<Move>,
    outlook: Option<Py<Outlook>>,
    landing: Option<usize>,
    first_stuck: Option<usize>,
    suspects: Option<Py<PyRange>>,
    limit: Option<Py<PyAny>>,
}

#[pyfunction]
pub fn review(py: Python, record: &Record, limits: &Limits) -> PyResult<Finding> {
    let record = record.snapshot();
    let (review, advice, aftermath) = run(py, limits, |solver, budget| {
        let (review, advice) = solver.review_turns(&record, budget);
        let Review::ThrownAway { index, better } = review else { return (review, advice, None) };
        (review, advice, solver.aftermath(&record, index, better, budget).ok())
    })?;
    Ok(match review {
        Review::Winnable => Finding { status: "winnable", ..Finding::default() },
        Review::LostFromStart => Finding { status: "lost_from_start", ..Finding::default() },
        Review::ThrownAway { index, better } => Finding {
            status: "thrown_away",
            losing_move: Some(index),
            better_move: Some(Move(better)),
            advice: advice.map(Move),
            landing: aftermath.as_ref().and_then(|found| found.landing).map(core::Card::index),
            first_stuck: aftermath
                .as_ref()
                .and_then(|found| found.first_stuck)
                .map(core::Card::index),
            outlook: aftermath
                .map(|found| Py::new(py, Outlook::from(found.invariants)))
                .transpose()?,
            ..Finding::default()
        },
        Review::Undecided { suspects, limit } => Finding {
            status: "undecided",
            suspects: Some(
                PyRange::new(py, suspects.start as isize, suspects.end as isize)?.unbind(),
            ),
            limit: Some(limit_member(py, limit)?.unbind()),
            ..Finding::default()
        },
    })
}

/// The answer to a `question` about a loss, or `None` if `position` is not lost.
fn if_lost<T: Send>(
    py: Python,
    position: &Position,
    limits: &Limits,
    known_lost: bool,
    question: fn(&core::Position, &mut Budget) -> Limited<T>,
) -> PyResult<Option<T>> {
    let ask = |solver: &mut Solver, budget: &mut Budget| {
        let is_lost = known_lost || solver.is_lost(&position.0, budget)?;
        is_lost.then(|| question(&position.0, budget)).transpose()
    };
    decided(py, run(py, limits, ask)?)
}

#[pyfunction]
pub fn stuck(
    py: Python,
    position: &Position,
    limits: &Limits,
    known_lost: bool,
) -> PyResult<Option<Vec<u8>>> {
    Ok(if_lost(py, position, limits, known_lost, stuck_cards)?.map(numbers))
}

#[pyclass(frozen, get_all, module = "simple_simon._core")]
pub struct Outlook {
    stuck: Vec<u8>,
    never_open: Vec<u8>,
    never_heading: Vec<u8>,
    never_joined: Vec<u8>,
    never_onto: [Vec<u8>; 4],
    never_to_ground: Vec<u8>,
    never_empty: bool,
    never_gone: Vec<u8>,
    rivals: Vec<u8>,
    best_try: Vec<Move>,
}

impl From<core::Invariants> for Outlook {
    fn from(
        core::Invariants { stuck, never, conflict: rivals, best_try }: core::Invariants,
    ) -> Self {
        Self {
            stuck: numbers(stuck),
            never_open: numbers(never.open),
            never_heading: numbers(never.heading),
            never_joined: numbers(never.joined),
            never_onto: never.lifts_onto.map(numbers),
            never_to_ground: numbers(never.lifts_to_ground),
            never_empty: never.empty_column,
            never_gone: never.gone.iter().collect(),
            rivals: numbers(rivals),
            best_try: best_try.into_iter().map(Move).collect(),
        }
    }
}

#[pyfunction]
pub fn outlook(
    py: Python,
    position: &Position,
    stuck: Vec<u8>,
    limits: &Limits,
) -> PyResult<Outlook> {
    let stuck = stuck.into_iter().map(card).collect::<PyResult<_>>()?;
    let found = run(py, limits, |_, budget| core::Invariants::of(&position.0, stuck, budget))?;
    decided(py, found).map(Outlook::from)
}

#[pyfunction]
pub fn prove(
    py: Python,
    position: &Position,
    limits: &Limits,
    known_lost: bool,
) -> PyResult<Option<String>> {
    Ok(if_lost(py, position, limits, known_lost, certificate)?.flatten())
}

#[pyfunction]
pub fn difficulty(py: Python, position: &Position, limits: &Limits) -> PyResult<Option<u8>> {
    let grade = run(py, limits, |solver, budget| solver.difficulty(&position.0, budget))?;
    Ok(decided(py, grade)?.map(|grade| grade as u8))
}

#[pyfunction]
pub fn graded(py: Python, position: &Position, limits: &Limits) -> PyResult<Option<(u8, f64)>> {
    let wins = run(py, limits, |solver, budget| solver.simulated_wins(&position.0, budget))?;
    Ok(decided(py, wins)?.map(|wins| (Grade::of(wins) as u8, wins as f64 / Grade::GAMES as f64)))
}

#[pyfunction]
pub fn wins_in(
    py: Python,
    games: u64,
    position: &Position,
    limits: &Limits,
) -> PyResult<Option<u64>> {
    decided(py, run(py, limits, |solver, budget| solver.wins_in(games, &position.0, budget))?)
}
