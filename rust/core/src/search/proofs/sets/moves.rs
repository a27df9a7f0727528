//! Playing moves on whole sets.
//!
//! `room` is always the number of cards that may lie on the ground at a set's rank and below.

use super::algebra::{Algebra, Op};
use super::diagram::{Edge, EdgeLabel, Node, Set};
use crate::rules::{Card, KING, SuitSet};
use crate::search::model::board::Support;
use crate::search::resources::budget::{Budget, Limited};

/// The room that `label` leaves for the ranks below it.
#[inline]
pub fn room_below(room: i32, label: EdgeLabel) -> i32 {
    room - i32::from(label.grounded())
}

/// The cards one rank up on which the card of `suit` could land.
#[inline]
pub fn open_parents(
    node: &Node,
    label: EdgeLabel,
    suit: u8,
) -> impl Iterator<Item = Support> + use<> {
    let open = !(node.blocked | label.covers());
    open.iter().map(move |parent| Support(parent ^ suit))
}

/// The suits whose card is neither pinned nor gone.
#[inline]
pub fn unpinned(label: EdgeLabel) -> impl Iterator<Item = u8> {
    (0..4).filter(move |&suit| !matches!(label.support(suit), Support::PINNED | Support::GONE))
}

/// The places of a node's edges that have moves left to play, a bit for each. Those with the fewest
/// cards on the ground go first: their children are the largest, and often settle the others.
#[derive(Default)]
struct Pending([[u64; 4]; 5]);

impl Pending {
    #[inline]
    fn note(&mut self, label: EdgeLabel, place: usize, has_changed: bool) {
        self.0[usize::from(label.grounded())][place / 64] |= u64::from(has_changed) << (place % 64);
    }

    #[inline]
    fn take(&mut self) -> Option<usize> {
        let (at, word) = self.0.as_flattened_mut().iter_mut().enumerate().find(|it| *it.1 != 0)?;
        let place = 64 * (at % 4) + word.trailing_zeros() as usize;
        *word &= *word - 1;
        Some(place)
    }
}

impl Algebra {
    /// Every position that reversible moves reach from `set`.
    pub fn close(&mut self, set: Set, room: i32, budget: &mut Budget) -> Limited<Set> {
        if self.diagram.node(set).rank == 0 {
            return Ok(set);
        }
        self.memo(Op::Close(room as u8), set, budget, |this, budget| {
            let closed = this.saturate(set, room, budget)?;
            this.note(Op::Close(room as u8), closed, closed, budget)?;
            Ok(closed)
        })
    }

    /// Closes each child, then plays this rank's moves until they add nothing.
    ///
    /// Labels that differ in one card alone are all one move apart. What one of them sends by that
    /// card therefore reaches all the others, which need not send it again.
    fn saturate(&mut self, set: Set, room: i32, budget: &mut Budget) -> Limited<Set> {
        let (node, base) = (self.diagram.node(set), self.stack.len());
        // Each label's place on the stack, counted from 1.
        let mut places = std::mem::take(&mut self.by_label[usize::from(node.rank)]);
        places.resize(EdgeLabel::COUNT, 0);
        let (mut pending, mut sent) = (Pending::default(), [[Set::EMPTY; 256]; 4]);
        for (i, at) in node.edges().enumerate() {
            let Edge { label, child } = self.diagram.edge(at);
            let child = self.close(child, room_below(room, label), budget)?;
            self.stack.push(Edge { label, child });
            places[label.index()] = i as u16 + 1;
            pending.note(label, i, true);
        }
        while let Some(i) = pending.take() {
            budget.spend()?;
            let edge = self.stack[base + i];
            for suit in unpinned(edge.label) {
                let (sent, mut closed) =
                    (&mut sent[usize::from(suit)], (Set::EMPTY, 0, Set::EMPTY));
                let movable = self.heads(edge.child, suit, budget)?;
                if std::mem::replace(&mut sent[i], movable) == movable {
                    continue;
                }
                let reach = |this: &mut Self, Edge { label, child }, budget: &mut Budget| {
                    if places[label.index()] == 0 {
                        this.stack.push(Edge { label, child: Set::EMPTY });
                        places[label.index()] = (this.stack.len() - base) as u16;
                    }
                    let i = usize::from(places[label.index()] - 1);
                    let (before, below) = (this.stack[base + i].child, room_below(room, label));
                    sent[i] = child;
                    if before != edge.child {
                        if (closed.0, closed.1) != (child, below) {
                            closed = (child, below, this.close(child, below, budget)?);
                        }
                        this.stack[base + i].child = this.union(before, closed.2, budget)?;
                        pending.note(label, i, this.stack[base + i].child != before);
                    }
                    Ok(())
                };
                self.play(&node, edge, suit, room, budget, reach)?;
            }
        }
        for edge in &self.stack[base..] {
            places[edge.label.index()] = 0;
        }
        self.by_label[usize::from(node.rank)] = places;
        self.stack[base..].sort_unstable_by_key(|edge| edge.label);
        self.make_from(base, node.rank, node.blocked, budget)
    }

