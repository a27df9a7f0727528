//! Cards, moves, and what moves achieve.

use super::english::{capitalised, face, listed, suit_name};
use super::writer::{Role, Text, Writer};
use crate::analysis::{Gain, Purpose, SolutionStep};
use crate::rules::{Action, Card, KING, Target, runs};

/// A run of this many cards is written by its ends.
const LONG_RUN: usize = 4;

/// Cards that lie on one another, with each long run by its ends: `K♥ Q♥ J♠–A♠`.
pub fn faces(cards: &[Card]) -> String {
    let written = runs(cards).map(|run| match *run {
        [high, .., low] if run.len() >= LONG_RUN => format!("{}–{}", face(high), face(low)),
        _ => Vec::from_iter(run.iter().copied().map(face)).join(" "),
    });
    Vec::from_iter(written).join(" ")
}

impl Writer {
    fn pile(&self, cards: &[Card]) -> String {
        self.mark(cards.iter().copied(), Role::Named);
        faces(cards)
    }

    pub fn action(&self, action: &Action) -> String {
        format!("{} {}", self.pile(&action.cards), self.target(action.target))
    }

    pub fn target(&self, target: Target) -> String {
        match target {
            Target::Card(card) => format!("onto {}", self.card(card)),
            Target::EmptyColumn(column) => format!("into empty column {}", column + 1),
            Target::Foundation => "up to the foundation".into(),
        }
    }

    /// What follows a gain's [`verb`]: `column 7`, `the hearts 9♥ 8♥`.
    pub fn object(&self, gain: &Gain) -> String {
        match gain {
            Gain::Finish(suit) => format!("the {}", suit_name(*suit)),
            Gain::Join(run) if run.len() == usize::from(KING) => {
                format!("all the {}", suit_name(run[0].suit()))
            }
            Gain::Join(run) => format!("the {} {}", suit_name(run[0].suit()), self.pile(run)),
            Gain::Empty(column) => format!("column {}", column + 1),
            Gain::Free(card) => format!("the {}", self.card(*card)),
        }
    }

    fn purpose(&self, purpose: &Purpose) -> String {
        if purpose.wins {
            return "It finishes the last suit and wins the game.".into();
        }
        let gains = purpose.landing.iter().chain([&purpose.leaving]);
        let deeds = gains.map(|gain| format!("{} {}", verb(gain).does, self.object(gain)));
        let way =
            purpose.makes_way_for.iter().map(|it| format!("makes way for {}", self.action(it)));
        format!("It {}.", listed(deeds.chain(way), "and"))
    }
}

/// The forms of the verb that says a gain.
pub(super) struct Verb {
    pub to_do: &'static str,
    pub does: &'static str,
    pub done: &'static str,
    /// How the object is left.
    pub state: &'static str,
}

pub(super) fn verb(gain: &Gain) -> Verb {
    let (to_do, does, done, state) = match gain {
        Gain::Finish(_) => ("finish", "finishes", "finished", "finished"),
        Gain::Join(_) => ("join", "joins", "joined", "joined"),
        Gain::Empty(_) => ("empty", "empties", "emptied", "empty"),
        Gain::Free(_) => ("free", "frees", "freed", "free"),
    };
    Verb { to_do, does, done, state }
}

impl Action {
    /// Such as `7♥ 6♥ onto 8♠`.
    pub fn text(&self) -> Text {
        Text::write(|w| w.action(self))
    }
}

impl Purpose {
    /// Such as `It joins the diamonds 9♦ 8♦ and frees the 4♥.`
    pub fn text(&self) -> Text {
        Text::write(|w| w.purpose(self))
    }
}

impl SolutionStep {
    /// The heading, such as `Step 1: Empty column 7`.
    pub fn text(&self) -> Text {
        Text::write(|w| {
            let deed = self.goals.first().map_or("", |goal| verb(goal).to_do);
            let objects = listed(self.goals.iter().map(|goal| w.object(goal)), "and");
            format!("Step {}: {} {objects}", self.number, capitalised(deed))
        })
    }
}
