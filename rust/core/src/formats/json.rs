//! What the JSON formats share. A value stays text until it is needed, so a long save takes little
//! memory, and each check names its place.

use std::fmt::{self, Display};

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::cards::{self, Named};
use super::faults::{Faults, fail, fault};
use super::text::{MOST_DEPTH, line_of, too_deep};
use super::{saved, solvitaire};
use crate::rules::{Position, Record, quoted};

/// A value, or `None` if it is missing.
pub(super) type Json<'a> = Option<&'a RawValue>;

/// The value that begins at `start`, and where it ends.
pub(super) fn parse_at(text: &str, start: usize) -> Result<(&RawValue, usize), Faults> {
    let mut values = serde_json::Deserializer::from_str(&text[start..]).into_iter::<&RawValue>();
    let value = values.next().ok_or_else(|| fault("the text is empty"))?;
    let end = if value.is_ok() { start + values.byte_offset() } else { text.len() };
    if let Some(offset) = where_too_deep(&text[start..end]) {
        return Err(too_deep().at(format_args!("line {}", line_of(text, start + offset))));
    }
    value.map(|value| (value, end)).map_err(|error| {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        let is_cut_off = error.is_eof() || cause.starts_with("control") && !text.contains('}');
        let found = if is_cut_off {
            "the JSON is cut off".into()
        } else {
            format!("damaged JSON: {cause}")
        };
        fault(format!("line {}: {found}", line_of(text, start) + error.line().saturating_sub(1)))
    })
}

fn where_too_deep(json: &str) -> Option<usize> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0usize, false, false);
    json.bytes().position(|byte| {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' => is_escaped = true,
            b'"' => is_quoted = !is_quoted,
            b'[' | b'{' if !is_quoted => depth += 1,
            b']' | b'}' if !is_quoted => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MOST_DEPTH
    })
}

/// The game in a saved game, in Solvitaire's deal, or in a list of columns.
pub(super) fn game(value: &RawValue) -> Result<Record, Faults> {
    if value.get().starts_with('[') {
        return Ok(Record::new(position(Some(value), "the list", cards::card)?, None));
    }
    let document = object(Some(value), "the JSON")?;
    match document.get(solvitaire::PILES) {
        Some(_) => solvitaire::read(&document),
        None => saved::read(&document),
    }
}

pub(super) struct Object<'a>(Vec<(String, &'a RawValue)>);

impl<'a> Object<'a> {
    /// The value of `key`, unless it is missing or null.
    pub fn get(&self, key: &str) -> Json<'a> {
        self.0.iter().find(|(name, value)| name == key && value.get() != "null").map(|it| it.1)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.iter().any(|(name, _)| name == key)
    }
}

/// A map would keep the last of two values for a key, in silence.
impl<'a> Deserialize<'a> for Object<'a> {
    fn deserialize<D: Deserializer<'a>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Object(Vec::new()))
    }
}

impl<'a> Visitor<'a> for Object<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some(entry) = entries.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

pub(super) fn object<'a>(value: Json<'a>, place: impl Display) -> Result<Object<'a>, Faults> {
    let mut object: Object = expect(value, "an object", place)?;
    object.0.sort_by(|a, b| a.0.cmp(&b.0));
    let mut pairs = object.0.windows(2);
    match pairs.find(|pair| pair[0].0 == pair[1].0 && pair[0].1.get() != pair[1].1.get()) {
        Some(pair) => fail(format!("damaged JSON: {} has two values", quoted(&pair[0].0, 40))),
        None => Ok(object),
    }
}

pub(super) fn list<'a>(value: Json<'a>, place: impl Display) -> Result<Vec<&'a RawValue>, Faults> {
    expect(value, "a list", place)
}

pub(super) fn string(value: Json, place: impl Display) -> Result<String, Faults> {
    expect(value, "a text", place)
}

pub(super) fn expect<'a, T: Deserialize<'a>>(
    value: Json<'a>,
    kind: &str,
    place: impl Display,
) -> Result<T, Faults> {
    let parsed = value.and_then(|value| serde_json::from_str(value.get()).ok());
    parsed.ok_or_else(|| fault(format!("{place} should be {kind}, but is {}", shown(value))))
}

pub(super) fn shown(value: Json) -> String {
    let Some(value) = value else { return "missing".into() };
    let start = String::from_iter(value.get().chars().take(40));
    Vec::from_iter(start.split_whitespace()).join(" ")
}

/// The position in a list of columns. Each is a list of names, or one text of them.
pub(super) fn position(
    value: Json,
    place: &str,
    card: impl Fn(&str) -> Named,
) -> Result<Position, Faults> {
    let mut columns = Vec::new();
    for (index, column) in list(value, place)?.into_iter().enumerate() {
        let names = match string(Some(column), place) {
            Ok(text) => text.split_whitespace().map(&card).collect(),
            Err(_) => {
                let names = list(Some(column), format_args!("{place}[{index}]"))?.into_iter();
                let named =
                    |name| Ok(card(&string(Some(name), format_args!("a card of {place}"))?));
                names.map(named).collect::<Result<_, _>>()?
            }
        };
        columns.push(names);
    }
    cards::position(&columns).map_err(|faults| faults.at(place))
}
