//! A complete search for the shortest win, among those of at most so many moves.
//!
//! It takes one stage at a time, earliest first, and in each stage the positions with the most
//! slack first. So every position is expanded once, by its shortest line, and only one stage's
//! table is held at a time. Stages that differ only in the suits gone are searched as one. A *tier*
//! is the stages with the same number of cards pinned, so every lift leads from one to the next.

use super::bound::Bound;
use super::columns::Columns;
use super::deadlines::{LEVELS, Late, Lateness};
use super::frontier::{Frontier, Node, Place};
use super::sleep::asleep_after;
use super::tier::{Origin, Reached, Takers, Tier, Way};
use super::waste::useful_lifts;
use crate::rules::{COLUMNS, Card, CardSet};
use crate::search::model::board::{Board, Step, Support};
use crate::search::model::census::Census;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};

/// For each level of deadlines, how many ways into a stage make it worth working out.
pub type Worth = [u32; LEVELS - 1];
pub const WORTH: Worth = [20, 300, 3000];

struct Search {
    start: Board,
    trail: Trail,
    frontier: Frontier,
    /// The ways out of the current tier.
    next_tier: Tier,
}

/// A shortest win from `start`, or `None` as a proof that every win has more than `most` moves.
/// The pins of `bound` are those of `start`.
pub fn win_within(
    most: usize,
    worth: &Worth,
    start: Board,
    bound: &mut Bound,
    budget: &mut Budget,
) -> Limited<Option<Vec<Step>>> {
    let may_waste = most as i32 - start.needed_moves() as i32;
    let census = Census::new(bound.pins, start.pinned());
    let wasted = bound.waste.least(&census, may_waste, budget)?;
    if wasted > may_waste {
        return Ok(None);
    }
    let (trail, frontier, next_tier) = Default::default();
    let (mut search, mut tier) = (Search { start, trail, frontier, next_tier }, Tier::default());
    let mut first = Reached::new(census, bound.waste.lattice.point(census.pinned), wasted);
    first.takers = Takers { count: 1, slack: may_waste - wasted };
    tier.stages.push(first, budget)?;

    while !tier.stages.is_empty() {
        for stage in &*tier.stages {
            if let Some(win) = search_stage(&mut search, &tier, stage, worth, bound, budget)? {
                return Ok(Some(search.trail.line(win)));
            }
        }
        tier.clear(budget)?;
        std::mem::swap(&mut tier, &mut search.next_tier);
    }
    Ok(None)
}

/// Adds the ways out of one `stage` of `tier` to the next tier. If it holds a win, it gives that line.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn search_stage(
    search: &mut Search,
    tier: &Tier,
    stage: &Reached,
    worth: &Worth,
    bound: &mut Bound,
    budget: &mut Budget,
) -> Limited<Option<u32>> {
    let Search { start, trail, frontier, next_tier } = search;
    let Reached { census, point, wasted, takers, .. } = stage;
    let levels = worth.iter().take_while(|&&from| takers.count >= from).count();
    let lateness = &bound.lateness((census, *point), *wasted, takers.slack, levels, budget)?;
    frontier.reset(2 * takers.count as usize, takers.slack, budget)?;
    let (ways, liftable) = (&mut [None; COLUMNS], census.possible_lifts());
    let mut turn = Turn { stage, lateness, frontier, bound, ways, liftable };
    if census.pinned == start.pinned() {
        turn.begin(start, budget)?;
    }
    turn.enter(tier, budget)?;

    let first_origin = next_tier.origins.len();
    for slack in (0..=takers.slack).rev() {
        while let Some(mut node) = turn.frontier.pop(slack) {
            budget.spend()?;
            if let Some(step) = node.step {
                node.place.line = trail.extend(node.place.line, step, budget)?;
            }
            if node.place.board.is_won() {
                return Ok(Some(node.place.line));
            }
            let lifts = turn.expand(&node, budget)?;
            if !lifts.is_empty() {
                next_tier.origins.push(Origin { place: node.place, lifts }, budget)?;
            }
        }
    }
    for &way in ways.iter().flatten().filter(|way| way.takers.count > 0) {
        let point = bound.waste.lattice.after_lift(*point, way.card);
        let next = Reached::new(census.after_lift(way.card, bound.pins), point, wasted + way.rise);
        next_tier.add(way, first_origin, next, budget)?;
    }
    Ok(None)
}

/// The search of one stage.
struct Turn<'a, 'b> {
    stage: &'a Reached,
    lateness: &'a Lateness,
    frontier: &'a mut Frontier,
    bound: &'a mut Bound<'b>,
    /// For each column, the lift of its front card, once a position has allowed that.
    ways: &'a mut [Option<Way>; COLUMNS],
    /// The front cards whose lift may still be affordable. Slack only falls as the turn goes on.
    liftable: CardSet,
}

