//! Solving a stream of games on a pool of threads, with the results in order.

use std::cell::Cell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, RwLock};
use std::time::{Duration, Instant};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::{Budget, Deal, Limit, Limits, Outcome, Position, Solver};

/// Unfinished games for each thread: enough to last while the caller turns to other things.
const QUEUED_PER_THREAD: usize = 256;
/// Results for each thread that may wait behind a slow game before the workers pause.
const AHEAD_PER_THREAD: usize = 16_384;

/// A game to solve. A deal is laid out on the worker's thread.
pub enum Job {
    Position(Box<Position>),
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
    settings: Settings,
    threads: usize,
    ask: Box<dyn Fn() -> bool + Send + Sync>,
    cancelled: AtomicBool,
    /// Read by a game that keeps to its share of the memory, written by one that needs it all.
    memory: RwLock<()>,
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
        let shared = Shared {
            settings,
            threads: pool.current_num_threads(),
            ask: cancelled,
            cancelled: AtomicBool::new(false),
            memory: RwLock::default(),
            results: Mutex::default(),
            idle: Condvar::new(),
        };
        Ok(Self { pool, shared: Arc::new(shared), submitted: 0 })
    }

    /// How many more games to submit now. It starts small, so a short loop reads little ahead.
    pub fn appetite(&self) -> usize {
        let (results, threads) = (self.shared.results(), self.shared.threads);
        let queued = self.submitted.clamp(2 * threads, QUEUED_PER_THREAD * threads);
        queued
            .saturating_sub(results.unfinished)
            .min((AHEAD_PER_THREAD * threads).saturating_sub(results.slots.len()))
    }

    pub fn submit(&mut self, job: Job) {
        let (number, shared) = (self.submitted, Arc::clone(&self.shared));
        self.submitted += 1;
        let mut results = self.shared.results();
        results.slots.push_back(None);
        results.unfinished += 1;
        drop(results);
        self.pool.spawn_fifo(move || {
            // rayon would abort the process on a panic; the caller's thread can report it.
            let outcome = catch_unwind(AssertUnwindSafe(|| shared.solve(job)));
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

    /// Solves with a share of the memory, and if that is too little, again alone with all of it.
    fn solve(&self, job: Job) -> Outcome {
        let position = match job {
            Job::Position(position) => *position,
            Job::Deal(deal) => deal.position(),
        };
        let limits = self.settings.limits;
        let share = Limits { memory: limits.memory.map(|bytes| bytes / self.threads), ..limits };
        let sharing = self.memory.read();
        let outcome = self.attempt(&position, share);
        drop(sharing);
        if outcome.limit != Some(Limit::Memory) || share.memory == limits.memory {
            return outcome;
        }
        let _alone = self.memory.write();
        self.attempt(&position, limits)
    }

    fn attempt(&self, position: &Position, limits: Limits) -> Outcome {
        let mut asked = Instant::now();
        let mut cancelled = || {
            if asked.elapsed() >= self.settings.ask_every {
                self.cancelled.fetch_or((self.ask)(), Relaxed);
                asked = Instant::now();
            }
            self.cancelled.load(Relaxed)
        };
        let mut budget = Budget::new(limits, &mut cancelled);
        Solver::with_local(|solver| match self.settings.shortest {
            true => solver.shortest(position, &mut budget, &Cell::default()),
            false => solver.solve(position, &mut budget),
        })
    }
}
