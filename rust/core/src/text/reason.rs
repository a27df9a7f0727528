//! Why one card can never move.

use super::english::{a_rank, agreeing, listed, rank_name, spelled, suit_name};
use super::writer::{Role, Text, Writer};
use crate::analysis::{Obstacle, Reason};

impl Reason {
    /// Such as `The 2♦ in column 1 needs a 3, but all four are buried, in columns 2, 3 and 6.`
    pub fn text(&self) -> Text {
        Text::write(|w| format!("The {} {}.", w.placed(self.blocker), w.unmet_need(self)))
    }
}

impl Writer {
    /// What a blocker needs, and why it never gets it: `needs a 3, but …`.
    fn unmet_need(&self, reason: &Reason) -> String {
        let card = reason.blocker.card;
        self.mark([card], Role::Stuck);
        self.mark(reason.needed.iter(), Role::Needed);
        self.mark(reason.buried.iter(), Role::Buried);
        let why = match reason.obstacle {
            Obstacle::Cover(cover) => {
                let (name, rank) = (self.card(cover), rank_name(cover.rank() + 1));
                format!("stays covered, as the {name} never finds another {rank}")
            }
            Obstacle::NoParent { behind, ref columns } => self.no_parent(reason, behind, columns),
            Obstacle::NoColumn { has_room, suit_looks_free } => {
                let why = if has_room {
                    "is covered whenever there is one"
                } else {
                    "there is never one"
                };
                match suit_looks_free {
                    true => {
                        format!("{why}, and the {} can never be finished", suit_name(card.suit()))
                    }
                    false => why.into(),
                }
            }
        };
        let need = if card.is_king() { "an empty column".into() } else { a_rank(card.rank() + 1) };
        format!("needs {need}, but {why}")
    }

    fn no_parent(&self, reason: &Reason, behind: bool, columns: &[u8]) -> String {
        let (opened, buried) = (reason.needed - reason.buried, reason.buried.len() as usize);
        let numbers = listed(columns.iter().map(|column| (column + 1).to_string()), "and");
        let elsewhere = format!("in {} {numbers}", agreeing(columns.len(), "column", "columns"));
        let place = match behind {
            true if columns.is_empty() => " behind it".into(),
            true => format!(", behind it and {elsewhere}"),
            false => format!(", {elsewhere}"),
        };
        let are_buried = format!("{} buried{place}", agreeing(buried, "is", "are"));
        if opened.is_empty() {
            return match buried {
                1 => format!("the only one left {are_buried}"),
                2 => format!("both {are_buried}"),
                _ => format!("all {} {are_buried}", spelled(buried)),
            };
        }
        let late = format!(
            "the {} {} open only while the {} is covered",
            self.cards(opened.iter()),
            agreeing(opened.len() as usize, "is", "are"),
            self.card(reason.blocker.card),
        );
        match buried {
            0 => late,
            _ => format!("{late}, and the other {} {are_buried}", spelled(buried)),
        }
    }
}
