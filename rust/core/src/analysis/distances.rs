//! The length of the shortest win that begins with each legal move.

use std::cell::Cell;

use crate::rules::{Move, Position};
use crate::search::model::line::to_steps;
use crate::search::model::pins::Pins;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::shortest::Ruler;
use crate::search::{SHORTEST_NODES, Solver, Verdict};

impl Solver {
    /// For each legal move, the length of the shortest win that begins with it, or `None` if it
    /// loses. With no limit of time or nodes, it gets [`SHORTEST_NODES`].
    pub fn distances(
        &mut self,
        position: &Position,
        budget: &mut Budget,
    ) -> Limited<Vec<(Move, Option<usize>)>> {
        let moves = position.legal_moves();
        let Some(win) = self.some_win(position, budget)? else {
            return Ok(moves.into_iter().map(|mv| (mv, None)).collect());
        };
        budget.by_default(SHORTEST_NODES, |budget| {
            let (pins, progress) = (Pins::pinning_every_break(position), &Cell::default());
            let (mut ruler, start) = Ruler::new(position, &pins, self.tuning.sweep, budget)?;
            ruler.learn(&start, &to_steps(position, &win), budget)?;
            ruler.measure(&start, progress, budget)?;

            let (mut found, shortest) = (Vec::new(), ruler.line(&start));
            for (mv, verdict) in self.verdicts_or_limits(position, budget) {
                if verdict? == Verdict::Unwinnable {
                    found.push((mv, None));
                    continue;
                }
                let spot = ruler.after(&start, &to_steps(position, &[mv]), budget)?;
                let after = position.after_unchecked(&[mv]);
                let win = match mv.dst.filter(|_| position.is_reversible_unchecked(mv)) {
                    _ if ruler.progress(&spot).best.is_some() => Vec::new(),
                    Some(src) => {
                        let back = Move { src, dst: Some(mv.src), ..mv };
                        [&to_steps(&after, &[back]), &shortest[..]].concat()
                    }
                    None => to_steps(&after, &self.some_win(&after, budget)?.unwrap_or_default()),
                };
                ruler.learn(&spot, &win, budget)?;
                ruler.relate(&start, &spot, 1);
                found.push((mv, Some(1 + ruler.measure(&spot, progress, budget)?)));
            }
            Ok(found)
        })
    }
}
