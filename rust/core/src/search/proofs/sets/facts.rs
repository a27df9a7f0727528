//! Reading off a diagram what its positions show.
//!
//! Every path through a diagram is a position, so a fact about one rank holds in some position
//! exactly when some edge has it. Heading a run spans ranks, and is passed up from the aces.

use super::diagram::{Diagram, Edge, Set};
use super::moves::open_parents;
use super::{ROOM, Sets};
use crate::rules::{Card, CardSet, KING};
use crate::search::model::board::Support;
use crate::search::proofs::boxes::{Boxes, Goal};
use crate::search::proofs::facts::Facts;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::table::Table;

/// What each node met so far shows.
#[derive(Default)]
pub struct Seen(Table<Set, Facts>);

impl Sets<'_> {
    /// Exactly what reversible moves can bring about from where the last stage was entered; or
    /// nothing, if boxes prove that `goal` cannot be met from there.
    pub fn look(
        &mut self,
        boxes: &mut Boxes,
        goal: &mut impl Goal,
        budget: &mut Budget,
    ) -> Limited<Facts> {
        let all = self.close_last(boxes, goal, budget)?;
        let with_room = self.algebra.at_most(all, ROOM - 1, budget)?;
        let diagram = &self.algebra.diagram;
        Ok(Facts {
            lifts_to_ground: self.seen.of(diagram, with_room, budget)?.heading & self.stage.pinned,
            empty_column: !with_room.is_empty(),
            gone: self.stage.gone,
            ..self.seen.of(diagram, all, budget)?
        })
    }
}

impl Seen {
    /// How the cards of `set` lie and can be lifted onto cards, and whether those one rank above
    /// it are open and head a run.
    fn of(&mut self, diagram: &Diagram, set: Set, budget: &mut Budget) -> Limited<Facts> {
        if set.is_empty() {
            return Ok(Facts::default());
        }
        let node = diagram.node(set);
        let above = |suit| CardSet::of(Card::new_unchecked(node.rank + 1, suit));
        if node.rank == 0 {
            let aces = (!node.blocked).iter().fold(CardSet::EMPTY, |aces, suit| aces | above(suit));
            return Ok(Facts { open: aces, heading: aces, ..Facts::default() });
        }
        if let Some(known) = self.0.get(set) {
            return Ok(known);
        }
        budget.spend_many(node.cost())?;
        let mut facts = Facts::default();
        for &Edge { label, child } in diagram.edges(set) {
            let below = self.of(diagram, child, budget)?;
            facts = facts | below;
            if node.rank == KING {
                continue;
            }
            for suit in (!(node.blocked | label.covers())).iter() {
                facts.open |= above(suit);
                facts.heading |= above(suit);
            }
            for suit in 0..4 {
                let card = CardSet::of(Card::new_unchecked(node.rank, suit));
                let heading = below.heading & card;
                match label.support(suit) {
                    Support::TRUE_PARENT => {
                        facts.joined |= card;
                        facts.heading |= heading.true_parents();
                    }
                    Support::PINNED => {
                        for parent in open_parents(&node, label, suit) {
                            facts.lifts_onto[usize::from(parent.0 ^ suit)] |= heading;
                        }
                    }
                    _ => {}
                }
            }
        }
        self.0.insert(set, facts, budget)?;
        Ok(facts)
    }
}
