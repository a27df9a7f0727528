//! A move as a player sees it: cards, and where they go.

use crate::rules::position::continues_run;
use crate::rules::{Card, IllegalMove, Move, Position};

/// Where moved cards land.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Card(Card),
    /// The column with this index.
    EmptyColumn(u8),
    Foundation,
}

/// A move together with its cards, so that it can be understood without the position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Action {
    pub mv: Move,
    /// The cards that move, highest first. There is at least one.
    pub cards: Vec<Card>,
    pub target: Target,
}

impl Action {
    /// The highest card that moves.
    pub fn head(&self) -> Card {
        self.cards[0]
    }

    /// Whether the same card goes to the same place. Any empty column counts as any other.
    pub(crate) fn is_like(&self, other: &Self) -> bool {
        let both_go_down = [self, other].iter().all(|a| matches!(a.target, Target::EmptyColumn(_)));
        self.head() == other.head() && (both_go_down || self.target == other.target)
    }
}

impl Position {
    /// What moving a run, or a descending pile of mixed suits, does here.
    pub fn action(&self, pile: Move) -> Result<Action, IllegalMove> {
        self.expand_pile(pile).map(|_| self.action_unchecked(pile))
    }

    pub(crate) fn action_unchecked(&self, mv: Move) -> Action {
        let (columns, count) = (self.columns(), usize::from(mv.count));
        let source = columns[usize::from(mv.src)];
        let target = mv.dst.map_or(Target::Foundation, |dst| {
            columns[usize::from(dst)].last().map_or(Target::EmptyColumn(dst), |&c| Target::Card(c))
        });
        Action { mv, cards: source[source.len() - count..].to_vec(), target }
    }

    /// The action of each of the [`legal_moves`](Self::legal_moves).
    pub(crate) fn actions(&self) -> Vec<Action> {
        self.legal_moves().into_iter().map(|mv| self.action_unchecked(mv)).collect()
    }
}

/// `cards`, cut wherever they stop descending in one suit.
pub fn runs(cards: &[Card]) -> impl DoubleEndedIterator<Item = &[Card]> {
    cards.chunk_by(|&lower, &upper| continues_run(lower, upper))
}
