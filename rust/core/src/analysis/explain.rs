//! Why a position is lost: which pinned cards no line of play ever moves.

use crate::model::board::Board;
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::rules::{CardSet, Position};
use crate::solver::Solver;
use crate::solver::proofs::boxes::{Boxes, Goal, Region};
use crate::solver::proofs::sets::Sets;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Every pinned card that no line of play moves.
    pub stuck: CardSet,
    /// Whether one line lifts every pinned card, though the game is lost even so.
    pub all_lift_in_one_line: bool,
}

/// The goal of achieving something that no line of play met so far does.
struct News {
    /// The cards that no such line lifts.
    stuck: CardSet,
    /// Whether one of them lifts all.
    all_lift_in_one_line: bool,
}

impl News {
    fn record(&mut self, reached: Stage) {
        self.stuck &= reached.pinned;
        self.all_lift_in_one_line |= reached.pinned.is_empty();
    }
}

impl Goal for News {
    fn is_met(&self, region: &Region) -> bool {
        let pinned = region.stage.pinned;
        !(self.stuck - pinned).is_empty() || pinned.is_empty()
    }
}

impl Solver {
    /// Why `position` is lost, or `None` if it is not.
    pub fn explain(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<Explanation>> {
        let is_lost = self.is_lost(position, budget)?;
        is_lost.then(|| Explanation::of_loss(position, budget)).transpose()
    }
}

impl Explanation {
    /// Explains a `position` that is known to be lost.
    ///
    /// Boxes point to the lifts that may be new, or prove that there are none. Sets then show
    /// whether play really makes them.
    pub fn of_loss(position: &Position, budget: &mut Budget) -> Limited<Self> {
        let pins = Pins::new(position);
        let start = Board::new(position, &pins);
        let (mut boxes, mut sets) = (Boxes::new(&pins), Sets::new(start, &pins, budget)?);
        let mut news = News { stuck: pins.pinned, all_lift_in_one_line: pins.pinned.is_empty() };
        while !news.all_lift_in_one_line
            && let Some(stage) = sets.advance(&mut boxes, &mut news, budget)?
        {
            news.record(stage);
        }
        Ok(Self { stuck: news.stuck, all_lift_in_one_line: news.all_lift_in_one_line })
    }
}
