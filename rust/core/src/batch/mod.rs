//! Many games at once: solving them within one limit of memory, or stepping them as [`Episodes`].
//!
//! A [`Batch`] solves a stream of games on its own threads, and gives the results in order. Each
//! game goes through a [`Runner`], which a caller who already has threads can use directly.

mod episodes;
mod runner;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::{Deal, Limits, Outcome, Position};
pub use episodes::{ACTIONS, Arrays, Episodes, Observation, Terms, action_of};
pub use runner::Runner;

/// Unfinished games for each thread: enough to last while the caller turns to other things.
const QUEUED_PER_THREAD: usize = 256;
/// Results for each thread that may wait behind a slow game before the workers pause.
const AHEAD_PER_THREAD: usize = 16_384;

/// A game to solve. Deals are laid out on the workers' threads, many at once.
pub enum Job {
    Position(Arc<Position>),
    Deal(Deal),
}

#[derive(Clone, Copy)]
pub struct Settings {
    /// `None` is one for each core.
    pub threads: Option<usize>,
    /// Time and nodes hold for each game, memory for all threads together.
    pub limits: Limits,
    pub shortest: bool,
    /// How often a long search asks whether the batch is cancelled.
    pub ask_every: Duration,
}

/// Owns its pool, since rayon's global one does not survive a `fork`. Dropping it cancels it.
pub struct Batch {
    pool: ThreadPool,
    shared: Arc<Shared>,
    submitted: usize,
}

struct Shared {
    runner: Runner,
    threads: usize,
    ask_every: Duration,
    ask: Box<dyn Fn() -> bool + Send + Sync>,
    cancelled: AtomicBool,
    results: Mutex<Results>,
    idle: Condvar,
}

#[derive(Default)]
struct Results {
    taken: usize,
    unfinished: usize,
    /// A place for each game from number `taken` on.
    slots: VecDeque<Option<std::thread::Result<Outcome>>>,
}

impl Batch {
    /// `cancelled` is asked from the workers' threads.
    pub fn new(
        settings: Settings,
        cancelled: Box<dyn Fn() -> bool + Send + Sync>,
    ) -> Result<Self, ThreadPoolBuildError> {
        let pool = ThreadPoolBuilder::new().num_threads(settings.threads.unwrap_or(0)).build()?;
        let threads = pool.current_num_threads();
        let shared = Shared {
            runner: Runner::new(threads, settings.limits, settings.shortest),
            threads,
            ask_every: settings.ask_every,
            ask: cancelled,
            cancelled: AtomicBool::new(false),
            results: Mutex::default(),
            idle: Condvar::new(),
        };
        Ok(Self { pool, shared: Arc::new(shared), submitted: 0 })
    }

    /// How many more games to submit now. It starts small, so a short loop reads little ahead.
    pub fn wanted(&self) -> usize {
        let (results, threads) = (self.shared.results(), self.shared.threads);
        let queued = self.submitted.clamp(2 * threads, QUEUED_PER_THREAD * threads);
        queued
            .saturating_sub(results.unfinished)
            .min((AHEAD_PER_THREAD * threads).saturating_sub(results.slots.len()))
    }

    pub fn submit(&mut self, jobs: &[Job]) {
        for jobs in jobs.chunks(Deal::AT_ONCE) {
            let deal = |job: &Job| if let &Job::Deal(deal) = job { Some(deal) } else { None };
            let deals = Vec::from_iter(jobs.iter().filter_map(deal));
            let dealt = Arc::new(LazyLock::new(move || Vec::from_iter(Deal::positions(&deals))));
            let mut places = 0..;
            for job in jobs {
                if let Job::Position(position) = job {
                    let position = Arc::clone(position);
                    self.spawn(move |shared| shared.solve(&position));
                } else if let Some(at) = places.next() {
                    let dealt = Arc::clone(&dealt);
                    self.spawn(move |shared| shared.solve(&dealt[at]));
                }
            }
        }
    }

    fn spawn(&mut self, solve: impl FnOnce(&Shared) -> Outcome + Send + 'static) {
        let (number, shared) = (self.submitted, Arc::clone(&self.shared));
        self.submitted += 1;
        let mut results = self.shared.results();
        results.slots.push_back(None);
        results.unfinished += 1;
        drop(results);
        self.pool.spawn_fifo(move || {
            // rayon would abort the process on a panic; the caller's thread can report it.
            let outcome = catch_unwind(AssertUnwindSafe(|| solve(&shared)));
            let mut results = shared.results();
            let at = number - results.taken;
            results.slots[at] = Some(outcome);
            results.unfinished -= 1;
            if results.unfinished == 0 {
                shared.idle.notify_one();
            }
        });
    }

