//! Positions to test on: deals, layouts that no deal reaches, and the border of won and lost.

use rand_mt::Mt;

use super::{after, solve};
use crate::rules::{COLUMNS, Card, Deal, Move, Numbering, Position};
use crate::search::Verdict;

pub struct Random(Mt);

impl Random {
    pub fn new(seed: u32) -> Self {
        Self(Mt::new(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.next_u32() as usize % limit
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len().max(1))).copied()
    }

    pub fn deal(&mut self) -> Position {
        Deal::new(Numbering::Ms, 1 + u128::from(self.0.next_u32())).unwrap().position()
    }

    /// Three or four suits, cut into runs and stacked, often in descending order. In half of the
    /// layouts one suit is left whole.
    pub fn layout(&mut self) -> Position {
        let (suits, first_suit) = (3 + self.below(4).min(1), self.below(4));
        let (has_whole_suit, cuts) = (self.below(2) == 0, 4 + self.below(7));
        let mut runs: Vec<Vec<Card>> = Vec::new();
        for nth in 0..suits {
            let mut run = Vec::new();
            for rank in (1..=13).rev() {
                run.push(Card::new_unchecked(rank, ((first_suit + nth) % 4) as u8));
                if rank == 1 || self.below(10) < cuts && !(has_whole_suit && nth == 0) {
                    runs.insert(self.below(runs.len() + 1), std::mem::take(&mut run));
                }
            }
        }
        let mut columns: [Vec<Card>; COLUMNS] = Default::default();
        let tidiness = self.below(4);
        for (nth, run) in runs.into_iter().enumerate() {
            let fits = |column: &Vec<Card>| {
                column.last().is_some_and(|end| end.rank() == run[0].rank() + 1)
            };
            let column = match columns.iter().position(fits) {
                _ if nth < COLUMNS => nth,
                Some(fitting) if self.below(3) < tidiness => fitting,
                _ => self.below(COLUMNS),
            };
            columns[column].extend(run);
        }
        Position::from_columns(&columns).unwrap()
    }

    /// `position` after a few swaps of two cards of one rank, which leave the same places pinned.
    pub fn variant(&mut self, position: &Position) -> Position {
        let mut columns = position.columns().map(<[Card]>::to_vec);
        let cards = columns.concat();
        for _ in 0..self.below(6) {
            let a = self.pick(&cards).unwrap();
            let twins = Vec::from_iter(cards.iter().copied().filter(|b| b.rank() == a.rank()));
            let b = self.pick(&twins).unwrap();
            for card in columns.iter_mut().flatten().filter(|card| [a, b].contains(card)) {
                *card = if *card == a { b } else { a };
            }
        }
        Position::from_columns(&columns).unwrap()
    }

    pub fn start(&mut self) -> Position {
        if self.below(3) == 0 { self.deal() } else { self.layout() }
    }

    /// A legal move. Half the time it is one that fills an empty column, which tends to lose.
    pub fn careless_move(&mut self, position: &Position) -> Option<Move> {
        let moves = position.legal_moves();
        let fills =
            |mv: &Move| mv.dst.is_some_and(|dst| position.columns()[usize::from(dst)].is_empty());
        let filling: Vec<Move> = moves.iter().copied().filter(fills).collect();
        self.pick(&filling).filter(|_| self.below(2) == 0).or(self.pick(&moves))
    }

    /// A start, and a game from it: part of a win, and then careless moves.
    pub fn game(&mut self) -> (Position, Vec<Move>) {
        let start = self.start();
        let mut moves = solve(&start).moves;
        moves.truncate(self.below(moves.len() / 3 + 1));
        let mut position = after(&start, &moves);
        for _ in 0..60 {
            let Some(mv) = self.careless_move(&position) else { break };
            position.play(mv).unwrap();
            moves.push(mv);
        }
        (start, moves)
    }

    /// Two positions one move apart, of which the solver calls the first won and the second lost.
    pub fn border(&mut self) -> [Position; 2] {
        loop {
            let (start, moves) = self.game();
            let is_won = |played: usize| {
                solve(&after(&start, &moves[..played])).verdict == Verdict::Winnable
            };
            if !is_won(moves.len()) && is_won(0) {
                let lost =
                    Vec::from_iter(0..=moves.len()).partition_point(|&played| is_won(played));
                return [lost - 1, lost].map(|played| after(&start, &moves[..played]));
            }
        }
    }
}
