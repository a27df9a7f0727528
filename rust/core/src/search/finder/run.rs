//! The best-first search itself.
//!
//! Stages are evaluated lazily. Every move from a node is rated in that node's stage, a lift with a
//! guess added, and the stage that a lift leads to is worked out only when the lift is taken.

use super::costs::{Costs, Outline};
use super::tables::{Choice, KnownStage, Node, Tables};
use super::{Attempt, Line};
use crate::rules::CardSet;
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::census::Census;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::table::Key;

pub struct Run<'a, 'b> {
    pub tables: &'a mut Tables,
    pub trail: &'a mut Trail,
    pub attempt: Attempt<'b>,
    pub costs: &'a Costs,
}

// Everything is inlined so that it is compiled with the caller's processor features.
impl Run<'_, '_> {
    #[inline(always)]
    pub fn search(mut self, budget: &mut Budget) -> Limited<Line> {
        let board = self.attempt.start;
        let stage = self.meet(Census::new(self.attempt.pins, board.pinned()));
        let mut node = Node { board, moved: CardSet::EMPTY, line: Trail::START, stage, depth: 0 };
        let (mut cost, mut most_lifts, mut furthest) = (0, 0, Trail::START);
        let mut give_up_at = self.attempt.patience;
        self.is_new(&board);
        'search: loop {
            budget.spend()?;
            let still_new = self.play_obvious(&mut node, budget)?;
            if node.board.is_won() {
                return Ok(Line::Winning(self.trail.line(node.line)));
            }
            let lifts = self.lifts_made(node.board.pinned());
            if lifts > most_lifts {
                (most_lifts, furthest) = (lifts, node.line);
                give_up_at = self.tables.nodes.len() + self.attempt.patience;
            }
            if self.tables.nodes.len() >= give_up_at
                || self.is_guided() && lifts == self.attempt.order.len()
            {
                break;
            }
            let mut expanding =
                if still_new { Some((self.visit(node, cost), false)) } else { None };
            (node, cost) = loop {
                if let Some((at, put_off)) = expanding.take() {
                    self.offer_moves(at, put_off);
                }
                if self.tables.is_full(self.trail) {
                    break 'search;
                }
                let Some((cost, choice)) = self.tables.queue.pop() else { break 'search };
                match choice.step {
                    None => expanding = Some((choice.from, true)),
                    Some(step) => {
                        if let Some(child) = self.take(choice.from, step, budget)? {
                            break (child, cost);
                        }
                    }
                }
            };
        }
        Ok(Line::Partial(self.trail.line(furthest)))
    }

    /// Sends finished suits up, and in a stage with room puts cards on their true parents, without
    /// keeping any alternative. Says whether the position reached is still a new one.
    #[inline(always)]
    fn play_obvious(&mut self, node: &mut Node, budget: &mut Budget) -> Limited<bool> {
        let pins = self.attempt.pins;
        let known = &self.tables.stages[usize::from(node.stage)];
        let may_join = self.costs.forced_joins(&known.facts);
        // Along an order, each lift is a choice of its own.
        let barred = known.census.pinned.only_if(self.is_guided());
        let obvious = |board: &Board| (board.finished() | board.joins() & may_join) - barred;
        let mut ready = obvious(&node.board);
        if ready.is_empty() {
            return Ok(true);
        }
        let mut census = known.census;
        while let Some(card) = ready.first() {
            budget.spend()?;
            let to = if card.is_king() { Support::GONE } else { Support::TRUE_PARENT };
            if census.pinned.contains(card) {
                census = census.after_lift(card, pins);
            }
            node.board = node.board.after(Step { card, to }, pins);
            node.line = self.trail.extend(node.line, Step { card, to }, budget)?;
            node.depth += 1;
            ready = obvious(&node.board);
        }
        node.moved = CardSet::EMPTY;
        if !node.board.is_won() {
            node.stage = self.find_or_meet(census);
        }
        Ok(self.is_new(&node.board))
    }

    /// Keeps `node`, and queues the moves that it puts off as a single choice.
    #[inline(always)]
    fn visit(&mut self, node: Node, cost: i32) -> u16 {
        let from = self.tables.nodes.len() as u16;
        self.tables.nodes.push(node);
        let slot = self.tables.slot(node.board.pinned());
        slot.visits = slot.visits.saturating_add(1);
        let can_join = !(node.board.joins() - self.resting(&node)).is_empty();
        if can_join || !splits(&node.board).is_empty() {
            let delay = if can_join { self.costs.not_joining } else { self.costs.splitting };
            self.tables.queue.push(cost + delay, Choice { from, step: None });
        }
        from
    }

