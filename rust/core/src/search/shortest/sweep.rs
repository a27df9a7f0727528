//! A search for a shorter win: best first within each tier, and one tier at a time.
//!
//! A *tier* is the positions with the same number of cards pinned. So a *sweep* compares positions
//! after the same number of lifts, and keeps those that shuffle for long before one.

use arrayvec::ArrayVec;

use super::bound::Bound;
use super::choices::Choices;
use super::stages::{Stages, list_steps};
use crate::search::finder::Costs;
use crate::search::model::board::{Board, Step};
use crate::search::model::pins::Pins;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::table::{Key, Table, mix};
use crate::search::tuning::sweep::*;

/// One sweep.
pub struct Sweep<'a> {
    /// The positions that it chooses in each tier.
    width: usize,
    costs: &'a Costs,
    /// The price of each move made.
    per_move: i32,
    /// The price of each card that lies otherwise than where the best line leaves the tier.
    per_stray: i32,
    /// So many empty columns do not count as room. Less than none counts more than there are.
    caution: i32,
}

impl<'a> Sweep<'a> {
    /// The sweep that suits a usual deal.
    pub fn plain(width: usize, costs: &'a Costs) -> Self {
        Self { width, costs, per_move: PER_MOVE, per_stray: 0, caution: -1 }
    }

    /// The `nth` of a series. No prices suit every tight deal, so each sweep has others, and every second
    /// one is free to stray.
    pub fn varied(nth: u64, width: usize, costs: &'a Costs) -> Self {
        let draw = |salt, below| (mix(mix(nth, salt), 0) % below) as i32;
        let per_stray = if nth % 2 == 1 { 0 } else { draw(2, 150) };
        Self { width, costs, per_move: 10 + draw(1, 70), per_stray, caution: draw(4, 3) }
    }

    /// Shortens `line`, which wins from `start`. Each gain is kept, even if a limit is reached.
    pub fn shorten(
        &self,
        start: Board,
        line: &mut Vec<Step>,
        bound: &mut Bound,
        budget: &mut Budget,
    ) -> Limited<()> {
        let stages = Stages::new(&start, line.len() as i32, self.costs, bound, budget)?;
        let mut run = Run {
            sweep: self,
            base: stages.known[0].cost_of(&start, self.costs) - MOST_GAIN,
            stages,
            line,
            along: vec![Node { board: start, line: Trail::START, stage: 0, moves: 0 }],
            exits: [start; 2],
            queues: [Choices::new(), Choices::new()],
            seen: Table::default(),
            trail: Trail::default(),
        };
        run.follow_line(bound.pins, budget)?;
        (0..=start.pinned().len())
            .rev()
            .try_for_each(|tier| search_tier(&mut run, tier, bound, budget))
    }
}

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    line: u32,
    stage: u32,
    moves: i32,
}

/// A node whose line still lacks its last `step`.
#[derive(Clone, Copy)]
struct Choice {
    node: Node,
    step: Step,
    /// The wasted lifts and the doublings of the crowd that its cost includes.
    wasted: i16,
    doublings: i16,
}

/// A sweep under way.
struct Run<'a> {
    sweep: &'a Sweep<'a>,
    base: i32,
    stages: Stages<'a>,
    /// The best win so far, and each position on it.
    line: &'a mut Vec<Step>,
    along: Vec<Node>,
    /// These two hold this tier and the next, by the parity of the cards pinned. An exit is the best
    /// line's last position in a tier.
    exits: [Board; 2],
    queues: [Choices<Choice>; 2],
    /// The fewest moves to each position chosen in this tier, by its hash.
    seen: Table<u64, i32>,
    trail: Trail,
}

#[inline(always)]
fn parity(board: &Board) -> usize {
    board.pinned().len() as usize % 2
}

