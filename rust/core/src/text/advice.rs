//! A hint.

use super::writer::Text;
use crate::analysis::{Advice, Plan};

impl Advice {
    pub fn text(&self) -> Text {
        Text::write(|w| match self {
            Self::Won => "This game is already won.".into(),
            Self::Lost { has_moves: true } => "This game cannot be won: no move wins.".into(),
            Self::Lost { .. } => "This game cannot be won: there is no legal move.".into(),
            Self::Plan(Plan { action, purpose, legal_moves: legal, winning_moves }) => {
                let odds = match *winning_moves {
                    _ if *legal == 1 => "It is the only legal move.".into(),
                    None => format!(
                        "A limit left open how many of the {legal} legal moves keep the win."
                    ),
                    Some(2) if *legal == 2 => "Both legal moves keep the win.".into(),
                    Some(all) if all == *legal => format!("All {legal} legal moves keep the win."),
                    Some(1) => format!("Only 1 of the {legal} legal moves keeps the win."),
                    Some(some) => format!("{some} of the {legal} legal moves keep the win."),
                };
                format!("Move {} ({}). {} {odds}", w.action(action), action.mv, w.purpose(purpose))
            }
        })
    }
}