    /// Gives `reach` the edge that each move of the card of `suit` makes of `edge`.
    #[inline(always)]
    fn play(
        &mut self,
        node: &Node,
        Edge { label, child }: Edge,
        suit: u8,
        room: i32,
        budget: &mut Budget,
        mut reach: impl FnMut(&mut Self, Edge, &mut Budget) -> Limited<()>,
    ) -> Limited<()> {
        let child = self.heads(child, suit, budget)?;
        if child.is_empty() {
            return Ok(());
        }
        for parent in open_parents(node, label, suit) {
            reach(self, Edge { label: label.with(suit, parent), child }, budget)?;
        }
        if label.support(suit) != Support::GROUND {
            let label = label.with(suit, Support::GROUND);
            let child = self.at_most(child, room_below(room, label), budget)?;
            if !child.is_empty() {
                reach(self, Edge { label, child }, budget)?;
            }
        }
        Ok(())
    }

    /// Makes a node of the edges on the stack from `base` up, in any order and with repeats.
    fn gather(&mut self, base: usize, node: &Node, budget: &mut Budget) -> Limited<Set> {
        self.stack[base..].sort_unstable_by_key(|edge| (edge.label, edge.child.0));
        let mut end = base;
        for at in base..self.stack.len() {
            let edge = self.stack[at];
            if end > base && self.stack[end - 1].label == edge.label {
                self.stack[end - 1].child =
                    self.union(self.stack[end - 1].child, edge.child, budget)?;
            } else if !edge.child.is_empty() {
                self.stack[end] = edge;
                end += 1;
            }
        }
        self.stack.truncate(end);
        self.make_from(base, node.rank, node.blocked, budget)
    }

    fn push(&mut self, edge: Edge, _: &mut Budget) -> Limited<()> {
        self.stack.push(edge);
        Ok(())
    }

    /// Every position that reversible moves of the ranks below `set`'s own reach from it.
    pub fn close_lower_ranks(&mut self, set: Set, room: i32, budget: &mut Budget) -> Limited<Set> {
        self.map_children(set, budget, |this, edge, budget| {
            this.close(edge.child, room_below(room, edge.label), budget)
        })
    }

    /// `set` and every position one reversible move of its own rank from it.
    pub fn spread(&mut self, set: Set, room: i32, budget: &mut Budget) -> Limited<Set> {
        self.memo(Op::Spread(room as u8), set, budget, |this, budget| {
            let (node, base) = (this.diagram.node(set), this.stack.len());
            for at in node.edges() {
                let edge = this.diagram.edge(at);
                this.stack.push(edge);
                for suit in unpinned(edge.label) {
                    this.play(&node, edge, suit, room, budget, Self::push)?;
                }
            }
            this.gather(base, &node, budget)
        })
    }

    /// The positions after each move of the pinned `card` on the table, but for [`Self::uncover`].
    pub fn lift(&mut self, set: Set, card: Card, room: i32, budget: &mut Budget) -> Limited<Set> {
        self.memo(Op::Lift(card.index() as u8, room as u8), set, budget, |this, budget| {
            let (node, base) = (this.diagram.node(set), this.stack.len());
            if node.rank > card.rank() {
                return this.map_children(set, budget, |this, edge, budget| {
                    this.lift(edge.child, card, room_below(room, edge.label), budget)
                });
            }
            for at in node.edges() {
                let edge = this.diagram.edge(at);
                this.play(&node, edge, card.suit_index(), room, budget, Self::push)?;
            }
            this.gather(base, &node, budget)
        })
    }

    /// `set`, recording that `card` is no longer under a pinned card.
    pub fn uncover(&mut self, set: Set, card: Card, budget: &mut Budget) -> Limited<Set> {
        if set.is_empty() {
            return Ok(set);
        }
        self.memo(Op::Uncover(card.index() as u8), set, budget, |this, budget| {
            let (node, base) = (this.diagram.node(set), this.stack.len());
            if node.rank >= card.rank() {
                return this.map_children(set, budget, |this, edge, budget| {
                    this.uncover(edge.child, card, budget)
                });
            }
            this.stack.extend_from_slice(this.diagram.edges(set));
            this.make_from(base, node.rank, node.blocked - SuitSet::of(card.suit_index()), budget)
        })
    }

    /// The positions after `suit` goes to the foundation, but for [`Self::uncover`].
    pub fn finish(&mut self, set: Set, suit: u8, budget: &mut Budget) -> Limited<Set> {
        let mut node = self.diagram.node(set);
        if node.rank < KING && node.blocked.contains(suit) {
            return Ok(Set::EMPTY);
        }
        node.blocked |= SuitSet::of(suit);
        self.memo(Op::Finish(suit), set, budget, |this, budget| {
            let base = this.stack.len();
            for at in node.edges() {
                let Edge { label, child } = this.diagram.edge(at);
                if node.rank == KING || label.support(suit) == Support::TRUE_PARENT {
                    let child = this.finish(child, suit, budget)?;
                    this.stack.push(Edge { label: label.with(suit, Support::GONE), child });
                }
            }
            this.gather(base, &node, budget)
        })
    }
}
