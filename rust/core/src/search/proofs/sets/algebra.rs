//! The memoised operations that combine and filter sets.

use super::diagram::{Diagram, Edge, SET_BITS, Set};
use crate::rules::SuitSet;
use crate::search::model::board::Support;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::table::Table;

/// An operation on one set. The numbers are its other arguments.
#[derive(Clone, Copy)]
pub enum Op {
    AtMost(u8),
    Close(u8),
    Spread(u8),
    Lift(u8, u8),
    Uncover(u8),
    Finish(u8),
}

impl Op {
    #[inline]
    fn key(self, set: Set) -> u64 {
        let (code, a, b) = match self {
            Self::AtMost(a) => (1, a, 0),
            Self::Close(a) => (2, a, 0),
            Self::Spread(a) => (3, a, 0),
            Self::Lift(a, b) => (4, a, b),
            Self::Uncover(a) => (5, a, 0),
            Self::Finish(a) => (6, a, 0),
        };
        pair_key(0, Set(u32::from_le_bytes([code, a, b, 0])), set)
    }
}

#[inline]
fn pair_key(kind: u64, a: Set, b: Set) -> u64 {
    (kind << SET_BITS | u64::from(a.0)) << SET_BITS | u64::from(b.0)
}

/// A diagram with the results of the operations on it.
pub struct Algebra {
    pub diagram: Diagram,
    results: Table<u64, Set>,
    /// The edges of the nodes being built, innermost last.
    pub(super) stack: Vec<Edge>,
    /// For each rank, where on the stack each label of the node being saturated is.
    pub(super) by_label: Vec<Vec<u16>>,
}

impl Algebra {
    pub fn new(budget: &mut Budget) -> Limited<Self> {
        Ok(Self {
            diagram: Diagram::new(budget)?,
            results: Table::default(),
            stack: Vec::new(),
            by_label: vec![Vec::new(); 14],
        })
    }

    /// The result of `op` on `set`, which `compute` gives if it is not yet known.
    #[inline(always)]
    pub(super) fn memo(
        &mut self,
        op: Op,
        set: Set,
        budget: &mut Budget,
        compute: impl FnOnce(&mut Self, &mut Budget) -> Limited<Set>,
    ) -> Limited<Set> {
        self.memo_by_key(op.key(set), set, budget, compute)
    }

    #[inline(always)]
    fn memo_by_key(
        &mut self,
        key: u64,
        set: Set,
        budget: &mut Budget,
        compute: impl FnOnce(&mut Self, &mut Budget) -> Limited<Set>,
    ) -> Limited<Set> {
        if let Some(known) = self.results.get(key) {
            return Ok(known);
        }
        budget.spend_many(self.diagram.node(set).cost())?;
        let result = compute(self, budget)?;
        self.results.insert(key, result, budget)?;
        Ok(result)
    }

    pub(super) fn note(
        &mut self,
        op: Op,
        set: Set,
        result: Set,
        budget: &mut Budget,
    ) -> Limited<()> {
        self.results.insert(op.key(set), result, budget).map(drop)
    }

    /// Makes a node of the edges on the stack from `base` up, and takes them off.
    #[inline]
    pub(super) fn make_from(
        &mut self,
        base: usize,
        rank: u8,
        blocked: SuitSet,
        budget: &mut Budget,
    ) -> Limited<Set> {
        let set = self.diagram.make(rank, blocked, &self.stack[base..], budget);
        self.stack.truncate(base);
        set
    }

    /// `set` with each edge's child replaced by what `change` gives for the edge.
    #[inline(always)]
    pub(super) fn map_children(
        &mut self,
        set: Set,
        budget: &mut Budget,
        mut change: impl FnMut(&mut Self, Edge, &mut Budget) -> Limited<Set>,
    ) -> Limited<Set> {
        let (node, base) = (self.diagram.node(set), self.stack.len());
        let mut same = true;
        for at in node.edges() {
            let edge = self.diagram.edge(at);
            let child = change(self, edge, budget)?;
            same &= child == edge.child;
            if !child.is_empty() {
                self.stack.push(Edge { child, ..edge });
            }
        }
        if same {
            self.stack.truncate(base);
            return Ok(set);
        }
        self.make_from(base, node.rank, node.blocked, budget)
    }

    /// The union of two sets of one stage and rank.
    #[inline]
    pub fn union(&mut self, a: Set, b: Set, budget: &mut Budget) -> Limited<Set> {
        let (a, b) = if a.0 < b.0 { (a, b) } else { (b, a) };
        if a.is_empty() || a == b {
            return Ok(b);
        }
        self.merge(a, b, budget)
    }

    fn merge(&mut self, a: Set, b: Set, budget: &mut Budget) -> Limited<Set> {
        self.memo_by_key(pair_key(1, a, b), b, budget, |this, budget| {
            let (node, base) = (this.diagram.node(a), this.stack.len());
            let (mut left, mut right) = (node.edges(), this.diagram.node(b).edges());
            while !left.is_empty() && !right.is_empty() {
                let (x, y) = (this.diagram.edge(left.start), this.diagram.edge(right.start));
                left.start += usize::from(x.label <= y.label);
                right.start += usize::from(y.label <= x.label);
                let edge = match x.label.cmp(&y.label) {
                    std::cmp::Ordering::Less => x,
                    std::cmp::Ordering::Greater => y,
                    std::cmp::Ordering::Equal => {
                        Edge { child: this.union(x.child, y.child, budget)?, ..x }
                    }
                };
                this.stack.push(edge);
            }
            this.stack.extend(left.chain(right).map(|at| this.diagram.edge(at)));
            this.make_from(base, node.rank, node.blocked, budget)
        })
    }

    /// The members of `set` in which the card of `suit` one rank above it heads a run.
    #[inline(always)]
    pub fn heads(&mut self, set: Set, suit: u8, budget: &mut Budget) -> Limited<Set> {
        if *self.diagram.heads(set, suit) == Set::UNKNOWN {
            *self.diagram.heads(set, suit) = self.find_heads(set, suit, budget)?;
        }
        Ok(*self.diagram.heads(set, suit))
    }

    fn find_heads(&mut self, set: Set, suit: u8, budget: &mut Budget) -> Limited<Set> {
        let node = self.diagram.node(set);
        if node.blocked.contains(suit) {
            return Ok(Set::EMPTY);
        }
        budget.spend_many(node.cost())?;
        self.map_children(set, budget, |this, edge, budget| match edge.label.support(suit) {
            Support::TRUE_PARENT => this.heads(edge.child, suit, budget),
            _ if edge.label.covers().contains(suit) => Ok(Set::EMPTY),
            _ => Ok(edge.child),
        })
    }

    /// The members of `set` with at most `room` cards on the ground.
    pub fn at_most(&mut self, set: Set, room: i32, budget: &mut Budget) -> Limited<Set> {
        let (fewest, most) = self.diagram.node(set).grounded;
        if room >= i32::from(most) {
            return Ok(set);
        }
        if room < i32::from(fewest) {
            return Ok(Set::EMPTY);
        }
        self.memo(Op::AtMost(room as u8), set, budget, |this, budget| {
            this.map_children(set, budget, |this, edge, budget| {
                this.at_most(edge.child, room - i32::from(edge.label.grounded()), budget)
            })
        })
    }
}
