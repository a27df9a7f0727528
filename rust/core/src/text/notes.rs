//! What a turn cost, and what a whole game did. Whatever is not proved is said with a doubt.

use super::english::{count, first_within, spelled};
use super::moves::verb;
use super::writer::{Role, Text, Writer};
use crate::analysis::{Gain, Note, Route};
use crate::rules::{Action, runs};

const MOST_WORDS: usize = 30;

impl Note {
    /// Such as `Turn 9, 7♥ onto 8♠, cost 2 moves. Better was 9♣ onto 10♣, which frees the 4♥.`
    pub fn text(&self) -> Text {
        Text::write(|w| {
            let (number, rest) = (self.number, w.judgement(self));
            let named =
                self.action.iter().map(|it| format!("Turn {number}, {}, {rest}", w.turn(it)));
            first_within(MOST_WORDS, named.chain([format!("Turn {number} {rest}")]))
        })
    }
}

/// How the game of these `notes` compares with par, unless it has no turn that could still win.
pub fn against_par(notes: &[Note]) -> Option<String> {
    let par = notes.first()?.before?;
    let wasted: usize = notes.iter().filter_map(Note::cost).sum();
    let (waste, is_exact) = (moves(wasted), notes.iter().all(|note| note.exact));
    let par = match is_exact {
        true => format!("Par is {par}"),
        false => format!("The best win found from the start takes {}", moves(par)),
    };
    let (took, has) =
        (notes.iter().map(|note| note.moves).sum(), if is_exact { "" } else { "may have " });
    Some(match (notes.last()?.to_win, wasted) {
        (Some(0), 0) if is_exact => format!("{par}, and this win took no more."),
        (Some(0), _) => format!("{par}, and this win took {}.", moves(took)),
        (None, 0) if is_exact => format!("{par}, and no move was wasted before the loss."),
        (None, 0) => format!("{par}."),
        (None, _) => format!("{par}, and the turns before the loss {has}wasted {waste}."),
        (Some(_), 0) => format!(
            "{par}, and the game {} on course for that.",
            if is_exact { "is" } else { "seems" }
        ),
        (Some(_), _) => format!("{par}, and the turns so far {has}wasted {waste}."),
    })
}

pub(super) fn moves(number: usize) -> String {
    count(number as u64, "move")
}

impl Writer {
    /// A pile of mixed suits goes by its highest card.
    fn turn(&self, action: &Action) -> String {
        self.mark(action.cards.iter().copied(), Role::Named);
        match runs(&action.cards).count() {
            1 => self.action(action),
            _ => format!("the {} pile {}", self.card(action.head()), self.target(action.target)),
        }
    }

    /// What follows the turn's name.
    fn judgement(&self, note: &Note) -> String {
        let Some(route) = &note.better else {
            return match (note.to_win, note.exact) {
                (None, _) => "came when the game was already lost.".into(),
                (Some(0), _) => "won the game.".into(),
                (Some(left), true) => {
                    format!("wasted nothing. The shortest win then takes {}.", moves(left))
                }
                (Some(left), false) => {
                    format!(
                        "seems to have wasted nothing. The best win found then takes {}.",
                        moves(left)
                    )
                }
            };
        };
        let (better, point) = (self.action(&route.actions[0]), self.point(route));
        match (note.cost().map(moves), note.exact) {
            (None, _) => format!("lost the game. Better was {better}{point}."),
            (Some(cost), true) => format!("cost {cost}. Better was {better}{point}."),
            (Some(cost), false) => {
                format!("may have cost {cost}. Perhaps better was {better}{point}.")
            }
        }
    }

    /// The milestone that a `route` reaches, or else what its first move gains.
    fn point(&self, route: &Route) -> String {
        let which = |gain| format!(", which {} {}", verb(gain).does, self.object(gain));
        match (route.goal_at, &route.goal) {
            (0, Gain::Finish(_)) => String::new(),
            (at @ 1.., goal @ (Gain::Finish(_) | Gain::Empty(_))) => {
                let (deed, object) = (verb(goal).to_do, self.object(goal));
                format!(", the first of {} moves that {deed} {object}", spelled(at + 1))
            }
            _ => which(route.purposes[0].best_gain()),
        }
    }
}
