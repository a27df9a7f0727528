//! A loss told as the play that soon ends, or as a knot.

use super::english::{a_rank_in_words, agreeing, capitalised, listed, rank_in_words, spelled};
use super::writer::{Role, Writer};
use crate::analysis::Knot;
use crate::rules::{Action, Card, CardSet, Target};

/// A sentence says what at most so many ranks need.
const NEEDS_IN_A_SENTENCE: usize = 3;
/// Of the cards that a knot needs, those that can be open are named only if they are this few,
const MOST_EXCEPTIONS: i32 = 3;
/// and if the knot has no more cards than this, which keeps the whole within 90 words.
const MOST_CARDS_WITH_EXCEPTIONS: usize = 8;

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
            sentences.push(self.out_of_reach(knot));
        }
        let no_room = match has_room {
            true => "no column is ever empty at the right time",
            false => "no column can ever be emptied",
        };
        sentences
            .push(kings.map_or(no_room.into(), |kings| format!("{}, but {no_room}", need(kings))));
        if let [card] = knot.cards[..] {
            sentences[1] = sentences[1].replace(&format!("the {}", self.card(card)), "it");
        }
        Vec::from_iter(sentences.iter().map(|words| capitalised(words) + ".")).join(" ")
    }

    /// Why the cards of a `knot` never get the cards that they need.
    fn out_of_reach(&self, &Knot { ref cards, needed, buried, behind }: &Knot) -> String {
        let rank =
            needed.first().map(Card::rank).filter(|&rank| needed.iter().all(|c| c.rank() == rank));
        let (all, none) = match rank.map(rank_in_words) {
            Some(rank) => (format!("every {rank} is"), format!("no {rank} is")),
            None => ("every card they need is".into(), "no card they need is".into()),
        };
        let place = match behind == buried {
            true => agreeing(cards.len(), "behind it", "behind the knot"),
            false => "for good",
        };
        let others = needed - buried;
        if others.is_empty() {
            format!("but {all} buried {place}")
        } else if buried.len() < others.len()
            || others.len() > MOST_EXCEPTIONS
            || cards.len() > MOST_CARDS_WITH_EXCEPTIONS
        {
            format!("but {none} ever free at the right time")
        } else {
            let (names, are) =
                (self.cards(others.iter()), agreeing(others.len() as usize, "is", "are"));
            format!(
                "{all} buried {place}, except the {names}, which {are} never free at the right time"
            )
        }
    }
}
