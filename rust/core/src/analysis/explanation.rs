//! Why a lost position is lost, in two stages: the stuck cards, and then the rest.

use super::stuck::stuck_cards;
use super::{Cause, Invariants, Story};
use crate::rules::{Card, CardSet, Move, Position};
use crate::search::Solver;
use crate::search::resources::budget::{Budget, Limited};

/// A lost position and its *stuck* cards: the pinned cards that no line of play moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Loss {
    position: Position,
    stuck: CardSet,
}

/// All that is known of a loss.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    pub position: Position,
    pub cause: Cause,
    /// A shorter account than `cause`, if there is one. With a blocked column there always is.
    pub story: Option<Story>,
    /// Whether any line of play has an empty column.
    pub has_room: bool,
    /// A line that moves as many pinned cards as any line can.
    pub best_try: Vec<Move>,
}

impl Solver {
    /// The stuck cards of `position`, or `None` if it is not lost.
    pub fn loss(&mut self, position: &Position, budget: &mut Budget) -> Limited<Option<Loss>> {
        self.is_lost(position, budget)?.then(|| Loss::find_unchecked(position, budget)).transpose()
    }
}

impl Loss {
    /// Finds the stuck cards. The caller ensures that `position` is lost.
    pub fn find_unchecked(position: &Position, budget: &mut Budget) -> Limited<Self> {
        Ok(Self::new_unchecked(position.clone(), stuck_cards(position, budget)?))
    }

    /// A loss that was found before. The caller ensures that `stuck` belongs to `position`.
    pub fn new_unchecked(position: Position, stuck: CardSet) -> Self {
        Self { position, stuck }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn stuck(&self) -> CardSet {
        self.stuck
    }

    /// Each column's stuck card that is nearest its open end, from left to right.
    pub fn blockers(&self) -> Vec<Card> {
        self.position.outermost(self.stuck)
    }

    /// Works out the rest, which takes a second and longer search.
    pub fn explain(&self, budget: &mut Budget) -> Limited<Explanation> {
        let invariants = Invariants::of(&self.position, self.stuck, budget)?;
        let cause = Cause::of(&self.position, &invariants);
        Ok(Explanation {
            position: self.position.clone(),
            story: Story::of(&self.position, cause.reasons()),
            cause,
            has_room: !invariants.never.empty_column,
            best_try: invariants.best_try,
        })
    }
}

impl Explanation {
    /// The cards that are still pinned after the best try.
    pub fn left_pinned(&self) -> CardSet {
        self.position.after_unchecked(&self.best_try).pinned()
    }
}
