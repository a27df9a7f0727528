//! The best-first search itself.

use arrayvec::ArrayVec;

use super::Attempt;
use super::costs::{Costs, StageFacts};
use crate::model::board::{Board, MAX_STEPS, Step, Support};
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::queue::BucketQueue;
use crate::resources::table::Key;
use crate::rules::card::{Card, Cards, cards};
use crate::solver::trail::Trail;

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    /// The card that moved last, as a set. Moving it again at once is never needed.
    moved: Cards,
    /// The line that led here.
    line: u32,
    stage: u16,
    depth: u16,
}

/// A stage that the search has met.
struct Met {
    stage: Stage,
    facts: StageFacts,
    visits: u32,
}

/// What is left to try from a node.
#[derive(Clone, Copy)]
struct Choice {
    from: u16,
    /// `None` stands for all the moves that were put off.
    step: Option<Step>,
    /// The stage that the step leads to.
    stage: u16,
}

const CHOICES_PER_POSITION: usize = 12;
const STAGES_PER_POSITION: usize = 2;

#[derive(Default)]
pub struct Tables {
    trail: Trail,
    nodes: Vec<Node>,
    queue: BucketQueue<Choice>,
    stages: Vec<Met>,
    /// Indices into `stages`, placed by hash. A stage that loses its slot is met afresh.
    stage_slots: Vec<u16>,
    /// Fingerprints of the positions seen. A false match only hides a position from this attempt.
    seen: Vec<u16>,
}

impl Tables {
    fn slots(positions: usize) -> usize {
        (4 * positions).next_power_of_two()
    }

    /// The most memory that an attempt of `positions` needs.
    pub fn bytes(positions: usize) -> usize {
        let each = Trail::STEP_BYTES
            + size_of::<Node>()
            + STAGES_PER_POSITION * size_of::<Met>()
            + CHOICES_PER_POSITION * BucketQueue::<Choice>::ITEM_BYTES;
        positions * each + 2 * Self::slots(positions) * size_of::<u16>()
    }

    /// The moves weighed and the stages met, which is what an attempt's time follows.
    pub fn work(&self) -> usize {
        self.queue.pushed() + self.stages.len() + self.trail.len()
    }

    pub fn reset(&mut self, positions: usize) {
        self.trail.clear();
        self.nodes.clear();
        self.queue.clear();
        self.stages.clear();
        for table in [&mut self.stage_slots, &mut self.seen] {
            table.clear();
            table.resize(Self::slots(positions), 0);
        }
    }
}

pub struct Run<'a, 'b> {
    pub tables: &'a mut Tables,
    pub attempt: Attempt<'b>,
    pub costs: &'a Costs,
}

// Everything is inlined so that it is compiled with the caller's processor features and weights.
impl Run<'_, '_> {
    #[inline(always)]
    pub fn search(mut self, budget: &mut Budget) -> Limited<Option<Vec<Step>>> {
        let board = self.attempt.start;
        let stage = self.meet(Stage::new(self.attempt.pins, board.pinned()));
        let mut node = Node { board, moved: 0, line: Trail::START, stage, depth: 0 };
        let mut cost = 0;
        self.is_new(&board);
        loop {
            budget.spend()?;
            let still_new = self.play_obvious(&mut node, budget)?;
            if node.board.is_won() {
                return Ok(Some(self.tables.trail.line(node.line)));
            }
            let mut expanding = still_new.then(|| (self.visit(node, cost), false));
            (node, cost) = loop {
                if let Some((at, put_off)) = expanding.take() {
                    self.offer_moves(at, put_off);
                }
                if self.is_full() {
                    return Ok(None);
                }
                let Some((cost, choice)) = self.tables.queue.pop() else { return Ok(None) };
                match choice.step {
                    None => expanding = Some((choice.from, true)),
                    Some(step) => {
                        if let Some(child) = self.take(choice, step, budget)? {
                            break (child, cost);
                        }
                    }
                }
            };
        }
    }

    /// Sends finished suits up, and in a roomy stage puts cards on their true parents, without
    /// keeping any alternative. Says whether the position reached is still a new one.
    #[inline(always)]
    fn play_obvious(&mut self, node: &mut Node, budget: &mut Budget) -> Limited<bool> {
        let pins = self.attempt.pins;
        let met = &self.tables.stages[usize::from(node.stage)];
        let may_join = self.costs.forced_joins(&met.facts);
        let obvious = |board: &Board| board.finished() | board.joins() & may_join;
        if obvious(&node.board) == 0 {
            return Ok(true);
        }
        let mut stage = met.stage;
        while let Some(card) = cards(obvious(&node.board)).next() {
            budget.spend()?;
            let to = if card.is_king() { Support::GONE } else { Support::TRUE_PARENT };
            if stage.pinned & card.bit() != 0 {
                stage = stage.after_lift(card, pins);
            }
            node.board = node.board.after(Step { card, to }, pins);
            node.line = self.tables.trail.extend(node.line, Step { card, to });
            node.depth += 1;
        }
        node.moved = 0;
        node.stage = self.find_or_meet(stage);
        Ok(self.is_new(&node.board))
    }

