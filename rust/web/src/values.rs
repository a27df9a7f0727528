//! The values that requests and answers share.

use serde::Deserialize;
use serde_json::{Value, json};
use simple_simon_core::formats::Faults;
use simple_simon_core::play::Session;
use simple_simon_core::text::Text;
use simple_simon_core::{Action, Card, Move};

#[derive(Deserialize)]
#[serde(try_from = "String")]
pub struct Game(pub Session);

impl TryFrom<String> for Game {
    type Error = Faults;

    fn try_from(save: String) -> Result<Self, Faults> {
        Session::from_json(&save).map(Self)
    }
}

/// A move as a saved game has it.
#[derive(Deserialize)]
pub struct Triple(u8, Option<u8>, u8);

impl From<Triple> for Move {
    fn from(Triple(src, dst, count): Triple) -> Self {
        Self { src, dst, count }
    }
}

pub fn triple(mv: Move) -> Value {
    json!([mv.src, mv.dst, mv.count])
}

pub fn moves(moves: impl IntoIterator<Item = Move>) -> Value {
    moves.into_iter().map(triple).collect()
}

pub fn actions(actions: &[Action]) -> Value {
    moves(actions.iter().map(|action| action.mv))
}

pub fn cards(cards: &[Card]) -> Value {
    cards.iter().map(Card::to_string).collect()
}

pub fn text(Text { words, roles }: Text) -> Value {
    let roles = roles.into_iter().map(|(card, role)| (card.to_string(), <&str>::from(role)));
    json!({ "words": words, "roles": roles.collect::<Value>() })
}

pub fn plain(words: String) -> Value {
    text(Text { words, ..Text::default() })
}
