//! One box, and the moves played on it.
//! `docs/internals/solver.md` argues that they lose no position.
//!
//! All counts here are of *unseated* cards: those on no card one rank up. The pinned cards and
//! those gone are among them in every position of a stage, and the others are on the ground.

use super::labels::{Label, Labels, NEVER, NO_PARENT};
use crate::rules::{COLUMNS, Card, CardSet, KING, SuitSet};
use crate::search::model::board::Board;
use crate::search::model::pins::Pins;
use crate::search::model::stage::Stage;
use crate::search::proofs::facts::Facts;

pub const RANKS: usize = KING as usize;

/// A set of labels for each rank, aces first.
pub type LabelsByRank = [Labels; RANKS];

/// What the moves need to know of one rank's labels. *Extra* cards are those beyond `least`.
#[derive(Clone, Copy, Default)]
struct Summary {
    /// The fewest cards unseated.
    least: i8,
    /// For each suit, the fewest extra cards with which its card one rank up is open.
    open: [i8; 4],
    /// For each suit, the fewest extra cards with which its card is on its true parent.
    linked: [i8; 4],
    /// For each suit, its card's moves among labels with fewer than so many cards unseated are
    /// known to add nothing.
    closed_below: [i8; 4],
}

impl Summary {
    #[inline(always)]
    fn of(labels: Labels) -> Self {
        let least = labels.least();
        let mut summary = Self { least, ..Self::default() };
        for suit in 0..4 {
            summary.open[usize::from(suit)] = (labels & Labels::leaving_open(suit)).least() - least;
            summary.linked[usize::from(suit)] =
                (labels & Labels::resting(suit, suit)).least() - least;
        }
        summary
    }
}

/// A box: all the positions of a stage that take one of its labels for each rank and have at most
/// ten cards on the ground.
#[derive(Clone)]
pub struct LabelBox {
    pub stage: Stage,
    pub labels: LabelsByRank,
    summaries: [Summary; RANKS],
    /// The cards that are gone or directly under a pinned card.
    blocked: CardSet,
    /// The most columns that are empty in any of its positions.
    pub spare: i8,
    /// For each card, the fewest extra cards in the ranks below with which it heads a run. It is
    /// valid once the box is closed.
    heading: [[i8; 4]; RANKS],
}

impl LabelBox {
    /// The box of these `labels`, of which each rank has at least one.
    pub fn new(stage: Stage, labels: LabelsByRank, pins: &Pins) -> Self {
        let summaries = summarise(&labels);
        let gone =
            stage.gone.iter().fold(CardSet::EMPTY, |gone, suit| gone | CardSet::of_suit(suit));
        let unseated: i8 = summaries.iter().map(|rank| rank.least).sum();
        let spare = COLUMNS as i8 + (stage.pinned | gone).len() as i8 - unseated;
        let blocked = gone | pins.under(stage.pinned);
        Self { stage, labels, summaries, blocked, spare, heading: [[NEVER; 4]; RANKS] }
    }

    /// The box of `board` alone.
    pub fn of(board: &Board, pins: &Pins) -> Self {
        let mut labels = LabelsByRank::default();
        for (labels, label) in labels.iter_mut().zip(labels_of(board)) {
            *labels = Labels::of(label);
        }
        Self::new(board.stage(), labels, pins)
    }

    /// Adds every position that reversible moves reach, and perhaps some others.
    pub fn close(&mut self) {
        close(self);
    }

    /// Whether some position of this closed box allows a lift of `card`, which is a front card.
    #[inline(always)]
    pub fn allows_lift(&self, card: Card) -> bool {
        let (at, room) = (usize::from(card.rank() - 1), self.room_to_lift(card));
        let open = |parent| self.labels[at] & Labels::leaving_open(parent) & Labels::at_most(room);
        self.summaries[at].least < room
            || (!self.blocked_above(at)).iter().any(|parent| !open(parent).is_empty())
    }

