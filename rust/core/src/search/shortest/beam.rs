//! A beam search for a shorter win: breadth first, keeping only the most promising positions.

use super::bound::Bound;
use crate::search::finder::{Costs, StageFacts};
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::census::Census;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::filter::SeenFilter;
use crate::search::resources::list::List;
use crate::search::resources::memory::Claim;
use crate::search::resources::table::{Key, Table};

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
#[derive(Clone, Copy)]
struct KnownStage {
    census: Census,
    facts: StageFacts,
    /// The wasted lifts to come, or a lower bound if they are too many for any position.
    wasted: i32,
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

impl<'a> Beam<'a> {
    /// A beam whose win may pass through any position.
    pub fn new(width: usize, most: usize, costs: &'a Costs) -> Self {
        Self { width, most: most as u32, costs, is_allowed: &|_| true }
    }

    /// A win from `start`, if the beam meets one.
    pub fn search(
        &self,
        start: Board,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Step>>> {
        search(self, start, bound, budget)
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
    let (mut seen, slots) =
        (SeenFilter::default(), (SLOTS_PER_POSITION * beam.width).next_power_of_two());
    let _claim = Claim::new(SeenFilter::bytes(slots), &mut budget.memory)?;
    seen.reset(slots)?;
    let (mut trail, mut stages, mut stage_at) =
        (Trail::default(), List::default(), Table::default());
    let mut meet = |census: Census,
                    most: i32,
                    stages: &mut List<KnownStage>,
                    bound: &mut Bound,
                    budget: &mut Budget| {
        if let Some(at) = stage_at.get(census.pinned) {
            return Ok(at);
        }
        let (facts, wasted) =
            (costs.of_stage(&census, pins), bound.waste.least(&census, most, budget)?);
        stages.push(KnownStage { census, facts, wasted }, budget)?;
        stage_at.insert(census.pinned, stages.len() as u32 - 1, budget)?;
        Ok(stages.len() as u32 - 1)
    };
    let may_waste = beam.most as i32 - start.needed_moves() as i32;
    let stage = meet(Census::new(pins, start.pinned()), may_waste, &mut stages, bound, budget)?;
    let mut layer = List::filled(1, Node { board: start, line: Trail::START, stage }, budget)?;
    let (mut next_layer, mut choices) = (List::default(), List::<Choice>::default());
    let (mut keys, mut steps) = (List::default(), Vec::new());

    for moves in 1..=beam.most {
        for (from, node) in (0..).zip(&*layer) {
            budget.spend()?;
            // Liberties that a proof may not take: a finished suit goes up at once, and a run is
            // not split to fill an empty column.
            let from_board = &node.board;
            match from_board.finished().first() {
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
                    let line = trail.extend(node.line, step, budget)?;
                    return Ok(Some(trail.line(line)));
                }
                if !seen.insert(board.key().hash()) {
                    continue;
                }
                let mut stage = node.stage;
                if board.pinned() != node.board.pinned() {
                    let lifted = stages[stage as usize].census.after_lift(step.card, pins);
                    stage = meet(
                        lifted,
                        beam.most as i32 - (moves + board.needed_moves()) as i32 + 1,
                        &mut stages,
                        bound,
                        budget,
                    )?;
                }
                let known = &stages[stage as usize];
                let left = board.needed_moves() + known.wasted as u32;
                if moves + left <= beam.most {
                    let cost = costs.depth * left as i32 + costs.of_position(&board, &known.facts);
                    choices.push((cost, from, step, stage), budget)?;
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
            keys.truncate(0);
            choices.iter().try_for_each(|choice| keys.push(key(choice), budget))?;
            let first_dropped = *keys.select_nth_unstable(beam.width).1;
            choices.retain(|choice| key(choice) < first_dropped);
        }
        for &(_, from, step, stage) in &*choices {
            let parent = &layer[from as usize];
            let board = parent.board.after(step, pins);
            if (beam.is_allowed)(&board)
                && !(stage != parent.stage
                    && bound.is_dead(&board, &stages[stage as usize].census, budget)?)
            {
                let line = trail.extend(parent.line, step, budget)?;
                next_layer.push(Node { board, line, stage }, budget)?;
            }
        }
        std::mem::swap(&mut layer, &mut next_layer);
        next_layer.truncate(0);
        choices.truncate(0);
    }
    Ok(None)
}
