//! Sharing one limit of memory among threads.

use std::cell::Cell;
use std::sync::RwLock;

use crate::{Budget, Limit, Limits, Outcome, Position, Solver, Verdict};

/// Solves games on the threads that call it. Time and nodes are limited for each game, and memory
/// for all the threads together.
///
/// A game first gets an equal share of the memory. If that is too little, it is searched again
/// with all of it while the other threads wait, so no answer depends on the number of threads.
pub struct Runner {
    threads: usize,
    limits: Limits,
    shortest: bool,
    /// Read by a game that keeps to its share of the memory, written by one that needs it all.
    memory: RwLock<()>,
}

impl Runner {
    /// A runner for at most so many `threads` at once. With `shortest`, it shortens each win.
    pub fn new(threads: usize, limits: Limits, shortest: bool) -> Self {
        Self { threads: threads.max(1), limits, shortest, memory: RwLock::default() }
    }

    /// The outcome of [`Solver::solve`] or [`Solver::shortest`].
    pub fn solve(&self, position: &Position, cancelled: &mut dyn FnMut() -> bool) -> Outcome {
        let search = |solver: &mut Solver, budget: &mut Budget| match self.shortest {
            true => solver.shortest(position, budget, &Cell::default()),
            false => solver.solve(position, budget),
        };
        match self.attempts(self.limits, cancelled, search) {
            (first, Some(retry)) => best_of(first, retry),
            (first, None) => first,
        }
    }

    /// [`solve`](Self::solve), and for a win also [`Solver::simulated_wins`].
    ///
    /// A game that was won within the limits takes little to grade, so only memory limits that.
    /// If it cannot be graded, its verdict is unknown: every win comes with its grade.
    pub fn solve_and_grade(
        &self,
        position: &Position,
        cancelled: &mut dyn FnMut() -> bool,
    ) -> (Outcome, Option<u64>) {
        let outcome = self.solve(position, cancelled);
        if outcome.verdict != Verdict::Winnable {
            return (outcome, None);
        }
        let limits = Limits { memory: self.limits.memory, ..Limits::default() };
        let play =
            |solver: &mut Solver, budget: &mut Budget| solver.simulated_wins(position, budget);
        let (first, retry) = self.attempts(limits, cancelled, play);
        match retry.unwrap_or(first) {
            Ok(wins) => (outcome, wins),
            Err(limit) => {
                let (verdict, moves, limit) = (Verdict::Unknown, Vec::new(), Some(limit));
                (Outcome { verdict, moves, limit, ..outcome }, None)
            }
        }
    }

    /// Runs `search` with a share of the memory, and if that was too little, again with all of it.
    ///
    /// The two attempts share the time limit, and waiting for the other threads costs none of it.
    /// The retry gets all the nodes, so that it ends where a search on one thread would.
    fn attempts<T>(
        &self,
        limits: Limits,
        cancelled: &mut dyn FnMut() -> bool,
        search: impl Fn(&mut Solver, &mut Budget) -> T,
    ) -> (T, Option<T>) {
        let mut attempt = |limits| {
            let mut budget = Budget::new(limits, cancelled);
            let value = Solver::with_local(|solver| search(solver, &mut budget));
            (value, budget.remaining(), budget.memory.has_refused)
        };
        let share = limits.memory.map(|bytes| bytes / self.threads);
        let sharing = self.memory.read();
        let (first, left, was_short) = attempt(Limits { memory: share, ..limits });
        drop(sharing);
        if !was_short || share == limits.memory {
            return (first, None);
        }
        let _alone = self.memory.write();
        (first, Some(attempt(Limits { time: left.time, ..limits }).0))
    }
}

/// The outcome of a retry, with what the first attempt knew if the retry did not get as far.
fn best_of(first: Outcome, mut retry: Outcome) -> Outcome {
    retry.elapsed += first.elapsed;
    if matches!(retry.limit, Some(Limit::Time | Limit::Cancelled)) && !first.moves.is_empty() {
        retry.lower_bound = retry.lower_bound.max(first.lower_bound);
        if retry.moves.is_empty() || first.moves.len() < retry.moves.len() {
            (retry.verdict, retry.moves) = (first.verdict, first.moves);
        }
    }
    retry
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Move;
    use crate::rules::examples::deal;

    #[test]
    fn neither_a_small_share_of_the_memory_nor_the_node_limit_stops_a_grade() {
        let graded = |threads, limits, number| {
            let (outcome, wins) =
                Runner::new(threads, limits, false).solve_and_grade(&deal(number), &mut || false);
            (outcome.verdict, outcome.nodes, wins)
        };
        let (verdict, nodes, wins) = graded(1, Limits::default(), 24);
        assert_eq!((verdict, wins.is_some()), (Verdict::Winnable, true));
        let tight = Limits { nodes: Some(nodes), memory: Some(1 << 30), time: None };
        assert_eq!(graded(1 << 30, tight, 24), (verdict, nodes, wins));
        assert_eq!(graded(1, Limits::default(), 6).2, None);
    }

    #[test]
    fn a_retry_that_runs_out_of_time_loses_nothing() {
        let outcome = |verdict, length, lower_bound, limit| Outcome {
            verdict,
            moves: vec![Move { src: 0, dst: Some(1), count: 1 }; length],
            lower_bound,
            limit: Some(limit),
            nodes: 0,
            elapsed: Duration::from_secs(1),
        };
        let first = outcome(Verdict::Winnable, 70, 60, Limit::Memory);
        for (verdict, length, kept) in
            [(Verdict::Unknown, 0, 70), (Verdict::Winnable, 80, 70), (Verdict::Winnable, 65, 65)]
        {
            let best = best_of(first.clone(), outcome(verdict, length, 50, Limit::Time));
            assert_eq!((best.verdict, best.moves.len()), (Verdict::Winnable, kept));
            assert_eq!((best.lower_bound, best.limit), (60, Some(Limit::Time)));
            assert_eq!(best.elapsed, Duration::from_secs(2));
        }
    }
}
