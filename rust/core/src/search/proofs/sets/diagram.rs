//! Sets of positions as decision diagrams: one level per rank, kings at the root, nodes shared.

use crate::rules::SuitSet;
use crate::search::model::board::Support;
use crate::search::proofs::boxes::{NO_PARENT, Parents};
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::{ITEMS_PER_POLL, List};
use crate::search::resources::table::{Key, mix};

/// What each of one rank's four cards rests on: a [`Support`] of three bits for each suit.
///
/// With the 7♣ on the 8♣, the 7♦ on the ground, the 7♥ on the 8♠ and the 7♠ pinned:
///
/// ```text
///   7♠      7♥         7♦      7♣
///  1 1 0   0 0 1      1 0 1   0 0 0
///  pinned  ♥ xor ♠    ground  true parent
/// ```
///
/// Only the ground has both its outer bits set, which is how `grounded` counts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EdgeLabel(u16);

impl EdgeLabel {
    /// How many values a label can take.
    pub const COUNT: usize = 1 << 12;

    pub fn new(support: impl Fn(u8) -> Support) -> Self {
        (0..4).fold(Self(0), |label, suit| label.with(suit, support(suit)))
    }

    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) % Self::COUNT
    }

    #[inline]
    pub fn support(self, suit: u8) -> Support {
        Support((self.0 >> (3 * suit) & 7) as u8)
    }

    #[inline]
    pub fn with(self, suit: u8, support: Support) -> Self {
        Self(self.0 & !(7 << (3 * suit)) | u16::from(support.0) << (3 * suit))
    }

    /// The label as a box has it.
    pub fn parents(self) -> Parents {
        [0, 1, 2, 3].map(|suit| self.support(suit).parent_suit(suit).unwrap_or(NO_PARENT))
    }

    /// How many of the four cards are on the ground.
    #[inline]
    pub fn grounded(self) -> u8 {
        ((self.0 & self.0 >> 2 & 0o1111).wrapping_mul(0o1111) >> 9 & 7) as u8
    }

    /// The suits of the cards one rank up that these cards cover.
    #[inline]
    pub fn covers(self) -> SuitSet {
        (0..4).map(|suit| self.support(suit).0 ^ suit).collect()
    }
}

/// A set of positions, or of their parts from some rank down. Equal sets are equal values.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Set(pub(super) u32);

impl Set {
    pub const EMPTY: Self = Self(0);
    /// Stands for a set that is not yet worked out.
    pub const UNKNOWN: Self = Self(u32::MAX);

    /// What lies below the aces. `blocked` is as in [`Node`].
    pub fn terminal(blocked: SuitSet) -> Self {
        Self(1 + u32::from(blocked.bits()))
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }
}

impl Key for Set {
    const VACANT: Self = Self::EMPTY;

    #[inline(always)]
    fn hash(self) -> u64 {
        u64::from(self.0).hash()
    }
}

/// The empty set and the sixteen terminals.
const RESERVED: usize = 17;

/// Sets are numbered in this many bits, so that two and an operation fit in a word.
pub const SET_BITS: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Edge {
    pub label: EdgeLabel,
    pub child: Set,
}

/// The choices for one rank. Its edges are sorted by label and lead to no empty set.
#[derive(Clone, Copy, Default)]
pub struct Node {
    first_edge: u32,
    edges: u16,
    /// From 13 down to 1; 0 for a terminal.
    pub rank: u8,
    /// The suits whose card one rank up is under a pinned card or gone.
    pub blocked: SuitSet,
    /// The fewest and the most cards on the ground in any member.
    pub grounded: (u8, u8),
    hash: u32,
    heads: [Set; 4],
}

impl Node {
    /// What a pass over its edges costs, in the nodes of a [`Budget`].
    #[inline]
    pub fn cost(&self) -> u64 {
        2 + u64::from(self.edges) / 4
    }

    /// Where its edges are, for [`Diagram::edge`].
    #[inline]
    pub fn edges(&self) -> std::ops::Range<usize> {
        self.first_edge as usize..self.first_edge as usize + usize::from(self.edges)
    }
}

