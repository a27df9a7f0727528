//! What a move achieves.

use crate::rules::{Action, Card, KING, Move, Position, Refusal, Suit, runs};

/// One thing that a move achieves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gain {
    /// The suit goes to the foundation.
    Finish(Suit),
    /// Cards land on their own suit, and make this run.
    Join(Vec<Card>),
    /// The column with this index becomes empty.
    Empty(u8),
    /// The card becomes open.
    Free(Card),
}

impl Gain {
    /// Whether `position` has what was gained.
    pub(super) fn holds(&self, position: &Position) -> bool {
        let columns = position.columns();
        match self {
            Self::Finish(suit) => position.foundations().any(|gone| gone == *suit),
            Self::Join(run) => columns.iter().any(|it| it.windows(run.len()).any(|it| it == run)),
            Self::Empty(column) => columns[usize::from(*column)].is_empty(),
            Self::Free(card) => columns.iter().any(|column| column.last() == Some(card)),
        }
    }

    /// How much a player makes of it, as the length of a run that would please as much.
    pub(super) fn worth(&self) -> usize {
        match self {
            Self::Finish(_) => KING.into(),
            Self::Join(run) => run.len(),
            Self::Empty(_) => 7,
            Self::Free(_) => 1,
        }
    }
}

/// All that a move achieves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Purpose {
    /// What it gains where its cards land, if anything.
    pub landing: Option<Gain>,
    /// What it gains where they were.
    pub leaving: Gain,
    /// The move that follows, if that was not possible before.
    pub makes_way_for: Option<Action>,
    /// Whether it is the last move of a win.
    pub wins: bool,
}

impl Purpose {
    /// The purpose of `mv`, given the move `following` it. The caller ensures that both are legal.
    pub(super) fn of(position: &Position, mv: Move, following: Option<Move>) -> Self {
        let after = position.after_unchecked(&[mv]);
        let landing = match mv.dst {
            None => Some(Gain::Finish(position.action_unchecked(mv).head().suit())),
            Some(dst) => (runs(after.columns()[usize::from(dst)]).next_back())
                .filter(|run| run.len() > mv.count.into())
                .map(|run| Gain::Join(run.to_vec())),
        };
        let uncovered = after.columns()[usize::from(mv.src)].last();
        let is_new = |next: &Action| !position.actions().iter().any(|known| known.is_like(next));
        Self {
            landing,
            leaving: uncovered.map_or(Gain::Empty(mv.src), |&card| Gain::Free(card)),
            makes_way_for: following.map(|next| after.action_unchecked(next)).filter(is_new),
            wins: after.is_won(),
        }
    }

    /// The gain that a player makes most of.
    pub fn best_gain(&self) -> &Gain {
        let landing = self.landing.as_ref();
        landing.filter(|gain| gain.worth() >= self.leaving.worth()).unwrap_or(&self.leaving)
    }
}

impl Position {
    /// The purpose of each move of a `line` of play from here.
    pub fn purposes(&self, line: &[Move]) -> Result<Vec<Purpose>, Refusal> {
        self.after(line)?;
        let mut position = self.clone();
        let purposes = line.iter().enumerate().map(|(index, &mv)| {
            let purpose = Purpose::of(&position, mv, line.get(index + 1).copied());
            position.play_unchecked(mv);
            purpose
        });
        Ok(purposes.collect())
    }
}
