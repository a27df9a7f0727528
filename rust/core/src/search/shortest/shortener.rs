//! Which sweep looks for a shorter win next, and how long the complete search gets after it.

use super::ruler::{Ruler, Spot};
use super::sweep::Sweep;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::tuning::shortest::*;

#[derive(Clone, Copy)]
pub enum Shortener {
    /// A few plain sweeps, each much wider than the last.
    Usual { width: usize },
    /// Many varied sweeps, of which the last so many were `in_vain`.
    Tight { width: usize, nth: u64, in_vain: u64 },
}

impl Shortener {
    pub const FIRST: Self = Self::Usual { width: FIRST_WIDTH };

    /// Runs one sweep from `spot`, and gives the nodes of the complete search's next turn.
    pub fn take_turn(
        &mut self,
        ruler: &mut Ruler,
        spot: &Spot,
        budget: &mut Budget,
    ) -> Limited<u64> {
        let sweep = match *self {
            Self::Usual { width } | Self::Tight { width, .. } if width > MOST_WIDTH => {
                return Ok(u64::MAX);
            }
            Self::Usual { width } => Sweep::plain(width, &ruler.costs),
            Self::Tight { width, nth, .. } => Sweep::varied(nth, width, &ruler.costs),
        };
        let mut line = ruler.ledger.line(spot.board, ruler.bound.pins);
        let (length, before) = (line.len(), budget.nodes());
        let limited = sweep.shorten(spot.board, &mut line, &mut ruler.bound, budget);
        ruler.learn(spot, &line, budget)?;
        limited?;

        let (has_gained, gap) =
            (line.len() < length, line.len() - ruler.progress(spot).lower_bound);
        *self = match *self {
            Self::Usual { .. } if gap >= TIGHT_GAP => {
                Self::Tight { width: FIRST_WIDTH, nth: 0, in_vain: 0 }
            }
            Self::Usual { width } => Self::Usual { width: 3 * width },
            Self::Tight { width, nth, .. } if has_gained => {
                Self::Tight { width, nth: nth + 1, in_vain: 0 }
            }
            Self::Tight { width, nth, in_vain } => {
                Self::Tight { width: width * 13 / 10, nth: nth + 1, in_vain: in_vain + 1 }
            }
        };
        let spent = budget.nodes() - before;
        Ok(match *self {
            // The longer sweeps gain nothing, the likelier it is that only the proof is left.
            Self::Tight { in_vain, .. } => spent * in_vain / gap.max(1) as u64,
            _ if has_gained => spent * SHARES.0,
            _ => spent * SHARES.1,
        })
    }
}
