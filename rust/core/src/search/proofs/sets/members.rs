//! Between single positions and sets: making, testing, choosing and counting members.

use super::diagram::{Diagram, Edge, EdgeLabel, Set};
use crate::rules::{Card, KING, SuitSet};
use crate::search::model::board::{Board, Support};
use crate::search::model::pins::Pins;
use crate::search::proofs::boxes::{self, LabelsByRank, NO_PARENT, Parents};
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;

/// What the cards of `rank` rest on.
pub fn label(board: &Board, rank: u8) -> EdgeLabel {
    EdgeLabel::new(|suit| board.support(Card::new_unchecked(rank, suit)))
}

/// Roughly how far the cards of a label are from where a win needs them.
fn untidiness(label: EdgeLabel) -> u32 {
    let cost = |suit| match label.support(suit) {
        Support::TRUE_PARENT => 0,
        Support::GROUND => 3,
        _ => 2,
    };
    (0..4).map(cost).sum()
}

/// The cost of the tidiest member of each set met so far.
#[derive(Default)]
pub struct Tidiest(Table<Set, u32>);

impl Tidiest {
    /// The member of `set`, which has one, with the fewest cards out of place.
    pub fn member(
        &mut self,
        diagram: &Diagram,
        mut set: Set,
        pins: &Pins,
        budget: &mut Budget,
    ) -> Limited<Board> {
        let mut labels = [EdgeLabel::new(|_| Support::GONE); KING as usize];
        for label in labels.iter_mut().rev() {
            Edge { label: *label, child: set } = self.best_edge(diagram, set, budget)?.1;
        }
        Ok(Board::from_supports(pins, |card| {
            labels[usize::from(card.rank() - 1)].support(card.suit_index())
        }))
    }

    fn best_edge(
        &mut self,
        diagram: &Diagram,
        set: Set,
        budget: &mut Budget,
    ) -> Limited<(u32, Edge)> {
        let mut best = (u32::MAX, diagram.edges(set)[0]);
        for &edge in diagram.edges(set) {
            let cost = untidiness(edge.label) + self.cost(diagram, edge.child, budget)?;
            if cost < best.0 {
                best = (cost, edge);
            }
        }
        Ok(best)
    }

    fn cost(&mut self, diagram: &Diagram, set: Set, budget: &mut Budget) -> Limited<u32> {
        if diagram.node(set).rank == 0 {
            return Ok(0);
        }
        if let Some(cost) = self.0.get(set) {
            return Ok(cost);
        }
        budget.spend_many(diagram.node(set).cost())?;
        let cost = self.best_edge(diagram, set, budget)?.0;
        self.0.insert(set, cost, budget)?;
        Ok(cost)
    }
}

impl Diagram {
    /// The set of `board` alone.
    pub fn singleton(&mut self, board: &Board, pins: &Pins, budget: &mut Budget) -> Limited<Set> {
        let blocked = pins.under(board.pinned()) | board.gone();
        let blocked_above = |rank: u8| match rank {
            KING => SuitSet::DECK,
            _ => blocked.suits_of_rank(rank + 1),
        };
        (1..=KING).try_fold(Set::terminal(blocked_above(0)), |child, rank| {
            let edge = Edge { label: label(board, rank), child };
            self.make(rank, blocked_above(rank), &[edge], budget)
        })
    }

    /// A box as a diagram, with one node for each rank. It serves only to be written out, since it
    /// tells neither pins nor suits gone from the ground.
    pub fn of_box(&mut self, labels: &LabelsByRank, budget: &mut Budget) -> Limited<Set> {
        let label = |parents: Parents| {
            EdgeLabel::new(|suit| match parents[usize::from(suit)] {
                NO_PARENT => Support::GROUND,
                parent => Support(parent ^ suit),
            })
        };
        (1..).zip(labels).try_fold(Set::terminal(SuitSet::EMPTY), |child, (rank, labels)| {
            let mut edges =
                Vec::from_iter(labels.iter().map(|parents| Edge { label: label(parents), child }));
            edges.sort_unstable_by_key(|edge| edge.label);
            self.make(rank, SuitSet::EMPTY, &edges, budget)
        })
    }

    /// The labels that occur in `set`, which has all thirteen ranks.
    pub fn labels_by_rank(&self, set: Set, budget: &mut Budget) -> Limited<LabelsByRank> {
        let (mut labels, mut level) = (LabelsByRank::default(), List::filled(1, set, budget)?);
        for labels in labels.iter_mut().rev() {
            let mut below = List::default();
            level.sort_unstable();
            for same in level.chunk_by(Set::eq) {
                budget.spend_many(self.node(same[0]).cost() / 2)?;
                for edge in self.edges(same[0]) {
                    labels.insert(boxes::Label::of(edge.label.parents()));
                    if below.last() != Some(&edge.child) {
                        below.push(edge.child, budget)?;
                    }
                }
            }
            level = below;
        }
        Ok(labels)
    }

    /// Whether the cards of `set`'s rank and below lie in `board` as in one of its members.
    pub fn contains(&self, set: Set, board: &Board) -> bool {
        let ranks = (1..=self.node(set).rank).rev();
        !ranks.fold(set, |set, rank| self.child(set, label(board, rank))).is_empty()
    }

    /// How many members `set` has. `known` keeps the sizes of the sets met.
    #[cfg(test)]
    pub fn size(
        &self,
        set: Set,
        known: &mut Table<Set, u128>,
        budget: &mut Budget,
    ) -> Limited<u128> {
        if self.node(set).rank == 0 {
            return Ok((!set.is_empty()).into());
        }
        if let Some(size) = known.get(set) {
            return Ok(size);
        }
        budget.spend()?;
        let sizes = self.edges(set).iter().map(|edge| self.size(edge.child, known, budget));
        let size = sizes.sum::<Limited<u128>>()?;
        known.insert(set, size, budget)?;
        Ok(size)
    }
}
