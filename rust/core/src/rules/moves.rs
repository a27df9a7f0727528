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

/// Why a move cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_words(|card| card.to_string()))]
pub enum IllegalMove {
    NoSuchColumn(u8),
    NoCards,
    SameColumn,
    EmptyColumn(u8),
    TooFewCards { column: u8, has: usize },
    NotARun { lower: Card, upper: Card },
    NotAPile { lower: Card, upper: Card },
    WrongRank { card: Card, onto: Card },
    NotAWholeSuit,
    NoRoom { runs: usize, needs: usize, has: usize, lands_in_one: bool },
}

/// A move that was not played, and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{mv} is illegal: {reason}")]
pub struct Refusal {
    pub mv: Move,
    pub reason: IllegalMove,
}

impl IllegalMove {
    /// The reason, with columns counted from 1. `name` is asked for each card, from left to right.
    pub fn in_words(self, mut name: impl FnMut(Card) -> String) -> String {
        let number = |column: u8| u16::from(column) + 1;
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        match self {
            Self::NoSuchColumn(column) => format!("there is no column {}", number(column)),
            Self::NoCards => "a move takes at least one card".into(),
            Self::SameColumn => "the cards must go to another column".into(),
            Self::EmptyColumn(column) => format!("column {} is empty", number(column)),
            Self::TooFewCards { column, has } => {
                format!("column {} has only {has} card{}", number(column), plural(has))
            }
            Self::NotARun { lower, upper } => {
                format!("{} on {} is not a descending run of one suit", name(upper), name(lower))
            }
            Self::NotAPile { lower, upper } => {
                format!("{} on {} is not in descending order", name(upper), name(lower))
            }
            Self::WrongRank { card, onto } => {
                format!("{} cannot go on {}, which is not one rank higher", name(card), name(onto))
            }
            Self::NotAWholeSuit => "only a whole suit, king to ace, goes to the foundation".into(),
            Self::NoRoom { runs, needs, has, lands_in_one } => {
                let there = match has {
                    0 => "is none".into(),
                    1 => "is one".into(),
                    _ => format!("are {has}"),
                };
                let spare = format!("{needs} spare empty column{}", plural(needs));
                let besides = if lands_in_one { " besides the one that it goes to" } else { "" };
                format!("a pile of {runs} runs needs {spare}{besides}, and there {there}")
            }
        }
    }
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
pub struct ParseMoveError(String);

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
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
        parsed.ok_or_else(|| ParseMoveError(text.chars().take(40).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_is_read_back_from_its_text() {
        for src in 0..COLUMNS as u8 {
            for dst in (0..COLUMNS as u8).map(Some).chain([None]) {
                for count in 1..=52 {
                    let mv = Move { src, dst, count };
                    assert_eq!(mv.to_string().parse(), Ok(mv));
                }
            }
        }
    }

    #[test]
    fn the_text_counts_from_one_and_leaves_out_the_usual_count() {
        let text = |dst, count| Move { src: 7, dst, count }.to_string();
        assert_eq!([text(Some(2), 1), text(Some(2), 2), text(None, 13)], ["8-3", "8-3x2", "8-F"]);
        assert_eq!(" 8-f ".parse(), Ok(Move { src: 7, dst: None, count: 13 }));
    }

    #[test]
    fn other_text_is_no_move() {
        for text in ["", "8", "0-3", "8-11", "8-3x0", "8-3x", "F-3", "+8-3", "8-3x53", "8-3-2"] {
            assert_eq!(text.parse::<Move>(), Err(ParseMoveError(text.into())));
        }
    }

    #[test]
    fn a_reason_names_its_cards_as_the_caller_likes() {
        let reason = IllegalMove::NotAPile {
            lower: Card::new_unchecked(2, 0),
            upper: Card::new_unchecked(KING, 3),
        };
        assert_eq!(reason.to_string(), "KS on 2C is not in descending order");
        let by_rank = reason.in_words(|card| card.rank().to_string());
        assert_eq!(by_rank, "13 on 2 is not in descending order");
    }
}
