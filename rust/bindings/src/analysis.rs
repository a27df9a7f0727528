//! A player's questions. Each answer is the package's own type, beside what a screen also needs.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyRange, PyTuple};
use simple_simon_core::{self as core, Advice, Limited, Loss, Note, Review, Solver};

use crate::cards::Deck;
use crate::limits::Budget;
use crate::moves::{Move, to_tuple};
use crate::package::{decided, limit_member, make, verdict_member};
use crate::record::{position_of, record_of};
use crate::search::spend;
use crate::text::{Words, words};

type Object<'py> = Bound<'py, PyAny>;
/// The stub says what the parts of these are.
type Advised<'py> = (Option<Object<'py>>, String, Option<String>, Option<Object<'py>>);
type Explained<'py> = (Object<'py>, Vec<Words<'py>>, Option<Words<'py>>, Option<Object<'py>>);
type Reviewed<'py> = (Object<'py>, Words<'py>, Bound<'py, PyTuple>, Option<String>);
type Annotated<'py> =
    (Bound<'py, PyTuple>, Option<String>, Vec<(usize, Words<'py>, Bound<'py, PyTuple>)>);

/// The answer of a search of `game`'s position, or `UndecidedError`.
fn ask<T: Send>(
    game: &Object,
    budget: &Budget,
    question: impl FnOnce(&mut Solver, &core::Position, &mut core::Budget) -> Limited<T> + Send,
) -> PyResult<T> {
    let (py, position) = (game.py(), position_of(game)?);
    decided(py, spend(py, budget, |solver, budget| question(solver, &position, budget))?)
}

fn moves<'py>(py: Python<'py>, actions: &[core::Action]) -> PyResult<Bound<'py, PyTuple>> {
    to_tuple(py, &Vec::from_iter(actions.iter().map(|action| action.mv)))
}

#[pyfunction]
pub fn hint(game: &Object, budget: &Budget) -> PyResult<Option<Move>> {
    Ok(ask(game, budget, Solver::hint)?.map(Move))
}

#[pyfunction]
pub fn advise<'py>(game: &Object<'py>, budget: &Budget) -> PyResult<Advised<'py>> {
    let (py, record) = (game.py(), record_of(game)?.get().snapshot());
    let advice = decided(py, spend(py, budget, |solver, budget| solver.advise(&record, budget))?)?;
    let text = advice.text().words;
    let Advice::Plan(core::Plan { route, limit, losing, trap, .. }) = advice else {
        return Ok((None, text, None, None));
    };
    let losing_moves = losing.as_deref().ok().map(|actions| moves(py, actions)).transpose()?;
    let plan = make(py, "Plan", (moves(py, &route.actions)?, losing_moves, &text))?;
    let limit = limit_member(py, losing.err().or(limit))?;
    Ok((Some(plan), text, trap.map(|trap| trap.text().words), limit))
}

#[pyfunction]
pub fn analyze<'py>(game: &Object<'py>, budget: &Budget) -> PyResult<Bound<'py, PyDict>> {
    let verdicts =
        ask(game, budget, |solver, position, budget| Ok(solver.verdicts(position, budget)))?;
    let items = verdicts.into_iter().map(|(mv, it)| Ok((Move(mv), verdict_member(game.py(), it)?)));
    items.collect::<PyResult<Vec<_>>>()?.into_py_dict(game.py())
}

#[pyfunction]
pub fn distances<'py>(game: &Object<'py>, budget: &Budget) -> PyResult<Bound<'py, PyDict>> {
    let found = ask(game, budget, Solver::distances)?;
    found.into_iter().map(|(mv, distance)| (Move(mv), distance)).into_py_dict(game.py())
}

#[pyfunction]
pub fn annotate<'py>(game: &Object<'py>, budget: &Budget) -> PyResult<Annotated<'py>> {
    let (py, record) = (game.py(), record_of(game)?.get().snapshot());
    let found = spend(py, budget, |solver, budget| solver.annotate(&record, budget, &mut |_| {}));
    let notes = decided(py, found?)?;
    let note = |it: &Note| {
        let better = it.better.as_ref().map(|route| Move(route.actions[0].mv));
        make(py, "Note", (it.to_win, it.cost(), better, it.exact, it.text().words))
    };
    let lesson = |it: &Note| {
        let better = it.better.as_ref().map_or(&[][..], |route| &route.actions);
        Ok((it.number, words(py, it.text())?, moves(py, better)?))
    };
    Ok((
        PyTuple::new(py, notes.iter().map(note).collect::<PyResult<Vec<_>>>()?)?,
        core::text::against_par(&notes),
        Note::costliest(&notes).into_iter().map(lesson).collect::<PyResult<_>>()?,
    ))
}

