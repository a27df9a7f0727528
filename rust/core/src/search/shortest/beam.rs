//! A beam search for a shorter win: breadth first, keeping only the most promising positions.

use arrayvec::ArrayVec;

use super::bound::Bound;
use super::choices::Choices;
use super::stages::{Stages, list_steps};
use super::waste::DEAD;
use crate::search::finder::Costs;
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::filter::SeenFilter;
use crate::search::resources::list::List;
use crate::search::resources::memory::Claim;
use crate::search::resources::table::Key;
use crate::search::tuning::beam::*;

/// One beam search.
pub struct Beam<'a> {
    /// The most positions that it keeps after each move.
    pub width: usize,
    /// The longest win that is of use.
    pub most: u32,
    /// Ranks the positions, with `depth` as the price of each move that the bound says is left.
    pub costs: &'a Costs,
}

impl<'a> Beam<'a> {
    pub fn new(width: usize, most: usize, costs: &'a Costs) -> Self {
        Self { width, most: most as u32, costs }
    }

    /// A win from `start`, if the beam meets one.
    pub fn search(
        &self,
        start: Board,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<Option<Vec<Step>>> {
        let slots = (SLOTS_PER_POSITION * self.width).next_power_of_two();
        let _claim = Claim::new(SeenFilter::bytes(slots), &mut budget.memory)?;
        let stages = Stages::new(&start, self.most as i32, self.costs, bound, budget)?;
        let mut run = Run {
            beam: self,
            moves: 0,
            base: stages.known[0].cost_of(&start, self.costs) - MOST_GAIN,
            layer: List::default(),
            next_layer: List::default(),
            choices: Choices::new(),
            stages,
            seen: SeenFilter::default(),
            trail: Trail::default(),
        };
        run.seen.reset(slots)?;
        run.layer.push(Node { board: start, line: Trail::START, stage: 0 }, budget)?;

        while run.moves < self.most {
            run.moves += 1;
            if let Some(win) = list_choices(&mut run, bound.pins, budget)? {
                return Ok(Some(run.trail.line(win)));
            }
            choose_layer(&mut run, bound, budget)?;
            if run.layer.is_empty() {
                break;
            }
        }
        Ok(None)
    }
}

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    line: u32,
    stage: u32,
}

/// A step from a node of the layer, and the stage that it leads to.
#[derive(Clone, Copy)]
struct Choice {
    from: u32,
    step: Step,
    stage: u32,
    /// The wasted lifts that its cost includes, and the most that it can afford.
    wasted: i16,
    may_waste: i16,
    has_paid_for_crowd: bool,
}

/// A beam search under way.
struct Run<'a> {
    beam: &'a Beam<'a>,
    /// The number of the move that is being chosen.
    moves: u32,
    /// The cost that `choices` count from.
    base: i32,
    /// The positions kept, best first.
    layer: List<Node>,
    next_layer: List<Node>,
    choices: Choices<Choice>,
    stages: Stages<'a>,
    seen: SeenFilter,
    trail: Trail,
}

/// Rates the steps from the layer. If one wins, it gives that line.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn list_choices(run: &mut Run, pins: &Pins, budget: &mut Budget) -> Limited<Option<u32>> {
    let (costs, mut steps) = (run.beam.costs, ArrayVec::new());
    run.choices.clear();
    for (from, node) in (0..).zip(&*run.layer) {
        let room = run.stages.known[node.stage as usize].census.spare();
        list_steps(&mut steps, &node.board, room, budget)?;
        for &step in &steps {
            let board = node.board.after(step, pins);
            if board.is_won() {
                return run.trail.extend(node.line, step, budget).map(Some);
            }
            let stage = run.stages.after(node.stage, step.card, pins, budget)?;
            let known = &run.stages.known[stage as usize];
            let may_waste = run.beam.most as i32 - (run.moves + board.needed_moves()) as i32;
            if known.wasted <= may_waste {
                let (wasted, may_waste) = (known.wasted as i16, may_waste.min(DEAD - 1) as i16);
                let choice =
                    Choice { from, step, stage, wasted, may_waste, has_paid_for_crowd: false };
                run.choices.push(known.cost_of(&board, costs) - run.base, choice, budget)?;
            }
        }
    }
    Ok(None)
}

/// Makes the cheapest choices the layer. Whatever is costly to know of a choice is asked only when
/// it comes first, so a position that is turned away leaves its place to the next.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn choose_layer(run: &mut Run, bound: &mut Bound, budget: &mut Budget) -> Limited<()> {
    let mut places = 0;
    while places < run.beam.width
        && let Some((cost, choice)) = run.choices.peek()
    {
        let known = &mut run.stages.known[choice.stage as usize];
        let more = known.more_than(choice.wasted.into(), bound, budget)?;
        if known.wasted > i32::from(choice.may_waste) {
            run.choices.pop();
            continue;
        }
        if more > 0 {
            choice.wasted = known.wasted as i16;
            run.choices.charge((run.beam.costs.depth * more).unsigned_abs());
            continue;
        }

        let parent = &run.layer[choice.from as usize];
        let board = parent.board.after(choice.step, bound.pins);
        if !choice.has_paid_for_crowd {
            if !run.seen.insert(board.key().hash()) {
                run.choices.pop();
                continue;
            }
            choice.has_paid_for_crowd = true;
            known.crowd = if known.layer == run.moves { known.crowd + 1 } else { 1 };
            known.layer = run.moves;
            if known.crowd > 1 {
                run.choices.charge(CROWDING * known.crowd.ilog2());
                continue;
            }
        }

        if places == 0 {
            run.base += cost - MOST_GAIN;
        }
        places += known.places();
        let line = run.trail.extend(parent.line, choice.step, budget)?;
        run.next_layer.push(Node { board, line, stage: choice.stage }, budget)?;
        run.choices.pop();
    }
    std::mem::swap(&mut run.layer, &mut run.next_layer);
    run.next_layer.truncate(0);
    Ok(())
}
