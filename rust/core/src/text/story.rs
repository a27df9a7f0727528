//! A loss told as the play that soon ends, or as a knot.

use super::english::{
    a_rank_in_words, agreeing, capitalised, first_within, listed, rank_in_words, spelled,
};
use super::writer::{Role, Writer};
use crate::analysis::Knot;
use crate::rules::{Action, Card, CardSet, Target};

/// A sentence says what at most so many ranks need.
const NEEDS_IN_A_SENTENCE: usize = 3;
/// Of the cards that a knot needs, those that can be open are named only if they are this few.
const MOST_EXCEPTIONS: i32 = 3;
const MOST_WORDS: usize = 90;

/// `a seven`, or for a king `an empty column`.
pub(super) fn place_for(card: Card) -> String {
    if card.is_king() { "an empty column".into() } else { a_rank_in_words(card.rank() + 1) }
}

impl Writer {
    pub fn dead_end(&self, first: &[Action], later: CardSet) -> String {
        if first.is_empty() {
            return "There is no legal move: nothing fits anywhere, and no column is empty.".into();
        }
        let moves = || listed(first.iter().map(|action| self.action(action)), "and");
        let (start, end) = match self.moves_of_one_rank(first) {
            Some(words) => (words, ", and after that nothing new can."),
            None if first.len() == 1 => {
                (format!("The only move is {}", moves()), ", and after that nothing new can move.")
            }
            None => {
                (format!("The only moves are {}", moves()), ". After that nothing new can move.")
            }
        };
        if later.is_empty() {
            return start + end;
        }
        format!(
            "{start}. Later the {} can move too, but no other card ever does.",
            self.cards(later.iter())
        )
    }

    /// `Only a six can move, onto the 7♦`, if there are several moves and that says them all.
    fn moves_of_one_rank(&self, moves: &[Action]) -> Option<String> {
        let heads = CardSet::from_iter(moves.iter().map(Action::head));
        let targets = moves.iter().map(|action| match action.target {
            Target::Card(card) if card.rank() == moves[0].head().rank() + 1 => Some(card),
            _ => None,
        });
        let targets: CardSet = targets.collect::<Option<_>>().filter(|_| moves.len() > 1)?;
        let named = |cards: CardSet| {
            cards.first().map(|card| match cards.len() {
                1 => format!("the {}", self.card(card)),
                _ => a_rank_in_words(card.rank()),
            })
        };
        Some(format!("Only {} can move, onto {}", named(heads)?, named(targets)?))
    }

    pub fn knot(&self, knot: &Knot, has_room: bool) -> String {
        self.mark(knot.cards.iter().copied(), Role::Stuck);
        self.mark(knot.needed.iter(), Role::Needed);
        self.mark(knot.buried.iter(), Role::Buried);
        first_within(MOST_WORDS, [MOST_EXCEPTIONS, 0].map(|it| self.told(knot, has_room, it)))
    }

    /// The words for a `knot`, which name at most so many `exceptions`.
    fn told(&self, knot: &Knot, has_room: bool, exceptions: i32) -> String {
        let need = |same: &[Card]| {
            let needs = agreeing(same.len(), "needs", "need");
            format!("the {} {needs} {}", self.cards(same.iter().copied()), place_for(same[0]))
        };
        let mut ranks = Vec::from_iter(knot.cards.chunk_by(|a, b| a.rank() == b.rank()));
        let kings = ranks.pop_if(|cards| cards[0].is_king());

        let mut sentences = vec![match knot.cards[..] {
            [card] => format!("the {} can never move", self.card(card)),
            _ => format!("{} cards form a knot", spelled(knot.cards.len())),
        }];
        if !ranks.is_empty() {
            // As few sentences as will do, of about equal length.
            let size = ranks.len().div_ceil(ranks.len().div_ceil(NEEDS_IN_A_SENTENCE));
            sentences.extend(ranks.chunks(size).map(|some| match some {
                [others @ .., last] if !others.is_empty() => {
                    let others = Vec::from_iter(others.iter().map(|same| need(same)));
                    format!("{}, and {}", others.join(", "), need(last))
                }
                _ => need(some[0]),
            }));
            sentences.push(self.out_of_reach(knot, exceptions));
        }
        let no_room = match (has_room, knot.cards.len()) {
            (true, 1) => "it is covered whenever a column is empty",
            (true, _) => "the whole knot is covered whenever a column is empty",
            (false, _) => "no column can ever be emptied",
        };
        sentences
            .push(kings.map_or(no_room.into(), |kings| format!("{}, but {no_room}", need(kings))));
        if let [card] = knot.cards[..] {
            sentences[1] = sentences[1].replace(&format!("the {}", self.card(card)), "it");
        }
        Vec::from_iter(sentences.iter().map(|words| capitalised(words) + ".")).join(" ")
    }

    /// Why the cards of a `knot` never get the cards that they need.
    fn out_of_reach(&self, knot: &Knot, exceptions: i32) -> String {
        let &Knot { ref cards, needed, buried, behind, covered } = knot;
        let rank_of = |cards: CardSet| {
            cards.first().map(Card::rank).filter(|&rank| cards.iter().all(|c| c.rank() == rank))
        };
        let all = rank_of(needed).map_or("card they need".into(), rank_in_words);
        let place = match behind == buried {
            true => agreeing(cards.len(), "behind it", "behind the knot"),
            false => "for good",
        };
        let others = needed - buried;
        if others.is_empty() {
            return format!("but every {all} is buried {place}");
        }

        // The cards that need one of those, which can be open.
        let wanting = others.true_children().same_ranks() & cards.iter().copied().collect();
        let names = self.cards(cards.iter().copied().filter(|&card| wanting.contains(card)));
        let (count, can_be_uncovered) = (others.len() as usize, !(wanting - covered).is_empty());
        let them = agreeing(count, "it", "them");
        let covered_while = |them: &str| match rank_of(wanting).filter(|_| wanting.len() <= 2) {
            Some(_) => format!("the {names} {}", agreeing(wanting.len() as usize, "is", "are")),
            None => format!("the cards that need {them} are"),
        };
        if others.len() <= exceptions.min(buried.len()) {
            let start =
                format!("every {all} is buried {place}, except the {}", self.cards(others.iter()));
            let are = agreeing(count, "is", "are");
            match can_be_uncovered {
                true => {
                    format!("{start}, which {are} open only while {} covered", covered_while(them))
                }
                false => format!("{start}. But the {names} can never be uncovered to reach {them}"),
            }
        } else if can_be_uncovered || exceptions == 0 {
            format!("but every {all} is buried, or open only while {} covered", covered_while("it"))
        } else if (needed - wanting.true_parents().same_ranks()).is_empty() {
            format!("but the {names} can never be uncovered")
        } else {
            format!(
                "but the {names} can never be uncovered, and every card that the others need is buried"
            )
        }
    }
}
