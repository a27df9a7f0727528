//! Which beam or sweep looks for a shorter win next, and how long the complete search gets then.

use super::beam::Beam;
use super::ruler::{Ruler, Spot};
use super::sweep::Sweep;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::tuning::shortest::*;

pub struct Shortener {
    beam_width: usize,
    /// Sweeps take over from beams once the line is seen to be far above the bound.
    is_tight: bool,
    sweep_width: usize,
    sweeps: u64,
    /// The sweeps since the last gain.
    in_vain: u64,
}

impl Default for Shortener {
    fn default() -> Self {
        Self {
            beam_width: FIRST_BEAM,
            is_tight: false,
            sweep_width: FIRST_SWEEP,
            sweeps: 0,
            in_vain: 0,
        }
    }
}

impl Shortener {
    /// Runs one beam or sweep from `spot`, and gives the nodes of the complete search's next turn.
    pub fn take_turn(
        &mut self,
        ruler: &mut Ruler,
        spot: &Spot,
        budget: &mut Budget,
    ) -> Limited<u64> {
        if self.beam_width.max(self.sweep_width) > MOST_WIDTH {
            return Ok(u64::MAX);
        }
        let (mut line, before, is_tight) = (ruler.line(spot), budget.nodes(), self.is_tight);
        let (length, costs, bound) = (line.len(), &ruler.costs, &mut ruler.bound);
        let limited = if is_tight {
            let sweep = Sweep::new(self.sweeps, self.sweep_width, costs);
            sweep.shorten(spot.board, &mut line, bound, budget)
        } else {
            let found =
                Beam::new(self.beam_width, length - 1, costs).search(spot.board, bound, budget);
            found.map(|found| line = found.unwrap_or_default())
        };
        ruler.learn(spot, &line, budget)?;
        limited?;

        let (known, spent) = (ruler.progress(spot), budget.nodes() - before);
        let (has_gained, gap) =
            (known.best < Some(length), known.best.unwrap_or(length) - known.lower_bound);
        self.is_tight |= gap >= TIGHT_GAP;
        if is_tight {
            self.sweeps += 1;
            self.in_vain = if has_gained { 0 } else { self.in_vain + 1 };
            self.sweep_width += if has_gained { 0 } else { self.sweep_width * 3 / 10 };
        } else {
            self.beam_width *= 3;
        }
        Ok(match (self.is_tight, has_gained) {
            // The longer sweeps gain nothing, the likelier it is that only the proof is left.
            (true, _) => spent * self.in_vain / gap.max(1) as u64,
            (false, _) if gap <= SMALL_GAP => spent * SHARE_OF_SMALL_GAP,
            (false, true) => spent * SHARES.0,
            (false, false) => spent * SHARES.1,
        })
    }
}