    /// `false` proves that no position of this closed box shows any of the `wanted` facts.
    pub fn may_show(&self, wanted: &Facts) -> bool {
        let place = |card: Card| (usize::from(card.rank() - 1), usize::from(card.suit_index()));
        let is_open = |(at, i): (usize, usize)| {
            at.checked_sub(1).is_none_or(|below| self.summaries[below].open[i] <= self.spare)
        };
        let heads = |(at, i): (usize, usize)| self.heading[at][i] <= self.spare;
        let is_joined = |(at, i): (usize, usize)| self.summaries[at].linked[i] <= self.spare;
        let lifts_to_ground = |(at, i): (usize, usize)| self.heading[at][i] < self.spare;
        let lifts_onto = |card: Card, parent: u8| {
            let at = place(card).0;
            let fitting = self.labels[at] & Labels::at_most(self.room_to_lift(card));
            !self.blocked_above(at).contains(parent)
                && !(fitting & Labels::leaving_open(parent)).is_empty()
        };
        let pinned = self.stage.pinned;
        wanted.empty_column && self.spare > 0
            || wanted.gone & self.stage.gone != SuitSet::EMPTY
            || (wanted.open - self.blocked).iter().map(place).any(is_open)
            || wanted.heading.iter().map(place).any(heads)
            || wanted.joined.iter().map(place).any(is_joined)
            || (wanted.lifts_to_ground & pinned).iter().map(place).any(lifts_to_ground)
            || (0..)
                .zip(wanted.lifts_onto)
                .any(|(parent, cards)| (cards & pinned).iter().any(|card| lifts_onto(card, parent)))
    }

    /// A box with every position after a lift of `card` that this closed box allows.
    pub fn after_lift(&self, card: Card, pins: &Pins) -> Self {
        after_lift(self, card, pins)
    }

    /// The most cards that the rank of `card` can have unseated while it heads a run.
    #[inline(always)]
    fn room_to_lift(&self, card: Card) -> i8 {
        let at = usize::from(card.rank() - 1);
        self.summaries[at].least + self.spare - self.heading[at][usize::from(card.suit_index())]
    }

    /// A box with every position after the suit of `king` goes up, if this box allows that.
    pub fn after_finish(&self, king: Card, pins: &Pins) -> Option<Self> {
        let suit = king.suit_index();
        let below_king = &self.summaries[..RANKS - 1];
        let extra = |rank: &Summary| rank.linked[usize::from(suit)];
        let left = i32::from(self.spare)
            - below_king.iter().map(|rank| i32::from(extra(rank))).sum::<i32>();
        if left < 0 || self.blocked.intersects(CardSet::of_suit(suit)) {
            return None;
        }
        let mut labels = self.labels;
        for (labels, rank) in labels.iter_mut().zip(below_king) {
            let fitting = Labels::at_most(rank.least + extra(rank) + left as i8);
            let linked = *labels & Labels::resting(suit, suit) & fitting;
            *labels = linked.with_any_parent(suit) & Labels::resting(suit, NO_PARENT);
        }
        Some(Self::new(self.stage.after_finish(king), labels, pins))
    }

    /// Replaces the labels of the rank at index `at`.
    #[inline(always)]
    fn set(&mut self, at: usize, labels: Labels) {
        if !((labels - self.labels[at]) | (self.labels[at] - labels)).is_empty() {
            let summary = Summary::of(labels);
            self.spare += self.summaries[at].least - summary.least;
            (self.labels[at], self.summaries[at]) = (labels, summary);
        }
    }

