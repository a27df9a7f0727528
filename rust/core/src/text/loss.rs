//! Why a position is lost. `docs/explanations.md` says what each claim means.

use super::english::{agreeing, capitalised, count, listed, spelled, suit_name};
use super::writer::{Role, Text, Writer};
use crate::analysis::{Cause, Contender, Exits, Explanation, Gap, Loss, Unsorted};
use crate::rules::Card;

impl Loss {
    /// What can be said with no more search than found the stuck cards.
    pub fn text(&self) -> Text {
        Text::write(|w| {
            w.mark(self.stuck().iter(), Role::Stuck);
            let blockers = self.blockers();
            let them = agreeing(blockers.len(), "it", "them");
            let words = if blockers.is_empty() {
                "No card is stuck on a wrong rank, but no line sorts the cards into suits.".into()
            } else {
                format!(
                    "The {} can never move, nor can the cards behind {them}.",
                    w.cards(blockers)
                )
            };
            match self.position().legal_moves().is_empty() {
                true => format!("There is no legal move. {words}"),
                false => words,
            }
        })
    }
}

impl Explanation {
    pub fn text(&self) -> Text {
        let pinned = self.position.pinned().len() as usize;
        let lifts = pinned - self.left_pinned().len() as usize;
        let has_moves = !self.position.legal_moves().is_empty();
        let of_pinned = |both: &str, every: &str| match pinned {
            1 => "the one card that lies on a wrong rank".to_owned(),
            2 => format!("{both} of the two cards that lie on a wrong rank"),
            _ => format!("{every} of the {pinned} cards that lie on a wrong rank"),
        };
        let empty = Vec::from_iter(
            (1..).zip(self.position.columns()).filter(|c| c.1.is_empty()).map(|c| c.0.to_string()),
        );
        let room = match empty.len() {
            _ if !self.has_room => "No column can ever be emptied".into(),
            0 => "A column can be emptied".into(),
            1 => format!("Column {} is empty", empty[0]),
            _ => format!("Columns {} are empty", listed(empty, "and")),
        };
        let best = match lifts {
            0 => format!("no play moves {}", of_pinned("either", "any")),
            _ => format!("the best play moves only {}", of_pinned("one", &lifts.to_string())),
        };
        let how_far = match has_moves {
            true => format!("{room}, {} {best}.", if self.has_room { "but" } else { "and" }),
            false => "There is no legal move, so no column can ever be emptied.".into(),
        };
        Text::write(|w| match &self.cause {
            Cause::Blocked(reasons) => {
                w.mark(reasons.iter().map(|reason| reason.blocker.card), Role::Stuck);
                let n = reasons.len();
                let covered = match self.has_room {
                    true => format!(
                        ", {}by a card that is covered whenever a column is empty",
                        agreeing(n, "", "each ")
                    ),
                    false => String::new(),
                };
                format!(
                    "{how_far} {} {} blocked for good{covered}.",
                    capitalised(&spelled(n)),
                    agreeing(n, "column is", "columns are")
                )
            }
            Cause::Conflict(cards) => {
                format!("{how_far} {}. {}", capitalised(&w.conflict(cards)), w.exits(cards))
            }
            Cause::Unsorted(unsorted) => {
                let best = format!("The best play moves {}", of_pinned("both", "all"));
                let no_room = match (pinned, self.has_room) {
                    (0, _) => format!(
                        "No card lies on a wrong rank, but {}no column can ever be emptied.",
                        if has_moves { "" } else { "there is no legal move, so " }
                    ),
                    (_, false) => format!("{best}, but no column can ever be emptied."),
                    _ => format!("{room}. {best}, but then no column can ever be emptied."),
                };
                format!("{no_room} {}.", capitalised(&w.unsorted(unsorted)))
            }
        })
    }

    /// What to say of the position that the best try leads to.
    pub fn ending_text(&self) -> Text {
        Text::write(|w| {
            w.mark(self.left_pinned().iter(), Role::Stuck);
            match self.left_pinned().len() as u64 {
                0 => {
                    "No card is left on a wrong rank, but there is no room to sort them into suits."
                        .into()
                }
                left => format!(
                    "This leaves {} on a wrong rank, and no line leaves fewer.",
                    count(left, "card")
                ),
            }
        })
    }
}

impl Writer {
    pub fn conflict(&self, contenders: &[Contender]) -> String {
        let cards =
            listed(contenders.iter().map(|it| format!("the {}", self.placed(it.placed))), "and");
        let all = if contenders.len() == 2 { "both" } else { "them all" };
        format!("{cards} can each move, but no line moves {all}")
    }

    fn exits(&self, contenders: &[Contender]) -> String {
        let mut groups: Vec<(Exits, Vec<Card>)> = Vec::new();
        for it in contenders {
            match groups.iter_mut().find(|group| group.0 == it.exits) {
                Some(group) => group.1.push(it.placed.card),
                None => groups.push((it.exits, vec![it.placed.card])),
            }
        }
        if let [(exits, _)] = groups[..] {
            return format!("Each can go only {}.", self.ways(exits));
        }
        let parts = groups.into_iter().enumerate().map(|(i, (exits, cards))| {
            format!(
                "the {}{} only {}",
                self.cards(cards),
                if i == 0 { " can go" } else { "" },
                self.ways(exits)
            )
        });
        capitalised(&Vec::from_iter(parts).join("; ")) + "."
    }

    fn ways(&self, Exits { onto, empty_column, foundation }: Exits) -> String {
        let cards = listed(onto.iter().map(|card| self.card(card)), "or");
        let ways = [
            (!onto.is_empty()).then(|| format!("onto the {cards}")),
            empty_column.then(|| "into an empty column".into()),
            foundation.then(|| "up with its suit".into()),
        ];
        Vec::from_iter(ways.into_iter().flatten()).join(", or ")
    }

    /// Which suits can never be finished, and what stops one of them.
    pub fn unsorted(&self, Unsorted { suits, is_every_suit, gap }: &Unsorted) -> String {
        let names = listed(suits.iter().map(|&suit| suit_name(suit).into()), "and");
        let never = match suits.len() {
            0 => return "each suit can be finished, but no line finishes them all".into(),
            2.. if *is_every_suit => "no suit can ever be finished".into(),
            _ => format!("the {names} can never be finished"),
        };
        let Some(Gap { card, parent, cover }) = *gap else {
            return format!(
                "{never}: each card can get onto the next of its suit, but never all at once"
            );
        };
        let why = match cover {
            Some(cover) => format!("the {} never leaves", self.card(cover)),
            None => format!("is open only while the {} is covered", self.card(card.card)),
        };
        format!("{never}: the {} needs the {}, which {why}", self.placed(card), self.placed(parent))
    }
}
