//! Solvitaire's JSON deals.

use super::cards::{self, Named};
use super::faults::{Faults, fail, fault};
use super::json::{self, Object};
use crate::rules::{Card, CardSet, Position, Record};

pub(super) const PILES: &str = "tableau piles";
const FOUNDATIONS: &str = "foundations";

pub(super) fn read(document: &Object) -> Result<Record, Faults> {
    for key in ["stock", "waste", "cells", "reserve", "hole", "sequences", "accordion"] {
        let content = document.get(key).map_or("", |value| value.get());
        if !matches!(content.trim_matches(|sign| "[]{}\" \t\n".contains(sign)), "" | "0" | "false")
        {
            return fail(format!(
                "this Solvitaire deal has \"{key}\", so it is not of Simple Simon"
            ));
        }
    }
    let position = json::position(document.get(PILES), &format!("\"{PILES}\""), card)?;
    if let gone @ Some(_) = document.get(FOUNDATIONS) {
        for name in json::list(gone, format_args!("\"{FOUNDATIONS}\""))? {
            let name = json::string(Some(name), format_args!("a card of \"{FOUNDATIONS}\""))?;
            if !name.is_empty() && position.cards().contains(card(&name).map_err(fault)?) {
                let card = card(&name).map_err(fault)?;
                return fail(format!(
                    "duplicate card {card}, in \"{FOUNDATIONS}\" and in \"{PILES}\""
                ));
            }
        }
    }
    Ok(Record::new(position, None))
}

/// Solvitaire also writes ranks as numbers, from `1D` to `13D`.
fn card(name: &str) -> Named {
    let suit = name.trim_start_matches(|sign: char| sign.is_ascii_digit());
    let rank = match &name[..name.len() - suit.len()] {
        "1" => "A",
        "11" => "J",
        "12" => "Q",
        "13" => "K",
        rank => rank,
    };
    cards::card(&format!("{rank}{suit}")).or_else(|_| cards::card(name))
}

pub(super) fn write(position: &Position) -> String {
    let name = |card: Card| card.to_string().replace('T', "10");
    let piles = position.columns().map(|column| Vec::from_iter(column.iter().copied().map(name)));
    let gone = Vec::from_iter((CardSet::DECK - position.cards()).iter().map(name));
    let mut fields = vec![(PILES, serde_json::json!(piles))];
    fields.extend((!gone.is_empty()).then(|| (FOUNDATIONS, gone.into())));
    let fields = fields.iter().map(|(key, value)| format!("\n\"{key}\": {value:#}"));
    format!("{{{}\n}}\n", Vec::from_iter(fields).join(",").replace('\n', "\n  "))
}
