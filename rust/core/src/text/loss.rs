//! Why a position is lost. `docs/internals/advice.md` says what each claim means.

use super::english::{agreeing, capitalised, count, listed, suit_name};
use super::writer::{Role, Text, Writer};
use crate::analysis::{Cause, Contender, Exits, Explanation, Gap, Loss, Story, Unsorted};
use crate::rules::Card;

/// Where the cards of a conflict can go is said only if that takes so few sentences.
const MOST_EXIT_SENTENCES: usize = 3;

impl Loss {
    /// What can be said with no more search than found the stuck cards.
    pub fn text(&self) -> Text {
        Text::write(|w| {
            w.mark(self.stuck().iter(), Role::Stuck);
            let blockers = self.blockers();
            let them = agreeing(blockers.len(), "it", "them");
            let words = if blockers.is_empty() {
                "No one card is stuck, but no way of playing sorts them all into suits.".into()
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
    /// The shortest true story of the loss. Each of its [`Cause::reasons`] has a text too.
    pub fn text(&self) -> Text {
        Text::write(|w| match (&self.story, &self.cause) {
            (Some(Story::DeadEnd { first, later }), _) => w.dead_end(first, *later),
            (Some(Story::Knot(knot)), _) => w.knot(knot, self.has_room),
            (None, Cause::Blocked(_)) => "Some cards can never move.".into(),
            (None, Cause::Conflict(contenders)) => w.conflict(contenders),
            (None, Cause::Unsorted(unsorted)) => {
                let start = match self.position.pinned().is_empty() {
                    true => "The cards are in order of rank, but",
                    false => "The cards can be put in order of rank, but then",
                };
                let (never, why) = (capitalised(&unfinished(unsorted)), w.gap(unsorted));
                format!("{start} no column can be emptied to sort them by suit. {never}.{why}")
            }
        })
    }

    /// What to say of the position that the best try leads to.
    pub fn ending_text(&self) -> Text {
        Text::write(|w| {
            w.mark(self.left_pinned().iter(), Role::Stuck);
            match self.left_pinned().len() as u64 {
                0 => {
                    "The cards are now in order of rank, but there is no room to sort them by suit."
                        .into()
                }
                left => format!(
                    "That leaves {} out of order, and no play leaves fewer.",
                    count(left, "card")
                ),
            }
        })
    }
}

/// `the hearts can never be finished`.
pub(super) fn unfinished(Unsorted { suits, is_every_suit, .. }: &Unsorted) -> String {
    let names = listed(suits.iter().map(|&suit| suit_name(suit).into()), "and");
    match suits.len() {
        0 => "the suits cannot all be finished".into(),
        2.. if *is_every_suit => "no suit can ever be finished".into(),
        _ => format!("the {names} can never be finished"),
    }
}

impl Writer {
    fn conflict(&self, contenders: &[Contender]) -> String {
        let cards = self.cards(contenders.iter().map(|it| it.card));
        let words = match contenders.len() {
            2 => format!("The {cards} both have to move, but only one of them can."),
            _ => format!(
                "The {cards} all have to move. Each of them can, but never all in one game."
            ),
        };
        let mut groups: Vec<(Exits, Vec<Card>)> = Vec::new();
        for it in contenders {
            match groups.iter_mut().find(|group| group.0 == it.exits) {
                Some(group) => group.1.push(it.card),
                None => groups.push((it.exits, vec![it.card])),
            }
        }
        if let [(exits, _)] = groups[..] {
            return format!("{words} Each can go only {}.", self.ways(exits));
        }
        if groups.len() > MOST_EXIT_SENTENCES {
            return words;
        }
        groups.into_iter().fold(words, |words, (exits, cards)| {
            format!("{words} The {} can go only {}.", self.cards(cards), self.ways(exits))
        })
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

    /// A sentence on what stops one suit, after a space, if one card shows that.
    fn gap(&self, unsorted: &Unsorted) -> String {
        let Some(Gap { card, parent, cover }) = unsorted.gap else { return String::new() };
        let why = match cover {
            Some(cover) => format!("the {} never leaves it", self.card(cover)),
            None => format!("that is open only while the {} is covered", self.card(card)),
        };
        format!(" The {} needs the {}, but {why}.", self.card(card), self.card(parent))
    }
}