/// Expands the best line's positions that have `tier` cards pinned, and then the cheapest others.
#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search_tier(run: &mut Run, tier: i32, bound: &mut Bound, budget: &mut Budget) -> Limited<()> {
    let (pins, queue) = (bound.pins, tier as usize % 2);
    let within = |tier| move |node: &&Node| node.board.pinned().len() == tier;
    let known = Vec::from_iter(run.along.iter().filter(within(tier)).copied());
    for exit in run.along.iter().filter(|node| within(tier)(node) || within(tier - 1)(node)) {
        run.exits[parity(&exit.board)] = exit.board;
    }
    run.seen.reset(run.sweep.width, budget)?;
    for node in &known {
        run.seen.insert(node.board.key().hash() | 1, node.moves, budget)?;
        run.expand(node, pins, budget)?;
    }

    let mut places = 0;
    while places < run.sweep.width
        && let Some((_, choice)) = run.queues[queue].peek()
    {
        let Choice { mut node, step, wasted, doublings } = *choice;
        let stage = &mut run.stages.known[node.stage as usize];
        let more_wasted = stage.more_than(wasted.into(), bound, budget)?;
        let more_doublings = (stage.crowd | 1).ilog2() as i32 - i32::from(doublings);
        let is_short =
            node.moves + node.board.needed_moves() as i32 + stage.wasted < run.line.len() as i32;
        if is_short && more_wasted + more_doublings > 0 {
            choice.wasted += more_wasted as i16;
            choice.doublings += more_doublings as i16;
            let more = run.sweep.costs.depth * more_wasted + CROWDING * more_doublings;
            run.queues[queue].charge((more / GRAIN) as u32);
            continue;
        }
        run.queues[queue].pop();
        let (fewest, is_new) = run.seen.entry(node.board.key().hash() | 1, budget)?;
        if !is_short || !is_new && *fewest <= node.moves {
            continue;
        }
        *fewest = node.moves;
        stage.crowd += 1;
        places += if tier == 0 { 1 } else { stage.places() };
        node.line = run.trail.extend(node.line, step, budget)?;
        if !is_new
            && let Some(same) = run.along.iter().find(|other| other.board == node.board)
            && same.moves > node.moves
        {
            run.line.splice(..same.moves as usize, run.trail.line(node.line));
            run.follow_line(pins, budget)?;
        }
        run.expand(&node, pins, budget)?;
    }
    run.queues[queue].clear();
    Ok(())
}

impl Run<'_> {
    /// Brings the positions along the line up to date.
    fn follow_line(&mut self, pins: &Pins, budget: &mut Budget) -> Limited<()> {
        self.along.truncate(1);
        let mut node = self.along[0];
        for step in self.line.clone() {
            node = self.child(&node, step, pins, budget)?;
            node.line = self.trail.extend(node.line, step, budget)?;
            self.along.push(node);
        }
        Ok(())
    }

    #[inline(always)]
    fn child(
        &mut self,
        node: &Node,
        step: Step,
        pins: &Pins,
        budget: &mut Budget,
    ) -> Limited<Node> {
        let stage = self.stages.after(node.stage, step.card, pins, budget)?;
        Ok(Node { board: node.board.after(step, pins), stage, moves: node.moves + 1, ..*node })
    }

    #[inline(always)]
    fn expand(&mut self, from: &Node, pins: &Pins, budget: &mut Budget) -> Limited<()> {
        let mut steps = ArrayVec::new();
        list_steps(
            &mut steps,
            &from.board,
            from.board.empty_columns() - self.sweep.caution,
            budget,
        )?;
        for &step in &steps {
            let node @ Node { board, moves, .. } = self.child(from, step, pins, budget)?;
            let stage = &self.stages.known[node.stage as usize];
            if moves + board.needed_moves() as i32 + stage.wasted >= self.line.len() as i32 {
                continue;
            }
            if board.is_won() {
                *self.line = [self.trail.line(from.line), vec![step]].concat();
                return self.follow_line(pins, budget);
            }
            let (here, there) = (board.key(), self.exits[parity(&board)].key());
            let strays = (here.0 ^ there.0 | here.1 ^ there.1 | here.2 ^ there.2).count_ones();
            let doublings = (stage.crowd | 1).ilog2() as i32;
            let cost = stage.cost_of(&board, self.sweep.costs)
                + self.sweep.per_move * moves
                + self.sweep.per_stray * strays as i32
                + CROWDING * doublings;
            let choice =
                Choice { node, step, wasted: stage.wasted as i16, doublings: doublings as i16 };
            self.queues[parity(&board)].push((cost - self.base) / GRAIN, choice, budget)?;
        }
        Ok(())
    }
}
