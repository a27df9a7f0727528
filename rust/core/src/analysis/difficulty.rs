//! Grades: how often the simulated [`Player`] wins.

use strum::{Display, EnumString};

use super::player::Player;
use crate::rules::Position;
use crate::search::Solver;
use crate::search::model::board::Board;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Grade {
    Easy = 1,
    Medium,
    Hard,
    Expert,
}

impl Grade {
    /// How many games a grade rests on.
    pub const GAMES: u64 = 200;

    /// The grade for this many wins in [`GAMES`](Self::GAMES) games.
    pub fn of(wins: u64) -> Self {
        match 100 * wins / Self::GAMES {
            30.. => Self::Easy,
            10.. => Self::Medium,
            2.. => Self::Hard,
            _ => Self::Expert,
        }
    }
}

impl Solver {
    /// The grade of `position`, or `None` if it cannot be won. Play ends once the grade is certain.
    pub fn difficulty(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<Grade>> {
        let is_certain = |wins, left| Grade::of(wins) == Grade::of(wins + left);
        Ok(self.count_wins(position, Grade::GAMES, is_certain, budget)?.map(Grade::of))
    }

    /// How many of [`Grade::GAMES`] games the player wins, or `None` if `position` cannot be won.
    pub fn simulated_wins(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<u64>> {
        self.wins_in(Grade::GAMES, position, budget)
    }

    /// How many of the first `games` games the player wins, or `None` if `position` cannot be won.
    pub fn wins_in(
        &mut self,
        games: u64,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Option<u64>> {
        self.count_wins(position, games, |_, _| false, budget)
    }

    /// Plays `games` games, or until the wins so far and the games left are `enough` to know.
    fn count_wins(
        &mut self,
        position: &Position,
        games: u64,
        enough: impl Fn(u64, u64) -> bool,
        budget: &mut Budget,
    ) -> Limited<Option<u64>> {
        if self.is_lost(position, budget)? {
            return Ok(None);
        }
        if position.is_won() {
            return Ok(Some(games)); // Such games cost no nodes, so no limit could stop them.
        }
        let pins = Pins::new(position);
        let (mut player, mut wins) = (Player::new(Board::new(position, &pins), &pins), 0);
        for game in 0..games {
            if enough(wins, games - game) {
                break;
            }
            wins += u64::from(player.wins(game, budget)?);
        }
        Ok(Some(wins))
    }
}
