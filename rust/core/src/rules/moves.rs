//! Moves between numbered columns, and the reasons for refusing one.

use std::fmt;
use std::str::FromStr;

use arrayvec::ArrayVec;

use crate::rules::card::{Card, KING};

pub const COLUMNS: usize = 10;

/// The last `count` cards of column `src` go to column `dst`. Columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub src: u8,
    /// `None` is the foundation.
    pub dst: Option<u8>,
    pub count: u8,
}

/// Room for the moves of any position: no card has more than nine places to go.
pub type MoveList = ArrayVec<Move, { 52 * 9 + 4 }>;

/// Why a move cannot be played. The messages count columns from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum IllegalMove {
    #[error("there is no column {}", u16::from(*.0) + 1)]
    NoSuchColumn(u8),
    #[error("a move takes at least one card")]
    NoCards,
    #[error("the cards must go to another column")]
    SameColumn,
    #[error("column {} is empty", .0 + 1)]
    EmptyColumn(u8),
    #[error("column {} has only {has} card{}", column + 1, if *has == 1 { "" } else { "s" })]
    TooFewCards { column: u8, has: usize },
    #[error("{upper} on {lower} is not a descending run of one suit")]
    NotARun { lower: Card, upper: Card },
    #[error("{upper} on {lower} is not in descending order")]
    NotAPile { lower: Card, upper: Card },
    #[error("{card} cannot go on {onto}, which is not one rank higher")]
    WrongRank { card: Card, onto: Card },
    #[error("only a whole suit, king to ace, goes to the foundation")]
    NotAWholeSuit,
    #[error("a pile of {runs} runs needs {needs} spare empty column{}, and there {}",
        if *needs == 1 { "" } else { "s" },
        match has { 0 => "is none".into(), 1 => "is one".into(), n => format!("are {n}") })]
    NoRoom { runs: usize, needs: usize, has: usize },
}

/// `8-3`, `8-3x2` or `8-F`, with columns counted from 1.
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-", u16::from(self.src) + 1)?;
        match self.dst {
            Some(dst) => write!(f, "{}", u16::from(dst) + 1)?,
            None => f.write_str("F")?,
        }
        if self.count != usual_count(self.dst) {
            write!(f, "x{}", self.count)?;
        }
        Ok(())
    }
}

fn usual_count(dst: Option<u8>) -> u8 {
    if dst.is_some() { 1 } else { KING }
}

/// A text that is not a move.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a move such as 8-3, 8-3x2 or 8-F, with columns from 1 to 10")]
pub struct MalformedMove(String);

impl FromStr for Move {
    type Err = MalformedMove;

    fn from_str(text: &str) -> Result<Self, MalformedMove> {
        let number = |digits: &str, most: u8| {
            let number = digits.parse().ok().filter(|_| !digits.starts_with('+'));
            number.filter(|number| (1..=most).contains(number))
        };
        let column = |digits| number(digits, COLUMNS as u8).map(|column| column - 1);
        let lower = text.trim().to_ascii_lowercase();
        let parsed = lower.split_once('-').and_then(|(src, rest)| {
            let (dst, count) =
                rest.split_once('x').map_or((rest, None), |(dst, count)| (dst, Some(count)));
            let dst = if dst == "f" { None } else { Some(column(dst)?) };
            let count = count.map_or(Some(usual_count(dst)), |count| number(count, 52))?;
            Some(Self { src: column(src)?, dst, count })
        });
        parsed.ok_or_else(|| MalformedMove(text.chars().take(40).collect()))
    }
}
