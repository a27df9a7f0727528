//! The best-first search itself.

use arrayvec::ArrayVec;

use super::Attempt;
use super::costs::{Costs, StageFacts};
use crate::model::board::{Board, MAX_STEPS, Step, Support};
use crate::model::census::Census;
use crate::resources::budget::{Budget, Limit, Limited};
use crate::resources::filter::SeenFilter;
use crate::resources::queue::BucketQueue;
use crate::resources::table::Key;
use crate::rules::{Card, CardSet};
use crate::solver::trail::Trail;

#[derive(Clone, Copy)]
struct Node {
    board: Board,
    /// The card that moved last, as a set. Moving it again at once is never needed.
    moved: CardSet,
    /// The line that led here.
    line: u32,
    stage: u16,
    depth: u16,
}

/// A stage that the search has met.
struct KnownStage {
    census: Census,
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
    nodes: Vec<Node>,
    queue: BucketQueue<Choice>,
    stages: Vec<KnownStage>,
    /// Indices into `stages`, placed by hash. A stage that loses its slot is met afresh.
    stage_slots: Vec<u16>,
    seen: SeenFilter,
}

impl Tables {
    fn slots(positions: usize) -> usize {
        (4 * positions).next_power_of_two()
    }

    /// The most memory that an attempt of `positions` needs.
    pub fn bytes(positions: usize) -> usize {
        let each = size_of::<Node>()
            + STAGES_PER_POSITION * size_of::<KnownStage>()
            + CHOICES_PER_POSITION * BucketQueue::<Choice>::ITEM_BYTES;
        positions * each
            + Self::slots(positions) * size_of::<u16>()
            + SeenFilter::bytes(Self::slots(positions))
    }

    /// The moves weighed and the stages known, which is what an attempt's time follows.
    pub fn work(&self) -> usize {
        self.queue.pushed() + self.stages.len()
    }

    /// Empties the tables, and makes all the room that an attempt of `positions` can need.
    pub fn reset(&mut self, positions: usize) -> Limited<()> {
        empty_with_room(&mut self.nodes, positions + 1)?;
        empty_with_room(&mut self.stages, STAGES_PER_POSITION * positions + MAX_STEPS)?;
        empty_with_room(&mut self.stage_slots, Self::slots(positions))?;
        self.stage_slots.resize(Self::slots(positions), 0);
        self.queue.reset(CHOICES_PER_POSITION * positions + MAX_STEPS)?;
        self.seen.reset(Self::slots(positions))
    }
}

fn empty_with_room<T>(items: &mut Vec<T>, room: usize) -> Limited<()> {
    items.clear();
    items.try_reserve_exact(room).map_err(|_| Limit::Memory)
}

pub struct Run<'a, 'b> {
    pub tables: &'a mut Tables,
    pub trail: &'a mut Trail,
    pub attempt: Attempt<'b>,
    pub costs: &'a Costs,
}

