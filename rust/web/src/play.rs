//! The rules' answers. None of them searches, so the page asks on its own thread.

use serde_json::{Value, json};
use simple_simon_core::text::face;
use simple_simon_core::{COLUMNS, IllegalMove, KING, Move, Position, Record, Turn};

use crate::Answer;
use crate::values::{self, Triple};

/// All that the page shows of a game.
pub fn view(record: &Record) -> Value {
    let position = record.position();
    json!({
        "save": record.to_json(),
        "deal": record.deal_id,
        "start": record.start().to_string(),
        "line": position.to_string(),
        "columns": position.columns().map(values::cards),
        "runs": Value::from_iter((0..COLUMNS as u8).map(|column| position.run_length(column))),
        "moves": record.moves().len(),
        "isWon": position.is_won(),
        "canMove": !position.legal_moves().is_empty(),
        "finish": values::moves(position.plain_finish()),
    })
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

pub fn pile(mut record: Record, pile: Move) -> Answer {
    let action = record.position().action(pile).map_err(|reason| reason.in_words(face))?;
    record.play_pile(pile, Turn::New)?;
    Ok(json!({ "view": view(&record), "words": action.text().words }))
}

pub fn turn(mut record: Record, moves: Vec<Triple>) -> Answer {
    record.play_turn(&Vec::from_iter(moves.into_iter().map(Move::from)), Turn::New)?;
    Ok(view(&record))
}

pub fn undo_to(mut record: Record, length: usize) -> Value {
    let turns = Value::from_iter(record.undo_to(length).into_iter().map(values::moves));
    json!({ "view": view(&record), "turns": turns })
}
