//! Writing a proof of a loss for others to check. It is an inductive invariant: a set of positions
//! that holds the start, is closed under every legal move, and holds no win.
//!
//! `docs/internals/certificates.md` defines the text.

use super::boxes::{Boxes, Goal, LabelBox, NO_PARENT, Parents, is_within};
use super::sets::{Diagram, Set, Sets};
use crate::rules::card::SUIT_LETTERS;
use crate::rules::{Position, SuitSet};
use crate::search::model::board::Board;
use crate::search::model::pins::Pins;
use crate::search::model::stage::Stage;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;

const HEADER: &str = "simple-simon proof 1\n";

/// The win itself, with no help from counting: a checker knows only the rules.
struct Win;

impl Goal for Win {
    fn is_met(&self, label_box: &LabelBox) -> bool {
        label_box.stage.gone == SuitSet::DECK
    }
}

/// The text of a certificate that `position` is lost, or `None` if it is not.
///
/// It looks for no quick win, so it is for positions that are known to be lost.
pub fn certificate(position: &Position, budget: &mut Budget) -> Limited<Option<String>> {
    let pins = Pins::new(position);
    let start = Board::new(position, &pins);
    let (mut boxes, mut sets) = (Boxes::new(&pins), Sets::new(start, &pins, budget)?);
    sets.breadth_first = true;
    let mut reached = Some(start.stage());
    while let Some(stage) = reached {
        if stage.gone == SuitSet::DECK {
            return Ok(None);
        }
        reached = sets.advance(&mut boxes, &mut Win, budget)?;
    }

    let (closed, mut diagram) = sets.into_closed();
    let mut writer = Writer::default();
    writer.text.extend(HEADER.as_bytes(), budget)?;
    for (stage, visit) in closed.iter() {
        writer.set(stage, visit.all, &diagram, budget)?;
    }
    for (stage, labels) in boxes.dead().iter() {
        let mut others = boxes.dead().get(stage).filter(|&other| other != labels);
        if !others.any(|other| is_within(labels, other)) {
            writer.set(stage, diagram.of_box(labels, budget)?, &diagram, budget)?;
        }
    }
    Ok(Some(String::from_utf8_lossy(&writer.text).into_owned()))
}

#[derive(Default)]
struct Writer {
    text: List<u8>,
    /// The number of each node written. What lies below the aces is 0.
    numbers: Table<Set, u32>,
    nodes: u32,
}

impl Writer {
    fn set(
        &mut self,
        stage: Stage,
        set: Set,
        diagram: &Diagram,
        budget: &mut Budget,
    ) -> Limited<()> {
        budget.spend()?;
        let root = self.node(set, diagram, budget)?;
        let suits = String::from_iter((!stage.gone).iter().map(letter));
        let pinned = String::from_iter(stage.pinned.iter().map(|card| format!(" {card}")));
        self.text.extend(format!("set {root} {suits}{pinned}\n").as_bytes(), budget)
    }

    /// Writes `set` after its children, unless it is written already, and returns its number.
    fn node(&mut self, set: Set, diagram: &Diagram, budget: &mut Budget) -> Limited<u32> {
        if diagram.node(set).rank == 0 {
            return Ok(0);
        }
        if let Some(number) = self.numbers.get(set) {
            return Ok(number);
        }
        budget.spend()?;
        let mut edges = Vec::<(u32, Parents)>::new();
        for edge in diagram.edges(set) {
            edges.push((self.node(edge.child, diagram, budget)?, edge.label.parents()));
        }
        edges.sort_unstable();
        self.nodes += 1;
        let mut line = format!("node {}", self.nodes);
        for same_child in edges.chunk_by(|a, b| a.0 == b.0) {
            for (i, (child, parents)) in same_child.iter().enumerate() {
                if i == 0 {
                    line += &format!(" {child}:")
                } else {
                    line.push(',')
                }
                line.extend(parents.map(letter));
            }
        }
        self.text.extend((line + "\n").as_bytes(), budget)?;
        self.numbers.insert(set, self.nodes, budget)?;
        Ok(self.nodes)
    }
}

fn letter(suit: u8) -> char {
    if suit == NO_PARENT { '.' } else { SUIT_LETTERS.as_bytes()[usize::from(suit)].into() }
}
