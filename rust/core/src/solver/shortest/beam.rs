//! A beam search for a shorter win: breadth first, keeping only the most promising positions.

use super::bound::Bound;
use crate::model::board::{Board, Step, Support};
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::bulk::filled;
use crate::resources::table::{Key, Table};
use crate::rules::card::cards;
use crate::solver::finder::{Costs, StageFacts};
use crate::solver::trail::Trail;

/// One beam search.
pub struct Beam<'a> {
    /// How many positions it keeps after each move.
    pub width: usize,
    /// The longest win that is of use.
    pub most: u32,
    /// Ranks the positions, with `depth` as the price of each move that the bound says is left.
    pub costs: &'a Costs,
    /// Says which positions the win may pass through.
    pub is_allowed: &'a dyn Fn(&Board) -> bool,
}

/// A stage that the beam has met.
struct Met {
    stage: Stage,
    facts: StageFacts,
    wasted: u32,
}

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    line: u32,
    stage: u32,
}

/// A cost, the index of a node and a step from it, and the stage that the step leads to.
type Choice = (i32, u32, Step, u32);

const SLOTS_PER_POSITION: usize = 64;

impl Beam<'_> {
    /// A win from `start`, if the beam meets one.
    pub fn search(
        &self,
        start: Board,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Step>>> {
        let held_by_others = budget.held() - bound.bytes();
        let win = search(self, start, bound, budget)?;
        budget.release_down_to(held_by_others + bound.bytes());
        Ok(win)
    }
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search(
    beam: &Beam,
    start: Board,
    bound: &mut Bound,
    budget: &mut Budget,
) -> Limited<Option<Vec<Step>>> {
    let (pins, costs) = (bound.pins, beam.costs);
    // Fingerprints of the positions weighed. A false match only hides a position from this beam.
    let mut seen = filled((SLOTS_PER_POSITION * beam.width).next_power_of_two(), 0u16, budget)?;
    budget.claim(beam.width * (2 * size_of::<Node>() + 32 * size_of::<Choice>()))?;
    let (mut trail, mut stages, mut stage_at) = (Trail::default(), Vec::new(), Table::default());
    let mut meet = |stage: Stage, stages: &mut Vec<Met>, budget: &mut Budget| {
        if let Some(at) = stage_at.get(stage.pinned | 1) {
            return Ok(at);
        }
        budget.claim(size_of::<Met>())?;
        stages.push(Met {
            stage,
            facts: costs.of_stage(&stage, pins),
            wasted: bound.wasted(&stage, budget)?,
        });
        stage_at.insert(stage.pinned | 1, stages.len() as u32 - 1, budget)?;
        Ok(stages.len() as u32 - 1)
    };
    let stage = meet(Stage::new(pins, start.pinned()), &mut stages, budget)?;
    let mut layer = vec![Node { board: start, line: Trail::START, stage }];
    let (mut choices, mut steps) = (Vec::<Choice>::new(), Vec::new());

    for moves in 1..=beam.most {
        for (from, node) in (0..).zip(&layer) {
            budget.spend()?;
            // Liberties that a proof may not take: a finished suit goes up at once, and a run is
            // not split to fill an empty column.
            let from_board = &node.board;
            match cards(from_board.finished()).next() {
                Some(card) => steps.push(Step { card, to: Support::GONE }),
                None => {
                    from_board.for_each_step_of(from_board.movable(), from_board.heads(), |step| {
                        steps.push(step)
                    })
                }
            }
            for step in steps.drain(..) {
                let board = node.board.after(step, pins);
                if board.is_won() {
                    let line = trail.extend(node.line, step);
                    return Ok(Some(trail.line(line)));
                }
                let hash = board.key().hash();
                let (slot, print) = (hash as usize & (seen.len() - 1), (hash >> 48) as u16 | 1);
                if std::mem::replace(&mut seen[slot], print) == print {
                    continue;
                }
                let mut stage = node.stage;
                if board.pinned() != node.board.pinned() {
                    let lifted = stages[stage as usize].stage.after_lift(step.card, pins);
                    stage = meet(lifted, &mut stages, budget)?;
                }
                let met = &stages[stage as usize];
                let left = board.needed_moves() + met.wasted;
                if moves + left <= beam.most {
                    let cost = costs.depth * left as i32 + costs.of_position(&board, &met.facts);
                    choices.push((cost, from, step, stage));
                }
            }
        }
        if choices.len() > beam.width {
            // Keeping the order makes the result independent of how the library selects.
            let key = |&(cost, from, step, _): &Choice| {
                i64::from(cost) << 32
                    | i64::from(from << 9)
                    | (step.card.index() << 3) as i64
                    | i64::from(step.to.0)
            };
            let first_dropped =
                *Vec::from_iter(choices.iter().map(key)).select_nth_unstable(beam.width).1;
            choices.retain(|choice| key(choice) < first_dropped);
        }
        budget.claim(choices.len() * Trail::STEP_BYTES)?;
        let child = |(_, from, step, stage): Choice| {
            let parent = &layer[from as usize];
            Node {
                board: parent.board.after(step, pins),
                line: trail.extend(parent.line, step),
                stage,
            }
        };
        layer =
            choices.drain(..).map(child).filter(|node| (beam.is_allowed)(&node.board)).collect();
    }
    Ok(None)
}
