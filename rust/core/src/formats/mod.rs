//! Games as files and texts: boards, our saves, Solvitaire's JSON, and PySolFC's and KPat's saves.
//!
//! A format is recognised by its content. `docs/reference.md` has what each one allows.
//!
//! ```
//! use simple_simon_core::formats::{self, Format, Lines};
//!
//! let text = "My ending\nKS-7S\n6♠ 5♠ 4♠ 3♠ 2♠ A♠\n".to_owned() + &":\n".repeat(8);
//! let record = formats::read(&text, Lines::Either)?.record;
//! assert!(formats::write(&record, Format::Line).starts_with("KS QS JS TS 9S 8S 7S | 6S"));
//! # Ok::<(), formats::Faults>(())
//! ```

mod board;
mod cards;
mod faults;
mod json;
mod kpat;
mod packed;
mod pickle;
mod pysol;
mod saved;
mod solvitaire;
mod text;
mod wrapping;

use strum::EnumString;

pub use board::Lines;
pub use cards::{Named, card, dealt, position};
pub use faults::Faults;
pub use text::{MOST_BYTES, as_seen};
#[cfg(feature = "encodings")]
pub use text::{decode, encoding_of};

use crate::rules::{Position, Record, quoted};

/// A game that was read.
#[derive(Debug)]
pub struct Reading {
    pub record: Record,
    /// For a board, the way that its lines were taken, in words that follow "Read as".
    pub how: Option<&'static str>,
}

impl From<Record> for Reading {
    fn from(record: Record) -> Self {
        Self { record, how: None }
    }
}

/// The game in a file's bytes, in any format and any usual encoding.
#[cfg(feature = "encodings")]
pub fn read_bytes(data: &[u8], lines: Lines) -> Result<Reading, Faults> {
    read_binary(data).unwrap_or_else(|| read(&decode(data)?, lines))
}

/// The game in a file's bytes, or `None` unless they are of a format that is not text.
pub fn read_binary(data: &[u8]) -> Option<Result<Reading, Faults>> {
    let read = || text::check_size(data.len()).and_then(|()| pysol::read(data));
    pysol::recognises(data).then(|| read().map(Reading::from))
}

/// The game in a text. A save is looked for first, since a board would drop its moves.
pub fn read(text: &str, lines: Lines) -> Result<Reading, Faults> {
    text::check(text)?;
    let text = as_seen(text);
    if let Some(document) = wrapping::xml(&text)? {
        return kpat::read(&text, document).map(Reading::from);
    }
    if let Some((text, start)) = wrapping::json(&text)? {
        let (value, end) = json::parse_at(&text, start)?;
        wrapping::check_around(&text, start..end)?;
        return json::game(value).map(Reading::from);
    }
    wrapping::refuse_solution(&text)?;
    board::read(&text, lines)
}

/// The board on one line of a file of boards, or `None` if the line is blank or a comment.
///
/// A line of separators alone is a spreadsheet's empty row, and not a game that is won.
pub fn read_line(line: &str) -> Result<Option<Position>, Faults> {
    if line.starts_with('#') || line.trim_matches([' ', '\t', '|', ',', ';']).is_empty() {
        return Ok(None);
    }
    if let Ok(position) = line.parse() {
        return Ok(Some(position));
    }
    text::check(line)?;
    // The reader's faults would speak of a board of many lines.
    match read(line, Lines::Columns) {
        Ok(reading) => Ok(Some(Position::clone(reading.record.position()))),
        Err(_) if line.contains('|') => {
            let columns = line.split('|').map(|it| it.split_whitespace().map(card).collect());
            position(&Vec::from_iter(columns)).map(Some)
        }
        Err(_) => faults::fail(format!(
            "expected a board, as 10 columns with | between them, found {}",
            quoted(line, 40)
        )),
    }
}

/// The formats that a game can be written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Format {
    /// Freecell Solver's board, with a column to a line.
    FcSolve,
    /// Our saved game, which alone keeps the moves.
    Json,
    Solvitaire,
    /// Ten columns on one line, with no line break after them.
    Line,
}

/// The game as a text that [`read`] reads back.
pub fn write(record: &Record, format: Format) -> String {
    match format {
        Format::FcSolve => board::write(record.position()),
        Format::Json => record.to_json(),
        Format::Solvitaire => solvitaire::write(record.position()),
        Format::Line => record.position().to_string(),
    }
}
