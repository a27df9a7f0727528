//! Recovering a line of play from the sets, by walking back to the start.

use super::diagram::Set;
use super::{ROOM, Sets, StageKey};
use crate::card::{Card, DECK, KINGS, cards};
use crate::solver::board::{Board, Step, Support};
use crate::solver::budget::{Budget, Limited};

impl Sets<'_> {
    /// The steps from the start to `board`, which is in a closed stage.
    pub fn line_to(&mut self, mut board: Board, budget: &mut Budget) -> Limited<Vec<Step>> {
        let mut backwards = Vec::new();
        loop {
            let (entry, shuffle) = self.way_in(board, budget)?;
            backwards.extend(shuffle.into_iter().rev());
            if entry == self.start {
                backwards.reverse();
                return Ok(backwards);
            }
            let (before, step) = self.before(entry).expect("an entry comes from a closed stage");
            backwards.push(step);
            board = before;
        }
    }

    /// The entry of `board`'s stage that is nearest to it, and the steps from there.
    ///
    /// Moves within a stage are reversible, so it searches outwards from `board`, breadth first.
    fn way_in(&mut self, board: Board, budget: &mut Budget) -> Limited<(Board, Vec<Step>)> {
        let entries = self.closed[&StageKey::of(&board)].entries;
        let mut balls: Vec<Set> = Vec::new();
        let mut ball = self.algebra.diagram.singleton(&board, self.layout, budget)?;
        let nearest = loop {
            let met = self.algebra.intersection(ball, entries, budget)?;
            if !met.is_empty() {
                break met;
            }
            balls.push(ball);
            ball = self.algebra.spread(ball, ROOM, budget)?;
        };

        let entry = self.tidiest.member(&self.algebra.diagram, nearest, self.layout, budget)?;
        let mut here = entry;
        let inwards = balls.iter().rev().map(|&ball| {
            let diagram = &self.algebra.diagram;
            let step = self.find_step(here, |next| diagram.contains(ball, &next));
            let step = step.expect("each ball is one move from the next");
            here = here.after(step, self.layout);
            step
        });
        Ok((entry, inwards.collect()))
    }

    /// A position of an earlier stage, and the lift or foundation move that makes `entry` of it.
    fn before(&self, entry: Board) -> Option<(Board, Step)> {
        let with = |change: &dyn Fn(Card) -> Option<Support>| {
            Board::from_supports(self.layout, |card| change(card).unwrap_or(entry.support(card)))
        };
        let unlifted = cards(self.layout.pinned & entry.movable() & !entry.pinned())
            .map(|lifted| with(&|card| (card == lifted).then_some(Support::PINNED)));
        let unfinished = cards(entry.gone() & KINGS & DECK).flat_map(|king| {
            [Support::GROUND, Support::PINNED].map(|support| {
                with(&|card| {
                    let was = if card == king { support } else { Support::TRUE_PARENT };
                    (card.suit() == king.suit()).then_some(was)
                })
            })
        });
        unlifted.chain(unfinished).find_map(|board| {
            let stage = self.closed.get(&StageKey::of(&board))?;
            self.algebra.diagram.contains(stage.all, &board).then_some(())?;
            Some((board, self.find_step(board, |next| next == entry)?))
        })
    }

    fn find_step(&self, board: Board, leads_well: impl Fn(Board) -> bool) -> Option<Step> {
        let mut found = None;
        board.for_each_step(|step| {
            if found.is_none() && leads_well(board.after(step, self.layout)) {
                found = Some(step);
            }
        });
        found
    }
}