    /// Queues a node's first moves, or those that it `put_off`. Moves onto a true parent come
    /// first where there are any, and splitting a run comes last.
    #[inline(always)]
    fn offer_moves(&mut self, from: u16, put_off: bool) {
        let node = self.tables.nodes[usize::from(from)];
        let (board, resting) = (&node.board, self.resting(&node));
        let (heads, joins) = (board.heads() - resting, board.joins() - resting);
        let (pins, facts) = (self.attempt.pins, self.tables.stages[usize::from(node.stage)].facts);
        let (outline, pinned) = (Outline::of(board, &facts), board.pinned());
        let effort = self.costs.of_effort(node.depth, self.tables.slot(pinned).visits);
        if self.is_guided()
            && !put_off
            && let Some(card) = (board.finished() & heads).first()
        {
            let cost = self.costs.of_outline(&outline, &facts) + effort + self.costs.lift;
            let step = Some(Step { card, to: Support::GONE });
            self.tables.queue.push(cost, Choice { from, step });
        }

        let joins_only = !joins.is_empty() && !put_off;
        let movers = match (joins_only, put_off) {
            (true, _) => joins,
            (false, false) => heads,
            (false, true) => heads.only_if(!joins.is_empty()) | (splits(board) - resting),
        };
        let kept_up = self.costs.kept_off_ground(&facts, board) | board.ground();
        // The first pass is to the ground. Each of the others has one open card of every rank.
        let mut cards = (movers - kept_up).only_if(board.empty_columns() > 0 && !joins_only);
        let (mut targets, mut open) =
            (CardSet::EMPTY, board.top & movers.same_ranks().true_parents());
        loop {
            for card in cards.iter() {
                let this = CardSet::of(card);
                let (raised, effort) = if pinned.contains(card) {
                    let (pin, visits) = (pins.of(card), self.tables.slot(pinned - this).visits);
                    let lift = self.costs.of_lift(card, &facts, pins);
                    (
                        outline.without(this, pin.under, pin.next),
                        self.costs.of_effort(node.depth, visits) + lift,
                    )
                } else {
                    (outline.without(this, board.parent_of(card), CardSet::EMPTY), effort)
                };
                let target = targets & CardSet::of_rank(card.rank() + 1);
                let cost = self.costs.of_outline(&raised.with(this, target, &facts), &facts);
                let to = target.first().map_or(Support::GROUND, |to| Support::between(card, to));
                self.tables
                    .queue
                    .push(cost + effort, Choice { from, step: Some(Step { card, to }) });
            }
            if open.is_empty() {
                return;
            }
            targets = open.first_of_each_rank();
            open -= targets;
            let (fitting, joining) =
                (targets.same_ranks().true_children(), targets.true_children());
            cards = movers & if joins_only { joining } else { fitting - joining };
        }
    }

    /// The node that `step` leads to, unless it is known or dead.
    #[inline(always)]
    fn take(&mut self, from: u16, step: Step, budget: &mut Budget) -> Limited<Option<Node>> {
        let (parent, pins) = (self.tables.nodes[usize::from(from)], self.attempt.pins);
        let (board, mut stage) = (parent.board.after(step, pins), parent.stage);
        if !self.is_new(&board) {
            return Ok(None);
        }
        if parent.board.pinned().contains(step.card) {
            let census = &self.tables.stages[usize::from(stage)].census;
            stage = self.find_or_meet(census.after_lift(step.card, pins));
            let (attempt, known) = (&mut self.attempt, &mut self.tables.stages[usize::from(stage)]);
            known.is_counted = known.is_counted
                || !attempt.order.is_empty()
                || attempt.counting.is_alive(&known.census, pins, budget)?;
            if !known.is_counted || attempt.boxes.is_dead(&board) {
                return Ok(None);
            }
        }
        let (line, moved) = (self.trail.extend(parent.line, step, budget)?, CardSet::of(step.card));
        Ok(Some(Node { board, moved, line, stage, depth: parent.depth + 1 }))
    }

    #[inline(always)]
    fn is_guided(&self) -> bool {
        !self.attempt.order.is_empty()
    }

    #[inline(always)]
    fn lifts_made(&self, pinned: CardSet) -> usize {
        (self.attempt.start.pinned() - pinned).len() as usize
    }

    /// The cards that do not move from `node`: the last one moved, and those out of order.
    #[inline(always)]
    fn resting(&self, node: &Node) -> CardSet {
        let pinned = node.board.pinned();
        match self.attempt.order.get(self.lifts_made(pinned)) {
            Some(&next) => node.moved | (pinned - CardSet::of(next)),
            None => node.moved,
        }
    }

    #[inline(always)]
    fn is_new(&mut self, board: &Board) -> bool {
        self.tables.seen.insert(board.key().hash())
    }

    #[inline(always)]
    fn find_or_meet(&mut self, census: Census) -> u16 {
        let mut stage = self.tables.slot(census.pinned).stage;
        if self.tables.stages[usize::from(stage)].census.pinned != census.pinned {
            stage = self.meet(census);
            self.tables.slot(census.pinned).stage = stage;
        }
        stage
    }

    #[inline(always)]
    fn meet(&mut self, census: Census) -> u16 {
        let facts = match self.attempt.order {
            [] => self.costs.of_stage(&census, self.attempt.pins),
            order => {
                self.costs.of_stage_in_order(&census, &order[self.lifts_made(census.pinned)..])
            }
        };
        self.tables.stages.push(KnownStage { census, facts, is_counted: false });
        (self.tables.stages.len() - 1) as u16
    }
}

/// The cards that could leave their true parent for another card or the ground.
#[inline(always)]
fn splits(board: &Board) -> CardSet {
    let places = board.placeable() | CardSet::DECK.only_if(board.empty_columns() > 0);
    board.movable() & board.linked() & places
}
