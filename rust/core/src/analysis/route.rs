//! The start of a win, and what it gains.

use super::{Gain, Purpose};
use crate::rules::{Action, Move, Position};

/// A route has at most this many moves.
const LONGEST: usize = 12;

/// The moves of a win up to the first that finishes a suit or leaves more columns empty than there
/// were, and twelve at most.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    /// There is at least one.
    pub actions: Vec<Action>,
    /// The purpose of each, without the move that it makes way for.
    pub purposes: Vec<Purpose>,
    /// The most that holds after the route and did not hold before it.
    pub goal: Gain,
    /// The index of the move that brings that about.
    pub goal_at: usize,
}

impl Route {
    /// How many moves of a `win` from `start` its route takes at most.
    pub(super) fn length(start: &Position, win: &[Move]) -> usize {
        let (mut end, most) = (start.clone(), win.len().min(LONGEST));
        let reaches_milestone = |&mv: &Move| {
            end.play_unchecked(mv);
            is_milestone(start, &end)
        };
        win[..most].iter().position(reaches_milestone).map_or(most, |last| last + 1)
    }

    /// The route that begins a `win` from `start`, unless that is empty.
    pub(super) fn along(start: &Position, win: &[Move]) -> Option<Self> {
        let (last, mut end) = (Self::length(start, win).checked_sub(1)?, start.clone());
        let (mut actions, mut purposes) = (Vec::new(), Vec::new());
        for &mv in &win[..=last] {
            actions.push(end.action_unchecked(mv));
            purposes.push(Purpose::of(&end, mv, None));
            end.play_unchecked(mv);
        }
        let gains = purposes.iter().enumerate().flat_map(|(at, purpose)| {
            purpose.landing.iter().chain([&purpose.leaving]).map(move |gain| (at, gain))
        });
        // A column that is emptied while another is filled is no gain.
        let is_gain = |gain: &Gain| {
            gain.holds(&end)
                && !gain.holds(start)
                && matches!(gain, Gain::Empty(_) | Gain::Finish(_)) == is_milestone(start, &end)
        };
        // The words name the first two moves, so the gain of those after them tells more.
        let merit = |&(at, gain): &(usize, &Gain)| {
            (matches!(gain, Gain::Finish(_)), at >= last.min(2), gain.worth(), at)
        };
        match gains.filter(|(_, gain)| is_gain(gain)).max_by_key(merit) {
            Some((goal_at, goal)) => Some(Self { goal: goal.clone(), goal_at, actions, purposes }),
            None => Self::along(start, &win[..last]),
        }
    }
}

fn is_milestone(start: &Position, end: &Position) -> bool {
    end.cards() != start.cards() || end.empty_columns() > start.empty_columns()
}
