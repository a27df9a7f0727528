//! A complete search for a win of at most so many moves.
//!
//! It takes one stage at a time, earliest first, and each stage breadth first. So every position
//! is expanded once, by its shortest line, and only one stage's table is held at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::bound::{Bound, Outlook};
use crate::model::board::{Board, Step};
use crate::model::census::Census;
use crate::model::stage::Stage;
use crate::model::trail::Trail;
use crate::resources::budget::{Budget, Limited};
use crate::resources::list::List;
use crate::resources::memory::Claim;
use crate::resources::table::Table;
use crate::rules::CardSet;

/// A position not yet expanded. Its last step joins the trail only when it is.
#[derive(Clone, Copy)]
struct Reached {
    board: Board,
    line: u32,
    last: Option<Step>,
    moves: u16,
}

/// What a stage costs in the map, generously.
const STAGE_BYTES: usize = 160;

struct Search {
    most: u32,
    trail: Trail,
    /// The ways into the stages still to come. Stages that differ only in the suits gone are
    /// searched as one.
    waiting: BTreeMap<Stage, (List<Reached>, Claim)>,
    seen: Table<[u64; 3], ()>,
    /// The ways out of the current stage, by the column of the card lifted.
    exits: [List<Reached>; 10],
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
    let mut search = Search {
        most,
        trail: Trail::default(),
        waiting: BTreeMap::new(),
        seen: Table::default(),
        exits: Default::default(),
    };

    let first = Reached { board: start, line: Trail::START, last: None, moves: 0 };
    search.waiting.insert(start.stage(), (List::filled(1, first, budget)?, Claim::default()));

    // From here on no step overshoots, so the slack is never negative.
    let census = Census::new(bound.pins, start.pinned());
    if start.needed_moves() + bound.wasted(&census, budget)? > most {
        search.waiting.clear();
    }
    let mut win = None;
    while win.is_none()
        && let Some((stage, (entries, _))) = search.waiting.pop_last()
    {
        let census = Census::new(bound.pins, stage.pinned);
        let least = entries
            .iter()
            .map(|entry| u32::from(entry.moves) + entry.board.needed_moves())
            .min()
            .unwrap_or(most);
        let slack = most - least - bound.wasted(&census, budget)?;
        let outlook = bound.outlook(&census, (slack + 1).min(levels), budget)?;
        win = search_stage(&mut search, &outlook, entries, budget)?;
        for card in outlook.census.front.iter() {
            let exits = &mut search.exits[usize::from(bound.pins.of(card).column)];
            if !exits.is_empty() {
                let (entries, claim) = search.waiting.entry(stage.after_lift(card)).or_default();
                claim.add(if entries.is_empty() { STAGE_BYTES } else { 0 }, &mut budget.memory)?;
                entries.extend(exits, budget)?;
                exits.truncate(0);
            }
        }
    }

    Ok(win)
}

#[multiversion::multiversion(targets("x86_64+popcnt+bmi1+bmi2+lzcnt"))]
fn search_stage(
    search: &mut Search,
    outlook: &Outlook,
    mut entries: List<Reached>,
    budget: &mut Budget,
) -> Limited<Option<Vec<Step>>> {
    let pins = outlook.pins;
    search.seen.reset(entries.len() * 2, budget)?;
    // The sort takes up to as much again.
    let sorting = Claim::new(size_of_val(&*entries), &mut budget.memory)?;
    entries.sort_by_key(|entry| Reverse(entry.moves));
    drop(sorting);
    let (mut layer, mut next_layer, mut steps) =
        (List::<Reached>::default(), List::default(), Vec::new());
    while let Some(moves) = layer.first().or(entries.last()).map(|reached| reached.moves) {
        let later = entries.partition_point(|entry| entry.moves > moves);
        layer.extend(&entries[later..], budget)?;
        entries.truncate(later);
        for &Reached { board, line, last, .. } in &*layer {
            budget.spend()?;
            let slack = search.most - u32::from(moves) - outlook.moves_left(&board);
            let late = outlook.late_cards(&board);
            let extra =
                (0..).zip(late).map(|(lifts, late)| lifts + late.len() as u32).min().unwrap_or(0);
            if extra > slack || !search.seen.insert(board.key(), (), budget)? {
                continue;
            }
            let line = last.map_or(Ok(line), |step| search.trail.extend(line, step, budget))?;
            if board.is_won() {
                return Ok(Some(search.trail.line(line)));
            }
            // With no slack to spare, only a late card's shuffle can be afforded.
            let may_shuffle = if extra == slack { late[0] } else { CardSet::DECK };
            outlook.for_each_step_within(slack, may_shuffle, &board, |step| steps.push(step));

            for step in steps.drain(..) {
                let is_lift = board.pinned().contains(step.card);
                let list = if is_lift {
                    &mut search.exits[usize::from(pins.of(step.card).column)]
                } else {
                    &mut next_layer
                };
                list.push(
                    Reached {
                        board: board.after(step, pins),
                        line,
                        last: Some(step),
                        moves: moves + 1,
                    },
                    budget,
                )?;
            }
        }
        layer.truncate(0);
        std::mem::swap(&mut layer, &mut next_layer);
    }

    Ok(None)
}
