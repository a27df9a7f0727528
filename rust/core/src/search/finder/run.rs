//! The best-first search itself.

use super::costs::Costs;
use super::tables::{Choice, KnownStage, Node, Tables};
use super::{Attempt, Line};
use crate::rules::{Card, CardSet};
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

// Everything is inlined so that it is compiled with the caller's processor features and weights.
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
                || self.is_guided() && lifts == self.order().len()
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
                        if let Some(child) = self.take(choice, step, budget)? {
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
        self.tables.stages[usize::from(node.stage)].visits += 1;
        let can_join = !(node.board.joins() - self.resting(&node)).is_empty();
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
        let (board, resting) = (&node.board, self.resting(&node));
        let (heads, joins) = (board.heads() - resting, board.joins() - resting);
        if self.is_guided()
            && !put_off
            && let Some(card) = (board.finished() & heads).first()
        {
            let (stage, step) =
                (self.stage_after(node.stage, card), Step { card, to: Support::GONE });
            self.offer(from, &node, step, stage, &board.after(step, self.attempt.pins));
        }

        let joins_only = !joins.is_empty() && !put_off;
        let movers = match (joins_only, put_off) {
            (true, _) => joins,
            (false, false) => heads,
            (false, true) => heads.only_if(!joins.is_empty()) | (splits(board) - resting),
        };
        let facts = &self.tables.stages[usize::from(node.stage)].facts;
        let kept_up = self.costs.kept_off_ground(facts, board) | board.ground();
        let to_ground = (movers - kept_up).only_if(board.empty_columns() > 0 && !joins_only);
        for card in (movers & board.placeable() | to_ground).iter() {
            let stage = self.stage_after(node.stage, card);
            let raised = board.raise(card, self.attempt.pins);
            let open = board.top.suits_of_rank(card.rank() + 1).with_changed(card.suit_index());
            let supports = if joins_only {
                1
            } else {
                open.bits() & !1 | u8::from(to_ground.contains(card)) << Support::GROUND.0
            };
            for to in Support::among(supports) {
                let step = Step { card, to };
                self.offer(from, &node, step, stage, &raised.put_down(step));
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, from: u16, parent: &Node, step: Step, stage: u16, child: &Board) {
        let known = &self.tables.stages[usize::from(stage)];
        let cost = self.costs.of_position(child, &known.facts)
            + self.costs.of_effort(parent.depth, known.visits);
        self.tables.queue.push(cost, Choice { from, step: Some(step), stage });
    }

    /// The node that `choice` leads to, unless it is known or dead.
    #[inline(always)]
    fn take(&mut self, choice: Choice, step: Step, budget: &mut Budget) -> Limited<Option<Node>> {
        let (parent, pins) = (self.tables.nodes[usize::from(choice.from)], self.attempt.pins);
        let board = parent.board.after(step, pins);
        if !self.is_new(&board) {
            return Ok(None);
        }
        if let Some(guide) = &mut self.attempt.guide
            && choice.stage != parent.stage
        {
            let known = &self.tables.stages[usize::from(choice.stage)];
            let is_unproven = known.visits == 0 && guide.order.is_empty();
            if guide.boxes.is_dead(&board)
                || is_unproven && !guide.counting.is_alive(&known.census, pins, budget)?
            {
                return Ok(None);
            }
        }
        let (line, moved) = (self.trail.extend(parent.line, step, budget)?, CardSet::of(step.card));
        Ok(Some(Node { board, moved, line, stage: choice.stage, depth: parent.depth + 1 }))
    }

    #[inline(always)]
    fn order(&self) -> &[Card] {
        self.attempt.guide.as_ref().map_or(&[], |guide| guide.order)
    }

    #[inline(always)]
    fn is_guided(&self) -> bool {
        !self.order().is_empty()
    }

    #[inline(always)]
    fn lifts_made(&self, pinned: CardSet) -> usize {
        (self.attempt.start.pinned() - pinned).len() as usize
    }

    /// The cards that do not move from `node`: the last one moved, and those out of order.
    #[inline(always)]
    fn resting(&self, node: &Node) -> CardSet {
        let pinned = node.board.pinned();
        match self.order().get(self.lifts_made(pinned)) {
            Some(&next) => node.moved | (pinned - CardSet::of(next)),
            None => node.moved,
        }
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
        let facts = match self.order() {
            [] => self.costs.of_stage(&census, self.attempt.pins),
            order => {
                self.costs.of_stage_in_order(&census, &order[self.lifts_made(census.pinned)..])
            }
        };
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
