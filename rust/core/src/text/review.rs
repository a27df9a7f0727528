//! Where a game went wrong.

use super::game::reached;
use super::writer::{Text, Writer};
use crate::analysis::{Aftermath, Cause, Mistake, Obstacle, Review, Taken};

impl Review {
    pub fn text(&self) -> Text {
        Text::write(|w| match self {
            Self::Won => "This game is won.".into(),
            Self::Winnable => "This game can still be won.".into(),
            Self::LostFromStart { is_deal: true, .. } => {
                "This game was lost from the start: no play could have won it.".into()
            }
            Self::LostFromStart { has_moves: false, .. } => {
                "This position is lost. The moves before it are not known.".into()
            }
            Self::LostFromStart { .. } => {
                "This position is lost, and so was the first one in the record. \
                 The moves before that are not known."
                    .into()
            }
            Self::ThrownAway(mistake) => w.mistake(mistake),
            Self::Undecided { turns, limit, .. } => {
                let suspicion = turns.clone().map(|turns| {
                    let moves = match turns.into_inner() {
                        (first, last) if first == last => format!("move {first}"),
                        (first, last) => format!("moves {first}-{last}"),
                    };
                    format!(" If the game was thrown away, it was at {moves}.")
                });
                format!("Undecided: {}.{}", reached(*limit), suspicion.unwrap_or_default())
            }
        })
    }
}

impl Writer {
    fn mistake(&self, Mistake { number, turn, advice, aftermath, .. }: &Mistake) -> String {
        let turn = Vec::from_iter(turn.iter().map(|action| self.action(action))).join(", then ");
        let words = format!(
            "Move {number}, {turn}, lost the game. {} would have kept it.",
            self.action(advice)
        );
        let Some(Aftermath { taken, has_room, cause }) = aftermath else { return words };
        let lead = match *taken {
            Some(Taken::Card(card)) => {
                format!("Move {number} covered the {} for good. From then on", self.card(card))
            }
            Some(Taken::LastColumn) => {
                format!("Move {number} filled the last empty column for good. From then on")
            }
            None if *has_room => format!("After move {number},"),
            None => format!("After move {number}, no column can ever be emptied, and"),
        };
        let rest = match cause {
            Cause::Blocked(reasons) => {
                let reason = &reasons[0];
                let also = *has_room && matches!(reason.obstacle, Obstacle::NoParent { .. });
                let also =
                    if also { ". It is also covered whenever a column is empty" } else { "" };
                format!(
                    "the {} can never move: it {}{also}",
                    self.placed(reason.blocker),
                    self.unmet_need(reason)
                )
            }
            Cause::Conflict(cards) => self.conflict(cards),
            Cause::Unsorted(unsorted) => self.unsorted(unsorted),
        };
        format!("{words} {lead} {rest}.")
    }
}