#[pyfunction]
pub fn review<'py>(game: &Object<'py>, budget: &Budget) -> PyResult<Reviewed<'py>> {
    let (py, record) = (game.py(), record_of(game)?.get().snapshot());
    let review = spend(py, budget, |solver, budget| solver.review(&record, budget))?;
    let (said, fields, mut route) = (words(py, review.text())?, PyDict::new(py), Vec::new());
    let mut rewound = None;
    let status = match review {
        Review::Won | Review::Winnable => "winnable",
        Review::LostFromStart { .. } => "lost_from_start",
        Review::ThrownAway(mistake) => {
            fields.set_item("losing_move", mistake.index)?;
            fields.set_item("move_number", mistake.number)?;
            fields.set_item("better_move", Move(mistake.better))?;
            fields.set_item("advice", Move(mistake.advice.mv))?;
            rewound = Some(mistake.rewound_text().words);
            route = mistake.route.map_or(vec![mistake.advice], |route| route.actions);
            "thrown_away"
        }
        Review::Undecided { suspects, limit, .. } => {
            fields.set_item(
                "suspects",
                PyRange::new(py, suspects.start as isize, suspects.end as isize)?,
            )?;
            fields.set_item("limit", limit_member(py, Some(limit))?)?;
            "undecided"
        }
    };
    let status = make(py, "ReviewStatus", (status,))?;
    let review = crate::package::class(py, "Review")?.call((status, &said.0), Some(&fields))?;
    Ok((review, said, moves(py, &route)?, rewound))
}

#[pyfunction]
pub fn is_lost(game: &Object, budget: &Budget) -> PyResult<bool> {
    ask(game, budget, Solver::is_lost)
}

#[pyfunction]
pub fn explain<'py>(lost: &Object<'py>, budget: &Budget) -> PyResult<Explained<'py>> {
    let (py, deck) = (lost.py(), Deck::get(lost.py())?);
    let (loss, why) = ask(lost, budget, |_, position, budget| {
        let loss = Loss::find_unchecked(position, budget)?;
        let why = loss.explain(budget);
        Ok((loss, why))
    })?;
    let (limit, why) = (limit_member(py, why.as_ref().err().copied())?, why.ok());
    let mut points = vec![words(py, why.as_ref().map_or_else(|| loss.text(), |why| why.text()))?];
    let mut reasons = Vec::new();
    for reason in why.iter().flat_map(|why| why.cause.reasons()) {
        let said = words(py, reason.text())?;
        reasons.push(make(
            py,
            "Reason",
            (deck.card(reason.blocker.card), deck.set(py, reason.buried)?, &said.0),
        )?);
        points.push(said);
    }
    let (stuck, key) = (deck.set(py, loss.stuck())?, PyBytes::new(py, &loss.position().key()));
    let best_try = to_tuple(py, why.as_ref().map_or(&[], |why| &why.best_try))?;
    let fields = (stuck, &points[0].0, key, PyTuple::new(py, reasons)?, best_try, &limit);
    let explanation = make(py, "Explanation", fields)?;
    Ok((explanation, points, why.map(|why| words(py, why.ending_text())).transpose()?, limit))
}

#[pyfunction]
pub fn certificate(lost: &Object, budget: &Budget) -> PyResult<Option<String>> {
    ask(lost, budget, |_, position, budget| core::certificate(position, budget))
}

#[pyfunction]
pub fn difficulty<'py>(game: &Object<'py>, budget: &Budget) -> PyResult<Option<Object<'py>>> {
    let grade = ask(game, budget, Solver::difficulty)?;
    grade.map(|grade| make(game.py(), "Difficulty", (grade as u8,))).transpose()
}

#[pyfunction]
pub fn wins_in(games: u64, game: &Object, budget: &Budget) -> PyResult<Option<u64>> {
    ask(game, budget, |solver, position, budget| solver.wins_in(games, position, budget))
}
