//! A complete search for a win of at most so many moves.
//!
//! It takes one stage at a time, earliest first, and each stage breadth first. So every position
//! is expanded once, by its shortest line, and only one stage's table is held at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::bound::{Bound, Outlook};
use crate::model::board::{Board, Step};
use crate::model::stage::Stage;
use crate::resources::budget::{Budget, Limited};
use crate::resources::table::Table;
use crate::rules::card::{Cards, cards};
use crate::solver::trail::Trail;

/// A position not yet expanded. Its last step joins the trail only when it is.
#[derive(Clone, Copy)]
struct Reached {
    board: Board,
    line: u32,
    last: Option<Step>,
    moves: u16,
}

/// A list may have room for twice what it holds.
const REACHED_BYTES: usize = 2 * size_of::<Reached>();

struct Search {
    most: u32,
    trail: Trail,
    /// The ways into the stages still to come, by their number of pins and the pins.
    waiting: BTreeMap<(u32, Cards), Vec<Reached>>,
    seen: Table<[u64; 3], ()>,
    /// The ways out of the current stage, by the column of the card lifted.
    exits: [Vec<Reached>; 10],
}

/// A win from `start` in at most `most` moves, or `None` as a proof that there is none.
///
/// It works out up to three `levels` of deadlines.
pub fn win_within(
    most: u32,
    levels: u32,
    start: Board,
    bound: &mut Bound,
    budget: &mut Budget,
) -> Limited<Option<Vec<Step>>> {
    let held_by_others = budget.held() - bound.bytes();
    let mut search = Search {
        most,
        trail: Trail::default(),
        waiting: BTreeMap::new(),
        seen: Table::default(),
        exits: Default::default(),
    };
    budget.claim(REACHED_BYTES)?;
    let first = Reached { board: start, line: Trail::START, last: None, moves: 0 };
    search.waiting.insert((start.pinned().count_ones(), start.pinned()), vec![first]);

    // From here on no step overshoots, so the slack is never negative.
    let stage = Stage::new(bound.pins, start.pinned());
    if start.needed_moves() + bound.wasted(&stage, budget)? > most {
        search.waiting.clear();
    }
    let mut win = None;
    while win.is_none()
        && let Some(((left, pinned), entries)) = search.waiting.pop_last()
    {
        let stage = Stage::new(bound.pins, pinned);
        let least = entries
            .iter()
            .map(|entry| u32::from(entry.moves) + entry.board.needed_moves())
            .min()
            .unwrap_or(most);
        let slack = most - least - bound.wasted(&stage, budget)?;
        let outlook = bound.outlook(&stage, (slack + 1).min(levels), budget)?;
        win = search_stage(&mut search, &outlook, entries, budget)?;
        for card in cards(outlook.stage.front) {
            let exits = &mut search.exits[usize::from(bound.pins.of(card).column)];
            if !exits.is_empty() {
                search.waiting.entry((left - 1, pinned ^ card.bit())).or_default().append(exits);
            }
        }
    }
    budget.release_down_to(held_by_others + bound.bytes());
    Ok(win)
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search_stage(
    search: &mut Search,
    outlook: &Outlook,
    mut entries: Vec<Reached>,
    budget: &mut Budget,
) -> Limited<Option<Vec<Step>>> {
    let pins = outlook.pins;
    search.seen.reset(entries.len() * 2, budget)?;
    entries.sort_by_key(|entry| Reverse(entry.moves));
    let mut listed = entries.len();
    let (mut layer, mut next_layer, mut steps) = (Vec::<Reached>::new(), Vec::new(), Vec::new());
    while let Some(moves) = layer.first().or(entries.last()).map(|reached| reached.moves) {
        layer.extend(entries.drain(entries.partition_point(|entry| entry.moves > moves)..));
        for Reached { board, line, last, .. } in layer.drain(..) {
            budget.spend()?;
            let slack = search.most - u32::from(moves) - outlook.moves_left(&board);
            let late = outlook.late_cards(&board);
            let extra =
                (0..).zip(late).map(|(lifts, late)| lifts + late.count_ones()).min().unwrap_or(0);
            if extra > slack || !search.seen.insert(board.key(), (), budget)? {
                continue;
            }
            let line = last.map_or(line, |step| search.trail.extend(line, step));
            if board.is_won() {
                return Ok(Some(search.trail.line(line)));
            }
            // With no slack to spare, only a late card's shuffle can be afforded.
            let may_shuffle = if extra == slack { late[0] } else { Cards::MAX };
            outlook.for_each_step_within(slack, may_shuffle, &board, |step| steps.push(step));
            budget.claim(Trail::STEP_BYTES + steps.len() * REACHED_BYTES)?;
            for step in steps.drain(..) {
                let is_lift = board.pinned() & step.card.bit() != 0;
                let list = if is_lift {
                    &mut search.exits[usize::from(pins.of(step.card).column)]
                } else {
                    &mut next_layer
                };
                list.push(Reached {
                    board: board.after(step, pins),
                    line,
                    last: Some(step),
                    moves: moves + 1,
                });
            }
        }
        listed += next_layer.len();
        std::mem::swap(&mut layer, &mut next_layer);
    }
    budget.release(listed * REACHED_BYTES);
    Ok(None)
}
