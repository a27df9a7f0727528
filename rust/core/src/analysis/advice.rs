//! A hint with its reasons.

use super::Purpose;
use crate::rules::{Action, Record};
use crate::search::resources::budget::{Budget, Limited};
use crate::search::{Solver, Verdict};

/// What to do now.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Advice {
    /// The game is already won.
    Won,
    /// The game cannot be won.
    Lost {
        has_moves: bool,
    },
    Plan(Plan),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub action: Action,
    pub purpose: Purpose,
    pub legal_moves: usize,
    pub winning_moves: Option<usize>,
}

impl Solver {
    /// The [`hint`](Self::hint) with its reasons. It meets a limit only when `hint` would.
    pub fn advise(&mut self, record: &Record, budget: &mut Budget) -> Limited<Advice> {
        let position = record.position();
        let Some(mv) = self.hint(record, budget)? else {
            let has_moves = !position.legal_moves().is_empty();
            return Ok(if position.is_won() { Advice::Won } else { Advice::Lost { has_moves } });
        };
        let history = [record.moves(), &[mv]].concat();
        let following = self.hint_unchecked(record.start(), &history, budget).ok().flatten();
        let mut verdicts = self.verdicts(position, budget);
        verdicts.retain(|&(other, _)| other != mv);
        let count = |wanted| verdicts.iter().filter(|&&(_, verdict)| verdict == wanted).count();
        Ok(Advice::Plan(Plan {
            action: position.action_unchecked(mv),
            purpose: Purpose::of(position, mv, following),
            legal_moves: verdicts.len() + 1,
            winning_moves: (count(Verdict::Unknown) == 0).then(|| count(Verdict::Winnable) + 1),
        }))
    }
}
