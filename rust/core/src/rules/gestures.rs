//! The moves that a player's gestures stand for.

use crate::rules::{COLUMNS, KING, Move, Position, Target, runs, sort_few};

impl Position {
    /// How many cards at the open end of `column` are of one suit and in descending order.
    pub fn run_length(&self, column: u8) -> u8 {
        let run = self.columns().get(usize::from(column)).and_then(|cards| runs(cards).next_back());
        run.map_or(0, |run| run.len() as u8)
    }

    /// Where the last `count` cards of `src` can go as a pile, the most obvious place first: the
    /// foundation, their own suit, another suit, and an empty column.
    pub fn destinations(&self, src: u8, count: u8) -> Vec<Move> {
        let places = [None].into_iter().chain((0..COLUMNS as u8).map(Some));
        let piles = places.map(|dst| Move { src, dst, count });
        let mut actions = Vec::from_iter(piles.filter_map(|pile| self.action(pile).ok()));
        sort_few(&mut actions, |action| match action.target {
            Target::Foundation => 0,
            Target::Card(card) if card.suit() == action.head().suit() => 1,
            Target::Card(_) => 2,
            Target::EmptyColumn(_) => 3,
        });
        actions.into_iter().map(|action| action.mv).collect()
    }

    /// Every move of a run or a pile that can be made in one turn.
    pub fn piles(&self) -> impl Iterator<Item = Move> {
        (0..).zip(self.columns()).flat_map(move |(src, cards)| {
            let pile = cards.chunk_by(|lower, upper| lower.rank() == upper.rank() + 1).next_back();
            let length = pile.map_or(0, |pile| pile.len() as u8);
            (1..=length).flat_map(move |count| self.destinations(src, count))
        })
    }

    /// How much of `column` a player most likely means: a whole suit, else the longest pile that
    /// fits on a card, else its run.
    pub fn natural_count(&self, column: u8) -> u8 {
        let needs_no_room =
            |mv: &Move| mv.dst.is_none_or(|dst| !self.columns()[usize::from(dst)].is_empty());
        let fits = |&count: &u8| self.destinations(column, count).iter().any(needs_no_room);
        (1..=KING).rev().find(fits).unwrap_or_else(|| self.run_length(column))
    }

    /// `pile`, or if that cannot move, however many cards can go between the same two places.
    pub fn fitted(&self, pile: Move) -> Move {
        let mut piles =
            [pile.count].into_iter().chain(1..=KING).map(|count| Move { count, ..pile });
        piles.find(|&pile| self.expand_pile(pile).is_ok()).unwrap_or(pile)
    }

    /// The move that sends a finished suit up, if there is one.
    pub fn finished_suit(&self) -> Option<Move> {
        self.legal_moves().into_iter().find(|mv| mv.dst.is_none())
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::examples::position;

    #[test]
    fn a_card_goes_to_its_own_suit_first_and_to_an_empty_column_last() {
        let position = position(
            "KH QH JH TH 9H 8H 7H 6H 5H 4H 3H | | KS QS JS TS 9S 8S 7S 6S 5S 4S AS 3S | AH 2S | 2H",
        );
        let places = |src| Vec::from_iter(position.destinations(src, 1).iter().map(|mv| mv.dst));
        assert_eq!(places(3)[..3], [Some(2), Some(0), Some(1)]);
        assert_eq!(places(4)[..3], [Some(0), Some(2), Some(1)]);
        assert_eq!((places(1), places(10)), (vec![], vec![]));
        assert_eq!([0, 1, 2, 10].map(|column| position.natural_count(column)), [11, 0, 1, 0]);
        assert!(position.legal_moves().iter().all(|&mv| position.piles().any(|pile| pile == mv)));
    }
}
