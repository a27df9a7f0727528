//! What turns and moves cost. These searches report each part of their answer as it is proved.

use serde_json::{Value, json};
use simple_simon_core::text::{self, Text};
use simple_simon_core::{Action, Move, Note, Position, Record, Turn, Verdict};

use crate::questions::search_within;
use crate::values::{self, actions, cards};
use crate::{Answer, report};

/// A few seconds. A tight deal uses them all, and leaves its first turns unproved.
const NODES: u64 = 15_000_000;
/// The player is waiting for the verdict on one turn.
const NODES_FOR_A_TURN: u64 = 4_000_000;

pub fn annotate(record: &Record) -> Answer {
    let mut proved = Vec::new();
    let notes = search_within(NODES, |solver, budget| {
        solver.annotate(record, budget, &mut |note| {
            proved
                .insert(proved.partition_point(|it: &Note| it.number < note.number), note.clone());
            report(json!({ "notes": [note_of(note)], "costliest": costliest(&proved) }));
        })
    })?;
    Ok(json!({
        "notes": Value::from_iter(notes.iter().map(note_of)),
        "costliest": costliest(&notes),
        "summary": text::summary(&notes),
    }))
}

/// The numbers of three turns at most. One that lost the game is the costliest of all.
fn costliest(notes: &[Note]) -> Value {
    let losing = notes.iter().filter(|note| note.before.is_some() && note.to_win.is_none());
    losing.chain(Note::costliest(notes)).take(3).map(|note| note.number).collect()
}

fn note_of(note: &Note) -> Value {
    let lesson = note.before.map(|_| {
        let route = note.better.as_ref().map_or(&[][..], |route| &route.actions);
        lesson(note.question(), note.text(), route, note.action.as_ref(), note.cost())
    });
    json!({
        "number": note.number,
        "before": note.before,
        "toWin": note.to_win,
        "cost": note.cost(),
        "isExact": note.exact,
        "words": note.text().words,
        "lesson": lesson,
    })
}

pub fn lesson(
    question: String,
    answer: Text,
    route: &[Action],
    played: Option<&Action>,
    cost: Option<usize>,
) -> Value {
    json!({
        "question": question,
        "answer": values::text(answer),
        "route": actions(route),
        "avoid": cards(played.map(Action::head).as_slice()),
        "cost": cost,
    })
}

/// The note on a `turn` from `position`.
fn note_on(position: &Position, turn: &[Move]) -> Result<Note, Box<dyn std::error::Error>> {
    let mut record = Record::new(position.clone(), None);
    record.play_turn(turn, Turn::New)?;
    let notes =
        search_within(NODES_FOR_A_TURN, |solver, it| solver.annotate(&record, it, &mut |_| {}))?;
    Ok(notes.into_iter().next().ok_or("there is no turn to judge")?)
}

pub fn judge(mut record: Record, played: Option<usize>) -> Answer {
    let turn = record.undo_turn().unwrap_or_default();
    let note = note_on(record.position(), &turn)?;
    Ok(json!({ "words": note.judgement(played), "isBest": note.cost() == Some(0) }))
}

fn report_prices(prices: impl IntoIterator<Item = (Move, Option<usize>)>) {
    let price = |(mv, cost)| json!({ "move": values::triple(mv), "cost": cost, "words": text::price(cost) });
    report(prices.into_iter().map(price).collect());
}

/// Reports the moves that lose, which are soon known, then the other runs, and then the piles.
pub fn prices(position: &Position) -> Answer {
    let verdicts = search_within(NODES, |solver, budget| Ok(solver.verdicts(position, budget)))?;
    let losing = verdicts.iter().filter(|(_, verdict)| *verdict == Verdict::Unwinnable);
    report_prices(losing.map(|&(mv, _)| (mv, None)));

    let distances = search_within(NODES, |solver, budget| solver.distances(position, budget))?;
    let least = distances.iter().filter_map(|&(_, distance)| distance).min();
    report_prices(distances.iter().map(|&(mv, it)| (mv, it.zip(least).map(|(a, b)| a - b))));

    for pile in position.piles().filter(|pile| pile.count > position.run_length(pile.src)) {
        let note = note_on(position, &position.expand_pile(pile)?)?;
        if note.exact || note.cost().is_none() {
            report_prices([(pile, note.cost())]);
        }
    }
    Ok(Value::Null)
}