    /// Keeps `node`, and queues the moves that it puts off as a single choice.
    #[inline(always)]
    fn visit(&mut self, node: Node, cost: i32) -> u16 {
        let from = self.tables.nodes.len() as u16;
        self.tables.nodes.push(node);
        self.tables.stages[usize::from(node.stage)].visits += 1;
        let can_join = node.board.joins() & !node.moved != 0;
        if can_join || splits(&node.board) != 0 {
            let delay = if can_join { self.costs.not_joining } else { self.costs.splitting };
            self.tables.queue.push(cost + delay, Choice { from, step: None, stage: node.stage });
        }
        from
    }

    /// Queues a node's first moves, or those that it `put_off`. Moves onto a true parent come
    /// first where there are any, and splitting a run comes last.
    #[inline(always)]
    fn offer_moves(&mut self, from: u16, put_off: bool) {
        let node = self.tables.nodes[usize::from(from)];
        let board = &node.board;
        let (heads, joins) = (board.heads() & !node.moved, board.joins() & !node.moved);
        let mut steps = ArrayVec::<Step, MAX_STEPS>::new();
        if joins != 0 && !put_off {
            steps.extend(cards(joins).map(|card| Step { card, to: Support::TRUE_PARENT }));
        } else {
            let whole = if put_off && joins == 0 { 0 } else { heads };
            let split = if put_off { splits(board) & !node.moved } else { 0 };
            let facts = &self.tables.stages[usize::from(node.stage)].facts;
            let to_ground = (whole | split) & !self.costs.kept_off_ground(facts, board);
            board.for_each_step_of(whole | split, to_ground, |step| {
                if step.to != Support::TRUE_PARENT {
                    steps.push(step);
                }
            });
        }
        for &step in &steps {
            let stage = self.stage_after(node.stage, step.card);
            let met = &self.tables.stages[usize::from(stage)];
            let child = board.after(step, self.attempt.pins);
            let cost = self.costs.of_position(&child, &met.facts)
                + self.costs.of_effort(node.depth, met.visits);
            self.tables.queue.push(cost, Choice { from, step: Some(step), stage });
        }
    }

    /// The node that `choice` leads to, unless it is known or dead.
    #[inline(always)]
    fn take(&mut self, choice: Choice, step: Step, budget: &mut Budget) -> Limited<Option<Node>> {
        let parent = self.tables.nodes[usize::from(choice.from)];
        let board = parent.board.after(step, self.attempt.pins);
        if !self.is_new(&board) {
            return Ok(None);
        }
        let met = &self.tables.stages[usize::from(choice.stage)];
        if let Some(counting) = &mut self.attempt.counting
            && met.visits == 0
            && !counting.is_alive(&met.stage, self.attempt.pins, budget)?
        {
            return Ok(None);
        }
        let line = self.tables.trail.extend(parent.line, step);
        Ok(Some(Node {
            board,
            moved: step.card.bit(),
            line,
            stage: choice.stage,
            depth: parent.depth + 1,
        }))
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        let (tables, positions) = (&self.tables, self.attempt.positions);
        tables.trail.len() >= positions
            || tables.stages.len() >= STAGES_PER_POSITION * positions
            || tables.queue.pushed() >= CHOICES_PER_POSITION * positions
    }

    #[inline(always)]
    fn is_new(&mut self, board: &Board) -> bool {
        let hash = board.key().hash();
        let print = (hash >> 48) as u16 | 1;
        let at = hash as usize & (self.tables.seen.len() - 1);
        std::mem::replace(&mut self.tables.seen[at], print) != print
    }

    /// The stage that a move of `card` leads to from the stage `from`.
    #[inline(always)]
    fn stage_after(&mut self, from: u16, card: Card) -> u16 {
        let stage = &self.tables.stages[usize::from(from)].stage;
        if stage.pinned & card.bit() == 0 {
            return from;
        }
        self.find_or_meet(stage.after_lift(card, self.attempt.pins))
    }

    #[inline(always)]
    fn find_or_meet(&mut self, stage: Stage) -> u16 {
        let slot = stage.pinned.hash() as usize & (self.tables.stage_slots.len() - 1);
        let known = usize::from(self.tables.stage_slots[slot]);
        if self.tables.stages[known].stage.pinned != stage.pinned {
            self.tables.stage_slots[slot] = self.meet(stage);
        }
        self.tables.stage_slots[slot]
    }

    #[inline(always)]
    fn meet(&mut self, stage: Stage) -> u16 {
        let facts = self.costs.of_stage(&stage, self.attempt.pins);
        self.tables.stages.push(Met { stage, facts, visits: 0 });
        (self.tables.stages.len() - 1) as u16
    }
}

/// The cards that could leave their true parent for another card or the ground.
#[inline(always)]
fn splits(board: &Board) -> Cards {
    let places = board.welcome() | Cards::from(board.empty_columns() > 0).wrapping_neg();
    board.movable() & board.linked() & places
}
