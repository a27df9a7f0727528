//! The saved game: versioned JSON with the start, the turns and the deal's id.

use std::fmt::{Display, Write};

use serde_json::value::RawValue;

use super::cards::card;
use super::faults::{Faults, fail, fault};
use super::json::{self, Json, Object, expect, list, shown, string};
use crate::rules::{Deal, Move, Record, Turn};

const FORMAT: &str = "simple-simon";
const VERSION: i64 = 1;

impl Record {
    /// The saved game, with a line for each column and each turn.
    pub fn to_json(&self) -> String {
        let mut text = format!("{{\n \"format\": \"{FORMAT}\",\n \"version\": {VERSION},\n");
        _ = write!(text, " \"deal\": {},\n \"start\": ", serde_json::json!(self.deal_id));
        rows(&mut text, self.start().columns(), |text, card| write!(text, "\"{card}\""));
        text += ",\n \"turns\": ";
        rows(&mut text, self.turns(), |text, Move { src, dst, count }| match dst {
            Some(dst) => write!(text, "[{src}, {dst}, {count}]"),
            None => write!(text, "[{src}, null, {count}]"),
        });
        text + "\n}\n"
    }

    /// Reads a saved game, and checks every move. It ignores keys that it does not know.
    pub fn from_json(text: &str) -> Result<Self, Faults> {
        let (value, end) = json::parse_at(text, 0)?;
        if !text[end..].trim().is_empty() {
            return fail("damaged JSON: there is more after its end");
        }
        read(&json::object(Some(value), "the JSON")?)
    }
}

/// Writes a list of lists, each on a line of its own.
fn rows<'a, T: 'a>(
    text: &mut String,
    rows: impl IntoIterator<Item = &'a [T]>,
    write: impl Fn(&mut String, &T) -> std::fmt::Result,
) {
    let mut before = "[\n  [";
    for row in rows {
        *text += std::mem::replace(&mut before, ",\n  [");
        for (index, item) in row.iter().enumerate() {
            *text += if index == 0 { "" } else { ", " };
            _ = write(text, item);
        }
        text.push(']');
    }
    *text += if before.starts_with('[') { "[]" } else { "\n ]" };
}

pub(super) fn read(document: &Object) -> Result<Record, Faults> {
    if string(document.get("format"), "").as_deref() != Ok(FORMAT) {
        return fail(format!(
            "this JSON is neither a saved game (\"format\": \"{FORMAT}\") nor a Solvitaire deal \
             (\"tableau piles\")"
        ));
    }
    let version: i64 = expect(document.get("version"), "a whole number", "\"version\"")?;
    if version != VERSION {
        let advice = if version > VERSION { "; it needs a newer simple-simon" } else { "" };
        return fail(format!("this has format version {version}, not {VERSION}{advice}"));
    }

    let mut record = Record::new(json::position(document.get("start"), "\"start\"", card)?, None);
    if let id @ Some(_) = document.get("deal") {
        let deal: Deal = string(id, "\"deal\"")?.parse().map_err(|it| fault(it).at("\"deal\""))?;
        if deal.position() != **record.start() {
            return fail(format!("\"start\" is not the layout of deal {deal}"));
        }
        record.deal_id = Some(deal.to_string());
    }
    for (number, turn) in (1..).zip(list(document.get("turns"), "\"turns\"")?) {
        let moves = list(Some(turn), format_args!("move {number}"))?;
        if moves.is_empty() {
            return fail(format!("move {number} is empty"));
        }
        for (index, value) in moves.into_iter().enumerate() {
            let mv = single_move(value, format_args!("move {number}"))?;
            let played = record.play_turn(&[mv], if index == 0 { Turn::New } else { Turn::Last });
            played.map_err(|refusal| fault(format!("move {number}: {refusal}")))?;
        }
    }
    Ok(record)
}

/// The move in `[src, dst, count]`, or in an object with those keys.
fn single_move(value: &RawValue, place: impl Display) -> Result<Move, Faults> {
    if let Ok((src, dst, count)) = serde_json::from_str(value.get()) {
        return Ok(Move { src, dst, count });
    }
    let value = Some(value);
    let [src, dst, count] = match (expect::<[Json; 3]>(value, "", ""), json::object(value, "")) {
        (Ok(parts), _) => parts,
        (_, Ok(parts)) if parts.has("dst") => ["src", "dst", "count"].map(|key| parts.get(key)),
        _ => {
            let found = shown(value);
            return fail(format!("{place} should have a src, a dst and a count, but is {found}"));
        }
    };
    let part =
        |value, name| expect(value, "a small whole number", format_args!("the {name} of {place}"));
    let (src, count) = (part(src, "src")?, part(count, "count")?);
    Ok(Move { src, dst: dst.map(|_| part(dst, "dst")).transpose()?, count })
}
