//! Why a position is lost: which pinned cards no line of play ever moves.

use crate::model::board::Board;
use crate::model::census::Census;
use crate::model::pins::Pins;
use crate::resources::budget::{Budget, Limited};
use crate::resources::table::Table;
use crate::rules::{Card, CardSet, Position};
use crate::solver::proofs::sets::Sets;
use crate::solver::{Decision, Solver};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Every pinned card that no line of play moves.
    pub stuck: Vec<Card>,
    /// Whether one line lifts every pinned card, though the game is lost even so.
    pub all_lift_in_one_line: bool,
}

/// What some lines of play achieve between them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Feats {
    /// The cards that some line lifts.
    lifted: CardSet,
    /// Whether one line leaves no card pinned.
    all_in_one_line: bool,
}

impl Feats {
    fn and(self, lifted: CardSet, all_in_one_line: bool) -> Self {
        Self {
            lifted: self.lifted | lifted,
            all_in_one_line: self.all_in_one_line | all_in_one_line,
        }
    }
}

impl Solver {
    /// Why `position` is lost, or `None` if it is not.
    ///
    /// It covers the reachable positions as sets, leaving out only the stages from which counting
    /// shows that nothing new can be achieved.
    pub fn explain(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<Explanation>> {
        let pins = Pins::new(position);
        let start = Board::new(position, &pins);
        let Decision::Lost = self.decide(start, &pins, budget)? else { return Ok(None) };

        let mut sets = Sets::new(start, &pins, budget)?;
        let mut known = Table::default();
        let mut achieved = Feats::default();
        loop {
            let promises_news = |census: &Census, budget: &mut Budget| {
                let reach = within_reach(census, &pins, &mut known, budget)?;
                let lifted = (pins.pinned - census.pinned) | reach.lifted;
                Ok(achieved.and(lifted, reach.all_in_one_line) != achieved)
            };
            let Some(closed) = sets.close_next(promises_news, budget)? else { break };
            achieved =
                achieved.and(pins.pinned - closed.census.pinned, closed.census.pinned.is_empty());
        }
        let stuck = (pins.pinned - achieved.lifted).iter().collect();
        Ok(Some(Explanation { stuck, all_lift_in_one_line: achieved.all_in_one_line }))
    }
}

/// All that counting allows to be achieved after the stage of `census`.
fn within_reach(
    census: &Census,
    pins: &Pins,
    known: &mut Table<CardSet, Feats>,
    budget: &mut Budget,
) -> Limited<Feats> {
    let everything = Feats { lifted: census.pinned, all_in_one_line: true };
    if census.pinned.is_empty() {
        return Ok(everything);
    }
    if let Some(reach) = known.get(census.pinned) {
        return Ok(reach);
    }
    budget.spend()?;
    let mut reach = Feats { lifted: census.possible_lifts(), all_in_one_line: false };
    for card in reach.lifted.iter() {
        if reach != everything {
            let later = within_reach(&census.after_lift(card, pins), pins, known, budget)?;
            reach = reach.and(later.lifted, later.all_in_one_line);
        }
    }
    known.insert(census.pinned, reach, budget)?;
    Ok(reach)
}
