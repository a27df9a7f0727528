//! Hints, reviews, explanations, certificates and grades, as plain values.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict};
use simple_simon_core::{self as core, Limited, Loss, Review, Solver};

use crate::limits::Budget;
use crate::moves::Move;
use crate::package::{decided, verdict_member};
use crate::position::{Position, cards, numbers};
use crate::record::Record;
use crate::search::spend;
use crate::text::{Words, words};

/// The answer of a search, or `UndecidedError`.
fn ask<T: Send>(
    py: Python,
    budget: &Budget,
    question: impl FnOnce(&mut Solver, &mut core::Budget) -> Limited<T> + Send,
) -> PyResult<T> {
    decided(py, spend(py, budget, question)?)
}

#[pyfunction]
pub fn hint(py: Python, record: &Record, budget: &Budget) -> PyResult<Option<Move>> {
    let position = record.position();
    Ok(ask(py, budget, |solver, budget| solver.hint(&position.0, budget))?.map(Move))
}

fn moves(actions: &[core::Action]) -> Vec<Move> {
    actions.iter().map(|action| Move(action.mv)).collect()
}

#[pyclass(frozen, get_all, module = "simple_simon._core")]
#[derive(Default)]
pub struct Advice {
    text: Words,
    moves: Vec<Move>,
    purposes: Vec<String>,
    losing_moves: Option<Vec<Move>>,
    trap: Option<Words>,
    limit: Option<&'static str>,
}

#[pyfunction]
pub fn advise(py: Python, record: &Record, budget: &Budget) -> PyResult<Advice> {
    let record = record.snapshot();
    let advice = ask(py, budget, |solver, budget| solver.advise(&record, budget))?;
    let text = words(advice.text());
    let core::Advice::Plan(core::Plan { route, losing, trap, .. }) = advice else {
        return Ok(Advice { text, ..Advice::default() });
    };
    Ok(Advice {
        text,
        moves: moves(&route.actions),
        purposes: route.purposes.iter().map(|purpose| purpose.text().words).collect(),
        losing_moves: losing.as_deref().ok().map(moves),
        trap: trap.map(|trap| words(trap.text())),
        limit: losing.err().or(route.limit).map(Into::into),
    })
}

#[pyfunction]
pub fn analyze<'py>(
    py: Python<'py>,
    position: &Position,
    budget: &Budget,
) -> PyResult<Bound<'py, PyDict>> {
    let verdicts = spend(py, budget, |solver, budget| solver.verdicts(&position.0, budget))?;
    let items =
        verdicts.into_iter().map(|(mv, verdict)| Ok((Move(mv), verdict_member(py, verdict)?)));
    items.collect::<PyResult<Vec<_>>>()?.into_py_dict(py)
}

#[pyclass(frozen, get_all, module = "simple_simon._core")]
#[derive(Default)]
pub struct Finding {
    status: &'static str,
    text: Words,
    losing_move: Option<usize>,
    move_number: Option<usize>,
    better_move: Option<Move>,
    advice: Option<Move>,
    plan: Vec<Move>,
    suspects: Option<(usize, usize)>,
    limit: Option<&'static str>,
}

#[pyfunction]
pub fn review(py: Python, record: &Record, budget: &Budget) -> PyResult<Finding> {
    let record = record.snapshot();
    let review = spend(py, budget, |solver, budget| solver.review(&record, budget))?;
    let said = Finding { text: words(review.text()), ..Finding::default() };
    Ok(match review {
        Review::Won | Review::Winnable => Finding { status: "winnable", ..said },
        Review::LostFromStart { .. } => Finding { status: "lost_from_start", ..said },
        Review::ThrownAway(mistake) => Finding {
            status: "thrown_away",
            losing_move: Some(mistake.index),
            move_number: Some(mistake.number),
            better_move: Some(Move(mistake.better)),
            advice: Some(Move(mistake.advice.mv)),
            plan: moves(&mistake.route.map_or(vec![mistake.advice], |route| route.actions)),
            ..said
        },
        Review::Undecided { suspects, limit, .. } => Finding {
            status: "undecided",
            suspects: Some((suspects.start, suspects.end)),
            limit: Some(limit.into()),
            ..said
        },
    })
}

#[pyfunction]
pub fn is_lost(py: Python, position: &Position, budget: &Budget) -> PyResult<bool> {
    ask(py, budget, |solver, budget| solver.is_lost(&position.0, budget))
}

#[pyfunction]
pub fn stuck(py: Python, lost: &Position, budget: &Budget) -> PyResult<(Vec<u8>, Words)> {
    let loss = ask(py, budget, |_, budget| Loss::find_unchecked(&lost.0, budget))?;
    Ok((numbers(loss.stuck()), words(loss.text())))
}

#[pyclass(frozen, get_all, module = "simple_simon._core")]
pub struct Details {
    text: Words,
    reasons: Vec<(usize, Vec<u8>, Words)>,
    best_try: Vec<Move>,
    ending: Words,
}

#[pyfunction]
pub fn details(py: Python, lost: &Position, stuck: Vec<u8>, budget: &Budget) -> PyResult<Details> {
    let loss = Loss::new_unchecked((*lost.0).clone(), cards(stuck)?.into_iter().collect());
    let why = ask(py, budget, |_, budget| loss.explain(budget))?;
    let reasons =
        why.cause.reasons().iter().map(|reason| {
            (reason.blocker.card.index(), numbers(reason.buried), words(reason.text()))
        });
    Ok(Details {
        text: words(why.text()),
        reasons: reasons.collect(),
        best_try: why.best_try.iter().copied().map(Move).collect(),
        ending: words(why.ending_text()),
    })
}

#[pyfunction]
pub fn certificate(py: Python, lost: &Position, budget: &Budget) -> PyResult<Option<String>> {
    ask(py, budget, |_, budget| core::certificate(&lost.0, budget))
}

#[pyfunction]
pub fn difficulty(py: Python, position: &Position, budget: &Budget) -> PyResult<Option<u8>> {
    let grade = ask(py, budget, |solver, budget| solver.difficulty(&position.0, budget))?;
    Ok(grade.map(|grade| grade as u8))
}

#[pyfunction]
pub fn wins_in(
    py: Python,
    games: u64,
    position: &Position,
    budget: &Budget,
) -> PyResult<Option<u64>> {
    ask(py, budget, |solver, budget| solver.wins_in(games, &position.0, budget))
}
