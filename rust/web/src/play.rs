//! The rules' answers. None of them searches, so the page asks on its own thread.

use serde::Deserialize;
use serde_json::{Value, json};
use simple_simon_core::play::{Mover, Session, Step};
use simple_simon_core::text::{self, face};
use simple_simon_core::{COLUMNS, IllegalMove, KING, Move, Position, Record};

use crate::Answer;
use crate::values;

/// All that the page shows of a game.
pub fn view(session: &Session) -> Value {
    let (record, position) = (session.record(), session.record().position());
    let mut movable = [const { Vec::new() }; COLUMNS];
    position.piles().for_each(|pile| movable[usize::from(pile.src)].push(pile.count));
    movable.iter_mut().for_each(Vec::dedup);
    json!({
        "state": session.to_json(),
        "save": record.to_json(),
        "canUndo": session.can_undo(),
        "canRedo": session.can_redo(),
        "isOwn": session.is_players_own(),
        "isUnaided": session.is_unaided(),
        "deal": record.deal_id,
        "start": record.start().to_string(),
        "line": position.to_string(),
        "columns": position.columns().map(values::cards),
        "runs": Value::from_iter((0..COLUMNS as u8).map(|column| position.run_length(column))),
        "movable": movable[..],
        "moves": record.moves().len(),
        "turns": record.turn_count(),
        "isWon": position.is_won(),
        "deadEnd": text::dead_end(position),
        "finish": values::moves(position.plain_finish()),
    })
}

/// What each turn did.
pub fn turns(record: &Record) -> Answer {
    let (mut position, mut turns) = (Position::clone(record.start()), Vec::new());
    for (turn, start) in record.turns().zip(record.turn_starts()) {
        let pile = if let [mv] = *turn { Some(mv) } else { position.pile_of(turn) };
        let words = match pile.and_then(|pile| position.action(pile).ok()) {
            Some(action) => action.text().words,
            None => text::count(turn.len() as u64, "move"),
        };
        turns.push(
            json!({ "words": words, "move": pile.map(values::triple), "movesBefore": start }),
        );
        position = position.after(turn)?;
    }
    Ok(turns.into())
}

/// The moves that a tap on the last `count` cards of `src` may mean, the most obvious first.
///
/// A finger is wider than a card's edge, so cards that cannot move stand for the pile around them.
pub fn tap(position: &Position, src: u8, count: u8) -> Answer {
    let natural = position.natural_count(src);
    let mut moves = position.destinations(src, count);
    let is_whole_suit = position.run_length(src) == KING;
    if count < natural && (moves.is_empty() || is_whole_suit) {
        moves = position.destinations(src, natural);
    }
    if !moves.is_empty() {
        return Ok(values::moves(moves));
    }
    let tries = (0..COLUMNS as u8).map(|dst| Move { src, dst: Some(dst), count });
    let mut reasons = tries.filter_map(|pile| position.expand_pile(pile).err());
    match reasons.find(|it| matches!(it, IllegalMove::NotAPile { .. } | IllegalMove::NoRoom { .. }))
    {
        Some(reason) => Err(reason.in_words(face).into()),
        None => Ok(json!([])),
    }
}

pub fn begin(record: Record) -> Answer {
    Ok(view(&Session::new(record)))
}

pub fn pile(mut session: Session, pile: Move, mover: Mover) -> Answer {
    let action = session.record().position().action(pile).map_err(|it| it.in_words(face))?;
    session.play(pile, mover)?;
    Ok(json!({ "view": view(&session), "words": action.text().words }))
}

/// What can be done to a game in play, besides a move.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Change {
    Undo,
    Redo,
    Restart,
    UndoTo(usize),
    CountHint,
    CountVerdict,
}

pub fn change(mut session: Session, change: Change) -> Answer {
    let mut is_restart = false;
    match change {
        Change::Undo => is_restart = session.undo() == Some(&Step::Restart),
        Change::Redo => is_restart = session.redo() == Some(&Step::Restart),
        Change::Restart => session.restart(),
        Change::UndoTo(length) => _ = session.undo_to(length),
        Change::CountHint => session.count_hint(),
        Change::CountVerdict => _ = session.count_verdict(),
    }
    Ok(json!({ "view": view(&session), "isRestart": is_restart }))
}