    /// The suits whose card above the rank at index `at` can take no card.
    #[inline(always)]
    fn blocked_above(&self, at: usize) -> SuitSet {
        match at as u8 + 1 {
            KING => SuitSet::DECK,
            rank => self.blocked.suits_of_rank(rank + 1),
        }
    }
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn summarise(labels: &LabelsByRank) -> [Summary; RANKS] {
    let mut summaries = [Summary::default(); RANKS];
    for (summary, &labels) in summaries.iter_mut().zip(labels) {
        *summary = Summary::of(labels);
    }
    summaries
}

/// The label of each rank of `board`, aces first.
#[inline(always)]
fn labels_of(board: &Board) -> [Label; RANKS] {
    std::array::from_fn(|at| Label::in_board(board, at as u8 + 1))
}

/// A test of whether the labels of a box hold `board`, which is of its stage.
#[inline(always)]
pub fn holding(board: &Board) -> impl Fn(&LabelsByRank) -> bool + use<> {
    let own = labels_of(board);
    move |labels| labels.iter().zip(own).all(|(labels, label)| labels.contains(label))
}

/// Whether each rank of `inner` has only labels that `outer` has too.
#[inline(always)]
pub fn is_within(inner: &LabelsByRank, outer: &LabelsByRank) -> bool {
    inner.iter().zip(outer).all(|(&inner, &outer)| (inner - outer).is_empty())
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn close(label_box: &mut LabelBox) {
    // Lower ranks go first, as they decide which cards head a run. Only more room calls for
    // another pass.
    loop {
        let spare = label_box.spare;
        let mut heading = [0; 4];
        for at in 0..RANKS {
            let blocked = label_box.blocked.suits_of_rank(at as u8 + 1);
            let pinned = label_box.stage.pinned.suits_of_rank(at as u8 + 1);
            let summary = &label_box.summaries[at];
            let mut below = [0; 4];
            for suit in 0..4 {
                let i = usize::from(suit);
                heading[i] = if blocked.contains(suit) { NEVER } else { heading[i] };
                let room = summary.least + label_box.spare - heading[i];
                below[i] = if pinned.contains(suit) { 0 } else { room.min(4) + 1 };
            }
            label_box.heading[at] = heading;
            if (0..4)
                .fold(false, |any, i| any | (below[i] > summary.closed_below[i].max(summary.least)))
            {
                close_rank(label_box, at, below);
            }
            let summary = &label_box.summaries[at];
            for (i, heading) in heading.iter_mut().enumerate() {
                *heading = summary.open[i].min(summary.linked[i] + *heading);
            }
        }
        if label_box.spare == spare {
            return;
        }
    }
}

/// Plays the moves of one rank until they add nothing. Each suit's card moves among the labels
/// that have fewer than `below` cards unseated.
#[inline(always)]
fn close_rank(label_box: &mut LabelBox, at: usize, below: [i8; 4]) {
    let (mut allowed, mut labels) =
        (Labels::avoiding(label_box.blocked_above(at)), label_box.labels[at]);
    for suit in (label_box.stage.pinned.suits_of_rank(at as u8 + 1) | label_box.stage.gone).iter() {
        allowed = allowed & Labels::resting(suit, NO_PARENT);
    }
    let mut played = [Labels::EMPTY; 4];
    let (mut suit, mut idle) = (0, 0);
    while idle < 4 {
        let fitting = allowed & Labels::at_most(below[usize::from(suit)] - 1);
        let fresh = (labels & fitting) - played[usize::from(suit)];
        idle += 1;
        if !(fitting - labels).is_empty() && !fresh.is_empty() {
            let reached = fresh.with_any_parent(suit) & fitting;
            played[usize::from(suit)] = played[usize::from(suit)] | reached;
            if !(reached - labels).is_empty() {
                (labels, idle) = (labels | reached, 1);
            }
        }
        suit = (suit + 1) % 4;
    }
    label_box.set(at, labels);
    label_box.summaries[at].closed_below = below;
}

#[multiversion::multiversion(targets("x86_64+avx2+popcnt+bmi1+bmi2+lzcnt"))]
fn after_lift(before: &LabelBox, card: Card, pins: &Pins) -> LabelBox {
    let (at, suit, i) =
        (usize::from(card.rank() - 1), card.suit_index(), usize::from(card.suit_index()));
    let (spare, least) = (before.spare, before.summaries[at].least);
    // A label after the move counts one card fewer than the move needs room for: the lifted card
    // either finds a parent, or is unseated as before but now takes a column.
    let room = before.room_to_lift(card);
    let from = before.labels[at] & Labels::at_most(room);
    let lifted = from.with_any_parent(suit)
        & Labels::avoiding(before.blocked_above(at))
        & Labels::at_most(room - 1);

    let extra = lifted.least() + 1 - least;

    let mut after = before.clone();
    after.set(at, lifted);
    let left = spare - extra - before.heading[at][i];
    for above in at + 1..RANKS {
        after.set(
            above,
            before.labels[above] & Labels::at_most(before.summaries[above].least + left),
        );
    }
    // The fewest extra cards so far if the run goes on down to this rank, and if it has ended.
    let (mut going, mut ended) = (extra, NEVER);
    for below in (0..at).rev() {
        let rank = &before.summaries[below];
        let fitting = |extra: i8| Labels::at_most(rank.least + spare - extra);
        let kept = fitting(ended)
            | fitting(going) & Labels::leaving_open(suit)
            | fitting(going + before.heading[below][i]) & Labels::resting(suit, suit);
        after.set(below, before.labels[below] & kept);
        ended = ended.min(going + rank.open[i]);
        let is_blocked = before.blocked.contains(Card::new_unchecked(below as u8 + 1, suit));
        going = if is_blocked { NEVER } else { NEVER.min(going + rank.linked[i]) };
    }

    let uncovered = pins.of(card).under;
    after.stage = before.stage.after_lift(card);
    after.blocked -= uncovered;
    after.spare -= 1;
    if let Some(child) = uncovered.true_children().first() {
        after.summaries[usize::from(child.rank() - 1)].closed_below = [0; 4];
    }
    after
}
