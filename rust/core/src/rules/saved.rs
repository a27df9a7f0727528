//! The saved game: versioned JSON with the start, the turns and the deal's id.

use std::fmt::Display;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::rules::{Card, Deal, InvalidPosition, Move, Position, Record, Turn};

const FORMAT: &str = "simple-simon";
const VERSION: i64 = 1;

/// Why a text is not a saved game, and where in it.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParseSaveError(pub(crate) String);

type Parsed<T> = Result<T, ParseSaveError>;

/// The fields stay untyped, so that the version is judged first and a fault is named by its move.
#[derive(Default, Deserialize)]
#[serde(default, expecting = "a saved game")]
struct Document {
    format: Value,
    version: Value,
    deal: Value,
    start: Value,
    turns: Value,
}

impl Record {
    /// The saved game, with a line for each column and each turn.
    pub fn to_json(&self) -> String {
        let columns = self.start().columns().map(|cards| row(cards, |card| format!("\"{card}\"")));
        let triple = |mv: &Move| format!("[{}, {}, {}]", mv.src, json!(mv.dst), mv.count);
        let turns = Vec::from_iter(self.turns().map(|turn| row(turn, triple)));
        let rows = |rows: &[String]| match rows {
            [] => "[]".into(),
            _ => format!("[\n  {}\n ]", rows.join(",\n  ")),
        };
        format!(
            "{{\n \"format\": \"{FORMAT}\",\n \"version\": {VERSION},\n \"deal\": {},\n \
             \"start\": {},\n \"turns\": {}\n}}\n",
            json!(self.deal_id),
            rows(&columns),
            rows(&turns),
        )
    }

    /// Reads a saved game, and checks every move. It ignores keys that it does not know.
    pub fn from_json(text: &str) -> Parsed<Self> {
        let document: Document = serde_json::from_str(text).map_err(at("damaged JSON"))?;
        if document.format != FORMAT {
            return fail(format!("this JSON is not a saved game (\"format\": \"{FORMAT}\")"));
        }
        let version = whole_number(&document.version, "\"version\"")?;
        if version != VERSION {
            let advice = if version > VERSION { "; it needs a newer simple-simon" } else { "" };
            return fail(format!("this has format version {version}, not {VERSION}{advice}"));
        }

        let mut record = Self::new(position(&document.start)?, None);
        if !document.deal.is_null() {
            let id = string(&document.deal, "\"deal\"")?.trim().to_ascii_lowercase();
            let deal: Deal = id.parse().map_err(at("\"deal\""))?;
            if deal.position() != **record.start() {
                return fail(format!("\"start\" is not the layout of deal {deal}"));
            }
            record.deal_id = Some(deal.to_string());
        }
        for (number, turn) in (1..).zip(list(&document.turns, "\"turns\"")?) {
            let place = format!("move {number}");
            let moves = list(turn, &place)?.iter().map(|value| single_move(value, &place));
            match moves.collect::<Parsed<Vec<_>>>()? {
                moves if moves.is_empty() => return fail(format!("{place} is empty")),
                moves => record.play_turn(&moves, Turn::New).map_err(at(place))?,
            }
        }
        Ok(record)
    }
}

fn row<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    format!("[{}]", Vec::from_iter(items.iter().map(write)).join(", "))
}

fn position(start: &Value) -> Parsed<Position> {
    let place = "\"start\"";
    let mut columns = Vec::new();
    for (column, names) in list(start, place)?.iter().enumerate() {
        let cards = list(names, &format!("{place}[{column}]"))?.iter().map(|name| {
            let card = string(name, "a card of \"start\"")?.trim().parse();
            card.map_err(|error| at(place)(InvalidPosition::UnknownCard { column, error }))
        });
        columns.push(cards.collect::<Parsed<Vec<Card>>>()?);
    }
    Position::from_columns(&columns).map_err(at(place))
}

/// The move in `[src, dst, count]`, or in an object with those keys.
fn single_move(value: &Value, place: &str) -> Parsed<Move> {
    let [src, dst, count] = match value {
        Value::Array(parts) if parts.len() == 3 => [0, 1, 2].map(|index| &parts[index]),
        Value::Object(parts) if parts.contains_key("dst") => {
            ["src", "dst", "count"].map(|key| &value[key])
        }
        _ => {
            return fail(format!(
                "{place} should have a src, a dst and a count, but is {}",
                shown(value)
            ));
        }
    };
    let part = |value: &Value, name: &str| {
        let small = value.as_u64().and_then(|number| u8::try_from(number).ok());
        small
            .ok_or_else(|| unlike("a small whole number", value, &format!("the {name} of {place}")))
    };
    Ok(Move {
        src: part(src, "src")?,
        dst: (!dst.is_null()).then(|| part(dst, "dst")).transpose()?,
        count: part(count, "count")?,
    })
}

fn list<'a>(value: &'a Value, place: &str) -> Parsed<&'a Vec<Value>> {
    value.as_array().ok_or_else(|| unlike("a list", value, place))
}

fn string<'a>(value: &'a Value, place: &str) -> Parsed<&'a str> {
    value.as_str().ok_or_else(|| unlike("a text", value, place))
}

fn whole_number(value: &Value, place: &str) -> Parsed<i64> {
    value.as_i64().ok_or_else(|| unlike("a whole number", value, place))
}

fn unlike(kind: &str, value: &Value, place: &str) -> ParseSaveError {
    ParseSaveError(format!("{place} should be {kind}, but is {}", shown(value)))
}

fn shown(value: &Value) -> String {
    if value.is_null() { "missing".into() } else { value.to_string().chars().take(40).collect() }
}

fn at<E: Display>(place: impl Display) -> impl FnOnce(E) -> ParseSaveError {
    move |error| ParseSaveError(format!("{place}: {error}"))
}

fn fail<T>(message: String) -> Parsed<T> {
    Err(ParseSaveError(message))
}
