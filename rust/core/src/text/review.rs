//! Where a game went wrong.

use super::english::{a_rank_in_words, spelled};
use super::game::reached;
use super::loss::unfinished;
use super::moves::verb;
use super::story::place_for;
use super::writer::{Role, Text, Writer};
use crate::analysis::{Aftermath, Cause, Gain, Mistake, Review, Route, Taken};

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
            Self::ThrownAway(mistake) => w.mistake(mistake, mistake.aftermath.as_ref()),
            Self::Undecided { turns, limit, .. } => {
                let suspicion = turns.clone().map(|turns| {
                    let turns = match turns.into_inner() {
                        (first, last) if first == last => format!("turn {first}"),
                        (first, last) => format!("turns {first}-{last}"),
                    };
                    format!(" If the game was thrown away, it was at {turns}.")
                });
                format!("Undecided: {}.{}", reached(*limit), suspicion.unwrap_or_default())
            }
        })
    }
}

impl Mistake {
    /// The words for the table before the losing turn, where nothing has been taken away yet.
    pub fn rewound_text(&self) -> Text {
        Text::write(|w| w.mistake(self, None))
    }
}

impl Writer {
    fn mistake(&self, mistake: &Mistake, aftermath: Option<&Aftermath>) -> String {
        let Mistake { number, action, is_whole_turn, advice, route, .. } = mistake;
        format!(
            "Turn {number}, {}{}, lost the game. {}Instead, {} would have kept the win{}.",
            if *is_whole_turn { "" } else { "which included " },
            self.action(action),
            aftermath.map(|it| self.aftermath(it) + " ").unwrap_or_default(),
            self.action(advice),
            route.as_ref().map(|route| self.prospect(route)).unwrap_or_default(),
        )
    }

    /// What the losing move took away, and what that led to.
    fn aftermath(&self, Aftermath { taken, has_room, cause }: &Aftermath) -> String {
        let deed = match *taken {
            Some(Taken::Card(card)) => {
                self.mark([card], Role::Buried);
                format!("It buried the {} for good, and now", self.card(card))
            }
            Some(Taken::Rank(rank)) => format!("It used up {}, and now", a_rank_in_words(rank)),
            Some(Taken::Column) => "It used up an empty column, and now".into(),
            Some(Taken::LastColumn) => "It filled the last empty column for good, and now".into(),
            None => "After it,".into(),
        };
        let result = match cause {
            Cause::Blocked(reasons) => {
                let card = reasons[0].blocker.card;
                self.mark([card], Role::Stuck);
                let is_said = *taken == Some(Taken::Rank(card.rank() + 1))
                    || card.is_king() && matches!(taken, Some(Taken::Column | Taken::LastColumn));
                let place = if is_said { "one".into() } else { place_for(card) };
                format!("the {} can never reach {place}", self.card(card))
            }
            Cause::Conflict(contenders) => {
                let all = if contenders.len() == 2 { "both" } else { "all" };
                format!("the {} cannot {all} move", self.cards(contenders.iter().map(|it| it.card)))
            }
            Cause::Unsorted(unsorted) => unfinished(unsorted),
        };
        match *has_room || *taken == Some(Taken::LastColumn) {
            true => format!("{deed} {result}."),
            false => format!("{deed} {result}. No column can ever be emptied."),
        }
    }

    /// What the better move would have led to, as the end of a sentence.
    fn prospect(&self, route: &Route) -> String {
        let (at, goal) = (route.goal_at, &route.goal);
        let achieved = format!("{} {}", verb(goal).done, self.object(goal));
        match (at, goal) {
            (0, _) => format!(" and {achieved}"),
            (1, Gain::Finish(_)) => format!(", and one more move would have {achieved}"),
            (1, _) => {
                format!(", and {} would then have {achieved}", self.action(&route.actions[1]))
            }
            _ => format!(", and {} more moves would have {achieved}", spelled(at)),
        }
    }
}