/// The store of all nodes. It makes each node once, which is what makes equal sets equal.
pub struct Diagram {
    nodes: List<Node>,
    edges: List<Edge>,
    /// Every node, placed by its hash.
    slots: List<Set>,
}

impl Diagram {
    pub fn new(budget: &mut Budget) -> Limited<Self> {
        let blank = Node { heads: [Set::UNKNOWN; 4], ..Node::default() };
        let mut nodes = List::filled(RESERVED, blank, budget)?;
        for blocked in (0..16).map(SuitSet::from_bits) {
            nodes[Set::terminal(blocked).0 as usize].blocked = blocked;
        }
        Ok(Self { nodes, edges: List::default(), slots: List::filled(1024, Set::EMPTY, budget)? })
    }

    #[inline]
    pub fn node(&self, set: Set) -> Node {
        self.nodes[set.0 as usize]
    }

    /// The memo of the commonest operation. It is kept in the node, which spares a hash.
    #[inline]
    pub fn heads(&mut self, set: Set, suit: u8) -> &mut Set {
        &mut self.nodes[set.0 as usize].heads[usize::from(suit % 4)]
    }

    #[inline]
    pub fn edge(&self, at: usize) -> Edge {
        self.edges[at]
    }

    #[inline]
    pub fn edges(&self, set: Set) -> &[Edge] {
        &self.edges[self.node(set).edges()]
    }

    /// Where `label` leads from `set`; the empty set if it has no such edge.
    pub fn child(&self, set: Set, label: EdgeLabel) -> Set {
        let edges = self.edges(set);
        edges
            .binary_search_by_key(&label, |edge| edge.label)
            .map_or(Set::EMPTY, |at| edges[at].child)
    }

    /// The set with these edges, which are sorted and lead to no empty set.
    pub fn make(
        &mut self,
        rank: u8,
        blocked: SuitSet,
        edges: &[Edge],
        budget: &mut Budget,
    ) -> Limited<Set> {
        if rank == 0 {
            return Ok(Set::terminal(blocked));
        }
        if edges.is_empty() {
            return Ok(Set::EMPTY);
        }
        let words =
            edges.iter().map(|edge| u64::from(edge.child.0) << 12 | u64::from(edge.label.0));
        let hash =
            words.fold(u64::from(blocked.bits()), |sum, word| sum.wrapping_add(mix(word, 0)));
        let hash = mix(hash, 0) as u32;
        let mask = self.slots.len() - 1;
        let mut at = hash as usize & mask;
        while !self.slots[at].is_empty() {
            let node = self.node(self.slots[at]);
            if node.hash == hash && node.blocked == blocked && self.edges[node.edges()] == *edges {
                return Ok(self.slots[at]);
            }
            at = (at + 1) & mask;
        }

        debug_assert!(self.nodes.len() >> SET_BITS == 0);
        let grounded = edges.iter().fold((u8::MAX, 0), |(fewest, most), edge| {
            let (here, below) = (edge.label.grounded(), self.node(edge.child).grounded);
            (fewest.min(here + below.0), most.max(here + below.1))
        });
        let set = Set(self.nodes.len() as u32);
        let (first_edge, heads) = (self.edges.len() as u32, [Set::UNKNOWN; 4]);
        self.edges.extend(edges, budget)?;
        let edges = edges.len() as u16;
        self.nodes
            .push(Node { first_edge, edges, rank, blocked, grounded, hash, heads }, budget)?;
        self.slots[at] = set;
        if 2 * self.nodes.len() > self.slots.len() {
            self.grow(budget)?;
        }
        Ok(set)
    }

    #[cold]
    fn grow(&mut self, budget: &mut Budget) -> Limited<()> {
        let mut slots = List::filled(2 * self.slots.len(), Set::EMPTY, budget)?;
        let mask = slots.len() - 1;
        for (i, node) in self.nodes.iter().enumerate().skip(RESERVED) {
            if i % ITEMS_PER_POLL == 0 {
                budget.poll()?;
            }
            let mut at = node.hash as usize & mask;
            while !slots[at].is_empty() {
                at = (at + 1) & mask;
            }
            slots[at] = Set(i as u32);
        }

        self.slots = slots;
        Ok(())
    }
}
