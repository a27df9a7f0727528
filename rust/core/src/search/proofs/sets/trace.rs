//! Recovering a line of play from the sets, by walking back to the start.

use super::diagram::Set;
use super::members::label;
use super::moves::{open_parents, room_below, unpinned};
use super::{ROOM, Sets};
use crate::rules::Card;
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::stage::Stage;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;

/// A walk backwards: where it stands, and the steps that lead forwards from there, last first.
struct Walk {
    board: Board,
    undone: List<Step>,
}

impl Sets<'_> {
    /// The steps from the start to `board`, in which some stage was entered.
    pub fn line_to(&mut self, board: Board, budget: &mut Budget) -> Limited<Vec<Step>> {
        self.algebra.stack.clear();
        let mut walk = Walk { board, undone: List::default() };
        while walk.board != self.start {
            let (entries, (before, step)) = (self.closed.iter())
                .find_map(|(stage, visit)| {
                    Some((visit.entries, self.before(walk.board, stage, visit.all)?))
                })
                .expect("an entry comes from a closed set");
            walk.undone.push(step, budget)?;
            walk.board = before;
            self.walk_into(entries, ROOM, &mut walk, budget)?;
        }
        Ok(walk.undone.iter().rev().copied().collect())
    }

    /// Brings the cards of `goal`'s rank and below into that set, by reversible moves of their own.
    ///
    /// It makes as few moves of that rank as it can, and has the lower ranks prepare each one.
    /// Counting all moves alike would give shorter lines, but far larger diagrams.
    fn walk_into(
        &mut self,
        goal: Set,
        room: i32,
        walk: &mut Walk,
        budget: &mut Budget,
    ) -> Limited<()> {
        if self.algebra.diagram.contains(goal, &walk.board) {
            return Ok(());
        }
        // Ring i holds the positions that need at most i moves of this rank.
        let mut rings = Vec::new();
        let mut ring = self.algebra.close_lower_ranks(goal, room, budget)?;
        while !self.algebra.diagram.contains(ring, &walk.board) {
            rings.push(ring);
            let spread = self.algebra.spread(ring, room, budget)?;
            ring = self.algebra.close_lower_ranks(spread, room, budget)?;
        }

        let rank = self.algebra.diagram.node(goal).rank;
        while let Some(ring) = rings.pop() {
            let (step, ready) = self.step_into(ring, room, &walk.board, budget)?;
            self.walk_into(ready, room_below(room, label(&walk.board, rank)), walk, budget)?;
            budget.spend()?;

            walk.undone.push(Step { to: walk.board.support(step.card), ..step }, budget)?;
            walk.board = walk.board.after(step, self.pins);
        }
        let label = label(&walk.board, rank);
        self.walk_into(
            self.algebra.diagram.child(goal, label),
            room_below(room, label),
            walk,
            budget,
        )
    }

    /// A step of `ring`'s rank that leads into it, and the states of the lower ranks that allow it.
    /// The lower ranks of `board` can reach one of those.
    fn step_into(
        &mut self,
        ring: Set,
        room: i32,
        board: &Board,
        budget: &mut Budget,
    ) -> Limited<(Step, Set)> {
        let node = self.algebra.diagram.node(ring);
        let label = label(board, node.rank);
        for suit in unpinned(label) {
            for to in open_parents(&node, label, suit).chain([Support::GROUND]) {
                let after = self.algebra.diagram.child(ring, label.with(suit, to));
                let fitting = self.algebra.at_most(after, room_below(room, label), budget)?;
                let ready = self.algebra.heads(fitting, suit, budget)?;
                let reachable = self.algebra.close(ready, room_below(room, label), budget)?;
                if self.algebra.diagram.contains(reachable, board) {
                    return Ok((Step { card: Card::new_unchecked(node.rank, suit), to }, ready));
                }
            }
        }
        unreachable!("each ring is one move from the next")
    }

    /// A position of `set`, which is in `stage`, and the lift or foundation move that makes `entry`
    /// of it.
    fn before(&self, entry: Board, stage: Stage, set: Set) -> Option<(Board, Step)> {
        if stage <= entry.stage() || (stage.pinned - entry.pinned()).len() > 1 {
            return None;
        }
        let was_gone = |card: Card| stage.gone.contains(card.suit_index());
        let board = Board::from_supports(self.pins, |card| match entry.support(card) {
            _ if stage.pinned.contains(card) => Support::PINNED,
            Support::GONE if !was_gone(card) && card.is_king() => Support::GROUND,
            Support::GONE if !was_gone(card) => Support::TRUE_PARENT,
            support => support,
        });
        if !self.algebra.diagram.contains(set, &board) {
            return None;
        }
        let mut steps = Vec::new();
        board.for_each_step(|step| steps.push(step));
        Some((board, steps.into_iter().find(|&step| board.after(step, self.pins) == entry)?))
    }
}
