//! Words that know which cards they name.

use std::cell::RefCell;
use std::collections::BTreeMap;

use strum::IntoStaticStr;

use super::english::{face, listed};
use crate::analysis::Placed;
use crate::rules::Card;

/// What a card is to the words beside it. A card with several roles has the last of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Role {
    Named,
    /// A stuck card needs it, and it can be open.
    Needed,
    /// A stuck card needs it, and it is never open.
    Buried,
    /// It never moves.
    Stuck,
}

/// Some sentences, and the cards to point at while they are read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Text {
    pub words: String,
    /// Every card that the words name, and those that they speak of without a name.
    pub roles: BTreeMap<Card, Role>,
}

impl Text {
    /// The words that `write` gives, with the cards that it names through the writer.
    pub(super) fn write(write: impl FnOnce(&Writer) -> String) -> Self {
        let writer = Writer::default();
        Self { words: write(&writer), roles: writer.roles.into_inner() }
    }
}

/// Gives cards their names, and notes each one.
#[derive(Default)]
pub(super) struct Writer {
    roles: RefCell<BTreeMap<Card, Role>>,
}

impl Writer {
    pub fn mark(&self, cards: impl IntoIterator<Item = Card>, role: Role) {
        let mut roles = self.roles.borrow_mut();
        for card in cards {
            roles.entry(card).and_modify(|known| *known = role.max(*known)).or_insert(role);
        }
    }

    /// `10♥`.
    pub fn card(&self, card: Card) -> String {
        self.mark([card], Role::Named);
        face(card)
    }

    /// `10♥, 6♠ and 6♣`.
    pub fn cards(&self, cards: impl IntoIterator<Item = Card>) -> String {
        listed(cards.into_iter().map(|card| self.card(card)), "and")
    }

    /// `10♥ in column 5`.
    pub fn placed(&self, Placed { card, column }: Placed) -> String {
        format!("{} in column {}", self.card(card), column + 1)
    }
}
