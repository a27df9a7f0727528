//! A complete search for the shortest win, among those of at most so many moves.
//!
//! It takes one stage at a time, earliest first, and each stage breadth first. So every position
//! is expanded once, by its shortest line, and only one stage's table is held at a time. Stages
//! that differ only in the suits gone are searched as one. A *tier* is the stages with the same
//! number of cards pinned, so every lift leads from one tier to the next.

use arrayvec::ArrayVec;

use super::bound::Bound;
use super::deadlines::{LEVELS, Late};
use super::steps::{asleep_after, for_each_step, waste_of};
use super::tier::{Entry, Reached, Tier, Turn};
use super::waste::useful_lifts;
use crate::rules::{COLUMNS, CardSet};
use crate::search::model::board::{Board, MAX_STEPS, Step};
use crate::search::model::census::Census;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::table::Table;

/// For each level of deadlines, how many ways into a stage make it worth working out.
pub type Worth = [usize; LEVELS - 1];
pub const WORTH: Worth = [20, 300, 3000];

/// A position to expand.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    late: Late,
    asleep: CardSet,
    line: u32,
    slack: i32,
}

#[derive(Default)]
struct Search {
    trail: Trail,
    seen: Table<[u64; 3], ()>,
    /// The positions of the current stage with the same number of moves, and those with one more.
    layers: [List<Node>; 2],
    /// The ways into the current stage that are still to be taken.
    turns: List<Turn>,
    /// The ways out of the current tier.
    next_tier: Tier,
}

/// A shortest win from `start`, or `None` as a proof that every win has more than `most` moves.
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
    let Ok(slack) = u16::try_from(may_waste - wasted) else { return Ok(None) };
    let (mut search, mut tier) = (Search::default(), Tier::default());
    let point = bound.waste.lattice.point(census.pinned);
    let first = tier.reach(census.pinned, || (census, point, wasted), budget)?;
    tier.origins.push((start, Trail::START), budget)?;
    tier.add(first, Entry { origin: 0, lift: None, moves: 0, slack }, budget)?;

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

/// Adds the ways out of one stage of `tier` to the next tier. If it holds a win, it gives that line.
#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn search_stage(
    search: &mut Search,
    tier: &Tier,
    reached: &Reached,
    worth: &Worth,
    bound: &mut Bound,
    budget: &mut Budget,
) -> Limited<Option<u32>> {
    let Search { trail, seen, layers: [layer, next_layer], turns, next_tier } = search;
    let (pins, census, stage) = (bound.pins, &reached.census, (&reached.census, reached.point));
    tier.line_up(reached, turns, budget)?;
    let wasted = reached.wasted;
    let levels = worth.iter().take_while(|&&from| turns.len() >= from).count();
    let lateness = bound.lateness(stage, wasted, reached.slack.into(), levels, budget)?;
    let useful = useful_lifts(census.front, census.loose);
    // The cards whose lift may be one of the wasted ones that the bound has counted.
    let mut saving = census.possible_lifts();
    // For each column, where the stage after its lift is in the next tier.
    let mut next_stages = [None; COLUMNS];
    seen.reset(2 * turns.len(), budget)?;

    let (mut moves, mut steps) = (0, ArrayVec::<Step, MAX_STEPS>::new());
    while !layer.is_empty() || !turns.is_empty() {
        while let Some(entry) = turns.last().map(|&turn| tier.entry(turn))
            && (entry.moves == moves || layer.is_empty())
        {
            turns.truncate(turns.len() - 1);
            budget.spend()?;
            let (ref before, mut line) = tier.origins[entry.origin as usize];
            let board = match entry.lift {
                Some(lift) => before.after(lift, pins),
                None => *before,
            };
            if !seen.insert(board.key(), (), budget)? {
                continue;
            }
            let (late, slack) = (lateness.of(&board), entry.slack.into());
            if late.cost() <= slack && !bound.is_dead(&board, census, budget)? {
                let mut asleep = CardSet::EMPTY;
                if let Some(lift) = entry.lift {
                    (asleep, line) =
                        (asleep_after(lift, before, pins), trail.extend(line, lift, budget)?);
                }
                layer.push(Node { board, late, asleep, line, slack }, budget)?;
                moves = entry.moves;
            }
        }
        moves += 1;
        for &Node { board, late, asleep, line, slack } in &**layer {
            budget.spend()?;
            if board.is_won() {
                return Ok(Some(line));
            }
            // With no slack to spare, only a late card's shuffle can be afforded.
            let may_shuffle = if late.cost() == slack { late.any() } else { CardSet::DECK };
            let may_waste = match slack {
                0 => board.heads() & saving,
                1 => board.heads(),
                _ => board.movable(),
            } & (may_shuffle | board.pinned());
            steps.clear();
            for_each_step(&board, may_waste, asleep, |step| steps.push(step));
            let origin = next_tier.origins.len() as u32;
            let mut has_exit = false;
            for &step in &steps {
                let (card, slack) = (step.card, slack - waste_of(step, &board));
                if board.pinned().contains(card) {
                    let rise =
                        bound.waste.least_after(card, stage, wasted + slack, budget)? - wasted;
                    saving -= CardSet::of(card).only_if(rise >= 0);
                    let (slack, extra) = (slack - rise, rise + i32::from(!useful.contains(card)));
                    if slack < 0
                        || lateness.after(step, &board, &late).cost_after_lift(card, extra) > slack
                    {
                        continue;
                    }
                    let next = match &mut next_stages[usize::from(pins.of(card).column)] {
                        Some(next) => *next,
                        unknown => {
                            let point = bound.waste.lattice.after_lift(reached.point, card);
                            let next = || (census.after_lift(card, pins), point, wasted + rise);
                            let pinned = census.pinned - CardSet::of(card);
                            *unknown.insert(next_tier.reach(pinned, next, budget)?)
                        }
                    };
                    let exit = Entry { origin, lift: Some(step), moves, slack: slack as u16 };
                    next_tier.add(next, exit, budget)?;
                    has_exit = true;
                } else if let late = lateness.after(step, &board, &late)
                    && late.cost() <= slack
                {
                    let child = board.after(step, pins);
                    if seen.insert(child.key(), (), budget)? {
                        let (asleep, line) =
                            (asleep_after(step, &board, pins), trail.extend(line, step, budget)?);
                        next_layer
                            .push(Node { board: child, late, asleep, line, slack }, budget)?;
                    }
                }
            }
            if has_exit {
                next_tier.origins.push((board, line), budget)?;
            }
        }
        layer.truncate(0);
        std::mem::swap(layer, next_layer);
    }
    Ok(None)
}
