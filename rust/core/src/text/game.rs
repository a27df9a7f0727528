//! A game's name and its verdict.

use super::english::count;
use crate::rules::Record;
use crate::search::resources::budget::Limit;

/// Such as `Deal 24 after 3 moves`.
pub fn title(record: &Record) -> String {
    let name = record.deal_id.as_ref().map_or("Position".into(), |id| format!("Deal {id}"));
    match record.moves().len() {
        0 => name,
        moves => format!("{name} after {}", count(moves as u64, "move")),
    }
}

/// The first answer to "why is this game lost?", which may be that it is not.
pub fn verdict(record: &Record, is_lost: bool) -> String {
    let deal = record.deal_id.as_ref().filter(|_| record.moves().is_empty());
    let name = deal.map_or("This position".into(), |id| format!("Deal {id}"));
    if is_lost {
        format!("{name} is unwinnable.")
    } else if record.position().is_won() {
        "This game is already won.".into()
    } else {
        format!("{name} is winnable, so there is no loss to explain.")
    }
}

/// What happened to a search, as the end of a sentence: `the time limit was reached`.
pub fn reached(limit: Limit) -> &'static str {
    match limit {
        Limit::Time => "the time limit was reached",
        Limit::Nodes => "the node limit was reached",
        Limit::Memory => "the memory limit was reached",
        Limit::Cancelled => "the search was stopped",
    }
}
