//! Why a position is lost: which pinned cards no line of play ever moves.

use crate::Position;
use crate::model::board::Board;
use crate::model::pins::Pins;
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::table::Table;
use crate::rules::card::{Card, Cards, cards};
use crate::solver::proofs::sets::Sets;
use crate::solver::{Decision, Solver};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Explanation {
    /// Every pinned card that no line of play moves.
    pub stuck: Vec<Card>,
    /// Whether one line lifts every pinned card, though the game is lost even so.
    pub all_lift_in_one_line: bool,
}

/// Stands, in a set of cards, for reaching the stage with nothing pinned. No card has this bit.
const ALL_LIFTED: Cards = 1;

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
        let mut unachieved = pins.pinned | ALL_LIFTED;
        loop {
            let promises_news = |stage: &Stage, budget: &mut Budget| {
                Ok((pins.pinned & !stage.pinned | within_reach(stage, &pins, &mut known, budget)?)
                    & unachieved
                    != 0)
            };
            let Some(closed) = sets.close_next(promises_news, budget)? else { break };
            unachieved &= closed.stage.pinned | Cards::from(closed.stage.pinned != 0);
        }
        let stuck = cards(unachieved & !ALL_LIFTED).collect();
        Ok(Some(Explanation { stuck, all_lift_in_one_line: unachieved & ALL_LIFTED == 0 }))
    }
}

/// Every card that counting allows to be lifted at some time after `stage`.
fn within_reach(
    stage: &Stage,
    pins: &Pins,
    known: &mut Table<u64, Cards>,
    budget: &mut Budget,
) -> Limited<Cards> {
    if stage.pinned == 0 {
        return Ok(ALL_LIFTED);
    }
    if let Some(reach) = known.get(stage.pinned) {
        return Ok(reach);
    }
    budget.spend()?;
    let mut reach = stage.possible_lifts();
    for card in cards(reach) {
        if reach != stage.pinned | ALL_LIFTED {
            reach |= within_reach(&stage.after_lift(card, pins), pins, known, budget)?;
        }
    }
    known.insert(stage.pinned, reach, budget)?;
    Ok(reach)
}
