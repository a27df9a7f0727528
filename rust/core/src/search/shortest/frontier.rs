//! The positions that the complete search has met in one stage.

use super::columns::Columns;
use super::deadlines::Late;
use crate::rules::CardSet;
use crate::search::model::board::{Board, BoardKey, Step};
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;

const END: u32 = u32::MAX;

/// A position, and the shortest way there.
#[derive(Clone, Copy)]
pub struct Place {
    pub board: Board,
    pub columns: Columns,
    pub line: u32,
    /// The moves that it can still waste, beyond the lifts that must be wasted. The shorter the
    /// line, the more that is.
    pub slack: i32,
}

/// A position to expand.
#[derive(Clone, Copy)]
pub struct Node {
    pub place: Place,
    /// The last step, which joins the line only if the node is expanded. The start has none.
    pub step: Option<Step>,
    pub late: Late,
    pub asleep: CardSet,
}

/// A bucket queue by slack, which holds each position once.
#[derive(Default)]
pub struct Frontier {
    /// Each node, and the one before it with the same slack.
    nodes: List<(Node, u32)>,
    node_at: Table<BoardKey, u32>,
    /// For each slack, the newest node that is still to be expanded.
    newest: Vec<u32>,
}

impl Frontier {
    /// Forgets everything, and makes ready for about `expected` nodes with at most this `slack`.
    #[inline(always)]
    pub fn reset(&mut self, expected: usize, slack: i32, budget: &mut Budget) -> Limited<()> {
        self.nodes.truncate(0);
        self.newest.clear();
        self.newest.resize(slack as usize + 1, END);
        self.node_at.reset(expected, budget)
    }

    /// Whether `board` has not been met with as much `slack`. If so, the caller must
    /// [`push`](Self::push) its node next, and that replaces any other.
    #[inline(always)]
    pub fn admits(&mut self, board: &Board, slack: i32, budget: &mut Budget) -> Limited<bool> {
        let (at, is_new) = self.node_at.entry(board.key(), budget)?;
        if !is_new {
            let rival = &mut self.nodes[*at as usize].0.place;
            if rival.slack >= slack {
                return Ok(false);
            }
            rival.slack = -1;
        }
        *at = self.nodes.len() as u32;
        Ok(true)
    }

    #[inline(always)]
    pub fn push(&mut self, node: Node, budget: &mut Budget) -> Limited<()> {
        let newest = &mut self.newest[node.place.slack as usize];
        let before = std::mem::replace(newest, self.nodes.len() as u32);
        self.nodes.push((node, before), budget)
    }

    /// The next node that has this `slack`.
    #[inline(always)]
    pub fn pop(&mut self, slack: i32) -> Option<Node> {
        loop {
            let (node, before) = self.nodes.get(self.newest[slack as usize] as usize)?;
            self.newest[slack as usize] = *before;
            if node.place.slack == slack {
                return Some(*node);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::examples::deal;
    use crate::search::model::pins::Pins;
    use crate::search::resources::budget::{Limits, with_limits};

    #[test]
    fn a_position_comes_once_and_by_its_shortest_line() {
        let pins = Pins::new(&deal(1));
        let (board, columns) = (Board::new(&deal(1), &pins), Columns::new(&pins));
        with_limits(Limits::default(), |budget| {
            let mut frontier = Frontier::default();
            frontier.reset(1, 2, budget).unwrap();
            for (line, slack) in (0..).zip([1, 0, 2, 2, 1]) {
                if frontier.admits(&board, slack, budget).unwrap() {
                    let (place, late) = (Place { board, columns, line, slack }, Late::default());
                    let node = Node { place, step: None, late, asleep: CardSet::EMPTY };
                    frontier.push(node, budget).unwrap();
                }
            }
            let lines = [2, 2, 1, 0].map(|slack| frontier.pop(slack).map(|node| node.place.line));
            assert_eq!(lines, [Some(2), None, None, None]);
        });
    }
}
