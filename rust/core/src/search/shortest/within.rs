//! A complete search for the shortest win, among those of at most so many moves.
//!
//! It takes one stage at a time, earliest first, and each stage breadth first. So every position
//! is expanded once, by its shortest line, and only one stage's table is held at a time. Stages
//! that differ only in the suits gone are searched as one.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use arrayvec::ArrayVec;

use super::bound::Bound;
use super::deadlines::{LEVELS, Late};
use super::steps::{asleep_after, for_each_step, waste_of};
use super::waste::useful_lifts;
use crate::rules::{COLUMNS, CardSet};
use crate::search::model::board::{Board, MAX_STEPS, Step};
use crate::search::model::census::Census;
use crate::search::model::stage::Stage;
use crate::search::model::trail::Trail;
use crate::search::resources::budget::{Budget, Limited};
use crate::search::resources::list::List;
use crate::search::resources::memory::Claim;
use crate::search::resources::table::Table;

/// For each level of deadlines, how many ways into a stage make it worth working out.
pub type Worth = [usize; LEVELS - 1];
pub const WORTH: Worth = [10, 150, 3000];

/// What a complete search has found, and what that took.
pub struct Searched {
    /// A shortest win, or `None` as a proof that every win is longer than was asked for.
    pub win: Option<Vec<Step>>,
    pub positions: usize,
}

/// A way into a stage. Its last step joins the trail only if it is taken.
#[derive(Clone, Copy)]
struct Entry {
    board: Board,
    /// The cards that need not move next.
    asleep: CardSet,
    line: u32,
    last: Option<Step>,
    moves: u16,
    /// The moves that it can still waste, beyond the lifts that must be wasted.
    slack: u16,
}

/// A position to expand.
#[derive(Clone, Copy)]
struct Node {
    board: Board,
    late: Late,
    asleep: CardSet,
    line: u32,
    slack: i32,
}

/// What a stage costs in the map, generously.
const STAGE_BYTES: usize = 160;

#[derive(Default)]
struct Search {
    trail: Trail,
    seen: Table<[u64; 3], ()>,
    /// The positions of the current stage with the same number of moves, and those with one more.
    layers: [List<Node>; 2],
    /// The ways out of the current stage, by the column of the card lifted.
    exits: [List<Entry>; COLUMNS],
}

/// Searches the wins from `start` that have at most `most` moves.
pub fn win_within(
    most: usize,
    worth: &Worth,
    start: Board,
    bound: &mut Bound,
    budget: &mut Budget,
) -> Limited<Searched> {
    let may_waste = most as i32 - start.needed_moves() as i32;
    let wasted = bound.waste.least(&Census::new(bound.pins, start.pinned()), may_waste, budget)?;
    let Ok(slack) = u16::try_from(may_waste - wasted) else {
        return Ok(Searched { win: None, positions: 0 });
    };
    let first = Entry {
        board: start,
        asleep: CardSet::EMPTY,
        line: Trail::START,
        last: None,
        moves: 0,
        slack,
    };

    let mut search = Search::default();
    let mut waiting = BTreeMap::<Stage, (List<Entry>, Claim)>::new();
    waiting.entry(start.stage()).or_default().0.push(first, budget)?;
    while let Some((stage, (mut entries, _))) = waiting.pop_last() {
        let census = Census::new(bound.pins, stage.pinned);
        let win = search_stage(&mut search, &census, &mut entries, most, worth, bound, budget)?;
        if win.is_some() {
            return Ok(Searched { win, positions: search.trail.len() });
        }
        for card in census.front.iter() {
            let exits = &mut search.exits[usize::from(bound.pins.of(card).column)];
            if !exits.is_empty() {
                let (entries, claim) = waiting.entry(stage.after_lift(card)).or_default();
                claim.add(if entries.is_empty() { STAGE_BYTES } else { 0 }, &mut budget.memory)?;
                entries.extend(exits, budget)?;
                exits.truncate(0);
            }
        }
    }
    Ok(Searched { win: None, positions: search.trail.len() })
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn search_stage(
    search: &mut Search,
    census: &Census,
    entries: &mut List<Entry>,
    most: usize,
    worth: &Worth,
    bound: &mut Bound,
    budget: &mut Budget,
) -> Limited<Option<Vec<Step>>> {
    let Search { trail, seen, layers: [layer, next_layer], exits } = search;
    let (pins, any) = (bound.pins, entries[0]);
    let wasted = most as i32 - i32::from(any.moves + any.slack) - any.board.needed_moves() as i32;
    let most_slack = entries.iter().fold(0, |most, entry| entry.slack.max(most));
    let levels = worth.iter().take_while(|&&from| entries.len() >= from).count();
    let stage = (census, bound.waste.lattice.point(census.pinned));
    let lateness = bound.lateness(stage, wasted, most_slack.into(), levels, budget)?;
    let useful = useful_lifts(census.front, census.loose);
    // The cards whose lift may be one of the wasted ones that the bound has counted.
    let mut saving = census.possible_lifts();
    seen.reset(entries.len(), budget)?;
    entries.sort_unstable_by_key(|entry| Reverse(entry.moves));

    let (mut moves, mut steps) = (0, ArrayVec::<Step, MAX_STEPS>::new());
    while !layer.is_empty() || !entries.is_empty() {
        while let Some(&entry) =
            entries.last().filter(|entry| entry.moves == moves || layer.is_empty())
        {
            entries.truncate(entries.len() - 1);
            budget.spend()?;
            let (board, slack) = (entry.board, entry.slack.into());
            let late = lateness.of(&board);
            if late.cost() <= slack
                && seen.insert(board.key(), (), budget)?
                && !bound.is_dead(&board, census, budget)?
            {
                let line = entry
                    .last
                    .map_or(Ok(entry.line), |step| trail.extend(entry.line, step, budget))?;
                layer.push(Node { board, late, asleep: entry.asleep, line, slack }, budget)?;
                moves = entry.moves;
            }
        }
        moves += 1;
        for &Node { board, late, asleep, line, slack } in &**layer {
            budget.spend()?;
            if board.is_won() {
                return Ok(Some(trail.line(line)));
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
            for &step in &steps {
                let (card, slack) = (step.card, slack - waste_of(step, &board));
                let late = lateness.after(step, &board, &late);
                if board.pinned().contains(card) {
                    let rise =
                        bound.waste.least_after(card, stage, wasted + slack, budget)? - wasted;
                    saving -= CardSet::of(card).only_if(rise >= 0);
                    let (slack, extra) = (slack - rise, rise + i32::from(!useful.contains(card)));
                    if slack >= 0 && late.cost_after_lift(card, extra) <= slack {
                        let exit = Entry {
                            board: board.after(step, pins),
                            asleep: asleep_after(step, &board, pins),
                            line,
                            last: Some(step),
                            moves,
                            slack: slack as u16,
                        };
                        exits[usize::from(pins.of(card).column)].push(exit, budget)?;
                    }
                } else if late.cost() <= slack {
                    let child = board.after(step, pins);
                    if seen.insert(child.key(), (), budget)? {
                        let (asleep, line) =
                            (asleep_after(step, &board, pins), trail.extend(line, step, budget)?);
                        next_layer
                            .push(Node { board: child, late, asleep, line, slack }, budget)?;
                    }
                }
            }
        }
        layer.truncate(0);
        std::mem::swap(layer, next_layer);
    }
    Ok(None)
}
