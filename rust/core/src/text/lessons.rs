//! What a player is told who reviews a game, and tries its mistakes again.

use super::notes::{against_par, moves};
use crate::analysis::{Mistake, Note};
use crate::rules::Action;

const FIND_A_WIN: &str = "Find a move that keeps the win.";

/// `Turn 5, 8♦ onto 9♣,`.
fn turn(number: usize, action: Option<&Action>) -> String {
    let action = action.map(|action| format!(", {},", action.text().words));
    format!("Turn {number}{}", action.unwrap_or_default())
}

/// What a move with this cost does, as the end of a sentence: `costs 2 moves`.
pub fn price(cost: Option<usize>) -> String {
    match cost {
        None => "cannot win".into(),
        Some(0) => "costs nothing".into(),
        Some(cost) => format!("costs {}", moves(cost)),
    }
}

/// How a game went, from the `notes` on all its turns, of which there is at least one.
pub fn summary(notes: &[Note]) -> String {
    let Some(par) = against_par(notes) else { return "This game was lost from the start.".into() };
    let loss = notes.iter().find(|note| note.before.is_some() && note.to_win.is_none());
    let loss = loss.map(|it| format!("{} lost the game. ", turn(it.number, it.action.as_ref())));
    let is_proved = notes.iter().all(|note| note.exact || note.cost().is_none());
    let doubt = if is_proved { "" } else { " A cost with a question mark is not proved." };
    format!("{}{par}{doubt}", loss.unwrap_or_default())
}

impl Note {
    /// What to ask on the table before this turn. It does not give the better move away.
    pub fn question(&self) -> String {
        let (turn, about) =
            (turn(self.number, self.action.as_ref()), if self.exact { "" } else { "about " });
        match self.cost() {
            None => format!("{turn} lost the game. {FIND_A_WIN}"),
            Some(0) => format!("{turn} was as good as any that was found."),
            Some(cost) => format!("{turn} cost {about}{}. Find a better move.", moves(cost)),
        }
    }

    /// The verdict on this turn, which was tried in place of one that had the cost `played`.
    pub fn judgement(&self, played: Option<usize>) -> String {
        let tried = self.action.as_ref().map_or("That".into(), |action| action.text().words);
        let about = if self.exact { "" } else { "about " };
        match (self.cost(), played) {
            (None, None) => format!("{tried} loses the game too."),
            (None, Some(_)) => format!("{tried} loses the game."),
            (Some(0), _) if self.exact => format!("Yes: {tried} begins a shortest win."),
            (Some(0), _) => format!("Yes: {tried} begins the shortest win that was found."),
            (Some(cost), None) => {
                format!("Yes: {tried} keeps the win, though it costs {about}{}.", moves(cost))
            }
            (Some(cost), Some(played)) => {
                let played = if played == 0 { "nothing".into() } else { played.to_string() };
                format!(
                    "{tried} costs {about}{}. The turn that you played cost {played}.",
                    moves(cost)
                )
            }
        }
    }
}

impl Mistake {
    /// What to ask on the table before the losing turn. It does not give the better move away.
    pub fn question(&self) -> String {
        let action = Some(&self.action).filter(|_| self.is_whole_turn);
        format!("{} lost the game, so it is taken back. {FIND_A_WIN}", turn(self.number, action))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn note(number: usize, before: Option<usize>, to_win: Option<usize>, exact: bool) -> Note {
        Note { number, action: None, moves: 1, before, to_win, better: None, exact }
    }

    #[test]
    fn a_summary_names_the_losing_turn() {
        let lost = [
            note(1, Some(9), Some(9), true),
            note(2, Some(9), None, true),
            note(3, None, None, true),
        ];
        assert!(summary(&lost[..1]).starts_with("Par is 9"));
        assert!(summary(&lost).starts_with("Turn 2 lost the game. Par is 9"));
        assert_eq!(summary(&lost[2..]), "This game was lost from the start.");
    }

    #[test]
    fn what_is_not_proved_is_never_said_to_be() {
        let (best, wasteful) =
            (note(1, Some(9), Some(8), false), note(1, Some(9), Some(10), false));
        assert_eq!(best.judgement(Some(1)), "Yes: That begins the shortest win that was found.");
        assert_eq!(wasteful.question(), "Turn 1 cost about 2 moves. Find a better move.");
        assert!(wasteful.judgement(None).contains("about 2 moves"));
        assert!(summary(&[best]).ends_with("is not proved."));
    }
}
