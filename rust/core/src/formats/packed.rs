//! A record as a few bytes, for a program that passes many games around, as in Python's pickles.
//!
//! They are the version, the length of the deal's id and that id, the start as
//! [`Position::encode`] gives it, and three bytes for each move: its `src`, plus 16 if it begins a
//! turn; its `dst`, or 255 for the foundation; and its `count`.

use super::faults::{Faults, fail, fault};
use crate::rules::{Move, Position, Record, Turn};

const VERSION: u8 = 4;
const BEGINS_TURN: u8 = 16;

impl Record {
    pub fn pack(&self) -> Vec<u8> {
        let id = self.deal_id.as_deref().filter(|id| id.len() < 256).unwrap_or_default();
        let mut data =
            [&[VERSION, id.len() as u8], id.as_bytes(), self.start().encode().as_flattened()]
                .concat();
        for (index, mv) in self.turns().flat_map(|turn| turn.iter().enumerate()) {
            let flag = if index == 0 { BEGINS_TURN } else { 0 };
            data.extend([mv.src | flag, mv.dst.unwrap_or(u8::MAX), mv.count]);
        }
        data
    }

    /// Reads what [`pack`](Self::pack) gave, and checks every move.
    pub fn unpack(data: &[u8]) -> Result<Self, Faults> {
        let damaged = || fault("this packed game is damaged");
        let [VERSION, length, rest @ ..] = data else {
            return fail("this packed game is damaged, or needs a newer simple-simon");
        };
        let (id, rest) = rest.split_at_checked(usize::from(*length)).ok_or_else(damaged)?;
        let (start, moves) = rest.split_at_checked(104).ok_or_else(damaged)?;
        let start = start.as_chunks().0.try_into().map_err(|_| damaged())?;
        let id = Some(String::from_utf8_lossy(id).into_owned()).filter(|id| !id.is_empty());
        let mut record = Self::new(Position::decode(start).map_err(fault)?, id);
        let (moves, []) = moves.as_chunks() else { return Err(damaged()) };
        for &[src, dst, count] in moves {
            let turn = if src & BEGINS_TURN == 0 { Turn::Last } else { Turn::New };
            let mv = Move { src: src & !BEGINS_TURN, dst: (dst != u8::MAX).then_some(dst), count };
            record.play_turn(&[mv], turn).map_err(fault)?;
        }
        Ok(record)
    }
}