// Everything is inlined so that it is compiled with the caller's processor features and weights.
impl Run<'_, '_> {
    #[inline(always)]
    pub fn search(mut self, budget: &mut Budget) -> Limited<Option<Vec<Step>>> {
        let board = self.attempt.start;
        let stage = self.meet(Census::new(self.attempt.pins, board.pinned()));
        let mut node = Node { board, moved: CardSet::EMPTY, line: Trail::START, stage, depth: 0 };
        let mut cost = 0;
        self.is_new(&board);
        loop {
            budget.spend()?;
            let still_new = self.play_obvious(&mut node, budget)?;
            if node.board.is_won() {
                return Ok(Some(self.trail.line(node.line)));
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

    /// Sends finished suits up, and in a stage with room puts cards on their true parents, without
    /// keeping any alternative. Says whether the position reached is still a new one.
    #[inline(always)]
    fn play_obvious(&mut self, node: &mut Node, budget: &mut Budget) -> Limited<bool> {
        let pins = self.attempt.pins;
        let known = &self.tables.stages[usize::from(node.stage)];
        let may_join = self.costs.forced_joins(&known.facts);
        let obvious = |board: &Board| board.finished() | board.joins() & may_join;
        if obvious(&node.board).is_empty() {
            return Ok(true);
        }
        let mut census = known.census;
        while let Some(card) = obvious(&node.board).first() {
            budget.spend()?;
            let to = if card.is_king() { Support::GONE } else { Support::TRUE_PARENT };
            if census.pinned.contains(card) {
                census = census.after_lift(card, pins);
            }
            node.board = node.board.after(Step { card, to }, pins);
            node.line = self.trail.extend(node.line, Step { card, to }, budget)?;
            node.depth += 1;
        }
        node.moved = CardSet::EMPTY;
        node.stage = self.find_or_meet(census);
        Ok(self.is_new(&node.board))
    }

    /// Keeps `node`, and queues the moves that it puts off as a single choice.
    #[inline(always)]
    fn visit(&mut self, node: Node, cost: i32) -> u16 {
        let from = self.tables.nodes.len() as u16;
        self.tables.nodes.push(node);
        self.tables.stages[usize::from(node.stage)].visits += 1;
        let can_join = !(node.board.joins() - node.moved).is_empty();
        if can_join || !splits(&node.board).is_empty() {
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
        let (heads, joins) = (board.heads() - node.moved, board.joins() - node.moved);
        let mut steps = ArrayVec::<Step, MAX_STEPS>::new();
        if !joins.is_empty() && !put_off {
            steps.extend(joins.iter().map(|card| Step { card, to: Support::TRUE_PARENT }));
        } else {
            let whole = heads.only_if(!(put_off && joins.is_empty()));
            let split = if put_off { splits(board) - node.moved } else { CardSet::EMPTY };
            let facts = &self.tables.stages[usize::from(node.stage)].facts;
            let to_ground = (whole | split) - self.costs.kept_off_ground(facts, board);
            board.for_each_step_of(whole | split, to_ground, |step| {
                if step.to != Support::TRUE_PARENT {
                    steps.push(step);
                }
            });
        }
        for &step in &steps {
            let stage = self.stage_after(node.stage, step.card);
            let known = &self.tables.stages[usize::from(stage)];
            let child = board.after(step, self.attempt.pins);
            let cost = self.costs.of_position(&child, &known.facts)
                + self.costs.of_effort(node.depth, known.visits);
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
        let known = &self.tables.stages[usize::from(choice.stage)];
        if let Some(counting) = &mut self.attempt.counting
            && known.visits == 0
            && !counting.is_alive(&known.census, self.attempt.pins, budget)?
        {
            return Ok(None);
        }
        let line = self.trail.extend(parent.line, step, budget)?;
        Ok(Some(Node {
            board,
            moved: CardSet::of(step.card),
            line,
            stage: choice.stage,
            depth: parent.depth + 1,
        }))
    }

    #[inline(always)]
    fn is_full(&self) -> bool {
        let (tables, positions) = (&self.tables, self.attempt.positions);
        self.trail.len() >= positions
            || tables.stages.len() >= STAGES_PER_POSITION * positions
            || tables.queue.pushed() >= CHOICES_PER_POSITION * positions
    }

    #[inline(always)]
    fn is_new(&mut self, board: &Board) -> bool {
        self.tables.seen.insert(board.key().hash())
    }

    /// The stage that a move of `card` leads to from the stage `from`.
    #[inline(always)]
    fn stage_after(&mut self, from: u16, card: Card) -> u16 {
        let census = &self.tables.stages[usize::from(from)].census;
        if !census.pinned.contains(card) {
            return from;
        }
        self.find_or_meet(census.after_lift(card, self.attempt.pins))
    }

    #[inline(always)]
    fn find_or_meet(&mut self, census: Census) -> u16 {
        let slot = census.pinned.hash() as usize & (self.tables.stage_slots.len() - 1);
        let known = usize::from(self.tables.stage_slots[slot]);
        if self.tables.stages[known].census.pinned != census.pinned {
            self.tables.stage_slots[slot] = self.meet(census);
        }
        self.tables.stage_slots[slot]
    }

    #[inline(always)]
    fn meet(&mut self, census: Census) -> u16 {
        let facts = self.costs.of_stage(&census, self.attempt.pins);
        self.tables.stages.push(KnownStage { census, facts, visits: 0 });
        (self.tables.stages.len() - 1) as u16
    }
}

/// The cards that could leave their true parent for another card or the ground.
#[inline(always)]
fn splits(board: &Board) -> CardSet {
    let places = board.placeable() | CardSet::DECK.only_if(board.empty_columns() > 0);
    board.movable() & board.linked() & places
}
