//! Hints, reviews, explanations and grades. Each returns its answer beside the limit that left it
//! without one.

use pyo3::prelude::*;
use simple_simon_core as core;
use simple_simon_core::{Limit, Limited, Review};

use crate::IllegalMoveError;
use crate::moves::Move;
use crate::position::Position;
use crate::search::{Limits, run};

type Answer<T> = (Option<T>, Option<&'static str>);

fn answer<T, U>(limited: Limited<Option<T>>, convert: impl FnOnce(T) -> U) -> Answer<U> {
    let limit = limited.as_ref().err().copied().map(Limit::name);
    (limited.ok().flatten().map(convert), limit)
}

/// Takes copies, since another thread may play on while the search runs.
fn copy(position: &Bound<Position>) -> PyResult<core::Position> {
    Ok(position.try_borrow()?.0.clone())
}

fn legal_from(start: &core::Position, history: &[Bound<Move>]) -> PyResult<Vec<core::Move>> {
    let mut position = start.clone();
    let moves = history.iter().map(|mv| position.play(mv.get().0).map(|_| mv.get().0));
    moves.collect::<Result<_, _>>().map_err(|reason| IllegalMoveError::new_err(reason.to_string()))
}

#[pyfunction]
pub fn hint(
    py: Python,
    start: &Bound<Position>,
    history: Vec<Bound<Move>>,
    limits: Limits,
) -> PyResult<Answer<Move>> {
    let start = copy(start)?;
    let history = legal_from(&start, &history)?;
    Ok(answer(run(py, &limits, |solver, budget| solver.hint(&start, &history, budget))?, Move))
}

#[pyfunction]
pub fn analyze(
    py: Python,
    position: &Bound<Position>,
    limits: Limits,
) -> PyResult<Vec<(Move, &'static str)>> {
    let position = copy(position)?;
    let verdicts = run(py, &limits, |solver, budget| solver.verdicts(&position, budget))?;
    Ok(verdicts.into_iter().map(|(mv, verdict)| (Move(mv), verdict.name())).collect())
}

/// The status, the range of moves in which the loss lies, a better move and the limit.
type Reviewed = (&'static str, (usize, usize), Option<Move>, Option<&'static str>);

#[pyfunction]
pub fn review(
    py: Python,
    start: &Bound<Position>,
    history: Vec<Bound<Move>>,
    limits: Limits,
) -> PyResult<Reviewed> {
    let start = copy(start)?;
    let history = legal_from(&start, &history)?;
    Ok(match run(py, &limits, |solver, budget| solver.review(&start, &history, budget))? {
        Review::Winnable => ("winnable", (0, 0), None, None),
        Review::LostFromStart => ("lost_from_start", (0, 0), None, None),
        Review::ThrownAway { index, better } => {
            ("thrown_away", (index, index + 1), Some(Move(better)), None)
        }
        Review::Undecided { suspects, limit } => {
            ("undecided", (suspects.start, suspects.end), None, Some(limit.name()))
        }
    })
}

#[pyfunction]
pub fn explain(
    py: Python,
    position: &Bound<Position>,
    limits: Limits,
) -> PyResult<Answer<(Vec<usize>, bool)>> {
    let position = copy(position)?;
    let explanation = run(py, &limits, |solver, budget| solver.explain(&position, budget))?;
    Ok(answer(explanation, |why| {
        (why.stuck.iter().map(|card| card.index()).collect(), why.all_lift_in_one_line)
    }))
}

#[pyfunction]
pub fn difficulty(py: Python, position: &Bound<Position>, limits: Limits) -> PyResult<Answer<u8>> {
    let position = copy(position)?;
    Ok(answer(run(py, &limits, |solver, budget| solver.difficulty(&position, budget))?, |grade| {
        grade as u8
    }))
}