    /// The results that are next in order, after waiting up to `patience` for the workers.
    /// `None` when every game submitted has been taken.
    pub fn take(&mut self, patience: Duration) -> Option<Vec<Outcome>> {
        let waited =
            self.shared.idle.wait_timeout_while(self.shared.results(), patience, |results| {
                results.unfinished > 0
            });
        let mut results = waited.unwrap_or_else(PoisonError::into_inner).0;
        results.slots.front()?;
        let ready = results.slots.iter().take_while(|slot| slot.is_some()).count();
        results.taken += ready;
        let outcomes = results.slots.drain(..ready).flatten();
        Some(outcomes.map(|outcome| outcome.unwrap_or_else(|panic| resume_unwind(panic))).collect())
    }

    /// From now on, every unfinished game ends at once as cancelled.
    pub fn cancel(&self) {
        self.shared.cancelled.store(true, Relaxed);
    }
}

impl Drop for Batch {
    fn drop(&mut self) {
        self.cancel();
    }
}

impl Shared {
    fn results(&self) -> MutexGuard<'_, Results> {
        self.results.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn solve(&self, position: &Position) -> Outcome {
        let mut asked = Instant::now();
        self.runner.solve(position, &mut || {
            if asked.elapsed() >= self.ask_every {
                self.cancelled.fetch_or((self.ask)(), Relaxed);
                asked = Instant::now();
            }
            self.cancelled.load(Relaxed)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, Limit, Numbering, Solver};

    fn deal(number: u128) -> Deal {
        Deal::new(Numbering::PySol, number).unwrap()
    }

    fn batch(limits: Limits, cancelled: bool) -> Batch {
        let settings =
            Settings { threads: Some(2), limits, shortest: false, ask_every: Duration::ZERO };
        Batch::new(settings, Box::new(move || cancelled)).unwrap()
    }

    fn outcomes(batch: &mut Batch, jobs: impl Iterator<Item = Job>) -> Vec<Outcome> {
        batch.submit(&Vec::from_iter(jobs));
        std::iter::from_fn(|| batch.take(Duration::from_millis(5))).flatten().collect()
    }

    fn assert_agrees_with_one_solver(limits: Limits) -> Vec<Outcome> {
        let job = |number| match number % 2 {
            0 => Job::Deal(deal(number)),
            _ => Job::Position(Arc::new(deal(number).position())),
        };
        let found = outcomes(&mut batch(limits, false), (1..=40).map(job));
        assert_eq!(found.len(), 40);
        for (number, found) in (1..).zip(&found) {
            let position = deal(number).position();
            let alone = Solver::default().solve(&position, &mut Budget::new(limits, &mut || false));
            assert_eq!(
                (found.verdict, &found.moves, found.nodes, found.limit),
                (alone.verdict, &alone.moves, alone.nodes, alone.limit),
            );
        }
        found
    }

    #[test]
    fn results_come_in_order_and_are_those_of_one_solver() {
        assert_agrees_with_one_solver(Limits::default());
    }

    #[test]
    fn a_game_that_outgrows_its_share_of_the_memory_gets_all_of_it() {
        // Between a limit that stops some game and one that stops none, half is once too little.
        let stops_a_game = |bytes| {
            let found =
                assert_agrees_with_one_solver(Limits { memory: bytes, ..Limits::default() });
            found.iter().any(|outcome| outcome.limit == Some(Limit::Memory))
        };
        assert!(stops_a_game(Some(0)));
        assert!((8..30).any(|power| !stops_a_game(Some(1 << power))));
    }

    #[test]
    fn a_cancelled_batch_still_answers_for_every_game() {
        let told = batch(Limits::default(), false);
        told.cancel();
        for mut batch in [told, batch(Limits::default(), true)] {
            let found = outcomes(&mut batch, (1..=3).map(deal).map(Job::Deal));
            let limits = Vec::from_iter(found.iter().map(|outcome| outcome.limit));
            assert_eq!(limits, [Some(Limit::Cancelled); 3]);
        }
    }

    #[test]
    fn it_wants_few_games_at_first_and_more_as_it_goes() {
        let mut batch = batch(Limits { nodes: Some(0), ..Limits::default() }, false);
        assert!(batch.take(Duration::ZERO).is_none());
        assert_eq!(batch.wanted(), 4);
        outcomes(&mut batch, (1..=1000).map(deal).map(Job::Deal));
        assert_eq!(batch.wanted(), 2 * QUEUED_PER_THREAD);
    }
}
