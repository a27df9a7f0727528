//! What a search has spent against its limits.

use std::time::Duration;

use super::clock::Stopwatch;
pub use super::limits::{Limit, Limited, Limits};
use super::memory::Account;

/// Nodes between two looks at the clock: about a millisecond of the slowest method.
const POLL_INTERVAL: u64 = 1024;

/// What one call may still spend, shared by all its methods.
pub struct Budget<'a> {
    started: Stopwatch,
    limits: Limits,
    cancelled: &'a mut dyn FnMut() -> bool,
    nodes: u64,
    max_nodes: u64,
    next_poll: u64,
    has_brief_extras: bool,
    pub(crate) memory: Account,
}

impl<'a> Budget<'a> {
    /// Starts the clock. `cancelled` is asked at least every few milliseconds.
    pub fn new(limits: Limits, cancelled: &'a mut dyn FnMut() -> bool) -> Self {
        Self {
            started: Stopwatch::start(),
            limits,
            cancelled,
            nodes: 0,
            max_nodes: limits.nodes.unwrap_or(u64::MAX),
            next_poll: 0,
            has_brief_extras: limits.time.is_none() && limits.nodes.is_none(),
            memory: Account::new(limits.memory),
        }
    }

    /// The nodes spent so far.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The limits, less the time and the nodes spent so far.
    pub fn remaining(&self) -> Limits {
        Limits {
            time: self.limits.time.map(|time| time.saturating_sub(self.elapsed())),
            nodes: self.limits.nodes.map(|nodes| nodes - self.nodes),
            ..self.limits
        }
    }

    pub fn is_cancelled(&mut self) -> bool {
        (self.cancelled)()
    }

    /// Runs `work`, which meets the node limit after `nodes` nodes if there is no other limit of
    /// nodes or time.
    pub(crate) fn by_default<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let is_unlimited = self.limits.time.is_none() && self.max_nodes == u64::MAX;
        self.capped(if is_unlimited { nodes } else { u64::MAX }, work)
    }

    /// Keeps what is added to an answer brief, as if there were no limit of time or nodes: a
    /// hint's plan and traps then get about a second. It suits limits that are only a safeguard.
    pub fn keep_extras_brief(&mut self) {
        self.has_brief_extras = true;
    }

    /// Runs `work`, which adds to an answer that is already found. If extras are to be brief, that
    /// is [`within`](Self::within) so many `nodes`.
    pub(crate) fn for_extras<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Limited<T>,
    ) -> Limited<Option<T>> {
        if self.has_brief_extras { self.within(nodes, work) } else { work(self).map(Some) }
    }

    /// Runs `work` for at most `nodes` nodes; `None` if that is not enough.
    pub(crate) fn within<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Limited<T>,
    ) -> Limited<Option<T>> {
        let is_own_limit = self.nodes.saturating_add(nodes) <= self.max_nodes;
        match self.capped(nodes, work) {
            Err(Limit::Nodes) if is_own_limit => Ok(None),
            value => value.map(Some),
        }
    }

    fn capped<T>(&mut self, nodes: u64, work: impl FnOnce(&mut Self) -> T) -> T {
        let overall = self.max_nodes;
        self.max_nodes = overall.min(self.nodes.saturating_add(nodes));
        self.next_poll = self.next_poll.min(self.max_nodes);
        let value = work(self);
        self.max_nodes = overall;
        value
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

    /// Pays for a step that takes as long as so many `nodes`.
    #[inline(always)]
    pub(crate) fn spend_many(&mut self, nodes: u64) -> Limited<()> {
        if self.nodes + nodes > self.next_poll {
            return (0..nodes).try_for_each(|_| self.spend());
        }
        self.nodes += nodes;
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
        } else if self.limits.time.is_some_and(|time| self.started.has_reached(time)) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}

/// Lends `work` a budget that is never cancelled.
#[cfg(any(test, feature = "fitting"))]
pub(crate) fn with_limits<T>(limits: Limits, work: impl FnOnce(&mut Budget) -> T) -> T {
    work(&mut Budget::new(limits, &mut || false))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn exhaust(budget: &mut Budget) -> Limited<()> {
        loop {
            budget.spend()?;
        }
    }

    #[test]
    fn the_node_limit_is_exact() {
        for nodes in [0, 1, POLL_INTERVAL, 5000] {
            with_limits(Limits { nodes: Some(nodes), ..Limits::default() }, |budget| {
                assert_eq!((exhaust(budget), budget.nodes()), (Err(Limit::Nodes), nodes));
            });
        }
    }

    #[test]
    fn an_inner_limit_ends_only_the_inner_work() {
        with_limits(Limits { nodes: Some(30), ..Limits::default() }, |budget| {
            assert_eq!((budget.within(20, exhaust), budget.nodes()), (Ok(None), 20));
            assert_eq!((budget.within(20, exhaust), budget.nodes()), (Err(Limit::Nodes), 30));
        });
    }

    #[test]
    fn a_default_limit_ends_with_its_work() {
        with_limits(Limits::default(), |budget| {
            assert_eq!((budget.by_default(20, exhaust), budget.nodes()), (Err(Limit::Nodes), 20));
            assert_eq!(budget.spend(), Ok(()));
        });
    }

    #[test]
    fn what_remains_is_less_what_was_spent() {
        let time = Duration::from_secs(3600);
        with_limits(Limits { time: Some(time), nodes: Some(30), memory: Some(7) }, |budget| {
            _ = budget.within(20, exhaust);
            let left = budget.remaining();
            assert_eq!(
                (left.nodes, left.memory, left.time <= Some(time)),
                (Some(10), Some(7), true)
            );
        });
    }

    #[test]
    fn no_time_or_a_cancel_allows_no_node() {
        let no_time = Limits { time: Some(Duration::ZERO), ..Limits::default() };
        assert_eq!(with_limits(no_time, |budget| budget.spend()), Err(Limit::Time));
        assert_eq!(Budget::new(Limits::default(), &mut || true).spend(), Err(Limit::Cancelled));
    }
}
