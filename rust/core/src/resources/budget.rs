//! The limits of a search, and what it has spent against them.

use std::time::{Duration, Instant};

/// What a search may spend. `None` is no limit, and zero allows nothing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
    /// In bytes.
    pub memory: Option<usize>,
}

/// What stopped a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Nodes,
    Memory,
    Cancelled,
}

impl Limit {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Time => "time",
            Self::Nodes => "nodes",
            Self::Memory => "memory",
            Self::Cancelled => "cancelled",
        }
    }
}

/// The value of a step that a limit may cut short.
pub type Limited<T> = Result<T, Limit>;

/// Nodes between two looks at the clock: about a millisecond of the slowest method.
const POLL_INTERVAL: u64 = 1024;

/// Whatever the limit. It keeps the number of every line and set within 32 bits.
const MOST_MEMORY: u64 = 24 << 30;

/// One call's account, shared by all its methods.
///
/// Memory is counted by what the search holds, not by what an earlier call left allocated, so the
/// same call always meets the same limit at the same node.
pub struct Budget<'a> {
    started: Instant,
    time: Option<Duration>,
    cancelled: &'a mut dyn FnMut() -> bool,
    nodes: u64,
    max_nodes: u64,
    next_poll: u64,
    memory: usize,
    max_memory: usize,
}

impl<'a> Budget<'a> {
    /// Starts the clock. `cancelled` is asked at least every few milliseconds.
    pub fn new(limits: Limits, cancelled: &'a mut dyn FnMut() -> bool) -> Self {
        Self {
            started: Instant::now(),
            time: limits.time,
            cancelled,
            nodes: 0,
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            next_poll: 0,
            memory: 0,
            max_memory: limits
                .memory
                .unwrap_or(usize::MAX)
                .min(MOST_MEMORY.try_into().unwrap_or(usize::MAX)),
        }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    pub fn is_cancelled(&mut self) -> bool {
        (self.cancelled)()
    }

    /// Sets a node limit if there is neither one nor a time limit.
    pub(crate) fn limit_nodes_if_unlimited(&mut self, nodes: u64) {
        if self.time.is_none() && self.max_nodes == u64::MAX {
            self.max_nodes = nodes;
        }
    }

    /// Runs `work` for at most `nodes` nodes; `None` if that is not enough.
    pub(crate) fn within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Limited<T>,
    ) -> Limited<Option<T>> {
        let (overall, own) = (self.max_nodes, self.nodes.saturating_add(nodes));
        self.max_nodes = overall.min(own);
        self.next_poll = self.next_poll.min(self.max_nodes);
        let value = work(self);
        self.max_nodes = overall;
        match value {
            Err(Limit::Nodes) if own <= overall => Ok(None),
            value => value.map(Some),
        }
    }

    /// Pays for one node.
    #[inline(always)]
    pub(crate) fn spend(&mut self) -> Limited<()> {
        if self.nodes >= self.next_poll {
            self.check_all()?;
        }
        self.nodes += 1;
        Ok(())
    }

    #[cold]
    fn check_all(&mut self) -> Limited<()> {
        self.poll()?;
        if self.nodes >= self.max_nodes {
            return Err(Limit::Nodes);
        }
        self.next_poll = self.max_nodes.min(self.nodes + POLL_INTERVAL);
        Ok(())
    }

    /// Looks at the clock and the cancel flag, for long work that makes no nodes.
    pub(crate) fn poll(&mut self) -> Limited<()> {
        if self.is_cancelled() {
            Err(Limit::Cancelled)
        } else if self.time.is_some_and(|time| self.elapsed() >= time) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }

    /// Asks for memory, before it is allocated.
    #[inline]
    pub(crate) fn claim(&mut self, bytes: usize) -> Limited<()> {
        if bytes > self.max_memory - self.memory {
            return Err(Limit::Memory);
        }
        self.memory += bytes;
        Ok(())
    }

    pub(crate) fn release(&mut self, bytes: usize) {
        self.memory -= bytes;
    }

    /// The memory claimed and not released.
    pub(crate) fn held(&self) -> usize {
        self.memory
    }

    /// Releases all but `bytes`, when what held the rest has been dropped.
    pub(crate) fn release_down_to(&mut self, bytes: usize) {
        debug_assert!(bytes <= self.memory);
        self.memory = bytes;
    }
}
