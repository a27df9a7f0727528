//! A hint: the move, what the next few moves achieve, and the trap.

use super::english::{agreeing, capitalised, listed, spelled};
use super::moves::verb;
use super::writer::{Text, Writer};
use crate::analysis::{Advice, Gain, Plan, Route, Trap};
use crate::rules::Target;

impl Advice {
    pub fn text(&self) -> Text {
        let said = |words: &str| Text { words: words.into(), ..Text::default() };
        match self {
            Self::Won => said("This game is already won."),
            Self::Lost { has_moves: true } => said("This game cannot be won: no move wins."),
            Self::Lost { .. } => said("This game cannot be won: there is no legal move."),
            Self::Plan(plan) => plan.text(),
        }
    }
}

impl Plan {
    /// Such as `Move 8♦ onto 9♣. Then 6♥ onto 7♦ empties column 10.`
    pub fn text(&self) -> Text {
        let lead = if self.takes_back { "Take back the last move: move" } else { "Move" };
        Text::write(|w| match &self.trap {
            Some(trap) => format!("{lead} {} {}", w.route(&self.route), w.trap(trap)),
            None => format!("{lead} {}", w.route(&self.route)),
        })
    }

    /// The card to move and the aim, but not the way: `Move the 8♦. The aim is to empty column 10.`
    pub fn aim_text(&self) -> Text {
        let Route { actions, goal, .. } = &self.route;
        Text::write(|w| {
            let (card, deed) = (w.card(actions[0].head()), verb(goal).to_do);
            format!("Move the {card}. The aim is to {deed} {}.", w.object(goal))
        })
    }
}

impl Trap {
    /// Such as `Avoid 2♥ onto 3♦ for now: it loses.`
    pub fn text(&self) -> Text {
        Text::write(|w| w.trap(self))
    }
}

impl Writer {
    /// What follows the verb "move".
    fn route(&self, route: &Route) -> String {
        let (at, goal, verb) = (route.actions.len() - 1, &route.goal, verb(&route.goal));
        let action = |index: usize| self.action(&route.actions[index]);
        // The words count every move, even if an earlier one brings the goal about.
        let deed = |verb_of_last: &str, leave: &str| match route.goal_at == at {
            true => format!("{verb_of_last} {}", self.object(goal)),
            false => format!("{leave} {} {}", self.object(goal), verb.state),
        };
        let achieves = || deed(verb.does, "leaves");
        if at == 0 {
            return match goal {
                _ if route.purposes[0].wins => format!("{}, which wins the game.", action(0)),
                Gain::Finish(_) => format!("{}.", action(0)),
                _ => format!("{}, which {}.", action(0), achieves()),
            };
        }
        let second = &route.actions[1];
        let why = match route.purposes[0].leaving {
            Gain::Free(card)
                if second.cards.contains(&card) || second.target == Target::Card(card) =>
            {
                format!(" to free the {}", self.card(card))
            }
            _ => String::new(),
        };
        let last = || match goal {
            Gain::Finish(_) => format!("{} can go up to the foundation", self.object(goal)),
            _ => format!("{} {}", action(at), achieves()),
        };
        let rest = match at {
            1 => format!("Then {}", last()),
            2 => format!("Then move {}, and {}", action(1), last()),
            _ => {
                let (more, deed) = (capitalised(&spelled(at - 1)), deed(verb.to_do, "leave"));
                format!("Then move {}. {more} more moves {deed}", action(1))
            }
        };
        format!("{}{why}. {rest}.", action(0))
    }

    /// A losing move may well be right later, and even be in the plan, so each says "for now".
    fn trap(&self, trap: &Trap) -> String {
        match trap {
            Trap::AllOthers => "Any other first move loses.".into(),
            Trap::Moving(cards) => {
                let cards = listed(cards.iter().map(|&card| self.card(card)), "or");
                format!("Avoid moving the {cards} for now: that loses.")
            }
            Trap::Tempting { action, others: 0 } => {
                format!("Avoid {} for now: it loses.", self.action(action))
            }
            Trap::Tempting { action, others } => {
                let others =
                    format!("{} other {}", spelled(*others), agreeing(*others, "move", "moves"));
                format!("Avoid {} for now: it and {others} lose.", self.action(action))
            }
        }
    }
}