// Everything is inlined so that it is compiled with the caller's processor features.
impl Turn<'_, '_> {
    #[inline(always)]
    fn begin(&mut self, &board: &Board, budget: &mut Budget) -> Limited<()> {
        let (columns, slack) = (Columns::new(self.bound.pins), self.stage.takers.slack);
        let place = Place { board, columns, line: Trail::START, slack };
        let late = self.lateness.of(&board, &columns);
        self.frontier.admits(&board, slack, budget)?;
        self.frontier.push(Node { place, step: None, late, asleep: CardSet::EMPTY }, budget)
    }

    /// Plays the lifts that lead into the stage.
    #[inline(always)]
    fn enter(&mut self, tier: &Tier, budget: &mut Budget) -> Limited<()> {
        for (way, origins) in tier.ways_into(self.stage) {
            for Origin { place, lifts } in origins {
                if lifts.contains(way.card) {
                    budget.spend()?;
                    let late = self.lateness.of(&place.board, &place.columns);
                    self.play(way.card, place, &late, place.slack - way.rise, budget)?;
                }
            }
        }
        Ok(())
    }

    /// Plays the moves that stay in the stage, and gives the cards that `node` can afford to lift.
    #[inline(always)]
    fn expand(&mut self, node: &Node, budget: &mut Budget) -> Limited<CardSet> {
        let Node { place: place @ Place { board, slack, .. }, late, asleep, .. } = node;
        let needed = (board.joins() - *asleep) | board.finished();
        let has_room = CardSet::DECK.only_if(board.empty_columns() > 0) - board.ground();
        let awake = (board.placeable() | has_room) - *asleep;

        // With no slack to spare, only a late card's shuffle can be afforded. A split wastes two
        // moves: itself, and the one that mends it.
        let may_shuffle = if late.cost() == *slack { late.any() } else { CardSet::DECK };
        let affordable = board.heads().only_if(*slack > 0) | board.movable().only_if(*slack > 1);
        for card in ((needed | awake & may_shuffle & affordable) - board.pinned()).iter() {
            let slack = slack - i32::from(board.linked().contains(card));
            self.play(card, place, &late.without(card), slack, budget)?;
        }

        let mut lifts = CardSet::EMPTY;
        let Reached { census, point, wasted, .. } = self.stage;
        for card in (self.liftable & (needed | awake & board.heads())).iter() {
            let way = match &mut self.ways[usize::from(self.bound.pins.of(card).column)] {
                Some(way) => way,
                unknown => {
                    let (waste, most) = (&mut self.bound.waste, wasted + slack);
                    let rise = waste.least_after(card, (census, *point), most, budget)? - wasted;
                    unknown.insert(Way { card, rise, takers: Takers::default() })
                }
            };
            let is_useful = useful_lifts(census.front, census.loose).contains(card);
            let extra = way.rise + i32::from(!is_useful);
            self.liftable -= CardSet::of(card).only_if(extra > *slack);
            let slack = slack - way.rise - i32::from(!needed.contains(card));
            let count = u32::from(late.cost_after_lift(card, extra) <= slack);
            lifts |= CardSet::of(card).only_if(count > 0);
            way.takers.add(Takers { count, slack: slack * count as i32 });
        }
        Ok(lifts)
    }

    /// Plays each move of the run that `card` heads, as far as `slack` allows. The other cards
    /// that are `late` stay so.
    #[inline(always)]
    fn play(
        &mut self,
        card: Card,
        from: &Place,
        late: &Late,
        slack: i32,
        budget: &mut Budget,
    ) -> Limited<()> {
        let (board, pins, cost) = (&from.board, self.bound.pins, late.cost());
        if cost > slack {
            return Ok(());
        }
        let places = board.places_for(card) & if cost == slack { Support::NEEDED } else { u8::MAX };
        let raised = board.raise(card, pins);
        for to in Support::among(places) {
            let (step, slack) = (Step { card, to }, slack - i32::from(!to.is_needed()));
            let late = self.lateness.after(step, &from.columns, late);
            if late.cost() > slack {
                continue;
            }
            let child = raised.put_down(step);
            if board.pinned().contains(card)
                && self.bound.is_dead(&child, &self.stage.census, budget)?
                || !self.frontier.admits(&child, slack, budget)?
            {
                continue;
            }
            let columns = from.columns.after(step, board, pins);
            let place = Place { board: child, columns, line: from.line, slack };
            let asleep = asleep_after(step, board, pins);
            self.frontier.push(Node { place, step: Some(step), late, asleep }, budget)?;
        }
        Ok(())
    }
}
